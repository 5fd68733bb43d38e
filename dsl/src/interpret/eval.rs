//! Evaluates one expression.

use super::{Machine, Value};
use crate::ir::{Binary, Expr, Op, Type};
use bitdp_runtime::{self as rt, Mask, Result};

impl Machine<'_> {
    pub(super) fn int(&mut self, expr: &Expr) -> Result<i64> {
        Ok(self.eval(expr)?.int())
    }

    pub(super) fn holds(&mut self, expr: &Expr) -> Result<bool> {
        Ok(self.eval(expr)?.is_true())
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    /// A mask with no width has every position that a mask can.
    pub(super) fn width(&mut self, ty: &Type) -> Result<i64> {
        ty.width().map_or(Ok(rt::MAX_WIDTH), |width| self.int(width))
    }

    pub(super) fn eval(&mut self, expr: &Expr) -> Result<Value> {
        let waiting = self.tables.waiting.len();
        // What waits for another entry, or for a choice, has not failed.
        let waits = |this: &Self| this.tables.waiting.len() > waiting || this.choices.awaited.is_some();
        self.operate(expr).or_else(|error| if waits(self) { Err(error) } else { self.excused(expr, error) })
    }

    /// The operations that evaluate only some of their arguments are here, and the others in `apply`.
    fn operate(&mut self, expr: &Expr) -> Result<Value> {
        let args = &expr.args;
        match &expr.op {
            Op::Var(var) => Ok(self.vars[var.0].clone()),
            Op::Binary(Binary::Both) => Ok(Value::Bool(self.holds(&args[0])? && self.holds(&args[1])?)),
            Op::Binary(Binary::Either) => Ok(Value::Bool(self.holds(&args[0])? || self.holds(&args[1])?)),
            Op::Binary(binary) => {
                let (left, right) = (self.eval(&args[0])?, self.eval(&args[1])?);
                self.binary(*binary, left, right, &expr.ty, expr.span)
            }
            Op::If => self.holds(&args[0]).and_then(|holds| self.eval(&args[if holds { 1 } else { 2 }])),
            Op::Otherwise => match self.eval(&args[0])? {
                Value::None => self.eval(&args[1]),
                value => Ok(value),
            },
            Op::Present(var) => match self.eval(&args[0])? {
                Value::None => Ok(Value::None),
                value => {
                    self.vars[var.0] = value;
                    self.eval(&args[1])
                }
            },
            Op::Fold(fold) => self.fold(*fold, expr),
            _ => self.eval_all(args).and_then(|values| self.apply(expr, values)),
        }
    }

    fn apply(&mut self, expr: &Expr, values: Vec<Value>) -> Result<Value> {
        if let Some(exact) = self.stand_in.and_then(|_| super::lenient::unbounded(&expr.op, &values, &expr.ty)) {
            return Ok(exact);
        }
        let span = expr.span;
        Ok(match (&expr.op, &values[..]) {
            (Op::Int(value), _) => Value::Int(*value),
            (Op::Big(value), _) => Value::Big(value.clone()),
            (Op::Real(value), _) => Value::Real(*value),
            (Op::Bool(value), _) => Value::Bool(*value),
            (Op::Char(letter), _) => Value::Char(*letter),
            (Op::Text(text), _) => Value::Text(text.as_str().into()),
            (Op::Mask(bits), _) => Value::Mask(Mask::new(*bits)),
            (Op::None, _) => Value::None,
            (Op::Not, [Value::Bool(value)]) => Value::Bool(!value),
            (Op::Not, [Value::Int(value)]) => Value::Int(!value),
            (Op::Not, [mask]) => Value::Mask(mask.mask() ^ rt::all(self.width(&expr.ty)?)),
            (Op::Cut, [mask]) => Value::Mask(mask.mask() & rt::all(self.width(&expr.ty)?)),
            (Op::Convert, [value]) => self.convert(value.clone(), &expr.ty, span)?,
            (Op::Within, [value, low, high]) => {
                Value::Int(self.checked(span, |at| rt::within(value.int(), low.int(), high.int(), at))?)
            }
            (Op::Sized, [list, len]) => {
                self.checked(span, |at| rt::sized(list.items(), len.int(), at)).map(|_| list.clone())?
            }
            (Op::Width, [width]) => Value::Int(self.checked(span, |at| rt::width(width.int(), at))?),
            (Op::Modulus, [modulus]) => Value::Int(self.checked(span, |at| rt::modulus(modulus.int(), at))?),
            (Op::List, _) => Value::List(values.into()),
            (Op::Field(field), [record]) => record.items()[*field].clone(),
            (Op::Item, [list, index]) => self.checked(span, |at| rt::item(list.items(), index.int(), at))?.clone(),
            (Op::Has, [mask, position]) => {
                let width = self.width(&expr.args[0].ty)?;
                Value::Bool(self.checked(span, |at| rt::has(mask.mask(), position.int(), width, at))?)
            }
            (Op::Entry(table), _) => self.entry(*table, &values, span)?,
            (Op::Chosen(choice), _) => {
                Value::Int(self.chosen(*choice, &Vec::from_iter(values.iter().map(Value::int)), span)?)
            }
            (Op::Graph(operation), _) => self.on_graph(*operation, &values, span)?,
            (Op::Subgraph(subgraph, property), _) => self.of_subgraph(*subgraph, *property, &values, span)?,
            (Op::Entries(table), _) => self.tables.entries(*table),
            (Op::Call(function), _) => {
                let function = &self.spec.functions[*function];
                function
                    .parameters
                    .iter()
                    .zip(values)
                    .for_each(|(parameter, value)| self.vars[parameter.var.0] = value);
                self.eval(&function.body)?
            }
            (Op::Bit, [position]) => Value::Mask(self.checked(span, |at| rt::bit(position.int(), at))?),
            (Op::Full, [count]) => Value::Mask(self.checked(span, |at| rt::full(count.int(), at))?),
            (Op::Lowest, [mask]) => {
                Value::Mask(Mask::new(mask.mask().positions().next().map_or(0, |position| 1 << position)))
            }
            (Op::Popcount, [mask]) => Value::Int(mask.mask().positions().count() as i64),
            (Op::Abs, [Value::Real(value)]) => Value::Real(value.abs()),
            (Op::Abs, [Value::Big(value)]) if matches!(expr.ty, Type::Big) => {
                Value::Big(value.magnitude().clone().into())
            }
            (Op::Abs, [value]) => Value::Int(self.checked(span, |at| rt::abs(value.int(), at))?),
            (Op::Pow, [base, exponent]) => match &expr.ty {
                Type::Big => Value::of_count(&self.checked(span, |at| rt::big_pow(&base.count(), exponent.int(), at))?),
                Type::Residue(modulus) => {
                    let modulus = self.modulus(modulus)?;
                    Value::Int(self.checked(span, |at| rt::mod_pow(base.int(), &exponent.count(), modulus, at))?)
                }
                _ => Value::Int(self.checked(span, |at| rt::pow(base.int(), exponent.int(), at))?),
            },
            (Op::Gcd, [a, b]) if matches!(expr.ty, Type::Big) => {
                Value::of_count(&rt::big_gcd(&a.count(), &b.count(), self.at(span))?)
            }
            (Op::Gcd, [a, b]) => Value::Int(self.checked(span, |at| rt::gcd(a.int(), b.int(), at))?),
            (Op::Function(function), _) => {
                let arguments: Vec<f64> = values.iter().map(Value::real).collect();
                Value::Real(self.checked(span, |at| function.apply(&arguments, at))?)
            }
            (Op::Amount(valuation), [weight]) => {
                Value::Int(self.checked(span, |at| valuation.amount(weight.real(), at))?)
            }
            (Op::Len, [list]) => Value::Int(list.items().len() as i64),
            (Op::Sorted, [list]) => {
                let mut items = list.items().to_vec();
                items.sort();
                Value::List(items.into())
            }
            (Op::Join, _) => rt::join(&[&values.iter().map(Value::to_string).collect::<String>().as_str()]).into(),
            (Op::Fixed, [real, places]) => self.checked(span, |at| rt::fixed(real.real(), places.int(), at))?.into(),
            (Op::Scientific, [real, places]) => {
                self.checked(span, |at| rt::scientific(real.real(), places.int(), at))?.into()
            }
            (Op::Least, [a, b]) => super::folds::extreme(a.clone(), b.clone(), std::cmp::Ordering::Less),
            (Op::Greatest, [a, b]) => super::folds::extreme(a.clone(), b.clone(), std::cmp::Ordering::Greater),
            (op, _) => unreachable!("the checker builds no {op:?} with these arguments"),
        })
    }
}
