//! Types the operators and `as`.

use super::{Checker, is_unknown, shapes::Use, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Expr, Length, Op, Shape, Type};
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn not(&mut self, operand: Expr, span: Span) -> Checked<Expr> {
        let operand = match operand.ty {
            Type::Big => self.coerce(operand, &Type::Mask(None))?,
            _ => self.required(operand)?,
        };
        match operand.ty {
            Type::Bool | Type::Mask(_) | Type::Int | Type::Unknown => Ok(Expr { span, ..operand.not() }),
            _ => Err(self.mismatch("a condition or a mask", &operand)),
        }
    }

    pub(super) fn binary(&mut self, binary: Binary, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        if let (Binary::Xor, Op::Int(base @ (2 | 10)), Op::Int(exponent @ 2..)) = (binary, &left.op, &right.op) {
            let warning = span.warning(format!("`^` is exclusive or, so this is {}", base ^ exponent));
            self.diagnostics.push(warning.hint(format!("a power is `pow({base}, {exponent})`")));
        }
        let [left, right] = match binary {
            Binary::Both | Binary::Either => [self.coerce(left, &Type::Bool)?, self.coerce(right, &Type::Bool)?],
            _ if is_unknown(&left) || is_unknown(&right) => {
                return Ok(if binary.compares() { Expr::truth(true, span) } else { unknown(span) });
            }
            _ if binary.compares() => self.compared(binary, left, right, span)?,
            _ if left.ty.is_maybe() => {
                return self.where_present(left, |this, left| this.binary(binary, left, right, span));
            }
            _ if right.ty.is_maybe() => {
                return self.where_present(right, |this, right| this.binary(binary, left, right, span));
            }
            Binary::Shl | Binary::Shr if left.ty.is_mask() => [left, self.coerce(right, &Type::Int)?],
            Binary::Shl if matches!(self.integer_type(&left), Type::Big) => {
                let power = self.power(Expr::number(2, &Type::Big, span), right, span)?;
                return self.binary(Binary::Mul, left, power, span);
            }
            _ if binary.is_bitwise() => self.bitwise(binary, left, right, span)?,
            Binary::Shl | Binary::Shr => [self.coerce(left, &Type::Int)?, self.coerce(right, &Type::Int)?],
            _ => self.arithmetic(binary, left, right, span)?,
        };
        if binary == Binary::Div && matches!(right.ty, Type::Residue(_)) {
            let inverse = self.power(right, Expr::int(-1, span), span)?;
            return Ok(Expr { span, ..left.binary(Binary::Mul, inverse) });
        }
        Ok(Expr { span, ..left.binary(binary, right) })
    }

    /// A number as it is, and a mask as its integer.
    pub(super) fn number(&mut self, value: Expr) -> Checked<Expr> {
        match value.ty.present() {
            Type::Int | Type::Big | Type::Real | Type::Residue(_) | Type::Unknown => Ok(value),
            Type::Mask(_) | Type::Char if value.ty.is_maybe() => self.coerce(value, &Type::Int.maybe()),
            Type::Bool if !value.ty.is_maybe() => Ok(value.wrap(Op::Convert, Type::Int)),
            Type::Mask(_) | Type::Char => self.coerce(value, &Type::Int),
            _ => Err(self.mismatch("a number", &value)),
        }
    }

    fn unified(&mut self, left: Expr, right: Expr, span: Span) -> Checked<[Expr; 2]> {
        let (mut both, _) = self.unify(vec![left, right], span)?;
        Ok([both.remove(0), both.remove(0)])
    }

    fn arithmetic(&mut self, binary: Binary, left: Expr, right: Expr, span: Span) -> Checked<[Expr; 2]> {
        let (left, right) = (self.number(left)?, self.number(right)?);
        let both = self.unified(left, right, span)?;
        match (&both[0].ty, binary) {
            (ty @ (Type::Residue(_) | Type::Real), Binary::Rem) => {
                Err(span.error(format!("{} has no `{}`", self.describe(ty), binary.symbol())))
            }
            _ => Ok(both),
        }
    }

    fn bitwise(&mut self, binary: Binary, left: Expr, right: Expr, span: Span) -> Checked<[Expr; 2]> {
        let ty = match (&left.ty, &right.ty) {
            (Type::Bool, Type::Bool) => Type::Bool,
            (Type::Bool, _) | (_, Type::Bool) => {
                return Err(self.unmixable(&left.ty, &right.ty, span).hint("`&&` and `||` join conditions"));
            }
            (Type::Mask(Some(_)), Type::Mask(Some(_))) => return self.unified(left, right, span),
            (ty @ Type::Mask(Some(_)), _) | (_, ty @ Type::Mask(Some(_))) => ty.clone(),
            (Type::Mask(None), _) | (_, Type::Mask(None)) => Type::Mask(None),
            _ => Type::Int,
        };
        let mut fitted = |operand: Expr| match operand.ty {
            Type::Int | Type::Big | Type::Mask(None) if ty.width().is_some() => {
                self.give_width(operand, &ty, binary == Binary::And)
            }
            _ => self.coerce(operand, &ty),
        };
        Ok([fitted(left)?, fitted(right)?])
    }

    fn compared(&mut self, binary: Binary, left: Expr, right: Expr, span: Span) -> Checked<[Expr; 2]> {
        let (left, right) = (self.required(left)?, self.required(right)?);
        let equality = matches!(binary, Binary::Eq | Binary::Ne);
        let as_mask = |value: &Expr| matches!(value.ty, Type::Mask(None)) || super::widths::is_literal_mask(value);
        match (&left.ty, &right.ty) {
            (ty @ Type::Mask(Some(_)), _) if equality && as_mask(&right) => {
                Ok([left.clone(), self.mask_beside(right, ty)?])
            }
            (_, ty @ Type::Mask(Some(_))) if equality && as_mask(&left) => {
                Ok([self.mask_beside(left, ty)?, right.clone()])
            }
            (Type::Char, Type::Char) => self.arithmetic(Binary::Sub, left, right, span),
            (Type::Mask(_), Type::Int) | (Type::Int, Type::Mask(_)) if !equality => {
                self.arithmetic(Binary::Sub, left, right, span)
            }
            _ => {
                let both = self.unified(left, right, span)?;
                self.comparable(&both[0].ty, equality, span).map(|()| both)
            }
        }
    }

    pub(super) fn comparable(&self, ty: &Type, equality: bool, span: Span) -> Checked<()> {
        if ty.contains(&Type::is_maybe) {
            return Err(span
                .error("a list that may hold `none` cannot be compared")
                .hint("give its items a default with `or`"));
        }
        if ty.contains(&|ty| {
            matches!(ty, Type::Record(_) | Type::Printed | Type::Graph)
                || !equality && matches!(ty, Type::Residue(_) | Type::Text)
        }) {
            return Err(span.error(format!(
                "{} cannot be {}",
                self.describe(ty),
                if equality { "compared" } else { "ordered" }
            )));
        }
        Ok(())
    }

    pub(super) fn cast(&mut self, value: &ast::Expr, shape: &ast::Expr, span: Span) -> Checked<Expr> {
        let (value, shape) = (self.expr(value)?, self.shape(shape, "", Use::Parameter)?);
        let cast = self.where_present(value, |this, value| {
            let value = match (&value.ty, &shape) {
                (Type::Mask(Some(_)), Shape::Bits(..)) => value.wrap(Op::Convert, Type::Mask(None)),
                (Type::Bool, Shape::Bool) => value,
                (Type::Int, Shape::Bool) => {
                    let ends = [0, 1].map(|end| Expr::int(end, span));
                    Expr::new(Op::Within, [&[value], &ends[..]].concat(), Type::Int, span)
                        .binary(Binary::Ne, ends[0].clone())
                }
                (Type::Real | Type::Residue(_), Shape::Int(_) | Shape::Big(_)) | (Type::Bool, _) => {
                    value.wrap(Op::Convert, Type::Int)
                }
                _ => value,
            };
            this.conform(value, &shape, &shape.ty())
        })?;
        Ok(Expr { span, ..cast })
    }

    /// Converts a value to a declared type, which checks its bounds and its length when it is evaluated.
    pub(super) fn conform(&mut self, value: Expr, shape: &Shape, ty: &Type) -> Checked<Expr> {
        let (span, value) = (value.span, self.coerce(value, ty)?);
        Ok(match shape {
            Shape::Int(bounds) if is_bounded(shape) => {
                Expr::new(Op::Within, [value, bounds[0].clone(), bounds[1].clone()], Type::Int, span)
            }
            Shape::Char(ends) if is_bounded(shape) => {
                let [low, high] = ends.map(|end| Expr::int(end as i64, span));
                Expr::new(Op::Within, [super::coding::code(value), low, high], Type::Int, span)
                    .wrap(Op::Convert, Type::Char)
            }
            Shape::List(item, Length::Given(len)) => {
                let list = match is_bounded(item) {
                    true => self.map_items(value, |this, value| this.conform(value, item, &item.ty()))?,
                    false => value,
                };
                match self.coerce(list, ty)? {
                    list if matches!(ty, Type::Tuple(..)) => list,
                    list => Expr::new(Op::Sized, [list, len.clone()], ty.clone(), span),
                }
            }
            _ => value,
        })
    }
}

/// Whether a shape asks more of a value than its type does.
fn is_bounded(shape: &Shape) -> bool {
    match shape {
        Shape::Int(bounds) => (&bounds[0].op, &bounds[1].op) != (&Op::Int(i64::MIN), &Op::Int(i64::MAX)),
        Shape::Char(ends) => *ends != [char::MIN, char::MAX],
        other => matches!(other, Shape::List(..)),
    }
}
