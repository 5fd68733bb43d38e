//! The machine code of loads. The processor's own gather is the last resort, being several times as slow as the others.

use super::registers::SPARE;
use super::{scalar, word, Compiler, FOUND, LIVE, ON};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{
    Jump, Shape, Test, ADD, CMP, KAND, KMOV, KMOV_STORE, KMOV_TO_R, KORTEST, LEA, MOV, MOV_STORE, R10, R11, R8, R9,
    RAX, RCX, RDI, RDX, RSI, TEST, VMOVDQU, VMOVDQU_STORE, VMOVD_R, VPBROADCAST_R, VPCMP, VPCMPU, VPCOMPRESS, VPERM,
    VPERMT2, VPGATHERD, VPMOVSXBD, VPMOVSXDQ, VPMOVZXBD, VPMOVZXBQ, VPXOR,
};
use crate::batch::native::bind::{Access, Action, Instruction, Operand, CONTEXT};
use crate::batch::patterns::{Tidiness, Window};

/// Each lane's place among the cells, the same in a window, and a window's two halves.
const PLACES: u8 = SPARE;
const NEAR: u8 = SPARE + 1;
const HALVES: [u8; 2] = [SPARE + 2, SPARE + 3];

impl Compiler {
    /// Some cells of `r10`: those from the number in a register, if there is one, plus `skipped`.
    fn cells(&mut self, shape: Shape, bytes: usize, to: u8, first: Option<u8>, skipped: usize) {
        let cells = Memory(R10, first.map(|first| (first, bytes)), skipped * bytes);
        self.out.vector(if bytes == 1 { VPMOVSXBD } else { VMOVDQU }, shape, to, 0, cells);
    }

    /// Gives the first half the cells of a window at the places in `NEAR`.
    fn permute(&mut self, shape: Shape, bytes: usize, first: Option<u8>, skipped: usize) {
        (0..2).for_each(|half| self.cells(shape, bytes, HALVES[half], first, skipped + half * self.turn));
        self.out.vector(VPERMT2, shape, HALVES[0], NEAR, Register(HALVES[1]));
    }

    fn widen_near(&mut self, wide: bool, from: u8) {
        match wide {
            true => self.out.vector(VPMOVSXDQ, Shape { wide: false, ..self.shape(true) }, NEAR, 0, Register(from)),
            false => self.copy(self.shape(false), NEAR, Register(from)),
        }
    }

    pub fn load(&mut self, &Instruction { action, wide, args: [offsets, on, _], words, .. }: &Instruction, to: u8) {
        let Action::Load { access, bytes, fills_none, is_checked } = action else { return };
        let (shape, narrow, bytes) = (self.shape(wide), self.shape(false), usize::from(bytes));
        let is_whole = matches!(access, Access::Windows(Tidiness { are_single: true, are_whole: true, .. }));
        match fills_none {
            _ if is_whole && on == Operand::Truth(true) => {}
            true => self.copy(shape, to, scalar(words)),
            false => self.out.vector(VPXOR, shape, to, to, Register(to)),
        }
        self.out.general(MOV, true, R10, word(words + 2));
        if let Access::Small(_) | Access::Gather = access {
            let offsets = self.register(offsets, false, PLACES);
            self.add(narrow, PLACES, offsets, scalar(words + 3));
        }
        match access {
            Access::Consecutive { has_lanes } => {
                let mut on = self.live_lanes(on);
                if has_lanes {
                    self.mask(Operand::Fixed(words + 3), FOUND);
                    self.out.masks(KAND, ON, on, Register(FOUND));
                    on = ON;
                }
                self.cells(shape.merging(on), bytes, to, Some(RCX), 0);
            }
            Access::Windows(tidiness) => self.by_windows(shape, bytes, to, on, words, tidiness),
            Access::Small(count) => {
                let on = self.lanes(on);
                self.widen_near(wide, PLACES);
                for first in (0..usize::from(count)).map(|window| 2 * window * self.turn).collect::<Vec<_>>() {
                    self.permute(shape, bytes, None, first);
                    if first > 0 {
                        self.splat(narrow, HALVES[1], first);
                        self.compare(
                            (VPCMP, Test::GreaterOrEqual),
                            narrow.merging(on),
                            ON,
                            PLACES,
                            Register(HALVES[1]),
                        );
                    }
                    self.copy(shape.merging(if first > 0 { ON } else { on }), to, Register(HALVES[0]));
                }
            }
            Access::Gather => self.gather(shape, bytes, to, on, words),
        }
        if is_checked {
            self.fail_if((VPCMP, Test::Equal), shape, to, scalar(words + 1));
        }
    }

    fn by_windows(&mut self, shape: Shape, bytes: usize, to: u8, on: Operand, words: u32, tidiness: Tidiness) {
        let Tidiness { are_single, are_whole, are_short } = tidiness;
        let mut on = (on != Operand::Truth(true)).then(|| self.mask(on, FOUND));
        self.out.general(MOV, true, R11, word(words + 3));
        self.out.general(LEA, true, R11, Memory(R11, Some((RDX, std::mem::size_of::<Window>() / self.turn)), 0));
        let again = self.out.0.len();
        self.out.general(MOV, false, RAX, Memory(R11, None, Window::START));
        let widen = if shape.wide { VPMOVZXBQ } else { VPMOVZXBD };
        self.out.vector(widen, Shape { wide: false, ..shape }, NEAR, 0, Memory(R11, None, 0));
        if !are_single || !are_whole {
            self.out.masks(KMOV, ON, 0, Memory(R11, None, Window::LANES));
            on.replace(ON).into_iter().for_each(|on| self.out.masks(KAND, ON, ON, Register(on)));
        }
        // The mask that a condition was put in cannot choose lanes.
        if on == Some(FOUND) {
            self.out.masks(KMOV, ON, 0, Register(FOUND));
            on = Some(ON);
        }
        let merging = shape.merging(on.unwrap_or(0));
        if are_short {
            self.cells(shape, bytes, HALVES[0], Some(RAX), 0);
            self.out.vector(VPERM, merging, to, NEAR, Register(HALVES[0]));
        } else {
            self.permute(shape, bytes, Some(RAX), 0);
            self.copy(merging, to, Register(HALVES[0]));
        }
        if !are_single {
            self.out.general(MOV, false, RAX, Memory(R11, None, Window::NEXT));
            self.out.general(ADD, true, R11, Register(RAX));
            self.out.general(TEST, false, RAX, Register(RAX));
            self.out.jump_back(Jump::IfNotZero, again);
        }
    }

    /// Jumps unless each lane that is on is below a limit.
    fn unless_below(&mut self, places: u8, limit: crate::batch::native::assembler::Place) -> usize {
        self.compare((VPCMPU, Test::GreaterOrEqual), self.shape(false).merging(ON), FOUND, places, limit);
        self.out.masks(KORTEST, FOUND, 0, Register(FOUND));
        self.out.jump(Jump::IfNotZero)
    }

    /// By one window if all lanes are near the first, by a gather if they are in reach, and otherwise by a call.
    fn gather(&mut self, shape: Shape, bytes: usize, to: u8, on: Operand, words: u32) {
        let (narrow, window) = (self.shape(false), 2 * self.turn);
        if self.live_lanes(on) == LIVE {
            self.out.masks(KMOV, ON, 0, Register(LIVE));
        }
        let is_outside = self.unless_below(PLACES, scalar(words + 4));
        self.out.vector(VPCOMPRESS, narrow.zeroing(ON), PLACES, 0, Register(NEAR));
        self.out.vector(VMOVD_R, Shape { bytes: 16, ..narrow }, NEAR, 0, Register(RAX));
        self.out.constant(4, RAX, -(self.turn as i8));
        self.out.general(LEA, true, R11, Memory(RAX, None, window));
        self.out.general(CMP, true, R11, word(words + 4));
        let is_at_end = self.out.jump(Jump::IfAbove);
        self.out.general(MOV, true, R11, Register(RAX));
        self.out.vector(VPBROADCAST_R, narrow, NEAR, 0, Register(RAX));
        self.subtract(narrow, NEAR, PLACES, Register(NEAR));
        self.splat(narrow, HALVES[0], window);
        let is_far = self.unless_below(NEAR, Register(HALVES[0]));
        self.widen_near(shape.wide, NEAR);
        self.permute(shape, bytes, Some(R11), 0);
        self.copy(shape.merging(ON), to, Register(HALVES[0]));
        let was_near = self.out.jump(Jump::Always);

        self.out.land(is_outside);
        self.subtract(narrow, PLACES, PLACES, scalar(words + 3));
        self.out.vector(VMOVDQU_STORE, narrow, PLACES, 0, Memory(RSI, None, 0));
        self.out.vector(VMOVDQU_STORE, shape, to, 0, Memory(RSI, None, 64));
        self.out.general(LEA, true, R10, word(words + 2));
        self.calls.push(self.out.call());
        self.copy(shape, to, Memory(RSI, None, 64));
        let has_called = self.out.jump(Jump::Always);

        [is_at_end, is_far].into_iter().for_each(|jump| self.out.land(jump));
        self.out.vector(VPGATHERD, shape.merging(ON), to, 0, Memory(R10, Some((PLACES, bytes)), 0));
        if bytes == 1 {
            [24, -24].into_iter().for_each(|by| self.shift(shape, to, to, by));
        }
        [was_near, has_called].into_iter().for_each(|jump| self.out.land(jump));
    }

    /// The code that calls `fetch`, for the reach at `r10` and the lanes in `ON`, and keeps every value's register.
    pub fn call_out(&mut self) {
        if self.calls.is_empty() {
            return;
        }
        std::mem::take(&mut self.calls).into_iter().for_each(|call| self.out.land(call));
        let (whole, out) = (Shape { bytes: 64, ..self.shape(false) }, &mut self.out);
        let saved = |line: u8, offset: usize| Memory(RSI, None, 64 * (2 + usize::from(line)) + offset);
        let each = |out: &mut crate::batch::native::assembler::Assembler, vectors, masks, general| {
            (0..SPARE).for_each(|own| out.vector(vectors, whole, own, 0, saved(own, 0)));
            (1..8).for_each(|own| out.masks(masks, own, 0, saved(SPARE, 8 * usize::from(own))));
            for (place, own) in [RDI, RDX, RCX, R8, R9].into_iter().enumerate() {
                out.general(general, true, own, saved(SPARE + 1, 8 * place));
            }
        };
        each(out, VMOVDQU_STORE, KMOV_STORE, MOV_STORE);
        out.bytes(&[0x56, 0xc5, 0xf8, 0x77]); // push rsi, which aligns the stack too; vzeroupper
        out.masks(KMOV_TO_R, RCX, 0, Register(ON));
        [(RDX, Register(RSI)), (RSI, Register(R10)), (RDI, word(CONTEXT as u32))]
            .into_iter()
            .for_each(|(to, from)| out.general(MOV, true, to, from));
        out.bytes(&[0x48, 0xb8]); // mov rax, fetch
        out.bytes(&(crate::batch::native::fetch as *const () as usize).to_le_bytes());
        out.bytes(&[0xff, 0xd0, 0x5e]); // call rax; pop rsi
        each(out, VMOVDQU, KMOV, MOV);
        out.bytes(&[0xc3]); // ret
    }
}
