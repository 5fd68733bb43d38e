//! The fast plan of a group of tables. Folds that are cheaper for all entries at once become tables of their own, the
//! stages, and what remains of each definition is traced, or computed in plain loops.
//!
//! A stage may evaluate what the spec would skip. If that fails, the runtime falls back on the general plan.

mod bitwise;
mod factors;
mod reduction;
mod running;
mod scatter;
mod schedule;
mod stager;
mod transforms;

pub(crate) use reduction::Join;
pub(crate) use scatter::Pass;
pub(super) use schedule::have_same_axes;
pub(crate) use schedule::{Schedule, guessed_roles};

use super::trace::{Traced, Tracing};
use super::{Obstacle, Proved, obstacle};
use crate::ir::{Clause, Declared, Expr, Op, Spec, Type};
use bitdp_runtime::{Anchor, Combine, MAX_AXES, Role, Worth};
use stager::Stager;

/// A larger definition would take too long to compile three times.
pub(crate) const MAX_NODES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transform {
    /// Each entry with all before it, along a range.
    Running,
    Subsets,
    BestPairs,
    Convolve(Combine),
    Splits(Anchor, Worth),
}

#[derive(Debug)]
pub(crate) enum Make {
    /// From its definition.
    Operand(Proved<Traced>),
    /// An operand that reads the table being filled, entry by entry as that grows.
    Later,
    Scatter {
        join: Join,
        passes: Vec<Pass>,
    },
    /// `complemented` says so of the result's index, and of each operand's.
    Transform {
        transform: Transform,
        join: Join,
        operands: Vec<usize>,
        complemented: [bool; 3],
    },
}

/// A table that the planner has added to the spec.
#[derive(Debug)]
pub(crate) struct Stage {
    pub table: usize,
    /// The table of the spec that it serves.
    pub owner: usize,
    pub make: Make,
    /// Whether it is made again before each row.
    pub each_row: bool,
}

#[derive(Debug)]
pub(crate) struct Staged {
    pub schedule: Schedule,
    pub stages: Vec<Stage>,
    /// What remains of the definitions, in the group's order.
    pub bodies: Vec<Expr>,
    /// The same, for vector lanes.
    pub traced: Vec<Proved<Traced>>,
    /// The order of filling, and how far back entries read if earlier ones need not be kept.
    pub order: Vec<(usize, Role)>,
    pub reach: Option<usize>,
    /// For a table, why one of its folds over masks has no transform.
    pub missed: Vec<(usize, Obstacle)>,
}

impl Staged {
    pub fn goes_by_rows(&self) -> bool {
        self.stages.iter().any(|stage| stage.each_row)
    }

    /// The axes that no read changes, if entries read each other and no stage serves all their values.
    pub fn apart(&self) -> Vec<usize> {
        let roles = &self.schedule.roles;
        let recurs = roles.iter().any(|axis| !matches!(axis.1, Role::Free | Role::Apart | Role::Sorted));
        let has_slices = recurs && self.stages.iter().all(|stage| stage.each_row);
        roles.iter().filter(|axis| has_slices && axis.1 == Role::Apart).map(|axis| axis.0).collect()
    }

    /// Whether it is traced, and not only if few masks pass a filter.
    fn is_surely_traced(&self) -> bool {
        self.traced.iter().all(|traced| traced.as_ref().is_ok_and(|traced| !traced.lists_masks()))
    }

    /// Whether it is traced, and has entries that do not need each other to make lanes of.
    pub fn has_lanes(&self) -> bool {
        self.is_surely_traced() && self.order.iter().any(|axis| !matches!(axis.1, Role::Rising | Role::Falling))
    }

    /// The tables that are read from lanes that go by size.
    pub fn read_by_size(&self) -> Vec<usize> {
        let (is_sized, mut read) = (
            self.order.iter().any(|axis| matches!(axis.1, Role::Growing | Role::Shrinking | Role::Sorted)),
            Vec::new(),
        );
        for body in self.bodies.iter().filter(|_| is_sized && self.recursion().is_none() && self.is_surely_traced()) {
            body.visit(&mut |expr| read.extend(if let Op::Entry(table) = expr.op { Some(table) } else { None }));
        }
        read
    }

    /// The fold over splits that reads the table itself, and so fills it.
    pub fn recursion(&self) -> Option<&Stage> {
        let is_later =
            |table: &usize| self.stages.iter().any(|stage| stage.table == *table && matches!(stage.make, Make::Later));
        self.stages
            .iter()
            .find(|stage| matches!(&stage.make, Make::Transform { operands, .. } if operands.iter().any(is_later)))
    }

    /// The stage that is the table, with nothing left to compute.
    pub fn whole_stage(&self, spec: &Spec) -> Option<usize> {
        let ([Expr { op: Op::Entry(table), args, .. }], [own]) = (&self.bodies[..], &self.schedule.tables[..]) else {
            return None;
        };
        let own = spec.tables[*own].parameters.iter().map(|index| Op::Var(index.var));
        let made = self.stages.iter().any(|stage| stage.table == *table && !stage.each_row);
        (made && args.iter().map(|arg| arg.op.clone()).eq(own)).then_some(*table)
    }
}

/// How many cells a value of this type takes, if it has that form.
pub(crate) fn cell_count(ty: &Type) -> Option<usize> {
    let scalar =
        |ty: &Type| matches!(ty, Type::Int | Type::Residue(_) | Type::Bool | Type::Char | Type::Real | Type::Mask(_));
    match ty.present() {
        Type::Tuple(item, len) => scalar(item).then_some(*len),
        other => scalar(other).then_some(1),
    }
}

fn without_names(expr: &Expr) -> Expr {
    let loops = expr.clauses.iter().filter(|clause| clause.var.is_some()).count();
    // A list is costly to make twice, and no stage needs to see into one.
    let is_list = |expr: &Expr| matches!(expr.ty.item(), Some(Type::List(_)));
    let has_list = expr.clauses.iter().any(|clause| clause.only_names() && is_list(&clause.expr));
    let Some(place) = expr
        .clauses
        .iter()
        .position(|clause| clause.only_names() && !has_list)
        .filter(|_| loops > 1 && expr.size() < MAX_NODES)
    else {
        return expr.map_children(without_names);
    };
    let mut rest = expr.clone();
    let Clause { var, expr: list } = rest.clauses.remove(place);
    without_names(&var.iter().fold(rest, |rest, &var| rest.substitute(var, &list.args[0])))
}

fn indirect(expr: &Expr) -> bool {
    expr.find(&|expr| matches!(expr.op, Op::Call(_) | Op::Entry(_) | Op::Entries(_))).is_some()
}

/// Proves that an expression needs only the cells of the tables that it reads.
pub(crate) fn readable(whole: &Expr, spec: &Spec) -> Proved<()> {
    let sized_indirectly = |ty: &Type| matches!(ty, Type::Mask(Some(size)) | Type::Residue(size) if indirect(size));
    let reason = |expr: &Expr| match expr.op {
        Op::Entries(_) => Some("it uses another table whole"),
        Op::Entry(table) if cell_count(&expr.ty).is_none() || spec.tables[table].parameters.len() > MAX_AXES => {
            Some("it reads a table that has no narrow form")
        }
        _ if matches!(expr.op, Op::Call(_)) || expr.ty.contains(&sized_indirectly) => {
            Some("it has a function that cannot be written out")
        }
        _ => None,
    };
    let found = whole.find(&|expr| reason(expr).is_some());
    found.map_or(Ok(()), |found| obstacle(found.span, reason(found).unwrap_or_default()))
}

pub(crate) fn supported(body: &Expr, indices: &[Declared], spec: &Spec) -> Proved<()> {
    match () {
        _ if cell_count(&body.ty).is_none() => {
            obstacle(body.span, "its entries are not numbers, masks or short lists of them")
        }
        _ if body.size() > MAX_NODES || indices.len() > MAX_AXES => {
            obstacle(body.span, "it has too many terms or indices")
        }
        _ if indices.iter().flat_map(|index| index.shape.exprs()).any(indirect) => {
            obstacle(body.span, "the size of an index comes from a function or a table")
        }
        _ => readable(body, spec),
    }
}

/// `bodies` are those of the group's tables, in normal form. `readers` read them beside the spec's own items.
pub(crate) fn staged(group: &[usize], bodies: &[Expr], readers: &[&Expr], spec: &mut Spec) -> Proved<Staged> {
    let bodies: Vec<Expr> = bodies.iter().map(without_names).collect();
    group.iter().zip(&bodies).try_for_each(|(&table, body)| supported(body, &spec.tables[table].parameters, spec))?;
    let may_go_round = spec.paths().is_some_and(|paths| paths.goal.allows_cycles());
    let schedule = schedule::schedule(group, &bodies, readers.is_empty() || !may_go_round, spec)?;
    let (stages, order, missed) = Default::default();
    let mut staged = Staged { schedule, stages, bodies: Vec::new(), traced: Vec::new(), order, reach: None, missed };
    for (&owner, body) in group.iter().zip(&bodies) {
        let (axes, schedule) = (spec.tables[owner].parameters.clone(), &staged.schedule);
        let along = axes[schedule.along()].clone();
        let mut stager = Stager {
            row: axes.iter().map(|axis| axis.var).filter(|&var| var != along.var).collect(),
            by_size: schedule.by_size,
            by_rows: schedule.goes_by_rows(),
            may_recur: group.len() == 1
                && axes.len() == 1
                && schedule.roles[0].1 != Role::Rising
                && schedule.roles[0].1 != Role::Falling,
            bound: Vec::new(),
            guards: Vec::new(),
            stages: Vec::new(),
            missed: None,
            spec,
            group,
            owner,
            axes,
            along,
        };
        staged.bodies.push(stager.rewrite(body));
        staged.missed.extend(stager.missed.map(|missed| (owner, missed)));
        staged.stages.extend(stager.stages);
    }
    for (&table, body) in group.iter().zip(&staged.bodies) {
        staged.traced.push(traced(&spec.tables[table].parameters.clone(), body, group, spec));
    }
    staged.order = if staged.goes_by_rows() { staged.schedule.row_roles() } else { staged.schedule.roles.clone() };
    staged.reach = schedule::reach(staged.order[0], group, &bodies, readers, spec);
    Ok(staged)
}

/// The plan of one table whose two masks never meet. It has no stages, since those would have every pair of masks.
pub(crate) fn of_pair(table: usize, masks: [usize; 2], answer: &Expr, spec: &mut Spec) -> Proved<Staged> {
    let (indices, bodies) = (spec.tables[table].parameters.clone(), vec![spec.tables[table].body.clone()]);
    supported(&bodies[0], &indices, spec)?;
    let schedule = schedule::schedule(&[table], &bodies, false, spec)
        .unwrap_or_else(|_| Schedule::guessed(table, indices.len(), masks));
    let (order, traced) = (schedule.roles.clone(), vec![Ok(traced(&indices, &bodies[0], &[table], spec)?)]);
    let reach = schedule::reach(order[0], &[table], &bodies, &[answer], spec);
    Ok(Staged { schedule, stages: Vec::new(), bodies, traced, order, reach, missed: Vec::new() })
}

pub(super) fn traced(indices: &[Declared], body: &Expr, own: &[usize], spec: &mut Spec) -> Proved<Traced> {
    Tracing::new(indices.iter().map(|index| index.var).collect(), own, spec).value(body)
}
