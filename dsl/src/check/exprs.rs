//! Types names, literals, branches, lists and indexing.

use super::scope::Binding;
use super::shapes::MAX_TUPLE;
use super::{Checker, is_unknown, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Expr, Fold, Op, Role, Shape, Type};
use crate::syntax::ast::{self, Kind};
use num_bigint::BigInt;

const NAMING_THE_STATE: &str =
    "to name a value that depends on the state, write `let` among a move's clauses, or a `fn` that takes the part";

pub(super) fn literal(value: &BigInt, span: Span) -> Expr {
    i64::try_from(value)
        .map_or_else(|_| Expr::new(Op::Big(value.clone()), [], Type::Big, span), |small| Expr::int(small, span))
}

impl Checker<'_> {
    pub(super) fn typed(&mut self, expr: &ast::Expr, ty: &Type) -> Checked<Expr> {
        let value = self.expr(expr)?;
        self.coerce(value, ty)
    }

    pub(super) fn exprs(&mut self, exprs: &[ast::Expr]) -> Checked<Vec<Expr>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let span = expr.span;
        match &expr.kind {
            Kind::Integer(value) => Ok(literal(value, span)),
            Kind::Real(value) => Ok(Expr::real(*value, span)),
            Kind::Text(text) => Ok(Expr::new(Op::Text(text.clone()), [], Type::Text, span)),
            Kind::Character(letter) => {
                self.spec.letters.insert(*letter);
                Ok(Expr::new(Op::Char(*letter), [], Type::Char, span))
            }
            Kind::Truth(truth) => Ok(Expr::truth(*truth, span)),
            Kind::Name(name) => self.name(name, span),
            Kind::Negate(operand) => {
                self.expr(operand).and_then(|operand| self.binary(Binary::Sub, Expr::int(0, span), operand, span))
            }
            Kind::Not(operand) => self.expr(operand).and_then(|operand| self.not(operand, span)),
            Kind::Binary(binary, pair) => {
                let (left, right) = (self.expr(&pair[0])?, self.expr(&pair[1])?);
                self.binary(*binary, left, right, span)
            }
            Kind::Otherwise(pair) => self.otherwise(pair, span),
            Kind::Member(pair) => self.member(&pair[0], &pair[1], span),
            Kind::Cast(pair) => self.cast(&pair[0], &pair[1], span),
            Kind::If(parts) => {
                let (condition, branches) = (self.typed(&parts[0], &Type::Bool)?, self.exprs(&parts[1..])?);
                let (mut args, ty) = self.alternatives(branches, span)?;
                args.insert(0, condition);
                Ok(Expr::new(Op::If, args, ty, span))
            }
            Kind::Call(name, arguments) => self.call(name, arguments, span),
            Kind::Fold(None, body, clauses) => self.fold(Fold::Collect, |this| this.expr(body), clauses, span),
            Kind::Fold(Some(name), body, clauses) => self.named_fold(name, body, clauses, span),
            Kind::List(items) => {
                let items = self.exprs(items)?;
                let (items, item) = self.unify(items, span)?;
                let short = item.is_plain() && item.item().is_none() && (1..=MAX_TUPLE).contains(&items.len());
                let ty = if short { Type::Tuple(item.into(), items.len()) } else { Type::List(item.into()) };
                Ok(Expr::new(Op::List, items, ty, span))
            }
            Kind::Index(base, indices) => self.index(base, indices, span),
            Kind::Field(base, name) => self.field(base, name, span),
            Kind::Range { .. } => {
                Err(span.error("a range is not a value").hint("list its items with `[i for i in a..b]`"))
            }
            Kind::Repeat(_) => {
                Err(span.error("this is a type, not a value").hint("repeat a value with `[x for i in 0..n]`"))
            }
            Kind::Modulo(_) => Err(span.error("`mod` belongs in a type").hint("the remainder is `a % b`")),
            Kind::OpenRange(_) | Kind::Until(_) | Kind::Record(_) => Err(span.error("this is a type, not a value")),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Checked<Expr> {
        let undefined = || span.error(format!("`{name}` is not defined here"));
        match (self.scope.lookup(name), name) {
            (Some(Binding::Var(var)), _) if self.spec.var(var).role == Role::Part && !self.scope.sees_state => {
                let message = format!("the state part `{name}` is visible only in `valid`, `transition` and `accept`");
                Err(span.error(message).hint(NAMING_THE_STATE))
            }
            (Some(Binding::Var(var)), _) => {
                self.scope.reads.extend((self.spec.var(var).role == Role::Local).then_some((var, span)));
                self.decoded(self.spec.read(var, span), self.spec.var(var).coding)
            }
            (Some(Binding::Table(table)), _) => {
                Ok(Expr::new(Op::Entries(table), [], Type::List(self.table_type(table).into()), span))
            }
            (Some(Binding::Unsized(value)), _) => Ok(value),
            (Some(Binding::Choice(choice)), _) => self.chosen(choice, &[], span),
            (Some(Binding::OfChoices(function)), _) => self.apply(function, Vec::new(), span),
            (Some(Binding::Function(_)), _) => {
                Err(span.error(format!("`{name}` is a function")).hint(format!("call it: `{name}(...)`")))
            }
            (Some(Binding::Broken), _) => Ok(unknown(span)),
            (None, "none") => Ok(Expr::new(Op::None, [], Type::Int.maybe(), span)),
            (None, "step") => Err(undefined().hint("`step` is visible in the transitions of a spec that has `steps`")),
            (None, "case") => Err(undefined().hint("`case` is visible after `cases`")),
            (None, "answer") => {
                Err(undefined().hint("`answer` is visible after `aggregate` and all that describes the paths"))
            }
            (None, _) => Err(undefined().suggest(name, self.scope.names())),
        }
    }

    fn otherwise(&mut self, pair: &[ast::Expr; 2], span: Span) -> Checked<Expr> {
        let mut both = self.exprs(pair)?;
        if matches!(both[0].ty, Type::Bool) {
            return Err(span
                .error("`or` gives a default for `none`, and a condition is never that")
                .hint("`||` joins conditions"));
        }
        let (default, certain) = (both[1].clone(), !both[1].ty.is_maybe());
        let common = self.alternatives(both.clone(), span)?.1;
        let ty = if certain { common.present().clone() } else { common.maybe() };
        let args = [self.coerce(both.remove(0), &ty.maybe())?, self.coerce(default, &ty)?];
        Ok(Expr::new(Op::Otherwise, args, ty, span))
    }

    fn index(&mut self, base: &ast::Expr, indices: &[ast::Expr], span: Span) -> Checked<Expr> {
        match if let Kind::Name(name) = &base.kind { self.scope.lookup(name) } else { None } {
            Some(Binding::Table(table)) => return self.entry(table, indices, span),
            Some(Binding::Choice(choice)) => return self.chosen(choice, indices, span),
            _ => {}
        }
        let (base, coding) = self.expr(base).and_then(|base| self.sequence(base)).map(|base| self.undecoded(base))?;
        let (op, ty) = match (&base.ty, indices) {
            _ if is_unknown(&base) => return Ok(unknown(span)),
            (Type::List(item) | Type::Tuple(item, _), [_]) => (Op::Item, (**item).clone()),
            (Type::Mask(_), [_]) => (Op::Has, Type::Bool),
            (_, [_]) => return Err(self.mismatch("a list, a mask or a table", &base)),
            _ => {
                return Err(span
                    .error("only a table takes several indices")
                    .hint("index a list of lists as `a[i][j]`"));
            }
        };
        let index = self.typed(&indices[0], &Type::Int)?;
        let item = self.item_of_choices(&base, &index).map(super::widths::small_enough).transpose()?;
        let item = item.unwrap_or_else(|| Expr::new(op, [base, index], ty, span));
        self.decoded(item, coding)
    }

    fn entry(&mut self, table: usize, indices: &[ast::Expr], span: Span) -> Checked<Expr> {
        let (name, declared) = (self.spec.tables[table].name.clone(), self.spec.tables[table].parameters.clone());
        if declared.len() != indices.len() {
            let error = span.error(format!("`{name}` has {} indices, but is given {}", declared.len(), indices.len()));
            let are_too_few = indices.len() < declared.len();
            return Err(if are_too_few {
                error.hint(format!("they share one bracket, as in `{name}[i, j]`"))
            } else {
                error
            });
        }
        let index = |(index, declared): (&ast::Expr, crate::ir::Declared)| match declared.shape {
            Shape::Bits(..) => self.expr(index).and_then(|index| self.mask_beside(index, &declared.shape.ty())),
            _ => self.expr(index).and_then(|index| self.encoded(index, &Type::Int)),
        };
        let indices = indices.iter().zip(declared).map(index).collect::<Checked<Vec<_>>>()?;
        Ok(Expr::new(Op::Entry(table), indices, self.table_type(table), span))
    }

    fn field(&mut self, base: &ast::Expr, name: &ast::Name, span: Span) -> Checked<Expr> {
        let base = self.expr(base).and_then(|base| self.required(base))?;
        let fields = match base.ty {
            Type::Unknown => return Ok(unknown(span)),
            Type::Record(record) => &self.spec.records[record].fields,
            _ => return Err(self.mismatch("a record", &base)),
        };
        let names = || fields.iter().map(|field| self.spec.var(field.var).name.as_str());
        let missing =
            || name.span.error(format!("this record has no field `{}`", name.text)).suggest(&name.text, names());
        let number = names().position(|field| field == name.text).ok_or_else(missing)?;
        // A width may be an earlier field, which from outside is read through the record.
        let through_base = |expr: &Expr| {
            let earlier = fields.iter().position(|field| expr.op == Op::Var(field.var))?;
            Some(Expr::new(Op::Field(earlier), [base.clone()], expr.ty.clone(), expr.span))
        };
        let foreign = |var| self.spec.var(var).role == Role::Local && fields.iter().all(|field| field.var != var);
        let ty = self
            .spec
            .var(fields[number].var)
            .ty
            .map_widths(&|width| (!width.uses(&foreign)).then(|| width.replace(&through_base)));
        Ok(Expr::new(Op::Field(number), [base], ty, span))
    }
}
