//! Shows the numbers of vertices, rows and columns by the names that their file gives them.

use super::{State, Typed};
use crate::state::{Repr, Value};

/// Starts the name of a setting that is no input. The rest of that name is a variable's; its text is the variable's
/// first number, and then a name on each line.
pub const NAMES_MARK: char = '@';

pub(super) struct Names<'a>(Vec<(&'a str, i64, Vec<&'a str>)>);

impl<'a> Names<'a> {
    pub fn new(settings: &'a [(String, String)]) -> Self {
        let own = |(name, text): &'a (String, String)| {
            let (first, names) = text.split_once('\n')?;
            Some((name.strip_prefix(NAMES_MARK)?, first.parse().ok()?, names.split('\n').collect()))
        };
        Names(settings.iter().filter_map(own).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn value(&self, variable: &str, value: &Value) -> Value {
        // A field is shown as `e.u`, and a second `i` as `i'`.
        let variable = variable.rsplit('.').next().unwrap_or_default().trim_end_matches('\'');
        let Some((_, first, names)) = self.0.iter().find(|own| own.0 == variable) else { return value.clone() };
        let named = |number: i64| {
            let name = number.checked_sub(*first).and_then(|place| names.get(usize::try_from(place).ok()?));
            // A name that is a plain number stays one in JSON.
            let as_number = |name: &&str| name.parse().ok().filter(|number: &i64| number.to_string() == *name);
            name.map_or(number.into(), |name| as_number(name).map_or_else(|| name.typed(), Value::from))
        };
        match &value.0 {
            Repr::Int(number) => named(*number),
            Repr::Mask(mask) => Value(Repr::Set(mask.positions().map(named).collect())),
            Repr::List(items) => items.iter().map(|item| self.value(variable, item)).collect(),
            _ => value.clone(),
        }
    }

    pub fn state(&self, state: &State) -> State {
        state.parts().fold(State::new(), |named, (name, value)| named.with(name, self.value(name, value)))
    }
}
