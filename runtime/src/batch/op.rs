//! The operations on one lane. Each wraps and never panics, since lanes that are off hold anything.
//!
//! A condition is 0 or 1, and a real is its bits.

use super::Bounds;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Popcount,
    /// `a`
    First,
    /// `if a { b } else { c }`
    Select,
    /// `if a { b + c } else { b }`, and the next two likewise.
    AddIf,
    MinIf,
    MaxIf,
    /// Modulo `c`.
    AddMod,
    MulMod,
    RealAdd,
    RealSub,
    RealMul,
    RealDiv,
    RealLt,
    RealLe,
    ToReal,
    RealMinIf,
    RealMaxIf,
}

pub(super) const MAX_DIVIDED: i64 = (1 << 62) - 1;

/// What an operation comes down to, once some of its operands are known.
pub(super) enum Shortcut {
    Value(i64),
    Operand(usize),
}

pub(crate) trait Lane: Copy + Default + Ord + Into<i64> {
    fn apply(op: Op, a: Self, b: Self, c: Self) -> Self;
}

macro_rules! lane {
    ($int:ty, $unsigned:ty, $others:ident) => {
        impl Lane for $int {
            #[inline(always)]
            fn apply(op: Op, a: $int, b: $int, c: $int) -> $int {
                let (on, bits) = (a != 0, <$int>::BITS as $unsigned);
                match op {
                    Op::Add => a.wrapping_add(b),
                    Op::Sub => a.wrapping_sub(b),
                    Op::Mul => a.wrapping_mul(b),
                    Op::And => a & b,
                    Op::Or => a | b,
                    Op::Xor => a ^ b,
                    Op::Shl => pick((b as $unsigned) < bits, a.wrapping_shl(b as u32), 0),
                    Op::Shr => a >> (b as $unsigned).min(bits - 1),
                    Op::Eq => (a == b).into(),
                    Op::Ne => (a != b).into(),
                    Op::Lt => (a < b).into(),
                    Op::Le => (a <= b).into(),
                    Op::Popcount => a.count_ones() as $int,
                    Op::First => a,
                    Op::Select => pick(on, b, c),
                    Op::AddIf => pick(on, b.wrapping_add(c), b),
                    Op::MinIf => pick(on, b.min(c), b),
                    Op::MaxIf => pick(on, b.max(c), b),
                    Op::AddMod => {
                        let sum = a.wrapping_add(b) as $unsigned;
                        sum.min(sum.wrapping_sub(c as $unsigned)) as $int
                    }
                    _ => $others(op, a, b, c),
                }
            }
        }
    };
}
lane!(i32, u32, narrow);
lane!(i64, u64, wide);

#[inline(always)]
fn pick<T>(condition: bool, then: T, otherwise: T) -> T {
    if condition {
        then
    } else {
        otherwise
    }
}

/// Added to a real, this leaves the nearest integer in its last bits.
pub(super) const BIAS: f64 = (3u64 << 51) as f64;

/// Rounds to the nearest integer. Unlike `as`, this has a vector form everywhere.
#[inline(always)]
fn nearest(value: f64) -> i64 {
    ((value + BIAS).to_bits() as i64).wrapping_sub(BIAS.to_bits() as i64)
}

/// Exact for operands of less than `MAX_DIVIDED` in size.
#[inline(always)]
fn quotient(a: i64, b: i64) -> i64 {
    // A real has too few digits for a whole quotient, so the second estimate is of what the first one left.
    let (size, by) = (a.wrapping_abs(), b.wrapping_abs());
    let inverse = 1.0 / by as f64;
    let rough = nearest(size as f64 * (inverse / 65536.0)) << 16;
    let near = rough.wrapping_add(nearest(size.wrapping_sub(rough.wrapping_mul(by)) as f64 * inverse));
    let quotient = near.wrapping_add(size.wrapping_sub(near.wrapping_mul(by)) >> 63);
    pick((a ^ b) < 0, quotient.wrapping_neg(), quotient)
}

#[inline(always)]
fn narrow(op: Op, a: i32, b: i32, c: i32) -> i32 {
    if op == Op::Div {
        return nearest((f64::from(a) / f64::from(b)).trunc()) as i32;
    }
    let quotient = nearest(f64::from(a) * f64::from(b) * (1.0 / f64::from(c))) as i32;
    let rest = a.wrapping_mul(b).wrapping_sub(quotient.wrapping_mul(c));
    rest.wrapping_add(c & rest >> 31)
}

#[inline(always)]
fn wide(op: Op, a: i64, b: i64, c: i64) -> i64 {
    let (x, y, bits) = (f64::from_bits(a as u64), f64::from_bits(b as u64), |real: f64| real.to_bits() as i64);
    match op {
        Op::Div => quotient(a, b),
        Op::MulMod => crate::value::mod_mul(a, b, c.max(1)),
        Op::RealAdd => bits(x + y),
        Op::RealSub => bits(x - y),
        Op::RealMul => bits(x * y),
        Op::RealDiv => bits(x / y),
        Op::RealLt => (x < y).into(),
        Op::RealLe => (x <= y).into(),
        Op::RealMinIf => pick((a == 0) | (y < f64::from_bits(c as u64)), b, c),
        Op::RealMaxIf => pick((a == 0) | (y > f64::from_bits(c as u64)), b, c),
        _ => bits(a as f64),
    }
}

impl Op {
    /// By their numbers.
    pub(super) const ALL: [Op; 30] = [
        Op::Add,
        Op::Sub,
        Op::Mul,
        Op::Div,
        Op::And,
        Op::Or,
        Op::Xor,
        Op::Shl,
        Op::Shr,
        Op::Eq,
        Op::Ne,
        Op::Lt,
        Op::Le,
        Op::Popcount,
        Op::First,
        Op::Select,
        Op::AddIf,
        Op::MinIf,
        Op::MaxIf,
        Op::AddMod,
        Op::MulMod,
        Op::RealAdd,
        Op::RealSub,
        Op::RealMul,
        Op::RealDiv,
        Op::RealLt,
        Op::RealLe,
        Op::ToReal,
        Op::RealMinIf,
        Op::RealMaxIf,
    ];

    pub(super) const fn has_third(self) -> bool {
        self.accumulates() || matches!(self, Op::Select | Op::AddMod | Op::MulMod)
    }

    /// Whether it is `b`, joined with `c` if `a`.
    pub(super) const fn accumulates(self) -> bool {
        matches!(self, Op::AddIf | Op::MinIf | Op::MaxIf | Op::RealMinIf | Op::RealMaxIf)
    }

    pub(super) fn is_real(self) -> bool {
        self as u8 >= Op::RealAdd as u8
    }

    pub(super) fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne | Op::AddMod | Op::MulMod)
    }

    /// `bounds` are those of the first two operands.
    #[inline(always)]
    pub(super) fn shortcut(self, known: [Option<i64>; 3], bounds: &[Bounds; 2]) -> Option<Shortcut> {
        use Shortcut::{Operand, Value};
        let (constant, other) = match (self, known) {
            (_, [Some(a), Some(b), Some(c)]) => return Some(Value(i64::apply(self, a, b, c))),
            (Op::Select, [Some(a), ..]) => return Some(Operand(if a != 0 { 1 } else { 2 })),
            (_, [Some(0), ..]) if self.accumulates() => return Some(Operand(1)),
            (Op::AddIf, [_, _, Some(0)]) => return Some(Operand(1)),
            (Op::Shl | Op::Shr, [Some(0), ..]) => return Some(Value(0)),
            (_, [_, Some(b), _]) => (b, 0),
            (_, [Some(a), ..]) if self.commutes() || matches!(self, Op::Lt | Op::Le) => (a, 1),
            _ => return None,
        };
        let Bounds { low, high, ones } = bounds[other];
        // A comparison or a shift is the same in all lanes if it is at both ends of their bounds.
        let at =
            |end: i64| if other == 0 { i64::apply(self, end, constant, 0) } else { i64::apply(self, constant, end, 0) };
        match (self, constant) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr | Op::AddMod, 0) => Some(Operand(other)),
            (Op::Mul | Op::Div | Op::MulMod, 1) => Some(Operand(other)),
            (Op::Mul | Op::MulMod, 0) => Some(Value(0)),
            (Op::And, _) if ones & constant == 0 => Some(Value(0)),
            (Op::And, _) if ones & !constant == 0 => Some(Operand(other)),
            (Op::Or, _) if ones & !constant == 0 => Some(Value(constant)),
            (Op::Lt | Op::Le | Op::Shr, _) => Some(at(low)).filter(|&value| value == at(high)).map(Value),
            (Op::Eq | Op::Ne, _) if constant < low || high < constant => Some(Value((self == Op::Ne).into())),
            _ => None,
        }
    }
}
