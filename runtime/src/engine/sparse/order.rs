//! The whole graph of a model with no `steps`, in an order that follows its moves. Only queries need it.

use super::search::{game, paths};
use crate::algebra::{Goal, Ranked, Semiring, Valuation, NO_PATH};
use crate::base::{Result, Stack};
use crate::engine::{Arrive, Attempt, Forward, Task};
use crate::state::Graph;
use crate::value::real::to_bits;
use crate::value::{big_to_int, Scaled};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The best rank of a path, and the fewest moves that have it.
pub(super) type Distance = (i128, usize);

/// Finds every state of a model with no `steps`, and gives an order in which no move goes back, if there is one.
/// The cycles that leave the aggregate without a value are errors, so the others have no move that makes a path better.
pub(super) fn sources_first<'a>(graph: &mut Graph<'a>, task: &Task) -> Attempt<Option<Stack<'a, u32>>> {
    let (mut entering, mut order) = (Stack::<u32>::new(graph.run)?, Stack::new(graph.run)?);
    let (mut state, mut done, mut stays) = (0, 0, false);
    entering.fill_to(graph.states.count(), 0)?;
    while (state as usize) < graph.states.count() {
        let edges = graph.edges(state, 0)?;
        task.visit(edges.len())?;
        for &(target, _) in edges {
            entering.fill_to(target as usize + 1, 0)?;
            entering[target as usize] += u32::from(target != state);
            stays |= target == state;
        }
        state += 1;
    }
    (0..state).filter(|&state| entering[state as usize] == 0).try_for_each(|state| order.push(state))?;
    while let Some(&state) = order.get(done) {
        for &(target, _) in graph.edges(state, 0)?.iter().filter(|edge| edge.0 != state) {
            entering[target as usize] -= 1;
            if entering[target as usize] == 0 {
                order.push(target)?;
            }
        }
        done += 1;
    }
    if done < entering.len() || stays {
        (if task.model.goal.is_game() { game(task, usize::MAX) } else { paths(task) })?;
    }
    Ok((done == entering.len()).then_some(order))
}

/// Where the moves form a cycle: each state's distance from the starts or, `backwards`, to an ending.
pub(super) fn distances<'a>(graph: &mut Graph<'a>, backwards: bool) -> Result<Stack<'a, Distance>> {
    let (mut edges, mut distances, mut queue) = (Stack::new(graph.run)?, Stack::new(graph.run)?, BinaryHeap::new());
    let ring = Ranked(graph.model.goal);
    for state in 0..graph.states.count() as u32 {
        for &(target, weight) in graph.edges(state, 0)? {
            edges.push(if backwards { (target, state, weight) } else { (state, target, weight) })?;
        }
        if backwards {
            queue.extend(
                (graph.model.accept)(graph.states.key(state as usize))?
                    .map(|weight| Reverse(((ring.weight(weight), 0), state))),
            );
        }
    }
    if !backwards {
        queue.extend(graph.starts.iter().map(|&(start, weight)| Reverse(((ring.weight(weight), 0), start))));
    }
    edges.sort_unstable();
    distances.fill_to(graph.states.count(), (NO_PATH, 0))?;
    let _room = graph.run.lease(48 * (queue.len() + edges.len()) as u128)?;
    while let Some(Reverse(((sum, moves), state))) = queue.pop() {
        if distances[state as usize].0 == NO_PATH {
            graph.run.tick(None)?;
            distances[state as usize] = (sum, moves);
            let own = edges[edges.partition_point(|edge| edge.0 < state)..].iter().take_while(|edge| edge.0 == state);
            queue.extend(
                own.map(|&(_, next, weight)| Reverse(((ring.mul(&sum, &ring.weight(weight)), moves + 1), next))),
            );
        }
    }
    Ok(distances)
}

pub(super) struct InOrder<'a>(pub &'a Task<'a>);

impl Forward for InOrder<'_> {
    const STARTS_NARROW: bool = false;

    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()> {
        let (model, run) = (self.0.model, self.0.run);
        let (mut graph, mut totals) = (Graph::new(model, true, run)?, Stack::new(run)?);
        let order = sources_first(&mut graph, self.0)?;
        totals.fill_to(graph.states.count(), ring.zero())?;
        if let Some(order) = order {
            graph
                .starts
                .iter()
                .for_each(|&(start, weight)| ring.extend(&mut totals[start as usize], &ring.one(), weight));
            for &state in order.iter() {
                let paths = totals[state as usize].clone();
                totals.lease.grow(S::heap_bytes(&paths) as u128)?;
                for &(target, weight) in graph.edges(state, 0)? {
                    ring.extend(&mut totals[target as usize], &paths, weight);
                }
            }
        } else {
            for (total, (rank, _)) in totals.iter_mut().zip(distances(&mut graph, false)?.iter()) {
                let best = Ranked(model.goal).answer(rank).count();
                *total = ring.weight(match model.goal {
                    Goal::Valued(Valuation::Likeliest) => to_bits(Scaled::of_answer(&best).real(model.at)?),
                    _ => big_to_int(&best, model.at)?,
                });
            }
        }
        Ok(totals.iter().enumerate().try_for_each(|(state, paths)| arrive(graph.states.key(state), paths))?)
    }
}
