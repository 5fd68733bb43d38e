//! Proves properties of the IR, from which a plan is chosen. Nothing here looks at names.

pub(crate) mod automaton;
mod bdd;
pub(crate) mod choices;
pub(crate) mod cubes;
mod digits;
mod disjoint;
pub(crate) mod forms;
pub(crate) mod growth;
pub(crate) mod in_part;
pub(crate) mod labels;
pub(crate) mod listing;
pub(crate) mod local;
pub(crate) mod normal;
pub(crate) mod order;
pub(crate) mod positions;
pub(crate) mod pruning;
pub(crate) mod recurrence;
pub(crate) mod reductions;
pub(crate) mod signs;
mod simplify;
pub(crate) mod stages;
pub(crate) mod steps;
pub(crate) mod trace;
mod windows;

use crate::diagnostic::Span;

/// Why a property does not hold, and the expression that stands in its way.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub span: Span,
    pub reason: &'static str,
}

pub(crate) type Proved<T> = Result<T, Obstacle>;

pub(crate) fn obstacle<T>(span: Span, reason: &'static str) -> Proved<T> {
    Err(Obstacle { span, reason })
}
