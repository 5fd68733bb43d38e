//! Splits a counter's gain or a move's weight into amounts for single columns.

use super::row::{Position, Row};
use crate::analyse::bdd::{Bdd, FALSE, TRUE};
use crate::analyse::{Proved, obstacle};
use crate::ir::{Binary, Expr, Fold, Op, Type, VarId};
use bitdp_runtime::Function;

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

/// An integer becomes a real beside one.
pub(super) fn as_type(amount: Expr, ty: &Type) -> Expr {
    if matches!((&amount.ty, ty), (Type::Int, Type::Real)) { amount.wrap(Op::Convert, Type::Real) } else { amount }
}

fn scaled(terms: Vec<Term>, by: &Expr) -> Vec<Term> {
    let scale = |amount: Expr| match amount.op {
        Op::Int(1) => by.clone(),
        _ => as_type(by.clone(), &amount.ty).binary(Binary::Mul, as_type(amount, &by.ty)),
    };
    terms.into_iter().map(|term| Term { columns: term.columns, amount: scale(term.amount) }).collect()
}

impl Row<'_> {
    /// A fixed amount: in each of `columns` inside a loop, and once if `columns` holds outside one.
    fn term(&mut self, columns: Bdd, amount: Expr) -> Term {
        let once = if self.cursor.is_some() { TRUE } else { self.only(Position::FromLeft(0)) };
        Term { columns: self.bdd.and(columns, once), amount }
    }

    /// The terms of a number that counts where `when` holds. Inside a loop, amounts may still read the cursor.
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
            Op::Convert if matches!((&expr.ty, &args[0].ty), (Type::Residue(_) | Type::Real, Type::Int)) => {
                self.terms(&args[0], when)?
            }
            Op::Binary(Binary::Div) if matches!(expr.ty, Type::Real) && self.is_fixed(&args[1]) => {
                let divided = |term: Term| Term {
                    amount: as_type(term.amount, &expr.ty).binary(Binary::Div, args[1].clone()),
                    ..term
                };
                self.terms(&args[0], when)?.into_iter().map(divided).collect()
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
        let unread = Expr::number(0, &amount.ty, span);
        Expr::choice(visited, amount, unread)
    }

    pub fn factors(&mut self, expr: &Expr, when: Bdd, product: &mut Product) -> Proved<()> {
        let args = &expr.args;
        match expr.op {
            Op::Int(1) => {}
            _ if self.is_fixed(expr) => product.factors.push(self.term(when, as_integer(expr))),
            Op::Binary(Binary::Mul) => args.iter().try_for_each(|factor| self.factors(factor, when, product))?,
            Op::Convert if matches!((&expr.ty, &args[0].ty), (Type::Residue(_) | Type::Real, Type::Int)) => {
                self.factors(&args[0], when, product)?
            }
            Op::If => drop(self.branches(expr, when, |row, branch, when| row.factors(branch, when, product))?),
            Op::Binary(Binary::Div) if matches!(expr.ty, Type::Real) && self.is_fixed(&args[1]) => {
                product.factors.push(self.term(when, Expr::real(1.0, expr.span).binary(Binary::Div, args[1].clone())));
                self.factors(&args[0], when, product)?
            }
            Op::Pow | Op::Function(Function::Pow | Function::Exp)
                if args[..args.len() - 1].iter().all(|base| self.is_fixed(base)) =>
            {
                let (exponent, base) = (&args[args.len() - 1], &args[..args.len() - 1]);
                let power = |term: Term| {
                    let own = if matches!(exponent.ty, Type::Big) {
                        term.amount.wrap(Op::Convert, Type::Big)
                    } else {
                        as_type(term.amount, &exponent.ty)
                    };
                    Term { amount: as_integer(&Expr { args: [base, &[own]].concat(), ..expr.clone() }), ..term }
                };
                let is_widened = exponent.op == Op::Convert
                    && matches!((&exponent.ty, &exponent.args[0].ty), (Type::Big, Type::Int));
                if matches!(expr.ty, Type::Big) || matches!(exponent.ty, Type::Big) && !is_widened {
                    return obstacle(expr.span, "a weight is a big integer");
                }
                product.factors.extend(
                    self.terms(if is_widened { &exponent.args[0] } else { exponent }, when)?.into_iter().map(power),
                );
            }
            Op::Fold(Fold::Product) if self.cursor.is_none() => {
                let factors = self.over_columns(expr, |row, visited| {
                    let (when, mut own) = (row.bdd.and(when, visited), Product::default());
                    row.factors(&args[0], when, &mut own)?;
                    Ok(own
                        .factors
                        .into_iter()
                        .map(|term| Term { amount: row.by_column(term.amount), ..term })
                        .collect::<Vec<_>>())
                })?;
                product.factors.extend(factors);
            }
            _ if self.cursor.is_some() => {
                return obstacle(expr.span, "a factor is computed from the cells of its column");
            }
            _ if product.sum.is_none() && when == TRUE => product.sum = Some(self.terms(expr, TRUE)?),
            _ => return obstacle(expr.span, "a weight multiplies two sums over the row"),
        }
        Ok(())
    }

    /// The terms of which a number is the greatest, or else the least.
    pub fn extremes(&mut self, expr: &Expr, when: Bdd, is_greatest: bool, terms: &mut Vec<Term>) -> Proved<()> {
        let ((op, fold), args) =
            (if is_greatest { (Op::Greatest, Fold::Max) } else { (Op::Least, Fold::Min) }, &expr.args);
        let is_there = |own: &Expr| own.op == Op::Convert && !own.args[0].ty.is_maybe();
        match &expr.op {
            _ if self.is_fixed(expr) && !expr.ty.is_maybe() => terms.push(self.term(when, expr.clone())),
            Op::Convert if is_there(expr) && (expr.ty.is_maybe() || matches!(expr.ty, Type::Real)) => {
                self.extremes(&args[0], when, is_greatest, terms)?
            }
            Op::Convert if args[0].op == op && args[0].args.iter().any(is_there) => {
                self.extremes(&args[0], when, is_greatest, terms)?
            }
            own if *own == op => args.iter().try_for_each(|arg| self.extremes(arg, when, is_greatest, terms))?,
            Op::If => {
                drop(self.branches(expr, when, |row, branch, when| row.extremes(branch, when, is_greatest, terms))?)
            }
            Op::Otherwise if args[0].op == Op::Fold(fold) && is_there(&args[0].args[0]) && self.cursor.is_none() => {
                let has_any =
                    Expr::fold(Fold::Any, args[0].clauses.clone(), Expr::truth(true, expr.span), Type::Bool, expr.span);
                self.extremes(&Expr::choice(has_any, args[0].clone(), args[1].clone()), when, is_greatest, terms)?
            }
            Op::Fold(own) if *own == fold && self.cursor.is_none() => {
                terms.extend(self.over_columns(expr, |row, visited| {
                    let (when, mut own) = (row.bdd.and(when, visited), Vec::new());
                    row.extremes(&args[0], when, is_greatest, &mut own)?;
                    Ok(own
                        .into_iter()
                        .map(|term| Term { amount: row.by_column(term.amount), ..term })
                        .collect::<Vec<_>>())
                })?)
            }
            _ => return obstacle(expr.span, "a weight is not the worst of amounts for single columns"),
        }
        Ok(())
    }
}
