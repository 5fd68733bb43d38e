//! Depth-first search that gives each state a value from the values of its moves' targets.

use super::shortest::shortest;
use crate::algebra::{Answer, Goal, Pass, Semiring};
use crate::base::{Result, Run, Stack};
use crate::engine::{Attempt, Task};
use crate::state::{invalid_start, Index, Model, Moves};

/// A state on the search path. Its moves are the entries from `first` on; those before `next` are done.
#[derive(Clone, Copy)]
struct Frame {
    state: usize,
    first: usize,
    next: usize,
}

struct Search<'a, V> {
    states: Index<'a>,
    /// `None` while the state is on the search path.
    values: Stack<'a, Option<V>>,
    /// The moves of the states on the path. Once a target has a value, its number replaces its key's first word.
    moves: Moves<'a>,
}

/// The value of a state, from its key and the number and weight of each of its moves.
type Combine<'a, V> = &'a mut dyn FnMut(&[u64], &mut dyn Iterator<Item = (&V, i64)>) -> Result<V>;

impl<'a, V> Search<'a, V> {
    fn new(model: &Model, run: &'a Run) -> Result<Self> {
        let moves = Moves::new(model.words, run)?;
        Ok(Search { states: Index::new(model.words, run)?, values: Stack::new(run)?, moves })
    }

    /// The value of `start`, or else the number of a state on a cycle. A target whose value is `decisive`, with
    /// so many states found, ends its source's search early.
    fn value_of(
        &mut self,
        task: &Task,
        start: &[u64],
        combine: Combine<V>,
        decisive: impl Fn(&V, usize) -> bool,
    ) -> Attempt<std::result::Result<&V, usize>> {
        let (model, words, run) = (task.model, task.model.words, task.run);
        let mut path = Stack::<Frame>::new(run)?;
        let (root, new) = self.states.insert(start)?;
        let mut entering = new.then_some(root);
        loop {
            if let Some(state) = entering.take() {
                if state % 1024 == 0 {
                    run.tick(None)?;
                }
                self.values.push(None)?;
                let first = self.moves.entries.len();
                model.moves.append(self.states.key(state), 0, &mut self.moves)?;
                task.visit((self.moves.entries.len() - first) / (words + 1))?;
                path.push(Frame { state, first, next: first })?;
            }
            let Some(frame) = path.last_mut() else { return Ok(self.values[root].as_ref().ok_or(root)) };
            while frame.next < self.moves.entries.len() {
                let (target, new) = self.states.insert(&self.moves.entries[frame.next..][..words])?;
                if new {
                    entering = Some(target);
                    break;
                }
                let Some(value) = &self.values[target] else { return Ok(Err(target)) };
                self.moves.entries[frame.next] = target as u64;
                frame.next += words + 1;
                if decisive(value, self.states.count()) {
                    self.moves.entries.truncate(frame.next);
                }
            }
            if entering.is_none() {
                let Frame { state, first, .. } = *frame;
                let done = self.moves.entries[first..].chunks_exact(words + 1);
                let mut targets =
                    done.filter_map(|entry| Some((self.values[entry[0] as usize].as_ref()?, entry[words] as i64)));
                self.values[state] = Some(combine(self.states.key(state), &mut targets)?);
                self.moves.entries.truncate(first);
                path.pop();
            }
        }
    }
}

pub(super) fn paths(task: &Task) -> Attempt<Answer> {
    let goal = task.model.goal;
    goal.evaluate(&mut Acyclic(task))?.or_else(|on_cycle| match goal {
        Goal::Min | Goal::Any | Goal::Valued(_) if goal.allows_cycles() => shortest(task, &on_cycle),
        _ => Err(task.model.cycle(&on_cycle).into()),
    })
}

struct Acyclic<'a>(&'a Task<'a>);

impl Pass for Acyclic<'_> {
    /// The answer, or else the key of a state on a cycle.
    type Output = Attempt<std::result::Result<Answer, Vec<u64>>>;
    const STARTS_NARROW: bool = false;

    fn evaluate<S: Semiring>(&mut self, ring: S) -> Self::Output {
        let (task, model, run) = (self.0, self.0.model, self.0.run);
        let (mut search, mut heap, mut total) = (Search::new(model, run)?, run.lease(0)?, ring.zero());
        let mut combine = |key: &[u64], targets: &mut dyn Iterator<Item = (&S::Value, i64)>| {
            let mut total = model.ended(ring, key)?;
            targets.for_each(|(paths, weight)| ring.extend(&mut total, paths, weight));
            if S::heap_bytes(&total) > 0 {
                heap.grow(S::heap_bytes(&total) as u128)?;
            }
            Ok(total)
        };
        for (start, weight) in model.start_moves(run)?.iter() {
            match search.value_of(task, start, &mut combine, |_, _| false)? {
                Ok(paths) => ring.extend(&mut total, paths, weight),
                Err(state) => return Ok(Err(search.states.key(state).to_vec())),
            }
        }
        Ok(Ok(ring.answer(&total)))
    }
}

/// `game` and `grundy`. After the first `thorough` positions one winning move settles a position, and a cycle behind
/// its other moves is missed.
pub(super) fn game(task: &Task, thorough: usize) -> Attempt<Answer> {
    let (model, run) = (task.model, task.run);
    let starts = model.start_moves(run)?;
    let (start, _) = starts.iter().next().ok_or_else(|| invalid_start(model.at))?;
    let grundy = model.goal == Goal::Grundy;
    let mut combine = |_: &[u64], targets: &mut dyn Iterator<Item = (&u32, i64)>| {
        let mut values = targets.map(|(&value, _)| i64::from(value));
        Ok(if grundy { crate::value::mex(values.collect()) as u32 } else { u32::from(values.any(|value| value == 0)) })
    };
    let mut search = Search::new(model, run)?;
    match search.value_of(task, start, &mut combine, |&value, states| value == 0 && states > thorough && !grundy)? {
        Ok(&value) if grundy => Ok(Answer::of(i64::from(value))),
        Ok(&value) => Ok(Answer::from_truth(value != 0)),
        Err(state) => Err(model.cycle(search.states.key(state)).into()),
    }
}
