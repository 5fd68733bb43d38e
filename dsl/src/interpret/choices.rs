//! Aggregates over choices, by plain search: each unknown in turn takes each value, and a condition is tested as soon
//! as all that it reads has one.

use super::totals::{Total, Totals};
use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::{Rule, Rules};
use bitdp_runtime::{self as rt, Multigraph, Result};

/// A rule, with the values of its clauses' variables.
type Binding<'r> = (&'r Rule, Vec<Value>);

struct Declared {
    first: usize,
    /// The least value of each index, and the greatest.
    indices: Vec<[i64; 2]>,
    over: Option<(Multigraph, bool)>,
}

#[derive(Default)]
pub(super) struct Choices {
    declared: Vec<Declared>,
    /// The least value of each unknown, and the greatest.
    ranges: Vec<[i64; 2]>,
    /// Those of the first unknowns.
    values: Vec<i64>,
    /// The unknown with no value yet at which an evaluation has stopped.
    pub awaited: Option<usize>,
}

impl Choices {
    pub fn graph(&self, choice: usize) -> (Multigraph, bool) {
        self.declared[choice].over.clone().expect("the checker asks this only of a graph's choice")
    }
}

struct Search<'r> {
    conditions: Vec<Binding<'r>>,
    weights: Vec<Binding<'r>>,
    /// For each number of unknowns, the conditions to test once so many have values.
    waiting: Vec<Vec<usize>>,
    totals: &'r Totals<'r>,
    total: Total,
}

impl Machine<'_> {
    pub(super) fn choose(&mut self, number: usize) -> Result<()> {
        let choice = &self.spec.choices[number];
        if number == 0 {
            self.choices = Choices::default();
        }
        let mut ends =
            |range: &crate::ir::Expr| Ok([self.int(&range.args[0])?, self.int(&range.args[1])?.saturating_sub(1)]);
        let indices = choice.indices.iter().map(&mut ends).collect::<Result<Vec<_>>>()?;
        let (values, first) = ([self.int(&choice.values[0])?, self.int(&choice.values[1])?], self.choices.ranges.len());
        let count = self.checked(choice.span, |at| rt::unknown_count(&indices, values, first, at))?;
        let graph = choice.over.as_ref().map(|(graph, _)| self.eval(graph)).transpose()?;
        let over = if let (Some(Value::Graph(graph)), Some((_, has_edges))) = (graph, &choice.over) {
            Some((graph, *has_edges))
        } else {
            None
        };
        self.memory.grow(64 * count as u128)?;
        self.choices.ranges.resize(first + count, values);
        self.choices.declared.push(Declared { first, indices, over });
        Ok(())
    }

    pub(super) fn chosen(&mut self, choice: usize, indices: &[i64], span: Span) -> Result<i64> {
        let (declared, mut place) = (&self.choices.declared[choice], 0);
        for (&index, &[low, high]) in indices.iter().zip(&declared.indices) {
            let index = self.checked(span, |at| rt::within(index, low, high, at))?;
            place = place * (high - low + 1) + index - low;
        }
        let unknown = declared.first + place as usize;
        self.choices
            .values
            .get(unknown)
            .copied()
            .ok_or_else(|| (self.choices.awaited = Some(unknown), rt::declined()).1)
    }

    fn bindings<'r>(&mut self, rules: &'r [Rule]) -> Result<Vec<Binding<'r>>> {
        let mut bindings = Vec::new();
        for rule in rules {
            self.each(&rule.clauses, &mut |this| {
                let values = rule.clauses.iter().filter_map(|clause| Some(this.vars[clause.var?.0].clone()));
                let binding = bindings.push_mut((rule, Vec::from_iter(values)));
                this.memory.grow(64 + binding.1.iter().map(Value::bytes).sum::<u128>()).map(|()| true)
            })?;
        }
        Ok(bindings)
    }

    /// `None` if a guard does not hold.
    fn rule_value(&mut self, (rule, values): &Binding) -> Result<Option<Value>> {
        rule.clauses
            .iter()
            .filter_map(|clause| clause.var)
            .zip(values)
            .for_each(|(var, value)| self.vars[var.0] = value.clone());
        let mut value = None;
        self.each(&rule.guards, &mut |this| this.eval(&rule.expr).map(|own| value.replace(own).is_none()))?;
        Ok(value)
    }

    /// `failure` is that of a condition so far. It is raised only if no other rejects the choices.
    fn search(&mut self, search: &mut Search, mut failure: Option<rt::Error>) -> Result<()> {
        self.run.tick(None)?;
        let (depth, mut postponed, mut holds) = (self.choices.values.len(), Vec::new(), true);
        for condition in search.waiting[depth].clone() {
            match (self.rule_value(&search.conditions[condition]), self.choices.awaited.take()) {
                (_, Some(unknown)) => search.waiting[*postponed.push_mut(unknown + 1)].push(condition),
                (Ok(value), _) => holds = value.is_none_or(|value| value.is_true()),
                (Err(error), _) if error.kind() == rt::ErrorKind::Evaluation => failure = failure.or(Some(error)),
                (Err(error), _) => return Err(error),
            }
            if !holds {
                break;
            }
        }
        match self.choices.ranges.get(depth) {
            _ if !holds => {}
            Some(&[low, high]) => {
                for value in low..=high {
                    self.choices.values.push(value);
                    self.search(search, failure.clone())?;
                    self.choices.values.pop();
                }
            }
            None => failure.map_or_else(|| self.add_solution(search), Err)?,
        }
        for depth in postponed {
            search.waiting[depth].pop();
        }
        Ok(())
    }

    fn add_solution(&mut self, search: &mut Search) -> Result<()> {
        let (totals, mut own) = (search.totals, Some(search.totals.empty_path()));
        for weight in &search.weights {
            if let Some(amount) = self.rule_value(weight)?.and_then(|amount| amount.wide()) {
                let before = own.take();
                totals.add(&mut own, &before, &amount);
            }
        }
        totals.add(&mut search.total, &own, &totals.goal.unit_amount().into());
        Ok(())
    }

    pub(super) fn aggregate_choices(&mut self, rules: &Rules) -> Result<Value> {
        let totals = &self.totals(&rules.goal)?;
        let (conditions, weights) = (self.bindings(&rules.conditions)?, self.bindings(&rules.weights)?);
        if self.choices.ranges.len() > MAX_DEPTH {
            return Err(self.at(rules.span).fault(format_args!("the interpreter's limit is {MAX_DEPTH} unknowns")));
        }
        let mut waiting = vec![Vec::new(); self.choices.ranges.len() + 1];
        waiting[0].extend(0..conditions.len());
        let mut search = Search { conditions, weights, waiting, totals, total: None };
        self.search(&mut search, None)?;
        self.answer(search.total, totals, rules.answer, rules.span)
    }
}

/// The search recurses once for each unknown.
const MAX_DEPTH: usize = 1 << 14;
