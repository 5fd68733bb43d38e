//! Proposes an order in which to fill a group of tables, from how each read's indices stand to the entry's own.
//!
//! The runtime checks every read against the order, so a proposal that is wrong costs time and never an answer.

use super::{Proved, obstacle};
use crate::ir::{Binary, Expr, Op, Spec, VarId};
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeMap;

/// The axes from the slowest to the fastest, each with whether it runs downwards.
pub(crate) type Order = Vec<(usize, bool)>;

struct Domains<'a> {
    spec: &'a Spec,
    of: BTreeMap<VarId, &'a Expr>,
}

/// `body` is the table's, in normal form.
pub(crate) fn order(table: usize, body: &Expr, group: &[usize], spec: &Spec) -> Proved<Order> {
    let (indices, mut domains, mut reads) =
        (&spec.tables[table].parameters, Domains { spec, of: BTreeMap::new() }, Vec::new());
    body.visit(&mut |expr| {
        domains.of.extend(expr.clauses.iter().filter_map(|clause| Some((clause.var?, &clause.expr))));
        if let Op::Entry(read) = expr.op
            && group.contains(&read)
        {
            let sides = indices.iter().enumerate().map(|(axis, own)| domains.side(expr.args.get(axis)?, own.var));
            reads.push((read, expr.span, sides.collect::<Vec<_>>()));
        }
    });
    let (mut order, mut axes) = (Order::new(), (0..indices.len()).collect::<Vec<_>>());
    while !axes.is_empty() {
        let runs = |axis: usize, side| {
            let mut sides = reads.iter().map(|read| read.2[axis]);
            sides.clone().any(|own| own == Some(side)) && sides.all(|own| own == Some(side) || own == Some(Equal))
        };
        let found =
            axes.iter().flat_map(|&axis| [(axis, Less), (axis, Greater)]).find(|&(axis, side)| runs(axis, side));
        let (axis, side) = found.unwrap_or((axes[0], Less));
        reads.retain(|read| read.2[axis] != Some(side));
        axes.retain(|&other| other != axis);
        order.push((axis, side == Greater));
    }
    match reads.iter().find(|read| read.0 == table) {
        Some(read) => obstacle(read.1, "no order of the indices puts this entry before its reader"),
        None => Ok(order),
    }
}

impl Domains<'_> {
    /// How an index most likely stands to the entry's own.
    fn side(&self, index: &Expr, own: VarId) -> Option<Ordering> {
        let side = |expr: &Expr| self.side(expr, own);
        let has_own = || index.args.iter().any(|arg| side(arg).is_some());
        match (&index.op, &index.args[..]) {
            (Op::Var(var), _) if *var == own => Some(Equal),
            (Op::Var(var), _) => self.of.get(var).and_then(|domain| match (&domain.op, &domain.args[..]) {
                (Op::Subsets, [of]) => side(of).filter(|side| side.is_le()).map(|_| Less),
                (Op::Range, [low, end]) => {
                    side(low).filter(|side| side.is_ge()).map(|_| Greater).or(side(end).map(|_| Less))
                }
                _ => None,
            }),
            (Op::Convert | Op::Cut | Op::Within, [inner, ..]) => side(inner),
            (Op::Binary(Binary::Add | Binary::Sub), _)
                if let Some(offset) = self.spec.difference(index, &self.spec.read(own, index.span)) =>
            {
                Some(offset.cmp(&0))
            }
            (Op::Binary(Binary::Or | Binary::Add | Binary::Mul), _) if has_own() => Some(Greater),
            (Op::Binary(Binary::And), _) | (Op::Lowest, _) if has_own() => Some(Less),
            (Op::Binary(Binary::Sub | Binary::Shr | Binary::Div), [left, _]) => side(left).map(|_| Less),
            (Op::Binary(Binary::Xor), _) if has_own() => {
                Some(if self.draws_on_complement(index, own) { Greater } else { Less })
            }
            _ => None,
        }
    }

    fn draws_on_complement(&self, expr: &Expr, own: VarId) -> bool {
        let draws = |expr: &Expr| match expr.op {
            Op::Not => expr.args[0].op == Op::Var(own),
            Op::Var(var) => self.of.get(&var).is_some_and(|domain| {
                domain.find(&|not| not.op == Op::Not && not.args[0].op == Op::Var(own)).is_some()
            }),
            _ => false,
        };
        expr.find(&draws).is_some()
    }
}
