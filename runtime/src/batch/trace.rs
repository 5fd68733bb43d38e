//! The values of a trace, and the conditions under which its code runs.

use super::folds::{Bests, Frame};
use super::graph::{Graph, Id, ONE, ZERO};
use super::lookup::Sources;
use crate::base::{declined, Error, Map, Result};
use crate::value::Mask;
use std::cell::{Cell, RefCell, RefMut};

/// A value of the spec in every lane. Integers, residues, masks and conditions are all `Int`.
#[derive(Clone, Copy)]
pub struct Term(pub(crate) Shape);

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Int(Id),
    /// With a power of two that its size does not pass.
    Real(Id, i32),
    /// Its first item among the tracer's, and how many it has.
    List(usize, usize),
    /// The same, for a list whose length differs from lane to lane. Its items are those that are present, and only a
    /// loop may take them.
    Ragged(usize, usize),
    /// Whether it is present, and its value among the tracer's items.
    Maybe(Id, usize),
    /// The value of code that no lane runs to its end.
    Missing,
}

pub(crate) const MISSING: Term = Term(Shape::Missing);

impl Term {
    pub(crate) fn int(id: Id) -> Term {
        Term(Shape::Int(id))
    }

    /// The node of a number.
    pub(crate) fn id(self) -> Id {
        match self.0 {
            Shape::Int(id) | Shape::Real(id, _) => id,
            _ => ZERO,
        }
    }
}

/// Code of the spec. If it fails, so do the lanes that run it.
pub type Code<'a, T> = &'a dyn Fn() -> Result<T>;

/// By a place in the code and what it reads: that it cannot fail, and then its value in all lanes.
type Repeated = Map<(usize, Vec<[usize; 2]>), Option<Term>>;

pub struct Tracer<'a> {
    graph: RefCell<Graph<'a>>,
    items: RefCell<Vec<Term>>,
    /// The lanes that run the code in hand.
    pub(crate) on: Cell<Id>,
    /// Whether the presence of a best value is worked out from its terms' conditions alone, and not from the value.
    pub(crate) keeps_conditions: Cell<bool>,
    pub(super) frames: RefCell<Vec<Frame>>,
    pub(super) bests: RefCell<Bests>,
    pub(super) sources: RefCell<Sources>,
    repeated: RefCell<Repeated>,
    /// How much more the trace may do, in operations on terms.
    fuel: Cell<isize>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(graph: Graph<'a>, fuel: usize) -> Self {
        let (items, frames, bests, sources, repeated) = Default::default();
        Tracer {
            graph: graph.into(),
            items,
            on: ONE.into(),
            keeps_conditions: false.into(),
            frames,
            bests,
            sources,
            repeated,
            fuel: Cell::new(fuel as isize),
        }
    }

    pub(crate) fn graph(&self) -> RefMut<'_, Graph<'a>> {
        self.fuel.set(self.fuel.get() - 1);
        self.graph.borrow_mut()
    }

    /// Fails once the trace has run out of fuel.
    pub(crate) fn spend(&self, fuel: usize) -> Result<()> {
        self.fuel.set(self.fuel.get().saturating_sub_unsigned(fuel).max(-1));
        (self.fuel.get() >= 0).then_some(()).ok_or_else(declined)
    }

    pub(crate) fn finish(self) -> Result<Graph<'a>> {
        self.spend(0).map(|()| self.graph.into_inner())
    }

    /// Stops a block in which some lane is on.
    pub(crate) fn fail(&self) -> Term {
        self.graph().has_failed = true;
        self.graph().fail_where(ONE, self.on.get());
        MISSING
    }

    /// Gives the lanes that are on an error of plain code.
    pub(super) fn raise(&self, error: Error) -> Term {
        if !error.is_fault() {
            return self.fail();
        }
        self.graph().has_failed = true;
        self.graph().fault_where(ONE, self.on.get());
        MISSING
    }

    /// Traces code for the lanes in which a condition holds, unless there are none.
    pub(crate) fn under<T>(&self, condition: Id, code: impl FnOnce() -> Result<T>) -> Option<T> {
        let outer = self.on.replace(self.graph().under(self.on.get(), condition));
        let result = (self.on.get() != ZERO)
            .then(|| self.spend(0).and_then(|()| code()).map_err(|error| self.raise(error)).ok());
        self.on.set(outer);
        result.flatten()
    }

    /// Code inside a loop that reads only these numbers and lists. If it cannot fail, it is traced for all lanes, and not again.
    pub fn once(&self, place: usize, read: &[Term], code: Code<Term>) -> Term {
        let (key, risks) = (
            (
                place,
                read.iter()
                    .map(|term| {
                        if let Shape::List(first, len) | Shape::Ragged(first, len) = term.0 {
                            [first, len]
                        } else {
                            [term.id(), 0]
                        }
                    })
                    .collect(),
            ),
            self.graph().risks,
        );
        let known = self.repeated.borrow().get(&key).copied();
        if let Some(Some(value)) = known {
            return value;
        }
        let outer = self.on.replace(if known.is_some() { ONE } else { self.on.get() });
        let value = self.under(ONE, code).unwrap_or(MISSING);
        self.on.set(outer);
        if known.is_some() || self.graph().risks == risks {
            self.repeated.borrow_mut().insert(key, known.map(|_| value));
        }
        value
    }

    pub fn list(&self, items: &[Term]) -> Term {
        let _ = self.spend(items.len());
        let mut all = self.items.borrow_mut();
        all.extend(items);
        Term(Shape::List(all.len() - items.len(), items.len()))
    }

    pub(crate) fn items(&self, list: Term) -> Vec<Term> {
        match list.0 {
            Shape::List(first, len) => self.items.borrow()[first..first + len].to_vec(),
            Shape::Ragged(..) => (self.fail(), Vec::new()).1,
            _ => Vec::new(),
        }
    }

    /// The list of some items, each in the lanes that have it.
    pub(crate) fn ragged(&self, items: &[(Id, Term)]) -> Term {
        let items: Vec<_> = items.iter().map(|&(present, item)| self.maybe(present, item)).collect();
        let Term(Shape::List(first, len)) = self.list(&items) else { return MISSING };
        Term(Shape::Ragged(first, len))
    }

    /// The inverse of `ragged`, for any list.
    pub(crate) fn possible_items(&self, list: Term) -> Vec<(Id, Term)> {
        match list.0 {
            Shape::Ragged(first, len) => {
                self.items(Term(Shape::List(first, len))).into_iter().map(|item| self.open(item)).collect()
            }
            _ => self.items(list).into_iter().map(|item| (ONE, item)).collect(),
        }
    }

    pub(crate) fn maybe(&self, present: Id, value: Term) -> Term {
        let mut all = self.items.borrow_mut();
        all.push(value);
        Term(Shape::Maybe(present, all.len() - 1))
    }

    /// Whether a value is present, and what it is then.
    pub(crate) fn open(&self, value: Term) -> (Id, Term) {
        match value.0 {
            Shape::Maybe(present, item) => (present, self.items.borrow()[item]),
            Shape::Missing => (ZERO, value),
            _ => (ONE, value),
        }
    }

    pub fn some(&self, value: Term) -> Term {
        self.maybe(ONE, value)
    }

    /// The value, which must not be `none`.
    pub fn present(&self, value: Term) -> Term {
        let (present, value) = self.open(value);
        self.within(Term::int(present), 1, 1);
        value
    }

    /// `none` if the value is, and otherwise what `then` makes of it.
    pub fn and_then(&self, value: Term, then: &dyn Fn(Term) -> Result<Term>) -> Term {
        let (present, value) = self.open(value);
        let (still, result) = self.open(self.under(present, || then(value)).unwrap_or(MISSING));
        let present = self.graph().both(present, still);
        self.maybe(present, result)
    }

    pub fn otherwise(&self, value: Term, default: Code<Term>) -> Term {
        let (present, value) = self.open(value);
        let absent = self.graph().not(present);
        match self.under(absent, default) {
            Some(default @ Term(Shape::Maybe(..))) => self.select(present, self.some(value), default),
            default => self.select(present, value, default.unwrap_or(MISSING)),
        }
    }

    pub fn choose(&self, condition: Term, then: Code<Term>, otherwise: Code<Term>) -> Term {
        let opposite = self.graph().not(condition.id());
        let [then, otherwise] = [self.under(condition.id(), then), self.under(opposite, otherwise)];
        self.select(condition.id(), then.unwrap_or(MISSING), otherwise.unwrap_or(MISSING))
    }

    /// `&&`
    pub fn both(&self, first: Term, second: Code<Term>) -> Term {
        let second = self.under(first.id(), second).map_or(ZERO, Term::id);
        Term::int(self.graph().both(first.id(), second))
    }

    /// `||`
    pub fn either(&self, first: Term, second: Code<Term>) -> Term {
        self.choose(first, &|| Ok(Term::int(ONE)), second)
    }

    pub(crate) fn select(&self, condition: Id, then: Term, otherwise: Term) -> Term {
        match (then.0, otherwise.0) {
            (Shape::Missing, _) => otherwise,
            (_, Shape::Missing) => then,
            (Shape::Int(a), Shape::Int(b)) => Term::int(self.graph().select(condition, a, b)),
            (Shape::Real(a, one), Shape::Real(b, other)) => {
                Term(Shape::Real(self.graph().select(condition, a, b), one.max(other)))
            }
            (Shape::List(_, one), Shape::List(_, other)) if one == other => {
                let pairs = self.items(then).into_iter().zip(self.items(otherwise));
                self.list(&pairs.map(|(a, b)| self.select(condition, a, b)).collect::<Vec<_>>())
            }
            (Shape::List(..) | Shape::Ragged(..), Shape::List(..) | Shape::Ragged(..)) => {
                let sides = [then, otherwise].map(|list| self.possible_items(list));
                let item = |place: usize| {
                    let [(one, a), (other, b)] =
                        [0, 1].map(|side| sides[side].get(place).copied().unwrap_or((ZERO, MISSING)));
                    let present = self.graph().select(condition, one, other);
                    (present, self.select(condition, a, b))
                };
                self.ragged(&(0..sides[0].len().max(sides[1].len())).map(item).collect::<Vec<_>>())
            }
            (Shape::Maybe(..), _) | (_, Shape::Maybe(..)) => {
                let [(one, a), (other, b)] = [then, otherwise].map(|value| self.open(value));
                let present = self.graph().select(condition, one, other);
                self.maybe(present, self.select(condition, a, b))
            }
            _ => self.fail(),
        }
    }

    /// The list, which must have this length.
    pub fn sized(&self, list: Term, len: Term) -> Term {
        let own = self.items(list).len() as i64;
        self.within(len, own, own);
        list
    }

    pub fn len(&self, list: Term) -> Term {
        self.possible_items(list).iter().fold(self.of(0), |len, item| self.add(len, Term::int(item.0)))
    }

    pub fn item(&self, list: Term, index: Term) -> Term {
        let items = self.items(list);
        let index = self.within(index, 0, items.len() as i64 - 1);
        let bounds = self.graph().bounds(index.id());
        let possible = (0..).zip(items).filter(|(place, _)| (bounds.low..=bounds.high).contains(place));
        possible.fold(MISSING, |found, (place, item)| self.select(self.eq(index, self.of(place)).id(), item, found))
    }

    /// A value that is the same in every lane of every block.
    pub fn of(&self, value: impl Constant) -> Term {
        value.term(self)
    }
}

pub trait Constant {
    fn term(&self, tracer: &Tracer) -> Term;
}

impl Constant for i64 {
    fn term(&self, tracer: &Tracer) -> Term {
        Term::int(tracer.graph().constant(*self))
    }
}

impl Constant for char {
    fn term(&self, tracer: &Tracer) -> Term {
        tracer.of(*self as i64)
    }
}

impl Constant for bool {
    fn term(&self, _: &Tracer) -> Term {
        Term::int(if *self { ONE } else { ZERO })
    }
}

impl Constant for Mask {
    fn term(&self, tracer: &Tracer) -> Term {
        i64::try_from(self.0).map_or_else(|_| tracer.fail(), |bits| tracer.of(bits))
    }
}

impl Constant for f64 {
    fn term(&self, tracer: &Tracer) -> Term {
        let bits = self.to_bits() as i64;
        Term(Shape::Real(tracer.graph().constant(bits), super::numbers::exponent(bits)))
    }
}

impl<T: Constant> Constant for Option<T> {
    fn term(&self, tracer: &Tracer) -> Term {
        self.as_ref().map_or(tracer.maybe(ZERO, MISSING), |value| tracer.some(value.term(tracer)))
    }
}

impl<T: Constant> Constant for &[T] {
    fn term(&self, tracer: &Tracer) -> Term {
        if tracer.spend(self.len()).is_err() {
            return MISSING;
        }
        tracer.list(&self.iter().map(|item| item.term(tracer)).collect::<Vec<_>>())
    }
}

impl<T: Constant> Constant for Vec<T> {
    fn term(&self, tracer: &Tracer) -> Term {
        self.as_slice().term(tracer)
    }
}

impl<T: Constant, const N: usize> Constant for [T; N] {
    fn term(&self, tracer: &Tracer) -> Term {
        self.as_slice().term(tracer)
    }
}
