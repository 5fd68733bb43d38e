//! Quantities, and the terms that are functions of one. Equal quantities are one, so their conditions meet.

use super::steps::{distinct, rank, Steps};
use crate::base::{Map, Numbering};

/// The most combinations of values that one expression is evaluated for.
pub const MAX_CASES: usize = 1 << 16;

/// What is counted in a subgraph.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Counted {
    Pieces,
    Cycles,
    /// The pieces that have one of these vertices. With chosen edges, a lone vertex is such a piece.
    PiecesWith(Vec<usize>),
}

/// The choice with this number, and the value that puts an edge or a vertex in.
pub type Subgraph = (usize, i64);

/// An integer from 0 that the choices decide.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Quantity {
    Unknown(usize),
    /// Of two terms or more, on different quantities, each with the least value 0.
    Total(Vec<Term>),
    Graph(Subgraph, Counted),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term {
    /// It means nothing if the steps are level.
    pub quantity: usize,
    pub steps: Steps,
}

impl Term {
    pub fn constant(value: i64) -> Term {
        Term { quantity: 0, steps: Steps::level(value) }
    }

    pub fn mapped(&self, change: impl FnMut(i64) -> i64) -> Term {
        Term { quantity: self.quantity, steps: self.steps.then(change) }
    }

    /// 1 unless it has this value.
    pub fn unless(&self, value: i64) -> Term {
        self.mapped(|own| (own != value).into())
    }
}

/// Some terms with their values, and what an expression gives then.
pub type Case = (Vec<(u32, i64)>, i64);

/// A sum of terms, as a constant and terms that a `Quantity::Total` can have.
pub struct Gathered {
    pub least: i128,
    pub terms: Vec<Term>,
    /// How far it can be above the least.
    pub span: i64,
}

/// The terms' ranges together must be below 2^62.
pub fn gathered(mut terms: Vec<Term>) -> Gathered {
    terms.sort_by_key(|term| term.quantity);
    let mut sum = Gathered { least: 0, terms: Vec::new(), span: 0 };
    let mut lowered = |term: Term| {
        let least = term.steps.extremes().0;
        sum.least += i128::from(least);
        term.mapped(|value| value - least)
    };
    for term in terms {
        let mut term = lowered(term);
        if let Some(last) = sum.terms.last().filter(|last| last.quantity == term.quantity) {
            term = lowered(Term { quantity: term.quantity, steps: term.steps.zipped(&last.steps, |a, b| a + b) });
            sum.terms.pop();
        }
        sum.terms.extend((!term.steps.is_level()).then_some(term));
    }
    sum.span = sum.terms.iter().map(|term| term.steps.extremes().1).sum();
    sum
}

/// A quantity is numbered after those that it is made of.
#[derive(Default)]
pub struct Quantities {
    /// Each with its greatest value.
    pub all: Numbering<(Quantity, i64)>,
    /// The terms that expressions have read.
    pub read: Numbering<Term>,
}

impl Quantities {
    pub fn term(&mut self, quantity: Quantity, most: i64, steps: Steps) -> Term {
        Term { quantity: self.all.number((quantity, most)) as usize, steps }
    }

    /// A function of how far a sum is above its least.
    pub fn of_sum(&mut self, sum: Gathered, steps: &Steps) -> Term {
        let steps = steps.window(0, sum.span);
        match &sum.terms[..] {
            _ if steps.is_level() => Term::constant(steps.at(0)),
            [only] => only.mapped(|value| steps.at(value)),
            _ => self.term(Quantity::Total(sum.terms), sum.span, steps),
        }
    }

    /// Whether one of some conditions holds. One that is such a term itself gives its own conditions.
    pub fn any_of(&mut self, conditions: Vec<Term>) -> Term {
        let mut flat = Vec::new();
        for condition in conditions {
            match (self.all.items.get(condition.quantity), &condition.steps.0[..]) {
                (Some((Quantity::Total(terms), _)), [(0, 0), (1, 1)]) => {
                    flat.extend(terms.iter().map(|own| own.unless(0)))
                }
                _ => flat.push(condition),
            }
        }
        let sum = gathered(flat);
        let steps = Steps::of([(0, 0), (1 - sum.least as i64, 1)]);
        self.of_sum(sum, &steps)
    }

    /// Whether the terms of a case do not all have its values.
    fn misses(&mut self, case: &Case) -> Term {
        let conditions = case.0.iter().map(|&(term, value)| self.read.items[term as usize].unless(value));
        self.any_of(conditions.collect())
    }

    /// The term that has the values of some cases, of which every assignment is in one.
    pub fn of_cases(&mut self, cases: &[Case]) -> Term {
        let values = distinct(cases.iter().map(|case| case.1));
        let mut counts = vec![0; values.len()];
        cases.iter().for_each(|case| counts[rank(&values, case.1) as usize] += 1);
        let usual = (0..values.len()).max_by_key(|&place| counts[place]).unwrap_or(0);
        #[cfg(not(bitdp_without = "refinements"))]
        if let Some(term) = (cases.len() - counts[usual] > 1).then(|| self.tabled(cases)).flatten() {
            return term;
        }
        // A sum in which only the case at hand is not 0.
        let code = |value| (rank(&values, value) - usual as i64).rem_euclid(values.len() as i64);
        let others = cases.iter().filter(|case| case.1 != values[usual]);
        let sum = gathered(others.map(|case| self.misses(case).mapped(|misses| (1 - misses) * code(case.1))).collect());
        let decode = Steps::of((0..values.len()).map(|code| (code as i64, values[(code + usual) % values.len()])));
        let steps = decode.window(sum.least as i64, sum.span);
        self.of_sum(sum, &steps)
    }

    /// The same as one table, unless that is too large.
    fn tabled(&mut self, cases: &[Case]) -> Option<Term> {
        let read = distinct(cases.iter().flat_map(|case| &case.0).map(|own| own.0.into()));
        let axes: Vec<Term> = read.iter().map(|&term| self.read.items[term as usize].clone()).collect();
        let levels: Vec<Vec<i64>> = axes.iter().map(|axis| axis.steps.levels()).collect();
        let size = levels.iter().fold(1usize, |size, own| size.saturating_mul(own.len()));
        if size > MAX_CASES {
            return None;
        }
        let mut table = vec![0; size];
        for (known, value) in cases {
            let mut cells = vec![0];
            for (term, own) in read.iter().zip(&levels).rev() {
                let fixed =
                    known.iter().find(|known| i64::from(known.0) == *term).map(|known| rank(own, known.1) as usize);
                let places = fixed.map_or(0..own.len(), |place| place..place + 1);
                cells =
                    cells.iter().flat_map(|cell| places.clone().map(move |place| cell * own.len() + place)).collect();
            }
            cells.iter().for_each(|&cell| table[cell] = *value);
        }
        Some(self.of_table(&axes, &table))
    }

    /// The table has a cell for all values of the axes, the first of which changes fastest. Values that make no
    /// difference are merged, and the others are the digits of one sum.
    fn of_table(&mut self, axes: &[Term], table: &[i64]) -> Term {
        let (mut stride, mut cells, mut digits) = (1, vec![0], Vec::new());
        for axis in axes {
            let (levels, mut known, mut kept) = (axis.steps.levels(), Map::default(), Vec::new());
            let classes = (0..levels.len()).map(|level| {
                let slice = table.chunks(stride).skip(level).step_by(levels.len()).flatten().copied();
                *known.entry(Vec::from_iter(slice)).or_insert_with(|| (kept.push(level), kept.len() - 1).1)
            });
            let classes: Vec<usize> = classes.collect();
            digits.push(axis.mapped(|value| (classes[rank(&levels, value) as usize] * cells.len()) as i64));
            cells = kept.iter().flat_map(|level| cells.iter().map(move |cell| cell + level * stride)).collect();
            stride *= levels.len();
        }
        let sum = gathered(digits);
        let steps = Steps::of((0..).zip(cells.iter().map(|&cell| table[cell]))).window(sum.least as i64, sum.span);
        self.of_sum(sum, &steps)
    }
}
