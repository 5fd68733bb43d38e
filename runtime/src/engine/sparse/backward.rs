//! Backward values for any model: a total for each reachable state, filled in from the end.

use super::order::{distances, sources_first, Distance};
use crate::algebra::{Mass, Ranked, ScaledSum, Semiring, Truth};
use crate::base::{Result, Stack};
use crate::engine::{Attempt, Backward, BackwardValues, Checkpoints, Measure, Recompute, Task};
use crate::state::{Edge, Graph, Index};
use crate::value::Count;
use std::rc::Rc;

pub(super) fn of_game<'a>(task: &'a Task) -> Attempt<BackwardValues<'a>> {
    let (mut graph, mut wins) = (Graph::new(task.model, true, task.run)?, Stack::new(task.run)?);
    let order = sources_first(&mut graph, task)?.expect("a cycle in a game is an error");
    wins.fill_to(order.len(), false)?;
    for &state in order.iter().rev() {
        wins[state as usize] = graph.edges(state, 0)?.iter().any(|&(target, _)| !wins[target as usize]);
    }
    Ok(Box::new(move |key: &[u64], _| Ok(graph.states.find(key).filter(|&state| wins[state]).map(|_| 1.into()))))
}

/// With `steady`, the moves are the same at every step.
pub(super) fn of_paths<'a>(task: &'a Task, steady: bool, measure: Measure) -> Attempt<BackwardValues<'a>> {
    let graph = Graph::new(task.model, steady, task.run)?;
    match measure {
        Measure::Reach => in_ring(Truth, graph, task),
        Measure::Mass if task.model.goal.counts() => in_ring(Mass, graph, task),
        Measure::Mass => in_ring(ScaledSum { is_chance: true }, graph, task),
        Measure::Goal => in_ring(Ranked(task.model.goal), graph, task),
    }
}

fn in_ring<'a, S: Semiring + 'a>(ring: S, mut graph: Graph<'a>, task: &'a Task) -> Attempt<BackwardValues<'a>> {
    let (model, mut totals) = (task.model, Stack::new(task.run)?);
    if task.steps.is_some() {
        let steps = task.step_count()? as usize;
        let source = Stepped::new(ring, graph, steps, task)?;
        for &state in source.members[steps].iter() {
            totals.push(model.ended(ring, source.graph.states.key(state as usize))?)?;
        }
        let mut layers = Checkpoints::new(source, totals, steps, task.run)?;
        return Ok(Box::new(move |key: &[u64], step: usize| {
            let (Stepped { graph, members, .. }, totals) = layers.get(step)?;
            let rank = graph.states.find(key).and_then(|state| members[step].binary_search(&(state as u32)).ok());
            Ok(rank.and_then(|rank| ring.answer(&totals[rank]).0))
        }));
    }
    let Some(order) = sources_first(&mut graph, task)? else {
        return Ok(Box::new(Cyclic {
            distances: distances(&mut graph, true)?,
            states: graph.states,
            ring: Ranked(model.goal),
        }));
    };
    totals.fill_to(order.len(), ring.zero())?;
    for &state in order.iter().rev() {
        let mut total = model.ended(ring, graph.states.key(state as usize))?;
        for &(target, weight) in graph.edges(state, 0)? {
            ring.extend(&mut total, &totals[target as usize], weight);
        }
        totals.lease.grow(S::heap_bytes(&total) as u128)?;
        totals[state as usize] = total;
    }
    let states = graph.states;
    Ok(Box::new(move |key: &[u64], _| Ok(states.find(key).and_then(|state| ring.answer(&totals[state]).0))))
}

struct Cyclic<'a> {
    states: Index<'a>,
    distances: Stack<'a, Distance>,
    ring: Ranked,
}

impl Backward for Cyclic<'_> {
    fn rest(&mut self, key: &[u64], _: usize) -> Result<Option<Count>> {
        Ok(self.states.find(key).and_then(|state| self.ring.answer(&self.distances[state].0).0))
    }

    fn has_cycles(&self) -> bool {
        true
    }

    fn moves_left(&self, key: &[u64]) -> usize {
        self.states.find(key).map_or(0, |state| self.distances[state].1)
    }
}

struct Stepped<'a, S> {
    ring: S,
    graph: Graph<'a>,
    /// The states after each number of moves, in order. A layer's totals are in the same order.
    members: Vec<Rc<Stack<'a, u32>>>,
    /// For each state, a note that is good while one layer is made.
    marks: Stack<'a, u32>,
}

impl<'a, S: Semiring> Stepped<'a, S> {
    fn new(ring: S, mut graph: Graph<'a>, steps: usize, task: &Task) -> Attempt<Self> {
        let (mut members, mut marks) = (Vec::<Rc<Stack<u32>>>::new(), Stack::new(graph.run)?);
        for mark in 1..=steps as u32 + 1 {
            let mut layer = Stack::new(graph.run)?;
            let mut reach = |&(target, _): &Edge| {
                marks.fill_to(target as usize + 1, 0)?;
                let is_new = std::mem::replace(&mut marks[target as usize], mark) != mark;
                if is_new {
                    layer.push(target)
                } else {
                    Ok(())
                }
            };
            match members.last() {
                None => graph.starts.iter().try_for_each(reach)?,
                Some(before) => {
                    for &state in before.iter() {
                        let edges = graph.edges(state, members.len() - 1)?;
                        task.visit(edges.len())?;
                        edges.iter().try_for_each(&mut reach)?;
                    }
                }
            }
            layer.sort_unstable();
            let repeated = members.iter().rev().take(2).find(|earlier| earlier[..] == layer[..]).cloned();
            members.push(repeated.unwrap_or_else(|| Rc::new(layer)));
        }
        Ok(Stepped { ring, graph, members, marks })
    }
}

impl<'a, S: Semiring> Recompute for Stepped<'a, S> {
    type Layer = Stack<'a, S::Value>;

    fn before(&mut self, step: usize, after: &Self::Layer) -> Result<Self::Layer> {
        (0..).zip(self.members[step + 1].iter()).for_each(|(rank, &state)| self.marks[state as usize] = rank);
        let mut totals = Stack::new(self.graph.run)?;
        for &state in self.members[step].iter() {
            let mut total = self.ring.zero();
            for &(target, weight) in self.graph.edges(state, step)? {
                self.ring.extend(&mut total, &after[self.marks[target as usize] as usize], weight);
            }
            totals.lease.grow(S::heap_bytes(&total) as u128)?;
            totals.push(total)?;
        }
        Ok(totals)
    }

    fn bytes(totals: &Self::Layer) -> usize {
        std::mem::size_of_val(&totals[..]) * 3 / 2 + totals.iter().map(S::heap_bytes).sum::<usize>()
    }
}
