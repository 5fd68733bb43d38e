//! Tables that refer to each other: the entries that they are computing on demand, and the choice to fill them whole.
//!
//! A definition calls for the entries that it reads. Past a small depth the calls unwind, and are taken up again from
//! an explicit stack, so that no chain of entries can overflow the thread's own.

use super::Dense;
use crate::base::{declined, ErrorKind, Map, Result, Run, Stack};
use std::cell::{Cell, OnceCell, RefCell};

/// Tables up to this size are filled at once. A larger one is first read on demand, at least once for this many of its
/// entries, in case that is all that the spec needs.
const SMALL: u128 = 1 << 16;
const TRIAL_SHARE: u128 = 1 << 9;
/// The trial of a transform, whose entries are each about as costly as the whole.
const TRIAL_READS: u64 = 8;
/// More reads from outside than this are likely those of a loop over the table.
const FEW_CALLERS: u64 = 64;
const MAX_DEPTH: usize = 64;
/// The operations that a read takes, and an entry beside its definition: on demand, and in loops.
const READ_WORK: [f64; 2] = [16.0, 6.0];
const ENTRY_WORK: [f64; 2] = [120.0, 6.0];
/// By how much vector lanes are quicker than loops.
const LANES_GAIN: f64 = 12.0;

thread_local! {
    /// The definitions that are running on this thread, of all groups.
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

/// How a group of tables can be filled whole, with about how many operations an entry's definition takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    Never,
    InLoops(f64),
    InLanes(f64),
    /// All at once, for about the cost of a few entries.
    Transform,
}

/// The entries of a table that are computed so far: how many they are, and in how many bits their indices differ.
pub(super) struct Sample {
    pub count: usize,
    pub corner: u32,
    pub len: u128,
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
    pub(super) reads: Cell<u64>,
    /// How many entries have been called for from outside the group.
    callers: Cell<u64>,
    budget: Cell<u64>,
    approach: Cell<Approach>,
    pub(super) whole: OnceCell<Dense<'a>>,
    pub(super) run: &'a Run<'a>,
}

impl<'a> Group<'a> {
    pub fn new(approach: Approach, run: &'a Run) -> Result<Self> {
        let (pending, (cyclic, is_unwinding, is_over, reads, callers, whole)) =
            (RefCell::new(Stack::new(run)?), Default::default());
        let approach = Cell::new(if run.probes().fallback { Approach::Never } else { approach });
        let (unsearched, budget) = (MAX_DEPTH.into(), u64::MAX.into());
        Ok(Group { pending, unsearched, cyclic, is_unwinding, is_over, reads, callers, budget, approach, whole, run })
    }

    /// Sets the trial for a table with this many entries.
    pub(super) fn admit(&self, len: u128) {
        self.budget.set(match self.approach.get() {
            Approach::Never => u64::MAX,
            _ if len <= SMALL => 0,
            Approach::Transform => TRIAL_READS,
            Approach::InLoops(_) | Approach::InLanes(_) => (len / TRIAL_SHARE).try_into().unwrap_or(u64::MAX),
        });
    }

    pub fn settle(&self, whole: Dense<'a>) -> Result<()> {
        self.whole.set(whole).map_err(|_| declined())
    }

    /// Ends the trial. The result is there unless the fast plans decline.
    pub(super) fn fill_whole(&self, fill: Fill) -> Result<Option<&Dense<'a>>> {
        self.budget.set(u64::MAX);
        self.is_over.set(false);
        if self.approach.replace(Approach::Never) != Approach::Never {
            match (fill.run)(Task { table: WHOLE_GROUP, key: 0 }, fill) {
                Err(error) if error.kind() == ErrorKind::Cancelled || self.run.probes().insist => return Err(error),
                _ => {}
            }
        }
        Ok(self.whole.get())
    }

    #[inline]
    pub(super) fn needs_review(&self) -> bool {
        self.reads.get() > self.budget.get()
    }

    /// Ends the trial, unless it is lengthened, for which an export has no room.
    #[cold]
    pub(super) fn review(&self, _sample: impl Fn() -> Sample) {
        self.is_over.set(true);
        #[cfg(not(bitdp_export))]
        self.lengthen_trial(_sample());
    }

    /// Goes on with the trial if finishing on demand looks much the quicker.
    ///
    /// The first entries that a recursion finishes lie in a corner of the table. They fill some power of its size, which
    /// is 1 if all are needed, and the whole is taken to be filled to the same power.
    fn lengthen_trial(&self, Sample { count, corner, len }: Sample) {
        let (cost, gain) = match self.approach.get() {
            _ if self.callers.get() > FEW_CALLERS => return,
            _ if len <= SMALL || self.pending.borrow().len() > count || self.run.probes().eager => return,
            Approach::InLoops(cost) => (cost, 1.0),
            Approach::InLanes(cost) => (cost, LANES_GAIN),
            Approach::Never | Approach::Transform => return,
        };
        let (count, len) = (count as f64 + 1.0, len as f64);
        let needed = len.powf(count.log2() / f64::from(corner).min(len.log2()).max(1.0)).max(count);
        let each = |way: usize| cost + ENTRY_WORK[way] + READ_WORK[way] * self.reads.get() as f64 / count;
        if 2.0 * needed * each(0) < len * each(1) / gain {
            self.budget.set(self.reads.get() + self.reads.get() / 4);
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
        let is_first = self.pending.borrow().is_empty();
        self.pending.borrow_mut().push(task)?;
        if is_first {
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
        let is_unfinished = !self.pending.borrow().is_empty();
        self.pending.borrow_mut().truncate(0);
        self.cyclic.set(None);
        outcome.and_then(|()| if is_unfinished { self.fill_whole(fill).map(drop) } else { Ok(()) })
    }
}
