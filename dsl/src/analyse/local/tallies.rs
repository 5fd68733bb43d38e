//! Splits a counter's gain or a move's weight into amounts for single columns.

use super::row::{Position, Row};
use crate::analyse::bdd::{Bdd, FALSE, TRUE};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Expr, Fold, Op, Type, VarId};

/// A fixed amount for each column of a mask.
pub(super) struct Term {
    pub columns: Bdd,
    pub amount: Expr,
}

/// A weight under `count`: the product of `factors`, times the total of `sum` if there is one.
#[derive(Default)]
pub(super) struct Product {
    pub factors: Vec<Term>,
    pub sum: Option<Vec<Term>>,
}

/// The value without `counter`, if it is `counter` plus something.
pub(super) fn gain(value: &Expr, counter: VarId) -> Option<Expr> {
    let reads = |expr: &Expr| expr.uses(&|var| var == counter);
    let args = match (&value.op, &value.args[..]) {
        (Op::Var(var), _) if *var == counter => return Some(Expr::int(0, value.span)),
        (Op::Binary(Binary::Add | Binary::Sub), [left, right]) if !reads(right) => {
            vec![gain(left, counter)?, right.clone()]
        }
        (Op::Binary(Binary::Add), [left, right]) if !reads(left) => vec![left.clone(), gain(right, counter)?],
        (Op::If, [condition, then, otherwise]) => {
            vec![condition.clone(), gain(then, counter)?, gain(otherwise, counter)?]
        }
        _ => return None,
    };
    Some(Expr { args, ..value.clone() })
}

/// Looks through conversions to and from a residue, which the caller has found to be of the aggregate's modulus.
fn as_integer(expr: &Expr) -> Expr {
    if matches!(expr.ty, Type::Residue(_)) { expr.clone().wrap(Op::Convert, Type::Int) } else { expr.clone() }
}

fn scaled(terms: Vec<Term>, by: &Expr) -> Vec<Term> {
    let scale =
        |amount: Expr| if amount.op == Op::Int(1) { by.clone() } else { by.clone().binary(Binary::Mul, amount) };
    terms.into_iter().map(|term| Term { columns: term.columns, amount: scale(term.amount) }).collect()
}

impl Row<'_> {
    /// A fixed amount: in each of `columns` inside a loop, and once if `columns` holds outside one.
    fn term(&mut self, columns: Bdd, amount: Expr) -> Term {
        let once = if self.cursor.is_some() { TRUE } else { self.only(Position::FromLeft(0)) };
        Term { columns: self.bdd.and(columns, once), amount }
    }

    /// The terms of an integer that counts where `when` holds. Inside a loop, amounts may still read the cursor.
    pub fn terms(&mut self, expr: &Expr, when: Bdd) -> Proved<Vec<Term>> {
        let (args, span) = (&expr.args, expr.span);
        Ok(match expr.op {
            _ if expr.op == Op::Int(0) || when == FALSE => Vec::new(),
            _ if self.is_fixed(expr) => vec![self.term(when, as_integer(expr))],
            Op::Binary(Binary::Add) => [&args[0], &args[1]]
                .into_iter()
                .map(|arg| self.terms(arg, when))
                .collect::<Proved<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect(),
            Op::Binary(Binary::Sub) => {
                let (mut terms, less) = (self.terms(&args[0], when)?, self.terms(&args[1], when)?);
                terms.extend(scaled(less, &Expr::int(-1, span)));
                terms
            }
            Op::Binary(Binary::Mul) if self.is_fixed(&args[0]) => {
                scaled(self.terms(&args[1], when)?, &as_integer(&args[0]))
            }
            Op::Binary(Binary::Mul) if self.is_fixed(&args[1]) => {
                scaled(self.terms(&args[0], when)?, &as_integer(&args[1]))
            }
            Op::Convert if matches!((&expr.ty, &args[0].ty), (Type::Residue(_), Type::Int)) => {
                self.terms(&args[0], when)?
            }
            Op::Convert if matches!(args[0].ty, Type::Bool) => {
                let holds = self.at_column(&args[0]).map(|holds| self.bdd.and(when, holds))?;
                vec![self.term(holds, Expr::int(1, span))]
            }
            Op::If => {
                self.branches(expr, when, |row, branch, when| row.terms(branch, when))?.into_iter().flatten().collect()
            }
            Op::Popcount if self.cursor.is_none() && self.is_confined(&args[0]) => {
                let mask = self.mask(&args[0])?;
                vec![Term { columns: self.bdd.and(when, mask), amount: Expr::int(1, span) }]
            }
            Op::Fold(Fold::Sum) if self.cursor.is_none() => self.over_columns(expr, |row, visited| {
                let when = row.bdd.and(when, visited);
                let terms = row.terms(&args[0], when)?;
                Ok(terms.into_iter().map(|term| Term { amount: row.by_column(term.amount), ..term }).collect())
            })?,
            _ => {
                let cases = self.cases(expr)?.into_iter().filter(|&(value, _)| value != 0);
                let term = |(value, case)| {
                    let case = if self.cursor.is_some() { case } else { self.guess(case) };
                    let columns = self.bdd.and(when, case);
                    self.term(columns, Expr::int(value, span))
                };
                cases.map(term).collect()
            }
        })
    }

    fn branches<T>(
        &mut self,
        branch: &Expr,
        when: Bdd,
        mut each: impl FnMut(&mut Self, &Expr, Bdd) -> Proved<T>,
    ) -> Proved<Vec<T>> {
        let holds = self.at_column(&branch.args[0])?;
        let taken = [self.bdd.and(when, holds), self.bdd.and_not(when, holds)];
        taken
            .into_iter()
            .zip(&branch.args[1..])
            .map(|(when, branch)| self.assuming(when, |row| each(row, branch, when)))
            .collect()
    }

    /// An amount as a function of the column's number. The runtime asks for every column, the loop's or not.
    fn by_column(&self, amount: Expr) -> Expr {
        let Some(cursor) = self.cursor.as_ref().filter(|_| self.reads_cursor(&amount)) else { return amount };
        let (span, column) = (amount.span, self.spec.read(self.frame.column, amount.span));
        let (amount, [low, end]) =
            (amount.substitute(cursor.var, &column), [0, 1].map(|end| cursor.range.args[end].clone()));
        if low.op == Op::Int(0) && self.shortfall(&end) == Some(0) {
            return amount;
        }
        let visited = low.binary(Binary::Le, column.clone()).binary(Binary::Both, column.binary(Binary::Lt, end));
        Expr::new(Op::If, [visited, amount, Expr::int(0, span)], Type::Int, span)
    }

    pub fn factors(&mut self, expr: &Expr, when: Bdd, product: &mut Product) -> Proved<()> {
        let args = &expr.args;
        match expr.op {
            Op::Int(1) => {}
            _ if self.is_fixed(expr) => product.factors.push(self.term(when, as_integer(expr))),
            Op::Binary(Binary::Mul) => args.iter().try_for_each(|factor| self.factors(factor, when, product))?,
            Op::Convert if matches!((&expr.ty, &args[0].ty), (Type::Residue(_), Type::Int)) => {
                self.factors(&args[0], when, product)?
            }
            Op::If => drop(self.branches(expr, when, |row, branch, when| row.factors(branch, when, product))?),
            Op::Pow if self.is_fixed(&args[0]) => {
                let power = |term: Term| Term {
                    amount: Expr::new(Op::Pow, [args[0].clone(), term.amount], Type::Int, expr.span),
                    ..term
                };
                product.factors.extend(self.terms(&args[1], when)?.into_iter().map(power));
            }
            _ if product.sum.is_none() && when == TRUE => product.sum = Some(self.terms(expr, TRUE)?),
            _ => return obstacle(expr.span, "a weight multiplies two sums over the row"),
        }
        Ok(())
    }
}
