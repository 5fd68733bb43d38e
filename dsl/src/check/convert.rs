//! Which types mix, and the conversions between them.

use super::coding::code;
use super::{Checker, is_unknown, widths};
use crate::diagnostic::{Checked, Diagnostic, Span};
use crate::ir::{Clause, Expr, Fold, Op, Role, Type};

pub(super) fn printable(value: Expr) -> Checked<Expr> {
    if value.ty.contains(&|ty| matches!(ty, Type::Record(_))) {
        return Err(value.span.error("a record cannot be printed").hint("print a list of its fields"));
    } else if value.ty.contains(&|ty| matches!(ty, Type::Graph)) {
        return Err(value.span.error("a graph cannot be printed").hint("print `ends(g, e) for e in edges(g)`"));
    }
    Ok(value)
}

impl Checker<'_> {
    pub(super) fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Unknown | Type::Int | Type::Big => "an integer".into(),
            Type::Real => "a real".into(),
            Type::Bool => "a condition".into(),
            Type::Char => "a character".into(),
            Type::Text => "a string".into(),
            Type::Printed => "text, which can only be printed".into(),
            Type::List(item) if matches!(**item, Type::Char) => "a word".into(),
            Type::Mask(None) => "a mask".into(),
            Type::Mask(Some(width)) => format!("a mask of width `{}`", self.source.quote(width.span)),
            Type::Residue(modulus) => format!("an integer modulo `{}`", self.source.quote(modulus.span)),
            Type::List(item) | Type::Tuple(item, _) => format!("a list, each item {}", self.describe(item)),
            Type::Record(_) => "a record".into(),
            Type::Graph => "a graph".into(),
            Type::Maybe(inner) => self.describe(inner),
        }
    }

    pub(super) fn mismatch(&self, wanted: &str, found: &Expr) -> Diagnostic {
        found.span.error(format!("expected {wanted}, found {}", self.describe(&found.ty)))
    }

    pub(super) fn same(&self, a: &Type, b: &Type) -> bool {
        match (a, b) {
            (Type::Mask(Some(a)), Type::Mask(Some(b))) | (Type::Residue(a), Type::Residue(b)) => self.spec.equal(a, b),
            (Type::Mask(a), Type::Mask(b)) => a.is_none() && b.is_none(),
            (Type::List(a), Type::List(b)) | (Type::Maybe(a), Type::Maybe(b)) => self.same(a, b),
            (Type::Tuple(a, n), Type::Tuple(b, m)) => n == m && self.same(a, b),
            (Type::Record(a), Type::Record(b)) => a == b,
            _ => std::mem::discriminant(a) == std::mem::discriminant(b),
        }
    }

    /// The type that holds values of both.
    fn wider(&self, a: &Type, b: &Type) -> Option<Type> {
        let rank = |ty: &Type| match ty {
            Type::Mask(None) => Some(0),
            Type::Mask(_) | Type::Char => Some(1),
            Type::Int => Some(2),
            Type::Big => Some(3),
            Type::Real | Type::Residue(_) => Some(4),
            _ => None,
        };
        Some(match (a, b) {
            (Type::Unknown, other) | (other, Type::Unknown) => other.clone(),
            _ if self.same(a, b) => a.clone(),
            (Type::Maybe(_), _) | (_, Type::Maybe(_)) => self.wider(a.present(), b.present())?.maybe(),
            (Type::Tuple(a, n), Type::Tuple(b, m)) if n == m => Type::Tuple(self.wider(a, b)?.into(), *n),
            (Type::Text, word) | (word, Type::Text) if matches!(word.item(), Some(Type::Char)) => Type::word(),
            (Type::Text, Type::Printed) | (Type::Printed, Type::Text) => Type::Printed,
            (Type::Char, Type::Mask(_)) | (Type::Mask(_), Type::Char) => Type::Int,
            _ if a.item().is_some() => Type::List(self.wider(a.item()?, b.item()?)?.into()),
            _ if rank(a)? == rank(b)? => return None,
            _ => if rank(a) < rank(b) { b } else { a }.clone(),
        })
    }

    /// Converts the values to one type. `none` and `[]` fit any, and among masks a literal is a mask.
    pub(super) fn unify(&mut self, values: Vec<Expr>, span: Span) -> Checked<(Vec<Expr>, Type)> {
        let among_masks = values.iter().any(|value| value.ty.present().is_mask());
        let mut ty = Type::Unknown;
        for value in &values {
            let own = match &value.op {
                Op::None if value.ty.is_maybe() => Type::Unknown.maybe(),
                Op::List if value.args.is_empty() => Type::List(Type::Unknown.into()),
                _ if among_masks && widths::is_literal_mask(value) => Type::Mask(None),
                _ => value.ty.clone(),
            };
            ty = self.wider(&ty, &own).ok_or_else(|| self.unmixable(&ty, &own, span))?;
        }
        if !values.iter().any(is_unknown) {
            ty = super::tables::with_integers(&ty);
        }
        Ok((values.into_iter().map(|value| self.coerce(value, &ty)).collect::<Checked<_>>()?, ty))
    }

    /// `unify` for the branches of an `if` or an `or`, where text may stand in place of anything that prints.
    pub(super) fn alternatives(&mut self, values: Vec<Expr>, span: Span) -> Checked<(Vec<Expr>, Type)> {
        let has_text = values.iter().any(|value| matches!(value.ty.present(), Type::Text | Type::Printed));
        let differ = values.windows(2).any(|pair| {
            pair[0].op != Op::None && pair[1].op != Op::None && self.wider(&pair[0].ty, &pair[1].ty).is_none()
        });
        if !(has_text && differ) {
            return self.unify(values, span);
        }
        Ok((values.into_iter().map(|value| self.coerce(value, &Type::Printed)).collect::<Checked<_>>()?, Type::Printed))
    }

    pub(super) fn unmixable(&self, a: &Type, b: &Type, span: Span) -> Diagnostic {
        let error = span.error(format!("{} does not mix with {}", self.describe(a), self.describe(b)));
        match (a, b) {
            (Type::Mask(_), Type::Mask(_)) => error.hint("convert one with `as bits(width)`"),
            (Type::Char, Type::Text) | (Type::Text, Type::Char) => {
                error.hint("a character has single quotes, as in `'a'`")
            }
            _ => error,
        }
    }

    pub(super) fn coerce(&mut self, value: Expr, to: &Type) -> Checked<Expr> {
        let span = value.span;
        let constant = |op| Ok(Expr::new(op, [], to.clone(), span));
        match (&value.ty, to, &value.op) {
            _ if is_unknown(&value) || to.contains(&|ty| matches!(ty, Type::Unknown)) => constant(Op::None),
            _ if self.same(&value.ty, to) => Ok(value),
            (_, Type::Printed, _) => Ok(printable(value)?.wrap(Op::Convert, Type::Printed)),
            (_, Type::Maybe(_), Op::None) => constant(Op::None),
            (Type::Maybe(_), Type::Maybe(_), _) => self.where_present(value, |this, value| this.coerce(value, to)),
            (_, Type::Maybe(inner), _) => Ok(self.coerce(value, inner)?.wrap(Op::Convert, to.clone())),
            (Type::Maybe(inner), ..) => {
                let inner = (**inner).clone();
                self.coerce(value.wrap(Op::Convert, inner), to)
            }
            (Type::Int | Type::Big | Type::Mask(None), Type::Mask(Some(_)), _) => self.give_width(value, to, false),
            (_, Type::Mask(None), Op::Int(bits @ 0..)) => constant(Op::Mask(*bits as u128)),
            (_, Type::Mask(None), Op::Big(bits)) => {
                constant(Op::Mask(bits.try_into().map_err(|_| span.error("a mask is a number from 0 to 2^128 - 1"))?))
            }
            (Type::Char, Type::Int | Type::Big | Type::Real | Type::Residue(_) | Type::Mask(_), _) => {
                self.coerce(code(value), to)
            }
            (Type::Text, Type::List(item) | Type::Tuple(item, _), op) if matches!(**item, Type::Char) => {
                let word = match op {
                    Op::Text(text) => {
                        let letters = text.chars().map(|letter| Expr::new(Op::Char(letter), [], Type::Char, span));
                        Expr::new(Op::List, Vec::from_iter(letters), Type::word(), span)
                    }
                    _ => value.wrap(Op::Convert, Type::word()),
                };
                self.coerce(word, to)
            }
            (_, Type::Real, Op::Int(number)) => constant(Op::Real(*number as f64)),
            (Type::Int | Type::Mask(_), Type::Mask(None), _)
            | (Type::Mask(_) | Type::Big, Type::Int, _)
            | (Type::Int, Type::Big | Type::Real | Type::Residue(_) | Type::Char, _)
            | (Type::Big, Type::Residue(_) | Type::Real, _) => Ok(value.wrap(Op::Convert, to.clone())),
            (Type::Mask(_) | Type::Big, Type::Big | Type::Real | Type::Residue(_) | Type::Mask(None), _) => {
                self.coerce(value.wrap(Op::Convert, Type::Int), to)
            }
            (Type::List(_) | Type::Tuple(..), Type::List(item) | Type::Tuple(item, _), _) => {
                self.coerce_list(value, item, to)
            }
            (from, ..) => {
                let error = self.mismatch(&self.describe(to), &value);
                Err(match (from, to) {
                    (Type::Mask(_), Type::Mask(_)) => error.hint("convert it with `as bits(width)`"),
                    (Type::Mask(_) | Type::Int, Type::Bool) => error.hint("compare it, as in `x != 0`"),
                    (Type::Real, Type::Int) => {
                        error.hint("if it is meant to be rounded, say how: `round(x) as int`, `floor` or `ceil`")
                    }
                    (Type::Residue(_), Type::Int) => {
                        error.hint("`as int` gives the remainder, not the number that it was taken of")
                    }
                    (Type::Bool, Type::Int) => error.hint("convert it with `as int`"),
                    (Type::Text, Type::Int | Type::Char) => error.hint("a character has single quotes, as in `'a'`"),
                    _ => error,
                })
            }
        }
    }

    fn coerce_list(&mut self, list: Expr, item: &Type, to: &Type) -> Checked<Expr> {
        if list.op == Op::List {
            if let Type::Tuple(_, len) = to
                && *len != list.args.len()
            {
                return Err(list.span.error(format!("expected a list of {len} items, found {}", list.args.len())));
            }
            let items = list.args.into_iter().map(|value| self.coerce(value, item)).collect::<Checked<Vec<_>>>()?;
            return Ok(Expr::new(Op::List, items, to.clone(), list.span));
        }
        let list = match list.ty.item() {
            Some(own) if self.same(own, item) => list,
            _ => self.map_items(list, |this, value| this.coerce(value, item))?,
        };
        Ok(if self.same(&list.ty, to) { list } else { list.wrap(Op::Convert, to.clone()) })
    }

    pub(super) fn map_items(
        &mut self,
        list: Expr,
        change: impl FnOnce(&mut Self, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let (span, var) =
            (list.span, self.spec.add_var("item", list.ty.item().cloned().unwrap_or(Type::Unknown), Role::Local));
        let body = change(self, self.spec.read(var, span))?;
        let ty = Type::List(body.ty.clone().into());
        Ok(Expr::fold(Fold::Collect, vec![Clause { var: Some(var), expr: list }], body, ty, span))
    }

    /// Builds on a value, and passes `none` on if it may be that.
    pub(super) fn where_present(
        &mut self,
        value: Expr,
        build: impl FnOnce(&mut Self, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let Type::Maybe(inner) = &value.ty else { return build(self, value) };
        let var = self.spec.add_var("value", (**inner).clone(), Role::Local);
        let body = build(self, self.spec.read(var, value.span))?;
        let (ty, span) = (body.ty.maybe(), body.span);
        Ok(Expr::new(Op::Present(var), [value, self.coerce(body, &ty)?], ty, span))
    }

    /// The value, which it is an error to find `none`.
    pub(super) fn required(&mut self, value: Expr) -> Checked<Expr> {
        let ty = value.ty.present().clone();
        self.coerce(value, &ty)
    }
}
