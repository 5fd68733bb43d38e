//! A plan in words: its name, why it applies, and what stood in the way of a faster one.

use super::{Choice, PathPlan, Plan, TablePlan};
use crate::analyse::local::{Rule, Sweep};
use crate::diagnostic::Source;
use crate::ir::{Spec, VarId};

impl PathPlan {
    fn name(&self) -> &'static str {
        match self {
            PathPlan::Sweep(_) => "sweep",
            PathPlan::Packed(_) => "packed",
            PathPlan::Sparse => "sparse",
        }
    }

    fn reasons(&self, spec: &Spec) -> Vec<String> {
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

impl TablePlan {
    fn name(&self) -> &'static str {
        match self {
            TablePlan::Lattice(_) => "lattice",
            TablePlan::Sparse => "sparse",
        }
    }

    fn reasons(&self, table: usize, spec: &Spec) -> Vec<String> {
        let axis = |&(axis, down): &(usize, bool)| {
            format!(
                "{} {}",
                spec.var(spec.tables[table].parameters[axis].var).name,
                if down { "falling" } else { "rising" }
            )
        };
        vec![match self {
            TablePlan::Lattice(order) => {
                format!("a dense table, filled with {}", order.iter().map(axis).collect::<Vec<_>>().join(", then "))
            }
            TablePlan::Sparse => "only the entries that are needed, in a hash table".into(),
        }]
    }
}

impl<T> Choice<T> {
    fn describe(&self, heading: String, reasons: Vec<String>, source: &Source) -> String {
        let missed = self.missed.iter().map(|(name, obstacle)| {
            let bitdp_runtime::At(line, column) = source.at(obstacle.span);
            format!(
                "not {name}, because {}: line {line}, column {column}: `{}`",
                obstacle.reason,
                source.quote(obstacle.span)
            )
        });
        reasons.into_iter().chain(missed).fold(heading, |text, reason| format!("{text}\n  {reason}"))
    }
}

impl Plan {
    /// The name of each plan in use, the aggregate's first.
    pub fn names(&self) -> Vec<&'static str> {
        let all =
            self.paths.iter().map(|paths| paths.plan.name()).chain(self.tables.values().map(|table| table.plan.name()));
        all.fold(Vec::new(), |names, name| if names.contains(&name) { names } else { [names, vec![name]].concat() })
    }

    pub fn describe(&self, spec: &Spec, source: &Source) -> String {
        let paths = self
            .paths
            .iter()
            .map(|paths| paths.describe(format!("plan: {}", paths.plan.name()), paths.plan.reasons(spec), source));
        let tables = self.tables.iter().map(|(&number, table)| {
            let heading = format!("table {}: {}", spec.tables[number].name, table.plan.name());
            table.describe(heading, table.plan.reasons(number, spec), source)
        });
        let parts: Vec<String> = paths.chain(tables).collect();
        if parts.is_empty() {
            "plan: none, since the spec has no aggregate and no table".into()
        } else {
            parts.join("\n")
        }
    }
}
