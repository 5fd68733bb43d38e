//! Folds in which each binding counts for the one entry that is its key, or for every mask that contains its key.

use super::bitwise::{Bitwise, MASKS, relation};
use super::reduction::Reduction;
use super::{Make, Stager, Transform};
use crate::analyse::forms::{bare, beside, conjuncts, equation, polarity};
use crate::ir::{Binary, Clause, Declared, Expr, Op, Spec, Type, VarId};

/// One pass over a fold's bindings.
#[derive(Debug)]
pub(crate) struct Pass {
    /// The loops, and the filters that do not read an index.
    pub clauses: Vec<Clause>,
    /// An integer or a mask for each index.
    pub keys: Vec<Expr>,
    /// What must also hold, once the indices are bound to the keys.
    pub filters: Vec<Expr>,
    pub value: Expr,
}

fn disjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition.op {
        Op::Binary(Binary::Either | Binary::Or) => condition.args.iter().flat_map(disjuncts).collect(),
        _ => vec![condition],
    }
}

/// The one value of `index` for which `side` is `value`.
fn solve(side: &Expr, value: Expr, index: VarId, indices: &dyn Fn(&Expr) -> bool) -> Option<Expr> {
    let side = bare(side);
    let number = || if value.ty.is_mask() { value.clone().wrap(Op::Convert, Type::Int) } else { value.clone() };
    let (inner, value) = match (&side.op, &side.args[..]) {
        (Op::Var(var), _) => return (*var == index).then_some(value),
        (Op::Binary(Binary::Add), [inner, more] | [more, inner]) if !indices(more) => {
            (inner, number().binary(Binary::Sub, more.clone()))
        }
        (Op::Binary(Binary::Sub), [inner, less]) if !indices(less) => {
            (inner, number().binary(Binary::Add, less.clone()))
        }
        (Op::Binary(Binary::Sub), [from, inner]) if !indices(from) => {
            (inner, from.clone().binary(Binary::Sub, number()))
        }
        _ => return None,
    };
    solve(inner, value, index, indices)
}

fn key(filters: &[Expr], index: VarId, indices: &dyn Fn(&Expr) -> bool) -> Option<Expr> {
    let equations = filters.iter().filter_map(equation).filter(|equation| equation.2);
    let mut sides = equations.flat_map(|(a, b, _)| [(a, b), (b, a)]).filter(|(_, value)| !indices(value));
    sides.find_map(|(side, value)| solve(side, bare(value).clone(), index, indices))
}

/// The mask whose positions a filter asks of the index, and whether it asks them of the index's complement.
fn contained(filter: &Expr, index: &Expr, spec: &Spec) -> Option<(Expr, bool)> {
    let reads_index = |expr: &Expr| expr.uses(&|var| index.op == Op::Var(var));
    let (width, fitted) = (index.ty.width()?, |key: Expr| key.wrap(Op::Convert, index.ty.clone()));
    let of_index = |mask: &Expr| match Bitwise::new(spec, width, vec![index.key()]).truth(mask) {
        Some(truth) if truth == MASKS[0] || truth == !MASKS[0] => Some(truth != MASKS[0]),
        _ => None,
    };
    let one_position = |mask, position: &Expr, holds: bool| {
        let bit = fitted(position.clone().bit());
        Some((bit, of_index(mask)? == holds)).filter(|_| !reads_index(position))
    };
    if let (Expr { op: Op::Has, args, .. }, holds) = polarity(filter) {
        return one_position(&args[0], &args[1], holds);
    }
    let (left, right, equal) = equation(filter)?;
    let is_bit = |mask: &Expr| mask.args.first().filter(|bit| mask.op == Op::Cut && bit.op == Op::Bit).cloned();
    let meet = [(left, right), (right, left)]
        .into_iter()
        .find(|(meet, zero)| meet.op == Op::Binary(Binary::And) && zero.op == Op::Mask(0));
    if let Some((mask, bit)) = meet.and_then(|(meet, _)| beside(meet, is_bit)) {
        return one_position(mask, &bit.args[0], !equal);
    }
    let mut other = filter.find(&|expr| !reads_index(expr) && expr.uses(&|_| true))?;
    while matches!(other.op, Op::Convert | Op::Cut | Op::Not) && matches!(other.args[0].ty, Type::Int | Type::Mask(_)) {
        other = &other.args[0];
    }
    let mut bitwise = Bitwise::new(spec, width, vec![index.key(), other.key()]);
    let flips = bitwise.assume(filter).then(|| bitwise.complements(&MASKS[..2], relation::SUBSET))??;
    let key =
        fitted(if other.ty.is_mask() { other.clone() } else { other.clone().wrap(Op::Convert, Type::Mask(None)) });
    Some((if flips[1] { key.not() } else { key }, flips[0]))
}

impl Stager<'_> {
    /// `expr` is the fold as it is written.
    pub(super) fn scatter(&mut self, fold: &Reduction, expr: &Expr) -> Option<Expr> {
        let mut axes: Vec<Declared> =
            self.axes.iter().filter(|axis| expr.uses(&|var| var == axis.var)).cloned().collect();
        axes.sort_by_key(|axis| axis.var == self.along.var);
        let indices = |expr: &Expr| expr.uses(&|var| axes.iter().any(|axis| axis.var == var));
        let (keyed, clauses): (Vec<Clause>, Vec<Clause>) =
            fold.clauses.iter().cloned().partition(|clause| indices(&clause.expr));
        if axes.is_empty() || self.reads_own(expr) || keyed.iter().any(|clause| clause.var.is_some()) {
            return None;
        }
        let filters: Vec<Expr> = keyed.into_iter().map(|clause| clause.expr).collect();
        let pass = |filters: Vec<Expr>| {
            let keys = axes.iter().map(|axis| key(&filters, axis.var, &indices)).collect::<Option<_>>()?;
            Some(Pass { clauses: clauses.clone(), keys, filters, value: fold.body.clone() })
        };
        // Each choice of an `||` has a pass, for the bindings that no earlier choice takes.
        let by_choice = |split: usize| {
            let choices = Some(disjuncts(&filters[split])).filter(|choices| choices.len() <= 8)?;
            let choice = |choice: usize| {
                let earlier = choices[..choice].iter().map(|&earlier| earlier.clone().not()).collect();
                pass(
                    [&filters[..split], &conjuncts(choices[choice]), &filters[split + 1..]]
                        .concat()
                        .into_iter()
                        .chain::<Vec<_>>(earlier)
                        .collect(),
                )
            };
            (0..choices.len()).map(choice).collect::<Option<Vec<_>>>()
        };
        let passes = pass(filters.clone()).map(|only| vec![only]).or_else(|| (0..filters.len()).find_map(by_choice))?;
        let at: Vec<Expr> = axes.iter().map(|axis| self.spec.read(axis.var, expr.span)).collect();
        let table = self.scattered(fold, axes, passes, expr);
        Some(fold.finish(Expr::new(Op::Entry(table), at, fold.ty.clone(), expr.span)))
    }

    fn scattered(&mut self, fold: &Reduction, axes: Vec<Declared>, passes: Vec<Pass>, expr: &Expr) -> usize {
        self.add(
            "by_key",
            axes,
            Expr { ty: fold.ty.clone(), ..expr.clone() },
            Make::Scatter { join: fold.join.clone(), passes },
        )
    }

    /// Scatters by the positions that each binding needs, and then folds over subsets.
    pub(super) fn scatter_subsets(&mut self, fold: &Reduction, expr: &Expr) -> Option<Expr> {
        let (axis, span) = (self.along.clone(), expr.span);
        let (index, reads_index) = (self.spec.read(axis.var, span), |expr: &Expr| expr.uses(&|var| var == axis.var));
        let (mut clauses, mut needs) = (Vec::new(), Vec::new());
        for clause in &fold.clauses {
            match (clause.var, &clause.expr) {
                (_, plain) if !reads_index(plain) => clauses.push(clause.clone()),
                (None, filter) => needs.push(contained(filter, &index, self.spec)?),
                (Some(var), Expr { op: Op::Positions, args, .. }) => {
                    let every =
                        Expr::empty_mask(index.ty.clone(), span).not().wrap(Op::Positions, clause.expr.ty.clone());
                    let has = Expr::new(Op::Has, [args[0].clone(), self.spec.read(var, span)], Type::Bool, span);
                    clauses.push(Clause { var: Some(var), expr: every });
                    needs.push(contained(&has, &index, self.spec)?);
                }
                _ => return None,
            }
        }
        // One loop over the positions costs next to nothing in vector lanes.
        let is_plain = fold.vars().len() == 1 && fold.clauses.iter().any(|clause| clause.expr.op == Op::Positions);
        let complement = needs.first().filter(|_| !is_plain)?.1;
        if needs.iter().any(|need| need.1 != complement)
            || reads_index(&fold.body)
            || !self.may_stage(expr)
            || self.reads_own(expr)
        {
            return None;
        }
        let key = needs.into_iter().map(|need| need.0).reduce(|a, b| a.binary(Binary::Or, b))?;
        let pass = Pass { clauses, keys: vec![key], filters: Vec::new(), value: fold.body.clone() };
        let operands = vec![self.scattered(fold, vec![axis.clone()], vec![pass], expr)];
        let (join, complemented) = (fold.join.clone(), [complement, false, false]);
        let make = Make::Transform { transform: Transform::Subsets, join, operands, complemented };
        let table = self.add("folded", vec![axis], Expr::new(Op::None, [], fold.ty.clone(), span), make);
        Some(fold.finish(Expr::new(Op::Entry(table), [index], fold.ty.clone(), span)))
    }
}
