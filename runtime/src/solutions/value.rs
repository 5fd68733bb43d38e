//! States and their parts, as callers see them.

use super::json;
use crate::bounds::bad;
use crate::error::Result;
use crate::problem::{Form, Problem};
use crate::state::Part;
use crate::Mask;
use std::fmt;
use std::sync::Arc;

/// The value of one part of a state: an integer, a mask or a list.
///
/// It displays as `3`, `{0,2}` or `[1,0,2]`. Masks are ordered as their integers are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(super) Repr);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Repr {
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
pub(super) fn joined<T: fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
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

/// A value for each part of a spec's state. It displays as `row={0,2} kings=2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(Vec<(Arc<str>, Value)>);

impl State {
    /// A state with no parts yet.
    pub fn new() -> State {
        State::default()
    }

    /// The same state, with this value for the part of this name.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> State {
        match self.0.iter_mut().find(|part| &*part.0 == name) {
            Some(part) => part.1 = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
        self
    }

    /// The value of the part of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.parts().find(|part| part.0 == name).map(|part| part.1)
    }

    /// Each part's name and value, in the spec's order.
    pub fn parts(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// A JSON object with a member for each part. A mask is the list of its set positions.
    pub fn to_json(&self) -> String {
        json::object(self.parts().map(|(name, value)| (name, json::value(value))))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.parts().map(|(name, value)| format!("{name}={value}")), " "))
    }
}

/// Translates between a problem's keys and its states.
pub(super) struct Codec {
    pub names: Vec<Arc<str>>,
    pub forms: Vec<Form>,
}

impl Codec {
    pub fn new(problem: &Problem) -> Codec {
        Codec { names: problem.names.iter().map(|&name| name.into()).collect(), forms: problem.parts.forms() }
    }

    pub fn state(&self, key: &[u64]) -> State {
        State(self.names.iter().cloned().zip(self.forms.iter().map(|form| Value::read(form, key))).collect())
    }

    pub fn part(&self, name: &str) -> Result<usize> {
        let known = || joined(self.names.iter().map(|name| format!("`{name}`")), ", ");
        let found = self.names.iter().position(|known| &**known == name);
        found.ok_or_else(|| {
            super::refusal(format!("the state has no part `{}`; it has {}", name.escape_debug(), known()))
        })
    }

    /// The key of a state that a caller has made, once it is known to be valid.
    pub fn key(&self, state: &State, problem: &Problem) -> Result<Vec<u64>> {
        state.parts().try_for_each(|(name, _)| self.part(name).map(drop))?;
        let mut key = vec![0; problem.model.words];
        for (name, form) in self.names.iter().zip(&self.forms) {
            let value = state.get(name).ok_or_else(|| bad(format!("the position has no value for `{name}`")))?;
            if !value.write(form, &mut key) {
                return Err(bad(format!("the position's `{name}` is {value}, which is outside its type")));
            }
        }
        if !(problem.valid)(&key)? {
            return Err(bad(format!("the position {state} is not a valid state")));
        }
        Ok(key)
    }
}
