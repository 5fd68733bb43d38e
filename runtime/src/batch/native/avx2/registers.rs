//! Straight-line code over any number of vectors, and their places in the sixteen registers.
//!
//! When none is free, the vector whose next use is furthest gives up its own. Such a vector is stored where it is made,
//! since a turn may skip the place where it is put out.

use super::opcodes::{Vex, VMOVDQU, VMOVDQU_STORE};
use super::{SPILLED, TILE};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{Assembler, Jump, Place, R13, RSI};

/// The last register has the lanes that have failed, and the others hold vectors.
pub(super) const FAILED: u8 = 15;

/// The bytes of a register.
pub(super) const BYTES: usize = 32;

/// The place of the last operand among the inputs.
const LAST: usize = 4;
/// About how many instructions stay decoded.
const PIECE: usize = 1200;
/// More than the items or the vectors of any turn.
const NEVER: u32 = (1 << 27) - 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vector(u32);

impl Vector {
    fn place(self) -> usize {
        self.0 as usize
    }
}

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
    /// Ends a piece of the loop, and with it what the registers hold.
    Cut,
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
    /// About how many instructions the last piece has, and how many skips are open.
    piece: usize,
    skips: usize,
    is_cut: bool,
}

/// The vector that each register holds, and the next item that reads it. As arrays, these are searched in vectors.
#[derive(Clone, Copy)]
struct Held {
    vectors: [u32; 16],
    next_uses: [u32; 16],
}

impl Held {
    const FREE: Held = Held { vectors: [NEVER; 16], next_uses: [NEVER; 16] };

    /// `latest` is the last register that the vector had.
    #[inline(always)]
    fn find(&self, vector: Vector, latest: u8) -> Option<u8> {
        (self.vectors[usize::from(latest % 16)] == vector.0).then_some(latest)
    }

    /// Gives a vector a register that is not among the bits of `busy`, and adds it to them.
    #[inline(always)]
    fn take(&mut self, busy: &mut u32, vector: Vector, next_use: u32) -> u8 {
        let worth = |register: usize| {
            let is_free = (*busy | 1 << FAILED) & 1 << register == 0;
            (self.next_uses[register] << 4 | register as u32) as i32 | -i32::from(!is_free)
        };
        let register = (0..16).map(worth).fold(0, i32::max) as usize % 16;
        (self.vectors[register], self.next_uses[register], *busy) = (vector.0, next_use, *busy | 1 << register);
        register as u8
    }
}

thread_local! {
    /// An empty turn that has been written. New memory would take longer than the work.
    static SPARE: std::cell::Cell<Turn> = Default::default();
}

impl Turn {
    pub fn new() -> Turn {
        SPARE.take()
    }

    /// A vector that is in memory before the turn starts.
    pub fn at(&mut self, place: Place) -> Vector {
        self.lives.push(Life { home: Some(place), ..Life::default() });
        Vector(self.lives.len() as u32 - 1)
    }

    fn push<const N: usize>(&mut self, code: Code, given: &[Vector], last: Option<Vector>) -> [Vector; N] {
        let (first, inputs) = (
            self.lives.len(),
            std::array::from_fn(|input| if input == LAST { last } else { given.get(input).copied() }),
        );
        self.piece += if let Code::Compound(_) = code { 6 } else { 1 };
        self.lives.resize(first + N, Life::default());
        self.items.push(Item { code, outputs: first..first + N, inputs, registers: [None; LAST + 1], loads: 0 });
        std::array::from_fn(|output| Vector((first + output) as u32))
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
        self.skips += 1;
        self.push::<0>(Code::Skip(jump), &[], None);
    }

    pub fn land(&mut self) {
        self.skips -= 1;
        self.push::<0>(Code::Land, &[], None);
    }

    /// Starts a new piece if this one is long.
    pub fn cut(&mut self) {
        if self.piece > PIECE && self.skips == 0 {
            self.push::<0>(Code::Cut, &[], None);
            (self.piece, self.is_cut) = (0, true);
        }
    }

    fn allocate(&mut self) {
        let (mut first_uses, mut next_uses) =
            (vec![NEVER; self.lives.len()], vec![[NEVER; LAST + 1]; self.items.len()]);
        for (time, item) in self.items.iter().enumerate().rev() {
            next_uses[time] = item.inputs.map(|input| input.map_or(NEVER, |own| first_uses[own.place()]));
            item.inputs.iter().flatten().for_each(|own| first_uses[own.place()] = time as u32);
        }
        let (mut held, mut skips, mut latest) = (Held::FREE, Vec::new(), vec![0; self.lives.len()]);
        for (time, (item, next_uses)) in self.items.iter_mut().zip(next_uses).enumerate() {
            let found = item.inputs.iter().flatten().filter_map(|&own| held.find(own, latest[own.place()]));
            let mut busy = found.fold(0, |all, own| all | 1 << own);
            for (place, &next_use) in next_uses.iter().enumerate() {
                let Some(input) = item.inputs[place] else { continue };
                item.registers[place] = held.find(input, latest[input.place()]).or_else(|| {
                    (self.lives[input.place()].last_load, item.loads) = (Some(time), item.loads | 1 << place);
                    (place != LAST).then(|| held.take(&mut busy, input, NEVER))
                });
                if let Some(own) = item.registers[place] {
                    (held.next_uses[usize::from(own)], latest[input.place()]) = (next_use, own);
                }
            }
            match item.code {
                Code::Simple(..) => busy = 0,
                Code::Compound(_) => {}
                Code::Cut => held = Held::FREE,
                Code::Skip(_) => skips.push((held.vectors, item.outputs.start)),
                // What was loaded since the skip may be missing. What was made since is not needed then.
                Code::Land => {
                    let (before, first) = skips.pop().expect("a landing follows its skip");
                    let is_made =
                        |own: usize| own >= first && self.lives.get(own).is_some_and(|life| life.home.is_none());
                    for ((now, next_use), before) in held.vectors.iter_mut().zip(&mut held.next_uses).zip(before) {
                        if *now != before && !is_made(*now as usize) {
                            (*now, *next_use) = (NEVER, NEVER);
                        }
                    }
                }
            }
            for output in item.outputs.clone() {
                latest[output] = held.take(&mut busy, Vector(output as u32), first_uses[output]);
                self.lives[output].register = latest[output];
            }
        }
    }

    /// Writes the items, and says how many bytes of the frame they need. `cut` writes what lies between two pieces.
    pub fn write(mut self, out: &mut Assembler, cut: &mut dyn FnMut(&mut Assembler)) -> usize {
        self.allocate();
        // Each turn of a tile keeps its own vectors for the later pieces.
        let (turn, room) = if self.is_cut { (Some((R13, 1)), (TILE + 1) * BYTES) } else { (None, BYTES) };
        let (mut used, mut free, mut skips, mut registers) = (SPILLED, Vec::new(), Vec::new(), Vec::new());
        for (time, item) in self.items.drain(..).enumerate() {
            let mut last = Register(0);
            registers.clear();
            registers.extend(item.outputs.clone().map(|output| self.lives[output].register));
            for (place, input) in item.inputs.into_iter().enumerate() {
                let Some(life) = input.map(|own| &mut self.lives[own.place()]) else { continue };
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
                Code::Cut => cut(out),
                Code::Skip(jump) => skips.push(out.jump(jump)),
                Code::Land => skips.pop().into_iter().for_each(|skip| out.land(skip)),
            }
            for life in self.lives[item.outputs].iter_mut().filter(|life| life.last_load.is_some()) {
                let home = free.pop().unwrap_or_else(|| (Memory(RSI, turn, used), used += room).0);
                VMOVDQU_STORE.write(out, life.register, 0, *life.home.insert(home));
            }
        }
        self.lives.clear();
        SPARE.set(Turn { piece: 0, is_cut: false, ..self });
        used
    }
}
