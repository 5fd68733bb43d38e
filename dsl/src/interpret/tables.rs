//! Computes every entry of a group of tables. An entry that needs one with no value yet waits on an explicit stack.

use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::{Shape, Spec};
use bitdp_runtime::{self as rt, Mask, Result};

#[derive(Clone)]
enum Entry {
    Untouched,
    Waiting,
    Known(Value),
}

#[derive(Clone, Default)]
struct Table {
    /// The least value and the number of values of each index.
    axes: Vec<(i128, i128)>,
    entries: Vec<Entry>,
}

pub(super) struct Tables {
    tables: Vec<Table>,
    /// The table and the place of each waiting entry.
    pub waiting: Vec<(usize, usize)>,
}

impl Tables {
    pub fn new(spec: &Spec) -> Tables {
        Tables { tables: vec![Table::default(); spec.tables.len()], waiting: Vec::new() }
    }

    pub fn entries(&self, table: usize) -> Value {
        let known = |entry: &Entry| if let Entry::Known(value) = entry { Some(value.clone()) } else { None };
        Value::List(self.tables[table].entries.iter().filter_map(known).collect())
    }

    fn wait_for(&mut self, table: usize, place: usize) {
        self.tables[table].entries[place] = Entry::Waiting;
        self.waiting.push((table, place));
    }
}

impl Machine<'_> {
    pub(super) fn fill(&mut self, group: &[usize]) -> Result<()> {
        for &table in group {
            let axes = self.spec.tables[table]
                .parameters
                .iter()
                .map(|index| self.axis(&index.shape))
                .collect::<Result<Vec<_>>>()?;
            let len = axes.iter().fold(1u128, |len, axis| len.saturating_mul(axis.1 as u128));
            self.memory.grow(len.saturating_mul(size_of::<Entry>() as u128))?;
            self.tables.tables[table] = Table { axes, entries: vec![Entry::Untouched; len as usize] };
        }
        for &table in group {
            for place in 0..self.tables.tables[table].entries.len() {
                if matches!(self.tables.tables[table].entries[place], Entry::Untouched) {
                    self.tables.wait_for(table, place);
                    self.compute_waiting()?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn axis(&mut self, shape: &Shape) -> Result<(i128, i128)> {
        Ok(match self.eval_all(&shape.exprs().into_iter().cloned().collect::<Vec<_>>())?[..] {
            [Value::Int(low), Value::Int(high)] => (low.into(), (i128::from(high) - i128::from(low) + 1).max(0)),
            [Value::Int(width @ ..127)] => (0, 1 << width),
            _ => (0, i128::MAX),
        })
    }

    fn compute_waiting(&mut self) -> Result<()> {
        while let Some(&(table, place)) = self.tables.waiting.last() {
            self.run.tick(None)?;
            let (definition, waiting, mut rest) = (&self.spec.tables[table], self.tables.waiting.len(), place as i128);
            for (index, &(low, len)) in definition.parameters.iter().zip(&self.tables.tables[table].axes).rev() {
                self.vars[index.var.0] = match index.shape {
                    Shape::Bits(..) => Value::Mask(Mask::new((rest % len) as u128)),
                    _ => Value::Int((low + rest % len) as i64),
                };
                rest /= len;
            }
            match self.eval(&definition.body) {
                Ok(value) => {
                    self.tables.tables[table].entries[place] = Entry::Known(value);
                    self.tables.waiting.pop();
                }
                Err(_) if self.tables.waiting.len() > waiting => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn entry(&mut self, table: usize, indices: &[Value], span: Span) -> Result<Value> {
        let number =
            |index: &Value| if let Value::Mask(mask) = index { mask.bits() as i128 } else { index.int().into() };
        let (indices, name): (Vec<i128>, _) = (indices.iter().map(number).collect(), &self.spec.tables[table].name);
        let mut axes = indices.iter().zip(&self.tables.tables[table].axes);
        let place = axes.try_fold(0, |place, (index, &(low, len))| {
            (low..low + len).contains(index).then(|| place * len + index - low)
        });
        let place = place.ok_or_else(|| rt::outside(name, &indices, self.at(span)))? as usize;
        match &self.tables.tables[table].entries[place] {
            Entry::Known(value) => Ok(value.clone()),
            Entry::Waiting => Err(rt::depends_on_itself(name, &indices, self.at(span))),
            Entry::Untouched => {
                self.tables.wait_for(table, place);
                // This unwinds the reader, which `compute_waiting` tries again.
                Err(rt::error(rt::ErrorKind::Evaluation, String::new()))
            }
        }
    }
}
