//! Runs a graph on a block: first its scalars, which decide what is left to do in lanes, and then that, as `native`
//! code or by the interpreter.

use super::calls::{Area, Routine, Value};
use super::cells::{bytes_of, Slice, SliceMut};
use super::conditions::{Conditions, Logic};
use super::fixed::Fixed;
use super::graph::{Class, Graph, Id, Kind, Node, Strip};
use super::kernel::CHUNK;
use super::loads::{Reading, Source, HOST};
use super::op::Shortcut;
use super::patterns::Cut;
use super::pins::evaluate;
use super::scalars::{Parameters, Scalars};
use super::schedule::schedule;
use super::Bounds;
use super::{interpret, native};
use crate::base::Vectors;

/// What a block reads and writes, beside its graph's own sources.
pub(crate) trait Host {
    /// As `Source::around`.
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)>;
    /// Where the lanes of a slot are stored, or its words appended.
    fn cells(&mut self, slot: usize) -> SliceMut<'_>;
    /// Whether the cells around a place may have no value yet.
    fn is_unfinished(&self, _place: usize) -> bool {
        false
    }
    /// Takes back what a run has stored, if a block can read that.
    fn clear(&mut self) {}
}

/// Why a block has no result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    Failed,
    /// It has read a cell of the host that has no value.
    Early,
    /// A value of this size is outside the bounds that were guessed for it. 0 stands for `none`.
    Outgrown(u64),
}

pub(super) struct Step {
    pub kind: Kind,
    /// Places among the values, as is `own`.
    pub args: [u32; 3],
    own: u32,
    pub wide: bool,
    pub logic: Option<Logic>,
    /// Those that it depends on.
    parameters: Parameters,
    pub routine: Option<Routine>,
    pub bounds: [Bounds; 2],
    pub pattern: Option<usize>,
}

pub struct Program<'a> {
    pub(super) scalars: Scalars,
    pub(super) steps: Vec<Step>,
    /// Each is a scalar, a fixed node's first line, or the number of the step that makes it. The first two are filled in.
    values: Vec<Value>,
    pub(super) fixed: Fixed<'a>,
    sources: Vec<Box<dyn Source + 'a>>,
    pub(super) strips: Vec<Strip>,
    pub(super) vectors: Vectors,
    pub(super) is_native: bool,
    pub(super) is_eager: bool,
    /// The lanes that machine code takes at a time.
    pub(super) turn: usize,
    /// The most rows that a lane appends.
    pub(crate) rows: usize,
    has_failed: bool,
    pub(super) nodes: Vec<Node>,
    pins: Vec<(Id, i64)>,
}

/// What one thread needs to run a program.
#[derive(Default)]
pub(crate) struct Worker {
    /// Those that the values are for.
    parameters: Vec<i64>,
    pub(super) values: Vec<Value>,
    pub(super) left: Vec<usize>,
    /// By step: whether it is among those.
    is_left: Vec<bool>,
    pub(super) conditions: Conditions,
    interpreter: interpret::Scratch,
    pub(super) native: native::Scratch,
}

impl Worker {
    /// Readies it for another program.
    pub fn forget(&mut self) {
        self.values.clear();
    }
}

impl<'a> Program<'a> {
    pub(crate) fn new(mut graph: Graph<'a>) -> crate::base::Result<Self> {
        graph.settle_checks();
        let (mut places, mut values, mut steps) = (vec![0; graph.nodes.len()], Vec::new(), Vec::new());
        let (order, vectors) = (schedule(&graph), graph.run.vectors());
        let mut fixed = Fixed::new(&graph, &order)?;
        let takes_words = |node: &Node| {
            let is_wide = node.wide || node.kind == Kind::Resize;
            node.class == Class::Mixed && is_wide && !matches!(node.kind, Kind::Same(_))
        };
        let (is_native, is_avx2) = (native::is_available(vectors), vectors.available() == Vectors::Avx2);
        let is_short = is_native && is_avx2 || order.iter().any(|&id| takes_words(&graph.nodes[id]));
        let turn = if is_short { CHUNK / 2 } else { CHUNK };
        let (mut reads, mut logic, mut scalars) = (vec![0; graph.nodes.len()], 0.., Scalars::default());
        for id in order {
            let (node, own) = (&graph.nodes[id], values.len() as u32);
            places[id] = own;
            reads[id] = match node.kind {
                Kind::Parameter(number) => 1 << number,
                _ => node.args.iter().fold(0, |all, &arg| all | reads[arg]),
            };
            match node.kind {
                Kind::Same(_) => places[id] = places[node.args[0]],
                Kind::Fixed(first) => values.push(Value(Area::Fixed, fixed.firsts[&first] as i64)),
                Kind::Constant(value) => values.push(Value(Area::Scalar, value)),
                kind if node.class == Class::Scalar => {
                    scalars.push(reads[id], kind, node.args.map(|arg| places[arg]), own);
                    values.push(Value(Area::Scalar, 0));
                }
                mut kind => {
                    let (args, bounds) =
                        (node.args.map(|arg| places[arg]), [0, 1].map(|arg| graph.bounds(node.args[arg])));
                    let mut pattern = None;
                    if let Kind::Load(Reading { lanes, least, .. }) = &mut kind {
                        let offsets = graph.first_line(node.args[0]);
                        let cut = is_native.then_some(Cut { turn, is_avx2, bytes: bytes_of(*least) });
                        pattern = offsets.and_then(|offsets| fixed.pattern(&graph, offsets, *lanes, cut));
                        *lanes = lanes.map(|first| fixed.firsts[&first]);
                    }
                    steps.push(Step {
                        logic: Logic::new(kind, bounds, &mut logic),
                        parameters: reads[id],
                        routine: Routine::of_step(kind, node.wide, vectors),
                        pattern,
                        kind,
                        args,
                        own,
                        wide: node.wide,
                        bounds,
                    });
                    values.push(Value(Area::Scalar, 0));
                }
            }
        }
        let rows = steps.iter().filter(|step| matches!(step.kind, Kind::Append { is_last: true, .. })).count();
        let Graph { sources, strips, run, has_failed, nodes, pins, .. } = graph;
        let (is_eager, pins) = (run.probes().eager, pins.values);
        Ok(Program {
            scalars,
            steps,
            values,
            fixed,
            sources,
            strips,
            vectors,
            is_native,
            is_eager,
            turn,
            rows,
            has_failed,
            nodes,
            pins,
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        std::mem::size_of_val(&self.fixed.lines[..]) + std::mem::size_of_val(&self.nodes[..])
    }

    pub(super) fn around<'s>(&'s self, source: usize, place: usize, host: &'s dyn Host) -> Option<(usize, Slice<'s>)> {
        if source == HOST {
            host.around(place)
        } else {
            self.sources[source].around(place)
        }
    }

    /// The words that each slot needs for what this many lanes append.
    pub(crate) fn room(&self, count: usize) -> usize {
        self.rows * count + CHUNK
    }

    /// Whether the scalars that it takes for constants have those values in a layer.
    pub fn serves(&self, layer: &[Option<i64>]) -> bool {
        self.pins.iter().all(|&(id, value)| evaluate(id, &self.nodes, &self.sources, layer) == Some(value))
    }

    /// Whether it is sure to do the same whatever the parameters are.
    pub fn is_steady(&self) -> bool {
        !self.has_failed && !self.scalars.read_parameters()
    }

    /// Computes the scalars, and lists the steps that are left. Those stay as they are whose parameters do.
    pub(super) fn decide(&self, parameters: &[i64], worker: &mut Worker) {
        let Worker { values, left, is_left, conditions, parameters: last, .. } = worker;
        let changed = parameters.iter().zip(&*last).rev().fold(0, |all, (new, old)| all << 1 | u8::from(new != old));
        let is_first = values.is_empty();
        if is_first {
            values.clone_from(&self.values);
            is_left.resize(self.steps.len(), false);
            conditions.firsts.resize(self.steps.len(), None);
        }
        parameters.clone_into(last);
        self.scalars.compute(parameters, (!is_first).then_some(changed), &self.sources, values);
        let (values, is_left) = (&mut values[..], &mut is_left[..]);
        for (number, step) in self.steps.iter().enumerate().filter(|own| own.1.parameters & changed != 0 || is_first) {
            (is_left[number], conditions.firsts[number]) = (false, None);
            let args = [values[step.args[0] as usize], values[step.args[1] as usize], values[step.args[2] as usize]];
            let arg = |arg: usize| args[arg];
            let scalar = |number| Some(arg(number)).filter(|value| value.0 == Area::Scalar).map(|value| value.1);
            let known = [scalar(0), scalar(1), scalar(2)];
            let shortcut = match (step.kind, known) {
                (Kind::Compute(op), _) => op.shortcut(known, &step.bounds),
                (Kind::Load(reading), [_, Some(0), _]) => {
                    Some(Shortcut::Value(if reading.fills_none { reading.least } else { 0 }))
                }
                (Kind::Check { .. } | Kind::Append { .. }, [_, Some(0), _]) => continue,
                (Kind::Check { low, high, .. }, [Some(value), ..]) if (low..=high).contains(&value) => continue,
                (Kind::Resize, [Some(value), ..]) => Some(Shortcut::Value(value)),
                _ => None,
            };
            let shortcut = match shortcut {
                None if step.logic.is_some() => conditions.decide(self, (number, step), [arg(0), arg(1)]),
                found => found,
            };
            values[step.own as usize] = match shortcut {
                Some(Shortcut::Value(value)) => Value(Area::Scalar, value),
                Some(Shortcut::Operand(number)) => arg(number),
                None => (is_left[number] = true, Value(Area::Register, number as i64)).1,
            };
        }
        left.resize(self.steps.len() + 1, 0);
        let count = is_left.iter().enumerate().fold(0, |count, (number, &is_left)| {
            left[count] = number;
            count + usize::from(is_left)
        });
        left.truncate(count);
    }

    /// Runs the block that has these parameters, on its first `count` lanes, and says how many rows it has appended.
    /// A worker serves one program.
    pub(crate) fn run(
        &self,
        parameters: &[i64],
        count: usize,
        worker: &mut Worker,
        host: &mut dyn Host,
    ) -> Result<usize, Stop> {
        if worker.values.is_empty() || worker.parameters != parameters {
            worker.native.forget();
            self.decide(parameters, worker);
        }
        host.clear();
        let compiled = native::run(self, count, worker, host);
        if compiled == Some(None) {
            host.clear();
        }
        let mut interpret = || self.interpret(count, &worker.values, &worker.left, &mut worker.interpreter, host);
        match compiled {
            None => interpret(),
            Some(Some(rows)) => Ok(rows),
            // Machine code does not tell why it stops.
            Some(None) => Err(interpret().err().unwrap_or(Stop::Failed)),
        }
    }
}
