//! The language's operations on terms. Each adds a check only where the bounds of its operands leave a doubt.

use super::graph::{Id, ONE, ZERO};
use super::op::{Op, MAX_DIVIDED};
use super::trace::{Shape, Term, Tracer};
use super::Bounds;
use crate::algebra::Valuation;
use crate::value::real::{to_bits, MODERATE};

/// Reals that are stored or checked are below 2 to this power, so that a product of three is finite with no check.
const SAFE_EXPONENT: i32 = 330;

/// The power of a real that may not be finite.
const UNCHECKED: i32 = 1024;

/// The bounds of their sizes, as cells.
pub(crate) const SAFE_REALS: Bounds =
    Bounds { low: 0, high: ((SAFE_EXPONENT as i64 + 1023) << 52) - 1, ones: i64::MAX };

/// A power of two that is above the size of the real with these bits.
pub(crate) fn exponent(bits: i64) -> i32 {
    ((bits >> 52 & 0x7ff) as i32 - 1022).clamp(0, UNCHECKED)
}

impl Tracer<'_> {
    fn wrapping(&self, op: Op, a: Term, b: Term) -> Term {
        Term::int(self.graph().apply(op, a.id(), b.id()))
    }

    fn constant(&self, value: Term) -> Option<i64> {
        self.graph().value(value.id())
    }

    pub(crate) fn bounds(&self, value: Term) -> Bounds {
        self.graph().bounds(value.id())
    }

    pub(crate) fn assume(&self, value: Term, low: i64, high: i64) -> Term {
        Term::int(self.graph().assume(value.id(), Bounds::new(low, high)))
    }

    pub fn within(&self, value: Term, low: i64, high: i64) -> Term {
        Term::int(self.graph().within(value.id(), [low, high], self.on.get()))
    }

    /// `within`, where lanes have no room for other values.
    fn limited(&self, value: Term, low: i64, high: i64) -> Term {
        Term::int(self.graph().check(value.id(), [low, high], self.on.get(), false))
    }

    /// Checks that a real is below 2 to the `SAFE_EXPONENT`.
    pub(super) fn safe(&self, real: Term) -> Term {
        if matches!(real.0, Shape::Real(_, own) if own > SAFE_EXPONENT) {
            self.limited(self.abs(real), 0, SAFE_REALS.high);
            return Term(Shape::Real(real.id(), SAFE_EXPONENT));
        }
        real
    }

    /// Checks a real before an operation that would hide its being infinite. Sums and products do not hide that.
    pub(super) fn finite(&self, real: Term) -> Term {
        if matches!(real.0, Shape::Real(_, UNCHECKED)) {
            self.safe(real)
        } else {
            real
        }
    }

    fn arithmetic(&self, [op, on_reals]: [Op; 2], a: Term, b: Term) -> Term {
        if let (Shape::Real(a, one), Shape::Real(b, other)) = (a.0, b.0) {
            let power = match op {
                Op::Mul => one + other,
                Op::Div => one + SAFE_EXPONENT,
                _ => one.max(other) + 1,
            };
            // Many quotients have one divisor, or a constant one, so it is that which is checked.
            if op == Op::Div {
                let least = (1023 - i64::from(SAFE_EXPONENT)) << 52;
                self.within(self.abs(Term(Shape::Real(b, other))), least, f64::MAX.to_bits() as i64);
            }
            return Term(Shape::Real(self.graph().compute(on_reals, a, b), power.min(UNCHECKED)));
        } else if op == Op::Div {
            let [a, b] = [a, b].map(|operand| self.limited(operand, -MAX_DIVIDED, MAX_DIVIDED));
            self.within(self.ne(b, Term::int(ZERO)), 1, 1);
            return match self.constant(b).filter(|&by| by > 0 && by & (by - 1) == 0 && self.bounds(a).low >= 0) {
                Some(by) => self.shr(a, self.of(i64::from(by.ilog2()))),
                None => self.wrapping(op, a, b),
            };
        } else if self.graph().fits(op, a.id(), b.id()) {
            return self.wrapping(op, a, b);
        }
        let result = Term::int(self.graph().compute(op, a.id(), b.id()));
        if op == Op::Mul {
            let estimate = self.mul(self.real(a), self.real(b));
            self.limited(self.abs(estimate), 0, 9.2e18f64.to_bits() as i64);
        } else {
            let other = if op == Op::Add { self.xor(b, result) } else { self.xor(a, b) };
            self.limited(self.and(self.xor(a, result), other), 0, i64::MAX);
        }
        result
    }

    pub fn add(&self, a: Term, b: Term) -> Term {
        self.arithmetic([Op::Add, Op::RealAdd], a, b)
    }

    pub fn sub(&self, a: Term, b: Term) -> Term {
        self.arithmetic([Op::Sub, Op::RealSub], a, b)
    }

    pub fn mul(&self, a: Term, b: Term) -> Term {
        self.arithmetic([Op::Mul, Op::RealMul], a, b)
    }

    pub fn square(&self, a: Term) -> Term {
        self.mul(a, a)
    }

    pub fn div(&self, a: Term, b: Term) -> Term {
        self.arithmetic([Op::Div, Op::RealDiv], a, b)
    }

    pub fn rem(&self, a: Term, b: Term) -> Term {
        let [own, by] = [a, b].map(|operand| self.bounds(operand));
        let most = by.high.max(by.low.saturating_neg()).max(1) - 1;
        if own.is_within(0, by.low.saturating_sub(1)) {
            return a;
        } else if own.low >= 0 && by.low == by.high && by.low > 0 && by.low & most == 0 {
            return self.and(a, self.of(most));
        }
        let taken = self.wrapping(Op::Mul, self.div(a, b), b);
        let rest = Term::int(self.graph().compute(Op::Sub, a.id(), taken.id()));
        self.assume(rest, own.low.clamp(-most, 0), own.high.clamp(0, most))
    }

    pub fn abs(&self, value: Term) -> Term {
        if let Shape::Real(_, power) = value.0 {
            let all = self.of(i64::MAX);
            return Term(Shape::Real(self.graph().compute(Op::And, value.id(), all.id()), power));
        }
        let negated = self.sub(Term::int(ZERO), value);
        let size = self.graph().compute3(Op::MaxIf, [ONE, value.id(), negated.id()]);
        self.assume(Term::int(size), 0, i64::MAX)
    }

    pub fn real(&self, int: Term) -> Term {
        Term(Shape::Real(self.graph().compute(Op::ToReal, int.id(), ZERO), 64))
    }

    /// `Valuation::amount`.
    pub fn amount(&self, weight: Term, valuation: Valuation) -> Term {
        let bits = Term::int(self.add(self.safe(weight), self.of(0.0)).id());
        match valuation {
            Valuation::Sum | Valuation::Cost(_) | Valuation::Bottleneck(_) => bits,
            Valuation::Likeliest => self.limited(bits, 0, i64::MAX),
            Valuation::RealBottleneck(_) => self.xor(bits, self.and(self.shr(bits, self.of(63)), self.of(i64::MAX))),
        }
    }

    /// As the function of this name on one real.
    pub fn moderate(&self, real: Term, may_be_negative: bool) -> Term {
        let [least, most] = MODERATE.map(to_bits);
        let size = Term::int(if may_be_negative { self.abs(real) } else { real }.id());
        self.limited(self.select(self.ne(size, Term::int(ZERO)).id(), size, self.of(least)), least, most);
        Term(Shape::Real(real.id(), exponent(most)))
    }

    /// By insertion, which has no branch on the items.
    pub fn sorted(&self, list: Term) -> Term {
        let mut items = self.items(list);
        for place in (1..items.len()).flat_map(|end| (0..end).rev()).take_while(|_| self.spend(1).is_ok()) {
            let (first, second) = (items[place], items[place + 1]);
            [items[place], items[place + 1]] =
                [true, false].map(|least| self.open(self.better(least, first, second)).1);
        }
        self.list(&items)
    }

    pub fn residue(&self, int: Term, p: i64) -> Term {
        let (rest, modulus) = (self.rem(int, self.of(p)), self.of(p));
        let is_negative = self.lt(rest, Term::int(ZERO));
        let raised = self.graph().compute3(Op::AddIf, [is_negative.id(), rest.id(), modulus.id()]);
        self.assume(Term::int(raised), 0, p - 1)
    }

    fn modular(&self, op: Op, a: Id, b: Id, p: i64) -> Term {
        let p = self.of(p).id();
        Term::int(self.graph().compute3(op, [a, b, p]))
    }

    pub fn mod_add(&self, a: Term, b: Term, p: i64) -> Term {
        self.modular(Op::AddMod, a.id(), b.id(), p)
    }

    pub fn mod_sub(&self, a: Term, b: Term, p: i64) -> Term {
        let negated = self.select(self.ne(b, Term::int(ZERO)).id(), self.sub(self.of(p), b), b);
        self.mod_add(a, self.assume(negated, 0, p - 1), p)
    }

    pub fn mod_mul(&self, a: Term, b: Term, p: i64) -> Term {
        self.modular(Op::MulMod, a.id(), b.id(), p)
    }

    pub fn and(&self, a: Term, b: Term) -> Term {
        if [a, b].iter().all(|&operand| self.bounds(operand).is_within(0, 1)) {
            return Term::int(self.graph().both(a.id(), b.id()));
        }
        self.wrapping(Op::And, a, b)
    }

    pub fn or(&self, a: Term, b: Term) -> Term {
        self.wrapping(Op::Or, a, b)
    }

    pub fn xor(&self, a: Term, b: Term) -> Term {
        self.wrapping(Op::Xor, a, b)
    }

    pub fn not(&self, condition: Term) -> Term {
        Term::int(self.graph().not(condition.id()))
    }

    pub fn shl(&self, int: Term, by: Term) -> Term {
        let by = self.limited(self.within(by, 0, i64::MAX), 0, 63);
        if self.graph().fits(Op::Shl, int.id(), by.id()) {
            return self.wrapping(Op::Shl, int, by);
        }
        let shifted = Term::int(self.graph().compute(Op::Shl, int.id(), by.id()));
        self.limited(self.eq(self.shr(shifted, by), int), 1, 1);
        shifted
    }

    pub fn shr(&self, int: Term, by: Term) -> Term {
        self.wrapping(Op::Shr, int, self.within(by, 0, i64::MAX))
    }

    /// `<<` on a mask whose width has the positions `all`.
    pub fn shift_up(&self, mask: Term, by: Term, all: crate::value::Mask) -> Term {
        self.and(self.wrapping(Op::Shl, mask, self.within(by, 0, i64::MAX)), self.of(all))
    }

    /// The mask, which must have no position outside `all`.
    pub fn fit(&self, mask: Term, all: crate::value::Mask) -> Term {
        self.within(mask, 0, all.0.min(i64::MAX as u128) as i64)
    }

    pub fn bit(&self, position: Term) -> Term {
        self.shl(Term::int(ONE), self.limited(self.within(position, 0, i64::MAX), 0, 62))
    }

    pub fn full(&self, count: Term) -> Term {
        self.sub(self.bit(count), Term::int(ONE))
    }

    pub fn has(&self, mask: Term, position: Term, width: i64) -> Term {
        let position = self.within(position, 0, width - 1);
        match self.constant(position) {
            Some(0..=62) => self.ne(self.and(mask, self.bit(position)), Term::int(ZERO)),
            _ => self.and(self.shr(mask, position), Term::int(ONE)),
        }
    }

    pub fn lowest(&self, mask: Term) -> Term {
        self.and(mask, self.sub(Term::int(ZERO), mask))
    }

    pub fn popcount(&self, mask: Term) -> Term {
        self.wrapping(Op::Popcount, mask, Term::int(ZERO))
    }

    /// The least position that a mask lacks.
    pub fn first_gap(&self, mask: Term) -> Term {
        self.popcount(self.and(mask, self.xor(mask, self.add(mask, Term::int(ONE)))))
    }

    pub fn first_position(&self, mask: Term) -> Term {
        let (ones, is_there) = (self.bounds(mask).ones.max(1), self.ne(mask, Term::int(ZERO)));
        let position = self.first_gap(self.xor(mask, self.of(i64::MAX >> (ones.leading_zeros() - 1))));
        self.maybe(is_there.id(), self.assume(position, 0, ones.ilog2().into()))
    }

    pub fn eq(&self, a: Term, b: Term) -> Term {
        match (a.0, b.0) {
            (Shape::Real(..), _) => self.and(self.le(a, b), self.le(b, a)),
            (Shape::List(_, one), Shape::List(_, other)) => {
                let pairs = self.items(a).into_iter().zip(self.items(b));
                pairs.fold(self.of(one == other), |all, (a, b)| self.and(all, self.eq(a, b)))
            }
            (Shape::Ragged(..), _) | (_, Shape::Ragged(..)) => self.fail(),
            _ => self.wrapping(Op::Eq, a, b),
        }
    }

    pub fn ne(&self, a: Term, b: Term) -> Term {
        match a.0 {
            Shape::Int(_) => self.wrapping(Op::Ne, a, b),
            _ => self.not(self.eq(a, b)),
        }
    }

    pub fn lt(&self, a: Term, b: Term) -> Term {
        match (a.0, b.0) {
            (Shape::Real(..), _) => self.wrapping(Op::RealLt, self.finite(a), self.finite(b)),
            (Shape::List(_, one), Shape::List(_, other)) => {
                let pairs = self.items(a).into_iter().zip(self.items(b)).rev();
                pairs.fold(self.of(one < other), |rest, (a, b)| self.or(self.lt(a, b), self.and(self.eq(a, b), rest)))
            }
            (Shape::Ragged(..), _) | (_, Shape::Ragged(..)) => self.fail(),
            _ => self.wrapping(Op::Lt, a, b),
        }
    }

    pub fn le(&self, a: Term, b: Term) -> Term {
        match a.0 {
            Shape::Real(..) => self.wrapping(Op::RealLe, self.finite(a), self.finite(b)),
            _ => self.not(self.lt(b, a)),
        }
    }

    pub fn gt(&self, a: Term, b: Term) -> Term {
        self.lt(b, a)
    }

    pub fn ge(&self, a: Term, b: Term) -> Term {
        self.le(b, a)
    }
}
