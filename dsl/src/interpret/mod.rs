//! The interpreter: slow, plainly right, and the oracle for every plan.
//!
//! It shares the runtime's input reader and checked scalar operations, so that messages agree, but none of its
//! algorithms: it counts with num-bigint, keeps states in ordered maps, and computes every entry of every table.

mod convert;
mod draw;
mod eval;
mod folds;
mod operators;
mod paths;
mod read;
mod sizes;
mod tables;
mod value;

pub(crate) use draw::{CELL_GAP, Choice, Choose, draw};
pub(crate) use sizes::table_sizes;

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
}

/// What the spec prints for this input, with no final newline.
pub(crate) fn interpret(spec: &Spec, source: &Source, reader: &mut Reader, run: &Run) -> Result<String> {
    let mut machine = Machine::new(spec, source, run)?;
    let last_input = spec.inputs().last().map(|input| input.var);
    if last_input.is_none() {
        reader.end("")?;
    }
    for item in &spec.items {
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
        Ok(Machine { spec, source, run, vars, tables: tables::Tables::new(spec), memory: run.lease(0)? })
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
