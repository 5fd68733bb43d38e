//! Straight-line code over any number of vectors, and their places in the sixteen registers.
//!
//! When none is free, the vector whose next use is furthest gives up its own. Such a vector is stored where it is made,
//! since a turn may skip the place where it is put out.

use super::opcodes::{Vex, VMOVDQU, VMOVDQU_STORE};
use super::SPILLED;
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{Assembler, Jump, Place, RSI};

/// The last register has the lanes that have failed, and the others hold vectors.
pub(super) const FAILED: u8 = 15;

/// The bytes of a register.
pub(super) const BYTES: usize = 32;

/// The place of the last operand among the inputs.
const LAST: usize = 4;
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vector(usize);

/// Takes the registers of the outputs and then of the inputs, and the place of the last operand.
type Write = Box<dyn FnOnce(&mut Assembler, &[u8], Place)>;

enum Code {
    /// With its last byte, if it has one. The last operand may be in memory.
    Simple(Vex, Option<u8>),
    /// Its outputs differ from its inputs.
    Compound(Write),
    /// To its `Land`, if the flags are so.
    Skip(Jump),
    Land,
}

struct Item {
    code: Code,
    outputs: std::ops::Range<usize>,
    /// Those that must be in registers, and then the last, which need not.
    inputs: [Option<Vector>; LAST + 1],
    /// The registers of the inputs that have one, and as bits those that are loaded first.
    registers: [Option<u8>; LAST + 1],
    loads: u8,
}

/// Where a vector is made, where it is when it has no register, and the last item that reads it from there.
#[derive(Clone, Default)]
struct Life {
    register: u8,
    home: Option<Place>,
    last_load: Option<usize>,
}

#[derive(Default)]
pub(super) struct Turn {
    items: Vec<Item>,
    lives: Vec<Life>,
}

/// The vector that each register holds, and the next item that reads it.
#[derive(Clone, Copy)]
struct Held([(Vector, u32); FAILED as usize]);

impl Held {
    const FREE: (Vector, u32) = (Vector(usize::MAX), NEVER);

    fn find(&self, vector: Vector) -> Option<u8> {
        self.0.iter().position(|own| own.0 == vector).map(|register| register as u8)
    }

    /// Gives a vector a register that is not among the bits of `busy`, and adds it to them.
    fn take(&mut self, busy: &mut u32, own: (Vector, u32)) -> u8 {
        let worth = |register: usize| {
            u64::from(self.0[register].1) << 4 & u64::from(*busy >> register & 1).wrapping_sub(1) | register as u64
        };
        let register = (0..self.0.len()).map(worth).max().unwrap_or(0) as usize % 16;
        (self.0[register], *busy) = (own, *busy | 1 << register);
        register as u8
    }
}

impl Turn {
    /// A vector that is in memory before the turn starts.
    pub fn at(&mut self, place: Place) -> Vector {
        self.lives.push(Life { home: Some(place), ..Life::default() });
        Vector(self.lives.len() - 1)
    }

    fn push<const N: usize>(&mut self, code: Code, given: &[Vector], last: Option<Vector>) -> [Vector; N] {
        let (first, inputs) = (
            self.lives.len(),
            std::array::from_fn(|input| if input == LAST { last } else { given.get(input).copied() }),
        );
        self.lives.resize(first + N, Life::default());
        self.items.push(Item { code, outputs: first..first + N, inputs, registers: [None; LAST + 1], loads: 0 });
        std::array::from_fn(|output| Vector(first + output))
    }

    /// One instruction. A second input is named in its last byte.
    pub fn simple(&mut self, opcode: Vex, inputs: &[Vector], last: Vector, byte: Option<u8>) -> Vector {
        self.push::<1>(Code::Simple(opcode, byte), inputs, Some(last))[0]
    }

    pub fn compound<const N: usize>(
        &mut self,
        inputs: &[Vector],
        last: Option<Vector>,
        write: impl FnOnce(&mut Assembler, &[u8], Place) + 'static,
    ) -> [Vector; N] {
        self.push(Code::Compound(Box::new(write)), inputs, last)
    }

    pub fn skip(&mut self, jump: Jump) {
        self.push::<0>(Code::Skip(jump), &[], None);
    }

    pub fn land(&mut self) {
        self.push::<0>(Code::Land, &[], None);
    }

    fn allocate(&mut self) {
        let (mut first_uses, mut next_uses) =
            (vec![NEVER; self.lives.len()], vec![[NEVER; LAST + 1]; self.items.len()]);
        for (time, item) in self.items.iter().enumerate().rev() {
            next_uses[time] = item.inputs.map(|input| input.map_or(NEVER, |own| first_uses[own.0]));
            item.inputs.iter().flatten().for_each(|own| first_uses[own.0] = time as u32);
        }
        let (mut held, mut skips) = (Held([Held::FREE; FAILED as usize]), Vec::new());
        for (time, (item, next_uses)) in self.items.iter_mut().zip(next_uses).enumerate() {
            let mut busy =
                item.inputs.iter().flatten().filter_map(|&own| held.find(own)).fold(0, |all, own| all | 1 << own);
            for (place, input) in item.inputs.into_iter().enumerate() {
                let Some(input) = input else { continue };
                item.registers[place] = held.find(input).or_else(|| {
                    (self.lives[input.0].last_load, item.loads) = (Some(time), item.loads | 1 << place);
                    (place != LAST).then(|| held.take(&mut busy, (input, NEVER)))
                });
                item.registers[place].into_iter().for_each(|own| held.0[usize::from(own)].1 = next_uses[place]);
            }
            match item.code {
                Code::Simple(..) => busy = 0,
                Code::Compound(_) => {}
                Code::Skip(_) => skips.push((held, item.outputs.start)),
                // What was loaded since the skip may be missing. What was made since is not needed then.
                Code::Land => {
                    let (before, first) = skips.pop().expect("a landing follows its skip");
                    let is_made =
                        |own: Vector| own.0 >= first && self.lives.get(own.0).is_some_and(|life| life.home.is_none());
                    let changed =
                        held.0.iter_mut().zip(before.0).filter(|(now, before)| now.0 != before.0 && !is_made(now.0));
                    changed.for_each(|(now, _)| *now = Held::FREE);
                }
            }
            for output in item.outputs.clone() {
                self.lives[output].register = held.take(&mut busy, (Vector(output), first_uses[output]));
            }
        }
    }

    /// Writes the items, and says how many bytes of the frame they need.
    pub fn write(mut self, out: &mut Assembler) -> usize {
        self.allocate();
        let (mut used, mut free, mut skips, mut registers) = (SPILLED, Vec::new(), Vec::new(), Vec::new());
        for (time, item) in self.items.into_iter().enumerate() {
            let mut last = Register(0);
            registers.clear();
            registers.extend(item.outputs.clone().map(|output| self.lives[output].register));
            for (place, input) in item.inputs.into_iter().enumerate() {
                let Some(life) = input.map(|own| &mut self.lives[own.0]) else { continue };
                match (item.registers[place], life.home.filter(|_| item.loads >> place & 1 != 0)) {
                    (Some(own), _) if place == LAST => last = Register(own),
                    (Some(own), home) => {
                        (registers.push(own), home.into_iter().for_each(|home| VMOVDQU.write(out, own, 0, home))).0
                    }
                    (None, home) => last = home.expect("what is loaded was stored"),
                }
                let is_spilled = |home: &Place| matches!(home, Memory(RSI, _, SPILLED..));
                free.extend(life.home.filter(|home| is_spilled(home) && life.last_load == Some(time)));
                life.last_load = life.last_load.filter(|&end| end != time);
            }
            match item.code {
                Code::Simple(opcode, byte) => {
                    opcode.write(out, registers[0], registers.get(1).copied().unwrap_or(0), last);
                    out.0.extend(byte.or(registers.get(2).map(|third| third << 4)));
                }
                Code::Compound(write) => write(out, &registers, last),
                Code::Skip(jump) => skips.push(out.jump(jump)),
                Code::Land => skips.pop().into_iter().for_each(|skip| out.land(skip)),
            }
            for life in self.lives[item.outputs].iter_mut().filter(|life| life.last_load.is_some()) {
                let home = free.pop().unwrap_or_else(|| (Memory(RSI, None, used), used += BYTES).0);
                VMOVDQU_STORE.write(out, life.register, 0, *life.home.insert(home));
            }
        }
        used
    }
}
