//! Reads input values by their shapes.

use super::{Machine, Value};
use crate::ir::{Declared, End, Length, Shape};
use bitdp_runtime::{self as rt, Reader, Result};

impl Machine<'_> {
    pub(super) fn read_field(&mut self, field: &Declared, reader: &mut Reader) -> Result<Value> {
        let value = reader.field(&self.spec.var(field.var).name, |reader| self.read(&field.shape, reader))?;
        self.vars[field.var.0] = value.clone();
        Ok(value)
    }

    pub(super) fn end<'e>(&mut self, end: &'e End) -> Result<rt::End<'e>> {
        Ok(match end {
            End::Count(count) => rt::End::Count(self.int(count)?),
            End::Input => rt::End::Input,
            End::Mark(mark) => rt::End::Mark(mark),
        })
    }

    fn read(&mut self, shape: &Shape, reader: &mut Reader) -> Result<Value> {
        Ok(match shape {
            Shape::Int(bounds) => Value::Int(reader.int(self.int(&bounds[0])?, self.int(&bounds[1])?)?),
            Shape::Big(Some(bounds)) => {
                Value::of_count(&reader.big(&self.eval(&bounds[0])?.count(), &self.eval(&bounds[1])?.count())?)
            }
            Shape::Big(None) => Value::of_count(&reader.any_big()?),
            Shape::Bool => Value::Bool(reader.truth()?),
            Shape::Char([low, high]) => Value::Char(reader.letter(*low, *high)?),
            Shape::Word => Value::List(reader.word()?.into_iter().map(Value::Char).collect()),
            Shape::List(item, Length::Given(len)) if let Shape::Char([low, high]) = **item => {
                Value::List(reader.letters(self.int(len)?, low, high)?.into_iter().map(Value::Char).collect())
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
