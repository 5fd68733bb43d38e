//! Lists the accepted paths, best first.
//!
//! The queue holds unfinished paths, each ranked by the best whole path that it can become. Taking one out puts back
//! only its next sibling and its first child. Among equals the newest comes first, so where all paths are equal, as in
//! a count, this is a depth-first search in the order of the bindings and holds one path at a time.

use super::path::Maker;
use super::walk::Walk;
use super::Sink;
use crate::algebra::{Goal, Ranked, Semiring};
use crate::base::{Lease, Result, Run};
use crate::engine::{Measure, Problem, Task};
use crate::state::Details;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::rc::Rc;

/// A whole path's `Ranked` total, and then its delay. With no `steps`, a cycle of weight 0 would put
/// endless paths before the first that ends; so a move that stays in its state is a delay, and where there are longer
/// cycles every move is.
type Rank = (i128, usize);

struct Branch {
    rank: Rank,
    weight: i64,
    /// Where its key is in the fork's `keys`; `None` ends the path.
    target: Option<usize>,
}

/// An unfinished path, and the ways to go on, best first.
struct Fork<'a> {
    from: Option<Place<'a>>,
    /// So far: the number of states, their total, and the moves that stayed.
    len: usize,
    spent: i128,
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
    ring: Ranked,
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
        let (room, ring, has_cycles) = (self.run.lease(256)?, self.ring, self.walk.has_cycles());
        let mut fork = Fork { from, len: 0, spent: ring.one(), stays: 0, branches: Vec::new(), keys: Vec::new(), room };
        let mut key = &[][..];
        if let Some(from) = &fork.from {
            (fork.len, fork.spent, key) = (
                from.fork.len + 1,
                ring.mul(&from.fork.spent, &ring.weight(from.branch().weight)),
                from.key(self.words).unwrap_or(key),
            );
            fork.stays = from.branch().rank.1;
        }
        let may_stay = self.walk.steps.is_none();
        self.walk.choices(key, fork.len, |choice| {
            let rest = choice.target.map_or(ring.one(), |_| ring.of_answer(&choice.rest));
            let sum = ring.mul(&ring.mul(&fork.spent, &ring.weight(choice.weight)), &rest);
            let stays = fork.stays + usize::from(may_stay && choice.target == Some(key));
            let rank = (sum, if has_cycles { fork.len + choice.moves_left } else { stays });
            fork.room.grow(2 * (std::mem::size_of::<Branch>() + 8 * self.words) as u128)?;
            fork.branches.push(Branch { rank, weight: choice.weight, target: choice.target.map(|_| fork.keys.len()) });
            fork.keys.extend(choice.target.unwrap_or(&[]));
            Ok(true)
        })?;
        fork.branches.sort_unstable_by(|a, b| (&a.rank, a.target).cmp(&(&b.rank, b.target)));
        // Rounding must not move the best way on from its parent's rank, or tied paths would be taken breadth first.
        if let (Some(from), Some(best)) = (&fork.from, fork.branches.first().map(|best| best.rank.0)) {
            let least = from.branch().rank.0;
            for Branch { rank, .. } in &mut fork.branches {
                rank.0 = if rank.0 == best { least } else { rank.0.max(least) };
            }
        }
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
    let walk = Walk::new(task, details, if goal.adds() { Measure::Reach } else { Measure::Goal })?;
    let ring = Ranked(if goal.adds() { Goal::Any } else { goal });
    let search = Search { walk, ring, words: problem.model.words, queue: BinaryHeap::new(), queued: 0, run };
    search.run(&Maker::new(problem, details, run)?, sink)
}
