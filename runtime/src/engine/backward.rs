//! Backward values: for each state, the total of the ways to finish a path from it. Every engine gives the same
//! values, so the paths that a query shows, and their order, do not depend on the engine.

use crate::base::Result;
use crate::value::Count;

/// How the ways to finish are totalled.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Any value, if there is a way with no weight of 0. An engine may promise a way where there is none.
    Reach,
    /// The sum of the products of their weights. If a way with no weight of 0 has a negative one, an exact sum is
    /// negative and a real one is lost.
    Mass,
    /// The goal's own answer: that of the best way, and in a game any value if the mover wins.
    Goal,
}

pub trait Backward {
    /// The total from a reachable state, after `step` moves; `None` if there is no way.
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

pub type BackwardValues<'a> = Box<dyn Backward + 'a>;

impl<F: FnMut(&[u64], usize) -> Result<Option<Count>>> Backward for F {
    fn rest(&mut self, key: &[u64], step: usize) -> Result<Option<Count>> {
        self(key, step)
    }
}
