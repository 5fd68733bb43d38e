//! The total after many steps by repeated squaring, for exact counts and for best paths.

use super::graph::Edge;
use super::Chain;
use crate::algebra::{Answer, Goal};
use crate::base::{Result, Run};
use crate::value::{big_add, big_mul, Count};

/// `None` stands for no path.
type Row = Vec<Option<Count>>;

fn add(goal: Goal, total: &mut Option<Count>, more: Count) {
    *total = Some(match (total.take(), goal) {
        (None, _) => more,
        (Some(total), Goal::Count) => big_add(&total, &more),
        (Some(total), Goal::Max) => total.max(more),
        (Some(total), _) => total.min(more),
    });
}

fn row(goal: Goal, edges: &[Edge], len: usize) -> Row {
    let mut row = vec![None; len];
    edges.iter().for_each(|edge| add(goal, &mut row[edge.target], edge.weight.into()));
    row
}

fn product(goal: Goal, row: &Row, matrix: &[Row]) -> Row {
    let mut product = vec![None; matrix.first().map_or(0, Vec::len)];
    for (first, seconds) in row.iter().zip(matrix).filter_map(|(first, seconds)| Some((first.as_ref()?, seconds))) {
        for (total, second) in product.iter_mut().zip(seconds) {
            if let Some(second) = second {
                add(goal, total, if goal == Goal::Count { big_mul(first, second) } else { big_add(first, second) });
            }
        }
    }
    product
}

/// `digits` are those of the number of steps, highest first.
pub(super) fn total(chain: &Chain, goal: Goal, digits: &[bool], run: &Run) -> Result<Answer> {
    let len = chain.moves.len();
    let _matrices = run.lease(64 * (len as u128).pow(2))?;
    let mut matrix: Vec<Row> = chain.moves.iter().map(|moves| row(goal, moves, len)).collect();
    let mut paths = row(goal, &chain.starts, len);
    for (left, &digit) in digits.iter().rev().enumerate().map(|(done, digit)| (digits.len() - 1 - done, digit)) {
        if digit {
            paths = product(goal, &paths, &matrix);
        }
        // Longer counts than polynomial growth gives will double in length with each squaring.
        let sizes = matrix.iter().flatten().flatten().map(Count::heap_bytes);
        let doubling = sizes.clone().max().unwrap_or(0) > 64 + len * (digits.len() + 128) / 8;
        let growth = if doubling && goal == Goal::Count { 2f64.powi(left as i32) } else { 2.0 };
        let _entries = run.lease((sizes.sum::<usize>() as f64 * growth) as u128)?;
        if left > 0 {
            let done = Some(1.0 - left as f64 / digits.len() as f64);
            let rows = matrix.iter().map(|row| run.tick(done).map(|()| product(goal, row, &matrix)));
            matrix = rows.collect::<Result<_>>()?;
        }
    }
    let endings: Vec<Row> = chain.endings.iter().map(|ending| vec![ending.map(Count::from)]).collect();
    Ok(Answer(product(goal, &paths, &endings).pop().flatten()))
}
