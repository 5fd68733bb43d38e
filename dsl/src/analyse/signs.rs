//! Proves from declared bounds that no weight is negative, which lets a search stop at its first good ending.

use crate::ir::{Binary, Clause, Expr, Fold, Goal, Move, Op, Paths, Shape, Spec, Type};

pub(crate) fn only_rises(paths: &Paths, spec: &Spec) -> bool {
    matches!(paths.goal, Goal::Any) || are_natural(&paths.transitions, paths, spec)
}

/// Whether the weights that some moves and the ending are given are never negative.
pub(super) fn are_natural(moves: &[Move], paths: &Paths, spec: &Spec) -> bool {
    let mut weights = moves.iter().map(|one| (&one.weight, &one.clauses[..])).chain([(&paths.accept_weight, &[][..])]);
    let unit = paths.goal.unit(paths.span).op;
    weights
        .all(|(weight, loops)| weight.op == unit || Signs { spec, paths, loops, is_in_table: false }.is_natural(weight))
}

/// Whether every move has one weight, which lets that search stop as soon as it finds such an ending.
pub(crate) fn is_even(paths: &Paths, spec: &Spec) -> bool {
    let mut weights = paths.transitions.iter().map(|one| spec.constant(&one.weight));
    weights.next().flatten().is_some_and(|first| weights.all(|other| other == Some(first)))
}

#[derive(Clone, Copy)]
struct Signs<'a> {
    spec: &'a Spec,
    paths: &'a Paths,
    loops: &'a [Clause],
    is_in_table: bool,
}

impl<'a> Signs<'a> {
    /// The declared shape of a value that is read from an input or from the state.
    fn shape(self, expr: &'a Expr) -> Option<&'a Shape> {
        let item = |list| if let Shape::List(item, _) = self.shape(list)? { Some(&**item) } else { None };
        match (&expr.op, expr.args.first().map(|first| &first.ty)) {
            (Op::Var(var), _) => match self.loops.iter().find(|clause| clause.var == Some(*var)) {
                Some(clause) => item(&clause.expr),
                None => self.spec.inputs().chain(&self.paths.parts).find(|own| own.var == *var).map(|own| &own.shape),
            },
            (Op::Item, _) => item(&expr.args[0]),
            (Op::Field(field), Some(Type::Record(record))) => Some(&self.spec.records[*record].fields[*field].shape),
            _ => None,
        }
    }

    fn is_natural(self, expr: &'a Expr) -> bool {
        use Binary::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Xor};
        let all = |args: &'a [Expr]| args.iter().all(|arg| self.is_natural(arg));
        match expr.op {
            _ if matches!(expr.ty, Type::Bool | Type::Mask(_) | Type::Residue(_)) => true,
            Op::Int(0..) | Op::Popcount | Op::Abs => true,
            Op::Binary(Add | Mul | Div | Rem | And | Or | Xor | Shl | Shr) => all(&expr.args),
            Op::Convert | Op::Otherwise | Op::Least | Op::Greatest | Op::Fold(Fold::Sum | Fold::Min | Fold::Max) => {
                all(&expr.args)
            }
            Op::Within => all(&expr.args[..1]),
            Op::Entry(table) if !self.is_in_table => {
                Signs { is_in_table: true, ..self }.is_natural(&self.spec.tables[table].body)
            }
            Op::If => all(&expr.args[1..]),
            _ => matches!(self.shape(expr), Some(Shape::Int(ends)) if matches!(ends[0].op, Op::Int(0..))),
        }
    }
}
