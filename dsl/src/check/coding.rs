//! State parts, indices and loop variables that are conditions or characters. Each is kept as integers, which is all
//! that plans know, and is decoded where it is read.

use super::Checker;
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Shape, Type};
use bitdp_runtime::Coding;

/// A shape with integers for its conditions or characters.
pub(super) fn coded(shape: Shape, span: Span) -> (Shape, Option<Coding>) {
    let range = |ends: [i64; 2]| Shape::Int(ends.map(|end| Expr::int(end, span)).into());
    match shape {
        Shape::Bool => (range([0, 1]), Some(Coding::Bool)),
        Shape::Char(ends) => (range(ends.map(|end| end as i64)), Some(Coding::Char)),
        Shape::List(item, length) => {
            let (item, coding) = coded(*item, span);
            (Shape::List(item.into(), length), coding)
        }
        other => (other, None),
    }
}

/// The integer of a condition or a character, with no detour through a decoded one.
pub(super) fn code(mut value: Expr) -> Expr {
    match (&value.op, &value.ty) {
        (Op::Char(letter), _) => Expr::int(*letter as i64, value.span),
        (Op::Bool(truth), _) => Expr::int((*truth).into(), value.span),
        (Op::Convert, Type::Char)
            if matches!((&value.args[0].op, &value.args[0].ty), (Op::Var(_) | Op::Item | Op::Within, Type::Int)) =>
        {
            value.args.remove(0)
        }
        (Op::If, _) => {
            let [otherwise, then] = [2, 1].map(|branch| code(value.args.remove(branch)));
            Expr::new(Op::If, [value.args.remove(0), then, otherwise], Type::Int, value.span)
        }
        _ => value.wrap(Op::Convert, Type::Int),
    }
}

impl Checker<'_> {
    pub(super) fn decoded(&mut self, value: Expr, coding: Option<Coding>) -> Checked<Expr> {
        let span = value.span;
        Ok(match (coding, &value.ty) {
            (None, _) => value,
            (_, Type::List(_)) => {
                let list = self.map_items(value, |this, item| this.decoded(item, coding))?;
                self.scope.decoding.extend(list.clauses[0].var.zip(coding));
                list
            }
            (Some(Coding::Bool), _) => value.binary(Binary::Ne, Expr::int(0, span)),
            (Some(Coding::Char), _) => value.wrap(Op::Convert, Type::Char),
        })
    }

    /// A list as it is kept, and its coding if it has just been decoded.
    pub(super) fn undecoded(&self, mut list: Expr) -> (Expr, Option<Coding>) {
        let var = list.clauses.first().and_then(|clause| clause.var);
        match var.and_then(|var| self.scope.decoding.get(&var)) {
            Some(&coding) => (list.clauses.remove(0).expr, Some(coding)),
            None => (list, None),
        }
    }

    /// A value for a variable of integers, or of lists of them, that takes conditions too.
    pub(super) fn encoded(&mut self, value: Expr, to: &Type) -> Checked<Expr> {
        let mut value = self.undecoded(value).0;
        let is_coded = value.ty.contains(&|ty| matches!(ty, Type::Bool | Type::Char));
        match (&value.op, &value.ty, to.item()) {
            _ if !is_coded || !to.contains(&|ty| matches!(ty, Type::Int)) => self.coerce(value, to),
            (_, Type::Maybe(_), _) => self.required(value).and_then(|value| self.encoded(value, to)),
            (_, Type::Bool | Type::Char, None) => Ok(code(value)),
            (Op::List | Op::Fold(Fold::Collect), _, Some(item)) => {
                let items = std::mem::take(&mut value.args).into_iter().map(|own| self.encoded(own, item));
                Ok(Expr { args: items.collect::<Checked<_>>()?, ty: to.clone(), ..value })
            }
            (Op::If, _, Some(_)) => {
                let branches = value.args.split_off(1).into_iter().map(|branch| self.encoded(branch, to));
                value.args.extend(branches.collect::<Checked<Vec<_>>>()?);
                Ok(Expr { ty: to.clone(), ..value })
            }
            (_, Type::List(_) | Type::Tuple(..), Some(item)) => {
                self.map_items(value, |this, own| this.encoded(own, item))
            }
            _ => self.coerce(value, to),
        }
    }

    /// Declares the variable of a loop.
    pub(super) fn each(&mut self, name: &str, domain: Expr, coding: Option<Coding>) -> Clause {
        let var = self.spec.add_var(name, domain.ty.item().cloned().unwrap_or(Type::Unknown), crate::ir::Role::Local);
        self.spec.vars[var.0].coding = coding;
        Clause { var: Some(var), expr: domain }
    }
}
