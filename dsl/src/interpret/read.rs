//! Reads input values by their shapes.

use super::{Machine, Value};
use crate::ir::{Declared, Length, Shape};
use bitdp_runtime::{Reader, Result};

impl Machine<'_> {
    pub(super) fn read_field(&mut self, field: &Declared, reader: &mut Reader) -> Result<Value> {
        let value = reader.field(&self.spec.var(field.var).name, |reader| self.read(&field.shape, reader))?;
        self.vars[field.var.0] = value.clone();
        Ok(value)
    }

    fn read(&mut self, shape: &Shape, reader: &mut Reader) -> Result<Value> {
        Ok(match shape {
            Shape::Int(bounds) => Value::Int(reader.int(self.int(&bounds[0])?, self.int(&bounds[1])?)?),
            Shape::Big(bounds) => {
                let value = reader.big(&self.eval(&bounds[0])?.count(), &self.eval(&bounds[1])?.count())?;
                Value::Big(value.to_string().parse().expect("a count prints as digits"))
            }
            Shape::Real => Value::Real(reader.real()?),
            Shape::Residue(modulus) => Value::Int(reader.int(0, self.int(modulus)? - 1)?),
            Shape::Bits(width, cells) => Value::Mask(reader.mask(self.int(width)?, *cells)?),
            Shape::List(item, Length::Given(len)) => {
                Value::List(reader.list(self.int(len)?, |reader| self.read(item, reader))?.into())
            }
            Shape::List(item, Length::Until(mark)) => {
                let bounds = item.exprs();
                Value::List(
                    reader
                        .until(*mark, self.int(bounds[0])?, self.int(bounds[1])?)?
                        .into_iter()
                        .map(Value::Int)
                        .collect(),
                )
            }
            Shape::Record(record) => {
                let fields = self.spec.records[*record].fields.iter();
                Value::List(fields.map(|field| self.read_field(field, reader)).collect::<Result<_>>()?)
            }
        })
    }
}
