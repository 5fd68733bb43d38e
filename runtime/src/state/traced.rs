//! The moves of many states at once, as a program for vector lanes. Each lane has one key.

use super::details::{Form, Parts};
use crate::base::{declined, Result, Run};
use crate::batch::{Bounds, Graph, Program, Readable, Stored, Term, Tracer, HOST};
use std::cell::Cell;

/// The most states of a block.
pub(super) const LANES: usize = 1024;
/// A larger trace is of loops whose turns are mostly idle.
const FUEL: usize = 1 << 17;

/// Traces the moves out of a state at a step, and gives each to the `Targets`.
type Moves<'a> = &'a dyn Fn(&Tracer<'a>, &[Term], Term, &Targets<'_, 'a>) -> Result<()>;

pub struct TracedMoves<'a> {
    pub parts: &'a dyn Parts,
    pub bits: usize,
    pub run: &'a Run<'a>,
    pub valid: &'a dyn Fn(&Tracer<'a>, &[Term]) -> Result<Term>,
    pub moves: Moves<'a>,
}

/// Hides the lifetime of a trace, so that a model can be lent for a shorter one.
pub trait Compile {
    /// For the steps `first..=last`, of which a block's is its parameter. It stores each move's key, or -1, and weight.
    fn compile(&self, first: i64, last: i64) -> Result<Program<'_>>;
}

pub struct Targets<'t, 'a> {
    traced: &'t TracedMoves<'a>,
    forms: &'t [Form],
    count: Cell<usize>,
}

fn unpacked(lanes: &Tracer, form: &Form, key: Term) -> Term {
    match form.field() {
        Ok((shift, low, high)) => {
            let ones = Bounds::new(0, high.wrapping_sub(low).max(0)).ones * i64::from(low < high);
            let offset = lanes.and(lanes.shr(key, lanes.of(shift)), lanes.of(ones));
            lanes.add(lanes.assume(offset, 0, high.wrapping_sub(low)), lanes.of(low))
        }
        Err(items) => lanes.list(&items.iter().map(|item| unpacked(lanes, item, key)).collect::<Vec<_>>()),
    }
}

/// Adds a value to a key, and to `holds` that it is inside its type.
fn pack(lanes: &Tracer, form: &Form, value: Term, key: &mut Term, holds: &mut Term) {
    match form.field() {
        Ok((shift, low, high)) => {
            let is_inside = lanes.and(lanes.le(lanes.of(low), value), lanes.le(value, lanes.of(high)));
            let offset = lanes.sub(lanes.assume(value, low, high), lanes.of(low));
            (*key, *holds) = (lanes.or(*key, lanes.shl(offset, lanes.of(shift))), lanes.and(*holds, is_inside));
        }
        Err(forms) => {
            let items = lanes.items(value);
            *holds = lanes.and(*holds, lanes.of(items.len() == forms.len()));
            forms.iter().zip(items).for_each(|(form, item)| pack(lanes, form, item, key, holds));
        }
    }
}

/// The value, for use only where it is inside its type.
fn inside(lanes: &Tracer, form: &Form, value: Term) -> Term {
    match form.field() {
        Ok((_, low, high)) => lanes.assume(value, low, high),
        Err(forms) => {
            let items = forms.iter().zip(lanes.items(value)).map(|(form, item)| inside(lanes, form, item));
            lanes.list(&items.collect::<Vec<_>>())
        }
    }
}

impl<'a> Targets<'_, 'a> {
    /// A move to the state with these parts, in the lanes that are on and in which that is valid.
    pub fn push(&self, lanes: &Tracer<'a>, parts: &[Term], weight: &dyn Fn() -> Result<Term>) -> Result<()> {
        let (mut key, mut holds) = (lanes.of(0), lanes.of(true));
        self.forms.iter().zip(parts).for_each(|(form, &part)| pack(lanes, form, part, &mut key, &mut holds));
        let parts: Vec<_> = self.forms.iter().zip(parts).map(|(form, &part)| inside(lanes, form, part)).collect();
        lanes.when(lanes.both(holds, &|| (self.traced.valid)(lanes, &parts)), &|| {
            let (weight, target) = (weight()?, lanes.select(lanes.on.get(), key, lanes.of(-1)));
            lanes.graph().store(self.count.replace(self.count.get() + 1), [target.id(), weight.id()], false);
            Ok(())
        })
    }
}

impl Compile for TracedMoves<'_> {
    fn compile(&self, first: i64, last: i64) -> Result<Program<'_>> {
        (self.bits < 63).then_some(()).ok_or_else(declined)?;
        let (lanes, forms) =
            (Tracer::new(Graph::new(std::iter::once(0..LANES), 0, self.run)?, FUEL), self.parts.forms());
        let keys =
            Readable { source: HOST, least: i64::MIN, bounds: Bounds::new(0, (1 << self.bits) - 1), has_none: false };
        let place = Term::int(lanes.graph().by_lane(|lane| lane as i32));
        let (key, step) =
            (lanes.read(keys, i64::STORAGE, place, 0), Term::int(lanes.graph().parameter(0, first, last)));
        let parts: Vec<_> = forms.iter().map(|form| unpacked(&lanes, form, key)).collect();
        let targets = Targets { traced: self, forms: &forms, count: Cell::new(0) };
        (self.moves)(&lanes, &parts, step, &targets)?;
        lanes.finish().map(Program::new)
    }
}
