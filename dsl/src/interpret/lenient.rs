//! A run that goes on past errors. Tests judge by it a kernel that answers where the interpreter fails.
//!
//! Integers are unbounded: one past 64 bits is a `Value::Big`. Any other expression that fails takes a stand-in, so an
//! answer that differs between stand-ins depends on failing work. A count leaves out the moves of weight 0, by its modulus
//! if it has one.

use super::{Machine, Value};
use crate::ir::{Binary, Expr, Op, Type};
use bitdp_runtime::{Error, ErrorKind, Mask, Result};
use num_bigint::BigInt;

fn narrowed(value: BigInt) -> Value {
    i64::try_from(&value).map_or(Value::Big(value), Value::Int)
}

/// The result of an operation on unbounded integers, or `None` to leave it to the usual rules.
pub(super) fn unbounded(op: &Op, operands: &[Value], ty: &Type) -> Option<Value> {
    let small = |value: &BigInt| u16::try_from(value).ok();
    let value = match (op, &operands.iter().map(Value::wide).collect::<Option<Vec<_>>>()?[..], ty) {
        (Op::Convert, [a], Type::Real) => return a.to_string().parse().ok().map(Value::Real),
        (Op::Convert, [a], Type::Int) => a.clone(),
        (Op::Abs, [a], Type::Int) => a.magnitude().clone().into(),
        (Op::Pow, [a, b], Type::Int) => a.pow(small(b)?.into()),
        (Op::Binary(binary), [a, b], Type::Int) => match binary {
            Binary::Div | Binary::Rem if *b == BigInt::ZERO => return None,
            Binary::Shl => a << small(b)?,
            Binary::Shr => a >> small(b)?,
            Binary::And | Binary::Or | Binary::Xor => super::operators::bitwise(*binary, a.clone(), b.clone()),
            _ => super::operators::exact(*binary, a, b),
        },
        _ => return None,
    };
    Some(narrowed(value))
}

impl Machine<'_> {
    /// The value of an expression that has failed, in a lenient run.
    pub(super) fn excused(&mut self, expr: &Expr, error: Error) -> Result<Value> {
        let Some(number) = self.stand_in.filter(|_| error.kind() == ErrorKind::Evaluation) else { return Err(error) };
        match expr.ty.present() {
            // A real weight has failed in itself, and the stand-in would be taken for its bits.
            _ if let Op::Amount(valuation) = expr.op => {
                valuation.amount(number.abs() as f64, self.at(expr.span)).map(Value::Int)
            }
            Type::Bool => Ok(Value::Bool(number > 0)),
            ty @ Type::Mask(_) => Ok(Value::Mask(Mask::new(number as u128) & bitdp_runtime::all(self.width(ty)?))),
            ty @ (Type::Int | Type::Big | Type::Real | Type::Residue(_)) => {
                self.convert(Value::Int(number), ty, expr.span)
            }
            _ => Err(error),
        }
    }
}
