//! Loops and folds.

use super::{Machine, Value};
use crate::ir::{Binary, Clause, Expr, Fold, Op};
use bitdp_runtime::{self as rt, Mask, Result};
use std::cmp::Ordering;

/// `b` if it stands to `a` in this order, and otherwise `a`; `none` gives way to either.
pub(super) fn extreme(a: Value, b: Value, wanted: Ordering) -> Value {
    if a == Value::None || b != Value::None && b.cmp(&a) == wanted { b } else { a }
}

impl Machine<'_> {
    fn domain(&mut self, domain: &Expr) -> Result<Box<dyn Iterator<Item = Value>>> {
        let args = &domain.args;
        Ok(match domain.op {
            Op::Range => Box::new((self.int(&args[0])?..self.int(&args[1])?).map(Value::Int)),
            Op::Positions => Box::new(self.eval(&args[0])?.mask().positions().map(Value::Int)),
            Op::Masks => Box::new((0..=rt::all(self.int(&args[0])?).bits()).map(|bits| Value::Mask(Mask::new(bits)))),
            Op::Subsets => Box::new(rt::subsets(self.eval(&args[0])?.mask()).map(Value::Mask)),
            Op::Lists => {
                let (items, len) = (self.domain(&args[0])?, self.int(&args[1])?);
                Box::new(rt::lists(items, len, self.at(domain.span))?.map(|items| Value::List(items.into())))
            }
            _ => {
                let list = self.eval(domain)?;
                Box::new((0..list.items().len()).map(move |index| list.items()[index].clone()))
            }
        })
    }

    /// Calls `body` for each binding until it says to stop, and says whether it never did.
    pub(super) fn each(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Result<bool>) -> Result<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let Some(var) = clause.var else { return Ok(!self.holds(&clause.expr)? || self.each(rest, body)?) };
        for value in self.domain(&clause.expr)? {
            self.run.tick(None)?;
            self.vars[var.0] = value;
            if !self.each(rest, body)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn fold(&mut self, fold: Fold, expr: &Expr) -> Result<Value> {
        let (clauses, body, ty) = (&expr.clauses, &expr.args[0], expr.ty.present());
        let mut total = match fold {
            Fold::All => return self.each(clauses, &mut |this| this.holds(body)).map(Value::Bool),
            Fold::Any => {
                return self.each(clauses, &mut |this| Ok(!this.holds(body)?)).map(|never| Value::Bool(!never));
            }
            Fold::Collect => return Ok(Value::List(self.collect(clauses, body)?.into())),
            Fold::Mex => {
                let values = self.collect(clauses, body)?;
                return Ok((0..).map(Value::Int).find(|value| !values.contains(value)).unwrap_or(Value::None));
            }
            Fold::Min | Fold::Max => Value::None,
            Fold::Sum | Fold::Product | Fold::Xor | Fold::Union => {
                self.convert(Value::Int((fold == Fold::Product).into()), ty, expr.span)?
            }
        };
        self.each(clauses, &mut |this| {
            let (so_far, value) = (std::mem::replace(&mut total, Value::None), this.eval(body)?);
            total = match fold {
                Fold::Min => extreme(so_far, value, Ordering::Less),
                Fold::Max => extreme(so_far, value, Ordering::Greater),
                _ if value == Value::None => return Ok(false),
                _ => this.binary(fold.operator().unwrap_or(Binary::Or), so_far, value, ty, expr.span)?,
            };
            Ok(true)
        })?;
        Ok(total)
    }

    fn collect(&mut self, clauses: &[Clause], body: &Expr) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        self.each(clauses, &mut |this| rt::push(&mut items, this.eval(body)?, this.run).map(|()| true))?;
        Ok(items)
    }
}
