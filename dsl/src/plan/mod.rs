//! Chooses how each part of a spec is computed. A plan is a plain value that knows nothing of Rust.

mod describe;
mod paths;
mod tables;

pub(crate) use paths::{General, Lattice, PathPlan, Transfer};
use tables::TablePlan;

use crate::analyse::Obstacle;
use crate::analyse::forms::conjuncts;
use crate::analyse::normal::Normaliser;
use crate::analyse::pruning::{Pruning, own_tests, prunings};
use crate::analyse::reductions::{Reduction, reductions};
use crate::analyse::signs::{is_even, only_rises};
use crate::ir::{Expr, Op, Paths, Spec, VarId};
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
    /// Whether the spec has choices, whose plan is made from the input.
    pub has_frontier: bool,
    pub general: Option<General>,
    /// Whether no weight of a move or of an ending is negative.
    pub only_rises: bool,
    pub is_even: bool,
    /// The conditions of `accept`, one by one.
    pub endings: Vec<Expr>,
    /// For the loops of moves that can skip bindings, by their variables.
    pub prunings: BTreeMap<VarId, Pruning>,
    pub own_tests: BTreeMap<VarId, Vec<Expr>>,
    /// The folds outside tables that run in vector lanes, by their first variables.
    pub reductions: BTreeMap<VarId, Reduction>,
    pub tables: BTreeMap<usize, Choice<TablePlan>>,
}

impl Plan {
    /// The analyses add variables of their own to the spec.
    pub fn new(spec: &mut Spec) -> Plan {
        let written = spec.paths().cloned();
        let prunings = written.as_ref().map(|paths| prunings(paths, spec)).unwrap_or_default();
        let own_tests = written.as_ref().map(|paths| own_tests(paths, spec)).unwrap_or_default();
        let paths = written.as_ref().map(|paths| for_paths(paths, spec));
        let is_swept = matches!(paths, Some(Choice { plan: PathPlan::Sweep(..), .. }));
        // No table rivals a sweep over whole rows. With few moves from a state, one does.
        let is_row = |domain: &Expr| match domain.op {
            Op::Masks => spec.constant(&domain.args[0]).is_none(),
            _ => matches!(domain.op, Op::Subsets | Op::Lists),
        };
        let has_rows =
            |paths: &Paths| paths.transitions.iter().flat_map(|one| &one.clauses).any(|clause| is_row(&clause.expr));
        let general = written.filter(|written| !is_swept || !has_rows(written)).map(|written| {
            let mut loops = written.transitions.iter().flat_map(|one| &one.clauses).filter_map(|clause| clause.var);
            paths::general(&written, loops.any(|var| prunings.contains_key(&var)), spec)
        });
        let tabled = general.iter().flat_map(|general| &general.tabled);
        let (mut tables, mut read_by_size) =
            (BTreeMap::new(), Vec::from_iter(tabled.flat_map(|tabled| tabled.staged.read_by_size())));
        for group in spec.groups().map(Vec::from).collect::<Vec<_>>().into_iter().rev() {
            let plans = for_group(&group, group.iter().any(|table| read_by_size.contains(table)), spec);
            read_by_size.extend(plans[0].plan.staged.iter().flat_map(|staged| staged.read_by_size()));
            tables.extend(group.iter().copied().zip(plans));
        }
        let accept = spec.paths().map(|paths| paths.accept.clone());
        let endings = accept.map_or(Vec::new(), |accept| conjuncts(&Normaliser::new(spec).expr(&accept)));
        let only_rises = spec.paths().is_some_and(|paths| only_rises(paths, spec));
        let is_even = spec.paths().is_some_and(|paths| is_even(paths, spec));
        Plan {
            has_frontier: !spec.choices.is_empty(),
            only_rises,
            is_even,
            prunings,
            own_tests,
            reductions: reductions(spec),
            paths,
            general,
            endings,
            tables,
        }
    }
}
