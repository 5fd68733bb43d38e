//! The interpreter: slow, plainly right, and the oracle for every plan.
//!
//! It shares the runtime's input reader and checked scalar operations, so that messages agree, but none of its
//! algorithms: it counts with num-bigint, keeps states in ordered maps, and computes every entry of every table.

mod convert;
mod draw;
mod eval;
mod folds;
mod lenient;
mod operators;
mod paths;
mod read;
mod replay;
mod sizes;
mod tables;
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
    memory: rt::Lease<'a>,
    /// Makes the run lenient.
    stand_in: Option<i64>,
}

/// Reads the inputs, and computes the other items, for as long as they are `wanted`.
fn evaluate<'a>(mut machine: Machine<'a>, reader: &mut Reader, wanted: fn(&Item) -> bool) -> Result<Machine<'a>> {
    let spec = machine.spec;
    let last_input = spec.inputs().last().map(|input| input.var);
    if last_input.is_none() {
        reader.end("")?;
    }
    for item in spec.items.iter().take_while(|item| wanted(item)) {
        match item {
            Item::Input(input) => {
                machine.read_field(input, reader)?;
                if last_input == Some(input.var) {
                    reader.end(&spec.var(input.var).name)?;
                }
            }
            _ => machine.define(item)?,
        }
    }
    Ok(machine)
}

/// For each path that was shown, the weights of the accepted paths through its states.
pub(crate) fn replay(
    spec: &Spec,
    source: &Source,
    reader: &mut Reader,
    shown: &[Shown],
    run: &Run,
) -> Result<Vec<Weights>> {
    let mut machine = evaluate(Machine::new(spec, source, run)?, reader, |item| !matches!(item, Item::Aggregate(_)))?;
    shown.iter().map(|path| spec.paths().map_or(Ok(Weights::new()), |paths| machine.replay(paths, path))).collect()
}

/// What the spec prints for this input, with no final newline.
pub(crate) fn interpret(
    spec: &Spec,
    source: &Source,
    reader: &mut Reader,
    run: &Run,
    stand_in: Option<i64>,
) -> Result<String> {
    let mut machine = evaluate(Machine { stand_in, ..Machine::new(spec, source, run)? }, reader, |_| true)?;
    let mut lines = Vec::new();
    for output in &spec.outputs {
        match machine.eval(&output.value)? {
            Value::List(items) if output.lines => lines.extend(items.iter().map(Value::to_string)),
            value => lines.push(value.to_string()),
        }
    }
    Ok(lines.join("\n"))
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
            memory: run.lease(0)?,
            stand_in: None,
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
            Item::Tables(group) => self.fill(group)?,
            Item::Aggregate(paths) => self.vars[paths.answer.0] = self.aggregate(paths)?,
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
