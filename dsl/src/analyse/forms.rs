//! Recognises what an expression says, whichever way round it is written.

use crate::ir::{Binary, Expr, Op, Spec, Type};

/// The conditions that must all hold for this one to.
pub(crate) fn conjuncts(condition: &Expr) -> Vec<Expr> {
    match (&condition.op, &condition.args[..]) {
        (Op::Bool(true), _) => Vec::new(),
        (Op::Binary(Binary::Both | Binary::And), both) => both.iter().flat_map(conjuncts).collect(),
        (Op::Not, [inner]) => match inner.op {
            Op::Binary(Binary::Either | Binary::Or) => {
                inner.args.iter().flat_map(|arg| conjuncts(&arg.clone().not())).collect()
            }
            Op::Not => conjuncts(&inner.args[0]),
            _ => vec![condition.clone()],
        },
        _ => vec![condition.clone()],
    }
}

/// A mask constant, through the conversions that give it a width.
pub(crate) fn literal_mask(expr: &Expr, spec: &Spec) -> Option<u128> {
    match expr.op {
        Op::Mask(bits) => Some(bits),
        Op::Bit => spec.constant(&expr.args[0]).filter(|bit| (0..128).contains(bit)).map(|bit| 1 << bit),
        Op::Cut | Op::Convert if expr.args[0].ty.is_mask() => literal_mask(&expr.args[0], spec),
        _ => None,
    }
}

/// A condition without its `!`, and whether it is wanted to hold.
pub(crate) fn polarity(condition: &Expr) -> (&Expr, bool) {
    match condition.op {
        Op::Not => {
            let (inner, holds) = polarity(&condition.args[0]);
            (inner, !holds)
        }
        _ => (condition, true),
    }
}

/// The sides of `==` or `!=`, and whether they are wanted equal.
pub(crate) fn equation(condition: &Expr) -> Option<(&Expr, &Expr, bool)> {
    let (inner, holds) = polarity(condition);
    let Op::Binary(comparison @ (Binary::Eq | Binary::Ne)) = inner.op else { return None };
    Some((&inner.args[0], &inner.args[1], (comparison == Binary::Eq) == holds))
}

/// A mask or an integer, without the conversions between the two that keep its value.
pub(crate) fn bare(expr: &Expr) -> &Expr {
    let plain = |expr: &Expr| matches!(expr.ty, Type::Int | Type::Mask(_));
    if expr.op == Op::Convert && plain(expr) && plain(&expr.args[0]) { bare(&expr.args[0]) } else { expr }
}

/// One operand of a commuting operation, and what `recognise` makes of the other.
pub(crate) fn beside<T>(operation: &Expr, recognise: impl Fn(&Expr) -> Option<T>) -> Option<(&Expr, T)> {
    [(0, 1), (1, 0)]
        .into_iter()
        .find_map(|(own, other)| Some((operation.args.get(own)?, recognise(operation.args.get(other)?)?)))
}

/// The mask of a comparison such as `popcount(m) == 0` or `m > 0`, and the comparison's value if it is empty.
pub(crate) fn emptiness<'e>(comparison: &'e Expr, spec: &Spec) -> Option<(&'e Expr, bool)> {
    let Op::Binary(binary) = comparison.op else { return None };
    let (size, constant) =
        beside(comparison, |other| if other.op == Op::Mask(0) { Some(0) } else { spec.constant(other) })?;
    let mask = if matches!(size.op, Op::Popcount | Op::Convert) && !size.ty.is_mask() { &size.args[0] } else { size };
    let first = std::ptr::eq(size, &comparison.args[0]);
    let holds = |size: i64| binary.holds(if first { size.cmp(&constant) } else { constant.cmp(&size) });
    let decided = binary.compares() && constant <= 1 && holds(1) == holds(2) && holds(0) != holds(1);
    (decided && mask.ty.is_mask()).then(|| (mask, holds(0)))
}
