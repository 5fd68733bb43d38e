//! One kind of step as a sparse matrix, which gains rows as paths reach further states.

use super::Graph;
use crate::error::Result;
use crate::memory::Stack;
use crate::ring::Ring;
use crate::run::Run;

/// The paths of one length, by the state that they end in. Paths can cancel, so a total of zero may be reached.
pub(super) struct Layer<'a, R: Ring> {
    pub totals: Stack<'a, R::Value>,
    pub reached: Stack<'a, bool>,
    /// Whether this is an exact count whose weights have all been 1, so that its totals tell what is reached.
    pub all_positive: bool,
}

impl<'a, R: Ring> Layer<'a, R> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Layer { totals: Stack::new(run)?, reached: Stack::new(run)?, all_positive: false })
    }

    pub fn reset(&mut self, ring: R, states: usize) -> Result<()> {
        self.totals.fill(ring.zero());
        self.reached.fill(false);
        (self.totals.len()..states).try_for_each(|_| self.totals.push(ring.zero()).and(self.reached.push(false)))
    }
}

pub(super) struct Product<'a> {
    listed: Stack<'a, bool>,
    /// The source and the target of each move of weight 1.
    plain: Stack<'a, (u32, u32)>,
    weighted: Stack<'a, (u32, u32, i64)>,
}

impl<'a> Product<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Product { listed: Stack::new(run)?, plain: Stack::new(run)?, weighted: Stack::new(run)? })
    }

    /// Adds the moves of the reached states that have none listed.
    pub fn list(&mut self, reached: &[bool], step: i64, graph: &mut Graph) -> Result<()> {
        (self.listed.len()..reached.len()).try_for_each(|_| self.listed.push(false))?;
        let is_behind = |(listed, reached): &(&mut [bool], &[bool])| {
            listed.iter().zip(*reached).fold(false, |behind, (listed, reached)| behind | reached & !listed)
        };
        let runs = self.listed.chunks_mut(64).zip(reached.chunks(64)).enumerate().filter(|(_, run)| is_behind(run));
        let states = runs.flat_map(|(run, (listed, reached))| (64 * run..).zip(listed.iter_mut().zip(reached)));
        for (state, (listed, _)) in states.filter(|(_, (listed, &reached))| reached && !**listed) {
            *listed = true;
            self.plain.lease.run.tick(None)?;
            graph.visit(state, step, |target, weight| match weight {
                1 => self.plain.push((state as u32, target as u32)),
                _ => self.weighted.push((state as u32, target as u32, weight)),
            })?;
        }
        Ok(())
    }

    pub fn apply<R: Ring>(&self, ring: R, from: &Layer<R>, to: &mut Layer<R>) {
        let (totals, reached) = (&from.totals[..], &from.reached[..from.totals.len()]);
        to.all_positive = from.all_positive && self.weighted.is_empty();
        let (sums, marks) = (&mut to.totals[..], &mut to.reached[..]);
        if to.all_positive {
            for &(source, target) in self.plain.iter() {
                ring.extend(&mut sums[target as usize], &totals[source as usize], 1);
            }
            let zero = ring.zero();
            return marks.iter_mut().zip(sums).for_each(|(mark, sum)| *mark = *sum != zero);
        }
        let mut add = |source: u32, target: u32, weight| {
            ring.extend(&mut sums[target as usize], &totals[source as usize], weight);
            marks[target as usize] |= reached[source as usize];
        };
        self.plain.iter().for_each(|&(source, target)| add(source, target, 1));
        self.weighted.iter().for_each(|&(source, target, weight)| add(source, target, weight));
    }
}
