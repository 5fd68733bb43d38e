//! A plan in words: its name, why it applies, and what stood in the way of a faster one.

use super::{Choice, Plan};
use crate::diagnostic::{Source, Span};
use crate::ir::Spec;

const FRONTIER: &str = "plan: frontier\n  the spec has choices, so their order and the state are found from the input";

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
        let all = self
            .paths
            .iter()
            .map(|paths| paths.plan.name())
            .chain(self.has_frontier.then_some("frontier"))
            .chain(self.tables.iter().map(|(&number, table)| table.plan.name(number)));
        all.fold(Vec::new(), |names, name| if names.contains(&name) { names } else { [names, vec![name]].concat() })
    }

    /// What has kept the aggregate or a table from a faster plan.
    pub fn obstacles(&self) -> Vec<(Span, String)> {
        let missed =
            self.paths.iter().map(|paths| &paths.missed).chain(self.tables.values().map(|table| &table.missed));
        missed
            .flatten()
            .map(|(name, obstacle)| (obstacle.span, format!("not {name}, because {}", obstacle.reason)))
            .collect()
    }

    pub fn describe(&self, spec: &Spec, source: &Source) -> String {
        let paths = self.paths.iter().map(|paths| {
            let own = paths.describe(format!("plan: {}", paths.plan.name()), paths.plan.reasons(spec), source);
            let general = self.general.iter().flat_map(|general| general.choices(spec));
            general.fold(own, |text, choice| choice.describe(text, Vec::from_iter(choice.plan.clone()), source))
        });
        let tables = self.tables.iter().map(|(&number, table)| {
            let heading = format!("table {}: {}", spec.tables[number].name, table.plan.name(number));
            table.describe(heading, table.plan.reasons(number, spec), source)
        });
        let parts: Vec<String> = paths.chain(self.has_frontier.then(|| FRONTIER.into())).chain(tables).collect();
        if parts.is_empty() {
            "plan: none, since the spec has no aggregate and no table".into()
        } else {
            parts.join("\n")
        }
    }
}
