//! States the steps that are left in a block as instructions, which hold no value or address, and a table, which does.
//! Every address is checked here against the cells that the code can reach from it.

use super::assembler::Test;
use crate::base::Vectors;
use crate::batch::calls::{Area, Value};
use crate::batch::cells::{by_width, bytes_of, least, Slice};
use crate::batch::conditions::Conditions;
use crate::batch::graph::Kind;
use crate::batch::loads::{Reading, HOST};
use crate::batch::op::Op;
use crate::batch::patterns::{Form, Tidiness};
use crate::batch::program::{Host, Program, Step};
use std::hash::{Hash, Hasher};
use std::mem::size_of_val;

/// The table's first word is for the caller.
pub(super) const CONTEXT: usize = 0;
/// The most windows of a source that is read whole, by permutations.
const MAX_SMALL: usize = 4;
const MAX_BORROWED: usize = 8;
const UNNAMED: u32 = u32::MAX;

/// Each number but that of `Made` is a place in the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    /// The result of the instruction with this name.
    Made(u32),
    Scalar(u32),
    /// The address of its lanes, or for a condition that of its bits.
    Fixed(u32),
    /// A condition that is the same in all lanes.
    Truth(bool),
}

impl Operand {
    /// That of the instruction which makes it, if one does.
    pub fn name(self) -> Option<usize> {
        if let Operand::Made(name) = self {
            Some(name as usize)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// Each lane reads the cell after its neighbour's. It has the lanes that may do so, unless all may.
    Consecutive {
        has_lanes: bool,
    },
    Windows(Tidiness),
    /// From this many windows at the start of the cells.
    Small(u8),
    Gather,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Compute(Op),
    /// `And`, `Or` or `Xor` of conditions; after `avx512::fuse`, also `Lt`.
    Logic(Op),
    /// What `avx512::fuse` makes of a comparison. It holds only where the third operand does.
    Compare(Compared, Test),
    Resize,
    /// Goes to the next `Land` that is its own unless some lane's condition is this.
    SkipUnless(bool),
    Land,
    /// Its words are the two marks, and then the address of its cells with what else its access needs.
    Load {
        access: Access,
        bytes: u8,
        fills_none: bool,
        is_checked: bool,
    },
    /// Its words are the least value and how far the greatest is from it, and then both with their signs flipped.
    Check,
    Store {
        bytes: u8,
    },
    Append {
        is_last: bool,
    },
}

impl Action {
    pub fn makes_mask(self) -> bool {
        matches!(self, Action::Logic(_) | Action::Compare(..))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compared {
    Integers,
    Reals,
    /// Those that both operands have, with 0.
    Bits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Instruction {
    pub action: Action,
    pub wide: bool,
    /// Whether 32 bits hold its first two operands.
    pub are_small: bool,
    /// Whether its second operand is 0, or for a check the least value.
    pub meets_zero: bool,
    pub name: u32,
    pub args: [Operand; 3],
    /// The first of its own words in the table.
    pub words: u32,
}

impl Hash for Instruction {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let op = if let Action::Compute(op) = self.action { op as u64 } else { 0 };
        let named = |arg: usize| self.args[arg].name().unwrap_or(0) as u64;
        hasher.write_u64(op ^ named(0) << 8 ^ named(1) << 24 ^ u64::from(self.words) << 40);
    }
}

/// The cells that a gather reads with no call, as words of the table.
#[repr(C)]
pub(super) struct Reach {
    address: i64,
    /// What turns an offset into a place among them, and how many places are theirs.
    shift: i64,
    len: i64,
    pub base: i64,
    pub least: i64,
    pub source: usize,
}

impl Reach {
    /// Offsets are below 2^30 in size, so with the cells cut to 2^30 round a place, no sum of 32 bits wraps into them.
    pub fn aim(&mut self, start: usize, cells: Slice, place: usize) {
        let (skipped, bytes) = ((place - start).saturating_sub(1 << 29), bytes_of(least(&cells)));
        // A byte is gathered with the three after it.
        let len = (by_width!(cells, cells => cells.len()) - skipped).min(1 << 30).saturating_sub(3 / bytes);
        self.shift = self.base.wrapping_sub((start + skipped) as i64);
        let is_near = least(&cells) == self.least && self.shift.unsigned_abs() < 1 << 31;
        (self.address, self.len) = (address(cells) + (skipped * bytes) as i64, if is_near { len as i64 } else { 0 });
    }
}

fn address(cells: Slice) -> i64 {
    by_width!(cells, cells => cells.as_ptr() as i64)
}

/// All that some code depends on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Listing {
    pub is_avx2: bool,
    pub turn: usize,
    /// Last first.
    pub instructions: Vec<Instruction>,
}

#[derive(Default)]
pub(super) struct Bound {
    pub code: Listing,
    pub table: Vec<i64>,
    /// For each step whose result is needed. Names go by first use, so that like blocks get the same.
    names: Vec<u32>,
    named: u32,
    /// All the host's cells that the table has addresses of, unless they are many or change as the code runs.
    borrowed: Option<Vec<Borrowed>>,
}

/// Some cells of the host: the address, the first place and the bytes of those around a place, or of a slot's.
#[derive(Clone, Copy, PartialEq)]
enum Borrowed {
    Read(i64, usize, usize),
    /// With their number too, and whether they are appended to.
    Slot(i64, usize, [usize; 2], bool),
}

impl Borrowed {
    fn read((start, cells): (usize, Slice)) -> Borrowed {
        Borrowed::Read(address(cells), start, by_width!(cells, cells => size_of_val(cells)))
    }

    fn slot(slot: usize, is_appended: bool, host: &mut dyn Host) -> Borrowed {
        by_width!(host.cells(slot), cells => Borrowed::Slot(cells.as_mut_ptr() as i64, slot, [size_of_val(cells), cells.len()], is_appended))
    }
}

impl Bound {
    fn word(&mut self, word: i64) -> u32 {
        self.table.push(word);
        self.table.len() as u32 - 1
    }

    #[inline(always)]
    fn operand(
        &mut self,
        program: &Program,
        conditions: &Conditions,
        Value(area, value): Value,
        is_condition: bool,
    ) -> Operand {
        match (area, is_condition) {
            (Area::Register, true) if conditions.firsts[value as usize].is_some() => {
                self.decided(conditions, value as usize)
            }
            (Area::Scalar, true) => Operand::Truth(value != 0),
            (Area::Scalar, false) => Operand::Scalar(self.word(value)),
            (Area::Fixed, true) => Operand::Fixed(self.word(program.fixed.bits[value as usize..].as_ptr() as i64)),
            (Area::Fixed, false) => Operand::Fixed(self.word(program.fixed.lines[value as usize..].as_ptr() as i64)),
            (Area::Register, _) => {
                let name = &mut self.names[value as usize];
                if *name == UNNAMED {
                    (*name, self.named) = (self.named, self.named + 1);
                }
                Operand::Made(*name)
            }
        }
    }

    fn decided(&mut self, conditions: &Conditions, step: usize) -> Operand {
        Operand::Fixed(self.word(conditions.bits[conditions.firsts[step].unwrap_or(0) as usize..].as_ptr() as i64))
    }

    /// Whether the table is right for another block of the same program and parameters.
    pub fn still_serves(&self, program: &Program, count: usize, host: &mut dyn Host) -> bool {
        let is_same = |&known: &Borrowed| match known {
            Borrowed::Read(_, start, _) => host.around(start).map(Borrowed::read) == Some(known),
            Borrowed::Slot(_, slot, [_, len], is_appended) => {
                let needed = if is_appended { program.room(count) } else { count };
                Borrowed::slot(slot, is_appended, host) == known && len >= needed
            }
        };
        self.borrowed.as_ref().is_some_and(|borrowed| borrowed.iter().all(is_same))
    }

    fn borrow(&mut self, cells: Borrowed) {
        if let Some(borrowed) = self.borrowed.as_mut().filter(|borrowed| !borrowed.contains(&cells)) {
            borrowed.push(cells);
            self.borrowed = self.borrowed.take().filter(|borrowed| borrowed.len() <= MAX_BORROWED);
        }
    }

    /// `None` if some step has no machine code.
    pub fn bind(
        &mut self,
        program: &Program,
        count: usize,
        (values, conditions): (&[Value], &Conditions),
        left: &[usize],
        host: &mut dyn Host,
    ) -> Option<()> {
        (self.code.is_avx2, self.code.turn, self.named) =
            (program.vectors.available() == Vectors::Avx2, program.turn, 0);
        self.code.instructions.clear();
        self.table.resize(CONTEXT + 1, 0);
        self.names.resize(program.steps.len(), UNNAMED);
        let mut is_whole = true;
        self.borrowed = Some(Vec::new());
        for &number in left.iter().rev() {
            let (step, name) = (&program.steps[number], std::mem::replace(&mut self.names[number], UNNAMED));
            if name != UNNAMED && conditions.firsts[number].is_some() {
                // It is used as a number.
                let (action, args) = (
                    Action::Logic(Op::And),
                    [self.decided(conditions, number), Operand::Truth(true), Operand::Truth(true)],
                );
                self.code.instructions.push(Instruction {
                    action,
                    wide: step.wide,
                    are_small: true,
                    meets_zero: false,
                    name,
                    args,
                    words: 0,
                });
            } else if name != UNNAMED || step.kind.is_root() {
                let args = step.args.map(|arg| values[arg as usize]);
                is_whole &= self.push(program, count, (step, name), (args, conditions), host).is_some();
            }
        }
        is_whole.then_some(())
    }

    #[inline(always)]
    fn push(
        &mut self,
        program: &Program,
        count: usize,
        (step, name): (&Step, u32),
        (mut args, conditions): ([Value; 3], &Conditions),
        host: &mut dyn Host,
    ) -> Option<()> {
        let (words, are_truths) = (self.table.len() as u32, step.bounds.iter().all(|bounds| bounds.is_within(0, 1)));
        // Each operand is a value, a condition, or of no account.
        let (action, roles) = match step.kind {
            Kind::Compute(op @ (Op::And | Op::Or | Op::Xor)) if are_truths => (Action::Logic(op), b"cc-"),
            Kind::Compute(op) if op == Op::Select || op.accumulates() => (Action::Compute(op), b"cvv"),
            Kind::Compute(Op::MulMod) if step.wide => return None,
            Kind::Compute(Op::Popcount) if !self.code.is_avx2 && !std::is_x86_feature_detected!("avx512vpopcntdq") => {
                return None
            }
            Kind::Compute(Op::MulMod) => {
                self.word((1.0 / args[2].1 as f64).to_bits() as i64);
                (Action::Compute(Op::MulMod), b"vvv")
            }
            Kind::Compute(op) => (Action::Compute(op), if op.has_third() { b"vvv" } else { b"vv-" }),
            Kind::Resize => (Action::Resize, b"v--"),
            Kind::Load(reading) => {
                let action = self.load(program, step, reading, &mut args, host);
                let is_listed = matches!(action, Action::Load { access: Access::Small(_) | Access::Gather, .. });
                (action, if is_listed { b"vc-" } else { b"-c-" })
            }
            Kind::Check { low, high, .. } => {
                let most = if step.wide { i64::MAX } else { i32::MAX.into() };
                let (low, high) = (low.max(!most), high.min(most));
                let words = [(low <= high).then_some(low)?, high.wrapping_sub(low)];
                self.table.extend([words[0], words[1], words[0] ^ !most, words[1] ^ !most]);
                (Action::Check, b"vc-")
            }
            Kind::Store(slot) => {
                self.borrow(Borrowed::slot(slot, false, host));
                let cells = host.cells(slot);
                let bytes = bytes_of(least(&cells));
                (by_width!(&cells, cells => cells.len() >= count) && step.wide == (bytes == 8)).then_some(())?;
                self.word(by_width!(cells, cells => cells.as_mut_ptr() as i64));
                (Action::Store { bytes: bytes as u8 }, b"v--")
            }
            Kind::Append { slot, is_last, .. } => {
                self.borrow(Borrowed::slot(slot, true, host));
                let room = 8 * program.room(count);
                self.word(by_width!(host.cells(slot), cells => (size_of_val(cells) >= room).then_some(cells.as_mut_ptr() as i64))?);
                (Action::Append { is_last }, b"vc-")
            }
            _ => return None,
        };
        let mut operand = |arg: usize| match roles[arg] {
            b'-' => Operand::Truth(true),
            role => self.operand(program, conditions, args[arg], role == b'c'),
        };
        let args = [operand(0), operand(1), operand(2)];
        let are_small = step.bounds.iter().all(|bounds| bounds.is_narrow());
        let meets_zero = match step.kind {
            Kind::Check { low, .. } => low == 0,
            _ => step.bounds[1].is_within(0, 0),
        };
        self.code.instructions.push(Instruction { action, wide: step.wide, are_small, meets_zero, name, args, words });
        Some(())
    }

    fn load(
        &mut self,
        program: &Program,
        step: &Step,
        reading: Reading,
        args: &mut [Value; 3],
        host: &dyn Host,
    ) -> Action {
        let (Reading { source, least: mark, fills_none, lanes }, base) = (reading, args[2].1);
        let bytes = bytes_of(mark);
        // The address of the cell at an offset, if those up to another lie with it.
        let mut read = None;
        let mut cells = |low: i64, end: i64| {
            let first = usize::try_from(base.checked_add(low)?).ok()?;
            let (start, cells) = program.around(source, first, host)?;
            read = Some(Borrowed::read((start, cells)));
            let len = by_width!(cells, cells => cells.len()) - (first - start);
            (least(&cells) == mark && end - low <= len as i64)
                .then(|| address(cells) + ((first - start) * bytes) as i64)
        };
        self.table.extend([mark, mark + 1]);
        let pattern = step.pattern.map(|pattern| &program.fixed.patterns[pattern]);
        let (offsets, window) = (step.bounds[0], if bytes == 8 { 16 } else { 2 * program.turn as i64 });
        let small = offsets.high.saturating_sub(offsets.low).saturating_add(window) / window;
        // AVX2 permutes only eight narrow cells at a time.
        let most = if self.code.is_avx2 { [MAX_SMALL, MAX_SMALL / 2, 0][bytes / 4] } else { MAX_SMALL };
        // Where every lane has a cell to read, none needs to be kept from it.
        let whole = pattern.and_then(|own| match own.form {
            Form::Consecutive(first) if lanes.is_some() => Some(first..first + program.lanes() as i64),
            _ => None,
        });
        let whole = whole.and_then(|span| Some((cells(span.start, span.end)?, span)));
        let is_whole = whole.is_some();
        let found =
            whole.or_else(|| pattern.and_then(|own| Some((cells(own.span.start, own.span.end)?, own.span.clone()))));
        let access = if let Some((pattern, (cells, span))) = pattern.zip(found) {
            if matches!(args[1], Value(Area::Fixed, line) if lanes == Some(line as usize)) && !is_whole {
                args[1] = Value(Area::Scalar, 1);
            }
            match &pattern.form {
                Form::Consecutive(first) => {
                    let bits = lanes.map_or(0, |line| program.fixed.bits[line..].as_ptr() as i64);
                    self.table.extend([cells + (first - span.start) * bytes as i64, bits]);
                    // The first lane that reads the span, and how many lanes a whole turn inside it can start at.
                    let starts = (span.end - span.start + 1 - program.turn as i64).max(0);
                    self.table.extend([span.start - first, starts]);
                    Access::Consecutive { has_lanes: lanes.is_some() && !is_whole }
                }
                Form::Windows { windows, tidiness } => {
                    self.table.extend([cells, windows.as_ptr() as i64]);
                    Access::Windows(*tidiness)
                }
            }
        } else if let Some(cells) =
            (small <= most as i64).then(|| cells(offsets.low, offsets.low + small * window)).flatten()
        {
            self.table.extend([cells, -offsets.low]);
            Access::Small(small as u8)
        } else {
            let mut reach = Reach { address: 0, shift: 0, len: 0, base, least: mark, source };
            let place = base.wrapping_add(offsets.low / 2 + offsets.high / 2) as usize;
            program.around(source, place, host).into_iter().for_each(|(start, cells)| reach.aim(start, cells, place));
            self.table.extend([reach.address, reach.shift, reach.len, base, mark, source as i64]);
            Access::Gather
        };
        let read = read.filter(|_| access != Access::Gather);
        let is_checked =
            source != HOST || !matches!(read, Some(Borrowed::Read(_, start, _)) if !host.is_unfinished(start));
        match read {
            _ if source != HOST => {}
            Some(read) => self.borrow(read),
            None => self.borrowed = None,
        }
        Action::Load { access, bytes: bytes as u8, fills_none, is_checked }
    }
}
