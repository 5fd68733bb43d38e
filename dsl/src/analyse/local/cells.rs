//! Loops over the columns, and the small integers and single cells that they read.

use super::MAX_REACH;
use super::row::{Cases, Cells, Cursor, Position, Row};
use crate::analyse::bdd::{Bdd, FALSE, TRUE};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Clause, Expr, Fold, Op, Type};
use std::collections::BTreeMap;

const MAX_CASES: usize = 64;

impl Row<'_> {
    /// Calls `body` inside a fold's loop, with the columns that the loop visits.
    pub fn over_columns<T>(&mut self, fold: &Expr, body: impl FnOnce(&mut Self, Bdd) -> Proved<T>) -> Proved<T> {
        let single = fold.clauses.iter().skip(1).all(|clause| clause.var.is_none()) && !self.reads_cursor(fold);
        let (Some(Clause { var: Some(var), expr: domain }), true) = (fold.clauses.first(), single) else {
            return obstacle(fold.span, "a fold has more than one loop over the row");
        };
        self.apart(|row| {
            let whole = Expr::below(row.frame.width.clone(), fold.span);
            let (mut visited, range) = match (&domain.op, &domain.args[..]) {
                (Op::Positions, [mask]) if row.is_confined(mask) => {
                    let (mask, inside) = (row.mask(mask)?, row.inside(0));
                    (row.bdd.and(mask, inside), whole)
                }
                (Op::Range, [low, end]) => match (row.spec.constant(low), row.shortfall(end)) {
                    (Some(first @ 0..=MAX_REACH), Some(short)) => (row.between(first, short), domain.clone()),
                    _ => return obstacle(domain.span, "a range is not the row's columns"),
                },
                _ => {
                    let (items, short) = row.list(domain)?;
                    row.vars.insert(*var, Cells::List(items, short));
                    (row.between(0, short), whole)
                }
            };
            row.cursor = Some(Cursor { var: *var, range });
            for filter in &fold.clauses[1..] {
                let passes = row.assuming(visited, |row| row.at_column(&filter.expr))?;
                visited = row.bdd.and(visited, passes);
            }
            let result = row.assuming(visited, |row| body(row, visited));
            row.vars.remove(var);
            result
        })
    }

    /// The item at offset 0 of a list that runs along the row, and how short of the row's width the list is.
    pub fn list(&mut self, expr: &Expr) -> Proved<(Cases, i64)> {
        match (&expr.op, &expr.clauses[..]) {
            (Op::Var(var), _) if let Some(Cells::List(items, short)) = self.vars.get(var) => {
                Ok((items.clone(), *short))
            }
            (Op::Sized, _) => self.list(&expr.args[0]).and_then(|(items, short)| match self.shortfall(&expr.args[1]) {
                Some(wanted) if wanted == short => Ok((items, short)),
                _ => obstacle(expr.span, "a list's length may be wrong"),
            }),
            (Op::Fold(Fold::Collect), [Clause { expr: domain, .. }]) if domain.op != Op::Positions => self
                .over_columns(expr, |row, visited| {
                    match (0..=MAX_REACH).find(|&short| row.between(0, short) == visited) {
                        Some(short) => Ok((row.cases(&expr.args[0])?, short)),
                        None => obstacle(expr.span, "a list does not start at the row's first column"),
                    }
                }),
            _ => obstacle(expr.span, "a list does not run along the row"),
        }
    }

    /// How far an index is from the cursor, if that is a small constant.
    pub fn offset(&self, index: &Expr) -> Option<i64> {
        let cursor = self.cursor.as_ref().filter(|cursor| !self.vars.contains_key(&cursor.var))?;
        self.spec
            .difference(index, &self.spec.read(cursor.var, index.span))
            .filter(|offset| (-MAX_REACH..=MAX_REACH).contains(offset))
    }

    /// One cell of a track that is `short` columns short of the row, at an index that must be inside it.
    pub fn cell(&mut self, track: Bdd, short: i64, index: &Expr) -> Proved<Bdd> {
        if let Some(offset) = self.offset(index) {
            let (first, last) = (self.inside(offset), self.inside(offset + short));
            let exists = self.bdd.and(first, last);
            let missing = self.bdd.not(exists);
            if !self.never(missing) {
                return obstacle(index.span, "an index may be outside the row");
            }
            return Ok(self.bdd.shift(track, offset as i32));
        }
        if let Some(offset) = self.wrapped_offset(index).filter(|_| short == 0) {
            return Ok(self.wrapped(track, offset));
        }
        let position = match self.position(index) {
            Some(position @ Position::FromLeft(distance)) => {
                self.least_width = self.least_width.max(distance + short + 1);
                position
            }
            Some(position @ Position::FromRight(distance)) if distance >= short => position,
            _ => return obstacle(index.span, "an index is neither near the loop's column nor near an end of the row"),
        };
        let has = self.has(track, position);
        Ok(if self.cursor.is_some() { self.guess(has) } else { has })
    }

    /// The `c` of `(i + c) % width`, or of `(i + width + c) % width`.
    fn wrapped_offset(&self, index: &Expr) -> Option<i64> {
        let (Op::Binary(Binary::Rem), [sum, width]) = (&index.op, &index.args[..]) else { return None };
        let lowered = sum.clone().binary(Binary::Sub, width.clone());
        self.offset(sum)
            .filter(|&offset| offset >= 0)
            .or_else(|| self.offset(&lowered))
            .filter(|_| self.shortfall(width) == Some(0))
    }

    fn wrapped(&mut self, track: Bdd, offset: i64) -> Bdd {
        (0..offset.abs()).fold(self.bdd.shift(track, offset as i32), |cell, past| {
            let (near, far) = (offset.abs() - 1 - past, past);
            let (here, there) = match offset > 0 {
                true => (Position::FromRight(near), Position::FromLeft(far)),
                false => (Position::FromLeft(near), Position::FromRight(far)),
            };
            let has = self.has(track, there);
            let (guess, only) = (self.guess(has), self.only(here));
            self.bdd.choose(only, guess, cell)
        })
    }

    pub fn cases(&mut self, expr: &Expr) -> Proved<Cases> {
        let args = &expr.args;
        if let Some(value) = self.spec.constant(expr).filter(|_| matches!(expr.ty, Type::Int)) {
            return Ok(vec![(value, TRUE)]);
        }
        let at = bitdp_runtime::At::default();
        match expr.op {
            _ if expr.ty.is_mask() => obstacle(expr.span, "a whole row is read as a number"),
            _ if !matches!(expr.ty, Type::Int) => obstacle(expr.span, "a value is not a small integer"),
            Op::Var(var) if let Some(Cells::List(items, _)) = self.vars.get(&var) => Ok(items.clone()),
            Op::Item => {
                let (items, short) = self.list(&args[0])?;
                items.into_iter().map(|(value, when)| Ok((value, self.cell(when, short, &args[1])?))).collect()
            }
            Op::Convert if matches!(args[0].ty, Type::Bool) => {
                self.condition(&args[0]).map(|holds| vec![(1, holds), (0, self.bdd.not(holds))])
            }
            Op::If => {
                let holds = self.condition(&args[0])?;
                let branches = [(holds, &args[1]), (self.bdd.not(holds), &args[2])].map(|(taken, branch)| {
                    let cases = self.assuming(taken, |row| row.cases(branch))?;
                    Ok(cases.into_iter().map(|(value, when)| (value, self.bdd.and(taken, when))).collect::<Cases>())
                });
                Ok(branches.into_iter().collect::<Proved<Vec<_>>>()?.concat())
            }
            Op::Within => match (self.cases(&args[0])?, self.spec.constant(&args[1]), self.spec.constant(&args[2])) {
                (cases, Some(low), Some(high)) if cases.iter().all(|(value, _)| (low..=high).contains(value)) => {
                    Ok(cases)
                }
                _ => obstacle(expr.span, "a value may be outside its type"),
            },
            Op::Abs => self.combine(&args[0], &Expr::int(0, expr.span), expr, |a, _| a.checked_abs()),
            Op::Binary(binary) => self.combine(&args[0], &args[1], expr, |a, b| match binary {
                Binary::Add => a.checked_add(b),
                Binary::Sub => a.checked_sub(b),
                Binary::Mul => a.checked_mul(b),
                Binary::Div => a.checked_div(b),
                Binary::Rem => a.checked_rem(b),
                Binary::Shl => bitdp_runtime::shl(a, b, at).ok(),
                Binary::Shr => bitdp_runtime::shr(a, b, at).ok(),
                Binary::And => Some(a & b),
                Binary::Or => Some(a | b),
                _ => Some(a ^ b),
            }),
            _ => obstacle(expr.span, "a number is not made of a few nearby cells"),
        }
    }

    pub fn combine(
        &mut self,
        left: &Expr,
        right: &Expr,
        whole: &Expr,
        apply: impl Fn(i64, i64) -> Option<i64>,
    ) -> Proved<Cases> {
        let (left, right, mut cases) = (self.cases(left)?, self.cases(right)?, BTreeMap::new());
        for (&(a, when_a), &(b, when_b)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let Some(value) = apply(a, b).filter(|_| cases.len() < MAX_CASES) else {
                return obstacle(whole.span, "a number has too many values, or may fail");
            };
            let (both, case) = (self.bdd.and(when_a, when_b), cases.entry(value).or_insert(FALSE));
            *case = self.bdd.or(*case, both);
        }
        Ok(cases.into_iter().collect())
    }
}
