//! Expressions that treat every position of up to three masks alike, as truth tables.
//!
//! Bit `c` of a truth table is a position's value when that position of mask `i` is bit `i` of `c`.

use crate::analyse::forms::{emptiness, polarity};
use crate::ir::{Binary, Expr, Op, Spec, Type};

pub(super) type Truth = u8;

/// The truth table of each mask itself. The first is the table's index.
pub(super) const MASKS: [Truth; 3] = [0xaa, 0xcc, 0xf0];

pub(super) struct Bitwise<'a> {
    pub spec: &'a Spec,
    pub width: &'a Expr,
    /// The key of each mask's expression.
    pub masks: Vec<String>,
    /// The combinations that a position can have.
    pub allowed: Truth,
}

impl<'a> Bitwise<'a> {
    pub fn new(spec: &'a Spec, width: &'a Expr, masks: Vec<String>) -> Self {
        let allowed = MASKS[masks.len()..].iter().fold(Truth::MAX, |allowed, absent| allowed & !absent);
        Bitwise { spec, width, masks, allowed }
    }

    /// Whether an integer is 2^width plus `more`.
    pub fn is_power(&self, expr: &Expr, more: i64) -> bool {
        let (spec, one) = (self.spec, Expr::int(1, expr.span));
        let constant = spec.constant(self.width).filter(|width| (0..62).contains(width));
        let shifted = one.binary(Binary::Shl, self.width.clone());
        let power = Expr::new(Op::Pow, [Expr::int(2, expr.span), self.width.clone()], Type::Int, expr.span);
        let forms = constant.map(|width| Expr::int(1 << width, expr.span)).into_iter().chain([shifted, power]);
        matches!(expr.ty, Type::Int) && forms.into_iter().any(|form| spec.difference(expr, &form) == Some(more))
    }

    pub fn truth(&self, expr: &Expr) -> Option<Truth> {
        let fits = expr.ty.width().is_none_or(|width| self.spec.equal(width, self.width));
        if !fits || !matches!(expr.ty, Type::Int | Type::Mask(_)) {
            return None;
        }
        if let Some(mask) = self.masks.iter().position(|mask| *mask == expr.key()) {
            return Some(MASKS[mask]);
        }
        let arg = |index: usize| self.truth(&expr.args[index]);
        let composed = || match expr.op {
            Op::Mask(0) | Op::Int(0) => Some(0),
            Op::Mask(bits) => self.is_power(&Expr::int(bits.try_into().ok()?, expr.span), -1).then_some(Truth::MAX),
            Op::Full => self.spec.equal(&expr.args[0], self.width).then_some(Truth::MAX),
            Op::Var(var) => self.truth(self.spec.var(var).definition.as_ref().filter(|value| value.size() < 16)?),
            Op::Convert | Op::Cut => arg(0),
            Op::Not if expr.ty.width().is_some() => Some(!arg(0)?),
            Op::Binary(binary) => match (binary, arg(0)?, arg(1)?) {
                (Binary::And, a, b) => Some(a & b),
                (Binary::Or, a, b) => Some(a | b),
                (Binary::Xor, a, b) => Some(a ^ b),
                // With no carry and no borrow.
                (Binary::Add, a, b) if a & b & self.allowed == 0 => Some(a | b),
                (Binary::Sub, a, b) if !a & b & self.allowed == 0 => Some(a ^ b),
                _ => None,
            },
            _ => None,
        };
        if self.is_power(expr, -1) { Some(Truth::MAX) } else { composed() }
    }

    /// The mask that a condition asks about, and whether it is wanted empty.
    pub fn tested(&self, condition: &Expr) -> Option<(Truth, bool)> {
        let (test, holds) = polarity(condition);
        if let Some((mask, if_empty)) = emptiness(test, self.spec) {
            return Some((self.truth(mask)?, if_empty == holds));
        }
        let (Op::Binary(binary), [a, b]) = (&test.op, &test.args[..]) else { return None };
        let (a, b) = (self.truth(a)?, self.truth(b)?);
        // A subset is less than its superset just where they differ.
        let if_equal = match binary {
            Binary::Eq | Binary::Ne => *binary == Binary::Eq,
            Binary::Lt | Binary::Ge if self.same(a & b, a) => *binary == Binary::Ge,
            Binary::Gt | Binary::Le if self.same(a & b, b) => *binary == Binary::Le,
            _ => return None,
        };
        Some((a ^ b, if_equal == holds))
    }

    /// Takes in a condition that asks the same of every position, and says whether it is one.
    pub fn assume(&mut self, condition: &Expr) -> bool {
        let Some((mask, true)) = self.tested(condition) else { return false };
        self.allowed &= !mask;
        true
    }

    pub fn same(&self, a: Truth, b: Truth) -> bool {
        (a ^ b) & self.allowed == 0
    }

    /// The combinations that some expressions take together, as a truth table over them.
    pub fn relation(&self, truths: &[Truth]) -> Truth {
        let seen = |combination: u8| truths.iter().rev().fold(0, |seen, truth| 2 * seen + (truth >> combination & 1));
        (0..8).filter(|combination| self.allowed >> combination & 1 == 1).fold(0, |all, one| all | 1 << seen(one))
    }

    /// Which of the expressions to complement so that they stand in this relation, if some do.
    pub fn complements(&self, truths: &[Truth], relation: Truth) -> Option<[bool; 3]> {
        let choices = [0, 1, 2, 4, 3, 5, 6, 7].map(|choice: u8| [0, 1, 2].map(|mask| choice >> mask & 1 == 1));
        choices.into_iter().find(|flips| {
            let flipped: Vec<Truth> = truths.iter().zip(flips).map(|(&truth, &flip)| flipped(truth, flip)).collect();
            self.relation(&flipped) == relation
        })
    }
}

pub(super) fn flipped(truth: Truth, flip: bool) -> Truth {
    if flip { !truth } else { truth }
}

/// Relations of a mask `s` to `x` and `y`, as truth tables over the three in that order.
pub(super) mod relation {
    use super::{MASKS, Truth};
    const S: Truth = MASKS[0];
    const X: Truth = MASKS[1];
    const Y: Truth = MASKS[2];
    pub const SUBSET: Truth = (S | !X) & !Y;
    pub const TWO_SUBSETS: Truth = S | !(X | Y);
    pub const UNION: Truth = !(S ^ (X | Y));
    pub const XOR: Truth = !(S ^ X ^ Y);
    pub const SPLIT: Truth = UNION & XOR;
}
