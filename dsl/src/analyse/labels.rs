//! Parts a weight that reads the step from the move that has it. The move keeps a *label*: the integers of the state and
//! of its bindings that the weight reads. Moves are then listed once, and only the labels are weighed at each step.

use super::normal::Normaliser;
use super::steps::step_reads;
use crate::ir::{Binary, Expr, Op, Paths, Role, Spec, Type, VarId};
use std::cell::RefCell;

const MAX_VALUES: usize = 8;

#[derive(Debug)]
pub(crate) struct Label {
    /// Each with the variable that stands for it in the weight.
    pub values: Vec<(VarId, Expr)>,
    pub weight: Expr,
}

#[derive(Debug)]
pub(crate) struct Labels {
    /// One for each transition.
    pub labels: Vec<Label>,
    /// What the moves still read of the step.
    pub step_reads: Vec<Expr>,
}

fn label(weight: &Expr, step: VarId, spec: &mut Spec) -> Option<Label> {
    let mut bound = vec![step];
    weight.visit(&mut |expr| bound.extend(expr.binds()));
    let (spec, values) = (RefCell::new(spec), RefCell::new(Vec::<(VarId, Expr)>::new()));
    let is_own = |var: VarId| spec.borrow().var(var).role != Role::Global && !bound.contains(&var);
    let is_value = |expr: &Expr| {
        let is_closed = |var| !bound.contains(&var) || expr.find(&|own| own.binds().any(|own| own == var)).is_some();
        matches!(expr.ty, Type::Int | Type::Bool) && expr.uses(&is_own) && !expr.uses(&|var| !is_closed(var))
    };
    let weight = weight.replace(&|expr| {
        is_value(expr).then_some(())?;
        let var = spec.borrow_mut().add_var("value", Type::Int, Role::Local);
        let (read, is_int) = (spec.borrow().read(var, expr.span), matches!(expr.ty, Type::Int));
        values.borrow_mut().push((var, if is_int { expr.clone() } else { expr.clone().wrap(Op::Convert, Type::Int) }));
        Some(if is_int { read } else { read.binary(Binary::Ne, Expr::int(0, expr.span)) })
    });
    let values = values.into_inner();
    let is_left = |var| is_own(var) && values.iter().all(|value| value.0 != var);
    (values.len() <= MAX_VALUES && !weight.uses(&is_left)).then_some(Label { values, weight })
}

/// `None` unless some weight reads the step, and none reads a mask or a list with it.
pub(crate) fn labels(paths: &Paths, spec: &mut Spec) -> Option<Labels> {
    paths.transitions.iter().find(|one| one.weight.uses(&|var| var == paths.step))?;
    let labels =
        paths.transitions.iter().map(|one| label(&one.weight, paths.step, spec)).collect::<Option<Vec<_>>>()?;
    let mut labelled = paths.clone();
    for (one, label) in labelled.transitions.iter_mut().zip(&labels) {
        let values = label.values.iter().map(|value| value.1.clone());
        one.weight = values.fold(Expr::int(0, paths.span), |all, value| all.binary(Binary::Add, value));
    }
    let normal = Normaliser::new(spec).paths(&labelled).unwrap_or(labelled);
    let step_reads = step_reads(&normal, spec);
    step_reads.iter().all(|read| read.op != Op::Var(paths.step)).then_some(Labels { labels, step_reads })
}
