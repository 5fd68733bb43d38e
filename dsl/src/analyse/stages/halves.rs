//! A fold over the positions of the index is the join of two folds, over its low and its high positions. Each has a
//! small table of its own, so that an entry takes two reads in place of a loop.

use super::{Make, Stager, is_bitwise_in};
use crate::ir::{Binary, Declared, Expr, Fold, Op, Shape, Type};
use bitdp_runtime::{MAX_AXES, SEGMENT_BITS};

/// The operation that gives a fold from two folds over parts of its bindings, if one does exactly.
pub(super) fn join_of(fold: &Expr) -> Option<Op> {
    Some(match (&fold.op, &fold.ty) {
        (Op::Fold(Fold::Sum), Type::Int | Type::Residue(_)) => Op::Binary(Binary::Add),
        (Op::Fold(Fold::Min), ty) if super::cell_count(ty).is_some() => Op::Least,
        (Op::Fold(Fold::Max), ty) if super::cell_count(ty).is_some() => Op::Greatest,
        (Op::Fold(Fold::Any | Fold::Union), _) => Op::Binary(Binary::Or),
        (Op::Fold(Fold::All), _) => Op::Binary(Binary::And),
        _ => return None,
    })
}

impl Stager<'_> {
    /// The values that an enclosing loop's variable may take, if they are a range that no loop changes.
    fn range(&self, domain: &Expr) -> Option<Shape> {
        let bounds = match (&domain.op, &domain.args[..]) {
            (Op::Range, [low, end]) => [low.clone(), end.clone().plus(-1)],
            (Op::Positions, [mask]) => [Expr::int(0, domain.span), mask.ty.width()?.clone().plus(-1)],
            _ => return None,
        };
        let varies =
            |bound: &Expr| self.is_open(bound) || bound.uses(&|var| self.axes.iter().any(|axis| axis.var == var));
        (!bounds.iter().any(varies)).then(|| Shape::Int(bounds.into()))
    }

    pub(super) fn halves(&mut self, expr: &Expr) -> Option<Expr> {
        let (index, span) = (self.spec.read(self.along.var, expr.span), expr.span);
        let (width, own) = (index.ty.width()?.clone(), self.along.var);
        let join = join_of(expr)?;
        let mut using = expr.children().enumerate().filter(|(_, child)| child.uses(&|var| var == own));
        let (Some((place, domain)), None) = (using.next(), using.next()) else { return None };
        let positions = domain.args.first().filter(|mask| domain.op == Op::Positions && is_bitwise_in(mask, own))?;
        if self.reads_own(expr) || !self.may_stage(expr) || !self.spec.equal(positions.ty.width()?, &width) {
            return None;
        }
        let outer = self.bound.iter().filter(|(bound, _)| expr.uses(&|var| var == *bound));
        let outer = outer.map(|(var, domain)| Some(Declared { var: *var, shape: self.range(domain.as_ref()?)? }));
        let outer = outer.collect::<Option<Vec<_>>>().filter(|outer| outer.len() < MAX_AXES.min(3))?;

        let bits = Expr::int(SEGMENT_BITS.into(), span);
        let low = Expr::mask((1 << SEGMENT_BITS) - 1, span).wrap(Op::Cut, index.ty.clone());
        let short = width.clone().binary(Binary::Lt, bits.clone());
        let low_width = Expr::choice(short, width.clone(), bits.clone());
        let high_width = width.binary(Binary::Sub, low_width.clone());
        let halves = [("low", low_width), ("high", high_width)].map(|(name, width)| {
            let half = self.fresh(name, Shape::Bits(width, ['0', '1']));
            let mask = Expr::new(Op::Var(half.var), [], index.ty.clone(), span);
            let (whole, kept, at) = match name {
                "low" => (mask, low.clone(), index.clone().binary(Binary::And, low.clone())),
                _ => (
                    mask.binary(Binary::Shl, bits.clone()),
                    low.clone().not(),
                    index.clone().binary(Binary::Shr, bits.clone()),
                ),
            };
            let mut body = expr.clone();
            body.clauses[place].expr.args[0] = positions.substitute(own, &whole).binary(Binary::And, kept);
            let indices: Vec<Expr> = outer.iter().map(|outer| self.spec.read(outer.var, span)).chain([at]).collect();
            let table = self.add(&format!("{name}_half"), [&outer[..], &[half]].concat(), body, Make::Half);
            Expr::new(Op::Entry(table), indices, expr.ty.clone(), span)
        });
        Some(Expr::new(join, halves, expr.ty.clone(), span))
    }
}
