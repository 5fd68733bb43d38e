//! A fold in one form, however it is worded: loops, filters, and the terms of a product or of a sum.
//!
//! `any` and `all` are a `max` of zeros, of which only the presence counts.

use crate::analyse::forms::conjuncts;
use crate::ir::{Binary, Clause, Expr, Fold, Op, Role, Spec, Type, VarId};

#[derive(Clone, Debug)]
pub(crate) enum Join {
    Sum,
    SumMod(Expr),
    Min,
    Max,
}

impl Join {
    pub fn is_sum(&self) -> bool {
        matches!(self, Join::Sum | Join::SumMod(_))
    }
}

#[derive(Clone)]
pub(super) struct Reduction {
    pub join: Join,
    /// Each filter is one conjunct.
    pub clauses: Vec<Clause>,
    pub body: Expr,
    /// The type of the joined values.
    pub ty: Type,
    /// Whether the body is the worse of two terms.
    pub is_bottleneck: bool,
    fold: Fold,
}

pub(super) fn some(value: Expr) -> Expr {
    if value.ty.is_maybe() { value } else { value.clone().wrap(Op::Convert, value.ty.maybe()) }
}

fn is_zero(expr: &Expr) -> bool {
    expr.op == Op::Int(0) || expr.op == Op::Convert && !expr.ty.is_maybe() && is_zero(&expr.args[0])
}

impl Reduction {
    /// Of any type but reals, whose cells no stage but a split can join.
    pub fn of(expr: &Expr) -> Option<Reduction> {
        Reduction::of_any(expr).filter(|fold| !fold.is_real())
    }

    pub fn is_real(&self) -> bool {
        matches!(self.ty.present(), Type::Real)
    }

    pub fn of_any(expr: &Expr) -> Option<Reduction> {
        let Op::Fold(fold) = expr.op else { return None };
        let (join, ty) = match (fold, &expr.ty, expr.ty.present()) {
            (Fold::Sum, Type::Int, _) => (Join::Sum, Type::Int),
            (Fold::Sum, Type::Residue(modulus), _) => (Join::SumMod((**modulus).clone()), expr.ty.clone()),
            (Fold::Min, _, Type::Int | Type::Real | Type::Mask(_)) => (Join::Min, expr.ty.clone()),
            (Fold::Max, _, Type::Int | Type::Real | Type::Mask(_)) => (Join::Max, expr.ty.clone()),
            (Fold::Any | Fold::All, ..) => (Join::Max, Type::Int.maybe()),
            _ => return None,
        };
        let mut reduction = Reduction { join, clauses: Vec::new(), body: expr.clone(), ty, is_bottleneck: false, fold };
        reduction.unwrap();
        if let Fold::Any | Fold::All = fold {
            let body = std::mem::replace(&mut reduction.body, some(Expr::int(0, expr.span)));
            reduction.require(&if fold == Fold::Any { body } else { body.not() });
        }
        Some(reduction)
    }

    fn require(&mut self, condition: &Expr) {
        self.clauses.extend(conjuncts(condition).into_iter().map(Clause::filter));
    }

    /// Moves the loops and the conditions out of the body.
    fn unwrap(&mut self) {
        let (body, sums) = (self.body.clone(), self.join.is_sum());
        let is_empty = |value: &Expr| if sums { is_zero(value) } else { value.op == Op::None };
        self.body = match (&body.op, &body.args[..]) {
            (Op::Fold(fold), [inner]) if *fold == self.fold => {
                for clause in &body.clauses {
                    if clause.var.is_some() { self.clauses.push(clause.clone()) } else { self.require(&clause.expr) }
                }
                inner.clone()
            }
            (Op::If, [condition, then, otherwise]) if is_empty(then) || is_empty(otherwise) => {
                self.require(&if is_empty(otherwise) { condition.clone() } else { condition.clone().not() });
                if is_empty(otherwise) { then } else { otherwise }.clone()
            }
            (Op::Convert, [condition]) if sums && matches!(condition.ty, Type::Bool) => {
                self.require(condition);
                Expr::int(1, body.span)
            }
            _ => return,
        };
        self.unwrap();
    }

    pub fn vars(&self) -> Vec<VarId> {
        self.clauses.iter().filter_map(|clause| clause.var).collect()
    }

    pub fn filters(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().filter(|clause| clause.var.is_none()).map(|clause| &clause.expr)
    }

    /// The same fold, if it is the least of a `max(a, b)` or the greatest of a `min(a, b)`, and one is never `none`.
    pub fn as_bottleneck(&self) -> Option<Reduction> {
        let mut body = &self.body;
        while body.op == Op::Convert && [&body.ty, &body.args[0].ty].iter().all(|ty| matches!(ty.present(), Type::Int))
        {
            body = &body.args[0];
        }
        let is_worse = matches!((&self.join, &body.op), (Join::Min, Op::Greatest) | (Join::Max, Op::Least));
        let is_sure = |term: &Expr| term.op == Op::Convert && matches!(term.args[0].ty, Type::Int);
        let fits = is_worse && matches!(body.ty.present(), Type::Int) && body.args.iter().any(is_sure);
        fits.then(|| Reduction { body: body.clone(), is_bottleneck: true, ..self.clone() })
    }

    /// The factors of a sum's body, or the addends of a best one, or the terms of a bottleneck.
    pub fn terms(&self) -> Vec<Expr> {
        if self.is_bottleneck {
            // `min` and `max` skip `none`, as they would the best value that the runtime takes.
            let best = Expr::int(if self.body.op == Op::Least { i64::MAX - 1 } else { 1 - i64::MAX }, self.body.span);
            return self
                .body
                .args
                .iter()
                .map(|term| Expr::new(Op::Otherwise, [term.clone(), best.clone()], Type::Int, term.span))
                .collect();
        }
        if self.join.is_sum() { factors(&self.body) } else { addends(&self.body) }
    }

    /// An expression with the type of the joined values.
    fn like(&self) -> Expr {
        Expr::new(Op::None, [], self.ty.clone(), self.body.span)
    }

    /// The inverse of `terms`.
    pub fn combine(&self, terms: Vec<Expr>, spec: &mut Spec) -> Expr {
        if self.join.is_sum() {
            return multiplied(terms, &self.like());
        }
        let sum = terms.into_iter().reduce(|a, b| add(a, b, spec));
        some(sum.unwrap_or_else(|| Expr::int(0, self.body.span)))
    }

    /// `value` where the filters hold, and elsewhere the fold of nothing.
    pub fn filtered(&self, filters: Vec<Expr>, value: Expr) -> Expr {
        let (ty, span) = (value.ty.clone(), value.span);
        let empty =
            if self.join.is_sum() { constant(0, &self.like()) } else { Expr::new(Op::None, [], ty.clone(), span) };
        match filters.into_iter().reduce(|a, b| a.binary(Binary::Both, b)) {
            Some(condition) => Expr::new(Op::If, [condition, value, empty], ty, span),
            None => value,
        }
    }

    /// The value of the fold as it was written, from the joined one.
    pub fn finish(&self, joined: Expr) -> Expr {
        let (Fold::Any | Fold::All, span) = (self.fold, joined.span) else { return joined };
        let or_one = Expr::new(Op::Otherwise, [joined, Expr::int(1, span)], Type::Int, span);
        or_one.binary(if self.fold == Fold::Any { Binary::Eq } else { Binary::Ne }, Expr::int(0, span))
    }
}

/// With the type of `like`, an integer or a residue.
fn constant(value: i64, like: &Expr) -> Expr {
    let value = Expr::int(value, like.span);
    if matches!(like.ty, Type::Int) { value } else { value.wrap(Op::Convert, like.ty.clone()) }
}

fn multiplied(factors: Vec<Expr>, like: &Expr) -> Expr {
    factors.into_iter().reduce(|a, b| a.binary(Binary::Mul, b)).unwrap_or_else(|| constant(1, like))
}

fn factors(product: &Expr) -> Vec<Expr> {
    match (&product.op, &product.args[..]) {
        (Op::Binary(Binary::Mul), both) => both.iter().flat_map(factors).collect(),
        (Op::Binary(Binary::Sub), [zero, negated]) if is_zero(zero) => {
            [vec![constant(-1, product)], factors(negated)].concat()
        }
        // What both branches have is a factor of its own, as with the signs of inclusion and exclusion.
        (Op::If, [condition, then, otherwise]) => {
            let (mut common, mut left, mut right) = (Vec::new(), Vec::new(), factors(otherwise));
            for factor in factors(then) {
                match right.iter().position(|other| other.key() == factor.key()) {
                    Some(place) => common.push(right.remove(place)),
                    None => left.push(factor),
                }
            }
            if common.is_empty() {
                return vec![product.clone()];
            }
            let [left, right] = [left, right].map(|rest| multiplied(rest, product));
            [common, vec![Expr::choice(condition.clone(), left, right)]].concat()
        }
        _ => vec![product.clone()],
    }
}

/// A sum of reals is taken apart only at its last addition, since rounding depends on the order.
fn addends(sum: &Expr) -> Vec<Expr> {
    let is_real = matches!(sum.ty.present(), Type::Real);
    let inner = |term: &Expr| if is_real { vec![term.clone()] } else { addends(term) };
    match (&sum.op, &sum.args[..]) {
        (Op::Binary(Binary::Add), both) => both.iter().flat_map(inner).collect(),
        (Op::Binary(Binary::Sub), [left, right]) if left.op != Op::Int(0) && !is_real => {
            [addends(left), vec![Expr::int(0, sum.span).binary(Binary::Sub, right.clone())]].concat()
        }
        (Op::Convert, [value]) if sum.ty.is_maybe() && is_real == matches!(value.ty.present(), Type::Real) => {
            addends(value)
        }
        (Op::Present(var), [value, body]) => {
            let (using, mut others): (Vec<_>, Vec<_>) =
                addends(body).into_iter().partition(|term| term.uses(&|used| used == *var));
            match &using[..] {
                [only] if only.op == Op::Var(*var) => others.extend(inner(value)),
                [only] => others.push(Expr::new(
                    sum.op.clone(),
                    [value.clone(), some(only.clone())],
                    only.ty.maybe(),
                    sum.span,
                )),
                _ => return vec![sum.clone()],
            }
            others
        }
        _ => vec![sum.clone()],
    }
}

/// A sum that is `none` if either side is.
fn add(a: Expr, b: Expr, spec: &mut Spec) -> Expr {
    let (maybe, other) = match (a.ty.is_maybe(), b.ty.is_maybe()) {
        (false, false) => return a.binary(Binary::Add, b),
        (true, _) => (a, b),
        _ => (b, a),
    };
    let (var, span) = (spec.add_var("value", Type::Int, Role::Local), maybe.span);
    let sum = some(add(spec.read(var, span), other, spec));
    Expr::new(Op::Present(var), [maybe, sum], Type::Int.maybe(), span)
}
