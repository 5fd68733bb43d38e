//! Integer expressions in a normal form, to tell when two widths, moduli or offsets are the same.

use super::{Binary, Expr, Op, Shape, Spec, Type};
use std::collections::BTreeMap;

/// Past this size an expression counts as one opaque factor.
const MAX_FACTORS: usize = 64;

/// The coefficient, never 0, of each sorted product of opaque factors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(BTreeMap<Vec<String>, i64>);

impl Polynomial {
    pub fn of(expr: &Expr, spec: &Spec) -> Polynomial {
        let operands = || (Polynomial::of(&expr.args[0], spec), Polynomial::of(&expr.args[1], spec));
        let expanded = match &expr.op {
            Op::Int(value) => Polynomial::default().with([(Vec::new(), Some(*value))]),
            Op::Var(var) => spec.var(*var).polynomial.clone(),
            Op::Width | Op::Modulus => Some(Polynomial::of(&expr.args[0], spec)),
            Op::Binary(binary @ (Binary::Add | Binary::Sub)) => {
                let (left, right) = operands();
                left.plus(&right, if *binary == Binary::Add { 1 } else { -1 })
            }
            Op::Binary(Binary::Mul) => {
                let (left, right) = operands();
                let pairs = left.0.iter().flat_map(|a| right.0.iter().map(move |b| (a, b)));
                Polynomial::default().with(pairs.map(|(a, b)| ([&a.0[..], b.0].concat(), a.1.checked_mul(*b.1))))
            }
            _ => None,
        };
        expanded.unwrap_or_else(|| Polynomial([(vec![expr.key()], 1)].into()))
    }

    fn with(mut self, terms: impl IntoIterator<Item = (Vec<String>, Option<i64>)>) -> Option<Polynomial> {
        for (mut factors, coefficient) in terms {
            factors.sort();
            let total = self.0.entry(factors).or_insert(0);
            *total = total.checked_add(coefficient?)?;
        }
        self.0.retain(|_, coefficient| *coefficient != 0);
        (self.0.keys().map(Vec::len).sum::<usize>() <= MAX_FACTORS).then_some(self)
    }

    /// `self + times * other`
    pub fn plus(self, other: &Polynomial, times: i64) -> Option<Polynomial> {
        self.with(other.0.iter().map(|(factors, coefficient)| (factors.clone(), coefficient.checked_mul(times))))
    }

    pub fn constant(&self) -> Option<i64> {
        self.0.keys().all(Vec::is_empty).then(|| self.0.values().sum())
    }
}

impl Spec {
    pub fn constant(&self, expr: &Expr) -> Option<i64> {
        Polynomial::of(expr, self).constant()
    }

    /// A constant that an integer does not pass.
    pub fn ceiling(&self, int: &Expr) -> Option<i64> {
        if int.op == Op::Convert && matches!((&int.args[0].ty, &int.ty), (Type::Int, Type::Big)) {
            return self.ceiling(&int.args[0]);
        }
        let var = match (&int.unchecked().op, &int.unchecked().args[..]) {
            (Op::Var(var), _) => *var,
            (Op::Binary(Binary::Add), [a, b]) => return self.ceiling(a)?.checked_add(self.ceiling(b)?),
            (Op::Binary(Binary::Sub), [a, b]) => return self.ceiling(a)?.checked_sub(self.constant(b)?),
            (Op::Binary(Binary::Mul), [a, b]) if let Some(times @ 0..) = self.constant(a) => {
                return self.ceiling(b)?.checked_mul(times);
            }
            _ => return self.constant(int),
        };
        match &self.inputs().find(|input| input.var == var)?.shape {
            Shape::Int(bounds) => self.ceiling(&bounds[1]),
            _ => None,
        }
    }

    /// `a - b`, if that is a constant.
    pub fn difference(&self, a: &Expr, b: &Expr) -> Option<i64> {
        Polynomial::of(a, self).plus(&Polynomial::of(b, self), -1)?.constant()
    }

    pub fn equal(&self, a: &Expr, b: &Expr) -> bool {
        self.difference(a, b) == Some(0)
    }
}
