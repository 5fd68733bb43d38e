//! How generated code lists a spec's moves: once for all positions, each with the positions where it is open.
//!
//! A *lane* is a value of the state's other parts. The list is made for each lane that turns up, and, where the spec
//! reads them, for each step and each *level*: the number of cells that the mask has.

use super::cubes::{Cube, Guard, Tally};
use super::Lattice;
use crate::base::{declined, Lease, Result, Run};
use crate::state::{Index, Part};
use crate::value::Mask;
use std::sync::Arc;

const MAX_LANES: usize = 1 << 10;
const MAX_MOVES: usize = 1 << 19;
const MAX_CUBES: usize = 1 << 22;
const MAX_TALLY: i64 = 1 << 16;

/// A union of cubes that is being listed.
#[derive(Default)]
pub struct Cubes(pub(crate) Vec<Cube>);

impl Cubes {
    pub fn add(&mut self, ones: Mask, zeros: Mask) -> Result<()> {
        self.0.extend(Cube { ones: ones.0, zeros: zeros.0 }.meet(Cube::default()));
        if self.0.len() > MAX_CUBES {
            return Err(declined());
        }
        Ok(())
    }
}

/// The positions that have passed a move's conditions so far. Each further condition gives `None` if it leaves none.
#[derive(Clone)]
pub struct Open {
    pub step: i64,
    pub(crate) level: Option<u32>,
    width: u32,
    pub(crate) cube: Cube,
    pub(crate) guards: Vec<Arc<Guard>>,
}

impl Open {
    pub fn level(&self) -> i64 {
        self.level.unwrap_or(0).into()
    }

    fn meet(&self, cube: Cube) -> Option<Cube> {
        let all = crate::value::all(self.width.into()).0;
        let Cube { ones, zeros } = self.cube.meet(cube).filter(|met| met.ones & !all == 0)?;
        let levels = ones.count_ones()..=self.width - (zeros & all).count_ones();
        self.level.map_or(true, |level| levels.contains(&level)).then_some(Cube { ones, zeros: zeros & all })
    }

    /// Keeps the positions `inside` the listed cubes, or else those outside them.
    pub fn union(&self, inside: bool, list: &dyn Fn(&mut Cubes) -> Result<()>) -> Result<Option<Open>> {
        let (mut listed, mut open) = (Cubes::default(), self.clone());
        list(&mut listed)?;
        let rest = |met: Cube| Cube { ones: met.ones & !self.cube.ones, zeros: met.zeros & !self.cube.zeros };
        let mut cubes: Vec<Cube> = listed.0.iter().filter_map(|&cube| self.meet(cube).map(rest)).collect();
        cubes.sort_unstable();
        cubes.dedup();
        let (single_cells, larger): (Vec<Cube>, _) = cubes.iter().partition(|cube| cube.cells().count_ones() == 1);
        let (merged, cubes) = match cubes[..] {
            [] => return Ok((!inside).then_some(open)),
            [first, ..] if first.cells() == 0 => return Ok(inside.then_some(open)),
            [only] if inside => (vec![only], Vec::new()),
            _ if inside => (Vec::new(), cubes),
            _ => (single_cells.iter().map(|cube| Cube { ones: cube.zeros, zeros: cube.ones }).collect(), larger),
        };
        for cube in merged {
            let Some(met) = open.meet(cube) else { return Ok(None) };
            open.cube = met;
        }
        open.guards.extend((!cubes.is_empty()).then(|| Arc::new(Guard::Union { cubes, inside })));
        Ok(Some(open))
    }

    /// Keeps the positions where a sum is `allowed`. It runs over a mask whose cells each follow that cell of the
    /// position, given by what it is at the empty and at the full one.
    pub fn tally(
        &self,
        [from_empty, from_full]: [Mask; 2],
        amount: &dyn Fn(i64) -> Result<i64>,
        allowed: &dyn Fn(i64) -> Result<bool>,
    ) -> Result<Option<Open>> {
        let (mut amounts, mut empty) = (vec![0; crate::value::MAX_WIDTH as usize], 0);
        for cell in (from_empty | from_full).positions() {
            let amount = Some(amount(cell)?).filter(|amount| amount.unsigned_abs() < MAX_TALLY as u64);
            let amount = amount.ok_or_else(declined)?;
            let [before, after] = [from_empty, from_full].map(|mask| amount * (mask.0 >> cell & 1) as i64);
            (empty, amounts[cell as usize]) = (empty + before, after - before);
        }
        let [least, most] = [i64::min, i64::max].map(|side| amounts.iter().map(|&one| side(one, 0)).sum::<i64>());
        if most - least > MAX_TALLY {
            return Err(declined());
        }
        let allowed: Vec<bool> = (least..=most).map(|sum| allowed(empty + sum)).collect::<Result<_>>()?;
        let (mut open, some) = (self.clone(), allowed.contains(&true));
        if allowed.contains(&false) {
            open.guards.push(Arc::new(Guard::Tally(Tally { empty: -least, amounts, allowed })));
        }
        Ok(some.then_some(open))
    }
}

pub(crate) struct Rule {
    pub open: Open,
    pub from: usize,
    /// The target's lane. With none, the rule ends a path.
    pub to: Option<usize>,
    /// The cells that the rule sets, and those that it clears, unless they are so already.
    pub rises: u128,
    pub falls: u128,
    pub weight: i64,
}

pub struct Rules<'a> {
    lattice: &'a Lattice<'a>,
    pub(crate) lanes: Index<'a>,
    pub(crate) rules: Vec<Rule>,
    /// Positions with no move.
    pub stops: Cubes,
    /// Positions that no move may enter.
    pub invalid: Cubes,
    /// Levels at which the spec fails, which matters only if a position has one.
    pub(crate) failed: Vec<u32>,
    /// The lanes that paths with no steps reach by as many moves as there are cells. Their moves are not listed.
    pub(crate) last_lanes: Vec<usize>,
    key: Vec<u64>,
    from: usize,
    lease: Lease<'a>,
}

impl<'a> Rules<'a> {
    pub(crate) fn new(lattice: &'a Lattice, words: usize, run: &'a Run) -> Result<Self> {
        let (lanes, key, lease) = (Index::new(words, run)?, vec![0; words], run.lease(0)?);
        let (rules, stops, invalid, failed, last_lanes) = Default::default();
        Ok(Rules { lattice, lanes, rules, stops, invalid, failed, last_lanes, key, from: 0, lease })
    }

    /// A state's mask and its lane.
    pub(crate) fn split(&mut self, key: &[u64]) -> Result<(u128, usize)> {
        self.key.copy_from_slice(key);
        let mask = self.lattice.mask.take(&mut self.key);
        Ok((mask.0, self.lanes.insert(&self.key)?.0))
    }

    /// Lists the rules of the lanes so far, and of all that a path can reach from them.
    pub(crate) fn list(&mut self, steps: Option<i64>) -> Result<()> {
        let (listing, width) = (self.lattice.listing.as_ref().ok_or_else(declined)?, self.lattice.mask.width());
        let (mut depth, mut depth_end) = (0, self.lanes.count());
        while self.from < self.lanes.count() {
            if self.from == depth_end {
                (depth, depth_end) = (depth + 1, self.lanes.count());
            }
            // Without steps, a path that changes lane plays a cell.
            let (key, longest) = (self.lanes.key(self.from).to_vec(), steps.unwrap_or(width.into()));
            self.last_lanes.extend((steps.is_none() && depth >= longest.max(1)).then_some(self.from));
            let levels =
                || (0..=if listing.levelled { width } else { 0 }).map(|level| listing.levelled.then_some(level));
            for (step, level) in (0..=steps.unwrap_or(0)).flat_map(|step| levels().map(move |level| (step, level))) {
                let open = &Open { step, level, width, cube: Cube::default(), guards: Vec::new() };
                let (moves, ends) = (steps != Some(step) && depth < longest.max(1), steps.unwrap_or(0) == step);
                let mut lists = [(moves, listing.moves), (ends, listing.accept)].into_iter().filter(|list| list.0);
                match (lists.try_for_each(|(_, list)| list(&key, open, self)), level) {
                    (Err(_), Some(level)) if self.has_room() => self.failed.push(level),
                    (result, _) => result?,
                }
            }
            self.from += 1;
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        self.rules.len() < MAX_MOVES && self.lanes.count() <= MAX_LANES
    }

    fn push(&mut self, open: &Open, to: Option<usize>, [rises, falls]: [u128; 2], weight: i64) -> Result<()> {
        if !self.has_room() {
            return Err(declined());
        }
        let size = |guard: &Arc<Guard>| match &**guard {
            Guard::Union { cubes, .. } => 64 * cubes.len(),
            Guard::Tally(tally) => 2048 + 2 * tally.allowed.len(),
        };
        self.lease.grow((512 + open.guards.iter().map(size).sum::<usize>()) as u128)?;
        self.rules.push(Rule { open: open.clone(), from: self.from, to, rises, falls, weight });
        Ok(())
    }

    /// A move that treats each cell on its own, so that `target`, which it makes of the empty position, and
    /// `from_full` say it all.
    pub fn allow<P: Part>(
        &mut self,
        open: &Open,
        parts: &P,
        target: &P::Value,
        from_full: Mask,
        weight: i64,
    ) -> Result<()> {
        let mut key = vec![0; self.key.len()];
        parts.put(target, &mut key);
        let ((from_empty, to), all) = (self.split(&key)?, crate::value::all(open.width.into()).0);
        self.push(open, Some(to), [from_empty & !open.cube.ones, all & !from_full.0 & !open.cube.zeros], weight)
    }

    pub fn accept(&mut self, open: &Open, weight: i64) -> Result<()> {
        self.push(open, None, [0, 0], weight)
    }
}
