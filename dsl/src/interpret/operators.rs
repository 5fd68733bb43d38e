//! The binary operators.

use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::{Binary, Op, Type};
use bitdp_runtime::{self as rt, At, Result};
use num_bigint::BigInt;
use std::ops::{BitAnd, BitOr, BitXor};

pub(super) fn bitwise<T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(binary: Binary, a: T, b: T) -> T {
    match binary {
        Binary::And => a & b,
        Binary::Or => a | b,
        _ => a ^ b,
    }
}

pub(super) fn exact(binary: Binary, a: &BigInt, b: &BigInt) -> BigInt {
    match binary {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        _ => a % b,
    }
}

fn integer(binary: Binary, a: i64, b: i64, at: At) -> Result<i64> {
    match binary {
        Binary::Add => rt::add(a, b, at),
        Binary::Sub => rt::sub(a, b, at),
        Binary::Mul => rt::mul(a, b, at),
        Binary::Div => rt::div(a, b, at),
        Binary::Rem => rt::rem(a, b, at),
        Binary::Shl => rt::shl(a, b, at),
        Binary::Shr => rt::shr(a, b, at),
        _ => Ok(bitwise(binary, a, b)),
    }
}

fn real(binary: Binary, a: f64, b: f64) -> f64 {
    match binary {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        _ => a / b,
    }
}

impl Machine<'_> {
    /// `ty` is the type of the result.
    pub(super) fn binary(&mut self, binary: Binary, left: Value, right: Value, ty: &Type, span: Span) -> Result<Value> {
        if self.stand_in.is_some() && matches!(ty, Type::Int) {
            let exact = super::lenient::unbounded(&Op::Binary(binary), &[left.clone(), right.clone()], ty);
            return exact.map_or_else(|| integer(binary, left.int(), right.int(), self.at(span)).map(Value::Int), Ok);
        }
        Ok(match (&left, &right, ty) {
            _ if binary.compares() => Value::Bool(binary.holds(left.cmp(&right))),
            (Value::Int(a), Value::Int(b), Type::Residue(modulus)) => self.convert(
                Value::Big(exact(binary, &(*a).into(), &(*b).into())),
                &Type::Residue(modulus.clone()),
                span,
            )?,
            (Value::Int(a), Value::Int(b), _) => Value::Int(self.checked(span, |at| integer(binary, *a, *b, at))?),
            (Value::Real(a), Value::Real(b), _) => {
                Value::Real(self.checked(span, |at| rt::finite(real(binary, *a, *b), at))?)
            }
            (Value::Big(a), Value::Big(b), _) => {
                if matches!(binary, Binary::Div | Binary::Rem) && *b == BigInt::ZERO {
                    rt::big_div_rem(&left.count(), &right.count(), self.at(span))?;
                }
                Value::Big(exact(binary, a, b))
            }
            (Value::Bool(a), Value::Bool(b), _) => Value::Bool(bitwise(binary, *a, *b)),
            (Value::Mask(a), Value::Mask(b), _) => Value::Mask(bitwise(binary, *a, *b)),
            _ => {
                let (mask, by, width) = (left.mask(), right.int(), self.width(ty)?);
                Value::Mask(self.checked(span, |at| match (binary, ty.width()) {
                    (Binary::Shr, _) => rt::shift_down(mask, by, at),
                    (_, Some(_)) => rt::shift_up(mask, by, width, at),
                    (_, None) => rt::shift_up_whole(mask, by, at),
                })?)
            }
        })
    }
}
