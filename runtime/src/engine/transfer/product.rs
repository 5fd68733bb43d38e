//! One kind of step as a sparse matrix, which gains rows as paths reach further states.

use crate::algebra::{Goal, Semiring};
use crate::base::{Result, Run, Stack};
use crate::engine::{Attempt, Task};
use crate::state::{Index, Lister};

/// The paths of one length, by the state that they end in. Paths can cancel, so a total of zero may be reached.
pub(super) struct Layer<'a, V> {
    pub totals: Stack<'a, V>,
    pub reached: Stack<'a, bool>,
    /// Whether this is an exact count whose weights have all been 1, so that its totals tell what is reached.
    all_positive: bool,
}

impl<'a, V: Clone> Layer<'a, V> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Layer { totals: Stack::new(run)?, reached: Stack::new(run)?, all_positive: false })
    }

    /// The empty path, before it has a start.
    pub fn origin(ring: impl Semiring<Value = V>, goal: Goal, run: &'a Run) -> Result<Self> {
        let mut layer = Layer { all_positive: goal == Goal::Count, ..Layer::new(run)? };
        layer.totals.push(ring.one()).and(layer.reached.push(true)).map(|()| layer)
    }

    pub fn reset(&mut self, zero: V, states: usize) -> Result<()> {
        self.totals.fill(zero.clone());
        self.reached.fill(false);
        self.totals.fill_to(states, zero).and(self.reached.fill_to(states, false))
    }

    pub fn converted<W>(self, convert: impl Fn(&V) -> W) -> Result<Layer<'a, W>> {
        let mut totals = Stack::new(self.totals.lease.run)?;
        self.totals.iter().try_for_each(|total| totals.push(convert(total)))?;
        Ok(Layer { totals, reached: self.reached, all_positive: self.all_positive })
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

    #[inline]
    pub fn add(&mut self, source: u32, target: u32, weight: i64) -> Result<()> {
        match weight {
            1 => self.plain.push((source, target)),
            _ => self.weighted.push((source, target, weight)),
        }
    }

    /// Adds the moves of the reached states that have none listed.
    pub fn list(
        &mut self,
        reached: &[bool],
        step: i64,
        (lister, states): (&mut Lister, &mut Index),
        task: &Task,
    ) -> Attempt<()> {
        self.listed.fill_to(reached.len(), false)?;
        let is_behind = |(listed, reached): &(&mut [bool], &[bool])| {
            listed.iter().zip(*reached).fold(false, |behind, (listed, reached)| behind | reached & !listed)
        };
        let runs = self.listed.chunks_mut(64).zip(reached.chunks(64)).enumerate().filter(|(_, run)| is_behind(run));
        let known = runs.flat_map(|(run, (listed, reached))| (64 * run..).zip(listed.iter_mut().zip(reached)));
        let (mut sources, mut keys) = (Stack::new(task.run)?, Stack::new(task.run)?);
        for (state, (listed, _)) in known.filter(|(_, (listed, reached))| **reached && !**listed) {
            *listed = true;
            sources.push(state as u32)?;
            states.key(state).iter().try_for_each(|&word| keys.push(word))?;
        }
        lister.list(&keys, step, Some(states), &mut |found| {
            found.iter().try_for_each(|(source, target, weight)| self.add(sources[source], target as u32, weight))?;
            task.spend(found.seconds)
        })
    }

    pub fn clear(&mut self) {
        self.listed.truncate(0);
        self.plain.truncate(0);
        self.weighted.truncate(0);
    }

    pub fn moves(&self) -> usize {
        self.plain.len() + self.weighted.len()
    }

    pub fn apply<S: Semiring>(&self, ring: S, from: &Layer<S::Value>, to: &mut Layer<S::Value>) {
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
