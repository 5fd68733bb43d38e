//! How vector lanes can compute a group of tables of which only some entries are needed.

use super::stages::{cell_count, have_same_axes, supported, traced};
use super::trace::Traced;
use crate::ir::{Declared, Expr, Op, Shape, Spec, Type};

#[derive(Debug)]
pub(crate) struct InPart {
    /// The definitions of the group's tables, in its order.
    pub bodies: Vec<Expr>,
    pub traced: Vec<Traced>,
    /// Where a value decides if another entry is read, taking them one by one may skip most.
    pub has_batches: bool,
    /// Two masks that may turn out never to meet.
    pub masks: Option<[usize; 2]>,
}

/// The places of each two masks that have one width.
pub(super) fn like_masks<'a>(all: &'a [Declared], spec: &'a Spec) -> impl Iterator<Item = [usize; 2]> + 'a {
    let width = |own: usize| if let Shape::Bits(width, _) = &all[own].shape { Some(width) } else { None };
    let pairs = (0..all.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    pairs.filter(move |pair| width(pair[0]).zip(width(pair[1])).is_some_and(|(a, b)| spec.equal(a, b)))
}

/// `bodies` are in normal form.
pub(crate) fn in_part(group: &[usize], bodies: &[Expr], spec: &mut Spec) -> Option<InPart> {
    let reads_own =
        |expr: &Expr| expr.find(&|expr| matches!(expr.op, Op::Entry(table) if group.contains(&table))).is_some();
    let decides = |expr: &Expr| matches!(expr.ty, Type::Bool) && reads_own(expr);
    let has_batches = bodies.iter().all(|body| cell_count(&body.ty) == Some(1) && body.find(&decides).is_none());
    let masks = like_masks(&spec.tables[group[0]].parameters, spec).next();
    (bodies.iter().all(reads_own) && (has_batches || masks.is_some()) && have_same_axes(group, spec).is_ok())
        .then_some(())?;
    let each = |(&table, body): (&usize, &Expr)| {
        let indices = spec.tables[table].parameters.clone();
        supported(body, &indices, spec)
            .and_then(|()| traced(&indices, body, group, spec))
            .ok()
            .filter(|traced| !traced.lists_masks())
    };
    let traced = group.iter().zip(bodies).map(each).collect::<Option<_>>()?;
    Some(InPart { traced, bodies: bodies.into(), has_batches, masks })
}
