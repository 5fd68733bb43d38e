//! Types folds, the clauses that they loop over, and `in`.

use super::calls::outside;
use super::scope::Binding;
use super::{Checker, is_unknown, widths};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Type, VarId};
use crate::syntax::ast::{self, Kind};
use bitdp_runtime::{Coding, MAX_WIDTH};

pub(super) const FOLDS: [(&str, Fold); 10] = [
    ("sum", Fold::Sum),
    ("product", Fold::Product),
    ("xor", Fold::Xor),
    ("count", Fold::Sum),
    ("min", Fold::Min),
    ("max", Fold::Max),
    ("any", Fold::Any),
    ("all", Fold::All),
    ("mex", Fold::Mex),
    ("mask", Fold::Union),
];

/// The number of bindings at which a condition holds.
fn count(mut clauses: Vec<Clause>, condition: Expr, span: Span) -> Expr {
    clauses.push(Clause::filter(condition));
    Expr::fold(Fold::Sum, clauses, Expr::int(1, span), Type::Int, span)
}

impl Checker<'_> {
    pub(super) fn named_fold(
        &mut self,
        name: &ast::Name,
        body: &ast::Expr,
        clauses: &[ast::Clause],
        span: Span,
    ) -> Checked<Expr> {
        let Some(&(_, fold)) = FOLDS.iter().find(|(word, _)| *word == name.text) else {
            let (error, words) =
                (name.span.error(format!("there is no fold `{}`", name.text)), FOLDS.map(|(word, _)| word));
            return Err(error.hint(format!("the folds are: {}", words.join(", "))).suggest(&name.text, words));
        };
        match name.text.as_str() {
            "count" => self
                .scoped(clauses, |this| this.typed(body, &Type::Bool))
                .map(|(clauses, body)| count(clauses, body, span)),
            _ => self.fold(fold, |this| this.expr(body), clauses, span),
        }
    }

    /// Clauses, and what `body` makes where their variables are in scope.
    fn scoped(
        &mut self,
        clauses: &[ast::Clause],
        body: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<(Vec<Clause>, Expr)> {
        let outer = self.scope.locals.len();
        let scoped = (self.clauses(clauses)?, body(self)?);
        self.scope.locals.truncate(outer);
        Ok(scoped)
    }

    pub(super) fn fold(
        &mut self,
        fold: Fold,
        body: impl FnOnce(&mut Self) -> Checked<Expr>,
        clauses: &[ast::Clause],
        span: Span,
    ) -> Checked<Expr> {
        let (clauses, body) = self.scoped(clauses, body)?;
        let bound: Vec<VarId> = clauses.iter().filter_map(|clause| clause.var).collect();
        let body = match fold {
            Fold::Sum | Fold::Product => self.number(body)?,
            Fold::Xor => match body.ty.present() {
                Type::Bool => {
                    let count = count(clauses, self.required(body)?, span);
                    return Ok(count.binary(Binary::And, Expr::int(1, span)).binary(Binary::Eq, Expr::int(1, span)));
                }
                Type::Mask(_) | Type::Unknown => body,
                _ if body.ty.is_maybe() => self.coerce(body, &Type::Int.maybe())?,
                _ => self.coerce(body, &Type::Int)?,
            },
            Fold::Any | Fold::All => self.coerce(body, &Type::Bool)?,
            Fold::Mex => self.coerce(body, &Type::Int)?,
            Fold::Union => self.coerce(body, &Type::Int)?.bit(),
            Fold::Min | Fold::Max => {
                self.comparable(body.ty.present(), false, body.span)?;
                let ty = body.ty.maybe();
                self.coerce(body, &ty)?
            }
            Fold::Collect => body,
        };
        let ty = outside(&body.ty, &bound);
        Ok(Expr::fold(fold, clauses, body, if fold == Fold::Collect { Type::List(ty.into()) } else { ty }, span))
    }

    /// Leaves the loop variables in scope.
    pub(super) fn clauses(&mut self, clauses: &[ast::Clause]) -> Checked<Vec<Clause>> {
        let clause = |clause: &ast::Clause| match clause {
            ast::Clause::Where(condition) => self.typed(condition, &Type::Bool).map(Clause::filter),
            ast::Clause::For(name, domain) => {
                let each = self.domain(domain).map(|(domain, coding)| self.each(&name.text, domain, coding))?;
                self.scope.locals.extend(each.var.map(|var| (name.text.clone(), var)));
                self.scope.definitions.extend(each.var.map(|var| (name.span, Binding::Var(var))));
                Ok(each)
            }
        };
        clauses.iter().map(clause).collect()
    }

    /// `value in domain`
    pub(super) fn member(&mut self, value: &ast::Expr, domain: &ast::Expr, span: Span) -> Checked<Expr> {
        let value = self.expr(value).and_then(widths::small_enough)?;
        let at_least = |this: &mut Self, low: Expr| this.binary(Binary::Le, low, value.clone(), span);
        let (low, end, comparison) = match &domain.kind {
            Kind::OpenRange(low) => return self.expr(low).and_then(|low| at_least(self, low)),
            Kind::Range { ends, inclusive } => {
                (self.expr(&ends[0])?, self.expr(&ends[1])?, if *inclusive { Binary::Le } else { Binary::Lt })
            }
            _ => return self.domain(domain).and_then(|(domain, coding)| self.among(value, domain, coding, span)),
        };
        Ok(at_least(self, low)?.binary(Binary::Both, self.binary(comparison, value, end, span)?))
    }

    fn among(&mut self, value: Expr, mut domain: Expr, coding: Option<Coding>, span: Span) -> Checked<Expr> {
        match domain.op {
            Op::Positions => {
                let (position, mask) = (self.coerce(value, &Type::Int)?, domain.args.remove(0));
                let width = mask.ty.width().cloned().unwrap_or(Expr::int(MAX_WIDTH, span));
                let is_inside = Expr::int(0, span)
                    .binary(Binary::Le, position.clone())
                    .binary(Binary::Both, position.clone().binary(Binary::Lt, width));
                Ok(is_inside.binary(Binary::Both, Expr::new(Op::Has, [mask, position], Type::Bool, span)))
            }
            Op::Masks | Op::Subsets => {
                let whole = domain.args.remove(0);
                let whole = if domain.op == Op::Masks { whole.wrap(Op::Full, Type::Mask(None)) } else { whole };
                let common = self.binary(Binary::And, value.clone(), whole, span)?;
                self.binary(Binary::Eq, common, value, span)
            }
            _ => {
                let each = self.each("item", domain, None);
                let item = self.decoded(self.variable_of(&each), coding)?;
                Ok(Expr::fold(Fold::Any, vec![each], self.binary(Binary::Eq, value, item, span)?, Type::Bool, span))
            }
        }
    }

    /// With what its integers stand for.
    pub(super) fn domain(&mut self, domain: &ast::Expr) -> Checked<(Expr, Option<Coding>)> {
        let mut coding = None;
        let built_in = |name: &ast::Name, word| {
            name.text == word && !matches!(self.scope.global(word), Some(Binding::Function(_)))
        };
        let (op, args, item) = match &domain.kind {
            Kind::Range { ends, inclusive } => {
                let mut ends = self.exprs(&**ends)?;
                coding = ends.iter().all(|end| matches!(end.ty, Type::Char)).then_some(Coding::Char);
                let (low, high) = (self.coerce(ends.remove(0), &Type::Int)?, self.coerce(ends.remove(0), &Type::Int)?);
                (Op::Range, vec![low, high.plus(i64::from(*inclusive))], Type::Int)
            }
            Kind::Name(word) if word == "bool" && self.scope.lookup(word).is_none() => {
                coding = Some(Coding::Bool);
                (Op::Range, vec![Expr::int(0, domain.span), Expr::int(2, domain.span)], Type::Int)
            }
            Kind::OpenRange(_) => return Err(domain.span.error("a loop's range needs an end")),
            Kind::Call(name, arguments) if built_in(name, "bits") && arguments.len() == 1 => self
                .width(&arguments[0])
                .map(|width| (Op::Masks, vec![width.clone()], Type::mask(width.unchecked())))?,
            Kind::Call(name, arguments) if built_in(name, "subsets") && arguments.len() == 1 => {
                let mask = self.expr(&arguments[0])?;
                let ty = if is_unknown(&mask) { Type::Unknown } else { self.mask(mask.clone())?.ty };
                (Op::Subsets, vec![self.mask(mask)?], ty)
            }
            Kind::Call(name, arguments)
                if (built_in(name, "vertices") || built_in(name, "edges")) && arguments.len() == 1 =>
            {
                return Ok((self.graph_range(&arguments[0], name.text == "edges", domain.span)?, None));
            }
            Kind::Repeat(pair) => {
                let items;
                (items, coding) = self.domain(&pair[0])?;
                let ty = items.ty.clone();
                (Op::Lists, vec![items, self.typed(&pair[1], &Type::Int)?], ty)
            }
            _ => match self.expr(domain).and_then(|value| self.sequence(value))? {
                mask if mask.ty.is_mask() => (Op::Positions, vec![mask], Type::Int),
                list if list.ty.item().is_some() || is_unknown(&list) => return Ok(self.undecoded(list)),
                other => {
                    return Err(self
                        .mismatch("a range, a list or a mask", &other)
                        .hint("to count up to `n`, write `0..n`"));
                }
            },
        };
        Ok((Expr::new(op, args, Type::List(item.into()), domain.span), coding))
    }
}
