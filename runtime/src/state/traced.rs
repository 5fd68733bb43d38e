//! The moves of many states at once, as a program for vector lanes. Each lane has one key.

use super::details::{Form, Parts};
use super::lister::{Batch, LANES};
use crate::base::{declined, Map, Result, Run, Stack};
use crate::batch::{
    by_width, Bounds, Cell, Graph, Host, Program, Readable, Slice, SliceMut, Stored, Term, Tracer, Width, Worker, HOST,
};
use std::cell::RefCell;

/// The fewest states of a block, and the most moves that it may have.
const FEWEST_LANES: usize = 8;
const MAX_ROWS: usize = 1 << 16;
/// What a search takes for a move that is listed in lanes, and for each of their operations.
const TRACED_SECONDS: (f64, f64) = (2e-9, 3e-10);
const FUEL: usize = 1 << 20;
/// A trace that takes more operations for a lane is of loops whose turns are mostly idle.
const MAX_WORK: f64 = 6000.0;

/// Traces the moves out of a state at a step, and gives each to the `Targets`.
type Moves<'a> = &'a dyn Fn(&Tracer<'a>, &[Term], Term, &Targets<'_, 'a>) -> Result<()>;

type Condition<'a> = &'a dyn Fn(&Tracer<'a>, &[Term]) -> Result<Term>;

pub struct TracedMoves<'a> {
    pub parts: &'a dyn Parts,
    pub words: usize,
    pub run: &'a Run<'a>,
    pub valid: Condition<'a>,
    pub moves: Moves<'a>,
    /// For a search that asks it of every state. Otherwise it declines.
    pub accept: Condition<'a>,
}

/// Hides the lifetime of a trace, so that a model can be lent for a shorter one.
pub trait Compile {
    /// For the steps `first..=last`, of which a block's is its parameter. Each move appends a row: the lane of its
    /// source if that is wanted, its weight unless all have the one that is returned, and the words of its target's key.
    fn compile(&self, first: i64, last: i64, has_sources: bool) -> Result<(Program<'_>, Option<i64>)>;
    /// Each state that is accepted appends its lane.
    fn compile_endings(&self) -> Result<Program<'_>>;
    /// Whether a program reads keys as cells of 32 bits. It finds each word of them `LANES` after the last.
    fn is_narrow(&self) -> bool;
}

/// The nodes of a move's words, and that of the lanes that make it.
type Row = (Vec<Option<usize>>, usize);

pub struct Targets<'t, 'a> {
    traced: &'t TracedMoves<'a>,
    forms: &'t [Form],
    source: Option<Term>,
    /// Unless weights are appended: the one that the moves so far have, if there have been any.
    common: Option<std::cell::Cell<Option<i64>>>,
    rows: RefCell<Map<Row, ()>>,
}

/// Adds to each word the bits that its fields take, unless one is too wide for a lane.
fn note_bits(form: &Form, ones: &mut [i64]) -> Option<()> {
    match form.field() {
        Ok((field, ..)) => (field.ones >> 62 == 0).then(|| ones[field.word] |= (field.ones << field.shift) as i64),
        Err(items) => items.iter().try_for_each(|item| note_bits(item, ones)),
    }
}

fn unpacked(lanes: &Tracer, form: &Form, key: &[Term]) -> Term {
    match form.field() {
        Ok((field, low, high)) => {
            let offset =
                lanes.and(lanes.shr(key[field.word], lanes.of(i64::from(field.shift))), lanes.of(field.ones as i64));
            lanes.add(lanes.assume(offset, 0, high.wrapping_sub(low)), lanes.of(low))
        }
        Err(items) => lanes.list(&items.iter().map(|item| unpacked(lanes, item, key)).collect::<Vec<_>>()),
    }
}

/// Adds a value to a key, and to `holds` that it is inside its type.
fn pack(lanes: &Tracer, form: &Form, value: Term, key: &mut [Term], holds: &mut Term) {
    match form.field() {
        Ok((field, low, high)) => {
            let is_inside = lanes.and(lanes.le(lanes.of(low), value), lanes.le(value, lanes.of(high)));
            let offset = lanes.sub(lanes.assume(value, low, high), lanes.of(low));
            key[field.word] = lanes.or(key[field.word], lanes.shl(offset, lanes.of(i64::from(field.shift))));
            *holds = lanes.and(*holds, is_inside);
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
        let (mut key, mut holds) = (vec![lanes.of(0); self.traced.words], lanes.of(true));
        self.forms.iter().zip(parts).for_each(|(form, &part)| pack(lanes, form, part, &mut key, &mut holds));
        let parts: Vec<_> = self.forms.iter().zip(parts).map(|(form, &part)| inside(lanes, form, part)).collect();
        lanes.when(lanes.both(holds, &|| (self.traced.valid)(lanes, &parts)), &|| {
            let weight = weight()?;
            let own = lanes.graph().value(weight.id());
            if self
                .common
                .as_ref()
                .is_some_and(|common| own.is_none() || common.replace(own).is_some_and(|last| Some(last) != own))
            {
                return lanes.spend(usize::MAX);
            }
            let first = [self.source, Some(weight).filter(|_| self.common.is_none())];
            let row: Vec<_> =
                first.into_iter().chain(key.iter().copied().map(Some)).map(|term| term.map(Term::id)).collect();
            // With no source, a row only says that a state is reached, so a second one says nothing.
            if self.source.is_some() || self.rows.borrow_mut().insert((row.clone(), lanes.on.get()), ()).is_none() {
                lanes.graph().append(&row, lanes.on.get());
            }
            Ok(())
        })
    }
}

impl<'a> TracedMoves<'a> {
    /// With each lane's number, and the parts of its state.
    fn tracer(&self) -> Result<(Tracer<'a>, Term, Vec<Term>)> {
        let (forms, ones) = (self.parts.forms(), self.ones().ok_or_else(declined)?);
        let lanes = Tracer::new(Graph::new(std::iter::once(0..LANES), 0, self.run)?, FUEL);
        let least = if self.is_narrow() { i32::LEAST } else { i64::LEAST };
        let source = Term::int(lanes.graph().by_lane(|lane| lane as i32));
        let word = |(word, &ones): (usize, &i64)| {
            let keys = Readable::plain(HOST, least, Bounds::new(0, ones));
            lanes.read(keys, i64::STORAGE, lanes.add(source, lanes.of((word * LANES) as i64)), 0)
        };
        let key: Vec<_> = ones.iter().enumerate().map(word).collect();
        let parts: Vec<_> = forms.iter().map(|form| unpacked(&lanes, form, &key)).collect();
        Ok((lanes, source, parts))
    }

    fn ones(&self) -> Option<Vec<i64>> {
        let mut ones = vec![0; self.words];
        note_bits(&Form::List(self.parts.forms()), &mut ones).map(|()| ones)
    }
}

impl Compile for TracedMoves<'_> {
    fn compile_endings(&self) -> Result<Program<'_>> {
        let (lanes, source, parts) = self.tracer()?;
        let is_accepted = (self.accept)(&lanes, &parts)?;
        lanes.graph().append(&[Some(source.id())], is_accepted.id());
        lanes.finish().and_then(Program::new)
    }

    fn is_narrow(&self) -> bool {
        self.ones().is_some_and(|ones| ones.into_iter().all(i32::holds))
    }

    fn compile(&self, first: i64, last: i64, has_sources: bool) -> Result<(Program<'_>, Option<i64>)> {
        let trace = |common: Option<std::cell::Cell<_>>| {
            let ((lanes, source, parts), forms) = (self.tracer()?, self.parts.forms());
            let step = Term::int(lanes.graph().parameter(0, first, last));
            let targets = Targets {
                traced: self,
                forms: &forms,
                source: has_sources.then_some(source),
                common,
                rows: RefCell::default(),
            };
            (self.moves)(&lanes, &parts, step, &targets)?;
            Ok((lanes.finish().and_then(Program::new)?, targets.common.and_then(|common| common.get())))
        };
        let (program, weight) = trace(Some(None.into())).or_else(|_: crate::base::Error| trace(None))?;
        (program.work(LANES) <= MAX_WORK * LANES as f64).then_some((program, weight)).ok_or_else(declined)
    }
}

/// The program of a model's moves, or of its endings.
pub(super) struct Listing<'a> {
    program: Program<'a>,
    /// That of every move, if the program gives none.
    weight: Option<i64>,
    is_narrow: bool,
    /// The operations of a block with no lanes, and of one with all.
    work: [f64; 2],
}

/// What a batch keeps between its runs of the program.
#[derive(Default)]
pub(super) struct InLanes {
    worker: Worker,
    narrow: Vec<i32>,
    wide: Vec<i64>,
}

struct Rows<'b, 'a> {
    keys: Slice<'b>,
    columns: &'b mut [Stack<'a, i64>],
}

impl Host for Rows<'_, '_> {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        (place < by_width!(self.keys, keys => keys.len())).then_some((0, self.keys))
    }

    fn cells(&mut self, slot: usize) -> SliceMut<'_> {
        Width::Word(&mut self.columns[slot])
    }
}

/// Keys as cells, word by word.
#[inline(always)]
fn spread<'c, C: Cell>(keys: &[u64], words: usize, cells: &'c mut Vec<C>) -> Slice<'c> {
    cells.resize(words * LANES, C::default());
    for (word, cells) in cells.chunks_mut(LANES).enumerate() {
        match words {
            1 => cells.iter_mut().zip(keys).for_each(|(cell, &key)| *cell = C::wrap(key as i64)),
            _ => {
                cells.iter_mut().zip(keys.chunks_exact(words)).for_each(|(cell, key)| *cell = C::wrap(key[word] as i64))
            }
        }
    }
    C::slice(cells)
}

impl<'a> Listing<'a> {
    /// Those of the moves and of the endings.
    pub fn both(traced: &'a dyn Compile, last: i64, has_sources: bool) -> [Option<Self>; 2] {
        let programs = [traced.compile(0, last, has_sources), traced.compile_endings().map(|program| (program, None))];
        programs.map(|own| {
            let (program, weight) = own.ok()?;
            let work = [0, LANES].map(|lanes| program.work(lanes));
            Some(Listing { program, weight, is_narrow: traced.is_narrow(), work })
        })
    }

    /// How many states make a block, if about this many are wanted.
    pub fn lanes(&self, wanted: usize) -> usize {
        wanted.next_multiple_of(256).min(LANES).min((MAX_ROWS / self.program.rows.max(1)).next_multiple_of(16).max(16))
    }

    /// `None` if the states are few, or a lane fails, which scalar code will explain.
    pub fn list(&self, keys: &[u64], step: i64, batch: &mut Batch) -> Option<()> {
        let (Batch { columns, lanes: InLanes { worker, narrow, wide }, .. }, program) = (&mut *batch, &self.program);
        let (words, run) = (columns.len() - 2, columns[0].lease.run);
        let count = Some(keys.len() / words).filter(|&count| count >= FEWEST_LANES || run.probes().eager)?;
        columns.iter_mut().try_for_each(|column| column.fill_to(program.room(count), 0)).ok()?;
        let keys = run.vectors().run_scalar(
            #[inline(always)]
            || if self.is_narrow { spread(keys, words, narrow) } else { spread(keys, words, wide) },
        );
        batch.len = program.run(&[step], count, worker, &mut Rows { keys, columns }).ok()?;
        self.weight.into_iter().for_each(|weight| batch.columns[1][..batch.len].fill(weight));
        let work = self.work[0] + (self.work[1] - self.work[0]) * count as f64 / LANES as f64;
        batch.seconds = batch.len as f64 * TRACED_SECONDS.0 + work * TRACED_SECONDS.1;
        Some(())
    }
}
