//! The trace of a spec's moves, for a search.

use super::{Steps, Traced, Tracing};
use crate::analyse::{Proved, obstacle, stages};
use crate::ir::{Binary, Expr, Goal, Move, Op, Paths, Spec, Type};

#[derive(Debug)]
pub(crate) struct TracedMoves {
    /// The paths that they are of, in normal form.
    pub paths: Paths,
    pub valid: Traced,
    pub moves: Vec<Steps>,
    /// For a search that may stop at any state.
    pub accept: Option<Traced>,
}

pub(crate) fn traced_moves(paths: &Paths, spec: &mut Spec) -> Proved<TracedMoves> {
    let exprs = || paths.transitions.iter().flat_map(Move::exprs).chain(&paths.valid);
    exprs().try_for_each(|expr| stages::readable(expr, spec))?;
    if exprs().map(Expr::size).sum::<usize>() > stages::MAX_NODES {
        return obstacle(paths.span, "the moves have too many terms");
    }
    let is_asked = paths.steps.is_none() && matches!(paths.goal, Goal::Min | Goal::Any);
    let is_asked = is_asked && stages::supported(&paths.accept, &[], spec).is_ok();
    let mut tracing = Tracing::new(paths.parts.iter().map(|part| part.var).chain([paths.step]).collect(), &[], spec);
    let valid = paths.valid.iter().cloned().reduce(|all, one| all.binary(Binary::Both, one));
    let valid = tracing.value(&valid.unwrap_or(Expr::truth(true, paths.span)))?;
    let moves = paths.transitions.iter().map(|one| {
        let whole = [&one.values[..], std::slice::from_ref(&one.weight)].concat();
        tracing.steps(&one.clauses, &Expr::new(Op::List, whole, Type::Unknown, one.weight.span))
    });
    let (moves, accept) =
        (moves.collect::<Proved<_>>()?, is_asked.then(|| tracing.value(&paths.accept).ok()).flatten());
    Ok(TracedMoves { moves, accept, valid, paths: paths.clone() })
}
