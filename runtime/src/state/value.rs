//! A value as callers see it: a part of a state, or an answer.

use super::details::{Coding, Form};
use super::key::Part;
use crate::value::{Count, Mask, Scaled};
use std::fmt;
use std::sync::Arc;

/// The value of a part of a state, of a table's entry, or of a path.
///
/// It displays as `3`, `{0,2}` or `[1,0,2]`. Masks are ordered as their integers are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) Repr);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Repr {
    Int(i64),
    Mask(Mask),
    List(Vec<Value>),
    Big(Count),
    Bool(bool),
    Char(char),
    /// The code of a `Scaled`.
    Real(i128),
    Text(Arc<str>),
    /// A mask whose positions have names, or the indices at which a choice holds.
    Set(Vec<Value>),
    None,
}

impl Value {
    /// The integer, if it is a residue or an integer that fits 64 bits.
    pub fn as_int(&self) -> Option<i64> {
        self.as_big()?.to_i64()
    }

    /// The integer, if it is one of any size.
    pub fn as_big(&self) -> Option<Count> {
        match &self.0 {
            Repr::Int(int) => Some((*int).into()),
            Repr::Big(big) => Some(big.clone()),
            _ => None,
        }
    }

    /// The mask, if it is one.
    pub fn as_mask(&self) -> Option<Mask> {
        let Repr::Mask(mask) = self.0 else { return None };
        Some(mask)
    }

    /// The items, if it is a list, or the indices at which a choice of conditions holds.
    pub fn as_list(&self) -> Option<&[Value]> {
        let (Repr::List(items) | Repr::Set(items)) = &self.0 else { return None };
        Some(items)
    }

    /// The condition, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        let Repr::Bool(truth) = self.0 else { return None };
        Some(truth)
    }

    /// The character, if it is one.
    pub fn as_char(&self) -> Option<char> {
        let Repr::Char(letter) = self.0 else { return None };
        Some(letter)
    }

    /// The real, if it is one that an `f64` can hold. The product along a long path may not be, but still displays.
    pub fn as_real(&self) -> Option<f64> {
        let Repr::Real(code) = self.0 else { return None };
        Scaled::of_code(code).exact()
    }

    /// What the integers of a part stand for.
    pub(crate) fn decoded(&self, coding: Coding) -> Value {
        match (&self.0, coding) {
            (Repr::Int(int), Coding::Bool) => (*int != 0).into(),
            (Repr::Int(int), Coding::Char) => char::from_u32(*int as u32).map_or(self.clone(), Value::from),
            (Repr::List(items), _) => items.iter().map(|item| item.decoded(coding)).collect(),
            _ => self.clone(),
        }
    }

    pub(crate) fn read(form: &Form, key: &[u64]) -> Value {
        match form {
            Form::Int(part) => part.get(key).into(),
            Form::Mask(part) => part.get(key).into(),
            Form::Big(part) => part.get(key).into(),
            Form::List(items) => items.iter().map(|item| Value::read(item, key)).collect(),
        }
    }

    /// Adds the value to a key in which its part is still zero, and says whether it is inside the part's type.
    pub(crate) fn write(&self, form: &Form, key: &mut [u64]) -> bool {
        match (form, &self.0) {
            (Form::Int(part), Repr::Int(int)) if part.holds(int) => part.put(int, key),
            (Form::Int(_), Repr::Bool(truth)) => return Value::from(i64::from(*truth)).write(form, key),
            (Form::Int(_), Repr::Char(letter)) => return Value::from(*letter as i64).write(form, key),
            (Form::Big(part), Repr::Int(int)) => part.put(&(*int).into(), key),
            (Form::Big(part), Repr::Big(big)) => part.put(big, key),
            (Form::Mask(part), Repr::Mask(mask)) if part.holds(mask) => part.put(mask, key),
            (Form::List(forms), Repr::List(items)) if forms.len() == items.len() => {
                return items.iter().zip(forms).all(|(item, form)| item.write(form, key));
            }
            _ => return false,
        }
        true
    }

    /// An estimate of the memory that the value takes in a collection.
    pub(crate) fn bytes(&self) -> u128 {
        64 + self.as_list().map_or(0, |items| items.iter().map(Value::bytes).sum())
    }
}

macro_rules! values_from {
    ($($kind:ty => $variant:ident),*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Value {
                Value(Repr::$variant(value))
            }
        }
    )*};
}
values_from!(i64 => Int, Mask => Mask, Count => Big, bool => Bool, char => Char);

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value(Repr::List(items.into_iter().map(T::into).collect()))
    }
}

/// The items, with a separator between them.
pub fn joined<T: fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Int(int) => write!(f, "{int}"),
            Repr::Mask(mask) => write!(f, "{{{}}}", joined(mask.positions(), ",")),
            Repr::List(items) => write!(f, "[{}]", joined(items, ",")),
            Repr::Set(items) => write!(f, "{{{}}}", joined(items, ",")),
            Repr::Big(big) => write!(f, "{big}"),
            Repr::Bool(truth) => write!(f, "{truth}"),
            Repr::Char(letter) => write!(f, "{letter}"),
            // As an output prints it, unless that would show few of its digits.
            Repr::Real(code) => match self.as_real() {
                Some(real) if real == 0.0 || (1e-4..1e15).contains(&real.abs()) => write!(f, "{real:.9}"),
                Some(real) => write!(f, "{real:.9e}"),
                None => write!(f, "{}", Scaled::of_code(*code)),
            },
            // A name may hold the marks that stand between values.
            Repr::Text(text)
                if text.is_empty() || text.contains(|mark: char| mark.is_whitespace() || ",={}[]\"".contains(mark)) =>
            {
                write!(f, "{text:?}")
            }
            Repr::Text(text) => f.write_str(text),
            Repr::None => f.write_str("none"),
        }
    }
}
