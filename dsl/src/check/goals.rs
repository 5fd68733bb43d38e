//! The kinds of aggregate, with the weights that each takes and the type of its answer.

use super::{Checker, widths::settled};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Expr, Goal, Op, Shape, Type};
use crate::syntax::ast;
use bitdp_runtime::{NO_WEIGHT, Valuation};

const KINDS: [(&str, Goal); 10] = [
    ("count", Goal::Count),
    ("sum", Goal::Valued(Valuation::Sum)),
    ("min", Goal::Min),
    ("max", Goal::Max),
    ("min of max", Goal::Valued(Valuation::Bottleneck(1))),
    ("max of min", Goal::Valued(Valuation::Bottleneck(-1))),
    ("max of product", Goal::Valued(Valuation::Likeliest)),
    ("any", Goal::Any),
    ("game", Goal::Game),
    ("grundy", Goal::Grundy),
];

/// The goal, for reals if one of its weights is.
pub(super) fn over<'a>(goal: Goal, mut weights: impl Iterator<Item = &'a Expr>) -> Goal {
    match goal {
        _ if !weights.any(|weight| matches!(weight.ty.present(), Type::Real)) => goal,
        Goal::Min => Goal::Valued(Valuation::Cost(1)),
        Goal::Max => Goal::Valued(Valuation::Cost(-1)),
        Goal::Valued(Valuation::Bottleneck(sign)) => Goal::Valued(Valuation::RealBottleneck(sign)),
        _ => goal,
    }
}

pub(super) fn answer_type(goal: &Goal) -> Type {
    match goal {
        Goal::Count => Type::Big,
        Goal::CountMod(modulus) => Shape::Residue(modulus.clone()).ty(),
        Goal::Min | Goal::Max | Goal::Valued(Valuation::Bottleneck(_)) => Type::Int.maybe(),
        Goal::Any | Goal::Game => Type::Bool,
        Goal::Grundy => Type::Int,
        Goal::Valued(Valuation::Sum) => Type::Real,
        Goal::Valued(Valuation::Likeliest | Valuation::Cost(_) | Valuation::RealBottleneck(_)) => Type::Real.maybe(),
    }
}

impl Checker<'_> {
    pub(super) fn goal(&mut self, kind: &ast::Name, modulus: Option<&ast::Expr>) -> Checked<Goal> {
        match (KINDS.into_iter().find(|(words, _)| *words == kind.text), modulus) {
            (Some((_, Goal::Count)), Some(modulus)) => self.modulus(modulus).map(Goal::CountMod),
            (Some(_), Some(modulus)) => Err(modulus.span.error("only `count` takes a modulus")),
            (Some((_, goal)), None) => Ok(goal),
            (None, _) => {
                let (error, kinds) =
                    (kind.span.error(format!("there is no aggregate `{}`", kind.text)), KINDS.map(|own| own.0));
                Err(error.hint(format!("the aggregates are: {}", kinds.join(", "))).suggest(&kind.text, kinds))
            }
        }
    }

    /// The integer that engines carry: the weight itself, a residue's remainder, or a real's amount.
    pub(super) fn weight(&mut self, weight: Option<Expr>, goal: &Goal, span: Span) -> Checked<Expr> {
        let Some(mut weight) = weight else { return Ok(goal.unit(span)) };
        if matches!(weight.ty, Type::Bool) {
            weight = self.number(weight)?;
        }
        settled(match (goal, weight.ty.present()) {
            (Goal::Any | Goal::Game | Goal::Grundy, _) => {
                return Err(weight.span.error("`any`, `game` and `grundy` take no weights"));
            }
            (Goal::Count | Goal::CountMod(_), Type::Real) => {
                return Err(self.mismatch("an integer", &weight).hint("for real weights, write `aggregate sum`"));
            }
            (Goal::CountMod(modulus), Type::Residue(_) | Type::Big) => {
                self.coerce(weight, &Shape::Residue(modulus.clone()).ty())?.wrap(Op::Convert, Type::Int)
            }
            (_, Type::Residue(_)) => {
                return Err(self.mismatch("a number", &weight).hint("only `aggregate count mod p` takes residues"));
            }
            (Goal::Valued(Valuation::Bottleneck(_)), _) => {
                let [low, high] = [1 - NO_WEIGHT, NO_WEIGHT - 1].map(|end| Expr::int(end, weight.span));
                let span = weight.span;
                Expr::new(Op::Within, [self.coerce(weight, &Type::Int)?, low, high], Type::Int, span)
            }
            (Goal::Valued(valuation), _) => self.coerce(weight, &Type::Real)?.wrap(Op::Amount(*valuation), Type::Int),
            _ => self.coerce(weight, &Type::Int)?,
        })
    }
}
