//! What a spec asks of its paths, and the answer.

use crate::base::{At, Result};
use crate::value::{big_to_int, Count};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Count,
    CountMod(i64),
    Min,
    Max,
    Any,
    Game,
    Grundy,
}

impl Goal {
    /// What weights are multiplied by so that the best total is the least: 1 for `min`, -1 for `max`, and else 0.
    pub(crate) fn sign(self) -> i64 {
        i64::from(self == Goal::Min) - i64::from(self == Goal::Max)
    }

    pub(crate) fn counts(self) -> bool {
        matches!(self, Goal::Count | Goal::CountMod(_))
    }
}

/// What every plan returns. `None` is "no path" under `min`, `max` and `any`, and "lost" in a game.
pub struct Answer(pub(crate) Option<Count>);

impl Answer {
    pub(crate) fn from_truth(truth: bool) -> Answer {
        Answer(truth.then(Count::default))
    }

    pub fn count(self) -> Count {
        self.0.unwrap_or_default()
    }

    pub fn best(self, at: At) -> Result<Option<i64>> {
        self.0.map(|best| big_to_int(&best, at)).transpose()
    }

    pub fn truth(self) -> bool {
        self.0.is_some()
    }
}
