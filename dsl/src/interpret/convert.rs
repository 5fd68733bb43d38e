//! Conversions between types.

use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::Type;
use bitdp_runtime::{self as rt, Result};

impl Machine<'_> {
    pub(super) fn convert(&mut self, value: Value, to: &Type, span: Span) -> Result<Value> {
        Ok(match (&value, to) {
            (_, Type::Maybe(_)) => value,
            (Value::Int(int), Type::Printed) => rt::printed_integer(*int).into(),
            (Value::Big(_), Type::Printed) => rt::printed_integer(value.count()).into(),
            (Value::Real(real), Type::Printed) => rt::printed_real(*real).into(),
            (_, Type::Printed) => rt::join(&[&value.to_string().as_str()]).into(),
            (Value::None, _) => return rt::present(None, self.at(span)),
            (Value::Int(int), Type::Big) => Value::Big((*int).into()),
            (Value::Int(int), Type::Real) => Value::Real(*int as f64),
            (Value::Int(_) | Value::Big(_), Type::Mask(_)) => {
                Value::Mask(self.checked(span, |at| rt::int_to_mask(value.int(), at))?)
            }
            (Value::Int(int), Type::Residue(modulus)) => Value::Int(int.rem_euclid(self.modulus(modulus)?)),
            (Value::Big(big), Type::Residue(modulus)) => {
                let modulus = self.modulus(modulus)?;
                Value::Int(i64::try_from(big % modulus).unwrap_or_default().rem_euclid(modulus))
            }
            (Value::Big(_), Type::Int) => Value::Int(self.checked(span, |at| rt::big_to_int(&value.count(), at))?),
            (Value::Mask(mask), Type::Int) => Value::Int(self.checked(span, |at| rt::mask_to_int(*mask, at))?),
            (Value::Mask(mask), Type::Mask(_)) => {
                let width = self.width(to)?;
                Value::Mask(self.checked(span, |at| rt::fit(*mask, width, at))?)
            }
            (Value::Real(real), Type::Int) => Value::Int(self.checked(span, |at| rt::real_to_int(*real, at))?),
            (Value::Big(_), Type::Real) => Value::Real(self.checked(span, |at| rt::big_to_real(&value.count(), at))?),
            (Value::Char(letter), Type::Int) => Value::Int(*letter as i64),
            (Value::Int(_) | Value::Big(_), Type::Char) => {
                Value::Char(self.checked(span, |at| rt::int_to_char(value.int(), at))?)
            }
            (Value::Text(text), Type::List(_)) => Value::List(text.chars().map(Value::Char).collect()),
            (Value::Bool(truth), Type::Int) => Value::Int((*truth).into()),
            (Value::List(items), Type::Tuple(_, len)) => {
                Value::List(self.checked(span, |at| rt::sized(items, *len as i64, at))?.into())
            }
            _ => value,
        })
    }

    pub(super) fn modulus(&mut self, modulus: &crate::ir::Expr) -> Result<i64> {
        let value = self.int(modulus)?;
        self.checked(modulus.span, |at| rt::modulus(value, at))
    }
}
