//! The loop in AVX-512. A turn takes 16 lanes, or 8 if any of the program's values is wide.

mod arithmetic;
mod fuse;
mod reads;
mod registers;

use super::assembler::Place::{Broadcast, Memory, Register};
use super::assembler::{
    Assembler, Jump, Opcode, Place, Shape, Test, ADD, KAND, KANDN, KMOV, KMOV_FROM_R, KMOV_STORE, KMOV_TO_R, KOR,
    KORTEST, KTEST, KXOR, MOV, R8, R9, RAX, RBX, RCX, RDI, RDX, VEXTRACTI32X8, VMOVDQU, VMOVDQU_STORE, VPBROADCASTD,
    VPBROADCASTQ, VPBROADCAST_R, VPCMPU, VPCOMPRESS, VPMOVDB, VPMOVQD, VPMOVSXDQ, VPTESTM,
};
use super::bind::{Action, Instruction, Operand};
use super::word;
use crate::batch::op::Op;
use registers::{allocate, Home, SPARE};

/// Masks: two for an instruction's own use, of which the first cannot choose lanes; the lanes that have failed; and
/// those that the strip has in this turn.
pub(super) const FOUND: u8 = 0;
pub(super) const ON: u8 = 5;
pub(super) const FAILED: u8 = 6;
pub(super) const LIVE: u8 = 7;

/// Where a result goes whose home is in the frame.
const RESULT: u8 = 31;

pub(super) struct Compiler {
    pub out: Assembler,
    pub turn: usize,
    homes: Vec<Home>,
    /// The calls for cells that are out of reach.
    pub calls: Vec<usize>,
    skips: Vec<usize>,
}

pub(super) fn scalar(place: u32) -> Place {
    Broadcast(RDI, 8 * place as usize)
}

/// The code, and the lines of its frame.
pub(super) fn compile(turn: usize, code: &[Instruction]) -> (Vec<u8>, usize) {
    let code = &fuse::fused(code);
    let homes = allocate(code);
    let mut compiler =
        Compiler { out: Assembler::default(), turn, homes: homes.of, calls: Vec::new(), skips: Vec::new() };
    let out = &mut compiler.out;
    out.bytes(&[0x53]); // push rbx
    out.masks(KXOR, FAILED, FAILED, Register(FAILED));
    out.set_eax(!(!0 << turn));
    out.masks(KMOV_FROM_R, LIVE, 0, Register(RAX));
    let top = out.0.len();
    out.constant(7, R8, turn as i8);
    let is_full = out.jump(Jump::IfAboveOrEqual);
    out.set_eax(!0);
    out.bytes(&[0xc4, 0xe2, 0x38, 0xf5, 0xc0]); // bzhi eax, eax, r8d
    out.masks(KMOV_FROM_R, LIVE, 0, Register(RAX));
    out.land(is_full);
    out.general(MOV, true, RBX, Register(RDX));
    out.bytes(&[0x48, 0xc1, 0xeb, 3]); // shr rbx, 3
    code.iter().for_each(|instruction| compiler.instruction(instruction));
    let out = &mut compiler.out;
    out.masks(KTEST, FAILED, 0, Register(LIVE));
    let has_failed = out.jump(Jump::IfNotZero);
    [(0, RDX), (0, RCX), (5, R8)].into_iter().for_each(|(operation, lanes)| out.constant(operation, lanes, turn as i8));
    out.jump_back(Jump::IfGreater, top);
    let end = out.0.len();
    out.general(MOV, true, RAX, Register(R9));
    out.bytes(&[0xc5, 0xf8, 0x77, 0x5b, 0xc3]); // vzeroupper; pop rbx; ret
    out.land(has_failed);
    out.constant(1, R9, -1);
    out.jump_back(Jump::Always, end);
    compiler.call_out();
    (compiler.out.0, homes.lines)
}

impl Compiler {
    pub fn shape(&self, wide: bool) -> Shape {
        Shape { bytes: self.turn << (2 + usize::from(wide)), wide, mask: 0, zeroes: false }
    }

    /// Puts a small constant in every lane. It uses `rax`.
    pub fn splat(&mut self, shape: Shape, to: u8, value: usize) {
        self.out.set_eax(value as u32);
        self.out.vector(VPBROADCAST_R, shape, to, 0, Register(RAX));
    }

    /// Where a value is. A condition is spelt out in `spare`, and an address lasts until `rax` is next used.
    pub fn place(&mut self, operand: Operand, wide: bool, spare: u8) -> Place {
        match operand {
            Operand::Scalar(place) => scalar(place),
            Operand::Fixed(place) => {
                self.out.general(MOV, true, RAX, word(place));
                Memory(RAX, Some((RDX, 4 << usize::from(wide))), 0)
            }
            Operand::Made(name) if !self.homes[name as usize].is_mask => self.homes[name as usize].place,
            _ => {
                let mask = self.mask(operand, ON);
                self.splat(self.shape(wide).zeroing(mask), spare, 1);
                Register(spare)
            }
        }
    }

    pub fn copy(&mut self, shape: Shape, to: u8, from: Place) {
        match from {
            Broadcast(base, offset) => self.out.vector(
                if shape.wide { VPBROADCASTQ } else { VPBROADCASTD },
                shape,
                to,
                0,
                Memory(base, None, offset),
            ),
            _ if from == Register(to) => {}
            _ => self.out.vector(VMOVDQU, shape, to, 0, from),
        }
    }

    /// The register that has a value, which is `spare` unless it has its own.
    pub fn register(&mut self, operand: Operand, wide: bool, spare: u8) -> u8 {
        match self.place(operand, wide, spare) {
            Register(own) => own,
            place => (self.copy(self.shape(wide), spare, place), spare).1,
        }
    }

    /// The mask register that has a condition, which is `spare` unless it has its own.
    pub fn mask(&mut self, operand: Operand, spare: u8) -> u8 {
        match operand {
            Operand::Truth(true) => return LIVE,
            Operand::Truth(false) => self.out.masks(KXOR, spare, LIVE, Register(LIVE)),
            Operand::Fixed(place) | Operand::Scalar(place) => {
                self.out.general(MOV, true, RAX, word(place));
                self.out.masks(KMOV, spare, 0, Memory(RAX, Some((RBX, 1)), 0));
            }
            Operand::Made(name) => match self.homes[name as usize] {
                Home { is_mask: true, place: Register(own), .. } => return own,
                Home { is_mask: true, place, .. } => self.out.masks(KMOV, spare, 0, place),
                Home { wide, .. } => {
                    let lanes = self.register(operand, wide, RESULT - 1);
                    self.out.vector(VPTESTM, self.shape(wide), spare, lanes, Register(lanes));
                }
            },
        }
        spare
    }

    /// The mask that chooses the lanes of a condition, which is 0 for all.
    pub fn lanes(&mut self, condition: Operand) -> u8 {
        if condition == Operand::Truth(true) {
            0
        } else {
            self.mask(condition, ON)
        }
    }

    /// The same, of the lanes that the strip has.
    pub fn live_lanes(&mut self, condition: Operand) -> u8 {
        match self.lanes(condition) {
            0 => LIVE,
            own => (self.out.masks(KAND, ON, own, Register(LIVE)), ON).1,
        }
    }

    pub fn compare(&mut self, (opcode, test): (Opcode, Test), shape: Shape, to: u8, a: u8, b: Place) {
        self.out.vector(opcode, shape, to, a, b);
        self.out.bytes(&[test as u8]);
    }

    pub fn fail_if(&mut self, test: (Opcode, Test), shape: Shape, a: u8, b: Place) {
        self.compare(test, shape, FOUND, a, b);
        self.out.masks(KOR, FAILED, FAILED, Register(FOUND));
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let (&Instruction { action, wide, name, args: [a, b, _], words, .. }, shape) =
            (instruction, self.shape(instruction.wide));
        let home = self.homes.get(name as usize).copied();
        let to = match home {
            Some(Home { place: Register(own), .. }) => own,
            Some(Home { is_mask: true, .. }) => FOUND,
            _ => RESULT,
        };
        match action {
            Action::Compute(op) => self.compute(op, instruction, to),
            Action::Logic(op) => {
                let (a, b) = (self.mask(a, FOUND), self.mask(b, ON));
                let opcode = match op {
                    Op::And => KAND,
                    Op::Or => KOR,
                    Op::Xor => KXOR,
                    _ => KANDN,
                };
                self.out.masks(opcode, to, a, Register(b));
            }
            Action::Compare(of, test) => self.comparison(of, test, instruction, to),
            Action::Resize => {
                let (from, shape) = (self.register(a, !wide, SPARE), Shape { wide: false, ..self.shape(true) });
                match wide {
                    true => self.out.vector(VPMOVSXDQ, shape, to, 0, Register(from)),
                    false => self.out.vector(VPMOVQD, shape, from, 0, Register(to)),
                }
            }
            Action::SkipUnless(holds) => {
                let condition = self.mask(a, ON);
                self.out.masks(if holds { KAND } else { KANDN }, FOUND, condition, Register(LIVE));
                self.out.masks(KORTEST, FOUND, 0, Register(FOUND));
                self.skips.push(self.out.jump(Jump::IfZero));
            }
            Action::Land => self.skips.pop().into_iter().for_each(|skip| self.out.land(skip)),
            Action::Load { .. } => self.load(instruction, to),
            Action::Check => {
                let mut value = self.register(a, wide, SPARE);
                if !instruction.meets_zero {
                    self.subtract(shape, SPARE, value, scalar(words));
                    value = SPARE;
                }
                let on = self.lanes(b);
                self.fail_if((VPCMPU, Test::Greater), shape.merging(on), value, scalar(words + 1));
            }
            Action::Store { bytes } => {
                let (value, cells) = (self.register(a, wide, SPARE), Memory(RAX, Some((RCX, bytes.into())), 0));
                self.out.general(MOV, true, RAX, word(words));
                self.out.vector(if bytes == 1 { VPMOVDB } else { VMOVDQU_STORE }, shape.merging(LIVE), value, 0, cells);
            }
            Action::Append { is_last } => self.append(instruction, is_last),
        }
        match home {
            Some(Home { place: place @ Memory(..), is_mask: true, .. }) => self.out.masks(KMOV_STORE, to, 0, place),
            Some(Home { place: place @ Memory(..), .. }) => self.out.vector(VMOVDQU_STORE, shape, to, 0, place),
            _ => {}
        }
    }

    /// Writes a whole turn's words, of which those of the lanes that are on come first and count.
    fn append(&mut self, &Instruction { wide, args: [value, on, _], words, .. }: &Instruction, is_last: bool) {
        let (value, on) = (self.register(value, wide, SPARE), self.live_lanes(on));
        let whole = Shape { bytes: 64, ..self.shape(false) };
        self.out.vector(VPCOMPRESS, self.shape(wide).zeroing(on), value, 0, Register(SPARE));
        self.out.general(MOV, true, RAX, word(words));
        for half in 0..self.turn / 8 {
            if half > 0 {
                self.out.vector(VEXTRACTI32X8, whole, SPARE, 0, Register(SPARE));
                self.out.bytes(&[1]);
            }
            if !wide {
                self.out.vector(VPMOVSXDQ, whole, SPARE + 1, 0, Register(SPARE));
            }
            self.out.vector(VMOVDQU_STORE, whole, SPARE + u8::from(!wide), 0, Memory(RAX, Some((R9, 8)), 64 * half));
        }
        if is_last {
            self.out.masks(KMOV_TO_R, RAX, 0, Register(on));
            self.out.bytes(&[0xf3, 0x0f, 0xb8, 0xc0]); // popcnt eax, eax
            self.out.general(ADD, true, R9, Register(RAX));
        }
    }
}
