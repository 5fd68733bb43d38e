//! Takes a fold over masks apart: how its masks stand to the table's index, and which of them each term and filter
//! depends on.

use super::bitwise::{Bitwise, MASKS, Truth};
use super::reduction::Reduction;
use crate::analyse::forms::{bare, beside, equation, polarity};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Expr, Op, Type, VarId};
use std::cell::RefCell;

/// What depends on one mask, or on none of the loops.
#[derive(Clone, Default)]
pub(super) struct Side {
    pub truth: Truth,
    pub filters: Vec<Expr>,
    pub terms: Vec<Expr>,
}

/// A filter that asks one mask for the lowest position of another.
pub(super) struct Lowest {
    pub part: Truth,
    pub of: Truth,
    /// Whether it is wanted in `part`, and whether the filter holds when there is none.
    pub inside: bool,
    pub vacuous: bool,
}

pub(super) struct Factors<'a> {
    pub bitwise: Bitwise<'a>,
    /// In each, the side's mask is written as `operand`.
    pub sides: Vec<Side>,
    pub outer: Side,
    pub lowest: Option<Lowest>,
    /// Whether a filter keeps the two loop variables apart.
    pub distinct: bool,
}

/// `index` is the table's, and `operand` reads a fresh variable of the same type.
pub(super) fn factors<'a>(
    fold: &Reduction,
    mut bitwise: Bitwise<'a>,
    index: VarId,
    operand: &Expr,
) -> Proved<Factors<'a>> {
    let loops = fold.clauses.iter().filter(|clause| clause.var.is_some());
    for (clause, own) in loops.zip(&MASKS[1..]) {
        let domain = &clause.expr;
        let within = match (&domain.op, &domain.args[..]) {
            (Op::Masks, [width]) => bitwise.spec.equal(width, bitwise.width).then_some(Truth::MAX),
            (Op::Subsets, [of]) => bitwise.truth(of),
            (Op::Range, [low, end]) => (low.op == Op::Int(0) && bitwise.is_power(end, 0)).then_some(Truth::MAX),
            _ => None,
        };
        let Some(within) = within else {
            return obstacle(domain.span, "this loop does not treat every position of the index alike");
        };
        bitwise.allowed &= within | !own;
    }
    let mut filters: Vec<&Expr> = fold.filters().collect();
    while let Some(assumed) = filters.iter().position(|filter| bitwise.assume(filter)) {
        filters.remove(assumed);
    }
    let mut factors = Factors { bitwise, sides: Vec::new(), outer: Side::default(), lowest: None, distinct: false };
    let vars = fold.vars();
    for filter in filters {
        match (factors.lowest_test(filter), factors.bitwise.tested(filter)) {
            (Some(lowest), _) if factors.lowest.is_none() => factors.lowest = Some(lowest),
            _ if !factors.distinct && factors.keeps_apart(filter, &vars) => factors.distinct = true,
            (_, Some((truth, false))) if filter.uses(&|var| vars.contains(&var)) => {
                let (side, mask) = factors.side(truth, operand);
                let empty = Expr::empty_mask(operand.ty.clone(), filter.span);
                factors.sides[side].filters.push(mask.binary(Binary::Ne, empty));
            }
            _ => factors.place(filter, &vars, index, operand).map(|(side, filter)| side.filters.push(filter))?,
        }
    }
    for term in fold.terms() {
        factors.place(&term, &vars, index, operand).map(|(side, term)| side.terms.push(term))?;
    }
    Ok(factors)
}

impl Factors<'_> {
    /// The side of a mask or of its complement, and that mask in terms of the side's.
    fn side(&mut self, truth: Truth, operand: &Expr) -> (usize, Expr) {
        let same = |a, b| self.bitwise.same(a, b);
        let found = self.sides.iter().position(|side| same(side.truth, truth) || same(side.truth, !truth));
        let complement = found.is_some_and(|side| !same(self.sides[side].truth, truth));
        if found.is_none() {
            self.sides.push(Side { truth, ..Side::default() });
        }
        (found.unwrap_or(self.sides.len() - 1), if complement { operand.clone().not() } else { operand.clone() })
    }

    fn place(&mut self, item: &Expr, vars: &[VarId], index: VarId, operand: &Expr) -> Proved<(&mut Side, Expr)> {
        let loops = |expr: &Expr| expr.uses(&|var| vars.contains(&var));
        if !loops(item) {
            return Ok((&mut self.outer, item.clone()));
        }
        let (this, sides) = (RefCell::new(self), RefCell::new(Vec::new()));
        let written = item.replace(&|expr| {
            let truth = this.borrow().bitwise.truth(expr).filter(|_| loops(expr))?;
            let (side, mask) = this.borrow_mut().side(truth, operand);
            sides.borrow_mut().push(side);
            Some(if expr.ty.is_mask() { mask } else { mask.wrap(Op::Convert, Type::Int) })
        });
        match &sides.into_inner()[..] {
            [side, rest @ ..] if rest.iter().all(|other| other == side) && !written.uses(&|var| var == index) => {
                Ok((&mut this.into_inner().sides[*side], written))
            }
            _ => obstacle(item.span, "this depends on more than one of the masks at once"),
        }
    }

    fn keeps_apart(&self, filter: &Expr, vars: &[VarId]) -> bool {
        let (test, holds) = polarity(filter);
        let apart = match test.op {
            Op::Binary(Binary::Ne | Binary::Lt | Binary::Gt) => holds,
            Op::Binary(Binary::Eq | Binary::Le | Binary::Ge) => !holds,
            _ => false,
        };
        apart && vars.len() == 2 && vars.iter().all(|var| test.args.iter().any(|side| bare(side).op == Op::Var(*var)))
    }

    fn lowest_test(&self, filter: &Expr) -> Option<Lowest> {
        let truth = |expr: &Expr| self.bitwise.truth(expr);
        let lowest =
            |expr: &Expr| Some(bare(expr)).filter(|expr| expr.op == Op::Lowest).and_then(|of| truth(&of.args[0]));
        let (left, right, equal) = equation(filter)?;
        [(left, right), (right, left)].into_iter().find_map(|(tested, other)| {
            if let (Some(part), Some(of), true) = (lowest(tested), lowest(other), equal) {
                return self.bitwise.same(part & of, part).then_some(Lowest { part, of, inside: true, vacuous: true });
            }
            let (part, of) = beside(Some(bare(tested)).filter(|meet| meet.op == Op::Binary(Binary::And))?, lowest)?;
            let inside = if truth(other) == Some(0) { !equal } else { (lowest(other)? == of).then_some(equal)? };
            Some(Lowest { part: truth(part)?, of, inside, vacuous: equal })
        })
    }
}
