//! Types the calls of a spec's functions and of the built-in ones.

use super::folds::FOLDS;
use super::graphs::OF_GRAPHS;
use super::scope::Binding;
use super::{Checker, unknown};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Clause, Expr, Fold, Op, Type, VarId};
use crate::syntax::ast;
use bitdp_runtime::Function;

/// Each with the number of its arguments.
pub(super) const FUNCTIONS: [(&str, usize); 27] = [
    ("bit", 1),
    ("full", 1),
    ("lowest", 1),
    ("first", 1),
    ("last", 1),
    ("popcount", 1),
    ("abs", 1),
    ("pow", 2),
    ("gcd", 2),
    ("len", 1),
    ("sorted", 1),
    ("with", 3),
    ("fixed", 2),
    ("scientific", 2),
    ("sqrt", 1),
    ("exp", 1),
    ("ln", 1),
    ("floor", 1),
    ("ceil", 1),
    ("round", 1),
    ("sin", 1),
    ("cos", 1),
    ("tan", 1),
    ("asin", 1),
    ("acos", 1),
    ("atan", 1),
    ("atan2", 2),
];
const OF_REALS: [Function; 13] = {
    use Function::*;
    [Sqrt, Exp, Ln, Floor, Ceil, Round, Sin, Cos, Tan, Asin, Acos, Atan, Atan2]
};

/// A type as seen from outside the scope of some variables: a width that uses them is lost.
pub(super) fn outside(ty: &Type, bound: &[VarId]) -> Type {
    ty.map_widths(&|width| (!width.uses(&|var| bound.contains(&var))).then(|| width.clone()))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &ast::Name, arguments: &[ast::Expr], span: Span) -> Checked<Expr> {
        let binding = self.scope.global(&name.text);
        if let Some(own) = OF_GRAPHS.into_iter().find(|own| own.0 == name.text)
            && !matches!(binding, Some(Binding::Function(_) | Binding::Broken))
        {
            return self.graph_call(own, arguments, span);
        }
        let values = self.exprs(arguments)?;
        match binding {
            Some(Binding::Function(function)) => self.apply(function, values, span),
            Some(Binding::Broken) => Ok(unknown(span)),
            _ => self.built_in(name, values, span),
        }
    }

    pub(super) fn apply(&mut self, function: usize, values: Vec<Expr>, span: Span) -> Checked<Expr> {
        if self.spec.choice_readers.contains_key(&function) {
            self.admit_choices(span)?;
        }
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
    pub(super) fn mask(&mut self, value: Expr) -> Checked<Expr> {
        let ty = if value.ty.present().is_mask() { value.ty.present().clone() } else { Type::Mask(None) };
        self.coerce(value, &ty)
    }

    fn built_in(&mut self, name: &ast::Name, values: Vec<Expr>, span: Span) -> Checked<Expr> {
        let word = name.text.as_str();
        let wanted = FUNCTIONS.iter().find(|function| function.0 == word).map(|function| function.1);
        match (word, values.len()) {
            ("min", 2..=crate::limits::MAX_CLAUSES) => self.extreme(Op::Least, values, span),
            ("max", 2..=crate::limits::MAX_CLAUSES) => self.extreme(Op::Greatest, values, span),
            (_, given) if wanted == Some(given) => self.function_of(word, values, span),
            ("bits" | "subsets", _) => {
                Err(span.error(format!("`{word}(...)` is not a value")).hint("loop over it with `for`"))
            }
            _ if FOLDS.iter().any(|(fold, _)| *fold == word) => {
                Err(span.error(format!("`{word}` needs a loop")).hint(format!("write `{word}(x for x in xs)`")))
            }
            (_, given) if let Some(wanted) = wanted => {
                let plural = if wanted == 1 { "" } else { "s" };
                Err(span.error(format!("`{word}` takes {wanted} argument{plural}, but is given {given}")))
            }
            _ if self.scope.lookup(word).is_some() => Err(name
                .span
                .error(format!("`{word}` is not a function"))
                .hint("tables and lists are indexed with `[...]`")),
            _ => {
                let names = self
                    .scope
                    .names()
                    .chain(FUNCTIONS.map(|function| function.0))
                    .chain(OF_GRAPHS.map(|own| own.0))
                    .chain(["min", "max"]);
                Err(name.span.error(format!("there is no function `{word}`")).suggest(word, names))
            }
        }
    }

    /// `values` are as many as the function takes.
    fn function_of(&mut self, word: &str, mut values: Vec<Expr>, span: Span) -> Checked<Expr> {
        if let Some(function) = OF_REALS.into_iter().find(|function| function.name() == word) {
            return self.of_reals(function, values, span);
        }
        let first = values.remove(0);
        let (op, args, ty) = match word {
            "bit" => (Op::Bit, vec![self.coerce(first, &Type::Int)?], Type::Mask(None)),
            "full" => (Op::Full, vec![self.coerce(first, &Type::Int)?], Type::Mask(None)),
            "popcount" => (Op::Popcount, vec![self.mask(first)?], Type::Int),
            "lowest" => self.mask(first).map(|mask| (Op::Lowest, vec![mask.clone()], mask.ty))?,
            "first" | "last" => {
                let positions = self.mask(first)?.wrap(Op::Positions, Type::List(Type::Int.into()));
                let (each, ty) = (self.each("position", positions, None), Type::Int.maybe());
                let position = self.variable_of(&each).wrap(Op::Convert, ty.clone());
                return Ok(Expr::fold(
                    if word == "first" { Fold::Min } else { Fold::Max },
                    vec![each],
                    position,
                    ty,
                    span,
                ));
            }
            "abs" => {
                return self.where_present(first, |this, value| {
                    let ty = if matches!(value.ty, Type::Real | Type::Unknown) {
                        value.ty.clone()
                    } else {
                        this.integer_type(&value)
                    };
                    Ok(Expr::new(Op::Abs, [this.coerce(value, &ty)?], ty, span))
                });
            }
            "pow" => return self.power(first, values.remove(0), span),
            "gcd" => {
                let second = values.remove(0);
                let ty =
                    if [&first, &second].iter().any(|own| matches!(own.ty, Type::Big)) { Type::Big } else { Type::Int };
                (Op::Gcd, vec![self.coerce(first, &ty)?, self.coerce(second, &ty)?], ty)
            }
            "fixed" | "scientific" => {
                let (op, places) = (
                    if word == "fixed" { Op::Fixed } else { Op::Scientific },
                    self.coerce(values.remove(0), &Type::Int)?,
                );
                return self.where_present(first, |this, value| {
                    Ok(Expr::new(op, [this.coerce(value, &Type::Real)?, places], Type::Printed, span))
                });
            }
            _ => return self.of_list(word, first, values, span),
        };
        Ok(Expr::new(op, args, ty, span))
    }

    pub(super) fn variable_of(&self, each: &Clause) -> Expr {
        each.var.map_or(unknown(each.expr.span), |var| self.spec.read(var, each.expr.span))
    }

    /// Passes `none` on.
    fn of_reals(&mut self, function: Function, mut values: Vec<Expr>, span: Span) -> Checked<Expr> {
        if let Some(place) = values.iter().position(|value| value.ty.is_maybe()) {
            return self.where_present(values.remove(place), |this, value| {
                values.insert(place, value);
                this.of_reals(function, values, span)
            });
        }
        let reals = values.into_iter().map(|value| self.coerce(value, &Type::Real)).collect::<Checked<Vec<_>>>()?;
        Ok(Expr::new(Op::Function(function), reals, Type::Real, span))
    }

    /// The type in which `abs`, `pow` and `<<` take an integer. In a spec that has not named `big`, a count or a large
    /// input becomes an `int` there, which programs that call its module rely on.
    pub(super) fn integer_type(&self, value: &Expr) -> Type {
        if self.scope.names_big && matches!(value.ty.present(), Type::Big) { Type::Big } else { Type::Int }
    }

    pub(super) fn power(&mut self, base: Expr, exponent: Expr, span: Span) -> Checked<Expr> {
        let (ty, of_exponent) = match (base.ty.present(), exponent.ty.present()) {
            (Type::Unknown, _) => return Ok(unknown(span)),
            (ty @ Type::Residue(_), _) => (ty.clone(), Type::Big),
            (Type::Real, _) | (_, Type::Real) => return self.of_reals(Function::Pow, vec![base, exponent], span),
            _ => (self.integer_type(&base), Type::Int),
        };
        Ok(Expr::new(Op::Pow, [self.coerce(base, &ty)?, self.coerce(exponent, &of_exponent)?], ty, span))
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
}
