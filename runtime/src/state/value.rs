//! The value of one part of a state.

use super::details::Form;
use super::key::Part;
use crate::value::Mask;
use std::fmt;

/// The value of one part of a state: an integer, a mask or a list.
///
/// It displays as `3`, `{0,2}` or `[1,0,2]`. Masks are ordered as their integers are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) Repr);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Repr {
    Int(i64),
    Mask(Mask),
    List(Vec<Value>),
}

impl Value {
    /// The integer, if the part is a range or an `int mod p`.
    pub fn as_int(&self) -> Option<i64> {
        if let Repr::Int(int) = self.0 {
            Some(int)
        } else {
            None
        }
    }

    /// The mask, if the part is one.
    pub fn as_mask(&self) -> Option<Mask> {
        if let Repr::Mask(mask) = self.0 {
            Some(mask)
        } else {
            None
        }
    }

    /// The items, if the part is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Repr::List(items) = &self.0 {
            Some(items)
        } else {
            None
        }
    }

    pub(crate) fn read(form: &Form, key: &[u64]) -> Value {
        match form {
            Form::Int(part) => part.get(key).into(),
            Form::Mask(part) => part.get(key).into(),
            Form::List(items) => items.iter().map(|item| Value::read(item, key)).collect(),
        }
    }

    /// Adds the value to a key in which its part is still zero, and says whether it is inside the part's type.
    pub(crate) fn write(&self, form: &Form, key: &mut [u64]) -> bool {
        match (form, &self.0) {
            (Form::Int(part), Repr::Int(int)) if part.holds(int) => part.put(int, key),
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

impl From<i64> for Value {
    fn from(int: i64) -> Value {
        Value(Repr::Int(int))
    }
}

impl From<Mask> for Value {
    fn from(mask: Mask) -> Value {
        Value(Repr::Mask(mask))
    }
}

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
        }
    }
}
