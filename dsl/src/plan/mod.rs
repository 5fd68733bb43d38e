//! Chooses how each part of a spec is computed. A plan is a plain value that knows nothing of Rust.

mod describe;

use crate::analyse::cubes::{self, Cubes};
use crate::analyse::local::{self, Sweep};
use crate::analyse::normal::Normaliser;
use crate::analyse::order::{self, Order};
use crate::analyse::{Obstacle, Proved};
use crate::ir::{Goal, Item, Paths, Spec};
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) enum PathPlan {
    Sweep(Box<Sweep>),
    Packed(Box<Cubes>),
    Sparse,
}

#[derive(Debug)]
pub(crate) enum TablePlan {
    Lattice(Order),
    Sparse,
}

/// A plan, and the faster one that was missed, if any was.
#[derive(Debug)]
pub(crate) struct Choice<T> {
    pub plan: T,
    pub missed: Option<(&'static str, Obstacle)>,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub paths: Option<Choice<PathPlan>>,
    pub tables: BTreeMap<usize, Choice<TablePlan>>,
}

fn choose<T>(name: &'static str, fast: Proved<T>, otherwise: impl FnOnce() -> T) -> Choice<T> {
    match fast {
        Ok(plan) => Choice { plan, missed: None },
        Err(obstacle) => Choice { plan: otherwise(), missed: Some((name, obstacle)) },
    }
}

impl Plan {
    /// The analyses add variables of their own to the spec.
    pub fn new(spec: &mut Spec) -> Plan {
        let groups = spec
            .items
            .iter()
            .filter_map(|item| if let Item::Tables(group) = item { Some(group.clone()) } else { None });
        let mut tables = BTreeMap::new();
        for group in groups.collect::<Vec<_>>() {
            tables.extend(group.iter().map(|&table| (table, for_table(table, &group, spec))));
        }
        Plan { paths: spec.paths().cloned().map(|paths| for_paths(&paths, spec)), tables }
    }
}

fn for_table(table: usize, group: &[usize], spec: &mut Spec) -> Choice<TablePlan> {
    let body = spec.tables[table].body.clone();
    let body = Normaliser::new(spec).expr(&body);
    choose("lattice", order::order(table, &body, group, spec).map(TablePlan::Lattice), || TablePlan::Sparse)
}

fn for_paths(paths: &Paths, spec: &mut Spec) -> Choice<PathPlan> {
    let normal = Normaliser::new(spec).paths(paths);
    match paths.goal {
        _ if paths.steps.is_some() => {
            let sweep = normal.and_then(|normal| local::sweep(&normal, spec));
            choose("sweep", sweep.map(|sweep| PathPlan::Sweep(sweep.into())), || PathPlan::Sparse)
        }
        Goal::Game => {
            let cubes = normal.and_then(|normal| cubes::cubes(&normal, spec));
            choose("packed", cubes.map(|cubes| PathPlan::Packed(cubes.into())), || PathPlan::Sparse)
        }
        _ => Choice { plan: PathPlan::Sparse, missed: None },
    }
}
