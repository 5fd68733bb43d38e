//! Runs a graph on a block: first its scalars, which decide what is left to do in lanes, and then that, as `native`
//! code or by the interpreter.

use super::calls::{Area, Routine, Value};
use super::cells::{Slice, SliceMut};
use super::graph::{Class, Graph, Id, Kind, Node, Strip};
use super::kernel::{self, view, Line, CHUNK};
use super::loads::{Reading, Source, HOST};
use super::op::{Bounds, Op, Shortcut};
use super::patterns::{Form, Pattern};
use super::pins::evaluate;
use super::{interpret, native};
use crate::base::{Buffer, Map, Vectors};

/// What a block reads and writes, beside its graph's own sources.
pub(crate) trait Host {
    /// As `Source::around`.
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)>;
    /// Where the lanes of a slot are stored, or its words appended.
    fn cells(&mut self, slot: usize) -> SliceMut<'_>;
    /// Whether `around` may give cells that have no value yet.
    fn reads_itself(&self) -> bool {
        false
    }
}

/// Why a block has no result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    Failed,
    /// A value of this size is outside the bounds that were guessed for it. 0 stands for `none`.
    Outgrown(u64),
}

pub(super) struct Step {
    pub kind: Kind,
    /// Places among the values, as is `own`.
    pub args: [u32; 3],
    own: u32,
    pub wide: bool,
    is_scalar: bool,
    pub routine: Option<Routine>,
    pub bounds: [Bounds; 2],
    pub pattern: Option<usize>,
}

pub struct Program<'a> {
    pub(super) steps: Vec<Step>,
    /// Each is a scalar, a fixed node's first line, or the number of the step that makes it. The first two are filled in.
    values: Vec<Value>,
    pub(super) fixed: Buffer<'a, Line>,
    /// From each fixed node's first line on, for each of its chunks: the lanes that are not 0.
    pub(super) bits: Vec<u16>,
    sources: Vec<Box<dyn Source + 'a>>,
    pub(super) patterns: Vec<Pattern>,
    pub(super) strips: Vec<Strip>,
    pub(super) vectors: Vectors,
    pub(super) is_native: bool,
    pub(super) is_eager: bool,
    /// The lanes that machine code takes at a time.
    pub(super) turn: usize,
    /// The most rows that a lane appends.
    pub(crate) rows: usize,
    /// The slots that it appends to.
    pub(super) slots: usize,
    has_failed: bool,
    nodes: Vec<Node>,
    pins: Vec<(Id, i64)>,
}

/// What one thread needs to run a program.
#[derive(Default)]
pub(crate) struct Worker {
    /// Those that the values are for.
    parameters: Vec<i64>,
    pub(super) values: Vec<Value>,
    pub(super) left: Vec<usize>,
    interpreter: interpret::Scratch,
    pub(super) native: native::Scratch,
}

impl Worker {
    /// Readies it for another program.
    pub fn forget(&mut self) {
        self.values.clear();
    }
}

/// The nodes that the roots need, each after its operands. A check follows the value that it is of, and the deepest
/// operand goes first, so that few values wait in registers.
fn schedule(graph: &Graph) -> Vec<Id> {
    let (mut order, mut is_placed, mut checks) =
        (Vec::new(), vec![false; graph.nodes.len()], Map::<Id, Vec<Id>>::default());
    for roots in
        graph.roots.split_inclusive(|&root| matches!(graph.nodes[root].kind, Kind::Store(_) | Kind::Append { .. }))
    {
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
        let (order, vectors, mut bits) = (schedule(&graph), graph.run.vectors(), Vec::new());
        let takes_words = |node: &Node| {
            let is_wide = node.wide || node.kind == Kind::Resize;
            node.class == Class::Mixed && is_wide && !matches!(node.kind, Kind::Same(_))
        };
        let turn = if order.iter().any(|&id| takes_words(&graph.nodes[id])) { CHUNK / 2 } else { CHUNK };
        let (is_native, mut patterns, mut known) = (native::is_available(vectors), Vec::new(), Map::default());
        let mut note_bits = |first: usize, wide: bool| {
            // Machine code reads a byte past the last.
            bits.resize(bits.len().max(first + graph.chunks + 1), 0);
            vectors.run_scalar(
                #[inline(always)]
                || kernel::bits(wide, &graph.fixed[first..], &mut bits[first..][..graph.chunks]),
            );
        };
        for id in order {
            let (node, own) = (&graph.nodes[id], values.len() as u32);
            places[id] = own;
            match node.kind {
                Kind::Same(_) => places[id] = places[node.args[0]],
                Kind::Fixed(first) => {
                    note_bits(first, node.wide);
                    values.push(Value(Area::Fixed, first as i64));
                }
                Kind::Constant(value) => values.push(Value(Area::Scalar, value)),
                kind => {
                    let (args, bounds) =
                        (node.args.map(|arg| places[arg]), [0, 1].map(|arg| graph.bounds(node.args[arg])));
                    let pattern = match (kind, graph.first_line(node.args[0])) {
                        (Kind::Load(Reading { lanes, .. }), Some(offsets)) => {
                            *known.entry((offsets, lanes)).or_insert_with(|| {
                                lanes.into_iter().for_each(|first| note_bits(first, false));
                                let of = |first: usize| view(&graph.fixed[first..]);
                                patterns.push(Pattern::new(
                                    of(offsets),
                                    lanes.map(of),
                                    &graph.strips,
                                    is_native.then_some(turn),
                                )?);
                                Some(patterns.len() - 1)
                            })
                        }
                        _ => None,
                    };
                    steps.push(Step {
                        routine: Routine::of_step(kind, node.wide, vectors),
                        pattern,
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
        let rows = steps.iter().filter(|step| matches!(step.kind, Kind::Append { is_last: true, .. })).count();
        let slots = steps
            .iter()
            .map(|step| if let Kind::Append { slot, .. } = step.kind { slot + 1 } else { 0 })
            .max()
            .unwrap_or(0);
        let Graph { fixed, sources, strips, run, has_failed, nodes, pins, .. } = graph;
        let (is_eager, pins) = (run.probes().eager, pins.values);
        Program {
            steps,
            values,
            fixed,
            bits,
            sources,
            patterns,
            strips,
            vectors,
            is_native,
            is_eager,
            turn,
            rows,
            slots,
            has_failed,
            nodes,
            pins,
        }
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
        !self.has_failed && !self.steps.iter().any(|step| matches!(step.kind, Kind::Parameter(_)))
    }

    /// About how many operations a block of this many lanes takes at most.
    pub fn work(&self, lanes: usize) -> f64 {
        self.work_of(self.steps.iter().filter(|step| !step.is_scalar), lanes)
    }

    /// The same, of the block that has these parameters.
    pub(crate) fn work_at(&self, parameters: &[i64], lanes: usize, worker: &mut Worker) -> f64 {
        self.decide(parameters, worker);
        let mut is_needed = vec![false; self.steps.len()];
        let needed = worker.left.iter().rev().filter_map(|&number| {
            let step = Some(&self.steps[number]).filter(|step| is_needed[number] || step.kind.is_root())?;
            let made = step.args.iter().map(|&arg| worker.values[arg as usize]).filter(|arg| arg.0 == Area::Register);
            made.for_each(|arg| is_needed[arg.1 as usize] = true);
            Some(step)
        });
        self.work_of(needed, lanes)
    }

    fn work_of<'s>(&self, steps: impl Iterator<Item = &'s Step>, lanes: usize) -> f64 {
        let each = |step: &Step| match (step.kind, step.pattern.map(|pattern| &self.patterns[pattern].form)) {
            (Kind::Load(_), Some(Form::Consecutive(_))) | (Kind::Store(_) | Kind::Append { .. }, _) => 4.0,
            (Kind::Load(_), Some(Form::Windows { windows, .. })) => {
                7.0 * (windows.len() * self.turn) as f64 / self.lanes() as f64
            }
            (Kind::Load(_), None) if step.bounds[0].high.abs_diff(step.bounds[0].low) < 128 => 6.0,
            (Kind::Load(_), None) => 4.0 * self.turn as f64,
            (Kind::Compute(Op::Div | Op::MulMod | Op::RealDiv), _) => self.turn as f64,
            _ => 1.0,
        };
        let turns = lanes as f64 / self.turn as f64 * if self.is_native { 1.0 } else { 5.0 };
        500.0 + 12.0 * self.steps.len() as f64 + steps.map(|step| 60.0 + turns * each(step)).sum::<f64>()
    }

    fn lanes(&self) -> usize {
        self.strips.iter().map(|strip| strip.lanes.len()).sum()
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
                (Kind::Cell(source), [.., Some(base)]) => Some(Shortcut::Value(self.sources[source].cell(base))),
                (Kind::Check { .. } | Kind::Append { .. }, [_, Some(0), _]) => continue,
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
            worker.parameters.clear();
            worker.parameters.extend(parameters);
            self.decide(parameters, worker);
        }
        let compiled = native::run(self, count, worker, host);
        let mut interpret = || self.interpret(count, &worker.values, &worker.left, &mut worker.interpreter, host);
        match compiled {
            None => interpret(),
            Some(Some(rows)) => Ok(rows),
            // Machine code does not tell why it stops.
            Some(None) => Err(interpret().err().unwrap_or(Stop::Failed)),
        }
    }
}
