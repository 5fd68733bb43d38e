//! Types the functions of lists.

use super::{Checker, is_unknown, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Expr, Fold, Length, Op, Shape, Type};

impl Checker<'_> {
    /// The value, which must be there; a string becomes its characters.
    pub(super) fn sequence(&mut self, value: Expr) -> Checked<Expr> {
        let value = self.required(value)?;
        if matches!(value.ty, Type::Text) { self.coerce(value, &Type::word()) } else { Ok(value) }
    }

    /// From its type where that says, so that plans see a length that is the same in every state.
    fn length(&self, list: &Expr) -> Expr {
        let declared = self.paths.parts().find(|part| list.op == Op::Var(part.var)).map(|part| &part.shape);
        match (&list.op, &list.ty, declared) {
            (Op::Var(_), Type::Tuple(_, len), _) => Expr::int(*len as i64, list.span),
            (.., Some(Shape::List(_, Length::Given(len)))) => len.clone(),
            _ => list.clone().wrap(Op::Len, Type::Int),
        }
    }

    pub(super) fn of_list(&mut self, word: &str, list: Expr, others: Vec<Expr>, span: Span) -> Checked<Expr> {
        if is_unknown(&list) || others.iter().any(is_unknown) {
            return Ok(unknown(span));
        }
        let (list, coding) = self.sequence(list).map(|list| self.undecoded(list))?;
        let Some(item) = list.ty.item().cloned() else {
            let error = self.mismatch("a list", &list);
            return Err(if list.ty.is_mask() {
                error.hint("a mask has `popcount(m)` and `m | bit(i)`")
            } else {
                error
            });
        };
        let made = match <[Expr; 2]>::try_from(others) {
            Ok([place, value]) => {
                let value = if coding.is_some() { self.encoded(value, &item)? } else { value };
                self.with(list, place, value, span)?
            }
            Err(_) if word == "len" => return Ok(Expr { span, ..self.length(&list) }),
            Err(_) => {
                self.comparable(&item, false, span)?;
                let ty = Type::List(item.into());
                Expr::new(Op::Sorted, [self.coerce(list, &ty)?], ty, span)
            }
        };
        self.decoded(made, coding)
    }

    /// `[if i == place { value } else { list[i] } for i in 0..len(list)]`
    fn with(&mut self, mut list: Expr, place: Expr, value: Expr, span: Span) -> Checked<Expr> {
        let mut clauses = Vec::new();
        if !matches!(list.op, Op::Var(_)) {
            let (clause, read) = self.spec.named("list", list);
            (clauses, list) = (vec![clause], read);
        }
        let (len, item) = (self.length(&list), list.ty.item().cloned().unwrap_or(Type::Unknown));
        let place = [self.coerce(place, &Type::Int)?, Expr::int(0, span), len.clone().plus(-1)];
        let (naming, place) = self.spec.named("place", Expr::new(Op::Within, place, Type::Int, span));
        let each = self.each("i", Expr::below(len, span), None);
        let index = self.variable_of(&each);
        let (items, item) = self.unify(vec![value, Expr::new(Op::Item, [list, index.clone()], item, span)], span)?;
        let body = Expr::new(Op::If, [vec![index.binary(Binary::Eq, place)], items].concat(), item.clone(), span);
        clauses.extend([naming, each]);
        Ok(Expr::fold(Fold::Collect, clauses, body, Type::List(item.into()), span))
    }
}
