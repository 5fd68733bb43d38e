//! Steps whose kinds go round, as the columns of a cell-by-cell grid do. Each kind tends to reach states of its own, so
//! each numbers its own, and a layer has no room for those of the others.

use super::Transfer;
use crate::base::{Map, Result, Run};
use crate::state::Index;

/// The steps that are looked at, and the fewest kinds and rounds that they must have.
const SURVEYED: i64 = 1 << 11;
const FEWEST: (usize, i64) = (4, 8);

pub(super) struct Phases<'a> {
    transfer: &'a Transfer<'a>,
    /// The kind whose states are in use, and the states of the others.
    current: Option<String>,
    others: Map<Option<String>, Index<'a>>,
    words: usize,
    run: &'a Run<'a>,
}

impl<'a> Phases<'a> {
    /// `None` unless a kind mostly tells the next, since moves are listed for each two kinds that follow each other.
    pub fn new(transfer: &'a Transfer, steps: i64, words: usize, run: &'a Run) -> Option<Self> {
        let kinds: Vec<_> = (0..steps.min(SURVEYED)).map(|step| (transfer.kind)(step).ok()).collect();
        let [kinds_met, pairs] = [1, 2].map(|len| kinds.windows(len).map(|run| (run, ())).collect::<Map<_, _>>().len());
        let go_round =
            kinds_met >= FEWEST.0 && 4 * pairs <= 5 * kinds_met && FEWEST.1 * kinds_met as i64 <= kinds.len() as i64;
        let current = kinds.into_iter().next()?;
        (go_round || run.probes().eager && steps % 2 == 0).then(|| Phases {
            transfer,
            current,
            others: Map::default(),
            words,
            run,
        })
    }

    /// A text that differs for steps that lead to different kinds.
    pub fn with_next(&self, kind: String, step: i64) -> String {
        format!("{kind}\n{:?}", (self.transfer.kind)(step + 1).ok())
    }

    /// Makes `states` those that paths reach before this step.
    pub fn turn_to(&mut self, step: i64, states: &mut Index<'a>) -> Result<()> {
        let kind = (self.transfer.kind)(step.max(0)).ok();
        if kind != self.current {
            let own = self.others.remove(&kind).map_or_else(|| Index::new(self.words, self.run), Ok)?;
            self.others.insert(std::mem::replace(&mut self.current, kind), std::mem::replace(states, own));
        }
        Ok(())
    }
}
