//! Straight-line code over any number of vectors, and their places in the sixteen registers.
//!
//! When none is free, the vector whose next use is furthest gives up its own. Such a vector is stored where it is made,
//! since a turn may skip the place where it is put out.

use super::opcodes::{Vex, VMOVDQU, VMOVDQU_STORE};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{Assembler, Jump, Place, RSI};

/// The last register has the lanes that have failed, and the others hold vectors.
pub(super) const FAILED: u8 = 15;

/// The bytes of a register.
pub(super) const BYTES: usize = 32;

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
    /// Those that must be in registers.
    inputs: [Option<Vector>; 4],
    last: Option<Vector>,
}

#[derive(Clone, Default)]
struct Life {
    /// The items that read it, the first last.
    uses: Vec<usize>,
    /// Where it is when it has no register.
    home: Option<Place>,
}

#[derive(Default)]
pub(super) struct Turn {
    items: Vec<Item>,
    lives: Vec<Life>,
}

type Held = [Option<Vector>; FAILED as usize];

/// What an item needs: the vectors that are loaded before it, and where its operands are.
#[derive(Default)]
struct Plan {
    loads: Vec<(u8, Vector)>,
    registers: Vec<u8>,
    last: Option<u8>,
}

impl Turn {
    /// A vector that is in memory before the turn starts.
    pub fn at(&mut self, place: Place) -> Vector {
        self.lives.push(Life { uses: Vec::new(), home: Some(place) });
        Vector(self.lives.len() - 1)
    }

    fn push<const N: usize>(&mut self, code: Code, given: &[Vector], last: Option<Vector>) -> [Vector; N] {
        let (first, inputs) = (self.lives.len(), std::array::from_fn(|input| given.get(input).copied()));
        self.lives.resize(first + N, Life::default());
        self.items.push(Item { code, outputs: first..first + N, inputs, last });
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

    /// A register that none of the `busy` is.
    fn take(&self, held: &mut Held, busy: &[u8], vector: Vector) -> u8 {
        let next_use = |&register: &u8| held[usize::from(register)].and_then(|own| self.lives[own.0].uses.last());
        let free = (0..FAILED).filter(|register| !busy.contains(register));
        let register = free.max_by_key(|register| next_use(register).map_or(usize::MAX, |&time| time));
        let register = register.expect("no item needs all the registers");
        held[usize::from(register)] = Some(vector);
        register
    }

    /// The plan of each item, and for each vector that is made the last item that reads it from memory.
    fn plan(&mut self) -> (Vec<Plan>, Vec<Option<usize>>) {
        for (time, item) in self.items.iter().enumerate().rev() {
            item.inputs.iter().chain([&item.last]).flatten().for_each(|input| self.lives[input.0].uses.push(time));
        }
        let (mut held, mut skips): (Held, Vec<(Held, usize)>) = Default::default();
        let (mut plans, mut reloads) = (Vec::new(), vec![None; self.lives.len()]);
        for time in 0..self.items.len() {
            let (Item { ref code, ref outputs, inputs, last }, mut plan) = (&self.items[time], Plan::default());
            let find = |held: &Held, vector| held.iter().position(|&own| own == Some(vector)).map(|own| own as u8);
            let mut busy: Vec<_> = inputs.iter().chain([last]).flatten().filter_map(|&own| find(&held, own)).collect();
            for &input in inputs.iter().flatten() {
                plan.registers.push(find(&held, input).unwrap_or_else(|| {
                    let register = self.take(&mut held, &busy, input);
                    plan.loads.push((register, input));
                    busy.push(register);
                    register
                }));
            }
            plan.last = last.and_then(|last| find(&held, last));
            let in_memory = plan.loads.iter().map(|load| load.1).chain(last.filter(|_| plan.last.is_none()));
            in_memory.for_each(|vector| reloads[vector.0] = Some(time));
            inputs.iter().chain([last]).flatten().for_each(|input| _ = self.lives[input.0].uses.pop());
            match code {
                Code::Simple(..) => busy.clear(),
                Code::Compound(_) => {}
                Code::Skip(_) => skips.push((held, outputs.start)),
                // What was loaded since the skip may be missing. What was made since is not needed then.
                Code::Land => {
                    let (before, first) = skips.pop().expect("a landing follows its skip");
                    for (now, _) in held.iter_mut().zip(before).filter(|(now, before)| **now != *before) {
                        *now = now.filter(|own| own.0 >= first && self.lives[own.0].home.is_none());
                    }
                }
            }
            for (place, output) in outputs.clone().enumerate() {
                busy.push(self.take(&mut held, &busy, Vector(output)));
                plan.registers.insert(place, busy[busy.len() - 1]);
            }
            plans.push(plan);
        }
        (plans, reloads)
    }

    /// Writes the items, with the frame free from the byte `used`, and says how many bytes of it are used then.
    pub fn write(mut self, out: &mut Assembler, mut used: usize) -> usize {
        let ((plans, reloads), mut free, mut skips) = (self.plan(), Vec::new(), Vec::new());
        let mut freed = vec![Vec::new(); plans.len()];
        for (time, (item, Plan { loads, registers, last })) in self.items.into_iter().zip(plans).enumerate() {
            let home = |vector: Vector| self.lives[vector.0].home.expect("what is loaded was stored");
            loads.into_iter().for_each(|(register, vector)| VMOVDQU.write(out, register, 0, home(vector)));
            let last = item.last.map_or(Register(0), |vector| last.map_or_else(|| home(vector), Register));
            match item.code {
                Code::Simple(opcode, byte) => {
                    opcode.write(out, registers[0], registers.get(1).copied().unwrap_or(0), last);
                    out.0.extend(byte.or(registers.get(2).map(|third| third << 4)));
                }
                Code::Compound(write) => write(out, &registers, last),
                Code::Skip(jump) => skips.push(out.jump(jump)),
                Code::Land => skips.pop().into_iter().for_each(|skip| out.land(skip)),
            }
            free.append(&mut freed[time]);
            for (output, register) in item.outputs.zip(registers) {
                let Some(end) = reloads[output] else { continue };
                let home = free.pop().unwrap_or_else(|| (Memory(RSI, None, used), used += BYTES).0);
                VMOVDQU_STORE.write(out, register, 0, home);
                self.lives[output].home = Some(home);
                freed[end].push(home);
            }
        }
        used
    }
}
