//! Values that lanes read from cells: tables, lists of the input, and whatever else is tabulated for want of a vector form.

use super::cells::{by_width, raw, Cell, Slice, NONE, UNKNOWN};
use super::faults::failed_cell;
use super::graph::{Class, Id, ONE, ZERO};
use super::loads::Source;
use super::numbers::exponent;
use super::stored::{Storage, Stored};
use super::trace::{Constant, Shape, Term, Tracer};
use super::Bounds;
use crate::base::{Map, Result, Vectors};

/// The most values of an expression that are tabulated.
const MAX_TABULATED: u128 = 1 << 22;

/// A source, with what its cells may be.
#[derive(Clone, Copy)]
pub(crate) struct Readable {
    pub source: usize,
    /// The cell of `none`.
    pub least: i64,
    /// Those of the other cells; for reals, of their sizes.
    pub bounds: Bounds,
    pub has_none: bool,
    /// Whether some may be the `failed_cell`.
    pub has_failed: bool,
}

impl Readable {
    /// Of cells that are all numbers.
    pub fn plain(source: usize, least: i64, bounds: Bounds) -> Self {
        Readable { source, least, bounds, has_none: false, has_failed: false }
    }
}

/// The sources so far: by their address and length, and by their values.
#[derive(Default)]
pub(super) struct Sources {
    borrowed: Map<(usize, usize), Readable>,
    tabulated: Map<Vec<i64>, Readable>,
}

impl Source for [i64] {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        (place < self.len()).then(|| (0, i64::slice(self)))
    }
}

/// `Readable::bounds`, by looking.
pub(crate) fn survey(cells: Slice, is_real: bool, vectors: Vectors) -> Bounds {
    #[inline(always)]
    fn of<C: Cell>(cells: &[C], kept: i64) -> (i64, i64) {
        let values = cells.iter().map(|&cell| if raw(cell) <= C::LEAST + 1 { 0 } else { raw(cell) & kept });
        values.fold((0, 0), |(low, high), value| (value.min(low), value.max(high)))
    }
    let (low, high) = vectors.run(
        #[inline(always)]
        || by_width!(cells, cells => of(cells, if is_real { i64::MAX } else { -1 })),
    );
    Bounds::new(low, high)
}

impl<'a> Tracer<'a> {
    /// The cells of something that stays where it is, known by `address`.
    pub(crate) fn borrowed<S: Source + 'a>(
        &self,
        address: (usize, usize),
        source: impl FnOnce() -> S,
        about: impl FnOnce() -> (i64, Bounds),
    ) -> Readable {
        *self.sources.borrow_mut().borrowed.entry(address).or_insert_with(|| {
            let (least, bounds) = about();
            Readable { has_none: true, ..Readable::plain(self.graph().source(source()), least, bounds) }
        })
    }

    /// The value whose first cell is at a place, and whose others follow `stride` apart.
    pub(crate) fn read(&self, cells: Readable, storage: Storage, place: Term, stride: usize) -> Term {
        let cases = self.graph().cases(place.id());
        if let Some((condition, [then, otherwise])) = cases {
            let read = |place| Ok(self.read(cells, storage, Term::int(place), stride));
            return self.choose(Term::int(condition), &|| read(then), &|| read(otherwise));
        }
        let (mut items, mut present, has_none) = (Vec::new(), ONE, storage.is_maybe && cells.has_none);
        for part in 0..storage.cells {
            let place = self.add(place, self.of((part * stride) as i64));
            let loaded = self.graph().load(cells.source, cells.least, has_none, place.id(), self.on.get());
            let Some(cell) = loaded else { return self.fail() };
            if part == 0 && cells.has_failed {
                let has_failed = self.eq(Term::int(cell), self.of(failed_cell(cells.least)));
                self.graph().fault_where(has_failed.id(), self.on.get());
            }
            if part == 0 && has_none {
                present = self.ne(Term::int(cell), self.of(cells.least)).id();
            }
            items.push(Term(match storage.is_real {
                true => Shape::Real(cell, exponent(cells.bounds.high)),
                false => Shape::Int(self.graph().assume(cell, cells.bounds)),
            }));
        }
        let value = if storage.is_list { self.list(&items) } else { items[0] };
        if storage.is_maybe {
            return self.maybe(present, value);
        }
        value
    }

    /// The inverse of `read`, for a table whose cells are guessed to be as `Readable` says.
    pub(crate) fn cells_of(
        &self,
        value: Term,
        storage: Storage,
        Readable { least, bounds, has_none, .. }: Readable,
    ) -> Vec<Id> {
        let ((present, value), none) = (self.open(value), self.of(least));
        if storage.is_maybe && !has_none {
            self.graph().check(present, [1, 1], self.on.get(), true);
        }
        let mut items = if storage.is_list { self.items(value) } else { vec![value] };
        items.resize(storage.cells, Term::int(ZERO));
        let cell = |item: Term| {
            let checked = self.under(present, || {
                if !storage.is_real {
                    let checked = self.graph().check(item.id(), [bounds.low, bounds.high], self.on.get(), true);
                    // If no value could pass, the block ends or no lane has one, and the cell must still be narrow.
                    let may_pass = self.graph().bounds(checked).is_within(bounds.low, bounds.high);
                    return Ok(if may_pass { checked } else { ZERO });
                }
                let real = self.add(self.safe(item), self.of(0.0));
                Ok(real.id())
            });
            let present = if storage.is_maybe && has_none { present } else { ONE };
            self.graph().select(present, checked.unwrap_or(ZERO), none.id())
        };
        let cells: Vec<_> = items.into_iter().map(cell).collect();
        cells.into_iter().map(|cell| self.graph().unless_failed(cell, least)).collect()
    }

    /// An item of a list that outlives the trace.
    pub fn item_of(&self, list: &'a [i64], index: Term) -> Term {
        let index = self.within(index, 0, list.len() as i64 - 1);
        let known = self.graph().value(index.id());
        if let Some(&item) = known.and_then(|index| list.get(index as usize)) {
            return self.of(item);
        } else if list.len() <= 1 << 12 && self.graph().class(index.id()) != Class::Scalar {
            return self.lookup([index], &|[index]| crate::value::item(list, index, Default::default()).copied());
        }
        let vectors = self.graph().run.vectors();
        // A list has no marks, so the least integer is an item like any other.
        let bounds = || if list.contains(&NONE) { Bounds::ANY } else { survey(i64::slice(list), false, vectors) };
        let cells = self.borrowed((list.as_ptr() as usize, list.len()), || list, || (NONE, bounds()));
        self.read(cells, i64::STORAGE, index, 0)
    }

    /// The item at an index that is inside a list of integers in `0..=most`.
    pub(crate) fn listed(&self, list: &[i32], most: i64, index: Term) -> Term {
        let cells = self.borrowed(
            (list.as_ptr() as usize, list.len()),
            || list.to_vec(),
            || (i32::LEAST, Bounds::new(0, most)),
        );
        self.read(cells, i64::STORAGE, index, 0)
    }

    /// Any function of a few integers with small ranges, from a table of its values.
    pub fn lookup<T: Stored + Constant, const N: usize>(
        &self,
        keys: [Term; N],
        value: &dyn Fn([i64; N]) -> Result<T>,
    ) -> Term {
        let bounds = keys.map(|key| self.bounds(key));
        if bounds.iter().all(|key| key.low == key.high) {
            return value(bounds.map(|key| key.low)).map_or_else(|error| self.raise(error), |value| self.of(value));
        }
        self.tabulated(&keys, T::STORAGE, &|keys| {
            value(std::array::from_fn(|key| keys[key])).map_or(UNKNOWN, |value| value.cell(0))
        })
    }

    fn tabulated(&self, keys: &[Term], storage: Storage, cell: &dyn Fn(&[i64]) -> i64) -> Term {
        let bounds: Vec<Bounds> = keys.iter().map(|&key| self.bounds(key)).collect();
        let len = |key: &Bounds| u128::from(key.high.abs_diff(key.low)) + 1;
        let count = bounds.iter().map(len).fold(1, u128::saturating_mul);
        if count > MAX_TABULATED || self.spend(count as usize / 8).is_err() {
            return self.fail();
        }
        let (mut at, mut values): (Vec<i64>, _) = (bounds.iter().map(|key| key.low).collect(), Vec::new());
        for _ in 0..count {
            values.push(cell(&at));
            for (at, key) in at.iter_mut().zip(&bounds).rev() {
                *at = if *at == key.high { key.low } else { *at + 1 };
                if *at != key.low {
                    break;
                }
            }
        }
        let place = keys.iter().zip(&bounds).fold(Term::int(ZERO), |place, (&own, key)| {
            self.add(self.mul(place, self.of(len(key) as i64)), self.sub(own, self.of(key.low)))
        });
        let has_failed = self.graph().sound.is_some() && values.contains(&UNKNOWN);
        // A window has room for 32 cells.
        values.resize(values.len() + 32, UNKNOWN);
        // The same cells may be integers in one place and reals in another.
        values.push(UNKNOWN - i64::from(storage.is_real));
        let cells = *self.sources.borrow_mut().tabulated.entry(values).or_insert_with_key(|values| {
            let graph = &mut *self.graph();
            let bounds = survey(i64::slice(values), storage.is_real, graph.run.vectors());
            let marked =
                values.iter().map(|&value| if has_failed && value == UNKNOWN { failed_cell(NONE) } else { value });
            let (source, least) = match !storage.is_real && i32::holds(bounds.low) && i32::holds(bounds.high) {
                true => (graph.source(marked.map(i32::narrow).collect::<Vec<_>>()), i32::LEAST),
                false => (graph.source(marked.collect::<Vec<_>>()), NONE),
            };
            Readable { source, least, bounds, has_none: true, has_failed }
        });
        self.read(cells, storage, place, 0)
    }
}
