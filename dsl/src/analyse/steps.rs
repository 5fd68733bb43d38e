//! What a spec's moves read of the step. Steps that agree on all of it have the same moves.

use crate::ir::{Binary, Clause, Expr, Fold, Op, Paths, Role, Shape, Spec, Type, VarId};

/// The largest expressions that vary with the step alone.
pub(crate) fn step_reads(paths: &Paths, spec: &Spec) -> Vec<Expr> {
    let mut reads = Vec::new();
    for one in &paths.transitions {
        let mut loops = Vec::from_iter(&one.clauses);
        one.exprs().for_each(|expr| expr.visit(&mut |inner| loops.extend(&inner.clauses)));
        one.exprs().for_each(|expr| collect(expr, paths.step, &loops, spec, &mut reads));
    }
    reads
}

/// A comparison that reads the step and one loop's variable, for each value that the variable may have.
fn tabulated(test: &Expr, step: VarId, loops: &[&Clause], spec: &Spec) -> Option<Expr> {
    let own = loops.iter().find(|clause| test.uses(&|var| Some(var) == clause.var))?;
    let domain = match own.expr.op {
        Op::Positions => Expr::below(own.expr.args[0].ty.width()?.clone(), test.span),
        _ => Some(own.expr.clone()).filter(|domain| domain.op == Op::Range)?,
    };
    let varies = |var| var != step && spec.var(var).role != Role::Global;
    let is_plain = !domain.uses(&varies) && !test.uses(&|var| varies(var) && Some(var) != own.var);
    let (clauses, ty) = (vec![Clause { var: own.var, expr: domain }], Type::List(Type::Bool.into()));
    (is_plain && matches!(test.ty, Type::Bool)).then(|| Expr::fold(Fold::Collect, clauses, test.clone(), ty, test.span))
}

fn collect(expr: &Expr, step: VarId, loops: &[&Clause], spec: &Spec, reads: &mut Vec<Expr>) {
    if !expr.uses(&|var| var == step) {
        return;
    }
    let mut bound = Vec::new();
    expr.visit(&mut |inner| bound.extend(inner.clauses.iter().filter_map(|clause| clause.var)));
    let varies = |var| matches!(spec.var(var).role, Role::Part | Role::Local) && !bound.contains(&var);
    let is_domain = matches!(expr.op, Op::Range | Op::Positions | Op::Masks | Op::Subsets | Op::Lists);
    // These print in a way that tells any two values apart.
    let exact = matches!(expr.ty.item().unwrap_or(&expr.ty), Type::Int | Type::Bool | Type::Mask(_) | Type::Residue(_));
    if !exact || is_domain || expr.uses(&varies) {
        let in_type = expr.ty.width().filter(|_| expr.op != Op::Var(step));
        let first = reads.len();
        expr.children().chain(in_type).for_each(|child| collect(child, step, loops, spec, reads));
        // The step itself would make every step differ.
        let is_bare = reads[first..].iter().any(|read| read.op == Op::Var(step));
        if let Some(list) = is_bare.then(|| tabulated(expr, step, loops, spec)).flatten() {
            reads.splice(first.., [list]);
        }
    } else if !reads.iter().any(|read| read.key() == expr.key()) {
        reads.push(expr.clone());
    }
}

/// Numbers after whose product the moves repeat, if they read the step only through remainders.
pub(crate) fn periods(paths: &Paths, spec: &Spec) -> Option<Vec<Expr>> {
    let mut periods = Vec::new();
    for one in &paths.transitions {
        let counts = |var: VarId| {
            let domain = one.clauses.iter().find(|clause| clause.var == Some(var)).map(|clause| &clause.expr);
            let part =
                paths.parts.iter().find(|part| part.var == var).filter(|part| matches!(part.shape, Shape::Int(_)));
            let low = domain
                .filter(|domain| domain.op == Op::Range)
                .map(|range| &range.args[0])
                .or(part.map(|part| part.shape.exprs()[0]));
            var == paths.step
                || domain.is_some_and(|domain| domain.op == Op::Positions)
                || low.is_some_and(|low| matches!(low.op, Op::Int(0..)))
        };
        one.exprs().try_for_each(|expr| note_periods(expr, paths.step, &counts, spec, &mut periods))?;
    }
    Some(periods)
}

/// Whether this is a sum of products of numbers that are not negative.
fn is_natural(expr: &Expr, counts: &dyn Fn(VarId) -> bool) -> bool {
    match expr.op {
        Op::Int(value) => value >= 0,
        Op::Var(var) => counts(var),
        Op::Binary(Binary::Add | Binary::Mul) => expr.args.iter().all(|arg| is_natural(arg, counts)),
        _ => false,
    }
}

fn note_periods(
    expr: &Expr,
    step: VarId,
    counts: &dyn Fn(VarId) -> bool,
    spec: &Spec,
    periods: &mut Vec<Expr>,
) -> Option<()> {
    let is_fixed = |expr: &Expr| {
        !expr.uses(&|var| spec.var(var).role != Role::Global)
            && expr.find(&|inner| matches!(inner.op, Op::Entry(_))).is_none()
    };
    let period = match (&expr.op, &expr.args[..]) {
        _ if !expr.uses(&|var| var == step) => return Some(()),
        (Op::Var(_), _) => return None,
        (Op::Binary(Binary::Rem), [whole, by]) if is_fixed(by) => match (&whole.op, &whole.args[..]) {
            (Op::Binary(Binary::Div), [whole, first]) if is_fixed(first) => {
                Some((whole, first.clone().binary(Binary::Mul, by.clone())))
            }
            _ => Some((whole, by.clone())),
        },
        (Op::Binary(Binary::And), [whole, Expr { op: Op::Int(ones @ 0..=0xffff), .. }]) => {
            Some((whole, Expr::int((*ones as u64 + 1).next_power_of_two() as i64, expr.span)))
        }
        _ => None,
    };
    match period.filter(|(whole, _)| matches!(expr.ty, Type::Int) && is_natural(whole, counts)) {
        Some((_, period)) if periods.iter().any(|known| known.key() == period.key()) => {}
        Some((_, period)) => periods.push(period),
        None if expr.ty.contains(
            &|ty| matches!(ty, Type::Mask(Some(size)) | Type::Residue(size) if size.uses(&|var| var == step)),
        ) =>
        {
            return None;
        }
        None => expr.children().try_for_each(|child| note_periods(child, step, counts, spec, periods))?,
    }
    Some(())
}
