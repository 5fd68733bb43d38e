//! Proves that a spec's moves are *local*, and derives their automata.
//!
//! A condition is local if it is built, with any logic, from statements that something holds at every column,
//! where that something reads only columns a constant distance away. What does not depend on the state or on a
//! `for` mask is *fixed* for the step: the runtime evaluates it, and the automaton reads it as a given track.
//!
//! `row` holds the tracks, `masks` and `cells` translate values, `conditions` the logic, `tallies` the counters and
//! weights, and `rule` puts one move together.

mod cells;
mod conditions;
mod masks;
mod row;
mod rule;
mod tallies;

use super::automaton::Automaton;
use super::forms::conjuncts;
use super::{Proved, obstacle};
use crate::ir::{Binary, Declared, Expr, Length, Move, Op, Paths, Role, Shape, Spec, Type, VarId};
use std::ops::RangeInclusive;

/// The furthest that a condition may look along the row.
const MAX_REACH: i64 = 12;
const MAX_LETTER_BITS: u32 = 8;

/// An amount, which may use the column's number, for each column that the automaton marks.
#[derive(Debug)]
pub(crate) struct Tally {
    /// The counter that it adds to; with none, it is a weight.
    pub counter: Option<usize>,
    pub amount: Expr,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// Fixed conditions for the rule to apply at a step.
    pub guards: Vec<Expr>,
    pub given: Vec<Expr>,
    pub tallies: Vec<Tally>,
    pub automaton: Automaton,
    pub least_width: i64,
}

#[derive(Debug)]
pub(crate) struct Sweep {
    pub frame: Frame,
    pub start: Vec<Rule>,
    pub moves: Vec<Rule>,
    pub accept: Rule,
    /// Conditions on the counters: in every state, after every move, and at the end.
    pub valid: Vec<Expr>,
    pub valid_after_move: Vec<Expr>,
    pub finish: Vec<Expr>,
    pub finish_weight: Expr,
}

/// A state part that runs along the row.
#[derive(Debug)]
pub(crate) struct RowPart {
    pub var: VarId,
    /// How many columns short of the row's width it is.
    short: i64,
    /// The values of a cell, if it is a list and not a mask.
    values: Option<RangeInclusive<i64>>,
    pub first_bit: u32,
}

/// How the state splits into one row of letters and some counters.
#[derive(Debug)]
pub(crate) struct Frame {
    pub width: Expr,
    pub rows: Vec<RowPart>,
    pub letter_bits: u32,
    pub counters: Vec<Declared>,
    /// The column's number, in a tally's amount.
    pub column: VarId,
}

fn bits_for(values: &RangeInclusive<i64>) -> u32 {
    64 - values.end().abs_diff(*values.start()).leading_zeros()
}

/// The values of a small constant range.
fn few_values(low: &Expr, high: &Expr, spec: &Spec) -> Proved<RangeInclusive<i64>> {
    match (spec.constant(low), spec.constant(high)) {
        (Some(first), Some(last)) if (0..16).contains(&last.saturating_sub(first)) => Ok(first..=last),
        _ => obstacle(low.span.to(high.span), "a cell's values are not a constant range of at most 16"),
    }
}

impl Frame {
    fn new(paths: &Paths, spec: &mut Spec) -> Proved<Frame> {
        let (mut rows, mut counters) = (Vec::new(), Vec::new());
        for part in &paths.parts {
            match &part.shape {
                Shape::Int(_) => counters.push(part.clone()),
                Shape::Bits(width, _) => rows.push((part.var, width.unchecked(), None)),
                Shape::List(item, Length::Given(len)) if matches!(**item, Shape::Int(_)) => {
                    rows.push((part.var, len, Some(few_values(item.exprs()[0], item.exprs()[1], spec)?)));
                }
                other => {
                    return obstacle(
                        other.exprs()[0].span,
                        "a state part is not a mask, a list of small integers or a counter",
                    );
                }
            }
        }
        let Some(width) = rows.iter().map(|row| row.1).max_by_key(|width| spec.difference(width, rows[0].1)) else {
            let first =
                counters.first().map_or(paths.span, |part| part.shape.exprs()[0].span.to(part.shape.exprs()[1].span));
            return obstacle(first, "no state part is a row, which is a `bits(width)` or a list");
        };
        let (mut letter_bits, mut parts) = (0, Vec::new());
        for (var, own, values) in rows {
            let Some(short @ 0..=MAX_REACH) = spec.difference(width, own) else {
                return obstacle(own.span, "the state's rows differ in width");
            };
            let bits = values.as_ref().map_or(1, bits_for);
            parts.push(RowPart { var, short, values, first_bit: letter_bits });
            letter_bits += bits;
        }
        if letter_bits > MAX_LETTER_BITS || counters.len() > bitdp_runtime::MAX_COUNTERS {
            return obstacle(paths.span, "the state has more than 8 bits in a column, or more than 4 counters");
        }
        Ok(Frame {
            width: width.clone(),
            rows: parts,
            letter_bits,
            counters,
            column: spec.add_var("column", Type::Int, Role::Local),
        })
    }

    fn is_counter(&self, var: VarId) -> bool {
        self.counters.iter().any(|counter| counter.var == var)
    }

    fn reads_rows(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.rows.iter().any(|row| row.var == var))
    }

    /// Those that read a row, and the others.
    fn split(&self, conditions: Vec<Expr>) -> (Vec<Expr>, Vec<Expr>) {
        conditions.into_iter().partition(|condition| self.reads_rows(condition))
    }
}

/// `paths` is in normal form.
pub(crate) fn sweep(paths: &Paths, spec: &mut Spec) -> Proved<Sweep> {
    let frame = Frame::new(paths, spec)?;
    let ((row_valid, valid), (row_accept, finish)) =
        (frame.split(paths.valid.clone()), frame.split(conjuncts(&paths.accept)));
    let mut transitions = paths.transitions.clone();
    let valid_after_move = match &mut transitions[..] {
        [only] => lift_counter_conditions(only, paths, &frame, spec),
        _ => Vec::new(),
    };
    let unit = paths.goal.unit(paths.span);
    let (row_weight, finish_weight) = match frame.reads_rows(&paths.accept_weight) {
        true => (paths.accept_weight.clone(), unit),
        false => (unit, paths.accept_weight.clone()),
    };
    let rules = |moves: &[Move], first: bool| {
        moves.iter().map(|one| rule::of_move(one, first, &row_valid, paths, &frame, spec)).collect::<Proved<Vec<_>>>()
    };
    let (moves, start) = (rules(&transitions, false)?, rules(&paths.starts, true)?);
    let accept = rule::of_ending(&row_accept, &row_weight, paths, &frame, spec)?;
    Ok(Sweep { frame, start, moves, accept, valid, valid_after_move, finish, finish_weight })
}

/// Takes out of a move the comparisons, such as `kings + popcount(next) <= m`, that only bound a counter's new value.
fn lift_counter_conditions(transition: &mut Move, paths: &Paths, frame: &Frame, spec: &Spec) -> Vec<Expr> {
    let bound: Vec<VarId> = transition.clauses.iter().filter_map(|clause| clause.var).collect();
    let varies = |expr: &Expr, counter| {
        expr.uses(&|var| var != counter && (bound.contains(&var) || spec.var(var).role != Role::Global))
    };
    let difference = |comparison: &Expr| comparison.args[0].clone().binary(Binary::Sub, comparison.args[1].clone());
    let on_new_value = |condition: &Expr| {
        let comparison = if condition.op == Op::Not { &condition.args[0] } else { condition };
        let compares = matches!(comparison.op, Op::Binary(binary) if binary.compares())
            && matches!(comparison.args[0].ty, Type::Int);
        let without_gains =
            |expr: &Expr| expr.replace(&|gain| (gain.op == Op::Popcount).then(|| Expr::int(0, gain.span)));
        let mut counters =
            paths.parts.iter().zip(&transition.values).filter(|(part, _)| compares && frame.is_counter(part.var));
        let restated = counters.any(|(counter, value)| {
            let bare = difference(&without_gains(comparison));
            bare.uses(&|var| var == counter.var)
                && !varies(&bare, counter.var)
                && spec.equal(&difference(comparison), &bare.substitute(counter.var, value))
        });
        restated.then(|| without_gains(condition))
    };
    let lifted: Vec<_> = transition
        .clauses
        .iter()
        .map(|clause| clause.var.is_none().then(|| on_new_value(&clause.expr)).flatten())
        .collect();
    let mut kept = lifted.iter().map(Option::is_none);
    transition.clauses.retain(|_| kept.next() == Some(true));
    lifted.into_iter().flatten().collect()
}
