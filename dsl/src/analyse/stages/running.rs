//! A fold over a range with one fixed end and one that follows the index is a running total.

use super::reduction::Reduction;
use super::{Make, Stager, Transform};
use crate::ir::{Binary, Expr, Op, Shape};

impl Stager<'_> {
    pub(super) fn running(&mut self, fold: &Reduction, expr: &Expr) -> Option<Expr> {
        let (Shape::Int(bounds), [var], span) = (self.along.shape.clone(), &fold.vars()[..], expr.span) else {
            return None;
        };
        let (own, var) = (self.along.var, *var);
        let follows = |expr: &Expr| expr.uses(&|used| used == own);
        let domain = &fold.clauses.iter().find(|clause| clause.var.is_some())?.expr;
        let (Op::Range, [low, end]) = (&domain.op, &domain.args[..]) else { return None };
        let (mut ends, falling) = ([low.clone(), end.clone().plus(-1)], follows(low));
        let (moving, fixed) = (ends[usize::from(!falling)].clone(), ends[usize::from(falling)].clone());
        let offset = self.spec.difference(&moving, &self.spec.read(own, span))?;
        if follows(&fixed) || follows(&fold.body) || fold.filters().any(follows) || !self.may_stage(expr) {
            return None;
        }
        if self.row.iter().any(|&row| fixed.uses(&|used| used == row)) {
            return None;
        }
        ends[usize::from(!falling)] = bounds[usize::from(!falling)].clone().plus(offset);
        let index = self.fresh("place", Shape::Int(ends.into()));
        let body = fold.filtered(fold.filters().cloned().collect(), fold.body.clone());
        let operands = vec![self.operand(&index, &body.substitute(var, &self.spec.read(index.var, span)), false)];
        let (join, complemented) = (fold.join.clone(), [falling, falling, false]);
        let make = Make::Transform { transform: Transform::Running, join, operands, complemented };
        let table = self.add("running", vec![index], Expr::new(Op::None, [], fold.ty.clone(), span), make);
        let some = moving.clone().binary(if falling { Binary::Le } else { Binary::Ge }, fixed);
        Some(fold.finish(fold.filtered(vec![some], Expr::new(Op::Entry(table), [moving], fold.ty.clone(), span))))
    }
}
