//! Takes the steps, each by the product of its kind.

use super::listing::Listing;
use super::product::{Layer, Product};
use super::StepKind;
use crate::algebra::{Answer, Arrive, Ring};
use crate::base::{Map, Result, Run};
use crate::state::Model;

const MAX_KINDS: usize = 1 << 12;
/// A step pays if it reaches one in this many of the known states. Those it passes over beyond that are waste.
const USEFUL_SHARE: usize = 32;
const MAX_WASTE: usize = 1 << 24;

/// Holds no totals, so that a walk can go on in another ring.
pub(super) struct Walk<'a> {
    model: &'a Model<'a>,
    run: &'a Run<'a>,
    listing: Listing<'a>,
    starts: Product<'a>,
    kind: Option<StepKind<'a>>,
    kinds: Map<String, Product<'a>>,
    /// The next to take. Step -1 leads from the origin to the starts.
    step: i64,
    steps: i64,
    waste: usize,
}

impl<'a> Walk<'a> {
    pub fn new(model: &'a Model, steps: i64, kind: Option<StepKind<'a>>, run: &'a Run) -> Result<Self> {
        let (mut listing, mut starts) = (Listing::new(model, run)?, Product::new(run)?);
        model.start_moves(run)?.number(&mut listing.states, |target, weight| starts.add(0, target as u32, weight))?;
        Ok(Walk { model, run, listing, starts, kind, kinds: Map::default(), step: -1, steps, waste: 0 })
    }

    /// `None` if the walk gives up, or the ring overflows.
    pub fn answer<R: Ring>(&mut self, ring: R, layer: &mut Layer<'a, R::Value>) -> Result<Option<Answer>> {
        let (model, mut total) = (self.model, ring.zero());
        let arrived = self.arrivals(ring, layer, &mut |key, paths| model.finish(ring, key, paths, &mut total))?;
        Ok((arrived && !ring.overflowed()).then(|| ring.answer(total)))
    }

    /// Gives up, and says so, if most states turn up at only a few steps, so that a product over all of them is wasted.
    /// It also stops before a step that overflows, and leaves `layer` right.
    pub fn arrivals<R: Ring>(&mut self, ring: R, layer: &mut Layer<'a, R::Value>, arrive: Arrive<R>) -> Result<bool> {
        let (run, mut next) = (self.run, Layer::new(self.run)?);
        while self.step < self.steps {
            let step = self.step;
            run.tick(Some(step.max(0) as f64 / self.steps.max(1) as f64))?;
            let reached = layer.reached.iter().filter(|&&reached| reached).count();
            self.waste = (self.waste + layer.reached.len()).saturating_sub(USEFUL_SHARE * reached);
            if reached == 0 {
                break;
            } else if self.waste > MAX_WASTE {
                return Ok(false);
            }
            let _large_counts = run.lease(3 * layer.totals.iter().map(R::heap_bytes).sum::<usize>() as u128)?;
            let mut passing = Product::new(run)?;
            let product = if step < 0 {
                &self.starts
            } else {
                // Moves are kept from a kind's second turn on, since many kinds have only one.
                let kinds = &mut self.kinds;
                let kept = match self.kind.map_or(Some(String::new()), |kind| kind(step).ok()) {
                    Some(text) if kinds.contains_key(&text) => kinds.get_mut(&text),
                    Some(text) if kinds.len() < MAX_KINDS => kinds.insert(text, Product::new(run)?).and(None),
                    _ => None,
                };
                let product = kept.unwrap_or(&mut passing);
                product.list(&layer.reached, step, &mut self.listing)?;
                product
            };
            next.reset(ring.zero(), self.listing.states.count())?;
            product.apply(ring, layer, &mut next);
            if ring.overflowed() {
                return Ok(false);
            }
            std::mem::swap(layer, &mut next);
            self.step += 1;
        }
        let mut reached = layer.totals.iter().enumerate().filter(|&(state, _)| layer.reached[state]);
        reached.try_for_each(|(state, paths)| arrive(self.listing.states.key(state), paths)).map(|()| true)
    }
}
