//! Finds a mask of the state that only grows or only shrinks.
//!
//! The runtime checks every move against the order that this implies, so a wrong guess costs time and never an answer.

use super::{Proved, obstacle};
use crate::ir::{Binary, Expr, Length, Move, Op, Paths, Shape, Spec, VarId};

/// Further parts that are masks or lists count as small up to this many cells.
const FEW_CELLS: i64 = 8;

/// Whether a new value may keep all the cells of the old one, and whether it may add none.
#[derive(Clone, Copy, PartialEq)]
struct Trend {
    grows: bool,
    shrinks: bool,
}

impl Trend {
    fn and(self, other: Trend) -> Trend {
        Trend { grows: self.grows && other.grows, shrinks: self.shrinks && other.shrinks }
    }
}

fn trend(value: &Expr, mask: VarId, one: &Move) -> Trend {
    let of = |arg: usize| trend(&value.args[arg], mask, one);
    let some = || Trend { grows: of(0).grows || of(1).grows, shrinks: of(0).shrinks || of(1).shrinks };
    match value.op {
        Op::Var(var) if var == mask => Trend { grows: true, shrinks: true },
        Op::Var(var) => {
            let domain = one.clauses.iter().find(|clause| clause.var == Some(var) && clause.expr.op == Op::Subsets);
            Trend { grows: false, shrinks: domain.is_some_and(|domain| trend(&domain.expr.args[0], mask, one).shrinks) }
        }
        Op::Convert | Op::Cut => of(0),
        Op::If => of(1).and(of(2)),
        Op::Binary(Binary::Or | Binary::Add) => Trend { shrinks: false, ..some() },
        Op::Binary(Binary::And) => Trend { grows: false, ..some() },
        Op::Binary(Binary::Sub) => Trend { grows: false, ..of(0) },
        // Toggled cells go one way if the move has looked at them first.
        Op::Binary(Binary::Xor) if one.clauses.iter().any(|clause| clause.expr.uses(&|var| var == mask)) => some(),
        _ => Trend { grows: false, shrinks: false },
    }
}

/// The number of the part. `paths` is in normal form.
pub(crate) fn one_way_mask(paths: &Paths) -> Proved<usize> {
    let mut first_obstacle = None;
    for (number, part) in paths.parts.iter().enumerate().filter(|(_, part)| matches!(part.shape, Shape::Bits(..))) {
        let (mut all, mut values) =
            (Trend { grows: true, shrinks: true }, paths.transitions.iter().map(|one| (one, &one.values[number])));
        let changes = values.clone().any(|(_, value)| value.op != Op::Var(part.var));
        let turn = values.find(|(one, value)| {
            all = all.and(trend(value, part.var, one));
            !all.grows && !all.shrinks
        });
        match turn {
            None if changes => return Ok(number),
            _ => first_obstacle = first_obstacle.or(turn.map(|(_, value)| value.span)),
        }
    }
    obstacle(first_obstacle.unwrap_or(paths.span), "no mask of the state only grows or only shrinks")
}

/// Proves that the parts beside that mask can have few values.
pub(crate) fn others_are_small(paths: &Paths, mask: usize, spec: &Spec) -> Proved<()> {
    for (_, part) in paths.parts.iter().enumerate().filter(|&(number, _)| number != mask) {
        if let Shape::Bits(cells, _) | Shape::List(_, Length::Given(cells)) = &part.shape
            && spec.constant(cells).is_none_or(|cells| cells > FEW_CELLS)
        {
            return obstacle(cells.span, "a part beside the mask is not small");
        }
    }
    Ok(())
}
