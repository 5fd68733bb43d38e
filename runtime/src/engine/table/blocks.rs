//! Cuts a table into blocks of lanes, and traces its definitions for them.
//!
//! The lanes are the entries of a layer that differ on the fastest axes. If entries read others with fewer or more
//! positions in a mask, the lanes are its low positions instead. They are stored and computed by their number, so that
//! those of one size do not need each other; and the blocks go by the number of their high positions, in *waves*.

use super::geometry::{divided, Extent, Geometry};
use super::guess::Guess;
use super::pair::{Numbered, Pair, Size};
use super::recurrence::{Recurrence, Role};
use crate::base::{declined, Result, Run};
use crate::batch::{Graph, Pinning, Pins, Program, Storage, Stored, Term, Tracer};
use crate::engine::by_size;
use std::ops::Range;
use std::sync::Arc;

/// A block has at most 2 to this power of lanes, or half as many if they go by size, and is worth running with the
/// second number.
pub const LANE_BITS: u32 = 13;
const FEWEST_LANES: u128 = 32;
/// The most entries that each lane computes.
const MAX_ROWS: u128 = 512;
/// The same where they do not need each other, and only gain from their indices being constants.
const MAX_FREE_ROWS: u128 = 20;
/// Rows that lay a power of two apart would share their few places in the caches.
const PADDING: usize = 17 * 16;
/// Bounds a trace's time and memory.
pub(super) const FUEL: usize = 1 << 20;
const MAX_FIXED_BYTES: u128 = 48 << 20;

pub(super) struct Blocks {
    /// The axes of the layers; those that number the blocks; those of a block's rows; and those along a row.
    order: Vec<(usize, Role)>,
    ends: [usize; 3],
    /// The rows of a block, the entries in a row, and those of them that are one block's.
    pub rows: usize,
    pub row_len: usize,
    pub lanes: usize,
    /// If the lanes are a mask's low positions: their sets, by size.
    sizes: Vec<Vec<usize>>,
    /// If a row is two masks. The sizes then have their numbers.
    pair: Option<Arc<Numbered>>,
    /// The tables of each pass over a layer.
    passes: Vec<Range<usize>>,
}

/// Unless lanes need each other, each table has its own pass, and so may read any entry of the earlier ones.
fn passes(recurrence: &Recurrence, are_lanes_ordered: bool) -> Vec<Range<usize>> {
    match recurrence.tables.len() {
        count if are_lanes_ordered => vec![0..count; 1],
        count => (0..count).map(|table| table..table + 1).collect(),
    }
}

/// A program for each pass over a layer, with the planes that it fills. The pass of a table with no trace has none.
pub(super) struct Passes<'a>(pub Vec<(Option<Program<'a>>, Range<usize>)>);

impl Passes<'_> {
    pub fn serve(&self, layer: &[Option<i64>]) -> bool {
        self.0.iter().flat_map(|pass| &pass.0).all(|program| program.serves(layer))
    }

    pub fn total<T: std::iter::Sum>(&self, of: impl Fn(&Program) -> T) -> T {
        self.0.iter().flat_map(|pass| &pass.0).map(of).sum()
    }
}

/// The tables that are being filled, as their trace reads them.
pub struct Own<'a>(pub(super) Read<'a>);

/// Takes the entry's first plane, how it is stored, and its indices.
type Read<'a> = &'a dyn Fn(&Tracer, usize, Storage, &[Term]) -> Term;

impl Own<'_> {
    pub fn read<T: Stored>(&self, lanes: &Tracer, plane: usize, indices: &[Term]) -> Term {
        self.0(lanes, plane, T::STORAGE, indices)
    }
}

impl Blocks {
    pub fn new(recurrence: &Recurrence, run: &Run) -> Option<Blocks> {
        Blocks::sized(recurrence, run).or_else(|| Blocks::free(recurrence, run))
    }

    /// With these axes along a row, and no lanes yet.
    fn along(recurrence: &Recurrence, along: &[(usize, Role)]) -> Option<Blocks> {
        let (all, is_along) = (recurrence.order, |axis: &(usize, Role)| along.iter().any(|own| own.0 == axis.0));
        let layered = all.iter().position(is_along)?.min(recurrence.ordered());
        let others = all[layered..].iter().copied().filter(|axis| !is_along(axis));
        let (apart, rows): (Vec<_>, Vec<_>) = others.partition(|axis| axis.1 == Role::Apart);
        let count = Some(recurrence.len(&rows)).filter(|count| (1..=MAX_ROWS).contains(count))?;
        let ends = [layered, layered + apart.len(), all.len() - along.len()];
        let order = [&all[..layered], &apart, &rows, along].concat();
        let passes = passes(recurrence, along.iter().any(|axis| axis.1.is_ordered()));
        Some(Blocks { order, ends, rows: count as usize, row_len: 0, lanes: 0, sizes: Vec::new(), pair: None, passes })
    }

    fn sized(recurrence: &Recurrence, run: &Run) -> Option<Blocks> {
        let is_sized = |axis: &&(usize, Role)| matches!(axis.1, Role::Growing | Role::Shrinking | Role::Sorted);
        let (mask, eager) = ([*recurrence.order.iter().rfind(is_sized)?], run.probes().eager);
        let (blocks, len) = (Blocks::along(recurrence, &mask)?, recurrence.len(&mask));
        (len <= 1 << 40 && (len >= 8 * FEWEST_LANES.max(blocks.rows as u128) || eager)).then_some(())?;
        let lanes = 1 << if eager { len.ilog2().div_ceil(2) } else { len.ilog2() }.min(LANE_BITS - 1);
        Some(Blocks { row_len: len as usize, lanes, sizes: by_size(lanes, false), ..blocks })
    }

    /// Of only the entries whose masks are such a pair. If those need each other, `role` says how they do by their size.
    pub fn paired(recurrence: &Recurrence, pair: Pair, (size, role): (Size, Role), run: &Run) -> Option<Blocks> {
        let is_ordered = recurrence.order.iter().any(|axis| pair.axes.contains(&axis.0) && axis.1.is_ordered());
        let blocks =
            Blocks::along(recurrence, &pair.axes.map(|axis| (axis, if is_ordered { role } else { Role::Free })))?;
        let pair =
            Numbered::new(pair, recurrence.axes, if is_ordered { size } else { Size::Free }, run.probes().eager)?;
        let (row_len, lanes, sizes) = (pair.len(0) / pair.rows * pair.len(1), pair.len(1), pair.sizes(1));
        Some(Blocks { rows: pair.rows * blocks.rows, row_len, lanes, sizes, pair: Some(pair.into()), ..blocks })
    }

    pub fn free(recurrence: &Recurrence, run: &Run) -> Option<Blocks> {
        let (mut order, layered) = (recurrence.order.to_vec(), recurrence.ordered());
        let (most, fewest) = if run.probes().eager { (8, 1) } else { (1 << LANE_BITS, FEWEST_LANES) };
        // What is read at a slower axis's index is then the same in all lanes, and costs nothing.
        let last = recurrence.len(&order[order.len() - 1..]);
        let has_few_rows = recurrence.len(&order[layered.min(order.len() - 1)..order.len() - 1]) <= MAX_FREE_ROWS;
        let most = if (if has_few_rows { 256 } else { 1024 }..most).contains(&last) { last } else { most };
        let whole = (layered..=order.len()).find(|&first| recurrence.len(&order[first..]) <= most)?;
        let mut lanes = recurrence.len(&order[whole..]);
        // The next axis is cut into runs. Unless those are all of one length, that costs a test in every lane.
        let next = (whole > layered).then(|| recurrence.len(&order[whole - 1..whole]));
        let first = whole
            - usize::from(
                next.is_some_and(|len| 2 * lanes <= most && len.is_power_of_two() || 16 * lanes <= most.max(16)),
            );
        lanes <<= if first < whole { (most / lanes.max(1)).ilog2() } else { 0 };
        let row_len = recurrence.len(&order[first..]);
        let mut rows = first;
        for rank in (layered..first).rev() {
            if recurrence.len(&order[rank..=rank]).saturating_mul(recurrence.len(&order[rows..first])) <= MAX_FREE_ROWS
            {
                order[rank..rows].rotate_left(1);
                rows -= 1;
            }
        }
        let count = recurrence.len(&order[rows..first]) as usize;
        let blocks = Blocks {
            order,
            ends: [layered, rows, first],
            rows: count,
            row_len: row_len as usize,
            lanes: lanes as usize,
            sizes: Vec::new(),
            pair: None,
            passes: passes(recurrence, false),
        };
        (lanes >= fewest && count > 0 && row_len <= 1 << 40).then_some(blocks)
    }

    pub fn geometry(&self, recurrence: &Recurrence, run: &Run) -> Result<Geometry> {
        // The mask along a row is stored rising, whichever way it is filled.
        let stored = |(rank, &(axis, role)): (usize, _)| (axis, if rank < self.ends[2] { role } else { Role::Free });
        let order: Vec<_> = self.order.iter().enumerate().map(stored).collect();
        let is_long = self.row_len >= 1 << (LANE_BITS - 1) || run.probes().eager;
        let padding =
            if is_long && self.rows > 1 && self.pair.is_none() && recurrence.is_traced() { PADDING } else { 0 };
        let axes = self.pair.as_ref().map_or(recurrence.axes.to_vec(), |pair| pair.axes(recurrence.axes));
        let mut geometry = recurrence.geometry(&axes, &order, self.ends[0], (self.ends[2], padding), run)?;
        if self.pair.is_some() {
            return Ok(Geometry { pair: self.pair.clone(), ..geometry });
        }
        geometry.ranks = vec![0; self.sizes.iter().map(Vec::len).sum()];
        (0..).zip(self.sizes.concat()).for_each(|(rank, set)| geometry.ranks[set] = rank);
        Ok(geometry)
    }

    /// The cells from one row to the next.
    pub fn stride(&self, geometry: &Geometry) -> usize {
        self.row_len + geometry.padding
    }

    /// The role of the mask whose low positions are the lanes, if its entries need each other.
    fn sized_role(&self) -> Option<Role> {
        self.order.last().map(|axis| axis.1).filter(|role| role.is_ordered() && !self.sizes.is_empty())
    }

    /// The numbers of a row's blocks, in groups that need only earlier ones.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let count = self.row_len.div_ceil(self.lanes);
        let Some(role) = self.sized_role() else { return vec![(0..count).collect()] };
        let mut waves = self.pair.as_ref().map_or_else(|| by_size(count, false), |pair| pair.sizes(0));
        if role.falls() {
            waves.reverse();
        }
        waves
    }

    /// Whether a block may read what it has stored.
    pub fn reads_itself(&self) -> bool {
        let rows = &self.order[self.ends[1]..self.ends[2]];
        self.sized_role().is_some() || rows.iter().any(|axis| axis.1.is_ordered())
    }

    /// A tracer for one block, with the term of each index but those of the rows.
    pub fn tracer<'a>(&self, geometry: &Geometry, pins: Pins, run: &'a Run) -> Result<(Tracer<'a>, Vec<Term>)> {
        let mut groups = vec![0..self.lanes; 1];
        if let Some(role) = self.sized_role() {
            groups =
                self.sizes.iter().scan(0, |end, sets| Some(std::mem::replace(end, *end + sets.len())..*end)).collect();
            groups.sort_by_key(|lanes| if role.falls() { !lanes.start } else { lanes.start });
        }
        // Fixed values are computed once for all blocks, which pays in proportion to their number.
        let room = (16 * geometry.len as u128).min(MAX_FIXED_BYTES) as usize;
        let (lanes, sets) = (Tracer::new(Graph::new(groups.into_iter(), room, run)?, FUEL), self.sizes.concat());
        let mut indices = vec![lanes.of(0); self.order.len()];
        lanes.graph().pins = pins;
        for (rank, &(axis, _)) in self.order.iter().enumerate() {
            let Extent { low, len, stride } = geometry.extents[axis];
            let (stride, is_along) = (stride.unsigned_abs() as usize, rank >= self.ends[2]);
            let run = if is_along { (self.lanes / stride).min(len) } else { 1 };
            let own = |lane: usize| divided(divided(*sets.get(lane).unwrap_or(&lane), stride).0, run).1 as i32;
            let own = if is_along { Term::int(lanes.graph().by_lane(own)) } else { lanes.of(0) };
            let block = Term::int(lanes.graph().parameter(axis, 0, (len.div_ceil(run) - 1) as i64));
            let offset = lanes.add(lanes.mul(block, lanes.of(run as i64)), own);
            lanes.on.set(lanes.and(Term::int(lanes.on.get()), lanes.lt(offset, lanes.of(len as i64))).id());
            indices[axis] = lanes.add(offset, lanes.of(low));
        }
        Ok((lanes, indices))
    }

    /// The parameters of the block whose first entry is at a place.
    pub fn parameters(&self, geometry: &Geometry, place: usize) -> [i64; super::MAX_AXES] {
        let mut parameters = geometry.indices(place);
        for (rank, &(axis, _)) in self.order.iter().enumerate() {
            let Extent { low, stride, .. } = geometry.extents[axis];
            parameters[axis] =
                (parameters[axis] - low) / if rank >= self.ends[2] { self.lanes as i64 / stride } else { 1 };
        }
        parameters
    }

    /// Those that all blocks of the layer at a place share.
    pub fn layer(&self, geometry: &Geometry, place: usize) -> [Option<i64>; super::MAX_AXES] {
        let (parameters, mut layer) = (geometry.indices(place), [None; super::MAX_AXES]);
        self.order[..self.ends[0]]
            .iter()
            .for_each(|&(axis, _)| layer[axis] = Some(parameters[axis] - geometry.extents[axis].low));
        layer
    }

    pub fn programs<'a>(
        &self,
        recurrence: &Recurrence<'a>,
        geometry: &Geometry,
        guess: Guess,
        (layer, pinning): (&[Option<i64>], Pinning),
        run: &'a Run,
    ) -> Result<Passes<'a>> {
        let pass = |tables: &Range<usize>| {
            let program = |_| self.program(recurrence, tables.clone(), geometry, guess, Pins::new(layer, pinning), run);
            let planes = recurrence.plane(tables.start)..recurrence.plane(tables.end);
            Ok((recurrence.tables[tables.start].traced.map(program).transpose()?, planes))
        };
        self.passes.iter().map(pass).collect::<Result<_>>().map(Passes)
    }

    fn program<'a>(
        &self,
        recurrence: &Recurrence<'a>,
        tables: Range<usize>,
        geometry: &Geometry,
        guess: Guess,
        pins: Pins,
        run: &'a Run,
    ) -> Result<Program<'a>> {
        let (lanes, mut indices) = self.tracer(geometry, pins, run)?;
        if guess.shares {
            lanes.graph().share_loads();
        }
        let (planes, rows) = (guess.planes(recurrence), &self.order[self.ends[1]..self.ends[2]]);
        let read = |lanes: &Tracer, plane: usize, storage: Storage, indices: &[Term]| {
            lanes.read(planes[plane], storage, geometry.traced(lanes, plane, indices), geometry.plane)
        };
        let together = recurrence.len(&rows[rows.iter().take_while(|axis| axis.1.is_ordered()).count()..]) as usize;
        let together = together * self.pair.as_ref().map_or(1, |pair| pair.rows);
        for first in (0..self.rows).step_by(together) {
            let mut plane = 0;
            for table in &recurrence.tables[tables.clone()] {
                for row in first..first + together {
                    if guess.has_failed {
                        lanes.graph().tolerate_faults();
                    }
                    let known = geometry.indices(row * self.stride(geometry));
                    rows.iter().for_each(|&(axis, _)| indices[axis] = lanes.of(known[axis]));
                    let mut indices = indices.clone();
                    self.pair.iter().for_each(|pair| pair.masks(&lanes, &known, &mut indices));
                    let value = table.traced.ok_or_else(declined)?(&lanes, &Own(&read), &indices)?;
                    let cells = lanes.cells_of(value, table.storage, planes[recurrence.plane(tables.start) + plane]);
                    for (plane, cell) in (plane..).zip(cells) {
                        lanes.graph().store(plane * self.rows + row, cell, guess.least == i64::MIN);
                    }
                }
                plane += table.storage.cells;
            }
        }
        let graph = lanes.finish()?;
        // With no room for more fixed values, lanes compute each place that they read, and plain loops may be quicker.
        let (is_cramped, program) = (!graph.has_room(true) && !run.probes().eager, Program::new(graph)?);
        let is_slower =
            is_cramped && program.work(self.lanes) > recurrence.cost * (self.lanes * self.rows) as f64 / 2.0;
        // So they are if lanes read from different rows of their own layer, which takes a call for each cell.
        let is_scattered = self.sized_role().is_some()
            && !run.probes().eager
            && program.far_reads(self.stride(geometry)) > 4 * self.rows;
        (!is_slower && !is_scattered).then_some(program).ok_or_else(declined)
    }
}
