//! One kind of step as a sparse matrix, which gains moves as paths reach further states.
//!
//! A state whose total is zero counts as not reached, since nothing that follows it can change the answer.

use super::rows::{weight_of, Move, Rows, BLOCK};
use crate::algebra::Semiring;
use crate::base::{Result, Run, Stack};
use crate::engine::{Attempt, Task};
use crate::state::{Index, Lister};

/// Moves are sorted once the unsorted ones have been followed this many times as often as there are moves.
const WORTH_SORTING: usize = 6;
/// What a move takes in each step, in operations: sorted, and not.
const MOVE_WORK: [f64; 2] = [4.0, 10.0];

/// What the new memory for a move takes.
const KEEPING_SECONDS: f64 = 6e-9;

/// The numbers of some states, and their keys.
type Sources<'a> = (Stack<'a, u32>, Stack<'a, u64>);

pub(super) struct Product<'a> {
    /// A bit for each state whose moves are here.
    listed: Stack<'a, u64>,
    sorted: Option<Rows<'a>>,
    unsorted: Stack<'a, Move>,
    followed: usize,
}

impl<'a> Product<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Product { listed: Stack::new(run)?, sorted: None, unsorted: Stack::new(run)?, followed: 0 })
    }

    #[inline]
    pub fn add(&mut self, source: u32, target: u32, weight: i64) -> Result<()> {
        self.unsorted.push((source, target, weight))
    }

    /// The reached states that have no moves here yet. `reached` has a bit for each state.
    pub fn unlisted(&mut self, reached: &[u64], states: &Index, run: &'a Run) -> Result<Sources<'a>> {
        self.listed.fill_to(reached.len(), 0)?;
        let (mut sources, mut keys) = (Stack::new(run)?, Stack::new(run)?);
        for (word, (listed, reached)) in self.listed.iter_mut().zip(reached).enumerate() {
            for state in
                crate::value::short_positions(u128::from(reached & !*listed).into()).map(|bit| 64 * word + bit as usize)
            {
                sources.push(state as u32)?;
                states.key(state).iter().try_for_each(|&word| keys.push(word))?;
            }
            *listed |= reached;
        }
        Ok((sources, keys))
    }

    /// Adds the moves of some states. Their targets join `states`.
    pub fn list(
        &mut self,
        (sources, keys): Sources,
        step: i64,
        lister: &mut Lister,
        states: &mut Index,
        task: &Task<'a>,
    ) -> Attempt<()> {
        lister.list(&keys, step, Some(states), &mut |found| {
            found.iter().try_for_each(|(source, target, weight)| self.add(sources[source], target as u32, weight))?;
            task.spend(found.seconds + KEEPING_SECONDS * found.targets.len() as f64)
        })?;
        self.followed += self.unsorted.len();
        // An export has no room for sorting.
        #[cfg(not(bitdp_export))]
        if self.followed > WORTH_SORTING * (self.moves() + states.count() / 4)
            || task.run.probes().eager && self.followed > self.moves()
        {
            let moves = || self.sorted.iter().flat_map(Rows::moves).chain(self.unsorted.iter().copied());
            (self.sorted, self.followed) = (Some(Rows::new(moves, states.count(), task.run)?), 0);
            self.unsorted = Stack::new(task.run)?;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.listed.truncate(0);
        self.unsorted.truncate(0);
        (self.sorted, self.followed) = (None, 0);
    }

    pub fn moves(&self) -> usize {
        self.unsorted.len() + self.sorted.as_ref().map_or(0, Rows::len)
    }

    /// The operations of this step, and of one whose moves are all sorted.
    pub fn work(&self) -> [f64; 2] {
        let sorted = MOVE_WORK[0] * self.moves() as f64;
        [sorted + (MOVE_WORK[1] - MOVE_WORK[0]) * self.unsorted.len() as f64, sorted]
    }

    pub fn apply<S: Semiring>(
        &self,
        ring: S,
        labels: &[i64],
        from: &[S::Value],
        to: &mut [S::Value],
        run: &Run,
    ) -> Result<()> {
        match &self.sorted {
            #[cfg(not(bitdp_export))]
            Some(rows) if to.len() <= BLOCK => rows.apply(ring, labels, from, 0, to),
            #[cfg(not(bitdp_export))]
            Some(rows) => {
                let threads = &mut vec![(); run.threads_for(4.0 * self.work()[1])];
                run.share(to.chunks_mut(BLOCK).enumerate(), threads, |(), (block, to)| {
                    rows.apply(ring, labels, from, block, to)
                })?;
            }
            _ => to.fill(ring.zero()),
        }
        for &(source, target, weight) in self.unsorted.iter() {
            ring.extend(&mut to[target as usize], &from[source as usize], weight_of(weight, labels));
        }
        Ok(())
    }
}
