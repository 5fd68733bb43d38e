//! Listed moves in their own coordinates: only the cells that can change, each 0 at first and 1 once played.

use super::cubes::{Cube, Guard, Tally};
use super::rules::{Rule, Rules};
use super::Lattice;
use crate::algebra::Goal;
use crate::engine::{require, Attempt, Reach, Reason, Task};
use crate::state::{Index, Moves, Part};
use crate::value::Mask;
use std::sync::Arc;

/// Each step has its own list.
const MAX_STEPS: i64 = 1 << 12;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub from: usize,
    pub step: usize,
    /// How many cells are played where the move is open, if that is fixed.
    pub level: Option<u32>,
    pub open: Cube,
    pub guards: Vec<Arc<Guard>>,
    pub plays: u128,
    /// The target's lane. With none, this ends a path.
    pub to: Option<usize>,
    pub weight: i64,
}

impl Move {
    /// Whether every cell that it plays was unplayed.
    pub fn is_exact(&self) -> bool {
        self.plays & !self.open.zeros == 0
    }

    /// Whether it may play nothing.
    pub fn may_stall(&self) -> bool {
        self.to.is_some() && self.plays & self.open.zeros == 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub position: u128,
    pub lane: usize,
}

/// From a mask to a position.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    first: u128,
    live: u128,
}

impl Coordinates {
    fn squeezed(self, cells: u128) -> u128 {
        let below = |cell: i64| (self.live & ((1 << cell) - 1)).count_ones();
        Mask(cells & self.live).positions().fold(0, |squeezed, cell| squeezed | 1 << below(cell))
    }

    pub fn position(self, mask: u128) -> u128 {
        self.squeezed(mask ^ self.first)
    }

    fn cube(self, cube: &Cube) -> Option<Cube> {
        let played = cube.ones & !self.first | cube.zeros & self.first;
        (played & !self.live == 0)
            .then(|| Cube { ones: self.squeezed(played), zeros: self.squeezed(cube.cells() ^ played) })
    }

    fn cubes(self, cubes: &[Cube]) -> Vec<Cube> {
        let mut own: Vec<Cube> = cubes.iter().filter_map(|cube| self.cube(cube)).collect();
        own.sort_unstable();
        own.dedup();
        own
    }

    fn guard(self, guard: &Guard) -> Guard {
        match guard {
            Guard::Union { cubes, inside } => Guard::Union { cubes: self.cubes(cubes), inside: *inside },
            Guard::Tally(tally) => {
                let amount = |cell: i64| tally.amounts[cell as usize] * (1 - 2 * (self.first >> cell & 1) as i64);
                let amounts = Mask(self.live).positions().map(amount).collect();
                Guard::Tally(Tally {
                    empty: tally.empty + tally.sum(self.first),
                    amounts,
                    allowed: tally.allowed.clone(),
                })
            }
        }
    }

    /// The played cells of a mask with this many. The cells all rise, or all fall.
    fn level(self, level: u32) -> Option<u32> {
        let (first, falling) = (self.first.count_ones(), self.first & self.live != 0);
        let played = if falling { first.checked_sub(level) } else { level.checked_sub(first) };
        played.filter(|&played| played <= self.live.count_ones())
    }

    fn of_rule(self, rule: &Rule) -> Option<Move> {
        let Rule { open, from, to, weight, .. } = rule;
        Some(Move {
            from: *from,
            step: open.step as usize,
            level: open.level.map_or(Some(None), |level| self.level(level).map(Some))?,
            open: self.cube(&open.cube)?,
            guards: open.guards.iter().map(|guard| Arc::new(self.guard(guard))).collect(),
            plays: self.squeezed(rule.rises | rule.falls),
            to: *to,
            weight: *weight,
        })
    }
}

pub(crate) struct Board<'a> {
    pub cells: u32,
    pub coordinates: Coordinates,
    pub lanes: Index<'a>,
    /// Each start, with its weight.
    pub starts: Vec<(Place, i64)>,
    /// In runs of one lane, step and level.
    pub moves: Vec<Move>,
    /// The steps, unless the cells that are played tell them.
    pub steps: Option<usize>,
    pub stops: Vec<Cube>,
    pub invalid: Vec<Cube>,
}

impl<'a> Board<'a> {
    pub fn new(lattice: &'a Lattice, task: &Task<'a>) -> Attempt<Board<'a>> {
        task.unless_skipped()?;
        let board = Board::listed(lattice, task)
            .ok_or(Reason::Unfit("the moves cannot be listed, or a cell can change back"))?;
        require(board.steps.is_some() || board.stalls_are_harmless(task.model.goal), "a move may change no cell")?;
        task.reach.set(Reach { is_acyclic: !board.moves.iter().any(Move::may_stall), ..task.reach.get() });
        Ok(board)
    }

    fn listed(lattice: &'a Lattice, &Task { model, steps, run, .. }: &Task<'a>) -> Option<Board<'a>> {
        let steps = steps.map_or(Some(None), |steps| steps.to_i64().filter(|&n| n <= MAX_STEPS).map(Some))?;
        let (mut rules, start_moves) = (Rules::new(lattice, model.words, run).ok()?, model.start_moves(run).ok()?);
        let starts = start_moves.iter().map(|(key, weight)| Some((rules.split(key).ok()?, weight)));
        let starts = starts.collect::<Option<Vec<_>>>().filter(|starts| !starts.is_empty())?;
        rules.list(steps).ok()?;
        let masks = || starts.iter().map(|((mask, _), _)| *mask);
        let (always, sometimes) = masks().fold((!0, 0), |(always, sometimes), mask| (always & mask, sometimes | mask));
        let (rising, falling) =
            rules.rules.iter().fold((0, 0), |(up, down), rule| (up | rule.rises, down | rule.falls));
        let first = if rising == 0 { sometimes } else { always | sometimes & falling };
        let own = Coordinates { first, live: rising & !first | falling & first | (always ^ sometimes) };
        let mixed = own.live & first != 0 && own.live & !first != 0;
        // A last lane is reached only with every cell played, so a move out of it would play none.
        let mut moves = Moves::new(model.words, run).ok()?;
        let moves_on = |&lane: &usize| {
            let mut key = rules.lanes.key(lane).to_vec();
            lattice.mask.put(&Mask(first ^ own.live), &mut key);
            model.expand(&key, 0, &mut moves).is_ok() && moves.iter().next().is_some()
        };
        // An invalid cube bars only entering, which a table cannot tell from starting there.
        if rising & falling != 0
            || mixed && rules.rules.iter().any(|rule| rule.open.level.is_some())
            || rules.failed.iter().any(|&level| mixed || own.level(level).is_some())
            || own.live.count_ones() == lattice.mask.width() && rules.last_lanes.iter().any(moves_on)
            || rules.invalid.0.iter().any(|cube| masks().any(|mask| cube.holds(mask)))
        {
            return None;
        }
        let place = |&((mask, lane), weight): &_| (Place { position: own.position(mask), lane }, weight);
        let mut board = Board {
            cells: own.live.count_ones(),
            coordinates: own,
            starts: starts.iter().map(place).collect(),
            moves: rules.rules.iter().filter_map(|rule| own.of_rule(rule)).collect(),
            steps: steps.map(|steps| steps as usize),
            stops: own.cubes(&rules.stops.0),
            invalid: own.cubes(&rules.invalid.0),
            lanes: rules.lanes,
        };
        board.count_steps_by_cells();
        Some(board)
    }

    /// Where all starts have as many cells, and all moves play as many, the step is a matter of level.
    fn count_steps_by_cells(&mut self) {
        let sizes = self.moves.iter().filter(|one| one.to.is_some());
        let mut sizes = sizes.map(|one| if one.is_exact() { one.plays.count_ones() } else { 0 });
        let mut firsts = self.starts.iter().map(|(place, _)| place.position.count_ones());
        let (size, first) = (sizes.next().unwrap_or(1), firsts.next().unwrap_or(0));
        if self.steps.is_some() && size > 0 && sizes.all(|own| own == size) && firsts.all(|own| own == first) {
            self.steps = None;
            self.moves.retain_mut(|one| {
                let level = first + size * one.step as u32;
                *one.level.get_or_insert(level) == level && level <= self.cells
            });
        }
    }

    /// A move that may stay where it is makes a cycle, which only some goals allow.
    fn stalls_are_harmless(&self, goal: Goal) -> bool {
        let mut stalls = self.moves.iter().filter(|one| one.may_stall());
        let allowed =
            goal.allows_cycles() && self.moves.iter().all(|one| one.to.is_none() || !goal.improves(one.weight));
        stalls.all(|one| allowed && one.to == Some(one.from))
    }
}
