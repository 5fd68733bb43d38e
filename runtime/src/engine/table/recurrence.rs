//! A group of tables with the same indices, as generated code states it, and the choice of how to fill it.

use super::blocks::{Blocks, Own};
use super::geometry::Geometry;
use super::loops::{self, Stretch};
use super::{Axis, Dense, Pair};
use crate::base::{declined, ErrorKind, Result, Run};
use crate::batch::{Storage, Term, Tracer, UNKNOWN};

/// Fewer entries or operations are done before a trace would be, which takes every turn that any entry may.
const WORTH_TRACING: (u128, f64) = (2048, 1e5);
/// A table of fewer cells is kept whole, and so is one whose slabs have fewer than the second.
const WORTH_A_RING: (u128, u128) = (1 << 16, 16);

/// How an entry stands on one axis to those that it reads, of those that no slower axis has put before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Rising,
    Falling,
    /// It reads subsets of its mask.
    Growing,
    /// It reads supersets.
    Shrinking,
    /// There is none to order.
    Free,
    /// Every entry that it reads has its own index here.
    Apart,
    /// Free, but a later table reads it while its own mask grows or shrinks, so it is stored in the same way.
    Sorted,
}

impl Role {
    pub(super) fn is_ordered(self) -> bool {
        !matches!(self, Role::Free | Role::Apart | Role::Sorted)
    }

    pub(super) fn falls(self) -> bool {
        matches!(self, Role::Falling | Role::Shrinking)
    }
}

/// Gives the entry at some indices, in every lane.
#[cfg(not(bitdp_without = "lanes"))]
pub type Traced<'a> = &'a dyn Fn(&Tracer<'a>, &Own, &[Term]) -> Result<Term>;

#[cfg(bitdp_without = "lanes")]
pub type Traced<'a> = &'a ();

/// By this name the command sees that a kernel needs vector lanes.
#[cfg(not(bitdp_without = "lanes"))]
pub fn traced(entry: Traced) -> Option<Traced> {
    Some(entry)
}

pub struct Definition<'a> {
    pub storage: Storage,
    /// If its integers are sure to be in `0..=most`, as residues and masks are.
    pub most: Option<i64>,
    pub traced: Option<Traced<'a>>,
    /// Computes some entries, one at a time.
    pub each: &'a (dyn Fn(&mut Stretch) -> Result<()> + Sync),
}

/// What a whole table takes, in operations and in memory.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub work: f64,
    pub bytes: f64,
    pub is_traced: bool,
}

#[derive(Clone, Copy)]
pub struct Recurrence<'a> {
    pub axes: &'a [Axis],
    /// The ordered axes from the slowest, and then the others.
    pub order: &'a [(usize, Role)],
    /// Another, unless it is empty, in case an index that seems to rise or fall stays the same.
    pub second_order: &'a [(usize, Role)],
    /// How far back entries read on the slowest axis, if only its last value is read from outside.
    pub reach: Option<usize>,
    /// About how many operations an entry takes.
    pub cost: f64,
    /// In the order in which entries that no axis orders need each other.
    pub tables: &'a [Definition<'a>],
}

impl<'a> Recurrence<'a> {
    pub(super) fn len(&self, axes: &[(usize, Role)]) -> u128 {
        axes.iter().map(|axis| Axis::entries(&self.axes[axis.0..=axis.0])).fold(1, u128::saturating_mul)
    }

    /// The first of a table's planes.
    pub(super) fn plane(&self, table: usize) -> usize {
        self.tables[..table].iter().map(|table| table.storage.cells).sum()
    }

    pub(super) fn is_traced(&self) -> bool {
        self.tables.iter().all(|table| table.traced.is_some())
    }

    pub(super) fn ordered(&self) -> usize {
        self.order.iter().take_while(|axis| axis.1.is_ordered()).count()
    }

    /// A table with the axes in this order, of which the first `layered` number its layers.
    pub(super) fn geometry(
        &self,
        axes: &[Axis],
        order: &[(usize, Role)],
        layered: usize,
        rows: (usize, usize),
        run: &Run,
    ) -> Result<Geometry> {
        let is_large = self.len(order) >= WORTH_A_RING.0 && self.len(&order[1..]) >= WORTH_A_RING.1;
        let reach =
            self.reach.filter(|_| (is_large || run.probes().eager && order.len() > 1) && !run.probes().keep_tables);
        let order: Vec<_> = order.iter().map(|&(axis, role)| (axis, role.falls())).collect();
        Geometry::new(axes, &order, layered, self.plane(self.tables.len()), reach, rows)
    }

    /// A value that the cells must hold from the start.
    pub(super) fn widest(&self) -> i64 {
        let widest = |table: &Definition| if table.storage.is_real { i64::MAX } else { table.most.unwrap_or(0) };
        self.tables.iter().map(widest).max().unwrap_or(0)
    }

    /// Whether the size of some table's integers is not known beforehand.
    pub(super) fn is_guessed(&self) -> bool {
        self.tables.iter().any(|table| table.most.is_none() && !table.storage.is_real)
    }

    fn is_worth_tracing(&self, entries: u128, run: &Run) -> bool {
        let is_large = entries >= WORTH_TRACING.0 && entries as f64 * self.cost >= WORTH_TRACING.1;
        self.tables.iter().any(|table| table.traced.is_some())
            && (is_large || run.probes().eager)
            && !run.probes().scalar
    }

    /// The blocks of the whole table, if it is to be filled in vector lanes.
    #[cfg(not(bitdp_without = "lanes"))]
    pub(super) fn blocks(&self, run: &Run) -> Option<Blocks> {
        (self.is_traced() && self.is_worth_tracing(self.len(self.order), run)).then(|| Blocks::new(self, run)).flatten()
    }

    /// Those of a group in which only some tables have traces. The others' loops can take turns with them if lanes do not
    /// need each other, every layer is kept, and the cells are integers.
    #[cfg(not(bitdp_without = "lanes"))]
    fn blocks_beside_loops(&self, run: &Run) -> Option<Blocks> {
        let fits = !self.is_traced() && self.reach.is_none() && self.tables.iter().all(|table| !table.storage.is_real);
        (fits && self.is_worth_tracing(self.len(self.order), run)).then(|| Blocks::free(self, run)).flatten()
    }

    /// `None` unless the table is worth filling in vector lanes.
    fn in_lanes<'r: 'a>(&self, run: &'r Run<'r>) -> Option<Result<Dense<'r>>> {
        #[cfg(not(bitdp_without = "lanes"))]
        if let Some(blocks) = self.blocks(run).or_else(|| self.blocks_beside_loops(run)) {
            return Some(self.in_blocks(&blocks, run));
        }
        None
    }

    fn in_blocks<'r: 'a>(&self, blocks: &Blocks, run: &'r Run<'r>) -> Result<Dense<'r>> {
        let mut table = Dense::holding(self.widest(), blocks.geometry(self, run)?, run)?;
        if !self.is_traced() {
            table.cells.mark(UNKNOWN);
        }
        blocks.fill(self, 0..table.geometry.len, &mut table).map(|()| table)
    }

    /// Fills only the entries whose masks are such a pair. A wrong order fails in its first blocks.
    pub(crate) fn fill_pair<'r: 'a>(&self, _pair: Pair, _run: &'r Run<'r>) -> Result<Dense<'r>> {
        #[cfg(not(bitdp_without = "lanes"))]
        for blocks in _pair.orders().filter_map(|(pair, order)| Blocks::paired(self, pair, order, _run)) {
            match self.in_blocks(&blocks, _run) {
                Err(error) if error.kind() == ErrorKind::Evaluation && blocks.reads_itself() => {}
                outcome => return outcome,
            }
        }
        Err(declined())
    }

    /// That of `fill_pair`.
    pub(crate) fn cost_of_pair(&self, _pair: Pair, _run: &'a Run) -> Result<Cost> {
        #[cfg(not(bitdp_without = "lanes"))]
        if let Some(blocks) = _pair.orders().next().and_then(|(pair, order)| Blocks::paired(self, pair, order, _run)) {
            let bytes = self.bytes(&blocks.geometry(self, _run)?);
            return Ok(Cost { work: blocks.work(self, _run)?, bytes, is_traced: true });
        }
        Err(declined())
    }

    fn bytes(&self, geometry: &Geometry) -> f64 {
        geometry.kept as f64 * self.tables[0].most.map_or(4.0, |most| if most < 127 { 1.0 } else { 4.0 })
    }

    fn in_loops<'r>(&self, run: &'r Run<'r>) -> Result<Dense<'r>> {
        let mut table = self.blank(run)?;
        loops::fill(self, 0..table.geometry.len, &mut table).map(|()| table)
    }

    /// Tries the second order if the first has declined.
    fn or_second<'r>(
        &self,
        first: Result<Dense<'r>>,
        fill: impl Fn(&Self) -> Option<Result<Dense<'r>>>,
    ) -> Result<Dense<'r>> {
        match first {
            Err(error) if error.kind() == ErrorKind::Evaluation && !self.second_order.is_empty() => {
                fill(&Recurrence { order: self.second_order, reach: None, ..*self }).unwrap_or(Err(error))
            }
            filled => filled,
        }
    }

    pub fn fill<'r: 'a>(&self, run: &'r Run<'r>) -> Result<Dense<'r>> {
        let in_lanes = self.in_lanes(run).map(|first| self.or_second(first, |own| own.in_lanes(run)));
        let in_loops = || self.or_second(self.in_loops(run), |own| Some(own.in_loops(run)));
        let mut filled = unless_declined(in_lanes, run).unwrap_or_else(in_loops);
        // A position that moves leaves the size of a mask as it is, but makes its number always larger or always smaller.
        let is_sized = |axis: &(usize, Role)| matches!(axis.1, Role::Growing | Role::Shrinking);
        for role in [Role::Falling, Role::Rising]
            .into_iter()
            .filter(|_| self.order.iter().any(is_sized) && !run.probes().insist_on_lanes)
        {
            if filled.as_ref().is_err_and(|error| error.kind() == ErrorKind::Evaluation) {
                let order: Vec<_> =
                    self.order.iter().map(|axis| if is_sized(axis) { (axis.0, role) } else { *axis }).collect();
                let untraced = |own: &Definition<'a>| Definition {
                    storage: own.storage,
                    most: own.most,
                    each: own.each,
                    traced: None,
                };
                let tables: Vec<_> = self.tables.iter().map(untraced).collect();
                filled = Recurrence { order: &order, tables: &tables, ..*self }.in_loops(run);
            }
        }
        filled
    }

    /// The operations of the whole table in vector lanes, if it can be traced.
    fn work_in_lanes(&self, run: &'a Run) -> Option<f64> {
        #[cfg(not(bitdp_without = "lanes"))]
        if let Some(blocks) = self.blocks(run) {
            return blocks.work(self, run).ok();
        }
        None
    }

    /// `fill`, in lanes alone or in loops alone.
    pub(crate) fn fill_once<'r: 'a>(&self, is_traced: bool, run: &'r Run<'r>) -> Result<Dense<'r>> {
        let fill = |own: &Self| is_traced.then(|| own.in_lanes(run)).flatten().unwrap_or_else(|| own.in_loops(run));
        self.or_second(fill(self), |own| Some(fill(own)))
    }

    pub(crate) fn cost(&self, run: &'a Run) -> Result<Cost> {
        let bytes = self.bytes(&self.geometry(self.axes, self.order, self.ordered(), (0, 0), run)?);
        let work = self.work_in_lanes(run);
        Ok(Cost { work: work.unwrap_or(self.len(self.order) as f64 * self.cost), bytes, is_traced: work.is_some() })
    }

    fn blank<'r>(&self, run: &'r Run<'r>) -> Result<Dense<'r>> {
        Dense::holding(self.widest(), self.geometry(self.axes, self.order, self.ordered(), (0, 0), run)?, run)
    }

    /// A table for `fill_row`, which needs no definitions yet. Every axis but the last is ordered.
    pub fn by_rows<'r>(
        axes: &[Axis],
        order: &[(usize, Role)],
        planes: usize,
        reach: Option<usize>,
        run: &'r Run<'r>,
    ) -> Result<Dense<'r>> {
        let layered = order.iter().filter(|axis| axis.1.is_ordered()).count();
        let order: Vec<_> = order.iter().map(|&(axis, role)| (axis, role.falls())).collect();
        Dense::holding(
            0,
            Geometry::new(axes, &order, layered, planes, reach.filter(|_| !run.probes().keep_tables), (0, 0))?,
            run,
        )
    }

    /// Fills the next row: the entries that differ only on the last axis.
    pub fn fill_row<'r: 'a>(&self, table: &mut Dense<'r>) -> Result<()> {
        let (run, len) = (table.run, self.len(&self.order[self.order.len() - 1..]));
        let places = table.known.end..table.known.end + len as usize * table.geometry.planes;
        table.known.start = table.geometry.held(places.end).start.min(places.start);
        table.cells.make_room(self.widest(), run)?;
        // The stages of later rows need every entry.
        #[cfg(not(bitdp_export))]
        table.failures.take();
        #[cfg(not(bitdp_without = "lanes"))]
        if self.ordered() < self.order.len() && self.is_worth_tracing(len, run) {
            let filled = Blocks::free(self, run).map(|blocks| blocks.fill(self, places.clone(), table));
            if let Some(outcome) = unless_declined(filled, run) {
                return outcome;
            }
        }
        loops::fill(self, places, table)
    }
}

/// `None` if scalar code should try.
pub(super) fn unless_declined<T>(outcome: Option<Result<T>>, run: &Run) -> Option<Result<T>> {
    outcome.filter(|outcome| match outcome {
        Err(error) => error.kind() == ErrorKind::Cancelled || run.probes().insist_on_lanes,
        Ok(_) => true,
    })
}

impl Dense<'_> {
    /// Gives `fill` the indices of each row's first entry. If it fails, as on an overflow, the rows before it stay, so
    /// that the entries which are then computed on demand find the error soon.
    pub fn fill_rows<const N: usize>(mut self, fill: impl Fn(&mut Self, [i64; N]) -> Result<()>) -> Result<Self> {
        while self.known.end < self.geometry.len {
            let indices = self.geometry.indices(self.known.end);
            match fill(&mut self, std::array::from_fn(|axis| indices[axis])) {
                Err(error) if error.kind() != ErrorKind::Evaluation || self.run.probes().insist => return Err(error),
                Err(_) => break,
                Ok(()) => {}
            }
        }
        Ok(self)
    }
}
