//! Translates conditions. Outside a loop over columns the result speaks of the whole row; inside one, of a column.

use super::MAX_REACH;
use super::row::{Position, Row};
use crate::analyse::bdd::{Bdd, FALSE, TRUE};
use crate::analyse::forms::{beside, emptiness, literal_mask};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Type};

impl Row<'_> {
    /// A condition in the form that one column can read.
    pub fn at_column(&mut self, expr: &Expr) -> Proved<Bdd> {
        match () {
            () if self.reads_cursor(expr) => self.condition(expr),
            () if self.is_fixed(expr) && !matches!(expr.op, Op::Bool(_)) => self.flag(expr),
            () => self.apart(|row| row.condition(expr)).map(|whole| self.guess(whole)),
        }
    }

    /// A fixed condition, as a track that is 1 in the columns where it holds.
    fn flag(&mut self, condition: &Expr) -> Proved<Bdd> {
        let span = condition.span;
        let (var, range) = match self.cursor.clone().filter(|_| self.reads_cursor(condition)) {
            Some(cursor) => (cursor.var, cursor.range),
            None => (self.frame.column, Expr::below(self.frame.width.clone(), span)),
        };
        let clauses = vec![Clause { var: Some(var), expr: range }, Clause::filter(condition.clone())];
        self.give(&Expr::fold(Fold::Union, clauses, self.spec.read(var, span).bit(), Type::Mask(None), span))
    }

    pub fn condition(&mut self, expr: &Expr) -> Proved<Bdd> {
        let args = &expr.args;
        if self.is_too_large() {
            return obstacle(expr.span, super::rule::TOO_LARGE);
        }
        if self.cursor.is_some() && !self.reads_cursor(expr) {
            return self.at_column(expr);
        }
        Ok(match expr.op {
            Op::Bool(truth) => [FALSE, TRUE][usize::from(truth)],
            Op::Not => self.condition(&args[0]).map(|inner| self.bdd.not(inner))?,
            _ if self.is_fixed(expr) && self.cursor.is_none() => {
                self.flag(expr).map(|flag| self.has(flag, Position::FromLeft(0)))?
            }
            Op::Binary(binary @ (Binary::Both | Binary::Either)) => {
                let left = self.condition(&args[0])?;
                let goes_on = if binary == Binary::Both { left } else { self.bdd.not(left) };
                let right = self.assuming(goes_on, |row| row.condition(&args[1]))?;
                self.bdd.choose(goes_on, right, left)
            }
            _ if self.is_fixed(expr) => self.near_an_end(expr).map_or_else(|| self.flag(expr), Ok)?,
            Op::If => {
                let holds = self.condition(&args[0])?;
                let (then, fails) = (self.assuming(holds, |row| row.condition(&args[1]))?, self.bdd.not(holds));
                let otherwise = self.assuming(fails, |row| row.condition(&args[2]))?;
                self.bdd.choose(holds, then, otherwise)
            }
            Op::Has => match args[0].ty.width().and_then(|width| self.shortfall(width)) {
                Some(short) => self.mask(&args[0]).and_then(|mask| self.cell(mask, short, &args[1]))?,
                None => return obstacle(expr.span, "a mask that is indexed has no width"),
            },
            Op::Fold(fold) => self.over_columns(expr, |row, visited| {
                let holds = row.at_column(&args[0])?;
                let decisive =
                    if fold == Fold::Any { row.bdd.and(visited, holds) } else { row.bdd.and_not(visited, holds) };
                Ok(if fold == Fold::Any { row.somewhere(decisive) } else { row.nowhere(decisive) })
            })?,
            Op::Binary(binary) if binary.is_bitwise() => {
                let (left, right) = (self.condition(&args[0])?, self.condition(&args[1])?);
                self.bitwise(binary, left, right)
            }
            Op::Binary(binary @ (Binary::Eq | Binary::Ne)) if !matches!(args[0].ty, Type::Int) => {
                let differ = self.differ(expr)?;
                if binary == Binary::Ne { differ } else { self.bdd.not(differ) }
            }
            Op::Binary(binary) => match emptiness(expr, self.spec).filter(|_| self.cursor.is_none()) {
                Some((mask, if_empty)) => {
                    let empty = self.mask(mask).map(|mask| self.nowhere(mask))?;
                    if if_empty { empty } else { self.bdd.not(empty) }
                }
                None => self.compare(binary, expr)?,
            },
            _ => return obstacle(expr.span, "a condition does not compare masks or nearby cells"),
        })
    }

    fn compare(&mut self, binary: Binary, expr: &Expr) -> Proved<Bdd> {
        let cases = self.combine(&expr.args[0], &expr.args[1], expr, |a, b| Some(binary.holds(a.cmp(&b)).into()))?;
        Ok(cases.into_iter().find(|&(holds, _)| holds == 1).map_or(FALSE, |(_, when)| when))
    }

    /// Whether the two sides of a comparison differ.
    fn differ(&mut self, comparison: &Expr) -> Proved<Bdd> {
        let [left, right] = [&comparison.args[0], &comparison.args[1]];
        match left.ty {
            Type::Bool => self.condition(&left.clone().binary(Binary::Xor, right.clone())),
            Type::Mask(_) if self.cursor.is_some() => match self.tested_cell(comparison) {
                Some((mask, offset)) => self.mask(mask).map(|mask| self.bdd.shift(mask, offset as i32)),
                None => obstacle(comparison.span, "masks are compared once for each column"),
            },
            Type::Mask(_) => {
                let (left, right) = (self.mask(left)?, self.mask(right)?);
                let difference = self.bdd.xor(left, right);
                Ok(self.somewhere(difference))
            }
            _ => {
                let ((left, short), (right, other_short)) = (self.list(left)?, self.list(right)?);
                let mut difference = self.between(0, short);
                for (&(_, a), &(_, b)) in
                    left.iter().flat_map(|a| right.iter().filter(|b| b.0 == a.0).map(move |b| (a, b)))
                {
                    let same = self.bdd.and(a, b);
                    difference = self.bdd.and_not(difference, same);
                }
                if short == other_short && self.cursor.is_none() {
                    Ok(self.somewhere(difference))
                } else {
                    obstacle(comparison.span, "lists of two lengths are compared")
                }
            }
        }
    }

    /// The mask and the `c` of `mask & bit(i + c)` compared with 0.
    fn tested_cell<'e>(&mut self, comparison: &'e Expr) -> Option<(&'e Expr, i64)> {
        let (meet, _) = beside(comparison, |other| literal_mask(other, self.spec).filter(|&bits| bits == 0))?;
        let offset = |other: &Expr| {
            let bit = other.args.first().filter(|bit| other.op == Op::Cut && bit.op == Op::Bit)?;
            self.offset(&bit.args[0])
        };
        let (mask, offset) = beside(meet, offset).filter(|_| meet.op == Op::Binary(Binary::And))?;
        let exists = self.inside(offset.min(0));
        let negative = self.bdd.not(exists);
        self.never(negative).then_some((mask, offset))
    }

    /// A comparison of the cursor with a column near an end of the row, such as `i + 1 < n`.
    fn near_an_end(&mut self, comparison: &Expr) -> Option<Bdd> {
        let (Op::Binary(binary), [left, right]) = (&comparison.op, &comparison.args[..]) else { return None };
        let (indexed, other, flipped) =
            if self.reads_cursor(left) { (left, right, false) } else { (right, left, true) };
        let bound = other.clone().plus(-self.offset(indexed).filter(|_| binary.compares())?);
        // Whether the cursor is at least `bound + more`.
        let mut at_least = |more: i64| {
            let bound = bound.clone().plus(more);
            match (self.spec.constant(&bound), self.spec.difference(&self.frame.width, &bound)) {
                (Some(first @ ..=MAX_REACH), _) => Some(self.inside(-first.max(0))),
                (_, Some(short @ ..=MAX_REACH)) => Some(self.inside(short.max(0))).map(|before| self.bdd.not(before)),
                _ => None,
            }
        };
        let (reached, passed) = (at_least(0)?, at_least(1)?);
        let [below, equal, above] =
            [-1, 0, 1].map(|side: i64| binary.holds(if flipped { 0.cmp(&side) } else { side.cmp(&0) }));
        let [below, equal, above] = [below, equal, above].map(|truth| [FALSE, TRUE][usize::from(truth)]);
        let not_passed = self.bdd.choose(reached, equal, below);
        Some(self.bdd.choose(passed, above, not_passed))
    }
}
