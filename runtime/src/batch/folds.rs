//! Loops, which unroll, and the folds over them. A loop's turn runs in the lanes that would take it.

use super::graph::{Class, Id, ONE, ZERO};
use super::op::Op;
use super::trace::{Code, Shape, Term, Tracer, MISSING};
use super::Bounds;
use crate::base::Result;
use crate::value::{passing, Mask};

/// The most turns of a loop whose bounds differ from block to block, most of which may be idle.
const MAX_IDLE_TURNS: i64 = 256;
/// The most positions of a mask whose subsets are unrolled.
const MAX_SUBSET_BITS: i64 = 10;
/// The most subsets that are unrolled because they pass a test, and the widest masks that are tested.
const MAX_LISTED: f64 = 2048.0;
const MAX_LISTED_BITS: i64 = 24;
/// A loop is cut down to the turns that pass if at most one in this many does, and it takes no more tests than the second.
const FEW_PASS: i64 = 6;
const MAX_TESTS: f64 = 3e7;
/// A block skips the turns that its scalars rule out anyway, which is as quick for a loop of this many.
const MAX_SKIPPED: i64 = 64;

/// The best of this few terms is taken apart again where it meets another, which spares its test for `none`.
const MAX_REJOINED: usize = 16;

/// By whether it is the least, where it is present, and its value: the terms of a best value.
pub(super) type Bests = crate::base::Map<(bool, Id, Id), Vec<(Id, Term)>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    Sum,
    RealSum,
    SumMod(i64),
    Product,
    RealProduct,
    ProductMod(i64),
    Xor,
    Min,
    Max,
    Any,
    All,
    Mex,
    Union,
    Collect,
}

/// A fold that is under way: its values so far, each with the lanes that give it.
pub(super) struct Frame {
    terms: Vec<(Id, Term)>,
    /// In a sum of integers or a union, a term has only its own condition. Inner loops are joined first, so that the
    /// conditions of outer ones are applied once, and those around the fold never.
    nested: Option<Fold>,
    /// The lanes in which such a sum has met `none`.
    absent: Id,
}

impl Tracer<'_> {
    fn framed(&self, nested: Option<Fold>, code: Code<()>) -> Frame {
        self.frames.borrow_mut().push(Frame { terms: Vec::new(), nested, absent: ZERO });
        self.under(ONE, code);
        self.frames.borrow_mut().pop().expect("it was pushed")
    }

    /// Adds a value to the fold in hand.
    pub fn give(&self, mut value: Term) -> Result<()> {
        if let Some(frame) = self.frames.borrow_mut().last_mut() {
            let mut on = self.on.get();
            if frame.nested.is_some() {
                (on, value) = self.open(value);
                let absent = self.and(Term::int(self.on.get()), self.not(Term::int(on)));
                frame.absent = self.or(Term::int(frame.absent), absent).id();
            }
            frame.terms.push((on, value));
        }
        self.spend(1)
    }

    /// A `where`.
    pub fn when(&self, condition: Term, code: Code<()>) -> Result<()> {
        let first = self.frames.borrow().last().map_or(0, |frame| frame.terms.len());
        self.under(condition.id(), code);
        if let Some(frame) = self.frames.borrow_mut().last_mut().filter(|frame| frame.nested.is_some()) {
            let inner = frame.terms.split_off(first);
            frame.terms.extend(match inner[..] {
                [] => None,
                [(own, term)] => Some((self.graph().both(condition.id(), own), term)),
                _ => Some((
                    condition.id(),
                    self.under(condition.id(), || Ok(self.joined(frame.nested, &inner))).unwrap_or(MISSING),
                )),
            });
        }
        self.spend(0)
    }

    pub fn each_position(&self, mask: Term, code: &dyn Fn(i64) -> Result<()>) -> Result<()> {
        let mut possible = Mask((self.bounds(mask).ones & i64::MAX) as u128).positions();
        possible.try_for_each(|position| self.when(self.has(mask, self.of(position), 63), &|| code(position)))
    }

    /// A loop over the subsets of a mask that has one size in the whole layer. Any other ends the trace.
    pub fn each_subset(&self, mask: Term, code: &dyn Fn(Term) -> Result<()>) -> Result<()> {
        let size = self.popcount(mask).id();
        let size = self.graph().value_in_layer(size).filter(|size| (0..=MAX_SUBSET_BITS).contains(size));
        let Some(size) = size else { return self.spend(usize::MAX) };
        let next = |subset: Term| self.and(self.sub(subset, mask), mask);
        (0..1 << size).try_fold(Term::int(ZERO), |subset, _| code(subset).map(|()| next(subset))).map(drop)
    }

    /// A loop over the subsets of a mask that pass a test of their own. Unless those are few, it ends the trace.
    pub fn each_listed(
        &self,
        mask: Term,
        width: i64,
        passes: impl Fn(Mask) -> Result<bool>,
        code: &dyn Fn(Mask) -> Result<()>,
    ) -> Result<()> {
        let (most, vectors) = (MAX_LISTED.min(2.0 * 1.5f64.powi(width as i32)), self.graph().run.vectors());
        // A test that fails is made again, where it is the spec's error.
        let listed = (width <= MAX_LISTED_BITS).then(|| {
            vectors.run_scalar(
                #[inline(always)]
                || passing(width, most as usize, |mask| Some(passes(mask).unwrap_or(true))),
            )
        });
        let Some(listed) = listed.flatten() else { return self.spend(usize::MAX) };
        listed.into_iter().map(|subset| Mask(subset.into())).try_for_each(|subset| {
            let own = self.of(subset);
            self.when(self.eq(self.and(mask, own), own), &|| code(subset))
        })
    }

    /// A loop over `low..end`.
    pub fn each_between(&self, low: Term, end: Term, code: &dyn Fn(Term) -> Result<()>) -> Result<()> {
        let (first, last, len) = (self.bounds(low).low, self.bounds(end).high, self.sub(end, low));
        let (span, longest) = (last.saturating_sub(first), self.graph().greatest(len.id(), self.on.get()));
        let are_known = [low, end].iter().all(|&bound| {
            let graph = self.graph();
            graph.class(bound.id()) == Class::Fixed || graph.value(bound.id()).is_some()
        });
        if span.min(longest) > MAX_IDLE_TURNS && !are_known {
            return Err(crate::base::declined());
        } else if longest < span / 2 {
            let turn = |offset: Term| self.when(self.lt(offset, len), &|| code(self.add(low, offset)));
            return (0..longest).try_for_each(|offset| turn(self.of(offset)));
        }
        let turn = |value: Term| self.when(self.and(self.le(low, value), self.lt(value, end)), &|| code(value));
        (first..last).try_for_each(|value| turn(self.of(value)))
    }

    /// A loop over `0..len` whose turns need a test of two keys and the place. If few pass for any keys, as with the
    /// edges at a vertex, each lane goes through only its own.
    pub fn each_passing(
        &self,
        keys: [Term; 2],
        len: i64,
        passes: &dyn Fn([i64; 2], i64) -> Result<bool>,
        code: &dyn Fn(Term) -> Result<()>,
    ) -> Result<()> {
        let [one, other] = keys.map(|key| self.bounds(key));
        let size = |key: Bounds| key.high as f64 - key.low as f64 + 1.0;
        let differ = keys.iter().any(|key| self.graph().class(key.id()) != Class::Scalar);
        let is_worth = (differ || len > MAX_SKIPPED)
            && len >= FEW_PASS
            && size(one) * size(other) * (len + 64) as f64 <= MAX_TESTS;
        let all = (one.low..=one.high).flat_map(|first| (other.low..=other.high).map(move |second| [first, second]));
        // A test that fails is made again, where it is the spec's error.
        let passing = |keys| (0..len).filter(|&place| passes(keys, place).unwrap_or(true)).collect::<Vec<_>>();
        let lists: Option<Vec<_>> = is_worth
            .then(|| {
                all.map(passing).map(|list| Some(list).filter(|list| FEW_PASS * list.len() as i64 <= len)).collect()
            })
            .flatten();
        let Some(lists) = lists else { return (0..len).try_for_each(|place| code(self.of(place))) };
        let list = |[first, second]: [i64; 2]| {
            &lists[(first - one.low) as usize * size(other) as usize + (second - other.low) as usize]
        };
        let count = self.lookup(keys, &|keys| Ok(list(keys).len() as i64));
        (0..self.bounds(count).high).try_for_each(|turn| {
            let place = || self.lookup(keys, &|keys| Ok(*list(keys).get(turn as usize).unwrap_or(&0)));
            self.when(self.lt(self.of(turn), count), &|| code(place()))
        })
    }

    /// A loop over a list of terms.
    pub fn each_item(&self, list: Term, code: &dyn Fn(Term) -> Result<()>) -> Result<()> {
        self.possible_items(list)
            .into_iter()
            .try_for_each(|(present, item)| self.when(Term::int(present), &|| code(item)))
    }

    /// The fold of the values that `code` gives. A sum may be `none` only if `is_maybe`.
    pub fn fold(&self, fold: Fold, is_maybe: bool, code: Code<()>) -> Term {
        let nested = matches!(fold, Fold::Sum | Fold::Union).then_some(fold);
        let (Frame { mut terms, mut absent, .. }, zero) = (self.framed(nested, code), Term::int(ZERO));
        let is_choice = matches!(fold, Fold::Min | Fold::Max | Fold::Any | Fold::All | Fold::Mex);
        for (on, term) in terms.iter_mut().filter(|_| nested.is_none()) {
            let (present, value) = if is_maybe { self.open(*term) } else { (ONE, *term) };
            if is_maybe {
                absent = self.or(Term::int(absent), self.and(Term::int(*on), self.not(Term::int(present)))).id();
            }
            let graph = &mut *self.graph();
            let whole = graph.both(*on, present);
            let own = if is_choice && whole != present { graph.beside(*on, self.on.get()) } else { *on };
            (*on, *term) = (if own == *on { whole } else { graph.both(own, present) }, value);
        }
        let masked = |&(on, term): &(Id, Term)| match self.graph().is_zero_unless(term.id(), on) {
            true => (ONE, term),
            false => (on, term),
        };
        let holding = |holds: bool| {
            let truth = |term: Term| if holds { term } else { self.not(term) };
            self.union(terms.iter().map(|&(on, term)| self.and(Term::int(on), truth(term))))
        };
        let total = match fold {
            Fold::Min | Fold::Max => return self.best(fold == Fold::Min, &terms),
            Fold::Sum | Fold::Union => self.joined(nested, &terms),
            Fold::RealSum => {
                let add = |total, (on, term): (Id, Term)| {
                    self.select(on, self.under(on, || Ok(self.add(total, term))).unwrap_or(total), total)
                };
                terms.iter().map(masked).filter(|(_, term)| !matches!(term.0, Shape::Missing)).fold(self.of(0.0), add)
            }
            Fold::SumMod(p) => terms
                .iter()
                .map(masked)
                .fold(zero, |total, (on, term)| self.mod_add(total, self.select(on, term, zero), p)),
            Fold::Product | Fold::RealProduct | Fold::ProductMod(_) | Fold::Xor => {
                let join = |a, b| match fold {
                    Fold::ProductMod(p) => self.mod_mul(a, b, p),
                    Fold::Xor => self.xor(a, b),
                    _ => self.mul(a, b),
                };
                let unit = match fold {
                    Fold::ProductMod(p) => self.of(1 % p),
                    Fold::RealProduct => self.of(1.0),
                    _ => self.of(fold == Fold::Product),
                };
                terms.iter().fold(unit, |total, &(on, term)| join(total, self.select(on, term, unit)))
            }
            Fold::Any => holding(true),
            Fold::All => self.not(holding(false)),
            Fold::Mex => self.mex(&terms),
            Fold::Collect if terms.iter().any(|term| term.0 != self.on.get()) => self.ragged(&terms),
            Fold::Collect => self.list(&terms.iter().map(|term| term.1).collect::<Vec<_>>()),
        };
        if is_maybe {
            return self.maybe(self.not(Term::int(absent)).id(), total);
        }
        total
    }

    fn joined(&self, fold: Option<Fold>, terms: &[(Id, Term)]) -> Term {
        if fold == Some(Fold::Union) {
            // Masks that cannot meet add up to their union, and a sum takes a term with its condition in one operation.
            let apart = |all: i64, term: &(Id, Term)| {
                let ones = self.bounds(term.1).ones;
                (ones >= 0 && all & ones == 0).then_some(all | ones)
            };
            let is_mixed = |term: &(Id, Term)| self.graph().class(term.0) == Class::Mixed;
            let (mut sum, zero) = (ZERO, Term::int(ZERO));
            let Some(ones) = terms.iter().try_fold(0, apart).filter(|_| terms.iter().all(is_mixed)) else {
                return self.union(terms.iter().map(|&(on, term)| self.select(on, term, zero)));
            };
            terms.iter().for_each(|&(on, term)| sum = self.graph().compute3(Op::AddIf, [on, sum, term.id()]));
            return Term::int(self.graph().assume(sum, Bounds { low: 0, high: ones, ones }));
        }
        terms.iter().fold(Term::int(ZERO), |total, &(on, term)| {
            if self.graph().fits(Op::Add, total.id(), term.id()) {
                return Term::int(self.graph().add_if(total.id(), on, term.id()));
            }
            self.add(total, self.select(on, term, Term::int(ZERO)))
        })
    }

    /// Those of each class are joined first.
    fn union(&self, terms: impl Iterator<Item = Term>) -> Term {
        let mut unions = [ZERO; 3];
        for term in terms {
            let graph = &mut *self.graph();
            let own = &mut unions[graph.class(term.id()) as usize];
            *own = graph.compute(Op::Or, *own, term.id());
        }
        unions.into_iter().fold(Term::int(ZERO), |all, own| self.or(all, Term::int(own)))
    }

    fn mex(&self, terms: &[(Id, Term)]) -> Term {
        let (zero, count) = (Term::int(ZERO), self.of(terms.len() as i64));
        let seen = self.union(terms.iter().map(|&(on, term)| {
            let counts = self.and(Term::int(on), self.and(self.le(zero, term), self.lt(term, count)));
            let bit = || Ok(self.bit(self.within(term, 0, (terms.len() as i64 - 1).min(61))));
            self.select(counts.id(), self.under(counts.id(), bit).unwrap_or(zero), zero)
        }));
        self.first_gap(seen)
    }

    /// The lesser or the greater of two values, skipping `none`.
    pub fn better(&self, least: bool, a: Term, b: Term) -> Term {
        let terms = [a, b].map(|own| {
            let (present, value) = self.open(own);
            self.bests.borrow().get(&(least, present, value.id())).cloned().unwrap_or_else(|| vec![(present, value)])
        });
        self.best(least, &terms.concat())
    }

    /// Replaces the terms that are scalar, with their own conditions, by their best, and likewise those that are fixed.
    fn by_class(&self, least: bool, terms: Vec<(Id, Term)>) -> Vec<(Id, Term)> {
        let mut classes: [Vec<(Id, Term)>; 3] = Default::default();
        for &(on, term) in &terms {
            let (class, on) = self.graph().alike(on, self.on.get(), term.id()).unwrap_or((Class::Mixed, on));
            classes[class as usize].push((on, term));
        }
        let [scalar, fixed, mut mixed] = classes;
        if scalar.len().max(fixed.len()) < 2 {
            return terms;
        }
        for class in [scalar, fixed].into_iter().filter(|class| !class.is_empty()) {
            let bounds = class.iter().fold(self.bounds(class[0].1), |all, term| all.hull(self.bounds(term.1)));
            let (op, worst) = if least { (Op::MinIf, bounds.high) } else { (Op::MaxIf, bounds.low) };
            let best = class
                .iter()
                .fold(self.of(worst).id(), |best, &(on, term)| self.graph().compute3(op, [on, best, term.id()]));
            mixed.push((self.union(class.iter().map(|term| Term::int(term.0))).id(), Term::int(best)));
        }
        mixed
    }

    fn best(&self, least: bool, terms: &[(Id, Term)]) -> Term {
        let mut terms: Vec<_> =
            terms.iter().copied().filter(|(on, term)| *on != ZERO && !matches!(term.0, Shape::Missing)).collect();
        let Some(&(_, first)) = terms.first() else { return self.maybe(ZERO, MISSING) };
        if let Shape::Int(_) = first.0 {
            terms = self.by_class(least, terms);
        }
        let mut present = self.union(terms.iter().map(|term| Term::int(term.0)));
        let Shape::Int(_) = first.0 else {
            terms.iter_mut().for_each(|(on, term)| *term = self.under(*on, || Ok(self.finite(*term))).unwrap_or(*term));
            // Every real beats an infinite one, so no lane needs to know whether it has found any.
            if let Shape::Real(..) = first.0 {
                let (op, worst) =
                    if least { (Op::RealMinIf, f64::INFINITY) } else { (Op::RealMaxIf, f64::NEG_INFINITY) };
                let join = |best, &(on, term): &(Id, Term)| self.graph().compute3(op, [on, best, term.id()]);
                let powers = terms.iter().map(|term| if let Shape::Real(_, power) = term.1 .0 { power } else { 0 });
                let best = Shape::Real(terms.iter().fold(self.of(worst).id(), join), powers.max().unwrap_or(0));
                return self.maybe(present.id(), Term(best));
            }
            let (mut found, mut best) = (Term::int(terms[0].0), terms[0].1);
            for &(on, term) in &terms[1..] {
                let beats = if least { self.lt(term, best) } else { self.lt(best, term) };
                let is_taken = self.and(Term::int(on), self.or(beats, self.not(found)));
                (found, best) = (self.or(found, Term::int(on)), self.select(is_taken.id(), term, best));
            }
            return self.maybe(present.id(), best);
        };
        let bounds = terms.iter().map(|term| self.bounds(term.1)).fold(self.bounds(first), |all, own| all.hull(own));
        let (op, worst, beyond) = match least {
            true => (Op::MinIf, bounds.high, bounds.high.checked_add(1)),
            false => (Op::MaxIf, bounds.low, bounds.low.checked_sub(1)),
        };
        // A value past all the others tells of `none` in one operation.
        let mark = beyond
            .filter(|_| !self.keeps_conditions.get() && self.graph().class(present.id()) == Class::Mixed)
            .map(|beyond| self.of(beyond));
        terms.sort_by_key(|&(on, _)| on != ONE);
        let few = (terms.len() <= MAX_REJOINED).then(|| terms.clone());
        let start = if terms[0].0 == ONE { terms.remove(0).1 } else { mark.unwrap_or(self.of(worst)) };
        let best = terms.iter().fold(start.id(), |best, &(on, term)| self.graph().compute3(op, [on, best, term.id()]));
        if let Some(mark) = mark {
            present = self.ne(Term::int(best), mark);
        }
        let best = self.graph().assume(best, bounds);
        self.bests
            .borrow_mut()
            .extend(few.filter(|_| mark.is_some()).map(|terms| ((least, present.id(), best), terms)));
        self.maybe(present.id(), Term::int(best))
    }
}
