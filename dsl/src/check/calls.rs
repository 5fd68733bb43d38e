//! Types calls, folds and the clauses that they loop over.

use super::scope::Binding;
use super::{Checker, is_unknown, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Clause, Expr, Fold, Op, Role, Type, VarId};
use crate::syntax::ast::{self, Kind};

const FUNCTIONS: [&str; 8] = ["bit", "full", "lowest", "popcount", "abs", "pow", "min", "max"];
const FOLDS: [(&str, Fold); 7] = [
    ("sum", Fold::Sum),
    ("min", Fold::Min),
    ("max", Fold::Max),
    ("any", Fold::Any),
    ("all", Fold::All),
    ("mex", Fold::Mex),
    ("mask", Fold::Union),
];

/// A type as seen from outside the scope of some variables: a width that uses them is lost.
pub(super) fn outside(ty: &Type, bound: &[VarId]) -> Type {
    ty.map_widths(&|width| (!width.uses(&|var| bound.contains(&var))).then(|| width.clone()))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &ast::Name, arguments: &[ast::Expr], span: Span) -> Checked<Expr> {
        let values = self.exprs(arguments)?;
        match self.scope.global(&name.text) {
            Some(Binding::Function(function)) => self.apply(function, values, span),
            Some(Binding::Broken) => Ok(unknown(span)),
            _ => self.built_in(name, values, span),
        }
    }

    fn apply(&mut self, function: usize, values: Vec<Expr>, span: Span) -> Checked<Expr> {
        let definition = &self.spec.functions[function];
        let (name, parameters) = (&definition.name, definition.parameters.clone());
        if parameters.len() != values.len() {
            return Err(span.error(format!(
                "`{name}` takes {} arguments, but is given {}",
                parameters.len(),
                values.len()
            )));
        }
        let ty = outside(&definition.body.ty, &parameters.iter().map(|parameter| parameter.var).collect::<Vec<_>>());
        let conformed = values.into_iter().zip(&parameters).map(|(value, parameter)| {
            let ty = self.spec.var(parameter.var).ty.clone();
            self.conform(value, &parameter.shape, &ty)
        });
        Ok(Expr::new(Op::Call(function), conformed.collect::<Checked<Vec<_>>>()?, ty, span))
    }

    /// A mask as it is, and an integer as a mask with no width.
    fn mask(&mut self, value: Expr) -> Checked<Expr> {
        let ty = if value.ty.present().is_mask() { value.ty.present().clone() } else { Type::Mask(None) };
        self.coerce(value, &ty)
    }

    fn built_in(&mut self, name: &ast::Name, mut values: Vec<Expr>, span: Span) -> Checked<Expr> {
        let word = name.text.as_str();
        let (op, args, ty) = match (word, values.len()) {
            ("bit", 1) => (Op::Bit, vec![self.coerce(values.remove(0), &Type::Int)?], Type::Mask(None)),
            ("full", 1) => (Op::Full, vec![self.coerce(values.remove(0), &Type::Int)?], Type::Mask(None)),
            ("popcount", 1) => (Op::Popcount, vec![self.mask(values.remove(0))?], Type::Int),
            ("lowest", 1) => self.mask(values.remove(0)).map(|mask| (Op::Lowest, vec![mask.clone()], mask.ty))?,
            ("pow", 2) => (
                Op::Pow,
                values.into_iter().map(|value| self.coerce(value, &Type::Int)).collect::<Checked<_>>()?,
                Type::Int,
            ),
            ("abs", 1) => {
                return self.where_present(values.remove(0), |this, value| {
                    let ty = if matches!(value.ty, Type::Real | Type::Unknown) { value.ty.clone() } else { Type::Int };
                    Ok(Expr::new(Op::Abs, [this.coerce(value, &ty)?], ty, span))
                });
            }
            ("min", 2..=crate::limits::MAX_CLAUSES) => return self.extreme(Op::Least, values, span),
            ("max", 2..=crate::limits::MAX_CLAUSES) => return self.extreme(Op::Greatest, values, span),
            ("bits" | "subsets", _) => {
                return Err(span.error(format!("`{word}(...)` is not a value")).hint("loop over it with `for`"));
            }
            _ if FOLDS.iter().any(|(fold, _)| *fold == word) => {
                return Err(span
                    .error(format!("`{word}` needs a loop"))
                    .hint(format!("write `{word}(x for x in xs)`")));
            }
            (_, given) if FUNCTIONS.contains(&word) => {
                let wanted = if word == "pow" { "2 arguments" } else { "1 argument" };
                return Err(span.error(format!("`{word}` takes {wanted}, but is given {given}")));
            }
            _ if self.scope.lookup(word).is_some() => {
                return Err(name
                    .span
                    .error(format!("`{word}` is not a function"))
                    .hint("tables and lists are indexed with `[...]`"));
            }
            _ => {
                let error = name.span.error(format!("there is no function `{word}`"));
                return Err(error.suggest(word, self.scope.names().chain(FUNCTIONS)));
            }
        };
        Ok(Expr::new(op, args, ty, span))
    }

    fn extreme(&mut self, op: Op, values: Vec<Expr>, span: Span) -> Checked<Expr> {
        let certain = values.iter().any(|value| !value.ty.is_maybe());
        let (values, ty) = self.unify(values, span)?;
        self.comparable(ty.present(), false, span)?;
        let values = values.into_iter().map(|value| self.coerce(value, &ty.maybe())).collect::<Checked<Vec<_>>>()?;
        let extreme = values.into_iter().reduce(|a, b| Expr::new(op.clone(), [a, b], ty.maybe(), span));
        let extreme = extreme.unwrap_or_else(|| unknown(span));
        if certain { self.required(extreme) } else { Ok(extreme) }
    }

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
        self.fold(fold, body, clauses, span)
    }

    pub(super) fn fold(&mut self, fold: Fold, body: &ast::Expr, clauses: &[ast::Clause], span: Span) -> Checked<Expr> {
        let outer = self.scope.locals.len();
        let (clauses, body) = (self.clauses(clauses)?, self.expr(body)?);
        let bound: Vec<VarId> = self.scope.locals.drain(outer..).map(|(_, var)| var).collect();
        let body = match fold {
            Fold::Sum => self.number(body)?,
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
                let expr = self.domain(domain)?;
                let var = self.spec.add_var(&name.text, expr.ty.item().cloned().unwrap_or(Type::Unknown), Role::Local);
                self.scope.locals.push((name.text.clone(), var));
                Ok(Clause { var: Some(var), expr })
            }
        };
        clauses.iter().map(clause).collect()
    }

    fn domain(&mut self, domain: &ast::Expr) -> Checked<Expr> {
        let built_in = |name: &ast::Name, word| {
            name.text == word && !matches!(self.scope.global(word), Some(Binding::Function(_)))
        };
        let (op, args, item) = match &domain.kind {
            Kind::Range { ends, inclusive } => {
                let (low, high) = (self.typed(&ends[0], &Type::Int)?, self.typed(&ends[1], &Type::Int)?);
                (Op::Range, vec![low, high.plus(i64::from(*inclusive))], Type::Int)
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
            Kind::Repeat(pair) => {
                let items = self.domain(&pair[0])?;
                let ty = items.ty.clone();
                (Op::Lists, vec![items, self.typed(&pair[1], &Type::Int)?], ty)
            }
            _ => match self.expr(domain).and_then(|value| self.required(value))? {
                mask if mask.ty.is_mask() => (Op::Positions, vec![mask], Type::Int),
                list if list.ty.item().is_some() || is_unknown(&list) => return Ok(list),
                other => {
                    return Err(self
                        .mismatch("a range, a list or a mask", &other)
                        .hint("to count up to `n`, write `0..n`"));
                }
            },
        };
        Ok(Expr::new(op, args, Type::List(item.into()), domain.span))
    }
}
