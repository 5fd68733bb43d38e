//! Finds tests that let a move's loop over masks or lists skip whole ranges of them.
//!
//! While the loop's variable is only partly chosen, it lies between a least and a greatest value. Each expression is
//! rewritten as bounds in terms of those two; a condition's bounds are whether it must and whether it may hold.

use super::forms::conjuncts;
use super::normal::Normaliser;
use crate::ir::{Binary, Clause, Expr, Fold, Move, Op, Paths, Role, Shape, Spec, Type, VarId};
use crate::limits::MAX_EXPANDED_NODES;
use std::collections::BTreeMap;

/// Conditions on the bounds of a loop's variable, each true if some binding between them makes a move.
#[derive(Debug)]
pub(crate) struct Pruning {
    pub bounds: [VarId; 2],
    pub tests: Vec<Expr>,
}

type Bounds = [Expr; 2];

struct Partial<'a> {
    spec: &'a Spec,
    /// The variables that are not yet chosen, with their bounds if they have any.
    open: BTreeMap<VarId, Option<Bounds>>,
}

/// The pruning of each loop that has one.
pub(crate) fn prunings(paths: &Paths, spec: &mut Spec) -> BTreeMap<VarId, Pruning> {
    let mut found = BTreeMap::new();
    for one in paths.starts.iter().chain(&paths.transitions) {
        for (place, clause) in one.clauses.iter().enumerate() {
            let searches = matches!(clause.expr.op, Op::Masks | Op::Subsets)
                || clause.expr.op == Op::Lists && clause.expr.args[0].op == Op::Range;
            if let Some(var) = clause.var.filter(|_| searches) {
                found.extend(pruning(var, &one.clauses[place + 1..], one, paths, spec).map(|pruning| (var, pruning)));
            }
        }
    }
    found
}

/// For each loop of a move over masks: the filters that read its mask alone, if they look it up in a table.
pub(crate) fn own_tests(paths: &Paths, spec: &mut Spec) -> BTreeMap<VarId, Vec<Expr>> {
    let mut found = BTreeMap::new();
    for one in &paths.transitions {
        for (place, Clause { var, expr: domain }) in one.clauses.iter().enumerate() {
            let Some(var) = var.filter(|_| matches!(domain.op, Op::Masks | Op::Subsets)) else { continue };
            let filters = one.clauses[place + 1..].iter().filter(|clause| clause.var.is_none());
            let tests: Vec<_> = filters.flat_map(|test| conjuncts(&Normaliser::new(spec).expr(&test.expr))).collect();
            let is_own = |test: &Expr| {
                let mut bound = vec![var];
                test.visit(&mut |expr| bound.extend(expr.binds()));
                !test.uses(&|read| !bound.contains(&read) && spec.var(read).role != Role::Global)
            };
            let tests: Vec<_> = tests.into_iter().filter(is_own).collect();
            let looks_up = |test: &Expr| test.find(&|expr| matches!(expr.op, Op::Entry(_))).is_some();
            let has_width =
                spec.var(var).ty.width().is_some_and(|width| !width.uses(&|read| spec.var(read).role != Role::Global));
            found.extend((has_width && tests.iter().any(looks_up)).then_some((var, tests)));
        }
    }
    found
}

fn pruning(var: VarId, later: &[Clause], one: &Move, paths: &Paths, spec: &mut Spec) -> Option<Pruning> {
    let filters = later.iter().filter(|clause| clause.var.is_none()).map(|clause| clause.expr.clone());
    let on_target = paths.valid.iter().filter_map(|valid| after(valid, one, paths));
    let in_type = paths.parts.iter().zip(&one.values).flat_map(|(part, value)| match &part.shape {
        Shape::Int(ends) => [Binary::Ge, Binary::Le]
            .into_iter()
            .zip(ends.iter())
            .map(|(side, end)| value.clone().binary(side, end.clone()))
            .collect(),
        _ => Vec::new(),
    });
    let mut normaliser = Normaliser::new(spec);
    let conditions: Vec<Expr> =
        filters.chain(on_target).chain(in_type).flat_map(|test| conjuncts(&normaliser.expr(&test))).collect();
    // Ruling out one value saves less than the tests would take.
    let spares_one =
        |test: &Expr| test.op == Op::Binary(Binary::Ne) && test.args.iter().any(|side| side.op == Op::Var(var));
    let conditions: Vec<Expr> = conditions.into_iter().filter(|test| !spares_one(test)).collect();
    let (name, ty, span) = (spec.var(var).name.clone(), spec.var(var).ty.clone(), one.weight.span);
    let bounds = ["least", "most"].map(|end| spec.add_var(&format!("{name}_{end}"), ty.clone(), Role::Local));
    let mut partial = Partial { spec, open: [(var, Some(bounds.map(|bound| spec.read(bound, span))))].into() };
    for (inner, domain) in later.iter().filter_map(|clause| Some((clause.var?, &clause.expr))) {
        let ty = &spec.var(inner).ty;
        let most = match domain.op {
            Op::Subsets => partial.bounds(&domain.args[0]).map(|[_, most]| most),
            _ => None,
        };
        partial.open.insert(inner, most.map(|most| [Expr::empty_mask(ty.clone(), span), most]));
    }
    let tests = conditions.iter().filter_map(|condition| partial.bounds(condition)).map(|[_, may]| may);
    let tests: Vec<Expr> = tests.filter(|test| test.uses(&|read| bounds.contains(&read))).collect();
    (!tests.is_empty()).then_some(Pruning { bounds, tests })
}

/// An expression of the state, restated for the target of a move, unless that makes it too large.
pub(crate) fn after(expr: &Expr, one: &Move, paths: &Paths) -> Option<Expr> {
    let value = |read: &Expr| {
        paths.parts.iter().position(|part| read.op == Op::Var(part.var)).map(|part| one.values[part].clone())
    };
    let largest = one.values.iter().map(Expr::size).max().unwrap_or(1);
    (expr.size() * largest <= 16 * MAX_EXPANDED_NODES).then(|| expr.replace(&value))
}

fn rebuilt(expr: &Expr, args: impl Into<Vec<Expr>>) -> Expr {
    Expr { args: args.into(), ..expr.clone() }
}

fn without(mask: &Expr, less: &Expr) -> Expr {
    mask.clone().binary(Binary::Xor, mask.clone().binary(Binary::And, less.clone()))
}

fn contains(outer: &Expr, inner: &Expr) -> Expr {
    match inner.op {
        Op::Mask(0) => Expr::truth(true, inner.span),
        _ if outer.op == Op::Mask(0) => inner.clone().binary(Binary::Eq, outer.clone()),
        _ => inner.clone().binary(Binary::And, outer.clone()).binary(Binary::Eq, inner.clone()),
    }
}

fn both(a: Expr, b: Expr) -> Expr {
    match (&a.op, &b.op) {
        (Op::Bool(true), _) => b,
        (_, Op::Bool(true)) => a,
        _ => a.binary(Binary::Both, b),
    }
}

/// The lower of two bounds if `end` is 0, and else the higher.
fn outer(end: usize, a: Expr, b: Expr) -> Expr {
    match a.ty {
        Type::Int => Expr::choice(a.clone().binary([Binary::Lt, Binary::Gt][end], b.clone()), a, b),
        _ => a.binary([Binary::And, Binary::Or][end], b),
    }
}

impl Partial<'_> {
    fn is_chosen(&self, expr: &Expr) -> bool {
        !expr.uses(&|var| self.open.contains_key(&var))
    }

    /// Masks are bounded as sets, and lists item by item.
    fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        if self.is_chosen(expr) {
            return Some([expr.clone(), expr.clone()]);
        }
        let found = self.derived(expr).filter(|[least, most]| least.size() + most.size() <= MAX_EXPANDED_NODES / 4);
        found.or_else(|| match &expr.ty {
            Type::Bool => Some([false, true].map(|truth| Expr::truth(truth, expr.span))),
            Type::Mask(Some(width)) if self.is_chosen(width) => {
                Some(Expr::empty_mask(expr.ty.clone(), expr.span)).map(|empty| [empty.clone(), empty.not()])
            }
            _ => None,
        })
    }

    fn derived(&self, expr: &Expr) -> Option<Bounds> {
        let (args, ordered) = (&expr.args, |ty: &Type| matches!(ty, Type::Int | Type::Bool | Type::Mask(_)));
        let rising = || {
            let fixed = args[1..].iter().all(|arg| self.is_chosen(arg));
            let bounds = self.bounds(&args[0]).filter(|_| fixed)?;
            Some(bounds.map(|bound| rebuilt(expr, [&[bound], &args[1..]].concat())))
        };
        if expr.ty.width().is_some_and(|width| !self.is_chosen(width)) {
            return None;
        }
        match expr.op {
            Op::Var(var) => self.open[&var].clone(),
            Op::Item | Op::Sized | Op::Has | Op::Cut | Op::Popcount | Op::Within => rising(),
            Op::Convert
                if ordered(&args[0].ty) && ordered(&expr.ty) && (args[0].ty.is_mask() || !expr.ty.is_mask()) =>
            {
                rising()
            }
            Op::Binary(Binary::Shl | Binary::Shr) => rising(),
            Op::Not => rising().map(|[least, most]| [most, least]),
            Op::Abs if ordered(&expr.ty) => self.bounds(&args[0]).map(|[least, most]| {
                let zero = Expr::int(0, expr.span);
                let [below, above] = [&most, &least].map(|bound| zero.clone().binary(Binary::Sub, bound.clone()));
                [outer(1, zero, outer(1, least, below)), outer(1, most, above)]
            }),
            Op::Binary(binary) if ordered(&args[0].ty) => {
                self.binary(binary, expr, self.bounds(&args[0])?, self.bounds(&args[1])?)
            }
            Op::If if ordered(&expr.ty) => {
                let ([must, may], then, otherwise) =
                    (self.bounds(&args[0])?, self.bounds(&args[1])?, self.bounds(&args[2])?);
                Some([0, 1].map(|end| {
                    let (then, otherwise) = (then[end].clone(), otherwise[end].clone());
                    let unsure = match self.is_chosen(&args[0]) {
                        true => otherwise,
                        false => Expr::choice(may.clone(), outer(end, then.clone(), otherwise.clone()), otherwise),
                    };
                    Expr::choice(must.clone(), then, unsure)
                }))
            }
            Op::Fold(fold @ (Fold::Any | Fold::All | Fold::Sum | Fold::Union)) if ordered(&expr.ty) => {
                self.fold(fold, expr)
            }
            _ => None,
        }
    }

    fn binary(&self, binary: Binary, expr: &Expr, [a0, a1]: Bounds, [b0, b1]: Bounds) -> Option<Bounds> {
        let ty = &expr.args[0].ty;
        let of = |a: &Expr, b: &Expr| rebuilt(expr, [a.clone(), b.clone()]);
        let (aligned, crossed) = (|| [of(&a0, &b0), of(&a1, &b1)], || [of(&a0, &b1), of(&a1, &b0)]);
        let is_positive = |factor: &Expr| self.spec.constant(factor).is_some_and(|factor| factor > 0);
        Some(match (binary, ty) {
            (Binary::Add | Binary::Both | Binary::Either, _) => aligned(),
            (Binary::And | Binary::Or, Type::Bool | Type::Mask(_)) => aligned(),
            (Binary::Sub | Binary::Gt | Binary::Ge, _) => crossed(),
            (Binary::Lt | Binary::Le, _) => [of(&a1, &b0), of(&a0, &b1)],
            (Binary::Mul, _) if expr.args.iter().all(|factor| factor.op == Op::Popcount) => aligned(),
            (Binary::Mul, _) if expr.args.iter().any(is_positive) => aligned(),
            (Binary::Div, _) if is_positive(&expr.args[1]) => aligned(),
            (Binary::Mul, _) => [0, 1].map(|end| {
                let [first, second] = [aligned(), crossed()].map(|[a, b]| outer(end, a, b));
                outer(end, first, second)
            }),
            (Binary::Xor, Type::Mask(_)) => [
                without(&a0, &b1).binary(Binary::Or, without(&b0, &a1)),
                without(&a1, &b0).binary(Binary::Or, without(&b1, &a0)),
            ],
            (Binary::Eq | Binary::Ne, _) => {
                let covers = |a: &Expr, b: &Expr| match ty {
                    Type::Mask(_) => contains(a, b),
                    _ => a.clone().binary(Binary::Ge, b.clone()),
                };
                let (must, may) = (both(covers(&a0, &b1), covers(&b0, &a1)), both(covers(&a1, &b0), covers(&b1, &a0)));
                if binary == Binary::Eq { [must, may] } else { [may.not(), must.not()] }
            }
            _ => return None,
        })
    }

    /// A loop over a partly chosen mask, or past a filter that is in doubt, moves that doubt into the body.
    fn fold(&self, fold: Fold, expr: &Expr) -> Option<Bounds> {
        let (mut clauses, mut doubts) = (Vec::new(), Vec::new());
        for Clause { var, expr: domain } in &expr.clauses {
            match *var {
                _ if self.is_chosen(domain) => clauses.push(Clause { var: *var, expr: domain.clone() }),
                None => doubts.push(domain.clone()),
                Some(position) if domain.op == Op::Positions => {
                    let (mask, span) = (&domain.args[0], domain.span);
                    let [_, most] = self.bounds(mask)?;
                    clauses.push(Clause { var: *var, expr: rebuilt(domain, [most]) });
                    doubts.push(Expr::new(Op::Has, [mask.clone(), self.spec.read(position, span)], Type::Bool, span));
                }
                Some(_) => return None,
            }
        }
        let neutral = match fold {
            Fold::Sum => Expr::int(0, expr.span),
            Fold::Union => Expr::empty_mask(expr.ty.clone(), expr.span),
            _ => Expr::truth(fold == Fold::All, expr.span),
        };
        let body = doubts
            .into_iter()
            .rev()
            .fold(expr.args[0].clone(), |body, doubt| Expr::choice(doubt, body, neutral.clone()));
        Some(self.bounds(&body)?.map(|body| Expr::fold(fold, clauses.clone(), body, expr.ty.clone(), expr.span)))
    }
}
