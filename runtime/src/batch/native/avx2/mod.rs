//! The loop in AVX2. A turn takes eight lanes: one vector if they are narrow, and two if wide.
//!
//! A long loop would not stay in the processor's cache of decoded instructions, so it is cut into pieces. Each takes a
//! *tile* of turns before the next does. `r13` is a vector's bytes times the turn in the tile, and `rbp` is the tile's lanes.
//!
//! `r14` has the address of the code's constants, and `r15` that of the `TABLES`.

mod arithmetic;
mod conditions;
mod opcodes;
mod reads;
mod registers;
mod writes;

use super::assembler::Place::{Memory, Register};
use super::assembler::{Assembler, Jump, Place, ADD, CMP, MOV, R13, R14, R8, R9, RAX, RBP, RBX, RCX, RDX, RSI, SUB};
use super::bind::{Action, Instruction, Operand};
use super::word;
use crate::base::Map;
use conditions::Condition;
use opcodes::{Vex, VEXTRACTI128, VMOVDQU, VMOVDQU_STORE, VPBROADCAST, VPCMPGT, VPERMQ, VPMOVSXDQ, VPSHIFT, VPXOR};
use opcodes::{VPCMPEQ, VPMAXUD, VPSUB, VSHUFPS, VTESTPS};
use registers::{Turn, Vector, BYTES, FAILED};

const TURN: usize = 8;
const TILE: usize = 32;

/// The permutation of quarters that puts packed wide lanes in order, and back.
const UNPACKED: u8 = 0xd8;

/// The frame has two lines for a call's lanes; the lanes that the strip has in this turn, narrow and then wide; room to
/// save the registers; and the vectors that have none.
const LIVE: usize = 128;
const SAVED: usize = LIVE + 3 * BYTES;
const SPILLED: usize = SAVED + 18 * BYTES;

/// For each set of a turn's lanes: their condition, and the permutation that brings them to the front.
#[repr(C, align(32))]
struct Tables {
    conditions: [[i32; TURN]; 256],
    compressions: [[u8; TURN]; 256],
}

static TABLES: Tables = {
    let (mut tables, mut place) = (Tables { conditions: [[0; TURN]; 256], compressions: [[0; TURN]; 256] }, 0);
    while place < 256 * TURN {
        let (set, lane) = (place / TURN, place % TURN);
        if set >> lane & 1 != 0 {
            tables.conditions[set][lane] = -1;
            tables.compressions[set][(set % (1 << lane)).count_ones() as usize] = lane as u8;
        }
        place += 1;
    }
    tables
};

/// A turn's lanes. If they are narrow, the second half repeats the first.
#[derive(Clone, Copy)]
struct Lanes {
    halves: [Vector; 2],
    wide: bool,
}

#[derive(Clone, Copy)]
enum Made {
    Number(Lanes),
    Condition(Condition),
}

struct Compiler {
    turn: Turn,
    /// By name.
    made: Vec<Option<Made>>,
    constants: Map<[i64; 4], Vector>,
    pool: Vec<u8>,
    live: [Lanes; 2],
    subroutines: reads::Subroutines,
    /// Whether the failed lanes are kept in the order that packing wide ones leaves, since most checks are wide.
    fails_wide: bool,
}

/// The code, and the lines of its frame.
pub(super) fn compile(code: &[Instruction]) -> (Vec<u8>, usize) {
    let (mut turn, mut out) = (Turn::new(), Assembler::default());
    let [narrow, low, high] = [0, 1, 2].map(|vector| turn.at(Memory(RSI, None, LIVE + vector * BYTES)));
    let live = [Lanes::narrow(narrow), Lanes { halves: [low, high], wide: true }];
    let start = out.jump(Jump::Always);
    let (subroutines, (constants, pool)) = (reads::Subroutines::write(&mut out), Default::default());
    let checks = code.iter().filter(|own| matches!(own.action, Action::Check | Action::Load { is_checked: true, .. }));
    let fails_wide = checks.map(|own| if own.wide { 1 } else { -1 }).sum::<i32>() > 0;
    let mut compiler = Compiler { turn, made: vec![None; code.len()], constants, pool, live, subroutines, fails_wide };
    // The words of a row are appended together.
    let may_cut = !code.iter().any(|own| matches!(own.action, Action::Append { .. }));
    for instruction in code {
        if may_cut {
            compiler.turn.cut();
        }
        compiler.instruction(instruction);
    }

    out.land(start);
    out.bytes(&[0x53, 0x55, 0x41, 0x54, 0x41, 0x55, 0x41, 0x56, 0x41, 0x57]); // push rbx, rbp, r12 to r15
    out.bytes(&[0x4c, 0x8d, 0x35, 0, 0, 0, 0]); // lea r14
    let pool = out.0.len();
    out.bytes(&[0x49, 0xbf]); // mov r15
    out.bytes(&(&TABLES as *const Tables as usize).to_le_bytes());
    VPXOR.write(&mut out, FAILED, FAILED, Register(FAILED));

    // A tile is of whole turns, or is one short turn.
    let note = out.0.len();
    out.set_eax(TURN as u32);
    out.general(CMP, true, RAX, Register(R8));
    out.general(&[0x0f, 0x4f], true, RAX, Register(R8)); // cmovg
    out.bytes(&[0x41, 0xba, 0xff, 0, 0, 0, 0xc4, 0xc2, 0x78, 0xf5, 0xc2]); // mov r10d, 255; bzhi eax, r10d, eax
    let lanes = conditions::of_bits(&mut out);
    for (vector, (opcode, skipped)) in [(VMOVDQU, 0), (VPMOVSXDQ, 0), (VPMOVSXDQ, 16)].into_iter().enumerate() {
        opcode.write(&mut out, 0, 0, lanes(skipped));
        VMOVDQU_STORE.write(&mut out, 0, 0, Memory(RSI, None, LIVE + vector * BYTES));
    }
    out.set_eax((TILE * TURN) as u32);
    out.general(CMP, true, RAX, Register(R8));
    out.general(&[0x0f, 0x4f], true, RAX, Register(R8)); // cmovg
    out.general(MOV, true, RBP, Register(RAX));
    out.set_eax(TURN as u32);
    out.constant(4, RBP, -(TURN as i8));
    out.general(&[0x0f, 0x44], true, RBP, Register(RAX)); // cmovz
    let mut top = start_piece(&mut out);
    let frame = compiler.turn.write(&mut out, &mut |out| {
        end_piece(out, top);
        [(SUB, RDX), (SUB, RCX), (ADD, R8)]
            .into_iter()
            .for_each(|(code, own)| out.general(code, true, own, Register(RBP)));
        top = start_piece(out);
    });
    end_piece(&mut out, top);
    if fails_wide {
        VPERMQ.write(&mut out, FAILED, 0, Register(FAILED));
        out.bytes(&[UNPACKED]);
    }
    VTESTPS.write(&mut out, FAILED, 0, Memory(RSI, None, LIVE));
    let has_failed = out.jump(Jump::IfNotZero);
    out.constant(7, R8, 0);
    out.jump_back(Jump::IfGreater, note);
    let end = out.0.len();
    out.general(MOV, true, RAX, Register(R9));
    out.bytes(&[0xc5, 0xf8, 0x77, 0x41, 0x5f, 0x41, 0x5e, 0x41, 0x5d, 0x41, 0x5c, 0x5d, 0x5b, 0xc3]); // vzeroupper; pop; ret
    out.land(has_failed);
    out.constant(1, R9, -1);
    out.jump_back(Jump::Always, end);
    out.write_asides();
    out.0.resize(out.0.len().next_multiple_of(2 * BYTES), 0);
    out.land(pool);
    out.bytes(&compiler.pool);
    (out.0, frame.div_ceil(64))
}

/// Says where its loop starts.
fn start_piece(out: &mut Assembler) -> usize {
    out.general(MOV, true, RBX, Register(RDX));
    out.bytes(&[0x48, 0xc1, 0xeb, 3]); // shr rbx, 3
    out.constant(4, R13, 0);
    out.0.len()
}

fn end_piece(out: &mut Assembler, top: usize) {
    [(0, RBX, 1), (0, RDX, TURN), (0, RCX, TURN), (5, R8, TURN), (0, R13, BYTES)]
        .into_iter()
        .for_each(|(operation, own, by)| out.constant(operation, own, by as i8));
    out.bytes(&[0x48, 0x8d, 0x04, 0xad, 0, 0, 0, 0]); // lea rax, [4 * rbp]
    out.general(CMP, true, R13, Register(RAX));
    out.jump_back(Jump::IfBelow, top);
}

impl Lanes {
    fn narrow(vector: Vector) -> Lanes {
        Lanes { halves: [vector; 2], wide: false }
    }

    fn new(wide: bool, mut half: impl FnMut(usize) -> Vector) -> Lanes {
        let first = half(0);
        Lanes { halves: [first, if wide { half(1) } else { first }], wide }
    }

    /// The one of a pair of instructions that suits them.
    fn suiting(self, pair: [Vex; 2]) -> Vex {
        pair[usize::from(self.wide)]
    }
}

impl Compiler {
    fn words(&mut self, words: [i64; 4]) -> Vector {
        *self.constants.entry(words).or_insert_with(|| {
            self.pool.extend(words.into_iter().flat_map(i64::to_le_bytes));
            self.turn.at(Memory(R14, None, self.pool.len() - BYTES))
        })
    }

    fn constant(&mut self, value: i64, wide: bool) -> Lanes {
        let word = if wide { value } else { value << 32 | value & 0xffff_ffff };
        Lanes { halves: [self.words([word; 4]); 2], wide }
    }

    /// A word of the table, in every lane.
    fn scalar(&mut self, place: u32, wide: bool) -> Lanes {
        let write =
            move |out: &mut Assembler, to: &[u8], _| VPBROADCAST[usize::from(wide)].write(out, to[0], 0, word(place));
        let [vector] = self.turn.compound(&[], None, write);
        Lanes { halves: [vector; 2], wide }
    }

    fn apply(&mut self, opcode: Vex, a: Lanes, b: Lanes) -> Lanes {
        Lanes::new(a.wide, |half| self.turn.simple(opcode, &[a.halves[half]], b.halves[half], None))
    }

    fn either(&mut self, pair: [Vex; 2], a: Lanes, b: Lanes) -> Lanes {
        self.apply(a.suiting(pair), a, b)
    }

    fn with_constant(&mut self, opcode: Vex, a: Lanes, constant: i64) -> Lanes {
        let constant = self.constant(constant, a.wide);
        self.apply(opcode, a, constant)
    }

    /// Upwards, or downwards: with the sign if the lanes are narrow and it is `signed`.
    fn shift(&mut self, from: Lanes, by: i8, signed: bool) -> Lanes {
        let kind = if by > 0 { 6 } else { 2 << u8::from(signed) };
        let write = move |out: &mut Assembler, own: &[u8], _| {
            from.suiting(VPSHIFT).write(out, kind, own[0], Register(own[1]));
            out.bytes(&[by.unsigned_abs()]);
        };
        Lanes::new(from.wide, |half| self.turn.compound::<1>(&[from.halves[half]], None, write)[0])
    }

    fn upper_half(&mut self, vector: Vector) -> Vector {
        self.turn.compound::<1>(&[vector], None, |out, own, _| {
            VEXTRACTI128.write(out, own[1], 0, Register(own[0]));
            out.bytes(&[1]);
        })[0]
    }

    /// Each four narrow lanes, as an instruction makes wide ones of them.
    fn widened(&mut self, opcode: Vex, Lanes { halves: [low, _], .. }: Lanes) -> Lanes {
        let halves = [low, self.upper_half(low)];
        Lanes::new(true, |half| self.turn.simple(opcode, &[], halves[half], None))
    }

    /// The low half of each lane, in order or as packing wide lanes leaves them.
    fn narrowed(&mut self, Lanes { halves: [low, high], wide }: Lanes, is_packed: bool) -> Vector {
        let own = if wide { self.turn.simple(VSHUFPS, &[low], high, Some(0x88)) } else { low };
        if wide == is_packed {
            return own;
        }
        self.turn.simple(VPERMQ, &[], own, Some(UNPACKED))
    }

    fn resized(&mut self, lanes: Lanes, wide: bool) -> Lanes {
        match (lanes.wide, wide) {
            (false, true) => self.widened(VPMOVSXDQ, lanes),
            (true, false) => Lanes::narrow(self.narrowed(lanes, false)),
            _ => lanes,
        }
    }

    fn number(&mut self, operand: Operand, wide: bool) -> Lanes {
        match operand {
            Operand::Scalar(place) => self.scalar(place, wide),
            Operand::Truth(holds) => self.constant(holds.into(), wide),
            Operand::Fixed(place) => self.loaded(wide, move |out, to| {
                out.general(MOV, true, RAX, word(place));
                let lanes = |half: usize| Memory(RAX, Some((RDX, 4 << usize::from(wide))), half * BYTES);
                to.iter().enumerate().for_each(|(half, &to)| VMOVDQU.write(out, to, 0, lanes(half)));
            }),
            Operand::Made(name) => match self.made[name as usize].expect("an operand is made before its use") {
                Made::Number(lanes) => lanes,
                Made::Condition(condition) => self.spelt_out(condition, wide),
            },
        }
    }

    /// The lanes that some code gives to one or two registers.
    fn loaded(&mut self, wide: bool, write: impl FnOnce(&mut Assembler, &[u8]) + 'static) -> Lanes {
        let write = |out: &mut Assembler, to: &[u8], _: Place| write(out, to);
        match wide {
            true => Lanes { halves: self.turn.compound(&[], None, write), wide },
            false => Lanes::narrow(self.turn.compound::<1>(&[], None, write)[0]),
        }
    }

    /// The narrow lanes of `a` that are above those of `b`, without their signs.
    fn is_above(&mut self, a: Lanes, b: Lanes) -> Condition {
        let larger = self.apply(VPMAXUD, a, b);
        !Condition::of(self.either(VPCMPEQ, larger, b))
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let &Instruction { action, wide, name, args: [a, b, _], words, .. } = instruction;
        let made = match action {
            Action::Compute(op) => self.compute(op, instruction),
            Action::Logic(op) => {
                // Conditions that are made wide are mostly used so, whatever lanes the trace has given them.
                let widths = [a, b].map(|own| self.width_of(own));
                let wide = if widths.contains(&Some(!wide)) && !widths.contains(&Some(wide)) { !wide } else { wide };
                let [a, b] = [a, b].map(|own| self.condition(own, wide));
                Made::Condition(self.logic(op, a, b))
            }
            Action::Resize => match a {
                Operand::Made(from) if matches!(self.made[from as usize], Some(Made::Condition(_))) => {
                    Made::Condition(self.condition(a, wide || self.width_of(a) == Some(true)))
                }
                _ => {
                    let from = self.number(a, !wide);
                    Made::Number(self.resized(from, wide))
                }
            },
            Action::SkipUnless(holds) => {
                let condition = self.condition(a, false);
                return self.skip_unless(if holds { condition } else { !condition });
            }
            Action::Compare(..) => unreachable!("it is only for AVX-512"),
            Action::Land => return self.turn.land(),
            Action::Load { .. } => Made::Number(self.load(instruction)),
            Action::Check => {
                let [low, span] = [2, 3].map(|word| self.scalar(words + word, wide));
                let value = self.number(a, wide);
                let distance = self.either(VPSUB, value, low);
                let (is_outside, on) = (Condition::of(self.either(VPCMPGT, distance, span)), self.condition(b, wide));
                let fails = self.both(is_outside, on);
                return self.fail_where(fails);
            }
            Action::Store { bytes } => return self.store(instruction, bytes.into()),
            Action::Append { is_last } => return self.append(instruction, is_last),
        };
        self.made[name as usize] = Some(made);
    }
}
