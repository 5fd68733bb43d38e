//! A kernel's values and an engine's answers, as callers see them.

use crate::algebra::{Goal, Valuation};
use crate::io::{Number, Printed};
use crate::state::{Repr, Value};
use crate::value::real::{from_bits, ordered};
use crate::value::{Count, Mask, Scaled};

pub trait Typed {
    fn typed(&self) -> Value;
}

macro_rules! typed_as_they_are {
    ($($kind:ty),*) => {$(
        impl Typed for $kind {
            fn typed(&self) -> Value {
                Value::from(self.to_owned())
            }
        }
    )*};
}
typed_as_they_are!(i64, Mask, Count, bool, char, Value);

impl Typed for f64 {
    fn typed(&self) -> Value {
        Value(Repr::Real(Scaled::of(*self).code()))
    }
}

impl Typed for &str {
    fn typed(&self) -> Value {
        Value(Repr::Text((*self).into()))
    }
}

impl Typed for Printed {
    fn typed(&self) -> Value {
        match &self.number {
            Some(Number::Integer(integer)) => integer.typed(),
            Some(Number::Real(real)) => real.typed(),
            None => self.as_str().typed(),
        }
    }
}

impl<T: Typed> Typed for Option<T> {
    fn typed(&self) -> Value {
        self.as_ref().map_or(Value(Repr::None), T::typed)
    }
}

/// A list of characters is a word.
impl<T: Typed> Typed for [T] {
    fn typed(&self) -> Value {
        let items: Vec<Value> = self.iter().map(T::typed).collect();
        match items.iter().map(Value::as_char).collect::<Option<String>>() {
            Some(word) if !word.is_empty() => word.as_str().typed(),
            _ => Value(Repr::List(items)),
        }
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn typed(&self) -> Value {
        self[..].typed()
    }
}

impl<T: Typed, const N: usize> Typed for [T; N] {
    fn typed(&self) -> Value {
        self[..].typed()
    }
}

/// What an engine's answer stands for.
pub(super) fn of_answer(goal: Goal, answer: Count) -> Value {
    match goal {
        Goal::Any => true.into(),
        Goal::Count | Goal::CountMod(_) | Goal::Min | Goal::Max | Goal::Game | Goal::Grundy => answer.into(),
        Goal::Valued(Valuation::Bottleneck(_)) => Valuation::bottleneck(&answer).typed(),
        Goal::Valued(Valuation::RealBottleneck(_)) => {
            Valuation::bottleneck(&answer).map(|amount| from_bits(ordered(amount))).typed()
        }
        Goal::Valued(Valuation::Sum | Valuation::Likeliest | Valuation::Cost(_)) => {
            Value(Repr::Real(Scaled::of_answer(&answer).code()))
        }
    }
}
