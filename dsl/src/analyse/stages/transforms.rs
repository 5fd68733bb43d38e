//! Chooses the transform for a fold over masks, from the relation in which its masks stand to the table's index.

use super::bitwise::{Bitwise, MASKS, Truth, flipped, relation};
use super::factors::{Factors, Side, factors};
use super::reduction::Reduction;
use super::{Make, Stager, Transform};
use crate::analyse::{Proved, obstacle};
use crate::diagnostic::Span;
use crate::ir::{Binary, Clause, Expr, Fold, Op, Role, Type};
use bitdp_runtime::{Anchor, Combine, Worth};

enum Form {
    Whole(Transform),
    /// Each side is folded over the subsets on its own, with these complements.
    Apart([[bool; 3]; 2]),
    /// The first side is folded over the subsets other than the whole.
    Proper,
}

struct Found {
    form: Form,
    complemented: [bool; 3],
    sides: Vec<Side>,
    outer: Side,
}

impl Stager<'_> {
    pub(super) fn transform(&mut self, fold: &Reduction, span: Span) -> Proved<Expr> {
        self.by_terms(fold, span)
            .or_else(|missed| fold.as_bottleneck().map_or(Err(missed), |fold| self.by_terms(&fold, span)))
    }

    fn by_terms(&mut self, fold: &Reduction, span: Span) -> Proved<Expr> {
        let (index, vars) = (self.along.clone(), fold.vars());
        let (Some(width), 1 | 2) = (index.shape.ty().width().cloned(), vars.len()) else {
            return obstacle(span, "a transform has one or two loops, over masks like the table's last");
        };
        let operand = self.fresh("part", index.shape.clone());
        let (own, part) = (self.spec.read(index.var, span), self.spec.read(operand.var, span));
        let keys = [index.var].iter().chain(&vars).map(|&var| self.spec.read(var, span).key()).collect();
        let factors = factors(fold, Bitwise::new(self.spec, &width, keys), index.var, &part)?;
        let recursive = self.by_size
            && factors
                .sides
                .iter()
                .flat_map(|side| side.filters.iter().chain(&side.terms))
                .any(|item| self.reads_own(item));
        if recursive && !self.may_recur {
            return obstacle(span, "only one fold of a table with one index may split its own entries");
        }
        let Found { form, complemented, sides, outer } = classify(factors, fold, recursive, span)?;
        if fold.ty.present().is_mask() && (matches!(form, Form::Apart(_)) || !outer.terms.is_empty()) {
            return obstacle(span, "the best mask is not one that the loops choose");
        }
        let mut bodies = Vec::new();
        for side in sides {
            let value = fold.combine(side.terms, self.spec);
            let body = fold.filtered(side.filters, value);
            let guards = if self.differs_by_row(&body) { self.guards.clone() } else { Vec::new() };
            bodies.push(fold.filtered(guards, body));
        }
        if !recursive && !bodies.iter().all(|body| self.may_stage(body)) {
            return obstacle(span, "the fold differs from row to row, and the rows are filled together");
        }
        let stage = |this: &mut Self, transform, bodies: &[Expr], complemented| {
            let operands = bodies.iter().map(|body| this.operand(&operand, body, recursive)).collect();
            let make = Make::Transform { transform, join: fold.join.clone(), operands, complemented };
            this.add("folded", vec![index.clone()], Expr::new(Op::None, [], fold.ty.clone(), span), make)
        };
        let entry = |table, at: Expr| Expr::new(Op::Entry(table), [at], fold.ty.clone(), span);
        let mut terms = match form {
            Form::Whole(transform) => {
                let used = if transform == Transform::BestPairs { &bodies[..1] } else { &bodies };
                vec![entry(stage(self, transform, used, complemented), own)]
            }
            Form::Apart(flips) => {
                let side =
                    |side| entry(stage(self, Transform::Subsets, &bodies[side..=side], flips[side]), own.clone());
                [0, 1].map(side).into()
            }
            Form::Proper => {
                let (table, var) = (
                    stage(self, Transform::Subsets, &bodies[..1], complemented),
                    self.spec.add_var("i", Type::Int, Role::Local),
                );
                let bit = self.spec.read(var, span).bit().wrap(Op::Cut, own.ty.clone());
                let positions = if complemented[0] { own.clone().not() } else { own.clone() };
                let each = Clause { var: Some(var), expr: positions.wrap(Op::Positions, Type::List(Type::Int.into())) };
                let best = if matches!(fold.join, super::Join::Min) { Fold::Min } else { Fold::Max };
                vec![Expr::fold(best, vec![each], entry(table, own.binary(Binary::Xor, bit)), fold.ty.clone(), span)]
            }
        };
        self.may_recur &= !recursive;
        terms.extend(outer.terms);
        let value = fold.combine(terms, self.spec);
        Ok(fold.finish(fold.filtered(outer.filters, value)))
    }
}

fn classify(factors: Factors, fold: &Reduction, recursive: bool, span: Span) -> Proved<Found> {
    let Factors { bitwise, mut sides, mut outer, lowest, distinct } = factors;
    let worth = match () {
        _ if fold.is_bottleneck => Worth::WorsePart,
        _ if fold.is_real() => Worth::RealSum,
        _ => Worth::BothParts,
    };
    let is_ordinary = worth == Worth::BothParts;
    if sides.is_empty() {
        sides.push(Side { truth: MASKS[1], ..Side::default() });
    }
    if sides.len() == 1 && (recursive || lowest.is_some()) {
        sides.push(Side { truth: MASKS[0] ^ sides[0].truth, ..Side::default() });
    }
    // A constant term joins an operand, so that the transform's result is the fold's.
    let (constants, others) =
        outer.terms.into_iter().partition(|term: &Expr| !term.uses(&|_| true) && !distinct && is_ordinary);
    outer.terms = others;
    sides[0].terms.extend::<Vec<_>>(constants);
    let truths: Vec<Truth> = [MASKS[0]].into_iter().chain(sides.iter().map(|side| side.truth)).collect();
    let sums = fold.join.is_sum();
    if sides.len() > 2 || sums && bitwise.relation(&truths).count_ones() != bitwise.allowed.count_ones() {
        return obstacle(span, "the terms do not come down to two masks that fix the loop variables");
    }
    let unrelated = || obstacle(span, "the masks are not subsets or supersets of the index, and do not combine to it");
    let stands = |relation| bitwise.complements(&truths, relation);
    let (form, complemented) = match (sides.len(), stands(relation::SPLIT), &lowest) {
        (2, None, None) if distinct && !recursive && !sums && alike(&sides) => {
            let plain =
                |flips: &[bool; 3]| flips[1] == flips[2] && bitwise.same(truths[1] ^ truths[2], MASKS[1] ^ MASKS[2]);
            (Form::Whole(Transform::BestPairs), stands(relation::TWO_SUBSETS).filter(plain))
        }
        _ if distinct => return obstacle(span, "two masks are kept apart only in the best sum of two like terms"),
        (1, ..) => (Form::Whole(Transform::Subsets), stands(relation::SUBSET)),
        (_, Some(mut flips), Some(lowest)) => {
            let [whole, x, y] = [0, 1, 2].map(|mask| flipped(truths[mask], flips[mask]));
            let wanted = flipped(lowest.part, !lowest.inside) & whole;
            if bitwise.same(wanted, y) {
                sides.swap(0, 1);
                flips.swap(1, 2);
            }
            let fits = bitwise.same(lowest.of, whole) && (bitwise.same(wanted, x) || bitwise.same(wanted, y));
            let anchor = if lowest.vacuous { Anchor::LowestIfAny } else { Anchor::Lowest };
            (Form::Whole(Transform::Splits(anchor, worth)), fits.then_some(flips))
        }
        (_, Some(flips), None) if sums && !recursive => {
            (Form::Whole(Transform::Convolve(Combine::Disjoint)), Some(flips))
        }
        (_, Some(mut flips), None) => {
            match (0..2).find(|&side| !recursive && only_not_empty(&sides[side], flips[side + 1])) {
                Some(rest) => {
                    sides.swap(rest, 1);
                    flips.swap(rest + 1, 2);
                    (Form::Proper, Some(flips))
                }
                None => (Form::Whole(Transform::Splits(Anchor::Any, worth)), Some(flips)),
            }
        }
        _ if recursive || lowest.is_some() => return unrelated(),
        _ => match (stands(relation::UNION), stands(relation::XOR)) {
            (Some(flips), _) if sums => (Form::Whole(Transform::Convolve(Combine::Or)), Some(flips)),
            (_, Some(flips)) if sums => (Form::Whole(Transform::Convolve(Combine::Xor)), Some(flips)),
            (None, None) => {
                match [1, 2].map(|side| bitwise.complements(&[truths[0], truths[side]], relation::SUBSET)) {
                    // The sides are independent if every choice of one goes with every choice of the other.
                    [Some(x), Some(y)] if bitwise.relation(&truths).count_ones() == 4 + u32::from(x[0] == y[0]) => {
                        (Form::Apart([x, y]), Some(x))
                    }
                    _ => return unrelated(),
                }
            }
            _ => return obstacle(span, "only a sum has a convolution over masks that may overlap"),
        },
    };
    let is_plain_split =
        matches!(form, Form::Whole(Transform::Splits(..))) && sides.iter().all(|side| side.terms.len() == 1);
    if !is_ordinary && !is_plain_split {
        return obstacle(
            span,
            "reals, and the worse of two terms, have a transform only with one term for each part of a split",
        );
    }
    match complemented {
        Some(complemented) => Ok(Found { form, complemented, sides, outer }),
        None => unrelated(),
    }
}

fn alike(sides: &[Side]) -> bool {
    let keys = |items: &[Expr]| items.iter().map(Expr::key).collect::<Vec<_>>();
    keys(&sides[0].terms) == keys(&sides[1].terms) && keys(&sides[0].filters) == keys(&sides[1].filters)
}

/// Whether all that is asked of a part of a split is that it is not empty.
fn only_not_empty(side: &Side, complemented: bool) -> bool {
    let [filter] = &side.filters[..] else { return false };
    let [mask, Expr { op: Op::Mask(0), .. }] = &filter.args[..] else { return false };
    let part = if complemented { mask.args.first().filter(|_| mask.op == Op::Not) } else { Some(mask) };
    side.terms.is_empty()
        && filter.op == Op::Binary(Binary::Ne)
        && part.is_some_and(|part| matches!(part.op, Op::Var(_)))
}
