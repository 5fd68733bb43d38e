//! Tables that refer to each other: the entries that they are computing on demand, and the turn to a faster way.
//!
//! A definition calls for the entries that it reads. Past a small depth the calls unwind, and are taken up again from
//! an explicit stack, so that no chain of entries can overflow the thread's own.

use super::demand::Partial;
#[cfg(not(bitdp_without = "lanes"))]
use super::slices::Slices;
use super::trial::{Approach, Calls, InPart, Outlook, Trial, Way};
use super::{Axis, Dense, Recurrence};
use crate::base::{declined, ErrorKind, Map, Result, Run, Stack};
use std::cell::{Cell, OnceCell, RefCell};

const MAX_DEPTH: usize = 64;

thread_local! {
    // The definitions that are running on this thread, of all groups.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// One entry of one table of a group, by its key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Task {
    pub table: usize,
    pub(super) key: u64,
}

/// The `table` of the task that fills the whole group.
pub const WHOLE_GROUP: usize = usize::MAX;

/// Runs a task on the table that it names. It is given itself, for the entries that the definition reads.
#[derive(Clone, Copy)]
pub struct Fill<'a> {
    pub run: &'a dyn Fn(Task, Fill) -> Result<()>,
}

pub struct Group<'a> {
    /// The entries that have been called for and have no value yet, each by the one before it.
    pending: RefCell<Stack<'a, Task>>,
    /// How many may be pending before they are searched for a cycle, and the entry that closes one.
    unsearched: Cell<usize>,
    cyclic: Cell<Option<Task>>,
    /// Whether the error in hand only unwinds the calls.
    is_unwinding: Cell<bool>,
    is_over: Cell<bool>,
    /// The reads so far, and how many end the trial.
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) reads: Cell<u64>,
    /// How many entries have been called for from outside the group.
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) callers: Cell<u64>,
    #[cfg(not(bitdp_without = "dense"))]
    budget: Cell<u64>,
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) trial: Cell<Trial>,
    /// The entry that the trial has not finished, while the group is filled in part.
    #[cfg(not(bitdp_without = "dense"))]
    wanted: Cell<Option<Task>>,
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) whole: OnceCell<Dense<'a>>,
    #[cfg(not(bitdp_without = "lanes"))]
    pub(super) slices: Slices<'a>,
    pub(super) run: &'a Run<'a>,
}

impl<'a> Group<'a> {
    pub fn new(approach: Approach, run: &'a Run) -> Result<Self> {
        let (pending, (cyclic, is_unwinding, is_over)) = (RefCell::new(Stack::new(run)?), Default::default());
        #[cfg(not(bitdp_without = "dense"))]
        let approach = if run.probes().fallback { Approach::Never } else { approach };
        #[cfg(not(bitdp_without = "dense"))]
        let trial = Trial { approach, ..Trial::OVER }.into();
        Ok(Group {
            pending,
            unsearched: MAX_DEPTH.into(),
            cyclic,
            is_unwinding,
            is_over,
            #[cfg(not(bitdp_without = "dense"))]
            reads: 0.into(),
            #[cfg(not(bitdp_without = "dense"))]
            callers: 0.into(),
            #[cfg(not(bitdp_without = "dense"))]
            budget: u64::MAX.into(),
            #[cfg(not(bitdp_without = "dense"))]
            trial,
            #[cfg(not(bitdp_without = "dense"))]
            wanted: None.into(),
            #[cfg(not(bitdp_without = "dense"))]
            whole: OnceCell::new(),
            #[cfg(not(bitdp_without = "lanes"))]
            slices: Slices::default(),
            run,
        })
    }

    #[cfg(not(bitdp_without = "dense"))]
    pub fn in_part(self, in_part: InPart) -> Self {
        if !self.run.probes().scalar && !self.run.probes().fallback {
            self.trial.set(Trial { in_part, ..self.trial.get() });
        }
        self
    }

    /// Names the axes that no read changes.
    #[cfg(not(bitdp_without = "lanes"))]
    pub fn apart(mut self, axes: &'static [usize]) -> Self {
        self.slices.apart = axes;
        self
    }

    /// The axes of the whole group, or of the slice that it wants.
    #[cfg(not(bitdp_without = "lanes"))]
    pub fn narrowed<const N: usize>(&self, axes: [Axis; N]) -> [Axis; N] {
        self.slices.narrowed(axes)
    }

    pub fn wants_part(&self) -> bool {
        self.wanted.get().is_some()
    }

    /// The cells of the group, in the way that was chosen. Batches leave theirs in the tables, which are in the
    /// recurrence's order, and so decline.
    #[cfg(not(bitdp_without = "lanes"))]
    pub fn fill<'t>(&self, recurrence: &Recurrence<'t>, tables: &[Partial]) -> Result<Dense<'a>>
    where
        'a: 't,
    {
        match (self.wanted.get(), self.trial.get().way) {
            (Some(_), Way::Pair(pair)) => recurrence.fill_pair(pair, self.run),
            (Some(Task { table, key }), Way::Batches(most)) => {
                let table = tables.iter().position(|own| own.number == table).ok_or_else(declined)?;
                super::batches::solve(recurrence, tables, (table, key), most, self.run)?;
                self.wanted.set(None);
                Err(declined())
            }
            _ => recurrence.fill(self.run),
        }
    }

    /// Sets the trial for a table with this many entries.
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) fn admit(&self, len: u128, _has_short_keys: bool) {
        #[cfg(not(bitdp_without = "lanes"))]
        if !_has_short_keys {
            self.trial.set(Trial { in_part: Trial::OVER.in_part, ..self.trial.get() });
        }
        self.budget.set(self.trial.get().reads(len, self.run));
    }

    #[cfg(not(bitdp_without = "dense"))]
    pub fn settle(&self, whole: Dense<'a>) -> Result<()> {
        #[cfg(not(bitdp_without = "lanes"))]
        let Some(whole) = self.slices.keep(whole) else {
            return Ok(());
        };
        self.whole.set(whole).map_err(|_| declined())
    }

    /// Ends the trial. The result is there unless the fast plans decline.
    #[cfg(not(bitdp_without = "dense"))]
    pub(super) fn fill_whole(&self, fill: Fill) -> Result<Option<&Dense<'a>>> {
        self.budget.set(u64::MAX);
        self.is_over.set(false);
        if self.trial.replace(Trial::OVER).approach != Approach::Never {
            self.fast_plan(fill, self.run.probes().insist)?;
        }
        Ok(self.whole.get())
    }

    #[cfg(not(bitdp_without = "dense"))]
    fn fast_plan(&self, fill: Fill, insists: bool) -> Result<()> {
        match (fill.run)(Task { table: WHOLE_GROUP, key: 0 }, fill) {
            Err(error) if error.kind() == ErrorKind::Cancelled || insists => Err(error),
            _ => Ok(()),
        }
    }

    /// After a trial that has not finished this entry. If filling in part declines, the trial goes on without that way.
    #[cfg(not(bitdp_without = "dense"))]
    fn go_on(&self, _entry: Task, fill: Fill) -> Result<()> {
        #[cfg(not(bitdp_without = "lanes"))]
        if let mut trial @ Trial { way: Way::Batches(_) | Way::Pair(_), .. } = self.trial.get() {
            self.is_over.set(false);
            self.wanted.set(Some(_entry));
            let outcome = self.fast_plan(fill, false);
            if self.run.probes().insist_on_lanes && self.wants_part() && self.whole.get().is_none() {
                return Err(declined());
            }
            match (self.wanted.take(), trial.way) {
                _ if self.whole.get().is_some() => trial = Trial::OVER,
                (None, _) => self.budget.set(self.reads.get().saturating_add(trial.reads(u128::MAX, self.run).max(1))),
                (Some(_), Way::Pair(_)) => (trial.in_part.masks, trial.way) = (None, Way::Whole),
                (Some(_), _) => (trial.in_part.has_batches, trial.way, trial.is_doubted) = (false, Way::Whole, true),
            }
            self.trial.set(trial);
            return outcome;
        } else if self.trial.get().approach != Approach::Never && self.slices.fill(|| self.fast_plan(fill, false))? {
            self.is_over.set(false);
            return Ok(());
        }
        #[cfg(not(bitdp_without = "lanes"))]
        let trial = self.trial.get();
        let _is_filled = self.fill_whole(fill)?.is_some();
        // With no table to lose to, batches get another turn.
        #[cfg(not(bitdp_without = "lanes"))]
        if !_is_filled && trial.approach != Approach::Never && (trial.is_doubted || trial.in_part.has_batches) {
            let in_part = InPart { has_batches: true, masks: None, ..trial.in_part };
            self.trial.set(Trial { in_part, way: Way::Batches(f64::INFINITY), ..Trial::OVER });
            return self.go_on(_entry, fill);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_on_trial(&self) -> bool {
        self.budget.get() < u64::MAX
    }

    #[inline]
    pub(super) fn needs_review(&self) -> bool {
        self.reads.get() > self.budget.get()
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.pending.borrow().is_empty()
    }

    pub(super) fn end_trial(&self) {
        self.is_over.set(true);
    }

    /// Chooses what follows the trial, which may be more of it.
    #[cfg(not(bitdp_without = "dense"))]
    #[cold]
    pub(super) fn review(&self, outlook: Outlook) {
        let (trial, reads) = (self.trial.get(), self.reads.get());
        let calls = Calls { reads, from_outside: self.callers.get(), pending: self.pending.borrow().len() };
        let way = trial.choice(outlook, calls, self.run);
        self.trial.set(Trial { way, ..trial });
        if way == Way::OneByOne {
            self.budget.set(reads + reads / 4 + 1);
            self.is_over.set(false);
        }
    }

    /// Computes the last pending entry.
    #[inline]
    fn work(&self, task: Task, fill: Fill) -> Result<()> {
        let depth = DEPTH.with(|depth| depth.replace(depth.get() + 1));
        let outcome = (fill.run)(task, fill);
        DEPTH.with(|own| own.set(depth));
        outcome.map(|()| _ = self.pending.borrow_mut().pop())
    }

    /// Whether a call for this entry closes a cycle.
    #[inline]
    pub(super) fn closes_cycle(&self, task: Task) -> bool {
        self.cyclic.get() == Some(task) && self.cyclic.take().is_some()
    }

    /// Computes an entry, or else fills the tables whole.
    #[inline]
    pub(super) fn compute(&self, task: Task, fill: Fill) -> Result<()> {
        let is_first = self.is_idle();
        self.pending.borrow_mut().push(task)?;
        if is_first {
            #[cfg(not(bitdp_without = "dense"))]
            self.callers.set(self.callers.get() + 1);
            return self.drain(fill);
        } else if self.is_over.get() || DEPTH.with(Cell::get) >= MAX_DEPTH {
            self.is_unwinding.set(true);
            return Err(declined());
        }
        self.work(task, fill)
    }

    /// A cycle makes the pending entries repeat. Those from the first repeat on are dropped, so that its caller runs
    /// again, and reports it.
    fn find_cycle(&self) -> Result<()> {
        let (pending, mut seen) = (&mut *self.pending.borrow_mut(), Map::default());
        if pending.len() >= self.unsearched.get() {
            let _room = self.run.lease(48 * pending.len() as u128)?;
            self.unsearched.set(8 * pending.len());
            if let Some(repeat) = pending.iter().position(|&task| seen.insert(task, ()).is_some()) {
                self.cyclic.set(Some(pending[repeat]));
                self.unsearched.set(MAX_DEPTH);
                pending.truncate(repeat);
            }
        }
        Ok(())
    }

    fn drain(&self, fill: Fill) -> Result<()> {
        let outcome = loop {
            let last = self.pending.borrow().last().copied().filter(|_| !self.is_over.get());
            match last.map(|task| self.work(task, fill)) {
                Some(Ok(())) => {}
                Some(Err(_)) if self.is_unwinding.take() => {
                    if let Err(error) = self.find_cycle() {
                        break Err(error);
                    }
                }
                outcome => break outcome.unwrap_or(Ok(())),
            }
        };
        #[cfg(not(bitdp_without = "dense"))]
        let unfinished = self.pending.borrow().first().copied();
        self.pending.borrow_mut().truncate(0);
        self.cyclic.set(None);
        #[cfg(not(bitdp_without = "dense"))]
        let outcome = outcome.and_then(|()| unfinished.map_or(Ok(()), |entry| self.go_on(entry, fill)));
        outcome
    }
}
