//! The `transfer` plan: a state's moves are listed once for each kind of step, and a step is a sparse product.

mod graph;

pub(crate) use graph::{Edge, Graph};

use crate::count::{big_to_int, Count};
use crate::error::{ErrorKind, Result};
use crate::memory::Stack;
use crate::model::{Answer, Model};
use crate::ring::{with_ring, Ring};
use crate::run::Run;
use crate::sparse::stepped;
use std::collections::BTreeMap;
use std::ops::Range;

/// All that the moves read of a step, as text. Steps with the same text have the same moves.
pub type StepKind<'a> = &'a dyn Fn(i64) -> Result<String>;

const MAX_KINDS: usize = 1 << 12;
/// Fewer steps than this are quick to take one by one.
const POWER_STEPS: i64 = 256;

/// With no `kind`, every step is the same. A graph that outgrows memory leaves the input to `sparse`.
pub fn transfer(model: &Model, steps: &Count, kind: Option<StepKind>, run: &Run) -> Result<Answer> {
    if kind.is_none() && (*steps >= POWER_STEPS.into() || run.probes().eager) && !run.probes().fallback {
        if let Some(answer) = crate::power::power(model, steps, run)? {
            return Ok(answer);
        }
    }
    run.announce("transfer", None)?;
    let count = big_to_int(steps, model.at)?;
    match with_ring!(model.goal, ring => walk(ring, model, count, kind, run)) {
        Err(error) if error.kind() == ErrorKind::Memory => stepped(model, steps, run),
        result => result,
    }
}

/// The paths of one length, by the state that they end in.
struct Layer<'a, R: Ring> {
    totals: Stack<'a, Option<R::Value>>,
    reached: Stack<'a, u32>,
}

impl<'a, R: Ring> Layer<'a, R> {
    fn new(run: &'a Run) -> Result<Self> {
        Ok(Layer { totals: Stack::new(run)?, reached: Stack::new(run)? })
    }

    #[inline]
    fn receive(&mut self, ring: R, paths: &R::Value, graph: &Graph, edges: Range<usize>) -> Result<()> {
        while self.totals.len() < graph.states.count() {
            self.totals.push(None)?;
        }
        for &Edge { target, weight } in &graph.edges[edges] {
            let total = &mut self.totals[target];
            if total.is_none() {
                self.reached.push(target as u32)?;
            }
            ring.extend(total.get_or_insert_with(|| ring.zero()), paths, weight);
        }
        Ok(())
    }

    fn take(&mut self, rank: usize, ring: R) -> (usize, R::Value) {
        let state = self.reached[rank] as usize;
        (state, self.totals[state].take().unwrap_or_else(|| ring.zero()))
    }
}

/// Where each state's edges are, at one kind of step.
struct Listed<'a> {
    spans: Stack<'a, (u32, u32)>,
}

const UNLISTED: (u32, u32) = (u32::MAX, 0);

impl Listed<'_> {
    #[inline]
    fn edges(&mut self, state: usize, step: i64, graph: &mut Graph) -> Result<Range<usize>> {
        while self.spans.len() <= state {
            self.spans.push(UNLISTED)?;
        }
        if self.spans[state] == UNLISTED {
            let edges = graph.list(state, step)?;
            let end = u32::try_from(edges.end).map_err(|_| self.spans.lease.run.refusal("needs", 0.0))?;
            self.spans[state] = (edges.start as u32, end);
        }
        Ok(self.spans[state].0 as usize..self.spans[state].1 as usize)
    }
}

fn walk<R: Ring>(ring: R, model: &Model, steps: i64, kind: Option<StepKind>, run: &Run) -> Result<Answer> {
    let (mut graph, starts) = Graph::new(model, run)?;
    let (mut layer, mut next, mut kinds) = (Layer::new(run)?, Layer::new(run)?, BTreeMap::new());
    layer.receive(ring, &ring.one(), &graph, starts)?;
    for step in 0..steps {
        let Some(&first) = layer.reached.first() else { break };
        let (count, sample) = (layer.reached.len(), layer.totals[first as usize].as_ref());
        let _large_counts = run.lease(4 * count as u128 * sample.map_or(0, R::heap_bytes) as u128)?;
        // Edges are kept from a kind's second turn on, since many kinds have only one.
        let text = kind.map_or(Some(String::new()), |kind| kind(step).ok());
        let mut listed = match text {
            Some(text) if kinds.contains_key(&text) => kinds.get_mut(&text),
            Some(text) if kinds.len() < MAX_KINDS => kinds.insert(text, Listed { spans: Stack::new(run)? }).and(None),
            _ => None,
        };
        for rank in 0..count {
            if rank % 1024 == 0 {
                run.tick(Some((step as f64 + rank as f64 / count as f64) / steps as f64))?;
            }
            let (state, paths) = layer.take(rank, ring);
            let edges = match &mut listed {
                Some(listed) => listed.edges(state, step, &mut graph)?,
                None => graph.list(state, step)?,
            };
            next.receive(ring, &paths, &graph, edges.clone())?;
            if listed.is_none() {
                graph.edges.truncate(edges.start);
            }
        }
        layer.reached.truncate(0);
        std::mem::swap(&mut layer, &mut next);
    }
    let mut total = ring.zero();
    for rank in 0..layer.reached.len() {
        let (state, paths) = layer.take(rank, ring);
        if let Some(weight) = (model.accept)(graph.states.key(state))? {
            ring.extend(&mut total, &paths, weight);
        }
    }
    Ok(ring.answer(total))
}
