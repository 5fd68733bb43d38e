//! Rewrites a condition on one mask as a union of *cubes*: sets of positions that have some cells and lack others.
//!
//! A union is a few families of cubes. A family is a loop that does not read the mask, so the runtime can list it.

use super::forms::{beside, emptiness};
use super::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Role, Spec, Type, VarId};

const MAX_FAMILIES: usize = 64;

/// For each binding of the clauses, the positions with all of `ones` and none of `zeros`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub clauses: Vec<Clause>,
    pub ones: Vec<Expr>,
    pub zeros: Vec<Expr>,
}

pub(super) struct Analysis<'a> {
    pub spec: &'a mut Spec,
    pub state: VarId,
    pub ty: Type,
    pub width: Expr,
    /// Nodes that may still be visited. Both sides of `^` and of `if` are visited twice, which can nest.
    pub fuel: usize,
}

pub(crate) type Union = Vec<Family>;

fn filtered(clauses: impl Into<Vec<Clause>>) -> Union {
    vec![Family { clauses: clauses.into(), ..Family::default() }]
}

fn meet(left: &Union, right: &Union, whole: &Expr) -> Proved<Union> {
    if left.len() * right.len() > MAX_FAMILIES {
        return obstacle(whole.span, "a condition has too many cases");
    }
    let both = |a: &Family, b: &Family| Family {
        clauses: [&a.clauses[..], &b.clauses].concat(),
        ones: [&a.ones[..], &b.ones].concat(),
        zeros: [&a.zeros[..], &b.zeros].concat(),
    };
    Ok(left.iter().flat_map(|a| right.iter().map(move |b| both(a, b))).collect())
}

impl Analysis<'_> {
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        !expr.uses(&|var| var == self.state)
    }

    fn spend(&mut self, expr: &Expr) -> Proved<()> {
        self.fuel = self.fuel.saturating_sub(expr.size());
        if self.fuel == 0 { obstacle(expr.span, "a condition has too many cases") } else { Ok(()) }
    }

    pub fn all_positions(&self, var: VarId, like: &Expr) -> Clause {
        Clause { var: Some(var), expr: Expr::below(self.width.clone(), like.span) }
    }

    fn clauses(&mut self, clauses: &[Clause]) -> Proved<Union> {
        clauses.iter().try_fold(filtered([]), |so_far, clause| {
            let (expr, span) = (&clause.expr, clause.expr.span);
            let own = match clause.var {
                _ if self.is_fixed(expr) => filtered([clause.clone()]),
                None => self.union(expr, true)?,
                Some(var) if expr.op == Op::Positions => {
                    let visited = self.has(&expr.args[0], &self.spec.read(var, span), true)?;
                    meet(&filtered([self.all_positions(var, expr)]), &visited, expr)?
                }
                Some(_) => return obstacle(span, "a loop over the position is not over its cells"),
            };
            meet(&so_far, &own, expr)
        })
    }

    /// The positions where a condition is `wanted`.
    pub fn union(&mut self, expr: &Expr, wanted: bool) -> Proved<Union> {
        let args = &expr.args;
        self.spend(expr)?;
        match expr.op {
            _ if self.is_fixed(expr) => {
                Ok(filtered([Clause::filter(if wanted { expr.clone() } else { expr.clone().not() })]))
            }
            Op::Not => self.union(&args[0], !wanted),
            Op::Binary(binary @ (Binary::Both | Binary::And | Binary::Either | Binary::Or)) => {
                let (left, right) = (self.union(&args[0], wanted)?, self.union(&args[1], wanted)?);
                if matches!(binary, Binary::Both | Binary::And) == wanted {
                    meet(&left, &right, expr)
                } else {
                    Ok([left, right].concat())
                }
            }
            Op::Binary(binary @ (Binary::Eq | Binary::Ne | Binary::Xor)) if matches!(args[0].ty, Type::Bool) => {
                let same = (binary == Binary::Eq) == wanted;
                let first = meet(&self.union(&args[0], true)?, &self.union(&args[1], same)?, expr)?;
                Ok([first, meet(&self.union(&args[0], false)?, &self.union(&args[1], !same)?, expr)?].concat())
            }
            Op::If => {
                let then = meet(&self.union(&args[0], true)?, &self.union(&args[1], wanted)?, expr)?;
                Ok([then, meet(&self.union(&args[0], false)?, &self.union(&args[2], wanted)?, expr)?].concat())
            }
            Op::Has => {
                // Indexing the empty mask fails exactly where indexing this one would.
                let in_range = Expr {
                    args: vec![Expr::empty_mask(args[0].ty.clone(), expr.span), args[1].clone()],
                    ..expr.clone()
                };
                meet(&filtered([Clause::filter(in_range.not())]), &self.has(&args[0], &args[1], wanted)?, expr)
            }
            Op::Fold(fold @ (Fold::Any | Fold::All)) if (fold == Fold::Any) == wanted => {
                meet(&self.clauses(&expr.clauses)?, &self.union(&args[0], wanted)?, expr)
            }
            Op::Fold(Fold::Any | Fold::All) => self.for_all(expr, wanted),
            Op::Binary(binary @ (Binary::Eq | Binary::Ne)) if args[0].ty.is_mask() => {
                let difference = args[0].clone().binary(Binary::Xor, args[1].clone());
                if (binary == Binary::Eq) == wanted {
                    let [ones, zeros] = self.extremes(&difference)?;
                    return Ok(vec![Family { clauses: Vec::new(), ones: vec![ones], zeros: vec![zeros] }]);
                }
                self.non_empty(&difference)
            }
            _ if let Some((mask, if_empty)) = emptiness(expr, self.spec) => {
                let is_empty = mask.clone().binary(Binary::Eq, Expr::empty_mask(mask.ty.clone(), expr.span));
                self.union(&is_empty, if_empty == wanted)
            }
            _ => obstacle(expr.span, "a condition does not ask which cells the position has"),
        }
    }

    fn non_empty(&mut self, mask: &Expr) -> Proved<Union> {
        let var = self.spec.add_var("position", Type::Int, Role::Local);
        let there = self.has(mask, &self.spec.read(var, mask.span), true)?;
        let positions = Expr::below(Expr::int(bitdp_runtime::MAX_WIDTH, mask.span), mask.span);
        meet(&filtered([Clause { var: Some(var), expr: positions }]), &there, mask)
    }

    /// A condition that is one cube for each binding holds for all of them on one cube.
    fn for_all(&mut self, fold: &Expr, wanted: bool) -> Proved<Union> {
        let (body, span) = (self.union(&fold.args[0], wanted)?, fold.span);
        let fixed = fold.clauses.iter().all(|clause| self.is_fixed(&clause.expr));
        let ([cube], true) =
            (&body[..], fixed && body.iter().flat_map(|cube| &cube.clauses).all(|clause| clause.var.is_none()))
        else {
            return obstacle(span, "a condition on all of a list is not a single pattern of cells");
        };
        let over = |kind, body: &Expr, ty: Type| Expr::fold(kind, fold.clauses.clone(), body.clone(), ty, span);
        let joined = |masks: &[Expr]| masks.iter().map(|mask| over(Fold::Union, mask, Type::Mask(None))).collect();
        let clauses =
            cube.clauses.iter().map(|filter| Clause::filter(over(Fold::All, &filter.expr, Type::Bool))).collect();
        Ok(vec![Family { clauses, ones: joined(&cube.ones), zeros: joined(&cube.zeros) }])
    }

    /// What a mask is at the empty and at the full position. Each of its cells must follow only that cell of the state.
    pub fn extremes(&self, mask: &Expr) -> Proved<[Expr; 2]> {
        let mixes = |expr: &Expr| match expr.op {
            _ if self.is_fixed(expr) => false,
            Op::Binary(binary) => !binary.is_bitwise() || !expr.ty.is_mask(),
            Op::If => !self.is_fixed(&expr.args[0]),
            Op::Convert => expr.ty.width().is_some() || !expr.ty.is_mask(),
            _ => !matches!(expr.op, Op::Var(_) | Op::Not | Op::Cut),
        };
        if let Some(mixing) = mask.find(&mixes) {
            return obstacle(mixing.span, "a mask mixes different cells of the position");
        }
        let empty = Expr::empty_mask(self.ty.clone(), mask.span);
        Ok([mask.substitute(self.state, &empty), mask.substitute(self.state, &empty.not())])
    }

    /// The positions where a mask has, or lacks, one cell. The cell's number is in `0..128`.
    pub fn has(&mut self, mask: &Expr, cell: &Expr, wanted: bool) -> Proved<Union> {
        let (args, span) = (&mask.args, mask.span);
        self.spend(mask)?;
        let fixed = |condition: Expr, wanted: bool| {
            filtered([Clause::filter(if wanted { condition } else { condition.not() })])
        };
        // The answer is `inner` where `exists` holds, and elsewhere that the cell is missing.
        let within = |exists: Expr, inner: Union| {
            let inside = meet(&fixed(exists.clone(), true), &inner, mask)?;
            Ok(if wanted { inside } else { [inside, fixed(exists, false)].concat() })
        };
        let below_width = |cell: &Expr| {
            cell.clone()
                .binary(Binary::Lt, mask.ty.width().cloned().unwrap_or(Expr::int(bitdp_runtime::MAX_WIDTH, span)))
        };
        let bit = cell.clone().bit();
        match mask.op {
            _ if self.is_fixed(mask) => Ok(fixed(
                bit.binary(Binary::And, mask.clone()).binary(Binary::Ne, Expr::empty_mask(Type::Mask(None), span)),
                wanted,
            )),
            // The runtime knows that the state lacks every cell past its width.
            Op::Var(_) if wanted => Ok(vec![Family { ones: vec![bit], ..Family::default() }]),
            Op::Var(_) => Ok(vec![Family { zeros: vec![bit], ..Family::default() }]),
            Op::Not | Op::Cut => within(below_width(cell), self.has(&args[0], cell, wanted == (mask.op == Op::Cut))?),
            Op::Binary(Binary::Xor)
                if let Some((other, ())) = beside(mask, |zero| (zero.op == Op::Mask(0)).then_some(())) =>
            {
                self.has(other, cell, wanted)
            }
            Op::Binary(Binary::Xor) => {
                let first = meet(&self.has(&args[0], cell, true)?, &self.has(&args[1], cell, !wanted)?, mask)?;
                Ok([first, meet(&self.has(&args[0], cell, false)?, &self.has(&args[1], cell, wanted)?, mask)?].concat())
            }
            Op::Binary(binary @ (Binary::And | Binary::Or)) => {
                let (left, right) = (self.has(&args[0], cell, wanted)?, self.has(&args[1], cell, wanted)?);
                if (binary == Binary::And) == wanted { meet(&left, &right, mask) } else { Ok([left, right].concat()) }
            }
            Op::Binary(binary) if self.is_fixed(&args[1]) && mask.ty.width().is_some() => {
                let by = Expr::new(
                    Op::Within,
                    [args[1].clone(), Expr::int(0, span), Expr::int(i64::MAX, span)],
                    Type::Int,
                    span,
                );
                let source = cell.clone().binary(if binary == Binary::Shr { Binary::Add } else { Binary::Sub }, by);
                let exists = below_width(cell)
                    .binary(Binary::Both, below_width(&source))
                    .binary(Binary::Both, source.clone().binary(Binary::Ge, Expr::int(0, span)));
                within(exists, self.has(&args[0], &source, wanted)?)
            }
            _ => obstacle(span, "a mask is not built from the position with `& | ^ !` and shifts"),
        }
    }
}
