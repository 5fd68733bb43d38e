//! Steps that differ in their weights. Moves are listed with the number of a *label* in place of a weight, and at each
//! step only the labels are weighed.

use super::walk::Walk;
use super::{Transfer, PRODUCT_SECONDS};
use crate::algebra::Answer;
use crate::base::{Map, Result, Stack};
use crate::engine::{Attempt, Engine, Forward, Offer, Rows, Stop, Task};
use crate::state::{Expand, Index, Model, Moves};
use std::cell::RefCell;

/// If the first so many steps are of at most so many kinds, each kind has its own product.
const FEW_KINDS: (i64, usize) = (256, 4);
const LABEL_SECONDS: f64 = 5e-9;

type Label<'a> = &'a dyn Fn(&[i64]) -> Result<i64>;
type Append<'a> = &'a dyn Fn(&[u64], i64, &mut Moves, Label) -> Result<()>;

pub struct Labelled<'a> {
    /// With the kinds of the steps as they are, and with those of their labelled moves.
    pub plain: Transfer<'a>,
    pub labelled: Transfer<'a>,
    /// Those of a label.
    pub words: usize,
    /// As the model's.
    pub moves: Append<'a>,
    /// Of a label at a step.
    pub weight: &'a dyn Fn(&[u64], i64) -> Result<i64>,
}

impl Labelled<'_> {
    fn has_few_kinds(&self, task: &Task) -> Result<bool> {
        let steps = 0..task.step_count()?.min(FEW_KINDS.0);
        let kinds: Map<_, _> = steps.map(|step| ((self.plain.kind)(step).ok(), ())).collect();
        Ok(kinds.len() <= FEW_KINDS.1 && !task.run.probes().eager)
    }

    fn walk<T>(&self, task: &Task, finish: impl FnOnce(Walk) -> Attempt<T>) -> Attempt<T> {
        if self.has_few_kinds(task)? {
            return finish(Walk::new(&self.plain, task)?);
        }
        let (labels, words) = (RefCell::new(Index::new(self.words, task.run)?), RefCell::new(Vec::new()));
        let label = |values: &[i64]| {
            let words = &mut *words.borrow_mut();
            words.splice(.., values.iter().map(|&value| value as u64));
            labels.borrow_mut().insert(words).map(|found| found.0 as i64)
        };
        let append = &|key: &[u64], step, moves: &mut Moves| (self.moves)(key, step, moves, &label);
        let weigh = |step: i64, weights: &mut Stack<i64>| {
            let labels = labels.borrow();
            weights.truncate(0);
            labels.keys().chunks(self.words).try_for_each(|label| weights.push((self.weight)(label, step)?))?;
            task.spend(labels.count() as f64 * LABEL_SECONDS)
        };
        let model = Model { moves: Expand::Local { append }, traced: None, ..*task.model };
        // A label is weighed at steps at which no move has it.
        finish(Walk::new(&self.labelled, task)?.labelled(&model, &weigh)).map_err(Stop::speculative)
    }
}

impl Engine for Labelled<'_> {
    fn name(&self) -> &'static str {
        self.plain.name()
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        task.offer_search(PRODUCT_SECONDS, || self.walk(task, |walk| walk.total(task)))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(PRODUCT_SECONDS, || self.walk(task, |walk| walk.row_totals(task, &|key| rows.ending(key))))
    }

    fn offer_terms<'a>(&'a self, task: &'a Task, details: &crate::state::Details) -> Attempt<Offer<'a, Vec<Answer>>> {
        self.plain.offer_terms(task, details)
    }

    fn offer_bound<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, f64>> {
        self.plain.offer_bound(task, rows)
    }
}
