//! Regroups the moves for a *tile*: `R` positions that differ in their lowest cells, with `W` lanes of each.
//!
//! Moves that differ only in the lane that they leave are one *jump*: it reads one value and adds it, times a vector
//! of weights, to all `W` lanes. A jump that plays no cell of the tile is *wide*, and serves all `R` positions at once.
//! One that reads and tests nothing outside the tile is *local*, and the rest are *narrow*.

use super::board::Move;
use super::cells::Cells;
use super::cubes::Guard;
use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    /// An index into `Jumps::sources`.
    pub source: usize,
    /// The cells that it plays inside a block.
    pub plays: usize,
    /// It is open in the tiles that have just `ones` among `cells`.
    pub cells: u64,
    pub ones: u64,
    pub guards: Vec<Arc<Guard>>,
}

/// The weights come first, on a cache line's boundary.
#[repr(C, align(64))]
pub(super) struct Jump<Route, Weights> {
    pub weights: Weights,
    pub route: Route,
}

/// The jumps of one chunk of `W` lanes, in the tiles of one level.
pub(super) struct Group<T, const W: usize, const R: usize> {
    pub wide: Vec<Jump<Route, [[T; W]; R]>>,
    pub narrow: [Vec<Jump<Route, [T; W]>>; R],
    /// Each with the place in the tile that it reads.
    pub local: [Vec<Jump<usize, [T; W]>>; R],
}

pub(super) struct Jumps<T, const W: usize, const R: usize> {
    /// By the played cells above a tile, if the moves have levels, and then by chunk.
    pub groups: Vec<Group<T, W, R>>,
    pub levelled: bool,
    /// The cells of a block's number that a jump plays, and the lane that it reads there, unless it ends a path.
    pub sources: Vec<(u64, Option<usize>)>,
}

fn listed<Route, Weights>(jumps: BTreeMap<Route, Weights>) -> Vec<Jump<Route, Weights>> {
    jumps.into_iter().map(|(route, weights)| Jump { route, weights }).collect()
}

impl<T: Copy, const W: usize, const R: usize> Jumps<T, W, R> {
    pub fn new<C: Cells<Cell = T>>(ring: C, moves: &[&Move], chunks: usize, row_cells: u32, stepped: bool) -> Self {
        let source = |one: &Move| ((one.plays >> row_cells) as u64, one.to);
        let mut sources: Vec<_> = moves.iter().map(|one| source(one)).collect();
        sources.sort_unstable();
        sources.dedup();
        let (levels, low) = (moves.iter().filter_map(|one| one.level).max(), R as u128 - 1);
        let mut groups: Vec<(BTreeMap<_, _>, [BTreeMap<_, _>; R], [BTreeMap<_, _>; R])> = Vec::new();
        let count = chunks * (levels.unwrap_or(0) as usize + 1);
        groups.resize_with(count, || (BTreeMap::new(), from_fn(|_| BTreeMap::new()), from_fn(|_| BTreeMap::new())));
        for one in moves {
            let route = Route {
                source: sources.partition_point(|other| *other < source(one)),
                plays: one.plays as usize % (1 << row_cells),
                cells: (one.open.cells() & !low) as u64,
                ones: (one.open.ones & !low) as u64,
                guards: one.guards.clone(),
            };
            for row in (0..R).filter(|&row| row as u128 & one.open.cells() == one.open.ones & low) {
                let Some(level) = one.level.map_or(Some(0), |level| level.checked_sub(row.count_ones())) else {
                    continue;
                };
                let (wide, narrow, local) = &mut groups[level as usize * chunks + one.from / W];
                let weights = match one.to {
                    _ if !one.guards.is_empty() => narrow[row].entry(route.clone()).or_insert([C::NONE; W]),
                    _ if one.plays & low == 0 => &mut wide.entry(route.clone()).or_insert([[C::NONE; W]; R])[row],
                    Some(lane) if one.plays | one.open.cells() <= low && !stepped => {
                        local[row].entry((row | route.plays) * chunks * W + lane).or_insert([C::NONE; W])
                    }
                    _ => narrow[row].entry(route.clone()).or_insert([C::NONE; W]),
                };
                weights[one.from % W] = ring.join(weights[one.from % W], one.weight);
            }
        }
        let groups = groups.into_iter().map(|(wide, narrow, local)| Group {
            wide: listed(wide),
            narrow: narrow.map(listed),
            local: local.map(listed),
        });
        Jumps { groups: groups.collect(), levelled: levels.is_some(), sources }
    }
}
