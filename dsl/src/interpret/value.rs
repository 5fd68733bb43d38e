//! The interpreter's values. The checker has typed every expression, so an accessor's other cases never arise.

use bitdp_runtime::{Count, Mask, Printed, Show, Typed};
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
    Char(char),
    Text(Rc<str>),
    Printed(Text),
    Mask(Mask),
    List(Rc<[Value]>),
    Graph(bitdp_runtime::Multigraph),
}

/// It is never compared.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Text(pub Rc<Printed>);

impl PartialOrd for Text {
    fn partial_cmp(&self, _: &Self) -> Option<Ordering> {
        None
    }
}

impl From<Printed> for Value {
    fn from(printed: Printed) -> Value {
        Value::Printed(Text(printed.into()))
    }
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

    pub fn real(&self) -> f64 {
        if let Value::Real(value) = self { *value } else { unreachable!("{self:?} is typed as a real") }
    }

    pub fn of_count(count: &Count) -> Value {
        Value::Big(count.to_string().parse().expect("a count prints as digits"))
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
            Value::Graph(_) => unreachable!("a graph cannot be printed"),
            Value::Int(value) => value.fmt(f),
            Value::Big(value) => value.fmt(f),
            Value::Real(value) => value.write(f),
            Value::Bool(value) => value.fmt(f),
            Value::Text(text) => f.write_str(text),
            Value::Mask(mask) => mask.fmt(f),
            Value::Char(letter) => letter.fmt(f),
            Value::Printed(text) => text.0.fmt(f),
            Value::List(items) => {
                let separator = if let Some(Value::Char(_)) = items.first() { "" } else { " " };
                f.write_str(&items.iter().map(Value::to_string).collect::<Vec<_>>().join(separator))
            }
        }
    }
}

impl Typed for Value {
    fn typed(&self) -> bitdp_runtime::solutions::Value {
        match self {
            Value::None => None::<i64>.typed(),
            Value::Graph(_) => unreachable!("a graph cannot be printed"),
            Value::Int(value) => value.typed(),
            Value::Big(_) => self.count().typed(),
            Value::Real(value) => value.typed(),
            Value::Bool(value) => value.typed(),
            Value::Char(letter) => letter.typed(),
            Value::Text(text) => (&**text).typed(),
            Value::Printed(text) => text.0.typed(),
            Value::Mask(mask) => mask.typed(),
            Value::List(items) => items.typed(),
        }
    }
}
