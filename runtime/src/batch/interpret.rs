//! Runs what is left of a program in a block with one pass over each strip for each step, on any processor.

use super::calls::{Area, Areas, Call, Routine, Value};
use super::cells::{by_width, Cell};
use super::gather::{Around, Gather};
use super::graph::{Kind, Strip};
use super::kernel::{self, repeated, view, Line, Operand, CHUNK};
use super::loads::{Reading, HOST};
use super::op::Op;
use super::patterns::Form;
use super::program::{Host, Program, Step, Stop};

const HOMELESS: usize = usize::MAX;

struct Instruction {
    /// For one that only computes.
    routine: Option<Routine>,
    /// A scalar operand is its first line among the worker's.
    call: Call,
    step: usize,
    base: i64,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// For each step, the register of its result, if that is needed.
    homes: Vec<usize>,
    free: Vec<usize>,
    /// Last first.
    code: Vec<Instruction>,
    scalars: Vec<Line>,
    registers: Vec<Line>,
}

impl Program<'_> {
    /// A step's loop and operands, with those of the steps that it takes in. It takes none that is needed anyway.
    #[inline(always)]
    fn fusion(&self, step: &Step, values: &[Value], homes: &[usize]) -> (Option<Routine>, [Value; 5]) {
        let (zero, value) = (Value(Area::Scalar, 0), |step: &Step, arg: usize| values[step.args[arg] as usize]);
        let [a, b, c] = [value(step, 0), value(step, 1), value(step, 2)];
        let kept = |value: Value| (Op::First, value, zero);
        let inner = |given: Value| match given {
            Value(Area::Register, number) if homes[number as usize] == HOMELESS => match &self.steps[number as usize] {
                inner @ Step { kind: Kind::Compute(op), .. } => (*op, value(inner, 0), value(inner, 1)),
                _ => kept(given),
            },
            _ => kept(given),
        };
        let Kind::Compute(op) = step.kind else { return (step.routine, [a, zero, b, c, zero]) };
        let (first, third) = (inner(a), inner(c));
        for (first, third) in [(first, third), (first, kept(c)), (kept(a), third)] {
            let is_fused = first.0 != Op::First || third.0 != Op::First;
            if let Some(routine) =
                is_fused.then(|| Routine::computing([op, first.0, third.0], step.wide, self.vectors)).flatten()
            {
                return (Some(routine), [first.1, first.2, b, third.1, third.2]);
            }
        }
        (step.routine, [a, zero, b, c, zero])
    }

    /// From the last step back: drops those whose results nothing reads, and gives the others registers.
    fn allocate(
        &self,
        values: &[Value],
        left: &[usize],
        Scratch { homes, free, code, scalars, registers }: &mut Scratch,
    ) {
        // The spare line keeps the halves that narrow lanes use from sharing their places in the cache.
        let size = 2 * self.strips.iter().map(|strip| strip.lanes.len().div_ceil(CHUNK)).max().unwrap_or(0) + 1;
        // The first register spells out the scalars that are stored.
        let mut end = size;
        homes.resize(self.steps.len(), HOMELESS);
        code.clear();
        scalars.clear();
        scalars.extend(repeated(0, false));
        free.clear();
        for &number in left.iter().rev() {
            let (step, out) = (&self.steps[number], std::mem::replace(&mut homes[number], HOMELESS));
            if out == HOMELESS && !step.kind.is_root() {
                continue;
            }
            let (routine, mut args) = self.fusion(step, values, homes);
            let (wide, base) = (step.wide && !matches!(step.kind, Kind::Load(_)), args[3].1);
            // A sum then stays in one register.
            let is_in_place = matches!(step.kind, Kind::Compute(_));
            free.extend(is_in_place.then_some(out));
            for Value(area, value) in &mut args {
                if *area == Area::Scalar && *value != 0 {
                    scalars.extend(repeated(*value, wide));
                    *value = scalars.len() as i64 - 2;
                } else if *area == Area::Register {
                    let home = &mut homes[*value as usize];
                    if *home == HOMELESS {
                        *home = free.pop().unwrap_or_else(|| (end, end += size).0);
                    }
                    *value = *home as i64;
                }
            }
            free.extend((out != HOMELESS && !is_in_place).then_some(out));
            let call = Call { args, out: if out == HOMELESS { 0 } else { out } };
            code.push(Instruction { routine, call, step: number, base });
        }
        registers.resize(end.max(registers.len()), Line::default());
    }

    /// As `run`, once the scalars are decided.
    pub(super) fn interpret(
        &self,
        count: usize,
        values: &[Value],
        left: &[usize],
        scratch: &mut Scratch,
        host: &mut dyn Host,
    ) -> Result<usize, Stop> {
        self.allocate(values, left, scratch);
        let (Scratch { code, scalars, registers, .. }, mut rows) = (scratch, 0);
        for whole in self.strips.iter().filter(|strip| strip.lanes.start < count) {
            let strip = Strip { lanes: whole.lanes.start..whole.lanes.end.min(count), chunk: whole.chunk };
            let chunks = strip.lanes.len().div_ceil(CHUNK);
            for instruction in code.iter().rev() {
                match instruction.routine {
                    Some(routine) => routine.run(
                        &instruction.call,
                        &mut Areas::new(scalars, &self.fixed.lines, registers),
                        strip.chunk,
                        chunks,
                    ),
                    None => self.execute(instruction, (&strip, &mut rows), scalars, registers, host)?,
                }
            }
        }
        Ok(rows)
    }

    /// Loads, checks or stores.
    #[inline(never)]
    fn execute(
        &self,
        &Instruction { call: Call { ref args, out }, step, base, .. }: &Instruction,
        (strip, rows): (&Strip, &mut usize),
        scalars: &[Line],
        registers: &mut [Line],
        host: &mut dyn Host,
    ) -> Result<(), Stop> {
        let (&Step { ref kind, wide, pattern, .. }, vectors) = (&self.steps[step], self.vectors);
        let (count, chunks) = (strip.lanes.len(), strip.lanes.len().div_ceil(CHUNK));
        let lines = chunks << usize::from(wide);
        let (before, rest) = registers.split_at_mut(out);
        let (own, after) = rest.split_at_mut(lines);
        let (before, after, end) = (&*before, &*after, out + own.len());
        let skipped = strip.chunk << usize::from(wide && !matches!(kind, Kind::Load(_)));
        let operand = |Value(area, first): Value| match (area, first as usize) {
            (Area::Register, first) => {
                Operand { lines: if first < out { &before[first..] } else { &after[first - end..] }, step: 1 }
            }
            (Area::Fixed, first) => Operand { lines: &self.fixed.lines[first + skipped..], step: 1 },
            (Area::Scalar, first) => Operand { lines: &scalars[first..], step: 0 },
        };
        let operands = [operand(args[0]), operand(args[2])];
        match *kind {
            Kind::Load(Reading { source, least, fills_none, lanes }) => {
                let host = &*host;
                let around: Around = &|place| self.around(source, place, host);
                let gather = Gather { around, base, offsets: operands[0], on: operands[1], fills_none, vectors };
                let is_known = match (pattern.map(|pattern| &self.fixed.patterns[pattern].form), args[2].0) {
                    (Some(Form::Consecutive(first)), Area::Scalar) if lanes.is_none() => {
                        gather.consecutive(first + strip.lanes.start as i64, count, own)
                    }
                    _ => None,
                };
                let is_known = is_known.unwrap_or_else(|| gather.run(chunks, least, own));
                is_known.then_some(()).ok_or(if source == HOST { Stop::Early } else { Stop::Failed })
            }
            Kind::Check { low, high, is_guess } => {
                let outlier = vectors.run(
                    #[inline(always)]
                    || kernel::outlier(wide, operands, chunks, low, high),
                );
                outlier.map_or(Ok(()), |size| Err(if is_guess { Stop::Outgrown(size) } else { Stop::Failed }))
            }
            Kind::Store(slot) => {
                let (values, lanes) = (spelt_out(operands[0], own), strip.lanes.clone());
                vectors.run_scalar(#[inline(always)] || by_width!(host.cells(slot), cells => match wide {
                    true => cells[lanes].iter_mut().zip(view::<i64>(values)).for_each(|(cell, &own)| *cell = Cell::wrap(own)),
                    false => cells[lanes].iter_mut().zip(view::<i32>(values)).for_each(|(cell, &own)| *cell = Cell::wrap(own.into())),
                }));
                Ok(())
            }
            Kind::Append { slot, is_last, .. } => {
                let super::Width::Word(cells) = host.cells(slot) else { return Err(Stop::Failed) };
                let end = *rows
                    + if wide { kernel::compress::<i64> } else { kernel::compress::<i32> }(
                        operands,
                        count,
                        &mut cells[*rows..],
                    );
                *rows = if is_last { end } else { *rows };
                Ok(())
            }
            _ => unreachable!("the other steps have routines"),
        }
    }
}

/// A scalar is written into each of `spare`.
#[inline(always)]
fn spelt_out<'a>(values: Operand<'a>, spare: &'a mut [Line]) -> &'a [Line] {
    if values.step == 0 {
        spare.fill(values.lines[0]);
        return spare;
    }
    values.lines
}
