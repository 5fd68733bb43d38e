//! Lists the accepted paths, best first.
//!
//! The queue holds unfinished paths, each ranked by the best whole path that it can become. Taking one out puts back
//! only its next sibling and its first child. Among equals the newest comes first, so where all paths are equal, as in
//! a count, this is a depth-first search in the order of the bindings and holds one path at a time.

use super::path::Maker;
use super::walk::Walk;
use super::Sink;
use crate::base::{Lease, Result, Run};
use crate::engine::{Measure, Problem, Task};
use crate::state::Details;
use crate::value::Count;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::rc::Rc;

/// A whole path's weight times the measure's sign, and then its delay. With no `steps`, a cycle of weight 0 would put
/// endless paths before the first that ends; so a move that stays in its state is a delay, and where there are longer
/// cycles every move is.
type Rank = (Count, usize);

struct Branch {
    rank: Rank,
    weight: i64,
    /// Where its key is in the fork's `keys`; `None` ends the path.
    target: Option<usize>,
}

/// An unfinished path, and the ways to go on, best first.
struct Fork<'a> {
    from: Option<Place<'a>>,
    /// So far: the number of states, the weights times the sign, and the moves that stayed.
    len: usize,
    spent: Count,
    stays: usize,
    branches: Vec<Branch>,
    keys: Vec<u64>,
    room: Lease<'a>,
}

/// A long path would otherwise be dropped by a recursion as deep.
impl Drop for Fork<'_> {
    fn drop(&mut self) {
        let mut from = self.from.take();
        while let Some(mut fork) = from.and_then(|place| Rc::try_unwrap(place.fork).ok()) {
            from = fork.from.take();
        }
    }
}

#[derive(Clone)]
struct Place<'a> {
    fork: Rc<Fork<'a>>,
    number: usize,
}

impl Place<'_> {
    fn branch(&self) -> &Branch {
        &self.fork.branches[self.number]
    }

    fn key(&self, words: usize) -> Option<&[u64]> {
        self.branch().target.map(|first| &self.fork.keys[first..first + words])
    }
}

/// A place in the queue, with how many came before it.
struct Waiting<'a>(Place<'a>, u64);

impl Ord for Waiting<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(&self.0.branch().rank), self.1).cmp(&(Reverse(&other.0.branch().rank), other.1))
    }
}

impl PartialOrd for Waiting<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Eq for Waiting<'_> {}

struct Search<'a, 'w> {
    walk: Walk<'w>,
    sign: i64,
    words: usize,
    queue: BinaryHeap<Waiting<'a>>,
    queued: u64,
    run: &'a Run<'a>,
}

impl<'a> Search<'a, '_> {
    fn wait(&mut self, place: Place<'a>) {
        if place.number < place.fork.branches.len() {
            self.queued += 1;
            self.queue.push(Waiting(place, self.queued));
        }
    }

    fn fork(&mut self, from: Option<Place<'a>>) -> Result<()> {
        self.run.tick(None)?;
        let (room, sign, has_cycles) = (self.run.lease(256)?, self.sign, self.walk.has_cycles());
        let mut fork =
            Fork { from, len: 0, spent: Count::default(), stays: 0, branches: Vec::new(), keys: Vec::new(), room };
        let mut key = &[][..];
        if let Some(from) = &fork.from {
            (fork.len, fork.spent, key) =
                (from.fork.len + 1, from.fork.spent.clone(), from.key(self.words).unwrap_or(key));
            fork.stays = from.branch().rank.1;
            fork.spent.add_scaled(&from.branch().weight.into(), sign);
        }
        let may_stay = self.walk.steps.is_none();
        self.walk.choices(key, fork.len, |choice| {
            let mut sum = fork.spent.clone();
            if sign != 0 {
                sum.add_scaled(&choice.weight.into(), sign);
                sum.add_scaled(&choice.rest, sign);
            }
            let stays = fork.stays + usize::from(may_stay && choice.target == Some(key));
            let rank = (sum, if has_cycles { fork.len + choice.moves_left } else { stays });
            fork.room.grow(2 * (std::mem::size_of::<Branch>() + 8 * self.words) as u128)?;
            fork.branches.push(Branch { rank, weight: choice.weight, target: choice.target.map(|_| fork.keys.len()) });
            fork.keys.extend(choice.target.unwrap_or(&[]));
            Ok(true)
        })?;
        fork.branches.sort_unstable_by(|a, b| (&a.rank, a.target).cmp(&(&b.rank, b.target)));
        self.wait(Place { fork: Rc::new(fork), number: 0 });
        Ok(())
    }

    fn run(mut self, maker: &Maker, sink: Sink) -> Result<()> {
        self.fork(None)?;
        while let Some(Waiting(place, _)) = self.queue.pop() {
            self.wait(Place { number: place.number + 1, ..place.clone() });
            if place.branch().target.is_some() {
                self.fork(Some(place))?;
                continue;
            }
            let places: Vec<&Place> = std::iter::successors(Some(&place), |place| place.fork.from.as_ref()).collect();
            let keys = places.iter().rev().filter_map(|place| place.key(self.words));
            if !sink(maker.path(keys, places.iter().map(|place| place.branch().weight))) {
                break;
            }
        }
        Ok(())
    }
}

pub(super) fn list(problem: &Problem, details: &Details, run: &Run, sink: Sink) -> Result<()> {
    let (task, goal) = (&Task::new(problem, run), problem.model.goal);
    let walk = Walk::new(task, details, if goal.counts() { Measure::Reach } else { Measure::Goal })?;
    let search =
        Search { walk, sign: goal.sign(), words: problem.model.words, queue: BinaryHeap::new(), queued: 0, run };
    search.run(&Maker::new(problem, details, run)?, sink)
}
