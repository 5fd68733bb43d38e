//! The interpreter's values. The checker has typed every expression, so an accessor's other cases never arise.

use bitdp_runtime::{Count, Mask, Show};
use num_bigint::BigInt;
use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

/// A residue is an `Int`, and a record is the `List` of its fields.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(super) enum Value {
    None,
    Int(i64),
    Big(BigInt),
    Real(f64),
    Bool(bool),
    Text(Rc<str>),
    Mask(Mask),
    List(Rc<[Value]>),
}

impl Value {
    /// An integer of a lenient run may be past 64 bits, and then gives the nearest that is not.
    pub fn int(&self) -> i64 {
        match self {
            Value::Int(value) => *value,
            Value::Big(value) if *value < BigInt::ZERO => i64::MIN,
            Value::Big(_) => i64::MAX,
            _ => unreachable!("{self:?} is typed as an integer"),
        }
    }

    /// An integer of either kind, in full.
    pub fn wide(&self) -> Option<BigInt> {
        match self {
            Value::Int(value) => Some((*value).into()),
            Value::Big(value) => Some(value.clone()),
            _ => None,
        }
    }

    pub fn big(&self) -> &BigInt {
        if let Value::Big(value) = self { value } else { unreachable!("{self:?} is typed as a big integer") }
    }

    pub fn mask(&self) -> Mask {
        if let Value::Mask(mask) = self { *mask } else { unreachable!("{self:?} is typed as a mask") }
    }

    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { unreachable!("{self:?} is typed as a list") }
    }

    pub fn is_true(&self) -> bool {
        *self == Value::Bool(true)
    }

    pub fn count(&self) -> Count {
        self.big().to_string().parse().expect("a big integer prints as digits")
    }

    /// An estimate of the memory that the value takes in a map.
    pub fn bytes(&self) -> u128 {
        match self {
            Value::List(items) => 64 + items.iter().map(Value::bytes).sum::<u128>(),
            Value::Big(value) => 96 + u128::from(value.bits() / 4),
            _ => 96,
        }
    }
}

/// Reals are always finite, so the order is total.
impl Eq for Value {}

#[expect(clippy::derive_ord_xor_partial_ord, reason = "this is the derived order, but for a lenient run's integers")]
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Big(b)) => BigInt::from(*a).cmp(b),
            (Value::Big(a), Value::Int(b)) => a.cmp(&(*b).into()),
            (Value::List(a), Value::List(b)) => a.cmp(b),
            _ => self.partial_cmp(other).unwrap_or(Ordering::Equal),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::None => f.write_str("none"),
            Value::Int(value) => value.fmt(f),
            Value::Big(value) => value.fmt(f),
            Value::Real(value) => value.write(f),
            Value::Bool(value) => value.fmt(f),
            Value::Text(text) => f.write_str(text),
            Value::Mask(mask) => mask.fmt(f),
            Value::List(items) => f.write_str(&items.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")),
        }
    }
}
