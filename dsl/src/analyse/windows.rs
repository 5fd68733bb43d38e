//! Narrows a mask that is only read shifted up, as a window of the latest choices is. Its highest positions are shifted
//! out unread, so a table needs no entries for them.

use super::pruning::after;
use crate::ir::{Binary, Clause, Declared, Expr, Move, Op, Paths, Role, Shape, Spec, VarId};

/// The least shift of a mask in an expression, or 0 if it is read in another way.
fn least_shift(expr: &Expr, mask: VarId) -> i64 {
    match (&expr.op, &expr.args[..]) {
        (Op::Binary(Binary::Shl), [own, Expr { op: Op::Int(by), .. }]) if own.op == Op::Var(mask) => *by,
        (Op::Var(var), _) if *var == mask => 0,
        _ if expr.ty.width().is_some_and(|width| width.uses(&|var| var == mask)) => 0,
        _ => expr.children().map(|child| least_shift(child, mask)).min().unwrap_or(i64::MAX),
    }
}

fn narrowed(paths: &Paths, number: usize, spec: &mut Spec) -> Option<Paths> {
    let Declared { var, shape: whole @ Shape::Bits(width, letters) } = &paths.parts[number] else { return None };
    let reads = paths.transitions.iter().flat_map(Move::exprs).chain([&paths.accept, &paths.accept_weight]);
    let unread = reads.map(|expr| least_shift(expr, *var)).min().filter(|by| (1..64).contains(by))?;
    let int = |value| Expr::int(value, width.span);
    let kept = Expr::choice(width.clone().binary(Binary::Gt, int(unread)), width.clone().plus(-unread), int(0));
    let shape = Shape::Bits(kept, *letters);
    let own = spec.add_var(&spec.var(*var).name.clone(), shape.ty(), Role::Part);
    let read = spec.read(own, width.span).wrap(Op::Convert, whole.ty());
    // What is asked of all the positions is asked of each move's target.
    let (tests, valid): (Vec<_>, _) = paths.valid.iter().cloned().partition(|test| test.uses(&|read| read == *var));
    let restate = |one: &Move| {
        let (mut restated, value) = (one.clone(), &one.values[number]);
        if value.ty.width().is_none_or(|own| !spec.equal(own, width)) {
            let fits = value.clone().binary(Binary::Eq, value.clone().wrap(Op::Cut, whole.ty()));
            restated.clauses.push(Clause::filter(fits));
        }
        for test in &tests {
            restated.clauses.push(Clause::filter(after(test, one, paths)?));
        }
        restated.values[number] = value.clone().wrap(Op::Cut, shape.ty());
        Some(restated.replace(&|expr| (expr.op == Op::Var(*var)).then(|| read.clone())))
    };
    let [starts, transitions] =
        [&paths.starts, &paths.transitions].map(|all| all.iter().map(restate).collect::<Option<_>>());
    let [accept, accept_weight] = [&paths.accept, &paths.accept_weight].map(|expr| expr.substitute(*var, &read));
    let mut paths = Paths { starts: starts?, transitions: transitions?, valid, accept, accept_weight, ..paths.clone() };
    paths.parts[number] = Declared { var: own, shape };
    Some(paths)
}

/// `paths` is in normal form.
pub(super) fn without_unread_positions(paths: &Paths, spec: &mut Spec) -> Paths {
    let numbers = (0..paths.parts.len()).filter(|_| paths.steps.is_some());
    numbers.fold(paths.clone(), |paths, number| narrowed(&paths, number, spec).unwrap_or(paths))
}
