//! The shortest linear recurrence of a sequence of counts, over the integers.
//!
//! The counts of paths through `s` states follow some recurrence of order `s`. So one of order at most `s` that holds on the first
//! `2s` terms holds on all. It is found modulo primes, and then checked on those terms exactly. None is shorter, since
//! that would be one modulo each prime too.

use bitdp_runtime::solutions::json;
use bitdp_runtime::{Basis, Count, big_abs, big_add, big_mul, big_residue, big_sub, shortest_recurrence};

pub struct Recurrence {
    /// The index of the first term, and the terms before the recurrence holds.
    first: i64,
    terms: Vec<Count>,
    /// 1 and then the coefficients' negatives, so that its product with the generating function is `numerator`.
    denominator: Vec<Count>,
    /// From the power `first` up.
    numerator: Vec<Count>,
    states: usize,
}

/// The coefficient of this power in the product of two series.
fn product(a: &[Count], b: &[Count], power: usize) -> Count {
    a.iter().zip(b[..=power].iter().rev()).fold(Count::default(), |sum, (a, b)| big_add(&sum, &big_mul(a, b)))
}

/// Its length is one more than the number of terms before it holds.
fn denominator(terms: &[Count]) -> Vec<Count> {
    let (mut moduli, mut residues, mut last) = (Vec::new(), Vec::<Vec<i64>>::new(), Vec::new());
    for p in (0..i64::MAX >> 1).rev().filter(|&p| primal_check::miller_rabin(p as u64)) {
        let reduced = Vec::from_iter(terms.iter().map(|term| big_residue(term, p)));
        let own = shortest_recurrence(&reduced, p).expect("there are two terms for each state");
        // A prime that divides some determinant gives one that is too short.
        if residues.first().is_some_and(|known| known.len() != own.len()) {
            if own.len() < residues[0].len() {
                continue;
            }
            (moduli, residues) = (Vec::new(), Vec::new());
        }
        moduli.push(p);
        residues.push(own);
        let basis = Basis::new(&moduli);
        let found = Vec::from_iter(
            (0..residues[0].len()).rev().map(|place| basis.combine(residues.iter().map(|own| own[place]))),
        );
        if found == last
            && (found.len() - 1..terms.len()).all(|power| product(&found, terms, power) == Count::default())
        {
            break;
        }
        last = found;
    }
    last
}

fn without_last_zeros(mut coefficients: Vec<Count>) -> Vec<Count> {
    coefficients.truncate(coefficients.iter().rposition(|own| *own != Count::default()).map_or(0, |last| last + 1));
    coefficients
}

/// As in `1 - x - 5*x^2`.
fn sum_text(terms: impl Iterator<Item = (Count, String)>) -> String {
    let mut text = String::new();
    for (factor, name) in terms.filter(|own| own.0 != Count::default()) {
        text += ["", "-", " + ", " - "][2 * usize::from(!text.is_empty()) + usize::from(factor < Count::default())];
        text += &match big_abs(&factor) {
            size if name.is_empty() => size.to_string(),
            size if size == 1.into() => name,
            size => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

fn polynomial_text(coefficients: &[Count], lowest: i64) -> String {
    let power = |power| match power {
        0 => String::new(),
        1 => "x".into(),
        _ => format!("x^{power}"),
    };
    sum_text(coefficients.iter().cloned().zip((lowest..).map(power)))
}

impl Recurrence {
    /// Takes twice as many terms as there are states.
    pub fn of(mut terms: Vec<Count>, first: i64) -> Recurrence {
        let (denominator, states) = (denominator(&terms), terms.len() / 2);
        terms.truncate(denominator.len() - 1);
        let numerator =
            without_last_zeros((0..terms.len()).map(|power| product(&denominator, &terms, power)).collect());
        Recurrence { first, terms, denominator: without_last_zeros(denominator), numerator, states }
    }

    fn coefficients(&self) -> impl Iterator<Item = Count> {
        self.denominator[1..].iter().map(|own| big_sub(&Count::default(), own))
    }

    fn holds_from(&self) -> i64 {
        self.first + self.terms.len() as i64
    }

    pub fn text(&self, name: &str) -> String {
        let sum = sum_text(self.coefficients().zip((1..).map(|back| format!("a({name}-{back})"))));
        let terms = Vec::from_iter((self.first..).zip(&self.terms).map(|(index, term)| format!("a({index}) = {term}")));
        let (above, below) = (polynomial_text(&self.numerator, self.first), polynomial_text(&self.denominator, 0));
        let lines = [
            format!("a({name}) = {sum} for {name} >= {}", self.holds_from()),
            terms.join(", "),
            format!("generating function: ({above}) / ({below})"),
            format!("proved by {} terms, which is twice the number of states", 2 * self.states),
        ];
        lines.iter().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn json(&self) -> String {
        let list = |counts: &[Count]| json::array(counts.iter().map(json::integer));
        let members = [
            ("recurrence", list(&Vec::from_iter(self.coefficients()))),
            ("from", self.holds_from().to_string()),
            ("first", self.first.to_string()),
            ("terms", list(&self.terms)),
            ("numerator", list(&self.numerator)),
            ("denominator", list(&self.denominator)),
            ("states", self.states.to_string()),
        ];
        json::object(members) + "\n"
    }
}
