//! Proposes an order in which to fill a group of tables, from how each read's indices stand to the entry's own.
//!
//! The runtime checks every read against the order, so a proposal that is wrong costs time and never an answer.

use crate::diagnostic::Span;
use crate::ir::{Binary, Expr, Op, Shape, Spec, VarId};
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeMap;

/// The axes from the slowest to the fastest, each with whether it runs downwards.
pub(crate) type Order = Vec<(usize, bool)>;

/// A table's read of one in its own group.
#[derive(Clone)]
pub(crate) struct Read {
    pub reader: usize,
    pub table: usize,
    pub span: Span,
    pub indices: Vec<Expr>,
    pub sides: Vec<Option<Ordering>>,
}

struct Domains<'a> {
    spec: &'a Spec,
    of: BTreeMap<VarId, &'a Expr>,
}

/// `body` is the reader's, in normal form.
pub(crate) fn reads(reader: usize, body: &Expr, group: &[usize], spec: &Spec) -> Vec<Read> {
    let (own, mut domains, mut reads) =
        (&spec.tables[reader].parameters, Domains { spec, of: BTreeMap::new() }, Vec::new());
    body.visit(&mut |expr| {
        domains.of.extend(expr.clauses.iter().filter_map(|clause| Some((clause.var?, &clause.expr))));
        if let Op::Entry(table) = expr.op
            && group.contains(&table)
        {
            let sides = own.iter().enumerate().map(|(axis, own)| domains.side(expr.args.get(axis)?, own.var));
            reads.push(Read { reader, table, span: expr.span, indices: expr.args.clone(), sides: sides.collect() });
        }
    });
    reads
}

/// A table's axes. Ranges come first, since a read is surely on the side of one that it seems to be.
pub(crate) fn axes(table: usize, spec: &Spec) -> Vec<usize> {
    let mut axes: Vec<usize> = (0..spec.tables[table].parameters.len()).collect();
    axes.sort_by_key(|&axis| matches!(spec.tables[table].parameters[axis].shape, Shape::Bits(..)));
    axes
}

/// Those of `axes` that put reads before their readers. The reads that they order are removed.
pub(crate) fn carrying(axes: &[usize], reads: &mut Vec<Read>) -> Order {
    let mut order = Order::new();
    loop {
        let runs = |&(axis, side): &(usize, Ordering)| {
            let mut sides = reads.iter().map(|read| read.sides[axis]);
            sides.clone().any(|own| own == Some(side)) && sides.all(|own| own == Some(side) || own == Some(Equal))
        };
        let Some((axis, side)) = axes.iter().flat_map(|&axis| [(axis, Less), (axis, Greater)]).find(runs) else {
            return order;
        };
        reads.retain(|read| read.sides[axis] != Some(side));
        order.push((axis, side == Greater));
    }
}

/// The reads, with a side for each range that has none in those that no axis orders: that of the end which it is, or `side`.
pub(crate) fn guessed(reads: &[Read], side: Ordering, spec: &Spec) -> Vec<Read> {
    let Some(first) = reads.first() else { return Vec::new() };
    let order = carrying(&axes(first.reader, spec), &mut reads.to_vec());
    let guess = |mut read: Read| {
        let own = &spec.tables[read.reader].parameters;
        // A mask that changes is the likelier to order a read.
        let masks = (0..own.len()).filter(|&axis| matches!(own[axis].shape, Shape::Bits(..)));
        let is_left = order.iter().map(|axis| axis.0).chain(masks).all(|axis| read.sides[axis] == Some(Equal));
        for (axis, declared) in own.iter().enumerate().filter(|_| is_left) {
            // Indices that trade places are on both sides.
            let index = read.indices[axis].unchecked();
            if let Shape::Int(ends) = &declared.shape
                && own.iter().all(|other| index.op != Op::Var(other.var))
            {
                let end = ends.iter().position(|end| spec.equal(index, end));
                read.sides[axis].get_or_insert(end.map_or(side, |end| [Less, Greater][end]));
            }
        }
        read
    };
    reads.iter().cloned().map(guess).collect()
}

/// An order of some axes, followed by the others of `count`, rising.
pub(crate) fn completed(order: &Order, count: usize) -> Order {
    let others = (0..count).filter(|&axis| order.iter().all(|ordered| ordered.0 != axis));
    order.iter().copied().chain(others.map(|axis| (axis, false))).collect()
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
