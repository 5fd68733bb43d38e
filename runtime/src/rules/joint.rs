//! A condition on several small sums, as one sum whose digits they are.
//!
//! Otherwise each sum would run to its end before the condition looked at any. As digits, they are dropped as soon as
//! they no longer go together, such as two colours of edge at one vertex.

use super::steps::Steps;
use super::term::{gathered, Quantities, Quantity, Term};

/// The most values that the sums have together, and that the one sum may reach.
const MAX_CELLS: i64 = 1 << 12;
const MAX_JOINT: i64 = 64;

impl Quantities {
    /// Conditions that say the same as this one: a bound on each sum, and the condition on their digits.
    pub fn joint(&mut self, condition: &Term) -> Option<Vec<Term>> {
        let total = |term: &Term| match self.all.items.get(term.quantity).filter(|_| !term.steps.is_level())? {
            (Quantity::Total(terms), most) => Some((terms.clone(), *most)),
            _ => None,
        };
        let outer = total(condition)?.0;
        let sums: Vec<(Vec<Term>, i64)> = outer.iter().map(total).collect::<Option<_>>()?;
        let cells = sums
            .iter()
            .try_fold(1i64, |cells, sum| cells.checked_mul(sum.1 + 1).filter(|&cells| cells <= MAX_CELLS))?;
        let digits = |cell: i64| {
            sums.iter().scan(cell, |rest, sum| Some(std::mem::replace(rest, *rest / (sum.1 + 1)) % (sum.1 + 1)))
        };
        let holds = |&cell: &i64| {
            condition.steps.at(outer.iter().zip(digits(cell)).map(|(term, sum)| term.steps.at(sum)).sum()) != 0
        };
        let allowed: Vec<Vec<i64>> = (0..cells).filter(holds).map(|cell| digits(cell).collect()).collect();
        let (mut conditions, mut terms, mut codes, mut stride) = (Vec::new(), Vec::new(), vec![0; allowed.len()], 1);
        for (place, (term, (own, most))) in outer.iter().zip(&sums).enumerate() {
            // A sum that has no bound would never be dropped, and its values would no longer be merged.
            let bound = allowed.iter().map(|cell| cell[place]).max().filter(|bound| bound < most)?;
            conditions.push(Term { quantity: term.quantity, steps: Steps::of([(0, 1), (bound + 1, 0)]) });
            terms.extend(own.iter().map(|term| term.mapped(|value| value * stride)));
            codes.iter_mut().zip(&allowed).for_each(|(code, cell)| *code += cell[place] * stride);
            stride *= bound + 1;
        }
        let (sum, top) = (gathered(terms), codes.iter().copied().max().filter(|&top| top < MAX_JOINT)?);
        let steps = Steps::of((0..=top + 1).map(|code| (code, codes.contains(&code).into())))
            .window(sum.least as i64, sum.span);
        conditions.push(self.of_sum(sum, &steps));
        Some(conditions)
    }
}
