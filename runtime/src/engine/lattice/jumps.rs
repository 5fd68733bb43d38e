//! Regroups the moves for a *tile*: `R` positions that differ in their lowest cells, with `W` lanes of each.
//!
//! Moves that differ only in the lane that they leave are one *jump*: it reads one value and adds it, times a vector
//! of weights, to all `W` lanes. A jump that plays no cell of the tile is *wide*, and serves all `R` positions at once.
//! One that reads and tests nothing outside the tile is *local*, and the rest are *narrow*.

use super::board::Move;
use super::cubes::Guard;
use crate::algebra::Lanes;
use crate::base::Numbering;
use std::array::from_fn;
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, Hash)]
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
    /// With one lane, no narrow jumps, and local ones that each play one cell: their weights, by row and cell.
    pub singles: Option<[[T; 4]; R]>,
}

pub(super) struct Jumps<T, const W: usize, const R: usize> {
    /// By the played cells above a tile, if the moves have levels, and then by chunk.
    pub groups: Vec<Group<T, W, R>>,
    pub levelled: bool,
    /// The cells of a block's number that a jump plays, and the lane that it reads there, unless it ends a path.
    pub sources: Vec<(u64, Option<usize>)>,
}

#[derive(Clone, Copy)]
enum Kind {
    Wide,
    Narrow { row: usize },
    Local { row: usize, reads: usize },
}

/// A jump whose weights have no type yet.
struct Draft {
    group: usize,
    kind: Kind,
    route: Route,
    /// The row, the lane and the weight of each of its moves.
    moves: Vec<(usize, usize, i64)>,
}

/// How a table is cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub chunks: usize,
    pub row_cells: u32,
    /// Whether every jump reads another table, that of the next step.
    pub stepped: bool,
}

fn drafts(moves: &[&Move], width: usize, rows: usize, cut: Cut) -> (Vec<Draft>, Vec<(u64, Option<usize>)>) {
    let (mut sources, mut routes, mut numbers) = (Numbering::default(), Numbering::default(), Numbering::default());
    let (mut drafts, low) = (Vec::new(), rows as u128 - 1);
    for one in moves {
        let route = Route {
            source: sources.number(((one.plays >> cut.row_cells) as u64, one.to)) as usize,
            plays: one.plays as usize % (1 << cut.row_cells),
            cells: (one.open.cells() & !low) as u64,
            ones: (one.open.ones & !low) as u64,
            guards: one.guards.clone(),
        };
        let route_number = routes.number(route.clone()) as usize;
        for row in (0..rows).filter(|&row| row as u128 & one.open.cells() == one.open.ones & low) {
            let Some(level) = one.level.map_or(Some(0), |level| level.checked_sub(row.count_ones())) else { continue };
            let (kind, place) = match one.to {
                _ if !one.guards.is_empty() => (Kind::Narrow { row }, row),
                _ if one.plays & low == 0 => (Kind::Wide, rows),
                Some(lane) if one.plays | one.open.cells() <= low && !cut.stepped => {
                    (Kind::Local { row, reads: (row | route.plays) * cut.chunks * width + lane }, row)
                }
                _ => (Kind::Narrow { row }, row),
            };
            let group = level as usize * cut.chunks + one.from / width;
            let number = numbers.number([group, route_number, place]) as usize;
            if number == drafts.len() {
                drafts.push(Draft { group, kind, route: route.clone(), moves: Vec::new() });
            }
            drafts[number].moves.push((row, one.from % width, one.weight));
        }
    }
    (drafts, sources.items)
}

impl<T: Copy, const W: usize, const R: usize> Jumps<T, W, R> {
    pub fn new<C: Lanes<Cell = T>>(ring: C, moves: &[&Move], cut: Cut) -> Self {
        let ((drafts, sources), mut groups) = (drafts(moves, W, R, cut), Vec::new());
        let join = |known: T, amount: i64| ring.add(&known, &ring.weight(amount));
        for Draft { group, kind, route, moves } in drafts {
            while groups.len() < (group + 1).next_multiple_of(cut.chunks) {
                groups.push(Group {
                    wide: Vec::new(),
                    narrow: from_fn(|_| Vec::new()),
                    local: from_fn(|_| Vec::new()),
                    singles: (W == 1).then_some([[ring.zero(); 4]; R]),
                });
            }
            let mut weights = [[ring.zero(); W]; R];
            for &(row, lane, weight) in &moves {
                weights[row][lane] = join(weights[row][lane], weight);
            }
            match (kind, &mut groups[group].singles) {
                (Kind::Wide, _) => {}
                (Kind::Local { row, reads }, Some(singles))
                    if (reads ^ row).is_power_of_two() && route.plays == reads ^ row =>
                {
                    let weight = &mut singles[row][(reads ^ row).ilog2() as usize];
                    *weight = moves.iter().fold(*weight, |known, &(.., amount)| join(known, amount));
                }
                (_, singles) => *singles = None,
            }
            match kind {
                Kind::Wide => groups[group].wide.push(Jump { weights, route }),
                Kind::Narrow { row } => groups[group].narrow[row].push(Jump { weights: weights[row], route }),
                Kind::Local { row, reads } => {
                    groups[group].local[row].push(Jump { weights: weights[row], route: reads })
                }
            }
        }
        Jumps { groups, levelled: moves.iter().any(|one| one.level.is_some()), sources }
    }
}
