//! Finds the folds over all masks of a width that stand outside tables and moves, and so can run in vector lanes.

use super::normal::Normaliser;
use super::stages::{Join, supported};
use super::trace::{Traced, Tracing};
use crate::ir::{Expr, Fold, Item, Op, Spec, Type, VarId};
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Reduction {
    pub join: Join,
    pub mask: VarId,
    /// The fold over the further clauses, at one mask.
    pub part: Expr,
    pub traced: Traced,
}

/// By the variable of their first loop.
pub(crate) fn reductions(spec: &mut Spec) -> BTreeMap<VarId, Reduction> {
    let lets = spec
        .items
        .iter()
        .filter_map(|item| if let Item::Let(var) = item { spec.var(*var).definition.as_ref() } else { None });
    let mut folds = Vec::new();
    for expr in lets.chain(spec.outputs.iter().map(|output| &output.value)) {
        expr.visit(&mut |fold| {
            folds.extend(fold.clauses.first().filter(|first| first.expr.op == Op::Masks).map(|_| fold.clone()))
        });
    }
    folds.iter().filter_map(|fold| Some((fold.clauses[0].var?, reduction(fold, spec)?))).collect()
}

fn reduction(fold: &Expr, spec: &mut Spec) -> Option<Reduction> {
    let (mask, rest) = (fold.clauses[0].var?, &fold.clauses[1..]);
    let join = match (&fold.op, &fold.ty, fold.ty.present()) {
        // Reals are added in order, so each mask may give one at most.
        (Op::Fold(Fold::Sum), Type::Real, _) if rest.iter().all(|clause| clause.var.is_none()) => Join::Sum,
        (Op::Fold(Fold::Sum), _, Type::Int) => Join::Sum,
        (Op::Fold(Fold::Sum), Type::Residue(modulus), _) => Join::SumMod((**modulus).clone()),
        (Op::Fold(Fold::Min), _, Type::Int | Type::Mask(_)) => Join::Min,
        (Op::Fold(Fold::Max), _, Type::Int | Type::Mask(_)) => Join::Max,
        _ => return None,
    };
    let part = Normaliser::new(spec).expr(&Expr { clauses: rest.to_vec(), ..fold.clone() });
    supported(&part, &[], spec).ok()?;
    let traced = Tracing::new(vec![mask], &[], spec).value(&part).ok()?;
    Some(Reduction { join, mask, part, traced })
}
