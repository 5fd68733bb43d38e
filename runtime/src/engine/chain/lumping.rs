//! Merges the states that have the same future, such as mirror images, and drops those that have none.

use super::Chain;
use crate::base::{Map, Result, Run};
use crate::state::Edge;

/// A long chain is told apart one state to a round, and is not worth that.
const MAX_ROUNDS: usize = 256;

pub fn lump(mut chain: Chain, run: &Run) -> Result<Chain> {
    drop_dead_ends(&mut chain);
    let (mut class, mut classes) = (vec![0; chain.moves.len()], 0);
    for _ in 0..MAX_ROUNDS {
        run.tick(None)?;
        let (mut numbers, mut members) = (Map::default(), Vec::new());
        let refined = chain.moves.iter().enumerate().map(|(state, moves)| {
            let mut future: Vec<_> = moves.iter().map(|edge| (class[edge.0 as usize], edge.1)).collect();
            future.sort_unstable();
            *numbers.entry((class[state], chain.endings[state], future)).or_insert_with(|| {
                members.push(state);
                members.len() - 1
            })
        });
        class = refined.collect();
        if std::mem::replace(&mut classes, members.len()) == members.len() {
            let merged = |edges: &[Edge]| edges.iter().map(|edge| (class[edge.0 as usize] as u32, edge.1)).collect();
            return Ok(Chain {
                starts: merged(&chain.starts),
                moves: members.iter().map(|&state| merged(&chain.moves[state])).collect(),
                endings: members.iter().map(|&state| chain.endings[state]).collect(),
            });
        }
    }
    Ok(chain)
}

fn drop_dead_ends(chain: &mut Chain) {
    let mut sources = vec![Vec::new(); chain.moves.len()];
    for (state, moves) in chain.moves.iter().enumerate() {
        moves.iter().for_each(|edge| sources[edge.0 as usize].push(state));
    }
    let mut live = vec![false; sources.len()];
    let mut waiting: Vec<usize> = (0..live.len()).filter(|&state| chain.endings[state].is_some()).collect();
    while let Some(state) = waiting.pop() {
        live[state] = true;
        waiting.append(&mut sources[state]);
    }
    chain.moves.iter_mut().chain([&mut chain.starts]).for_each(|edges| edges.retain(|edge| live[edge.0 as usize]));
}
