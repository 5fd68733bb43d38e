//! The rules as the frontier engine takes them: unknowns, counters that they add to, and partitions of vertices.
//!
//! A sum that another term reads gets an unknown of its own, which the sum's counter checks. Each assignment of the
//! choices leaves it one value, so no count changes.

use super::steps::Steps;
use super::term::{Counted, Quantity, Term};
use super::trace::Known;
use crate::algebra::Goal;
use crate::base::Numbering;
use crate::value::Multigraph;

/// The class of a sum that no solution has.
pub const REJECTED: i64 = -1;
const MAX_PERIOD: i64 = 1 << 12;

#[derive(Default)]
pub struct Unknown {
    /// The values of its quantity that it stands for. The engine knows them by their places here.
    pub values: Vec<i64>,
    /// The amount for each value, unless it has no weight.
    pub weights: Vec<i64>,
    /// Its row and its column, if its choice is over a grid or has two indices or more.
    pub cell: Option<[usize; 2]>,
}

#[derive(Clone)]
pub struct Link {
    pub unknown: usize,
    /// What it adds for each value. The least is 0.
    pub amounts: Vec<i64>,
}

pub struct Counter {
    /// A counter with none may be a partition's.
    pub links: Vec<Link>,
    pub most: i64,
    /// Unless it is 0, only the remainder by this matters, and the classes are of that.
    pub modulus: i64,
    /// For each sum, `REJECTED` or else the value that `result` must have.
    pub classes: Steps,
    pub result: Option<usize>,
    /// Whether it is that of the rows, whose sums are never merged.
    pub is_kept: bool,
}

/// Which vertices of a subgraph are joined.
pub struct Partition {
    pub graph: Multigraph,
    pub has_edges: bool,
    /// For each edge or vertex, 1 for the values that put it in.
    pub members: Vec<Link>,
    /// The counter of its pieces. If there are terminals, a piece counts only if it has one.
    pub pieces: Option<usize>,
    pub terminals: Option<Vec<usize>>,
    pub cycles: Option<usize>,
}

#[derive(Default)]
pub struct Factors {
    /// Those of the choices come first.
    pub unknowns: Vec<Unknown>,
    pub counters: Vec<Counter>,
    pub partitions: Vec<Partition>,
    /// If the last counter is kept, what its 0 stands for.
    pub first_row: Option<i64>,
    /// Whether the states that are reached matter, and not only their totals.
    pub needs_states: bool,
}

/// For each quantity, `REJECTED` or a class of values that no term tells apart.
struct Classes(Vec<Steps>);

impl Classes {
    /// Says whether the term can hold.
    fn require(&mut self, term: &Term) -> bool {
        if let Some(own) = self.0.get_mut(term.quantity).filter(|_| !term.steps.is_level()) {
            *own = own.zipped(&term.steps, |class, holds| if holds == 0 { REJECTED } else { class });
        }
        term.steps != Steps::level(0)
    }

    fn refine(&mut self, term: &Term) {
        if let Some(own) = self.0.get_mut(term.quantity).filter(|_| !term.steps.is_level()) {
            let mut pairs = Numbering::default();
            *own = own.zipped(
                &term.steps,
                |class, value| if class == REJECTED { class } else { pairs.number((class, value)).into() },
            );
        }
    }
}

impl Counter {
    /// Keeps only the remainder, if the classes repeat.
    fn reduced(mut self) -> Counter {
        let steps = &self.classes.0;
        let repeats =
            |period: i64| self.classes.window(period, self.most - period) == self.classes.window(0, self.most - period);
        let periods = steps.iter().skip(2).take(64).map(|step| step.0 - steps[1].0);
        if let Some(period) =
            periods.filter(|&period| period <= MAX_PERIOD.min(self.most / 2)).find(|&period| repeats(period))
        {
            (self.modulus, self.classes) = (period, self.classes.window(0, period - 1));
            self.links.iter_mut().flat_map(|link| &mut link.amounts).for_each(|amount| *amount %= period);
        }
        self
    }
}

impl Factors {
    /// `unknown_of` has the unknown of each quantity so far.
    fn link(&self, term: &Term, unknown_of: &[usize]) -> Link {
        let unknown = unknown_of[term.quantity];
        Link { unknown, amounts: self.unknowns[unknown].values.iter().map(|&value| term.steps.at(value)).collect() }
    }

    /// A counter that takes any sum of some terms, and what its 0 stands for.
    fn counter(&self, terms: &[Term], unknown_of: &[usize]) -> (Counter, i64) {
        let (mut counter, mut least) = (
            Counter { links: Vec::new(), most: 0, modulus: 0, classes: Steps::level(0), result: None, is_kept: false },
            0,
        );
        for mut link in terms.iter().map(|term| self.link(term, unknown_of)) {
            let (low, high) =
                link.amounts.iter().fold((i64::MAX, 0), |(low, high), &own| (own.min(low), own.max(high)));
            link.amounts.iter_mut().for_each(|amount| *amount -= low);
            (least, counter.most) = (least + low, counter.most + high - low);
            counter.links.extend((high > low).then_some(link));
        }
        (counter, least)
    }

    fn add_unknown(&mut self, values: Vec<i64>) -> usize {
        self.unknowns.push(Unknown { values, ..Unknown::default() });
        self.unknowns.len() - 1
    }

    /// If the unknown's weights would no longer fit, a copy of it takes these.
    fn weigh(&mut self, Link { unknown, amounts }: Link, goal: Goal) {
        let own = &mut self.unknowns[unknown].weights;
        let joined = |(place, &amount)| own.get(place).map_or(Some(amount), |&known| goal.joined(known, amount));
        if let Some(weights) = amounts.iter().enumerate().map(joined).collect() {
            return *own = weights;
        }
        let places = Vec::from_iter(0..amounts.len() as i64);
        let (classes, most) = (Steps::of(places.iter().map(|&place| (place, place))), places.len() as i64 - 1);
        let copy = self.add_unknown(places.clone());
        self.unknowns[copy].weights = amounts;
        let links = vec![Link { unknown, amounts: places }];
        self.counters.push(Counter { links, most, modulus: 0, classes, result: Some(copy), is_kept: false });
    }

    /// `None` if the conditions plainly have no solution. `more` is one more condition, and `rows` the terms of a total.
    pub fn new(known: &Known, goal: Goal, more: &Term, rows: Option<&[Term]>) -> Option<Factors> {
        let quantities = &known.quantities.all.items;
        let mut classes = Classes(vec![Steps::level(0); quantities.len()]);
        known.conditions.iter().chain([more]).try_for_each(|term| classes.require(term).then_some(()))?;
        let weights = &known.weights;
        weights.iter().chain(rows.unwrap_or(&[])).for_each(|term| classes.refine(term));
        // A sum that must be at one of its ends says what each of its terms is, and needs no counter.
        let mut is_split = vec![false; quantities.len()];
        for (number, (quantity, most)) in quantities.iter().enumerate().rev() {
            let (Quantity::Total(terms), own) = (quantity, &classes.0[number].0) else { continue };
            let is_least = matches!(own[..], [_, (1, REJECTED)]);
            is_split[number] = is_least || matches!(own[..], [(_, REJECTED), (from, _)] if from == *most);
            for term in terms.iter().take(if own.len() > 1 { usize::MAX } else { 0 }) {
                if is_split[number] {
                    classes.require(&term.unless(if is_least { 0 } else { term.steps.extremes().1 }).unless(1));
                } else {
                    classes.refine(term);
                }
            }
        }
        let (mut factors, mut unknown_of, mut counted) = (Factors::default(), Vec::new(), Vec::new());
        for (((quantity, most), own), is_split) in quantities.iter().zip(&classes.0).zip(is_split) {
            let (mut numbers, mut values) = (Numbering::default(), Vec::new());
            let own = Steps::of(own.0.iter().map(|&(from, class)| {
                let number = if class == REJECTED { class } else { numbers.number(class).into() };
                values.extend((number == values.len() as i64).then_some(from));
                (from, number)
            }));
            if let Quantity::Unknown(_) = quantity {
                values = (0..=*most).filter(|&value| own.at(value) != REJECTED).collect();
            }
            let result = (values.len() > 1).then_some(factors.unknowns.len());
            values.first()?;
            unknown_of.push(factors.add_unknown(values));
            let (mut counter, least) = match quantity {
                _ if is_split || own.is_level() => continue,
                Quantity::Unknown(_) => continue,
                Quantity::Total(terms) => factors.counter(terms, &unknown_of),
                Quantity::Graph(subgraph, what) => {
                    counted.push((*subgraph, what, factors.counters.len()));
                    (Counter { most: *most, ..factors.counter(&[], &[]).0 }, 0)
                }
            };
            (counter.classes, counter.result) = (own.window(least, counter.most), result);
            (counter.classes != Steps::level(REJECTED)).then_some(())?;
            if !counter.classes.is_level() || result.is_some() {
                #[cfg(not(bitdp_without = "refinements"))]
                let counter = counter.reduced();
                factors.counters.push(counter);
            }
        }
        #[cfg(not(bitdp_without = "refinements"))]
        for (choice, first) in &known.choices {
            factors.unknowns[*first..]
                .iter_mut()
                .zip(choice.cells())
                .for_each(|(unknown, cell)| unknown.cell = Some(cell));
        }
        // Cycles are counted on a partition that is there anyway.
        counted.sort_by_key(|own| (own.0, *own.1 == Counted::Cycles));
        for (place, &((choice, value), what, counter)) in counted.iter().enumerate() {
            let (choice, first) = &known.choices[choice];
            if *what != Counted::Cycles || place == 0 || counted[place - 1].0 != counted[place].0 {
                let steps = Steps::of([(0, 1 - value), (1, value)]);
                let member = |quantity| factors.link(&Term { quantity, steps: steps.clone() }, &unknown_of);
                let (members, (graph, has_edges)) =
                    ((*first..first + choice.unknowns()).map(member).collect(), choice.over.graph());
                let terminals = if let Counted::PiecesWith(vertices) = what { Some(vertices.clone()) } else { None };
                factors.partitions.push(Partition {
                    graph: graph.clone(),
                    has_edges,
                    members,
                    pieces: None,
                    terminals,
                    cycles: None,
                });
            }
            let partition = factors.partitions.last_mut()?;
            *if *what == Counted::Cycles { &mut partition.cycles } else { &mut partition.pieces } = Some(counter);
        }
        for term in weights.iter().filter(|term| term.steps != Steps::level(goal.unit())) {
            let link = match term.steps.is_level() {
                true => Link { unknown: factors.add_unknown(vec![0]), amounts: vec![term.steps.at(0)] },
                false => factors.link(term, &unknown_of),
            };
            factors.weigh(link, goal);
        }
        #[cfg(not(bitdp_export))]
        if let Some((counter, least)) = rows.map(|terms| factors.counter(terms, &unknown_of)) {
            factors.first_row = Some(least);
            factors.counters.push(Counter { is_kept: true, ..counter });
        }
        Some(factors)
    }
}
