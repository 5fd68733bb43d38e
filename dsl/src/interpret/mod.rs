//! The interpreter: slow, plainly right, and the oracle for every plan.
//!
//! It shares the runtime's input reader and checked scalar operations, so that messages agree, but none of its
//! algorithms: it counts with num-bigint, keeps states in ordered maps, and computes every entry of every table.

mod choices;
mod convert;
mod draw;
mod eval;
mod folds;
mod graphs;
mod lenient;
mod operators;
mod paths;
mod read;
mod replay;
mod sizes;
mod tables;
mod totals;
mod value;

pub(crate) use draw::{CELL_GAP, Choice, Choose, draw};
pub(crate) use sizes::table_sizes;

pub use replay::{Shown, Weights};

use crate::diagnostic::{Source, Span};
use crate::ir::{Item, Spec};
use bitdp_runtime::{self as rt, At, Reader, Result, Run};
use value::Value;

struct Machine<'a> {
    spec: &'a Spec,
    source: &'a Source,
    run: &'a Run<'a>,
    /// Functions do not recurse and table entries are computed one at a time, so each variable needs one slot.
    vars: Vec<Value>,
    tables: tables::Tables,
    choices: choices::Choices,
    memory: rt::Lease<'a>,
    /// Makes the run lenient.
    stand_in: Option<i64>,
}

/// For each path that was shown, the weights of the accepted paths through its states.
pub(crate) fn replay(
    spec: &Spec,
    source: &Source,
    reader: &mut Reader,
    shown: &[Shown],
    run: &Run,
) -> Result<Vec<Weights>> {
    let mut machine = Machine::new(spec, source, run)?;
    machine.evaluate(spec.items.split(|item| matches!(item, Item::Aggregate(_))).next().unwrap_or_default(), reader)?;
    shown.iter().map(|path| spec.paths().map_or(Ok(Weights::new()), |paths| machine.replay(paths, path))).collect()
}

/// What the spec prints for this input, with no final newline, and its typed answer.
pub(crate) fn interpret(
    spec: &Spec,
    source: &Source,
    reader: &mut Reader,
    run: &Run,
    stand_in: Option<i64>,
) -> Result<(String, rt::solutions::Value)> {
    let (mut machine, (first, cases)) = (Machine { stand_in, ..Machine::new(spec, source, run)? }, spec.sections());
    let mut lines = Vec::new();
    machine.evaluate(first, reader)?;
    let mut answer = machine.print(false, &mut lines)?;
    if let Some((cases, items)) = cases {
        let (end, _shared) = (machine.end(&cases.end)?, std::mem::replace(&mut machine.memory, run.lease(0)?));
        let answers = reader.cases(end, |reader, case| {
            (machine.vars[cases.var.0], machine.memory) = (Value::Int(case), run.lease(0)?);
            machine.evaluate(items, reader).and_then(|()| machine.print(true, &mut lines))
        });
        answer = Value::List(answers?.into());
        reader.end(spec.last_input_name())?;
    }
    Ok((lines.join("\n"), rt::Typed::typed(&answer)))
}

impl<'a> Machine<'a> {
    fn new(spec: &'a Spec, source: &'a Source, run: &'a Run) -> Result<Self> {
        let vars = vec![Value::None; spec.vars.len()];
        Ok(Machine {
            spec,
            source,
            run,
            vars,
            tables: tables::Tables::new(spec),
            choices: choices::Choices::default(),
            memory: run.lease(0)?,
            stand_in: None,
        })
    }

    /// Reads the inputs among some items, and computes the others.
    fn evaluate(&mut self, items: &[Item], reader: &mut Reader) -> Result<()> {
        let (reading, rest) = items.split_at(self.spec.reading_items().len().min(items.len()));
        for item in reading {
            match item {
                Item::Input(input) => drop(self.read_field(input, reader)?),
                _ => self.define(item)?,
            }
        }
        if !self.spec.has_cases() {
            reader.end(self.spec.last_input_name())?;
        }
        rest.iter().try_for_each(|item| self.define(item))
    }

    /// Adds the lines of one section. Gives its answer: the aggregate's, or else the value of its output or outputs.
    fn print(&mut self, in_case: bool, lines: &mut Vec<String>) -> Result<Value> {
        let mut values = Vec::new();
        for output in self.spec.outputs.iter().filter(|output| output.in_case == in_case) {
            match values.push_mut(self.eval(&output.value)?) {
                Value::List(items) if output.lines => lines.extend(items.iter().map(Value::to_string)),
                value => lines.push(value.to_string()),
            }
        }
        Ok(match self.spec.aggregate() {
            Some((_, answer, _)) => self.vars[answer.0].clone(),
            None if values.len() == 1 => values.remove(0),
            None => Value::List(values.into()),
        })
    }

    /// Computes what an item defines. An input's value comes from elsewhere.
    fn define(&mut self, item: &Item) -> Result<()> {
        match item {
            Item::Let(var) => {
                if let Some(definition) = &self.spec.var(*var).definition {
                    self.vars[var.0] = self.eval(definition)?;
                }
            }
            Item::Input(_) | Item::Function(_) => {}
            Item::Cases(cases) => self.vars[cases.var.0] = Value::Int(1),
            Item::Tables(group) => self.fill(group)?,
            Item::Aggregate(paths) => self.vars[paths.answer.0] = self.aggregate(paths)?,
            Item::Choose(choice) => self.choose(*choice)?,
            Item::Rules(rules) => self.vars[rules.answer.0] = self.aggregate_choices(rules)?,
        }
        Ok(())
    }

    fn at(&self, span: Span) -> At {
        self.source.at(span)
    }

    /// Evaluates a runtime operation. Its place is looked up only if it fails, since that takes a search.
    fn checked<T>(&self, span: Span, operation: impl Fn(At) -> Result<T>) -> Result<T> {
        operation(At::default()).or_else(|_| operation(self.at(span)))
    }
}
