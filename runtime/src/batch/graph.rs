//! The operations of a trace, each made once, folded where its operands are known, and given its narrowest lanes.

use super::calls::{Area, Areas, Call, Routine, Value};
use super::checks::Checks;
use super::extremes::Tabulated;
use super::kernel::{self, repeated, view, view_mut, Line, CHUNK};
use super::loads::{Loads, Reading, Source};
use super::op::{Op, Shortcut};
use super::pins::{Pinning, Pins};
use super::Bounds;
use crate::base::{Buffer, Map, Result, Run};
use std::ops::Range;

pub(crate) type Id = usize;
pub(crate) const ZERO: Id = 0;
pub(crate) const ONE: Id = 1;
/// The most lanes that go through a program together, so that its registers stay in the first-level cache.
pub(crate) const STRIP: usize = 1024;

/// Some lanes of a block that do not need each other. The last is repeated to fill its chunk.
#[derive(Clone)]
pub(crate) struct Strip {
    pub lanes: Range<usize>,
    pub(super) chunk: usize,
}

/// Where a value may differ.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// Nowhere, or from block to block.
    Scalar,
    /// From lane to lane, but alike in every block. Its lanes are known while tracing.
    Fixed,
    Mixed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Constant(i64),
    Parameter(usize),
    /// Its first line.
    Fixed(usize),
    Compute(Op),
    Resize,
    /// Its operand, which has these bounds wherever this node is used.
    Same(Bounds),
    /// The operands are an offset, the lanes that are on, and a scalar base.
    Load(Reading),
    /// The same, from this source, where it is scalar or fixed. It is wide, and may be unknown.
    Cell(usize),
    /// Stops the block unless a value is within bounds in the lanes that are on.
    Check {
        low: i64,
        high: i64,
        is_guess: bool,
    },
    /// Writes each lane to its cell of a slot.
    Store(usize),
    /// Writes the lanes that are on as words of a slot, one for each new row. `root` keeps equal ones apart.
    Append {
        slot: usize,
        is_last: bool,
        root: usize,
    },
}

impl Kind {
    pub fn is_root(self) -> bool {
        matches!(self, Kind::Check { .. } | Kind::Store(_) | Kind::Append { .. })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    pub args: [Id; 3],
    pub class: Class,
    pub wide: bool,
    pub bounds: Bounds,
    pub depth: u32,
    /// If it is a sum or a conjunction of one part of each class, those.
    pub parts: Option<(Op, [Id; 3])>,
}

pub(crate) struct Graph<'a> {
    pub(super) nodes: Vec<Node>,
    known: Map<(Kind, [Id; 3]), Id>,
    /// By the hash of a fixed node's lanes: its first line.
    alike: Map<(u64, bool, Bounds), usize>,
    /// The checks and the stores, in order.
    pub(super) roots: Vec<Id>,
    pub(super) sources: Vec<Box<dyn Source + 'a>>,
    pub(super) loads: Loads,
    pub(super) checks: Checks,
    pub(crate) pins: Pins,
    pub(super) tabulated: Tabulated,
    pub(super) strips: Vec<Strip>,
    pub(super) chunks: usize,
    /// The lanes of the fixed nodes. When they fill it, further ones count as mixed.
    pub(super) fixed: Buffer<'a, Line>,
    used: usize,
    /// Whether some code was given up, and with it what that reads.
    pub(super) has_failed: bool,
    /// Counts the places at which a lane may fail.
    pub(super) risks: usize,
    /// If `faults` are tolerated: the lanes that have met none.
    pub(super) sound: Option<Id>,
    pub(super) run: &'a Run<'a>,
}

impl<'a> Graph<'a> {
    /// A block's lanes are cut into `groups` of these lengths, each of which may read those before it.
    /// Fixed nodes may take `room` bytes.
    pub fn new(groups: impl Iterator<Item = Range<usize>>, room: usize, run: &'a Run) -> Result<Self> {
        let (mut strips, mut chunks) = (Vec::new(), 0);
        for lanes in
            groups.flat_map(|all| all.clone().step_by(STRIP).map(move |first| first..all.end.min(first + STRIP)))
        {
            strips.push(Strip { lanes: lanes.clone(), chunk: chunks });
            chunks += lanes.len().div_ceil(CHUNK);
        }
        let fixed = Buffer::new((room / 64).max(32 * chunks) as u128, run)?;
        let (nodes, known, roots, sources, loads, pins) = Default::default();
        let mut graph = Graph {
            nodes,
            known,
            alike: Map::default(),
            roots,
            sources,
            loads,
            checks: Checks::default(),
            pins,
            tabulated: Tabulated::default(),
            strips,
            chunks,
            fixed,
            used: 0,
            has_failed: false,
            risks: 0,
            sound: None,
            run,
        };
        graph.constant(0);
        graph.constant(1);
        Ok(graph)
    }

    pub fn bounds(&self, id: Id) -> Bounds {
        self.nodes[id].bounds
    }

    pub(super) fn class(&self, id: Id) -> Class {
        self.nodes[id].class
    }

    pub fn value(&self, id: Id) -> Option<i64> {
        if let Kind::Constant(value) = self.nodes[id].kind {
            Some(value)
        } else {
            None
        }
    }

    pub(super) fn push(&mut self, kind: Kind, args: [Id; 3], class: Class, wide: bool, bounds: Bounds) -> Id {
        let depth = args.iter().filter_map(|&arg| self.nodes.get(arg)).map(|arg| arg.depth + 1).max().unwrap_or(0);
        *self.known.entry((kind, args)).or_insert_with(|| {
            self.nodes.push(Node { kind, args, class, wide, bounds, depth, parts: None });
            self.nodes.len() - 1
        })
    }

    pub fn constant(&mut self, value: i64) -> Id {
        if (0..2).contains(&value) && self.nodes.len() > ONE {
            return value as Id;
        }
        self.push(Kind::Constant(value), [ZERO; 3], Class::Scalar, false, Bounds::new(value, value))
    }

    /// A value that each block brings.
    pub fn parameter(&mut self, number: usize, low: i64, high: i64) -> Id {
        if low == high {
            return self.constant(low);
        }
        let own = self.push(Kind::Parameter(number), [ZERO; 3], Class::Scalar, false, Bounds::new(low, high));
        if self.pins.pinning == Pinning::All {
            self.pinned(own)
        } else {
            own
        }
    }

    /// The value that each lane has in every block. There is room for the first sixteen of these.
    pub fn by_lane(&mut self, value: impl Fn(usize) -> i32) -> Id {
        let out = view_mut::<i32>(&mut self.fixed[self.used..]);
        for Strip { lanes, chunk } in &self.strips {
            let out = &mut out[chunk * CHUNK..][..lanes.len().next_multiple_of(CHUNK)];
            (lanes.start..).zip(out).for_each(|(lane, out)| *out = value(lane.min(lanes.end - 1)));
        }
        self.keep(false, Bounds::ANY)
    }

    /// The node of the lanes that have just been written after the others.
    fn keep(&mut self, wide: bool, bounds: Bounds) -> Id {
        let (first, end) = (self.used, self.used + (self.chunks << usize::from(wide)));
        let bounds = self
            .run
            .vectors()
            .run_scalar(
                #[inline(always)]
                || kernel::bounds(wide, &self.fixed[first..end]),
            )
            .meet(bounds);
        if bounds.low == bounds.high {
            return self.constant(bounds.low);
        }
        // Many ways lead to the same lanes, such as items of a list that differ only in a block's own positions.
        let lanes = |first: usize| view::<i64>(&self.fixed[first..][..end - self.used]);
        let hash = self.run.vectors().run_scalar(
            #[inline(always)]
            || kernel::hash(lanes(first)),
        );
        match *self.alike.entry((hash, wide, bounds)).or_insert(first) {
            earlier if earlier < first && lanes(earlier) == lanes(first) => {
                return self.known[&(Kind::Fixed(earlier), [ZERO; 3])]
            }
            _ => self.used = end,
        }
        self.push(Kind::Fixed(first), [ZERO; 3], Class::Fixed, wide, bounds)
    }

    /// Whether one more node can be fixed.
    pub fn has_room(&self, wide: bool) -> bool {
        self.used + (self.chunks << usize::from(wide)) <= self.fixed.len()
    }

    pub(super) fn first_line(&self, id: Id) -> Option<usize> {
        match self.nodes[id].kind {
            Kind::Fixed(first) => Some(first),
            Kind::Same(_) => self.first_line(self.nodes[id].args[0]),
            _ => None,
        }
    }

    pub(super) fn node(&mut self, kind: Kind, args: [Id; 3], wide: bool, bounds: Bounds) -> Id {
        if let Some(&known) = self.known.get(&(kind, args)) {
            return known;
        }
        let lines = self.chunks << usize::from(wide);
        // A block works out conditions of conditions for little, so they leave room for the places of loads.
        let is_logic = matches!(kind, Kind::Resize | Kind::Compute(Op::And | Op::Or | Op::Xor))
            && args.iter().all(|&arg| self.bounds(arg).is_within(0, 1));
        let is_fixed = |&arg: &Id| self.class(arg) == Class::Fixed || self.value(arg).is_some();
        if args.iter().all(|&arg| self.class(arg) == Class::Scalar) {
            return self.push(kind, args, Class::Scalar, false, bounds);
        } else if !args.iter().all(is_fixed) || !self.has_room(wide) || is_logic && 2 * self.used > self.fixed.len() {
            return self.push(kind, args, Class::Mixed, wide, bounds);
        }
        let (scalars, vectors) = (args.map(|arg| repeated(self.bounds(arg).low, wide)).concat(), self.run.vectors());
        let value = |arg: usize| {
            self.first_line(args[arg])
                .map_or(Value(Area::Scalar, 2 * arg as i64), |first| Value(Area::Fixed, first as i64))
        };
        let (call, base) = (Call { args: [0, 0, 1, 2, 2].map(value), out: 0 }, self.bounds(args[2]).low);
        let (before, out) = self.fixed.split_at_mut(self.used);
        if let Kind::Cell(source) = kind {
            let offsets = view::<i32>(&before[call.args[0].1 as usize..]);
            let cells = offsets.iter().map(|&offset| self.sources[source].cell(base.wrapping_add(offset.into())));
            view_mut(&mut out[..lines]).iter_mut().zip(cells).for_each(|(out, cell)| *out = cell);
        } else if let Some(routine) = Routine::of_step(kind, wide, vectors) {
            routine.run(&call, &mut Areas::new(&scalars, before, out), 0, self.chunks);
        }
        let id = self.keep(wide, bounds);
        self.known.insert((kind, args), id);
        id
    }

    pub(super) fn resized(&mut self, id: Id, wide: bool) -> Id {
        match self.nodes[id] {
            node if node.class == Class::Scalar || node.wide == wide => id,
            Node { kind: Kind::Resize, args, .. } => args[0],
            // Most blocks are left with the fixed part alone, which is then resized already.
            Node { parts: Some((Op::And, [scalar, fixed, mixed])), .. } if wide && fixed != ONE => {
                let [fixed, mixed] = [fixed, mixed].map(|part| self.resized(part, wide));
                let both = |graph: &mut Self, a, b| match a {
                    ONE => b,
                    _ => graph.push(Kind::Compute(Op::And), [b, a, ZERO], Class::Mixed, wide, Bounds::new(0, 1)),
                };
                let known = both(self, scalar, fixed);
                both(self, mixed, known)
            }
            node => self.node(Kind::Resize, [id, ZERO, ZERO], wide, node.bounds),
        }
    }

    /// The result wraps if `Bounds::of` has none for it.
    pub fn compute3(&mut self, op: Op, mut args: [Id; 3]) -> Id {
        if op.commutes() && args[0] < args[1] {
            args.swap(0, 1);
        }
        let operands = args.map(|arg| self.bounds(arg));
        match op.shortcut(args.map(|arg| self.value(arg)), &[operands[0], operands[1]]) {
            Some(Shortcut::Value(value)) => return self.constant(value),
            Some(Shortcut::Operand(arg)) => return args[arg],
            None => {}
        }
        if let Some(&known) = self.known.get(&(Kind::Compute(op), args)) {
            return known;
        }
        let bounds = Bounds::of(op, operands).unwrap_or(Bounds::ANY);
        match op {
            _ if bounds.low == bounds.high => return self.constant(bounds.low),
            Op::And | Op::Or if args[0] == args[1] => return args[0],
            Op::Sub | Op::Xor | Op::Ne | Op::Lt if args[0] == args[1] => return ZERO,
            Op::Eq | Op::Le if args[0] == args[1] => return ONE,
            Op::Select if args[1] == args[2] => return args[1],
            _ => {}
        }
        let wide = op.is_real() || !operands.iter().chain([&bounds]).all(|bounds| bounds.is_narrow());
        let args = args.map(|arg| self.resized(arg, wide));
        self.node(Kind::Compute(op), args, wide, bounds)
    }

    pub fn compute(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.compute3(op, [a, b, ZERO])
    }

    /// The same value, for use only where it is known to have these bounds.
    pub fn assume(&mut self, id: Id, bounds: Bounds) -> Id {
        let node = self.nodes[id];
        match node.bounds.meet(bounds) {
            bounds if bounds == node.bounds => id,
            bounds if bounds.low == bounds.high => self.constant(bounds.low),
            bounds => {
                let same = self.push(Kind::Same(bounds), [id, ZERO, ZERO], node.class, node.wide, bounds);
                // A mixed part would keep its own, wider bounds.
                self.nodes[same].parts = node.parts.filter(|(_, parts)| parts[2] == ZERO);
                same
            }
        }
    }

    pub(super) fn root(&mut self, kind: Kind, args: [Id; 2], wide: bool) {
        let ([a, b], count) = (args.map(|arg| self.resized(arg, wide)), self.nodes.len());
        let root = self.push(kind, [a, b, ZERO], Class::Mixed, wide, Bounds::ANY);
        self.risks += 1;
        self.roots.extend((root >= count).then_some(root));
    }

    /// Gives a slot's cells a value, which they must hold. They have 64 bits if `wide`.
    pub fn store(&mut self, slot: usize, value: Id, wide: bool) {
        self.settle_checks();
        self.root(Kind::Store(slot), [value, ZERO], wide);
    }

    /// Each lane that is on appends a row, which has one word in each slot that is given a value. The last is.
    pub fn append(&mut self, row: &[Option<Id>], on: Id) {
        self.settle_checks();
        for (slot, value) in row.iter().enumerate().filter_map(|(slot, &value)| Some((slot, value?))) {
            let kind = Kind::Append { slot, is_last: slot + 1 == row.len(), root: self.roots.len() };
            self.root(kind, [value, on], !self.bounds(value).is_narrow());
        }
    }
}
