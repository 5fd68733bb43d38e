//! Folds in lanes. A loop runs once for the batch, and each lane takes part in the turns that are its own.

use super::Value;
use super::values::is_better;
use super::{Batch, both};
use crate::analyse::forms::conjuncts;
use crate::emit::whole;
use crate::ir::{Binary, Clause, Expr, Fold, Op, Type};
use bitdp_runtime::NONE;
use proc_macro2::Ident;
use quote::quote;

/// A fold's kind, its type and its totals so far.
struct Totals<'a> {
    fold: Fold,
    ty: &'a Type,
    rows: Vec<Ident>,
}

impl Batch<'_> {
    /// `None`, with nothing emitted, if the lanes would loop over different things.
    pub(super) fn fold(&mut self, fold: Fold, expr: &Expr) -> Option<Value> {
        let alike = |clause: &Clause| {
            let domain = &clause.expr;
            let plain = |value: &Expr| !value.ty.width().is_some_and(|width| self.varies(width));
            clause.var.is_none() || !self.varies(domain) || domain.op == Op::Positions && plain(&domain.args[0])
        };
        if !expr.clauses.iter().all(alike) {
            return None;
        }
        if let Some(test) = self.as_mask_test(fold, expr) {
            return Some(self.lower(&test));
        }
        self.emitter.note_loops(&expr.clauses);
        let split = |clause: &Clause| match clause.var {
            Some(_) => vec![clause.clone()],
            None => conjuncts(&clause.expr).into_iter().map(Clause::filter).collect(),
        };
        let empty = match (fold, expr.ty.present()) {
            (Fold::Min | Fold::Max, _) => NONE,
            (Fold::All, _) => 1,
            (_, Type::Real) => bitdp_runtime::real_cell(0.0),
            _ => 0,
        };
        let totals = Totals { fold, ty: &expr.ty, rows: self.declare(&expr.ty, empty) };
        self.turns(&expr.clauses.iter().flat_map(split).collect::<Vec<_>>(), &expr.args[0], &totals);
        let total = self.load(&totals.rows, &expr.ty);
        let (first, on) = (&total.parts[0], &self.on);
        Some(match (fold, &expr.ty) {
            (Fold::Mex, _) => Value::plain(quote!(i64::from(i64::trailing_ones(#first)))),
            (Fold::Sum, Type::Real) => Value::plain(quote!(checks.finite(#first, #on))),
            _ => total,
        })
    }

    /// `any` or `all` of whether a mask has positions that are the same in every lane, as one test against their mask.
    fn as_mask_test(&self, fold: Fold, expr: &Expr) -> Option<Expr> {
        let (negated, body) = (expr.args[0].op == Op::Not, &expr.args[0]);
        let (Fold::Any | Fold::All, Expr { op: Op::Has, args, .. }) =
            (fold, if negated { &body.args[0] } else { body })
        else {
            return None;
        };
        let (mask, inner) = (&args[0], expr.binds().collect::<Vec<_>>());
        let steady = !self.varies(&args[1]) && expr.clauses.iter().all(|clause| !self.varies(&clause.expr));
        if !steady || mask.ty.width().is_none() || mask.uses(&|var| inner.contains(&var)) {
            return None;
        }
        let bit = args[1].clone().bit();
        let positions = Expr::fold(Fold::Union, expr.clauses.clone(), bit, Type::Mask(None), expr.span);
        let deciding = if (fold == Fold::Any) == negated { mask.clone().not() } else { mask.clone() };
        let met = deciding.binary(Binary::And, positions.wrap(Op::Convert, mask.ty.clone()));
        Some(met.binary(
            if fold == Fold::Any { Binary::Ne } else { Binary::Eq },
            Expr::empty_mask(mask.ty.clone(), expr.span),
        ))
    }

    fn turns(&mut self, clauses: &[Clause], body: &Expr, totals: &Totals) {
        let Some((Clause { var, expr }, rest)) = clauses.split_first() else { return self.accumulate(body, totals) };
        let go_on = |this: &mut Self| this.turns(rest, body, totals);
        match (*var, self.varies(expr)) {
            (None, false) => {
                let (condition, block) = (self.emitter.value(expr), self.block(None, go_on));
                self.emit(quote!(if #condition #block));
            }
            (None, true) => {
                let condition = self.part(expr);
                match rest.iter().any(|clause| clause.var.is_some() || self.is_heavy(&clause.expr))
                    || self.is_heavy(body)
                {
                    true => self.guarded(&condition, go_on),
                    false => self.narrowed(&condition, go_on),
                }
            }
            (Some(var), false) => {
                let (name, domain) = (self.emitter.var(var), self.emitter.domain(expr));
                let block = self.block(Some(var), go_on);
                self.emit(quote!(for #name in #domain #block));
            }
            (Some(var), true) => {
                let (name, mask, on, any) =
                    (self.emitter.var(var), self.part(&expr.args[0]), self.on.clone(), self.fresh("any"));
                self.emit(quote!(let mut #any = 0;));
                self.each_lane(quote!(#any |= rt::pick(#on, #mask, 0);));
                let block = self.block(Some(var), |this| this.narrowed(&quote!(rt::lane_has(#mask, #name)), go_on));
                self.emit(quote!(rt::passed(failed)?; for #name in rt::short_positions(rt::index_mask(#any)) #block));
            }
        }
    }

    fn accumulate(&mut self, body: &Expr, Totals { fold, ty, rows }: &Totals) {
        let (new, old, on) = (self.lower(body), self.load(rows, ty), self.on.clone());
        let (a, b) = (&old.parts[0], &new.parts[0]);
        let total = match fold {
            Fold::Min | Fold::Max => {
                let cells = self.encode(&new, ty, false);
                return self.update(rows, &cells, both(&on, &is_better(&new, &old, *fold == Fold::Min)));
            }
            // A sum that is once not finite stays so, and is checked at the end.
            Fold::Sum if matches!(ty, Type::Real) => Value::plain(whole(quote!(#a + #b))),
            Fold::Sum => {
                let present = both(&old.is_present(), &new.is_present());
                let sum = self.narrowed(&present, |this| this.operate(Binary::Add, [a, b], ty.present()));
                Value { present: Some(present), parts: vec![sum] }
            }
            Fold::All => Value::plain(both(a, b)),
            Fold::Mex => Value::plain(whole(quote!(#a | checks.seen(#b, #on)))),
            _ => Value::plain(whole(quote!(#a | #b))),
        };
        let cells = self.encode(&total, ty, false);
        self.update(rows, &cells, on);
    }
}
