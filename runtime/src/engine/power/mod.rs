//! The `power` plan: a huge number of identical steps, in time that grows with the digits of that number.
//!
//! `lumping` shrinks the graph of the reachable states. Modulo p its totals follow a linear `recurrence`; for any
//! other goal, `matrix` squares it.

mod graph;
mod lumping;
mod matrix;
mod recurrence;

use crate::algebra::{Answer, Goal};
use crate::base::{Result, Run};
use crate::state::Model;
use crate::value::Count;
use graph::{Edge, Graph};

/// A graph with the weight of ending in each state.
struct Chain {
    starts: Vec<Edge>,
    moves: Vec<Vec<Edge>>,
    endings: Vec<Option<i64>>,
}

impl Chain {
    fn edges(&self) -> f64 {
        self.moves.iter().map(|moves| moves.len() + 1).sum::<usize>() as f64
    }
}

/// The binary digits of a count, highest first.
fn digits(steps: &Count) -> Vec<bool> {
    let limbs = steps.parts().1;
    let digits = limbs.iter().rev().flat_map(|limb| (0..64).rev().map(move |bit| limb >> bit & 1 != 0));
    digits.skip_while(|digit| !digit).collect()
}

/// `None` where taking the steps one by one is quicker.
pub(crate) fn power(model: &Model, steps: &Count, run: &Run) -> Result<Option<Answer>> {
    let (limit, digits) = (steps.to_i64().map_or(f64::INFINITY, |steps| steps as f64), digits(steps));
    let ((mut graph, starts), mut spans) = (Graph::new(model, run)?, Vec::new());
    let (mut depth, mut depth_end) = (0.0, graph.states.count());
    while spans.len() < graph.states.count() {
        if spans.len() == depth_end {
            (depth, depth_end) = (depth + 1.0, graph.states.count());
        }
        // No path leaves a state this deep, so an error in its moves would not be the spec's.
        if depth >= limit || graph.states.count() as f64 > 16.0 * limit {
            return Ok(None);
        }
        run.tick(None)?;
        spans.push(graph.list(spans.len(), 0)?);
    }
    let _copies = run.lease(48 * graph.edges.len() as u128 + 128 * spans.len() as u128)?;
    let chain = |endings| Chain {
        starts: graph.edges[starts.clone()].to_vec(),
        moves: spans.iter().map(|span| graph.edges[span.clone()].to_vec()).collect(),
        endings,
    };
    let endings: Vec<_> = (0..spans.len()).map(|state| (model.accept)(graph.states.key(state))).collect();
    let lumped = lumping::lump(chain(endings.iter().map(|ending| *ending.as_ref().unwrap_or(&None)).collect()), run)?;
    let (states, failure) = (lumped.moves.len() as f64, endings.iter().find_map(|ending| ending.as_ref().err()));
    let (work, bytes) = match model.goal {
        Goal::CountMod(_) => (2.0 * states * (lumped.edges() + states * digits.len() as f64), 16.0 * lumped.edges()),
        _ => (16.0 * states.powi(3) * digits.len() as f64, 64.0 * states * states),
    };
    if work > limit * graph.edges.len() as f64 && !run.probes().eager {
        return Ok(None);
    }
    run.announce("power", Some([states, work, bytes]))?;
    if let Some(failure) = failure {
        let failing = chain(endings.iter().map(|ending| ending.is_err().then_some(0)).collect());
        if matrix::total(&lumping::lump(failing, run)?, Goal::Any, &digits, run)?.truth() {
            return Err(failure.clone());
        }
    }
    match model.goal {
        Goal::CountMod(p) => recurrence::term(&lumped, p, &digits, run).map(|term| Some(Answer(Some(term.into())))),
        goal => matrix::total(&lumped, goal, &digits, run).map(Some),
    }
}
