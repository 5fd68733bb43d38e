//! The best path where the moves form a cycle: Dijkstra's method.

use crate::algebra::{Answer, Ranked, Semiring, NO_PATH};
use crate::base::Stack;
use crate::engine::{Attempt, Task};
use crate::state::Index;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A move that makes a path better makes the cycle through `on_cycle` an error.
pub(super) fn shortest(task: &Task, on_cycle: &[u64]) -> Attempt<Answer> {
    let (model, run, ring) = (task.model, task.run, Ranked(task.model.goal));
    let (mut states, mut distances) = (Index::new(model.words, run)?, Stack::new(run)?);
    let (mut queue, mut queue_lease, mut charged) = (BinaryHeap::new(), run.lease(0)?, 0);
    let (mut moves, mut reached, mut best) = (model.start_moves(run)?, ring.one(), NO_PATH);
    loop {
        for (key, weight) in moves.iter() {
            let (number, new) = states.insert(key)?;
            if new {
                distances.push(NO_PATH)?;
            }
            let distance = ring.mul(&reached, &ring.weight(weight));
            if distance < distances[number] {
                distances[number] = distance;
                queue.push(Reverse((distance, number)));
            }
        }
        if queue.len() > charged {
            queue_lease.grow(64 * (queue.len() - charged) as u128)?;
            charged = queue.len();
        }
        let mut popped = std::iter::from_fn(|| queue.pop());
        let Some(Reverse((distance, number))) = popped.find(|Reverse((at, number))| *at == distances[*number]) else {
            return Ok(ring.answer(&best));
        };
        reached = distance;
        run.tick(None)?;
        if let Some(weight) = (model.accept)(states.key(number))? {
            ring.extend(&mut best, &distance, weight);
        }
        model.expand(states.key(number), 0, &mut moves)?;
        task.visit(moves.iter().len())?;
        if moves.iter().any(|(_, weight)| model.goal.improves(weight)) {
            return Err(model.cycle(on_cycle).into());
        }
    }
}
