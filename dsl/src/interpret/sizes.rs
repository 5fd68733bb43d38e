//! The sizes of a spec's tables on an input, found without filling them.

use super::{Machine, Value};
use crate::diagnostic::Source;
use crate::ir::{Expr, Item, Op, Spec};
use bitdp_runtime::{Reader, Result, Run};

/// Each table's name and number of entries, in the first case. A table whose bounds need another's entries, or the answer, has `None`.
pub(crate) fn table_sizes(
    spec: &Spec,
    source: &Source,
    reader: &mut Reader,
    run: &Run,
) -> Result<Vec<(String, Option<u128>)>> {
    let (mut machine, mut sizes) = (Machine::new(spec, source, run)?, Vec::new());
    let reading = spec.reading_items().len();
    for (place, item) in spec.items.iter().enumerate() {
        if let Item::Tables(group) = item {
            for table in group.iter().map(|&table| &spec.tables[table]) {
                let mut shapes = table.parameters.iter().map(|index| &index.shape);
                let is_known = shapes.clone().flat_map(|shape| shape.exprs()).all(|bound| machine.knows(bound));
                let size = is_known.then(|| {
                    shapes.try_fold(1u128, |size, shape| Ok(size.saturating_mul(machine.axis(shape)?.1 as u128)))
                });
                sizes.push((table.name.clone(), size.transpose()?));
            }
        }
        match item {
            Item::Input(input) => drop(machine.read_field(input, reader)?),
            _ if place < reading => machine.define(item)?,
            Item::Let(var) if spec.var(*var).definition.iter().all(|value| machine.knows(value)) => {
                machine.define(item)?
            }
            _ => {}
        }
    }
    if !spec.has_cases() {
        reader.end(spec.last_input_name())?;
    }
    Ok(sizes)
}

impl Machine<'_> {
    /// Whether an expression needs no table, and no value that has been skipped.
    fn knows(&self, expr: &Expr) -> bool {
        let mut is_known = true;
        expr.visit(&mut |part| {
            is_known &= part.ty.width().is_none_or(|width| self.knows(width));
            is_known &= match part.op {
                Op::Entry(_) | Op::Entries(_) => false,
                Op::Call(function) => self.knows(&self.spec.functions[function].body),
                Op::Var(var) => self.spec.var(var).role != crate::ir::Role::Global || self.vars[var.0] != Value::None,
                _ => true,
            };
        });
        is_known
    }
}
