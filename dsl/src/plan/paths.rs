//! The plan of an aggregate, and the reasons for it.

use super::{Choice, choose};
use crate::analyse::cubes::{self, Cubes};
use crate::analyse::local::{self, Rule, Sweep};
use crate::analyse::normal::Normaliser;
use crate::ir::{Goal, Paths, Spec, VarId};

#[derive(Debug)]
pub(crate) enum PathPlan {
    Sweep(Box<Sweep>),
    Packed(Box<Cubes>),
    Sparse,
}

pub(super) fn for_paths(paths: &Paths, spec: &mut Spec) -> Choice<PathPlan> {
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

impl PathPlan {
    pub(super) fn name(&self) -> &'static str {
        match self {
            PathPlan::Sweep(_) => "sweep",
            PathPlan::Packed(_) => "packed",
            PathPlan::Sparse => "sparse",
        }
    }

    pub(super) fn reasons(&self, spec: &Spec) -> Vec<String> {
        match self {
            PathPlan::Sweep(sweep) => sweep_reasons(sweep, spec),
            PathPlan::Packed(cubes) => vec![
                "a game on one mask whose conditions are patterns of cells: one bit for each position".into(),
                format!(
                    "kinds of pattern: {} for moves, {} that stop play, {} that are not valid",
                    cubes.moves.len(),
                    cubes.stops.len(),
                    cubes.invalid.len()
                ),
                "gives way to sparse on an input with few reachable positions, or with a cell that can change twice"
                    .into(),
            ],
            PathPlan::Sparse => vec!["only the reachable states, in a hash table".into()],
        }
    }
}

fn names(vars: impl Iterator<Item = VarId>, spec: &Spec) -> String {
    vars.map(|var| spec.var(var).name.as_str()).collect::<Vec<_>>().join(", ")
}

fn sweep_reasons(sweep: &Sweep, spec: &Spec) -> Vec<String> {
    let size = |rule: &Rule| {
        format!("a move's automaton: {} states, {} edges", rule.automaton.ends.len(), rule.automaton.edges.len())
    };
    let mut reasons = vec![
        "every condition is local, so a step is taken one column at a time".into(),
        format!("rows: {}", names(sweep.frame.rows.iter().map(|row| row.var), spec)),
    ];
    let counters = sweep.frame.counters.iter().map(|counter| counter.var);
    reasons.extend((counters.len() > 0).then(|| format!("counters: {}", names(counters, spec))));
    reasons.extend(sweep.moves.iter().map(size));
    reasons
}
