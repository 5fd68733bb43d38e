//! Counters that are in both halves of a state.
//!
//! A wide counter that every stage adds to would multiply the rows by its range. So its sum stays in the passive half, and
//! the active half has only what it has gained since the cut. Its limits wait until the two are added.

use crate::engine::frontier::fields::Field;
use crate::engine::frontier::ops::{Limits, Op};
use crate::engine::frontier::plan::{Plan, Stage};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone)]
pub struct SplitCounter {
    pub entity: usize,
    field: Field,
    /// Those of the latest addition.
    limits: Limits,
}

/// Those that hold at any time.
fn lasting(limits: &Limits) -> Limits {
    Limits { alive: [0, limits.alive[1]], kept: [0, limits.kept[1]], ..*limits }
}

impl SplitCounter {
    /// `None` unless these stages add to a wide counter, and do nothing else with it.
    pub fn new(entity: usize, plan: &Plan, stages: Range<usize>) -> Option<SplitCounter> {
        let (mut found, mut named) = (None, Vec::new());
        for op in plan.stages[stages].iter().flat_map(|stage| &stage.ops) {
            match op {
                Op::Count(own, _, limits) if *own == entity => {
                    found = Some(limits.classes.is_none().then(|| lasting(limits))?)
                }
                _ => op.name_entities(&mut named),
            }
        }
        Some(SplitCounter {
            entity,
            field: plan.fields.of[entity],
            limits: found.filter(|_| !named.contains(&entity))?,
        })
    }

    pub fn read(&self, key: &[u64]) -> u64 {
        self.field.read(key[self.field.word])
    }

    /// Moves its field from one key to another, where that is 0.
    pub fn shift(&self, from: &mut [u64], to: &mut [u64]) {
        self.copy(from, to);
        from[self.field.word] &= !(self.field.ones << self.field.shift);
    }

    pub fn copy(&self, from: &[u64], to: &mut [u64]) {
        to[self.field.word] |= from[self.field.word] & self.field.ones << self.field.shift;
    }

    /// Adds its field in `more` to that in `key`, and says whether the state lives.
    pub fn add(&self, key: &mut [u64], more: &[u64]) -> bool {
        let (sum, dies) = self.limits.applied(self.read(key) + self.read(more));
        key[self.field.word] = self.field.written(key[self.field.word], sum);
        !dies
    }
}

/// A stage as the active half takes it.
pub fn of_gains<'s>(stage: &'s Stage, counters: &[SplitCounter]) -> Cow<'s, Stage> {
    let mut stage = Cow::Borrowed(stage);
    for counter in counters {
        for op in &mut stage.to_mut().ops {
            match op {
                Op::Count(entity, _, limits) if *entity == counter.entity => *limits = lasting(limits),
                _ => {}
            }
        }
    }
    stage
}

/// Notes that the active half has taken these stages.
pub fn note_limits(stages: &[Stage], counters: &mut [SplitCounter]) {
    for op in stages.iter().flat_map(|stage| &stage.ops) {
        let Op::Count(entity, _, limits) = op else { continue };
        counters.iter_mut().filter(|own| own.entity == *entity).for_each(|own| own.limits = *limits);
    }
}
