//! Backward values: for each state, the total of the ways to finish a path from it.

use crate::algebra::{Answer, Goal};
use crate::base::Result;
use crate::state::Value;
use crate::value::Count;

/// How a guide totals the ways to finish a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Any value, if there is a way with no weight of 0. A guide may promise a way where there is none.
    Reach,
    /// The exact sum of the products of their weights. It is negative if a way with no weight of 0 has a negative one.
    Mass,
    /// The sum of weights that is least when times a goal's `sign`.
    Best { sign: i64 },
}

impl Measure {
    pub fn for_listing(goal: Goal) -> Measure {
        if goal.counts() {
            return Measure::Reach;
        }
        Measure::Best { sign: goal.sign() }
    }
}

pub trait Guide {
    /// The total of the ways to finish from a reachable state, after `step` moves; `None` if there is no way.
    fn rest(&mut self, key: &[u64], step: usize) -> Result<Option<Count>>;

    /// Whether the moves form a cycle, other than by staying in one state.
    fn has_cycles(&self) -> bool {
        false
    }

    /// Where there are cycles, the fewest moves of a best way to finish.
    fn moves_left(&self, _key: &[u64]) -> usize {
        0
    }
}

/// Work that needs a guide.
pub type Guided<'a> = &'a mut dyn FnMut(&mut dyn Guide) -> Result<()>;

/// An answer for each value; with no part, for the one value `None`.
pub type Rows = Vec<(Option<Value>, Answer)>;
