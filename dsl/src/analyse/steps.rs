//! What a spec's moves read of the step. Steps that agree on all of it have the same moves.

use crate::ir::{Expr, Op, Paths, Role, Spec, Type, VarId};

/// The largest expressions that vary with the step alone.
pub(crate) fn step_reads(paths: &Paths, spec: &Spec) -> Vec<Expr> {
    let mut reads = Vec::new();
    paths.transitions.iter().flat_map(|one| one.exprs()).for_each(|expr| collect(expr, paths.step, spec, &mut reads));
    reads
}

fn collect(expr: &Expr, step: VarId, spec: &Spec, reads: &mut Vec<Expr>) {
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
        expr.children().chain(in_type).for_each(|child| collect(child, step, spec, reads));
    } else if !reads.iter().any(|read| read.key() == expr.key()) {
        reads.push(expr.clone());
    }
}
