//! Finds the index along which a group's entries can be computed side by side, and the order of the others.

use crate::analyse::order::{self, Order, Read};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Declared, Expr, Item, Op, Shape, Spec};

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The axes that number the rows, from the slowest, and last the one along a row.
    pub order: Order,
    /// The tables, in the order in which entries with the same indices need each other.
    pub tables: Vec<usize>,
    /// The next two are the runtime's fields of the same names.
    pub fixed: usize,
    pub together: usize,
    /// Whether entries need others of their row, whose masks are then taken by their number of positions.
    pub by_size: bool,
    /// How far back entries read on the slowest axis, if only its last value is ever read from outside.
    pub reach: Option<usize>,
}

impl Schedule {
    pub fn along(&self) -> usize {
        self.order[self.order.len() - 1].0
    }

    /// Whether each row is finished before the next is started.
    pub fn goes_by_rows(&self) -> bool {
        self.tables.len() == 1 && self.fixed + 1 == self.order.len()
    }
}

fn same_axis(a: &Declared, b: &Declared, spec: &Spec) -> bool {
    let (a, b) = (a.shape.exprs(), b.shape.exprs());
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| spec.equal(a, b))
}

/// `bodies` are those of the group's tables, in normal form.
pub(crate) fn schedule(group: &[usize], bodies: &[Expr], spec: &Spec) -> Proved<Schedule> {
    let own = &spec.tables[group[0]].parameters;
    for (&table, body) in group.iter().zip(bodies) {
        let other = &spec.tables[table].parameters;
        if other.len() != own.len() || own.iter().zip(other).any(|(a, b)| !same_axis(a, b, spec)) {
            return obstacle(body.span, "tables that read each other have different indices");
        }
    }
    let reads: Vec<Read> =
        group.iter().zip(bodies).flat_map(|(&table, body)| order::reads(table, body, group, spec)).collect();
    let axes = order::axes(group[0], spec);
    let is_mask = |axis: &&usize| matches!(own[**axis].shape, Shape::Bits(..));
    let free = |&axis: &usize| along(axis, false, &axes, &reads, group, spec);
    let by_size = |&axis: &usize| along(axis, true, &axes, &reads, group, spec);
    let (masks, ranges) = (axes.iter().rev().filter(is_mask), axes.iter().rev().filter(|axis| !is_mask(axis)));
    let (sized, range) = (masks.clone().find_map(by_size), ranges.clone().find_map(free));
    // A loop over subsets differs from mask to mask, but is the same all along a range.
    let splits = bodies.iter().any(|body| body.find(&|expr| expr.op == Op::Subsets).is_some());
    let found = masks.clone().find_map(free).or(if splits { range.or(sized) } else { sized.or(range) });
    let span = reads.first().map_or(bodies[0].span, |read| read.span);
    found.map_or_else(|| obstacle(span, "along every index, an entry needs the ones beside it"), Ok)
}

fn along(axis: usize, by_size: bool, axes: &[usize], all: &[Read], group: &[usize], spec: &Spec) -> Option<Schedule> {
    let others: Vec<usize> = axes.iter().copied().filter(|&other| other != axis).collect();
    let mut reads = all.to_vec();
    let mut order = order::carrying(&others, &mut reads);
    let (fixed, mut down) = (order.len(), false);
    if by_size {
        if reads.iter().any(|read| is_arithmetic(&read.indices[axis], spec)) {
            return None;
        }
        down = order::carrying(&[axis], &mut reads).first()?.1;
        order.extend(order::carrying(&others, &mut reads));
    }
    let (together, mut tables) = (order.len(), Vec::new());
    while tables.len() < group.len() {
        let ready = |table: &&usize| reads.iter().all(|read| read.reader != **table || tables.contains(&read.table));
        tables.push(*group.iter().filter(|table| !tables.contains(*table)).find(ready)?);
    }
    let mut order: Order = order::completed(&order, axes.len()).into_iter().filter(|other| other.0 != axis).collect();
    // Where rows do not need each other, each is a job of its own.
    let apart = group.len() == 1 && reads_own_row(all, &order[fixed..], by_size);
    let (fixed, together) = if apart { (order.len(), order.len()) } else { (fixed, together) };
    let reach = order.first().filter(|_| fixed > 0).and_then(|&slowest| reach(slowest, all, group, spec));
    order.push((axis, down));
    Some(Schedule { order, tables, fixed, together, by_size, reach })
}

fn reads_own_row(reads: &[Read], free: &[(usize, bool)], by_size: bool) -> bool {
    !by_size || reads.iter().all(|read| free.iter().all(|axis| read.sides[axis.0].is_some_and(|side| side.is_eq())))
}

/// Whether an index is a neighbour as a number, which says nothing of its size as a set.
fn is_arithmetic(index: &Expr, spec: &Spec) -> bool {
    match index.op {
        Op::Convert | Op::Cut => is_arithmetic(&index.args[0], spec),
        Op::Binary(Binary::Shr | Binary::Shl | Binary::Div | Binary::Mul) => true,
        Op::Binary(Binary::Add | Binary::Sub) => index.args.iter().any(|arg| spec.constant(arg).is_some()),
        _ => false,
    }
}

fn reach((axis, down): (usize, bool), reads: &[Read], group: &[usize], spec: &Spec) -> Option<usize> {
    let Shape::Int(bounds) = &spec.tables[group[0]].parameters[axis].shape else { return None };
    let reads_group = |expr: &Expr| matches!(expr.op, Op::Entry(table) | Op::Entries(table) if group.contains(&table));
    let early = |expr: &Expr| {
        reads_group(expr) && expr.args.get(axis).is_none_or(|index| !spec.equal(index, &bounds[usize::from(!down)]))
    };
    let needs_more = spec.items.iter().any(|item| match item {
        Item::Let(var) => spec.var(*var).definition.iter().any(|value| value.find(&early).is_some()),
        Item::Function(function) => spec.functions[*function].body.find(&reads_group).is_some(),
        Item::Tables(others) => {
            others != group && others.iter().any(|&other| spec.tables[other].body.find(&reads_group).is_some())
        }
        Item::Input(_) => false,
        Item::Aggregate(_) => true,
    });
    if needs_more || spec.outputs.iter().any(|output| output.value.find(&early).is_some()) {
        return None;
    }
    let distance = |read: &Read| {
        let own = spec.read(spec.tables[read.reader].parameters[axis].var, read.span);
        usize::try_from(spec.difference(&read.indices[axis], &own)?.unsigned_abs()).ok().filter(|&far| far < 1 << 20)
    };
    reads.iter().map(distance).collect::<Option<Vec<_>>>()?.into_iter().max()
}
