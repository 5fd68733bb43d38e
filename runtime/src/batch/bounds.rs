//! The range of a value, and that of each operation's result.

use super::op::Op;

/// What is known of a value in the lanes that are on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
    /// The bits that may be set.
    pub ones: i64,
}

impl Bounds {
    pub const ANY: Bounds = Bounds { low: i64::MIN, high: i64::MAX, ones: -1 };

    pub fn new(low: i64, high: i64) -> Bounds {
        let ones = match low {
            _ if low == high => low,
            0.. => (u64::MAX >> (high | 1).leading_zeros()) as i64,
            _ => -1,
        };
        Bounds { low, high, ones }
    }

    fn with_ones(ones: i64) -> Bounds {
        Bounds { low: if ones < 0 { i64::MIN } else { 0 }, high: ones & i64::MAX, ones }
    }

    /// If nothing is in both, no lane is on, and any bounds hold.
    pub fn meet(self, other: Bounds) -> Bounds {
        let ones = self.ones & other.ones;
        let low = self.low.max(other.low).max(if ones < 0 { i64::MIN } else { 0 });
        let both = Bounds::new(low, self.high.min(other.high).min(ones & i64::MAX).max(low));
        Bounds { ones: if both.low == both.high { low } else { both.ones & ones }, ..both }
    }

    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high), ones: self.ones | other.ones }
    }

    pub fn is_within(self, low: i64, high: i64) -> bool {
        low <= self.low && self.high <= high
    }

    pub fn is_narrow(self) -> bool {
        self.is_within(i32::MIN.into(), i32::MAX.into())
    }

    fn truth(surely: bool, never: bool) -> Bounds {
        Bounds::new(surely.into(), (surely || !never).into())
    }

    /// Those of a result, or `None` if it may overflow.
    pub fn of(op: Op, [a, b, c]: [Bounds; 3]) -> Option<Bounds> {
        let corners = |a: Bounds, b: Bounds, apply: fn(i128, i128) -> i128| {
            let all = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
                .map(|(a, b)| apply(a.into(), b.into()));
            Some(Bounds::new((*all.iter().min()?).try_into().ok()?, (*all.iter().max()?).try_into().ok()?))
        };
        let ones = |ones: i64| Bounds::with_ones(ones);
        let (is_apart, by) = (a.high < b.low || b.high < a.low, Bounds::new(b.low.clamp(0, 63), b.high.clamp(0, 63)));
        // The bits of a product below those of both factors.
        let zeros = (-1i64).checked_shl(a.ones.trailing_zeros() + b.ones.trailing_zeros()).unwrap_or(0);
        Some(match op {
            Op::Add if a.ones & b.ones == 0 => corners(a, b, |a, b| a + b)?.meet(ones(a.ones | b.ones)),
            Op::Add => corners(a, b, |a, b| a + b)?,
            Op::Sub => corners(a, b, |a, b| a - b)?,
            Op::Mul => corners(a, b, |a, b| a * b)?.meet(ones(zeros)),
            Op::Div if b.low > 0 => corners(a, b, |a, b| a / b)?,
            Op::Div => {
                corners(a.hull(Bounds::new(0, 0)), Bounds::new(if b.low < 0 { -1 } else { 1 }, 1), |a, b| a * b)?
            }
            Op::And if a.low >= 0 || b.low >= 0 => {
                let high = [a, b].map(|one| if one.low < 0 { i64::MAX } else { one.high });
                ones(a.ones & b.ones).meet(Bounds::new(0, high[0].min(high[1])))
            }
            Op::Or | Op::Xor if a.low >= 0 && b.low >= 0 => ones(a.ones | b.ones),
            Op::And | Op::Or | Op::Xor => {
                let size = Bounds::new(0, a.high.max(b.high).max(!a.low).max(!b.low)).ones;
                Bounds::new(!size, size)
            }
            Op::Shl if b.high > 63 => return None,
            Op::Shl if b.low == b.high => corners(a, by, |a, b| a << b)?.meet(ones(a.ones << by.low)),
            Op::Shl => corners(a, by, |a, b| a << b)?,
            Op::Shr if b.low == b.high => corners(a, by, |a, b| a >> b)?.meet(ones(a.ones >> by.low)),
            Op::Shr => corners(a, by, |a, b| a >> b)?,
            Op::Eq => Bounds::truth(false, is_apart),
            Op::Ne => Bounds::truth(is_apart, false),
            Op::Lt => Bounds::truth(a.high < b.low, a.low >= b.high),
            Op::Le => Bounds::truth(a.high <= b.low, a.low > b.high),
            Op::RealLt | Op::RealLe => Bounds::truth(false, false),
            Op::Popcount => Bounds::new(0, a.ones.count_ones().into()),
            Op::First => a,
            Op::Select => b.hull(c),
            Op::AddIf => Bounds::of(Op::Add, [b, c, c])?.hull(b),
            Op::MinIf => Bounds::new(b.low.min(c.low), b.high),
            Op::MaxIf => Bounds::new(b.low, b.high.max(c.high)),
            Op::AddMod | Op::MulMod => Bounds::new(0, c.high - 1),
            Op::RealAdd | Op::RealSub | Op::RealMul | Op::RealDiv | Op::ToReal => Bounds::ANY,
            Op::RealMinIf | Op::RealMaxIf => Bounds::ANY,
        })
    }
}
