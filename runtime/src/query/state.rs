//! States, as callers see them.

use super::json;
use crate::base::Result;
use crate::io::bad;
use crate::state::{joined, Coding, Details, Form, Value};
use std::fmt;
use std::sync::Arc;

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
    codings: Vec<(usize, Coding)>,
}

impl Codec {
    pub fn new(details: &Details) -> Codec {
        Codec {
            names: details.names.iter().map(|&name| name.into()).collect(),
            forms: details.parts.forms(),
            codings: details.codings.to_vec(),
        }
    }

    pub fn state(&self, key: &[u64]) -> State {
        State(self.names.iter().cloned().zip((0..self.forms.len()).map(|part| self.value(part, key))).collect())
    }

    pub fn value(&self, part: usize, key: &[u64]) -> Value {
        let codings = self.codings.iter().filter(|coding| coding.0 == part);
        codings.fold(Value::read(&self.forms[part], key), |value, coding| value.decoded(coding.1))
    }

    pub fn part(&self, name: &str) -> Result<usize> {
        let known = || joined(self.names.iter().map(|name| format!("`{name}`")), ", ");
        let found = self.names.iter().position(|known| &**known == name);
        found.ok_or_else(|| {
            super::refusal(format!("the state has no part `{}`; it has {}", name.escape_debug(), known()))
        })
    }

    /// The key of a state that a caller has made, once it is known to be valid.
    pub fn key(&self, state: &State, words: usize, details: &Details) -> Result<Vec<u64>> {
        state.parts().try_for_each(|(name, _)| self.part(name).map(drop))?;
        let mut key = vec![0; words];
        for (name, form) in self.names.iter().zip(&self.forms) {
            let value = state.get(name).ok_or_else(|| bad(format!("the position has no value for `{name}`")))?;
            if !value.write(form, &mut key) {
                return Err(bad(format!("the position's `{name}` is {value}, which is outside its type")));
            }
        }
        if !(details.valid)(&key)? {
            return Err(bad(format!("the position {state} is not a valid state")));
        }
        Ok(key)
    }
}
