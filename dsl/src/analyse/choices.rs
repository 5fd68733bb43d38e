//! Finds the values that come from a choice: a `min` or a `max` whose binding, or whose entry, is worth showing.

use crate::ir::{Expr, Fold, Item, Op, Spec, Type, VarId};
use std::collections::BTreeSet;

/// Something that is defined once and read in many places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Table(usize),
    Function(usize),
    Let(VarId),
}

impl Source {
    pub fn of(expr: &Expr) -> Option<Source> {
        match expr.op {
            Op::Entry(table) => Some(Source::Table(table)),
            Op::Call(function) => Some(Source::Function(function)),
            Op::Var(var) => Some(Source::Let(var)),
            _ => None,
        }
    }

    pub fn body(self, spec: &Spec) -> Option<&Expr> {
        match self {
            Source::Table(table) => Some(&spec.tables[table].body),
            Source::Function(function) => Some(&spec.functions[function].body),
            Source::Let(var) => spec.var(var).definition.as_ref(),
        }
    }
}

/// The sources that choose.
#[derive(Debug, Default)]
pub(crate) struct Choices(BTreeSet<Source>);

/// The parts that a value is made of, as against those that only steer it.
pub(crate) fn ingredients(expr: &Expr) -> Vec<&Expr> {
    let named = expr.clauses.iter().filter(|clause| clause.only_names()).map(|clause| &clause.expr.args[0]);
    match expr.op {
        _ if matches!(expr.ty.present(), Type::Bool) => Vec::new(),
        Op::Entry(_) => Vec::new(),
        Op::Item | Op::Within | Op::Sized => vec![&expr.args[0]],
        _ => named.chain(&expr.args).collect(),
    }
}

/// A mask's first position is a `min` too, but no choice of the spec's.
pub(crate) fn is_choice(expr: &Expr) -> bool {
    match expr.op {
        Op::Fold(Fold::Min | Fold::Max) => super::trace::positions_given(expr).is_none(),
        Op::Least | Op::Greatest => expr.find(&|part| matches!(part.op, Op::Entry(_))).is_some(),
        _ => false,
    }
}

impl Choices {
    pub fn new(spec: &Spec) -> Choices {
        let mut choices = Choices::default();
        for item in &spec.items {
            let group: Vec<Source> = match item {
                Item::Let(var) => vec![Source::Let(*var)],
                Item::Function(function) => vec![Source::Function(*function)],
                Item::Tables(group) => group.iter().map(|&table| Source::Table(table)).collect(),
                _ => Vec::new(),
            };
            if group.iter().any(|source| source.body(spec).is_some_and(|body| choices.chooses(body))) {
                choices.0.extend(group);
            }
        }
        choices
    }

    pub fn has(&self, source: Source) -> bool {
        self.0.contains(&source)
    }

    pub fn chooses(&self, expr: &Expr) -> bool {
        let is_own = is_choice(expr) || Source::of(expr).is_some_and(|source| self.has(source));
        is_own && !matches!(expr.ty.present(), Type::Bool)
            || ingredients(expr).into_iter().any(|part| self.chooses(part))
    }
}
