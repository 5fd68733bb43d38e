//! The fast plan of a group of tables. Folds that are cheaper for all entries at once become tables of their own, the
//! stages, and what remains of each definition is computed in batches.
//!
//! A stage may evaluate what the spec would skip. If that fails, the runtime falls back on the general plan.

mod bitwise;
mod factors;
mod halves;
mod reduction;
mod running;
mod runs;
mod scatter;
mod schedule;
mod stager;
mod transforms;

pub(crate) use reduction::Join;
pub(crate) use runs::Far;
pub(crate) use scatter::Pass;
pub(crate) use schedule::Schedule;

use super::{Obstacle, Proved, obstacle};
use crate::ir::{Binary, Clause, Declared, Expr, Op, Spec, Type, VarId};
use bitdp_runtime::{Anchor, Combine, MAX_AXES, SEGMENT_BITS, Turns};
use stager::Stager;

/// A larger definition would take too long to compile as vector code.
const MAX_NODES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transform {
    /// Each entry with all before it, along a range.
    Running,
    Subsets,
    BestPairs,
    Convolve(Combine),
    Splits(Anchor),
}

#[derive(Debug)]
pub(crate) enum Make {
    /// From its definition, in batches along its last index.
    Operand,
    /// The same, for half of a fold over positions.
    Half,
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
    /// If the one definition is computed in runs, the parts of it that go in vector lanes.
    pub far: Vec<Far>,
    /// For a table, why one of its folds over masks has no transform.
    pub missed: Vec<(usize, Obstacle)>,
}

impl Staged {
    pub fn turns(&self) -> Turns {
        match (self.schedule.by_size, &self.far[..]) {
            (false, _) => Turns::Free,
            (_, []) => Turns::BySize,
            _ => Turns::ByRuns,
        }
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
    let scalar = |ty: &Type| matches!(ty, Type::Int | Type::Residue(_) | Type::Bool | Type::Real | Type::Mask(_));
    match ty.present() {
        Type::Tuple(item, len) => scalar(item).then_some(*len),
        other => scalar(other).then_some(1),
    }
}

/// Whether a mask takes each position from the same one of `var`, and from what does not depend on `var`.
pub(crate) fn is_bitwise_in(mask: &Expr, var: VarId) -> bool {
    mask.ty.is_mask()
        && !mask.ty.width().is_some_and(|width| width.uses(&|used| used == var))
        && match mask.op {
            _ if !mask.uses(&|used| used == var) => true,
            Op::Var(_) => true,
            Op::Not | Op::Cut | Op::Convert => is_bitwise_in(&mask.args[0], var),
            Op::Binary(binary) => binary.is_bitwise() && mask.args.iter().all(|arg| is_bitwise_in(arg, var)),
            _ => false,
        }
}

/// Whether the lanes of a batch along `own` may differ. They lie in one segment, so they share a mask's high positions.
pub(crate) fn varies_in_batch(expr: &Expr, own: VarId) -> bool {
    match (&expr.op, &expr.args[..]) {
        (Op::Binary(Binary::Shr), [mask, Expr { op: Op::Int(by), .. }])
            if mask.op == Op::Var(own) && mask.ty.is_mask() =>
        {
            *by < SEGMENT_BITS.into()
        }
        _ => expr.op == Op::Var(own) || expr.children().chain(expr.ty.width()).any(|child| varies_in_batch(child, own)),
    }
}

fn without_names(expr: &Expr) -> Expr {
    let loops = expr.clauses.iter().filter(|clause| clause.var.is_some()).count();
    let Some(place) = expr.clauses.iter().position(Clause::only_names).filter(|_| loops > 1 && expr.size() < MAX_NODES)
    else {
        return expr.map_children(without_names);
    };
    let mut rest = expr.clone();
    let Clause { var, expr: list } = rest.clauses.remove(place);
    without_names(&var.iter().fold(rest, |rest, &var| rest.substitute(var, &list.args[0])))
}

fn supported(body: &Expr, indices: &[Declared], spec: &Spec) -> Proved<()> {
    let indirect =
        |expr: &Expr| expr.find(&|expr| matches!(expr.op, Op::Call(_) | Op::Entry(_) | Op::Entries(_))).is_some();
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
    match body.find(&|expr| reason(expr).is_some()) {
        _ if cell_count(&body.ty).is_none() => {
            obstacle(body.span, "its entries are not numbers, masks or short lists of them")
        }
        _ if body.size() > MAX_NODES || indices.len() > MAX_AXES => {
            obstacle(body.span, "it has too many terms or indices")
        }
        _ if indices.iter().flat_map(|index| index.shape.exprs()).any(indirect) => {
            obstacle(body.span, "the size of an index comes from a function or a table")
        }
        Some(found) => obstacle(found.span, reason(found).unwrap_or_default()),
        None => Ok(()),
    }
}

/// `bodies` are those of the group's tables, in normal form.
pub(crate) fn staged(group: &[usize], bodies: &[Expr], spec: &mut Spec) -> Proved<Staged> {
    let bodies: Vec<Expr> = bodies.iter().map(without_names).collect();
    group.iter().zip(&bodies).try_for_each(|(&table, body)| supported(body, &spec.tables[table].parameters, spec))?;
    let schedule = schedule::schedule(group, &bodies, spec)?;
    let mut staged = Staged { schedule, stages: Vec::new(), bodies: Vec::new(), far: Vec::new(), missed: Vec::new() };
    for (&owner, body) in group.iter().zip(&bodies) {
        let (axes, schedule) = (spec.tables[owner].parameters.clone(), &staged.schedule);
        let along = axes[schedule.along()].clone();
        let mut stager = Stager {
            row: axes.iter().map(|axis| axis.var).filter(|&var| var != along.var).collect(),
            by_size: schedule.by_size,
            by_rows: schedule.goes_by_rows(),
            may_recur: group.len() == 1 && axes.len() == 1,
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
    let (schedule, body) = (&staged.schedule, &staged.bodies[0]);
    if schedule.by_size
        && schedule.goes_by_rows()
        && staged.recursion().is_none()
        && let Some((near, far)) = runs::split(group[0], schedule.along(), body, spec)
    {
        (staged.bodies, staged.far) = (vec![near], far);
    }
    Ok(staged)
}
