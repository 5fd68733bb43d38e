//! Runs a graph on a block: first its scalars, which decide what is left to do in lanes, and then that, strip by strip.

use super::calls::{Area, Areas, Call, Routine, Value};
use super::cells::{Slice, Width};
use super::gather::{Around, Gather};
use super::graph::{Class, Graph, Id, Kind, Node, Strip};
use super::kernel::{self, repeated, view, Line, Operand, CHUNK};
use super::loads::{Reading, Source, HOST};
use super::op::{Bounds, Op, Shortcut};
use super::pins::evaluate;
use super::windows::Windows;
use crate::base::{Buffer, Map, Vectors};
use std::ops::Range;

/// What a block reads and writes, beside its graph's own sources.
pub(crate) trait Host {
    /// As `Source::around`.
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)>;
    /// Takes the values of some lanes: both of 32 bits, or both of 64.
    fn store(&mut self, slot: usize, lanes: Range<usize>, values: [Slice; 2]);
}

/// Why a block has no result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    Failed,
    /// A value of this size is outside the bounds that were guessed for it. 0 stands for `none`.
    Outgrown(u64),
}

struct Step {
    kind: Kind,
    /// Places among the values, as is `own`.
    args: [u32; 3],
    own: u32,
    wide: bool,
    is_scalar: bool,
    routine: Option<Routine>,
    bounds: [Bounds; 2],
}

pub struct Program<'a> {
    steps: Vec<Step>,
    /// Each is a scalar, a fixed node's first line, or the number of the step that makes it. The first two are filled in.
    values: Vec<Value>,
    fixed: Buffer<'a, Line>,
    sources: Vec<Box<dyn Source + 'a>>,
    windows: Vec<Vec<Option<Windows>>>,
    strips: Vec<Strip>,
    vectors: Vectors,
    has_failed: bool,
    nodes: Vec<Node>,
    pins: Vec<(Id, i64)>,
}

struct Instruction {
    /// For one that only computes.
    routine: Option<Routine>,
    /// A scalar operand is its first line among the worker's.
    call: Call,
    step: usize,
    base: i64,
}

/// What one thread needs to run a program.
#[derive(Default)]
pub(crate) struct Worker {
    /// Those that `code` is for.
    parameters: Vec<i64>,
    values: Vec<Value>,
    left: Vec<usize>,
    /// For each step, the register of its result, if that is needed.
    homes: Vec<usize>,
    free: Vec<usize>,
    /// Last first.
    code: Vec<Instruction>,
    scalars: Vec<Line>,
    registers: Vec<Line>,
}

impl Worker {
    /// Readies it for another program.
    pub fn forget(&mut self) {
        self.values.clear();
    }
}

const HOMELESS: usize = usize::MAX;

/// The nodes that the roots need, each after its operands. A check follows the value that it is of, and the deepest
/// operand goes first, so that few values wait in registers.
fn schedule(graph: &Graph) -> Vec<Id> {
    let (mut order, mut is_placed, mut checks) =
        (Vec::new(), vec![false; graph.nodes.len()], Map::<Id, Vec<Id>>::default());
    for roots in graph.roots.split_inclusive(|&root| matches!(graph.nodes[root].kind, Kind::Store(_))) {
        let (&last, others) = roots.split_last().expect("a group is not empty");
        others.iter().for_each(|&check| checks.entry(graph.nodes[check].args[0]).or_default().push(check));
        let mut waiting: Vec<Id> = roots.iter().rev().chain(&graph.nodes[last].args).copied().collect();
        while let Some(&id) = waiting.last() {
            let node = &graph.nodes[id];
            let is_leaf = is_placed[id] || matches!(node.kind, Kind::Constant(_) | Kind::Fixed(_));
            let unplaced = node.args.iter().filter(|&&arg| !is_leaf && !is_placed[arg]);
            if let Some(&deepest) = unplaced.max_by_key(|&&arg| graph.nodes[arg].depth) {
                waiting.push(deepest);
            } else if waiting.pop().is_some() && !std::mem::replace(&mut is_placed[id], true) {
                order.push(id);
                waiting.extend(checks.remove(&id).filter(|_| node.class == Class::Mixed).into_iter().flatten());
            }
        }
    }
    order
}

impl<'a> Program<'a> {
    pub(crate) fn new(graph: Graph<'a>) -> Self {
        let (mut places, mut values, mut steps) = (vec![0; graph.nodes.len()], Vec::new(), Vec::new());
        for id in schedule(&graph) {
            let (node, own) = (&graph.nodes[id], values.len() as u32);
            places[id] = own;
            match node.kind {
                Kind::Same(_) => places[id] = places[node.args[0]],
                Kind::Fixed(first) => values.push(Value(Area::Fixed, first as i64)),
                Kind::Constant(value) => values.push(Value(Area::Scalar, value)),
                kind => {
                    let (args, bounds) =
                        (node.args.map(|arg| places[arg]), [0, 1].map(|arg| graph.bounds(node.args[arg])));
                    let routine = match kind {
                        Kind::Compute(op) => {
                            Routine::computing([op, Op::First, Op::First], node.wide, graph.run.vectors())
                        }
                        _ => (kind == Kind::Resize).then(|| Routine::resizing(node.wide, graph.run.vectors())),
                    };
                    steps.push(Step {
                        routine,
                        kind,
                        args,
                        own,
                        wide: node.wide,
                        is_scalar: node.class == Class::Scalar,
                        bounds,
                    });
                    values.push(Value(Area::Scalar, 0));
                }
            }
        }
        let Graph { fixed, sources, loads, strips, run, has_failed, nodes, pins, .. } = graph;
        let (windows, vectors, pins) = (loads.windows, run.vectors(), pins.values);
        Program { steps, values, fixed, sources, windows, strips, vectors, has_failed, nodes, pins }
    }

    /// Whether the scalars that it takes for constants have those values in a layer.
    pub fn serves(&self, layer: &[Option<i64>]) -> bool {
        self.pins.iter().all(|&(id, value)| evaluate(id, &self.nodes, &self.sources, layer) == Some(value))
    }

    /// Whether it is sure to do the same whatever the parameters are.
    pub fn is_steady(&self) -> bool {
        !self.has_failed && !self.steps.iter().any(|step| matches!(step.kind, Kind::Parameter(_)))
    }

    /// About how many operations a block of this many lanes takes.
    pub fn work(&self, lanes: usize) -> f64 {
        let each = |step: &Step| match step.kind {
            _ if step.is_scalar => 0.0,
            Kind::Load(Reading { windows: None, .. }) => 3.0,
            Kind::Load(_) => 0.4 * f64::from(1 + u8::from(step.wide)),
            _ => 0.15 * f64::from(1 + u8::from(step.wide)),
        };
        self.steps.iter().map(|step| 30.0 + lanes as f64 * each(step)).sum()
    }

    /// Computes the scalars, and lists the steps that are left.
    fn decide(&self, parameters: &[i64], Worker { values, left, .. }: &mut Worker) {
        if values.is_empty() {
            values.clone_from(&self.values);
        }
        left.clear();
        for (number, step) in self.steps.iter().enumerate() {
            let arg = |arg: usize| values[step.args[arg] as usize];
            let scalar = |number| Some(arg(number)).filter(|value| value.0 == Area::Scalar).map(|value| value.1);
            let known = [scalar(0), scalar(1), scalar(2)];
            let shortcut = match (step.kind, known) {
                (Kind::Compute(op), _) => op.shortcut(known, &step.bounds),
                (Kind::Parameter(number), _) => Some(Shortcut::Value(parameters[number])),
                (Kind::Load(reading), [_, Some(0), _]) => {
                    Some(Shortcut::Value(if reading.fills_none { reading.least } else { 0 }))
                }
                (Kind::Load(reading), [.., Some(base)]) if step.is_scalar => {
                    Some(Shortcut::Value(self.sources[reading.source].cell(base)))
                }
                (Kind::Check { .. } | Kind::Known(_), [_, Some(0), _]) => continue,
                (Kind::Check { low, high, .. }, [Some(value), ..]) if (low..=high).contains(&value) => continue,
                (Kind::Resize, [Some(value), ..]) => Some(Shortcut::Value(value)),
                _ => None,
            };
            values[step.own as usize] = match shortcut {
                Some(Shortcut::Value(value)) => Value(Area::Scalar, value),
                Some(Shortcut::Operand(number)) => arg(number),
                None => (left.push(number), Value(Area::Register, number as i64)).1,
            };
        }
    }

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
    fn allocate(&self, Worker { values, left, homes, free, code, scalars, registers, .. }: &mut Worker) {
        // The spare line keeps the halves that narrow lanes use from sharing their places in the cache.
        let size = 2 * self.strips.iter().map(|strip| strip.lanes.len().div_ceil(CHUNK)).max().unwrap_or(0) + 1;
        // The first register spells out the scalars that are stored.
        let mut end = 2 * size;
        homes.resize(self.steps.len(), HOMELESS);
        code.clear();
        scalars.clear();
        scalars.extend(repeated(0, false));
        free.clear();
        for &number in left.iter().rev() {
            let (step, out) = (&self.steps[number], std::mem::replace(&mut homes[number], HOMELESS));
            if out == HOMELESS && !matches!(step.kind, Kind::Check { .. } | Kind::Known(_) | Kind::Store(_)) {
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

    /// Runs the block that has these parameters, on its first `count` lanes. A worker serves one program.
    pub(crate) fn run(
        &self,
        parameters: &[i64],
        count: usize,
        worker: &mut Worker,
        host: &mut dyn Host,
    ) -> Result<(), Stop> {
        if worker.values.is_empty() || worker.parameters != parameters {
            worker.parameters.clear();
            worker.parameters.extend(parameters);
            self.decide(parameters, worker);
            self.allocate(worker);
        }
        let Worker { code, scalars, registers, .. } = worker;
        for (number, whole) in self.strips.iter().enumerate().filter(|(_, strip)| strip.lanes.start < count) {
            let (strip, mut has_doubt) =
                (Strip { lanes: whole.lanes.start..whole.lanes.end.min(count), chunk: whole.chunk }, false);
            let chunks = strip.lanes.len().div_ceil(CHUNK);
            for instruction in code.iter().rev() {
                match instruction.routine {
                    Some(routine) => routine.run(
                        &instruction.call,
                        &mut Areas::new(scalars, &self.fixed, registers),
                        strip.chunk,
                        chunks,
                    ),
                    None if !has_doubt && matches!(self.steps[instruction.step].kind, Kind::Known(_)) => {}
                    None => has_doubt |= self.execute(instruction, (number, &strip), scalars, registers, host)?,
                }
            }
        }
        Ok(())
    }

    /// Loads, checks or stores. Says whether a shared load has missed a cell.
    #[inline(never)]
    fn execute(
        &self,
        &Instruction { call: Call { ref args, out }, step, base, .. }: &Instruction,
        (number, strip): (usize, &Strip),
        scalars: &[Line],
        registers: &mut [Line],
        host: &mut dyn Host,
    ) -> Result<bool, Stop> {
        let (&Step { ref kind, wide, .. }, vectors) = (&self.steps[step], self.vectors);
        let (count, chunks) = (strip.lanes.len(), strip.lanes.len().div_ceil(CHUNK));
        let lines = chunks << usize::from(wide);
        let (before, rest) = registers.split_at_mut(out);
        let (own, after) = rest.split_at_mut(if matches!(kind, Kind::Store(_)) { 2 * lines } else { lines });
        let (before, after, end) = (&*before, &*after, out + own.len());
        let skipped = strip.chunk << usize::from(wide && !matches!(kind, Kind::Load(_)));
        let operand = |Value(area, first): Value| match (area, first as usize) {
            (Area::Register, first) => {
                Operand { lines: if first < out { &before[first..] } else { &after[first - end..] }, step: 1 }
            }
            (Area::Fixed, first) => Operand { lines: &self.fixed[first + skipped..], step: 1 },
            (Area::Scalar, first) => Operand { lines: &scalars[first..], step: 0 },
        };
        let operands = [operand(args[0]), operand(args[2])];
        match *kind {
            Kind::Load(Reading { source, least, fills_none, windows, lanes, is_shared }) => {
                let host = &*host;
                let around: Around =
                    &|place| if source == HOST { host.around(place) } else { self.sources[source].around(place) };
                let gather = Gather { around, base, offsets: operands[0], on: operands[1], fills_none, vectors };
                let is_whole = count == self.strips[number].lanes.len();
                let windows = windows.and_then(|windows| self.windows[windows][number].as_ref()).filter(|_| is_whole);
                let Value(area, line) = args[2];
                let is_settled = area == Area::Scalar || area == Area::Fixed && lanes == Some(line as usize);
                let is_known = windows.and_then(|windows| gather.by_windows(windows, is_settled, own));
                let is_known = is_known.unwrap_or_else(|| gather.run(chunks, least, own));
                (is_known || is_shared).then_some(!is_known).ok_or(Stop::Failed)
            }
            Kind::Known(mark) => {
                let is_missed = vectors.run_scalar(
                    #[inline(always)]
                    || kernel::finds(wide, operands, chunks, mark),
                );
                (!is_missed).then_some(false).ok_or(Stop::Failed)
            }
            Kind::Check { low, high, is_guess } => {
                let outlier = vectors.run(
                    #[inline(always)]
                    || kernel::outlier(wide, operands, chunks, low, high),
                );
                outlier.map_or(Ok(false), |size| Err(if is_guess { Stop::Outgrown(size) } else { Stop::Failed }))
            }
            Kind::Store(slot) => {
                let (first, second) = own.split_at_mut(lines);
                host.store(
                    slot,
                    strip.lanes.clone(),
                    [stored(operands[0], wide, count, first), stored(operands[1], wide, count, second)],
                );
                Ok(false)
            }
            _ => unreachable!("the other steps have routines"),
        }
    }
}

/// The first `count` lanes. A scalar is written into each of `spare`.
#[inline(always)]
fn stored<'a>(values: Operand<'a>, wide: bool, count: usize, spare: &'a mut [Line]) -> Slice<'a> {
    if values.step == 0 {
        spare.fill(values.lines[0]);
    }
    let lines = if values.step == 0 { spare } else { values.lines };
    if wide {
        Width::Word(&view(lines)[..count])
    } else {
        Width::Half(&view(lines)[..count])
    }
}
