//! An entry that reads its own row at masks one position away reads its own run of consecutive masks only for the
//! lowest few positions. So each fold is split: its *far* part goes in vector lanes, and the rest one entry at a time.

use super::halves::join_of;
use super::{is_bitwise_in, varies_in_batch};
use crate::analyse::forms::bare;
use crate::ir::{Binary, Clause, Expr, Op, Role, Spec, Type, VarId};
use bitdp_runtime::LANES;

const NEAR_POSITIONS: i64 = LANES.ilog2() as i64;

/// A fold over the far positions, and the variable that stands for it in the definition.
#[derive(Debug)]
pub(crate) struct Far {
    pub var: VarId,
    pub fold: Expr,
}

struct Splitter<'a> {
    spec: &'a mut Spec,
    table: usize,
    along: usize,
    own: VarId,
    far: Vec<Far>,
}

/// The definition with its far parts taken out, if every read of the table itself is in a fold that splits.
pub(super) fn split(table: usize, along: usize, body: &Expr, spec: &mut Spec) -> Option<(Expr, Vec<Far>)> {
    let own = spec.tables[table].parameters[along].var;
    let mut splitter = Splitter { spec, table, along, own, far: Vec::new() };
    splitter.rewrite(body, &[]).map(|near| (near, splitter.far))
}

impl Splitter<'_> {
    fn reads_own(&self, expr: &Expr) -> bool {
        expr.find(&|expr| expr.op == Op::Entry(self.table)).is_some()
    }

    fn varies(&self, expr: &Expr) -> bool {
        varies_in_batch(expr, self.own)
    }

    /// `guards` are the conditions under which the expression is evaluated.
    fn rewrite(&mut self, expr: &Expr, guards: &[Expr]) -> Option<Expr> {
        let is_lazy = matches!(expr.op, Op::If | Op::Binary(Binary::Both | Binary::Either));
        match expr.op {
            _ if !self.reads_own(expr) => return Some(expr.clone()),
            Op::Fold(_) => return self.fold(expr, guards),
            Op::Entry(_) => return None,
            _ => {}
        }
        let mut args = Vec::new();
        for (place, arg) in expr.args.iter().enumerate() {
            let guard = match (&expr.op, place) {
                _ if place == 0 || !self.reads_own(arg) => None,
                (Op::Otherwise | Op::Present(_), _) => return None,
                _ if is_lazy && self.reads_own(&expr.args[0]) => return None,
                _ => expr.condition_for(place),
            };
            args.push(self.rewrite(arg, &[guards, guard.as_slice()].concat())?);
        }
        Some(Expr { args, ..expr.clone() })
    }

    /// Whether a read of the table itself changes only this position of the entry's own indices.
    fn is_one_away(&self, read: &Expr, position: VarId) -> bool {
        let is_bit = |expr: &Expr| expr.op == Op::Bit && expr.args[0].op == Op::Var(position);
        let (index, parameters) = (&read.args[self.along], &self.spec.tables[self.table].parameters);
        let rest = index.replace(&|expr| is_bit(expr).then(|| self.spec.read(self.own, expr.span)));
        let is_other = |expr: &Expr| expr.args.is_empty() && expr.op != Op::Var(self.own);
        let mut others = read.args.iter().zip(parameters).enumerate().filter(|(axis, _)| *axis != self.along);
        others.all(|(_, (index, own))| index.op == Op::Var(own.var))
            && index.find(&is_bit).is_some()
            && rest.find(&is_other).is_none()
    }

    /// Whether this operation would go lane by lane, or read what is not ready.
    fn hinders(&self, expr: &Expr, position: VarId) -> bool {
        match expr.op {
            Op::Entry(table) => {
                let mut varying = expr.args.iter().filter(|index| self.varies(index));
                varying.clone().count() > 1
                    || varying.any(|index| !is_bitwise_in(index, self.own))
                    || table == self.table && !self.is_one_away(expr, position)
            }
            Op::Item if self.varies(&expr.args[1]) => {
                !matches!(expr.ty, Type::Int | Type::Residue(_)) || !is_bitwise_in(bare(&expr.args[1]), self.own)
            }
            Op::Pow | Op::Subsets | Op::Masks | Op::Range => self.varies(expr),
            _ => false,
        }
    }

    /// The arguments of a domain's near part and of its far part.
    fn parts_of(&self, domain: &Expr) -> Option<[Vec<Expr>; 2]> {
        let (span, limit) = (domain.span, Expr::int(NEAR_POSITIONS, domain.span));
        match (&domain.op, &domain.args[..]) {
            (Op::Positions, [mask]) if mask.ty.width().is_some() => {
                let near = Expr::mask(LANES as u128 - 1, span).wrap(Op::Cut, mask.ty.clone());
                Some([near.clone(), near.not()].map(|part| vec![mask.clone().binary(Binary::And, part)]))
            }
            (Op::Range, [low, end]) => {
                let first_far = Expr::int(self.spec.constant(low)?.max(NEAR_POSITIONS), span);
                let near_end = Expr::choice(end.clone().binary(Binary::Lt, limit.clone()), end.clone(), limit);
                Some([vec![low.clone(), near_end], vec![first_far, end.clone()]])
            }
            _ => None,
        }
    }

    fn fold(&mut self, fold: &Expr, guards: &[Expr]) -> Option<Expr> {
        let (join, span) = (join_of(fold)?, fold.span);
        let Clause { var: Some(position), expr: domain } = fold.clauses.first()? else { return None };
        if fold.find(&|expr| self.hinders(expr, *position)).is_some() {
            return None;
        }
        let (mut near, mut far) = (fold.clone(), fold.clone());
        [near.clauses[0].expr.args, far.clauses[0].expr.args] = self.parts_of(domain)?;
        far.clauses.splice(..0, guards.iter().cloned().map(Clause::filter));
        let var = self.spec.add_var("far", fold.ty.clone(), Role::Local);
        self.far.push(Far { var, fold: far });
        Some(Expr::new(join, [near, self.spec.read(var, span)], fold.ty.clone(), span))
    }
}
