//! Chooses how each part of a spec is computed. A plan is a plain value that knows nothing of Rust.

mod describe;
mod paths;
mod tables;

pub(crate) use paths::{Lattice, PathPlan, Transfer};
use tables::TablePlan;

use crate::analyse::Obstacle;
use crate::analyse::forms::conjuncts;
use crate::analyse::normal::Normaliser;
use crate::analyse::pruning::{Pruning, prunings};
use crate::ir::{Expr, Spec, VarId};
use paths::for_paths;
use std::collections::BTreeMap;
use tables::for_group;

/// A plan, and the faster one that was missed, if any was.
#[derive(Debug)]
pub(crate) struct Choice<T> {
    pub plan: T,
    pub missed: Option<(&'static str, Obstacle)>,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub paths: Option<Choice<PathPlan>>,
    /// The conditions of `accept`, one by one.
    pub endings: Vec<Expr>,
    /// For the loops of moves that can skip bindings, by their variables.
    pub prunings: BTreeMap<VarId, Pruning>,
    pub tables: BTreeMap<usize, Choice<TablePlan>>,
}

impl Plan {
    /// The analyses add variables of their own to the spec.
    pub fn new(spec: &mut Spec) -> Plan {
        let mut tables = BTreeMap::new();
        for group in spec.groups().map(Vec::from).collect::<Vec<_>>() {
            tables.extend(group.iter().copied().zip(for_group(&group, spec)));
        }
        let accept = spec.paths().map(|paths| paths.accept.clone());
        let endings = accept.map_or(Vec::new(), |accept| conjuncts(&Normaliser::new(spec).expr(&accept)));
        let prunings = spec.paths().cloned().map(|paths| prunings(&paths, spec)).unwrap_or_default();
        Plan { prunings, paths: spec.paths().cloned().map(|paths| for_paths(&paths, spec)), endings, tables }
    }
}
