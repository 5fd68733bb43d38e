//! Masks with no width of their own. One takes a width where it is used, all the way down through its `!` and `<<`.

use super::Checker;
use crate::diagnostic::Checked;
use crate::ir::{Binary, Expr, Op, Type};
use crate::limits::{MAX_EXPANDED_NODES, MAX_NESTING};

fn has_no_width(expr: &Expr) -> bool {
    matches!(expr.ty, Type::Int | Type::Big | Type::Mask(None))
}

/// An integer such as `0` or `1 << i`, which reads as a mask among masks.
pub(super) fn is_literal_mask(expr: &Expr) -> bool {
    match expr.op {
        Op::Int(0..) | Op::Big(_) => true,
        Op::Not | Op::Binary(Binary::Shl) => is_literal_mask(&expr.args[0]),
        _ => false,
    }
}

pub(super) fn unsized_complement(expr: &Expr) -> Option<&Expr> {
    expr.find(&|expr| expr.op == Op::Not && matches!(expr.ty, Type::Mask(None)))
}

/// A whole expression, in which every `!` must by now have its width.
pub(super) fn settled(expr: Expr) -> Checked<Expr> {
    if expr.ty.depth() > MAX_NESTING {
        return Err(expr.span.last_error(format!("lists are nested deeper than the limit of {MAX_NESTING}")));
    }
    match unsized_complement(&expr) {
        Some(not) => Err(not
            .span
            .error("this mask has no width, so it has no complement")
            .hint("give it one with `as bits(width)`")),
        None => Ok(expr),
    }
}

/// Guards an expression that is copied into each of its uses.
pub(super) fn small_enough(expr: Expr) -> Checked<Expr> {
    if expr.size() <= MAX_EXPANDED_NODES {
        return Ok(expr);
    }
    Err(expr
        .span
        .last_error(format!("with its `let`s written out, this has more than the limit of {MAX_EXPANDED_NODES} terms")))
}

impl Checker<'_> {
    /// The definition of a `let` whose value depends on the width that it is given.
    fn width_dependent_let(&self, expr: &Expr) -> Option<&Expr> {
        let Op::Var(var) = expr.op else { return None };
        self.spec.var(var).definition.as_ref().filter(|_| self.scope.width_dependent.contains(&var))
    }

    pub(super) fn depends_on_width(&self, expr: &Expr) -> bool {
        has_no_width(expr)
            && match expr.op {
                Op::Not | Op::Binary(Binary::Shl) => true,
                Op::Binary(Binary::Shr) => unsized_complement(&expr.args[0]).is_some(),
                Op::Binary(binary) if binary.is_bitwise() => expr.args.iter().any(|arg| self.depends_on_width(arg)),
                Op::If => expr.args[1..].iter().any(|arg| self.depends_on_width(arg)),
                Op::Convert => self.depends_on_width(&expr.args[0]),
                _ => self.width_dependent_let(expr).is_some(),
            }
    }

    /// A position outside the width is an error, unless the mask is only `meeting` one of that width with `&`.
    pub(super) fn give_width(&mut self, mut value: Expr, ty: &Type, meeting: bool) -> Checked<Expr> {
        if !self.depends_on_width(&value) {
            let mask = self.coerce(value, &Type::Mask(None))?;
            return Ok(match mask.op {
                Op::Mask(0) => Expr::empty_mask(ty.clone(), mask.span),
                _ => mask.wrap(if meeting { Op::Cut } else { Op::Convert }, ty.clone()),
            });
        }
        if let Some(definition) = self.width_dependent_let(&value) {
            return small_enough(self.give_width(definition.clone(), ty, meeting)?);
        }
        let masks = match value.op {
            Op::Convert => return self.give_width(value.args.remove(0), ty, meeting),
            Op::If => 1..3,
            Op::Binary(binary) if binary.is_bitwise() => 0..2,
            _ => 0..1,
        };
        let meeting = meeting && value.op != Op::Binary(Binary::Shr);
        let args = value.args.into_iter().enumerate();
        let args =
            args.map(|(index, arg)| if masks.contains(&index) { self.give_width(arg, ty, meeting) } else { Ok(arg) });
        Ok(Expr::new(value.op, args.collect::<Checked<Vec<_>>>()?, ty.clone(), value.span))
    }

    /// A mask for a place that takes any set and asks only whether it is the same: a comparison or an assignment.
    pub(super) fn mask_beside(&mut self, value: Expr, ty: &Type) -> Checked<Expr> {
        let value = self.required(value)?;
        let exact = has_no_width(&value) && !self.depends_on_width(&value);
        self.coerce(value, if exact { &Type::Mask(None) } else { ty })
    }
}
