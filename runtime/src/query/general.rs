//! The guides that work for any model: a total for each reachable state, filled in from the end.

use super::graph::{Distance, Edge, Graph};
use super::rings::{Mass, Reach};
use crate::algebra::{Best, Ring, NO_PATH};
use crate::base::{Result, Run, Stack};
use crate::engine::{Backwards, Checkpoints, Guide, Measure, Problem};
use crate::state::Index;
use crate::value::Count;
use std::rc::Rc;

pub(super) fn guide<'a>(problem: &'a Problem, measure: Measure, run: &'a Run) -> Result<Box<dyn Guide + 'a>> {
    run.announce("sparse", None)?;
    match measure {
        Measure::Reach => in_ring(Reach, problem, run),
        Measure::Mass => in_ring(Mass, problem, run),
        Measure::Best { sign } => in_ring(Best { sign: sign.into() }, problem, run),
    }
}

fn in_ring<'a, R: Ring + 'a>(ring: R, problem: &'a Problem, run: &'a Run) -> Result<Box<dyn Guide + 'a>> {
    let mut graph = Graph::new(problem.model, problem.steady, run)?;
    if let Some(steps) = problem.steps.and_then(Count::to_i64) {
        let mut source = Stepped::new(ring, graph, steps as usize)?;
        let last = source.last()?;
        return Ok(Box::new(Checkpoints::new(source, last, steps as usize, run)?));
    }
    let Some(order) = graph.sources_first()? else {
        return Ok(Box::new(Cyclic { distances: graph.distances(true)?, states: graph.states }));
    };
    let mut totals = Stack::new(run)?;
    totals.fill_to(order.len(), ring.zero())?;
    for &state in order.iter().rev() {
        let mut total = ending(ring, &graph, state)?;
        for &(target, weight) in graph.moves(state, 0)? {
            ring.extend(&mut total, &totals[target as usize], weight);
        }
        totals.lease.grow(R::heap_bytes(&total) as u128)?;
        totals[state as usize] = total;
    }
    Ok(Box::new(Acyclic { ring, states: graph.states, totals }))
}

fn ending<R: Ring>(ring: R, graph: &Graph, state: u32) -> Result<R::Value> {
    let mut total = ring.zero();
    graph.model.finish(ring, graph.states.key(state as usize), &ring.one(), &mut total).map(|()| total)
}

struct Acyclic<'a, R: Ring> {
    ring: R,
    states: Index<'a>,
    totals: Stack<'a, R::Value>,
}

impl<R: Ring> Guide for Acyclic<'_, R> {
    fn rest(&mut self, key: &[u64], _: usize) -> Result<Option<Count>> {
        Ok(self.states.find(key).and_then(|state| self.ring.answer(self.totals[state].clone()).0))
    }
}

struct Cyclic<'a> {
    states: Index<'a>,
    distances: Stack<'a, Distance>,
}

impl Guide for Cyclic<'_> {
    fn rest(&mut self, key: &[u64], _: usize) -> Result<Option<Count>> {
        Ok(self.states.find(key).map(|state| self.distances[state].0).filter(|&sum| sum != NO_PATH).map(Count::wide))
    }

    fn has_cycles(&self) -> bool {
        true
    }

    fn moves_left(&self, key: &[u64]) -> usize {
        self.states.find(key).map_or(0, |state| self.distances[state].1)
    }
}

struct Stepped<'a, R> {
    ring: R,
    graph: Graph<'a>,
    /// The states after each number of moves, in order. A layer's totals are in the same order.
    members: Vec<Rc<Stack<'a, u32>>>,
    /// For each state, a note that is good while one layer is made.
    marks: Stack<'a, u32>,
}

impl<'a, R: Ring> Stepped<'a, R> {
    fn new(ring: R, mut graph: Graph<'a>, steps: usize) -> Result<Self> {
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
                Some(before) => before
                    .iter()
                    .try_for_each(|&state| graph.moves(state, members.len() - 1)?.iter().try_for_each(&mut reach))?,
            }
            layer.sort_unstable();
            let repeated = members.iter().rev().take(2).find(|earlier| earlier[..] == layer[..]).cloned();
            members.push(repeated.unwrap_or_else(|| Rc::new(layer)));
        }
        Ok(Stepped { ring, graph, members, marks })
    }

    fn last(&mut self) -> Result<Stack<'a, R::Value>> {
        let (mut totals, states) = (Stack::new(self.graph.run)?, &self.members[self.members.len() - 1]);
        states.iter().try_for_each(|&state| totals.push(ending(self.ring, &self.graph, state)?))?;
        Ok(totals)
    }
}

impl<'a, R: Ring> Backwards for Stepped<'a, R> {
    type Layer = Stack<'a, R::Value>;

    fn before(&mut self, step: usize, after: &Self::Layer) -> Result<Self::Layer> {
        (0..).zip(self.members[step + 1].iter()).for_each(|(rank, &state)| self.marks[state as usize] = rank);
        let mut totals = Stack::new(self.graph.run)?;
        for &state in self.members[step].iter() {
            let mut total = self.ring.zero();
            for &(target, weight) in self.graph.moves(state, step)? {
                self.ring.extend(&mut total, &after[self.marks[target as usize] as usize], weight);
            }
            totals.lease.grow(R::heap_bytes(&total) as u128)?;
            totals.push(total)?;
        }
        Ok(totals)
    }

    fn bytes(totals: &Self::Layer) -> usize {
        std::mem::size_of_val(&totals[..]) * 3 / 2 + totals.iter().map(R::heap_bytes).sum::<usize>()
    }
}

impl<R: Ring> Guide for Checkpoints<Stepped<'_, R>> {
    fn rest(&mut self, key: &[u64], step: usize) -> Result<Option<Count>> {
        let (Stepped { ring, graph, members, .. }, totals) = self.get(step)?;
        let rank = graph.states.find(key).and_then(|state| members[step].binary_search(&(state as u32)).ok());
        Ok(rank.and_then(|rank| ring.answer(totals[rank].clone()).0))
    }
}
