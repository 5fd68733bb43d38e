//! The rows of a table over an input that only counts steps, which one run of the kernel gives together.

use crate::failure::Result;
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::{Row, Settings};
use crate::spec::Spec;
use bitdp_runtime::solutions::ROW_MARK;
use std::collections::{HashMap, VecDeque};

pub struct Sequences<'a> {
    kernel: &'a Executable,
    name: String,
    range: Vec<String>,
    /// For the values of the other inputs: the rows that are still to be printed.
    waiting: HashMap<Vec<(String, String)>, VecDeque<String>>,
}

impl<'a> Sequences<'a> {
    /// `None` if no range is over such an input.
    pub fn of(spec: &Spec, settings: &Settings, kernel: &'a Executable) -> Option<Self> {
        let program = bitdp_dsl::check(&spec.source).ok()?;
        let (name, values) = settings.ranges().find(|(name, _)| program.first_term(name).is_ok())?;
        let range = vec![format!("over={name}"), format!("from={}", values.start()), format!("to={}", values.end())];
        Some(Sequences { kernel, name: name.into(), range, waiting: HashMap::new() })
    }

    /// Takes the rows in their order. `None` for one that must run by itself, such as one that fails and has a message.
    pub fn answer(
        &mut self,
        row: &Row,
        arguments: &dyn Fn(&Row) -> Vec<String>,
        input: &Input,
    ) -> Result<Option<String>> {
        let others =
            Row { values: row.values.iter().filter(|own| own.0 != self.name).cloned().collect(), varied: Vec::new() };
        if !self.waiting.contains_key(&others.values) {
            let rows = self.kernel.answer(&[arguments(&others), self.range.clone()].concat(), input)?;
            self.waiting.insert(others.values.clone(), rows.split_terminator(ROW_MARK).map(String::from).collect());
        }
        let next = self.waiting.get_mut(&others.values).and_then(VecDeque::pop_front);
        Ok(next.and_then(|mut text| text.pop().map(|_| text)))
    }
}
