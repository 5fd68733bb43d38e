//! What is known of a value before the kernel runs, which spares checks and 128-bit arithmetic.

use super::Emitter;
use crate::ir::{Binary, Clause, Expr, Op, Type};

impl Emitter<'_> {
    /// Whether masks of a type fit in 64 bits.
    pub(super) fn is_short(&self, ty: &Type) -> bool {
        let indexes_batches = |width: &Expr| self.filled_widths().iter().any(|filled| self.spec.equal(filled, width));
        ty.width()
            .is_some_and(|width| self.spec.ceiling(width).is_some_and(|most| most <= 64) || indexes_batches(width))
    }

    pub(super) fn note_loops(&self, clauses: &[Clause]) {
        let loops = clauses.iter().filter_map(|clause| Some((clause.var?, clause.expr.clone())));
        self.domains.borrow_mut().extend(loops);
    }

    /// Whether an integer is surely a position of the masks of a type, which are short.
    pub(super) fn is_short_position(&self, position: &Expr, ty: &Type) -> bool {
        let (Op::Var(var), Some(width)) = (&position.op, ty.width().filter(|_| self.is_short(ty))) else {
            return false;
        };
        self.domains.borrow().get(var).is_some_and(|domain| match (&domain.op, &domain.args[..]) {
            (Op::Positions, [mask]) => mask.ty.width().is_some_and(|own| self.spec.equal(own, width)),
            (Op::Range, [low, end]) => matches!(low.op, Op::Int(0..)) && self.spec.equal(end, width),
            _ => false,
        })
    }

    /// Whether both sides of an `if` are cheaper than a mispredicted branch, and read nothing that one side would not.
    /// They may overflow where the spec does not, so this is only for the fast plans of tables, which then decline.
    pub(super) fn is_cheap_choice(&self, condition: &Expr, then: &Expr, otherwise: &Expr) -> bool {
        let has =
            |whole: &Expr, part: &Expr| whole.find(&|other| other.op == part.op && other.key() == part.key()).is_some();
        let lazy = |expr: &Expr| matches!(expr.op, Op::If | Op::Fold(_) | Op::Binary(Binary::Both | Binary::Either));
        let read_anyway = |part: &Expr| has(condition, part) || has(then, part) && has(otherwise, part);
        let plain = matches!(then.ty.item().unwrap_or(&then.ty), Type::Int | Type::Residue(_)) && then.ty.is_plain();
        plain && condition.find(&lazy).is_none() && [then, otherwise].iter().all(|arm| is_cheap(arm, &read_anyway))
    }
}

fn is_cheap(expr: &Expr, read_anyway: &dyn Fn(&Expr) -> bool) -> bool {
    let parts = || expr.args.iter().all(|arg| is_cheap(arg, read_anyway));
    match expr.op {
        Op::Var(_) | Op::Int(_) | Op::List | Op::Binary(Binary::Add | Binary::Sub) => parts(),
        Op::Item if matches!((&expr.args[0].ty, &expr.args[1].op), (Type::Tuple(..), Op::Int(_))) => parts(),
        Op::Entry(_) | Op::Item => read_anyway(expr),
        _ => false,
    }
}
