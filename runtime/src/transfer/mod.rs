//! The `transfer` plan: a state's moves are listed once for each kind of step, and a step is a sparse product.

mod graph;
mod product;

pub(crate) use graph::{Edge, Graph};

use crate::count::{big_to_int, Count};
use crate::error::{ErrorKind, Result};
use crate::model::{Answer, Goal, Model};
use crate::numbering::Map;
use crate::ring::{with_ring, Arrive, Ring, Wide};
use crate::run::Run;
use crate::sparse::stepped;
use product::{Layer, Product};
use std::cell::Cell;

/// All that the moves read of a step, as text. Steps with the same text have the same moves.
pub type StepKind<'a> = &'a dyn Fn(i64) -> Result<String>;

const MAX_KINDS: usize = 1 << 12;
/// A step pays if it reaches one in this many of the known states. Those it passes over beyond that are waste.
const USEFUL_SHARE: usize = 32;
const MAX_WASTE: usize = 1 << 24;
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
    // An exact count is tried in 128 bits first, which is much quicker.
    let overflowed = Cell::new(false);
    let wide = (model.goal == Goal::Count).then(|| walk(Wide(&overflowed), model, count, kind, run));
    let walked = wide
        .filter(|_| !overflowed.get())
        .unwrap_or_else(|| with_ring!(model.goal, ring => walk(ring, model, count, kind, run)));
    match walked {
        Ok(Some(answer)) => Ok(answer),
        Err(error) if error.kind() != ErrorKind::Memory => Err(error),
        _ => stepped(model, steps, run),
    }
}

fn walk<R: Ring>(ring: R, model: &Model, steps: i64, kind: Option<StepKind>, run: &Run) -> Result<Option<Answer>> {
    let mut total = ring.zero();
    let arrived =
        arrivals(ring, model, steps, kind, run, &mut |key, paths| model.finish(ring, key, paths, &mut total))?;
    Ok((arrived && !ring.overflowed()).then(|| ring.answer(total)))
}

/// Gives up, and says so, if most states turn up at only a few steps, so that a product over all of them is wasted.
pub(crate) fn arrivals<R: Ring>(
    ring: R,
    model: &Model,
    steps: i64,
    kind: Option<StepKind>,
    run: &Run,
    arrive: Arrive<R>,
) -> Result<bool> {
    let (mut graph, starts) = Graph::new(model, run)?;
    let (mut layer, mut next, mut kinds) = (Layer::new(run)?, Layer::new(run)?, Map::default());
    layer.reset(ring, graph.states.count())?;
    layer.all_positive = model.goal == Goal::Count;
    for &Edge { target, weight } in &graph.edges[starts] {
        layer.all_positive &= weight == 1;
        ring.extend(&mut layer.totals[target], &ring.one(), weight);
        layer.reached[target] = true;
    }
    let mut waste = 0;
    for step in 0..steps {
        run.tick(Some(step as f64 / steps as f64))?;
        let reached = layer.reached.iter().filter(|&&reached| reached).count();
        waste = (waste + layer.reached.len()).saturating_sub(USEFUL_SHARE * reached);
        if reached == 0 {
            break;
        } else if waste > MAX_WASTE {
            return Ok(false);
        }
        let _large_counts = run.lease(3 * layer.totals.iter().map(R::heap_bytes).sum::<usize>() as u128)?;
        // Moves are kept from a kind's second turn on, since many kinds have only one.
        let mut passing = Product::new(run)?;
        let product = match kind.map_or(Some(String::new()), |kind| kind(step).ok()) {
            Some(text) if kinds.contains_key(&text) => kinds.get_mut(&text),
            Some(text) if kinds.len() < MAX_KINDS => kinds.insert(text, Product::new(run)?).and(None),
            _ => None,
        };
        let product = product.unwrap_or(&mut passing);
        product.list(&layer.reached, step, &mut graph)?;
        next.reset(ring, graph.states.count())?;
        product.apply(ring, &layer, &mut next);
        if ring.overflowed() {
            return Ok(false);
        }
        std::mem::swap(&mut layer, &mut next);
    }
    let mut reached = layer.totals.iter().enumerate().filter(|&(state, _)| layer.reached[state]);
    reached.try_for_each(|(state, paths)| arrive(graph.states.key(state), paths)).map(|()| true)
}
