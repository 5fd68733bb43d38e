//! Translates a mask to the function that gives its cell at offset 0.

use super::MAX_REACH;
use super::row::{Cells, Position, Row};
use crate::analyse::bdd::{Bdd, FALSE};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Expr, Fold, Op};

impl Row<'_> {
    pub fn mask(&mut self, expr: &Expr) -> Proved<Bdd> {
        if self.reads_cursor(expr) {
            return obstacle(expr.span, "a mask depends on the column that is being read");
        }
        self.apart(|row| {
            if row.is_fixed(expr) {
                row.pattern(expr, 4).map_or_else(|| row.give(expr), Ok)
            } else {
                row.varying_mask(expr)
            }
        })
    }

    /// A fixed mask that is only about the row's ends, and so needs no track. It looks `depth` operations down.
    fn pattern(&mut self, expr: &Expr, depth: usize) -> Option<Bdd> {
        let deeper = depth.checked_sub(1);
        match expr.op {
            Op::Mask(bits) if bits >> MAX_REACH == 0 => {
                Some((0..MAX_REACH).filter(|bit| bits >> bit & 1 != 0).fold(FALSE, |all, bit| {
                    let only = self.only(Position::FromLeft(bit));
                    self.bdd.or(all, only)
                }))
            }
            Op::Bit => self.position(&expr.args[0]).map(|position| self.only(position)),
            Op::Full => self.shortfall(&expr.args[0]).map(|short| {
                self.least_width = self.least_width.max(short);
                self.between(0, short)
            }),
            Op::Var(var) => self.pattern(self.spec.var(var).definition.as_ref()?, deeper?),
            Op::Cut | Op::Convert | Op::Not if expr.args[0].ty.is_mask() => {
                let (inner, positions) =
                    (self.pattern(&expr.args[0], deeper?)?, self.positions(&expr.ty, expr.span).ok()?);
                let outside = self.bdd.and_not(inner, positions);
                match expr.op {
                    Op::Not => Some(self.bdd.and_not(positions, inner)),
                    _ => (expr.op == Op::Cut || self.never(outside)).then(|| self.bdd.and(positions, inner)),
                }
            }
            _ => None,
        }
    }

    fn varying_mask(&mut self, expr: &Expr) -> Proved<Bdd> {
        let (args, positions) = (&expr.args, self.positions(&expr.ty, expr.span)?);
        Ok(match expr.op {
            Op::Var(var) => match self.vars.get(&var) {
                Some(Cells::Mask(cell)) => *cell,
                _ => return obstacle(expr.span, "a mask is not a row"),
            },
            Op::Not => self.mask(&args[0]).map(|inner| self.bdd.and_not(positions, inner))?,
            Op::Cut => self.mask(&args[0]).map(|inner| self.bdd.and(positions, inner))?,
            Op::Convert if args[0].ty.is_mask() => {
                let inner = self.mask(&args[0])?;
                let (lost, row) = (self.bdd.and_not(inner, positions), self.inside(0));
                let lost = if self.is_confined(&args[0]) { self.bdd.and(lost, row) } else { lost };
                if !self.never(lost) {
                    return obstacle(expr.span, "a mask may not fit the width that it is given");
                }
                inner
            }
            Op::Binary(binary) if binary.is_bitwise() => {
                let (left, right) = (self.mask(&args[0])?, self.mask(&args[1])?);
                self.bitwise(binary, left, right)
            }
            Op::Binary(binary) => {
                self.shifted(binary == Binary::Shl, expr).map(|shifted| self.bdd.and(positions, shifted))?
            }
            Op::If => {
                let (condition, then, otherwise) =
                    (self.at_column(&args[0])?, self.mask(&args[1])?, self.mask(&args[2])?);
                self.bdd.choose(condition, then, otherwise)
            }
            Op::Fold(Fold::Union) => self.over_columns(expr, |row, visited| match row.offset(&args[0].args[0]) {
                Some(offset @ 0..) => Ok(row.bdd.shift(visited, -offset as i32)),
                _ => obstacle(expr.span, "a position is not the loop's column plus a constant"),
            })?,
            _ => return obstacle(expr.span, "a mask is not built with `& | ^ !` and shifts by constants"),
        })
    }

    /// Whether a mask plainly has no position beyond the row.
    pub fn is_confined(&self, mask: &Expr) -> bool {
        match mask.op {
            _ if mask.ty.width().is_some() || self.is_fixed(mask) => true,
            Op::Binary(Binary::And) => mask.args.iter().any(|arg| self.is_confined(arg)),
            Op::Binary(Binary::Or | Binary::Xor) => mask.args.iter().all(|arg| self.is_confined(arg)),
            Op::Binary(Binary::Shr) | Op::Convert => self.is_confined(&mask.args[0]),
            _ => matches!(mask.op, Op::Var(_)),
        }
    }

    pub fn bitwise(&mut self, binary: Binary, left: Bdd, right: Bdd) -> Bdd {
        match binary {
            Binary::And => self.bdd.and(left, right),
            Binary::Or => self.bdd.or(left, right),
            _ => self.bdd.xor(left, right),
        }
    }

    fn shifted(&mut self, up: bool, expr: &Expr) -> Proved<Bdd> {
        let (mask, by) = (self.mask(&expr.args[0])?, &expr.args[1]);
        match (self.spec.constant(by), self.shortfall(by)) {
            (Some(by @ 0..=MAX_REACH), _) if up => Ok(self.bdd.shift(mask, -by as i32)),
            (Some(by @ 0..=MAX_REACH), _) if self.is_confined(&expr.args[0]) => {
                let (moved, row) = (self.bdd.shift(mask, by as i32), self.inside(0));
                Ok(self.bdd.and(moved, row))
            }
            // By nearly the whole width: the few cells at one end arrive at the other, as on a board that wraps.
            (_, Some(kept)) if expr.ty.width().is_some() => Ok((0..kept).fold(FALSE, |all, cell| {
                let (left, right) = (Position::FromLeft(cell), Position::FromRight(kept - 1 - cell));
                let (from, to) = if up { (left, right) } else { (right, left) };
                let has = self.has(mask, from);
                let (guess, only) = (self.guess(has), self.only(to));
                let arrived = self.bdd.and(guess, only);
                self.bdd.or(all, arrived)
            })),
            _ => obstacle(expr.span, "a shift is not by a small constant, nor by the width less a small constant"),
        }
    }
}
