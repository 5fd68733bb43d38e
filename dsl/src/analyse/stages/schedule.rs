//! Finds the order in which a group's entries are filled, and the index along which its stages run.

use crate::analyse::order::{self, Order, Read};
use crate::analyse::{Proved, obstacle};
use crate::diagnostic::Span;
use crate::ir::{Binary, Declared, Expr, Item, Move, Op, Shape, Spec};
use bitdp_runtime::Role;
use std::cmp::Ordering::{Greater, Less};

type Roles = Vec<(usize, Role)>;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The axes that number the rows, from the slowest, and last the one along a row.
    pub order: Order,
    /// The tables, in the order in which entries with the same indices need each other.
    pub tables: Vec<usize>,
    /// How many of the slowest axes are ordered before the one along a row.
    fixed: usize,
    /// Whether entries need others of their row.
    pub by_size: bool,
    /// The order of filling, where no stage is made for each row.
    pub roles: Roles,
    /// The same with masks first, if that differs and a range that orders entries may stay as it is. Otherwise empty.
    pub second_roles: Roles,
}

impl Schedule {
    pub fn along(&self) -> usize {
        self.order[self.order.len() - 1].0
    }

    /// Whether each row is finished before the next is started.
    pub fn goes_by_rows(&self) -> bool {
        self.tables.len() == 1 && self.fixed + 1 == self.order.len()
    }

    /// The order of filling, a row at a time.
    pub fn row_roles(&self) -> Vec<(usize, Role)> {
        let role = |&(axis, down): &(usize, bool)| match down {
            _ if axis == self.along() && !self.by_size => (axis, Role::Free),
            true => (axis, Role::Falling),
            false => (axis, Role::Rising),
        };
        self.order.iter().map(role).collect()
    }
}

fn all_reads(group: &[usize], bodies: &[Expr], spec: &Spec) -> Vec<Read> {
    group.iter().zip(bodies).flat_map(|(&table, body)| order::reads(table, body, group, spec)).collect()
}

/// The role of each axis, and the order of the tables. Of the axes that could order entries, the earliest in `preferred`
/// does. Masks come last among the free axes, and so run along lanes.
fn roles(all: &[Read], preferred: &[usize], group: &[usize], spec: &Spec) -> Option<(Roles, Vec<usize>)> {
    let (axes, mut reads, mut roles) = (order::axes(group[0], spec), all.to_vec(), Vec::new());
    for (axis, down) in order::carrying(preferred, &mut all.to_vec()) {
        // The order of the tables is sure, where that of an axis is a guess, and it leaves more entries independent.
        if in_turn(&reads, group).is_some() {
            break;
        }
        let is_mask = matches!(spec.tables[group[0]].parameters[axis].shape, Shape::Bits(..));
        let by_sets = is_mask && !reads.iter().any(|read| is_arithmetic(&read.indices[axis], spec));
        roles.push((
            axis,
            [[Role::Rising, Role::Falling], [Role::Growing, Role::Shrinking]][usize::from(by_sets)][usize::from(down)],
        ));
        reads.retain(|read| read.sides[axis].is_some_and(|side| side.is_eq()));
    }
    let ordered = roles.clone();
    for axis in axes.into_iter().filter(|&axis| ordered.iter().all(|own| own.0 != axis)) {
        let is_apart = all.iter().all(|read| read.sides[axis].is_some_and(|side| side.is_eq()));
        roles.push((axis, if is_apart { Role::Apart } else { Role::Free }));
    }
    Some((roles, in_turn(&reads, group)?))
}

/// The tables, each after those that it reads.
fn in_turn(reads: &[Read], group: &[usize]) -> Option<Vec<usize>> {
    let mut tables = Vec::new();
    while tables.len() < group.len() {
        let ready = |table: &&usize| reads.iter().all(|read| read.reader != **table || tables.contains(&read.table));
        tables.push(*group.iter().filter(|table| !tables.contains(*table)).find(ready)?);
    }
    Some(tables)
}

/// Where no order is found: that two masks fill up together, and that the other indices need none.
pub(crate) fn guessed_roles(count: usize, masks: Option<[usize; 2]>) -> Roles {
    let masks = Vec::from_iter(masks.into_iter().flatten());
    let others = (0..count).filter(|axis| !masks.contains(axis)).map(|axis| (axis, Role::Free));
    masks.iter().map(|&axis| (axis, Role::Shrinking)).chain(others).collect()
}

impl Schedule {
    pub(crate) fn guessed(table: usize, count: usize, masks: [usize; 2]) -> Schedule {
        let (order, roles) = ((0..count).map(|axis| (axis, false)).collect(), guessed_roles(count, Some(masks)));
        Schedule { order, tables: vec![table], fixed: 0, by_size: true, roles, second_roles: Vec::new() }
    }
}

fn same_axis(a: &Declared, b: &Declared, spec: &Spec) -> bool {
    let (a, b) = (a.shape.exprs(), b.shape.exprs());
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| spec.equal(a, b))
}

pub(crate) fn have_same_axes(group: &[usize], spec: &Spec) -> Proved<()> {
    let own = &spec.tables[group[0]].parameters;
    for other in group.iter().map(|&table| &spec.tables[table]) {
        if other.parameters.len() != own.len() || own.iter().zip(&other.parameters).any(|(a, b)| !same_axis(a, b, spec))
        {
            return obstacle(other.body.span, "tables that read each other have different indices");
        }
    }
    Ok(())
}

/// `bodies` are those of the group's tables, in normal form. If entries `are_acyclic`, some order exists, and is guessed.
pub(crate) fn schedule(group: &[usize], bodies: &[Expr], are_acyclic: bool, spec: &Spec) -> Proved<Schedule> {
    have_same_axes(group, spec)?;
    let reads = all_reads(group, bodies, spec);
    let span = reads.first().map_or(bodies[0].span, |read| read.span);
    of_reads(reads.clone(), group, span, spec).or_else(|obstacle| {
        let guesses = [Less, Greater].into_iter().filter(|_| are_acyclic);
        let mut found = guesses.filter_map(|side| of_reads(order::guessed(&reads, side, spec), group, span, spec).ok());
        let first = found.next().ok_or(obstacle)?;
        match found.find(|second| second.roles != first.roles && second.tables == first.tables) {
            Some(second) => Ok(Schedule { second_roles: second.roles, ..first }),
            None => Ok(first),
        }
    })
}

fn of_reads(reads: Vec<Read>, group: &[usize], span: Span, spec: &Spec) -> Proved<Schedule> {
    let (own, axes) = (&spec.tables[group[0]].parameters, order::axes(group[0], spec));
    let is_mask = |axis: &&usize| matches!(own[**axis].shape, Shape::Bits(..));
    let masks_first: Vec<_> =
        axes.iter().filter(is_mask).chain(axes.iter().filter(|axis| !is_mask(axis))).copied().collect();
    let [Some((roles, tables)), second] = [&axes, &masks_first].map(|axes| roles(&reads, axes, group, spec)) else {
        return obstacle(span, "no order of the indices puts this entry before its reader");
    };
    let may_stay = |&(axis, role): &(usize, Role)| {
        matches!(role, Role::Rising | Role::Falling) && reads.iter().any(|read| distance(read, axis, spec).is_none())
    };
    let second = second.filter(|second| second.0 != roles && second.1 == tables && may_stay(&roles[0]));
    let second_roles = second.map(|second| second.0).unwrap_or_default();
    let along = |axis: usize, by_size: bool| {
        let others: Vec<usize> = axes.iter().copied().filter(|&other| other != axis).collect();
        let mut left = reads.clone();
        let mut order = order::carrying(&others, &mut left);
        let (fixed, mut down) = (order.len(), false);
        if by_size {
            down = order::carrying(&[axis], &mut left).first()?.1;
            order.extend(order::carrying(&others, &mut left));
        }
        left.iter().all(|read| read.table != read.reader).then_some(())?;
        let mut order: Order =
            order::completed(&order, axes.len()).into_iter().filter(|other| other.0 != axis).collect();
        // Where rows do not need each other, each may be finished before the next.
        let fixed =
            if group.len() == 1 && reads_own_row(&reads, &order[fixed..], by_size) { order.len() } else { fixed };
        order.push((axis, down));
        Some(Schedule {
            order,
            tables: tables.clone(),
            fixed,
            by_size,
            roles: roles.clone(),
            second_roles: second_roles.clone(),
        })
    };
    let (masks, ranges) = (axes.iter().rev().filter(is_mask), axes.iter().rev().filter(|axis| !is_mask(axis)));
    let ways = masks.clone().map(|&axis| (axis, false)).chain(masks.map(|&axis| (axis, true)));
    let mut ways = ways.chain(ranges.clone().map(|&axis| (axis, false))).chain(ranges.map(|&axis| (axis, true)));
    let found = ways.find_map(|(axis, by_size)| along(axis, by_size));
    found.map_or_else(|| obstacle(span, "no order of the indices puts this entry before its reader"), Ok)
}

/// By how much a read's index is above its reader's, if that is a constant.
fn distance(read: &Read, axis: usize, spec: &Spec) -> Option<i64> {
    spec.difference(&read.indices[axis], &spec.read(spec.tables[read.reader].parameters[axis].var, read.span))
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

/// How far back entries read on the slowest axis, if only its last value is ever read from outside the group.
pub(super) fn reach(
    (axis, role): (usize, Role),
    group: &[usize],
    bodies: &[Expr],
    readers: &[&Expr],
    spec: &Spec,
) -> Option<usize> {
    let Shape::Int(bounds) = &spec.tables[group[0]].parameters[axis].shape else { return None };
    let last = &bounds[[Role::Falling, Role::Rising].iter().position(|&ordered| ordered == role)?];
    let is_early = |expr: &Expr| {
        matches!(expr.op, Op::Entry(table) | Op::Entries(table) if group.contains(&table))
            && expr.args.get(axis).is_none_or(|index| !spec.equal(index, last))
    };
    let outside = spec.items.iter().flat_map(|item| -> Vec<&Expr> {
        match item {
            Item::Let(var) => spec.var(*var).definition.iter().collect(),
            Item::Function(function) => vec![&spec.functions[*function].body],
            Item::Tables(others) if others != group => others.iter().map(|&other| &spec.tables[other].body).collect(),
            Item::Choose(choice) => spec.choices[*choice].exprs().collect(),
            Item::Rules(rules) => rules.all().flat_map(|rule| rule.exprs()).collect(),
            Item::Aggregate(paths) => {
                let moves = paths.starts.iter().chain(&paths.transitions).flat_map(Move::exprs);
                moves.chain(&paths.valid).chain([&paths.accept, &paths.accept_weight]).collect()
            }
            _ => Vec::new(),
        }
    });
    if outside
        .chain(readers.iter().copied())
        .chain(spec.outputs.iter().map(|output| &output.value))
        .any(|expr| expr.find(&is_early).is_some())
    {
        return None;
    }
    let back = |read: &Read| {
        let ahead = distance(read, axis, spec)?;
        usize::try_from(if role == Role::Falling { ahead } else { ahead.checked_neg()? })
            .ok()
            .filter(|&far| far < 1 << 20)
    };
    all_reads(group, bodies, spec).iter().map(back).collect::<Option<Vec<_>>>()?.into_iter().max()
}
