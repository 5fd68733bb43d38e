//! A game in its own coordinates: only the cells that can still change, each 0 at the start and 1 once played.

use super::{Cube, Rules};
use crate::Mask;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    /// The cells that the move plays. They are among `open.zeros`.
    pub plays: u128,
    pub open: Cube,
}

pub(super) struct Board {
    pub cells: u32,
    pub moves: Vec<Move>,
    pub stops: Vec<Cube>,
    pub invalid: Vec<Cube>,
}

impl Cube {
    pub(super) fn holds(self, position: u128) -> bool {
        position & self.ones == self.ones && position & self.zeros == 0
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl Board {
    /// `None` unless every move changes a known, non-empty set of cells, and no cell can change back.
    pub fn new(rules: &Rules, start: u128, all: u128) -> Option<Board> {
        let (mut rising, mut falling, mut moves) = (0, 0, Vec::new());
        for &(open, from_empty, from_full) in rules.moves.iter().filter(|(open, ..)| open.ones & !all == 0) {
            let (rises, falls) = (from_empty & !open.ones, all & !from_full & !open.zeros);
            if rises & !(open.zeros & all) != 0
                || falls & !open.ones != 0
                || from_full & !all != 0
                || rises | falls == 0
            {
                return None;
            }
            (rising, falling) = (rising | rises, falling | falls);
            moves.push((rises | falls, open));
        }
        if rising & falling != 0 {
            return None;
        }
        let live = rising & !start | falling & start;
        let packed = |cells: u128| {
            Mask(live).positions().zip(0..).fold(0, |packed, (cell, to)| packed | (cells >> cell & 1) << to)
        };
        let own = |cube: &Cube| {
            let (played, unplayed) = (cube.ones & !start | cube.zeros & start, cube.ones & start | cube.zeros & !start);
            (played & !live == 0).then(|| Cube { ones: packed(played), zeros: packed(unplayed) })
        };
        let moves = moves.iter().filter_map(|(plays, open)| Some(Move { plays: packed(*plays), open: own(open)? }));
        // Such a cube bars only entering, which the table cannot tell from starting there.
        if rules.invalid.iter().any(|cube| cube.holds(start)) {
            return None;
        }
        Some(Board {
            cells: live.count_ones(),
            moves: distinct(moves),
            stops: distinct(rules.stops.iter().filter_map(own)),
            invalid: distinct(rules.invalid.iter().filter_map(own)),
        })
    }

    /// Estimates how many positions are reached by playing some of a fixed list of disjoint moves in order, which is
    /// a lower bound on all that are reachable. It is the mean over random plays of 2 to the number of choices met.
    pub fn reachable_at_least(&self) -> f64 {
        if self.cells <= super::layers::ALWAYS_PACKED {
            return 1.0;
        }
        let (mut taken, mut moves) = (0, self.moves.clone());
        moves.sort_by_key(|step| step.plays.count_ones());
        moves.retain(|step| {
            let free = step.plays & taken == 0;
            taken |= if free { step.plays } else { 0 };
            free
        });
        let plays = ((1 << 16) / (self.moves.len() * (1 + self.stops.len() + self.invalid.len()))).clamp(8, 64);
        let (mut random, mut total) = (0x9e37_79b9_7f4a_7c15u64, 0.0);
        for _ in 0..plays {
            let (mut position, mut weight) = (0, 1.0);
            for step in &moves {
                let barred = self.stops.iter().any(|cube| cube.holds(position))
                    || self.invalid.iter().any(|cube| cube.holds(position | step.plays));
                if step.open.holds(position) && !barred {
                    random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    position |= if random >> 63 == 1 { step.plays } else { 0 };
                    weight *= 2.0;
                }
            }
            total += weight;
        }
        total / plays as f64
    }
}
