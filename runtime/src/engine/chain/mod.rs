//! The whole graph of a model whose steps repeat.

mod lumping;

pub use lumping::lump;

use super::{require, Attempt, Ending, Task};
use crate::base::{Lease, Map};
use crate::state::{Edge, Graph, Lister};

/// A graph with the ending of each state.
#[derive(Clone)]
pub struct Chain {
    pub starts: Vec<Edge>,
    pub moves: Vec<Vec<Edge>>,
    pub endings: Vec<Ending>,
}

impl Chain {
    pub fn edges(&self) -> f64 {
        self.moves.iter().map(|moves| moves.len() + 1).sum::<usize>() as f64
    }

    pub fn rows(&self) -> usize {
        self.endings.iter().flatten().map(|ending| ending.0 + 1).max().unwrap_or(1)
    }
}

/// Each state that is reached, once for each place in the period at which it is, and its moves.
pub fn list(
    graph: &mut Graph,
    steps: f64,
    period: i64,
    task: &Task,
    room: &mut Lease,
) -> Attempt<(Vec<u32>, Vec<Vec<Edge>>)> {
    let mut states: Vec<u32> = (0..graph.states.count() as u32).collect();
    let mut numbers: Map<(u32, i64), u32> = states.iter().map(|&state| ((state, 0), state)).collect();
    let (mut moves, mut lister, mut depth) = (Vec::<Vec<Edge>>::new(), Lister::new(task.model, period, task.run), 0);
    while moves.len() < states.len() {
        let first = moves.len();
        // No path leaves a state this deep, so an error in its moves would not be the spec's.
        require((depth as f64) < steps, "the states are many for these steps")?;
        room.grow(192 * (states.len() - first) as u128)?;
        let keys: Vec<u64> =
            states[first..].iter().flat_map(|&state| graph.states.key(state as usize)).copied().collect();
        moves.resize(states.len(), Vec::new());
        lister.list(&keys, depth % period, Some(&mut graph.states), &mut |found| {
            room.grow(64 * found.targets.len() as u128)?;
            for (source, state, weight) in found.iter() {
                let target = *numbers.entry((state as u32, (depth + 1) % period)).or_insert(states.len() as u32);
                states.extend((target as usize == states.len()).then_some(state as u32));
                moves[first + source].push((target, weight));
            }
            require(states.len() as f64 <= 16.0 * steps, "the states are many for these steps")?;
            task.spend(found.seconds + found.targets.len() as f64 * super::MOVE_SECONDS)
        })?;
        depth += 1;
    }
    Ok((states, moves))
}
