//! Takes the steps, each by the product of its kind.

use super::product::Product;
use super::Transfer;
use crate::algebra::{Answer, Semiring};
use crate::base::{Map, Result, Stack};
use crate::engine::{require, Arrive, Attempt, Forward, Task};
use crate::state::{Graph, Lister};

/// More steps than this in a row, each of a new kind, are left to `sparse`.
const MAX_SINGLE_TURNS: usize = 72;
const MAX_KINDS: usize = 1 << 12;
/// A step pays if it reaches one in this many of the known states. Those it passes over beyond that are waste.
const USEFUL_SHARE: usize = 32;
const MAX_WASTE: usize = 1 << 24;
/// States that seldom come back are left to `sparse` once they are this many times as many as a step reaches.
const MAX_LAYERS: usize = 6;
/// With more states than this, totals are read from a slower cache.
const CACHED_STATES: usize = 1 << 17;
/// The operations of a step beside those of its moves: in all, and for each known state.
const STEP_WORK: (f64, f64) = (500.0, 3.0);

pub(super) struct Walk<'a> {
    transfer: &'a Transfer<'a>,
    task: &'a Task<'a>,
    graph: Graph<'a>,
    lister: Lister<'a>,
    starts: Product<'a>,
    /// The moves of a step that are not kept, and how many such steps have come in a row.
    passing: Product<'a>,
    single_turns: usize,
    kinds: Map<String, Product<'a>>,
    /// The next to take. Step -1 leads from the origin to the starts.
    step: i64,
    steps: i64,
    waste: usize,
    /// The states that the steps have reached, added up.
    visits: usize,
    /// The last layer that was right before a total overflowed, from which wider numbers go on.
    reached: Option<Stack<'a, Answer>>,
    #[cfg(not(bitdp_export))]
    weigh: Option<Weigh<'a>>,
    #[cfg(not(bitdp_export))]
    phases: Option<super::phases::Phases<'a>>,
}

/// Gives the weight of each label at a step.
#[cfg(not(bitdp_export))]
type Weigh<'a> = &'a dyn Fn(i64, &mut Stack<i64>) -> Attempt<()>;

impl<'a> Walk<'a> {
    pub fn new(transfer: &'a Transfer, task: &'a Task) -> Result<Self> {
        let (steps, graph) = (task.step_count()?, Graph::new(task.model, false, task.run)?);
        let mut starts = Product::new(task.run)?;
        graph.starts.iter().try_for_each(|&(target, weight)| starts.add(0, target, weight))?;
        let lister = Lister::new(task.model, steps, task.run);
        Ok(Walk {
            transfer,
            task,
            graph,
            lister,
            starts,
            passing: Product::new(task.run)?,
            single_turns: 0,
            kinds: Map::default(),
            step: -1,
            steps,
            waste: 0,
            visits: 0,
            reached: None,
            #[cfg(not(bitdp_export))]
            weigh: None,
            #[cfg(not(bitdp_export))]
            phases: super::phases::Phases::new(transfer, steps, task.model.words, task.run),
        })
    }

    /// With the moves of a model that gives labels for weights.
    #[cfg(not(bitdp_export))]
    pub fn labelled(self, model: &'a crate::state::Model, weigh: Weigh<'a>) -> Self {
        Walk { lister: Lister::new(model, self.steps, self.task.run), weigh: Some(weigh), ..self }
    }

    /// Whether the states have grown many, and have for a long time nearly all been new at each step, as when a part
    /// counts the steps. Keeping their moves is then waste.
    fn drifts(&mut self, reached: usize) -> bool {
        self.visits += reached;
        let states = self.graph.states.count();
        states > CACHED_STATES && states > MAX_LAYERS * reached && self.visits < 2 * states
    }

    /// Stops before a step that overflows, and leaves `layer` right.
    fn take_steps<S: Semiring>(&mut self, ring: S, layer: &mut Stack<'a, S::Value>, end: i64) -> Attempt<()> {
        let (task, run, mut next) = (self.task, self.task.run, Stack::new(self.task.run)?);
        let (mut bits, mut weights, zero) = (Stack::new(run)?, Stack::new(run)?, ring.zero());
        while self.step < end {
            let step = self.step;
            run.tick(Some(step.max(0) as f64 / self.steps.max(1) as f64))?;
            #[cfg(not(bitdp_export))]
            bits.truncate(0);
            bits.fill_to(layer.len().div_ceil(64), 0)?;
            let reached = run.vectors().run_scalar(
                #[inline(always)]
                || mark_reached(layer, &zero, &mut bits),
            );
            self.waste = (self.waste + layer.len()).saturating_sub(USEFUL_SHARE * reached);
            if reached == 0 {
                break;
            }
            require(self.waste <= MAX_WASTE && !self.drifts(reached), "most states turn up at only a few steps")?;
            let large_counts = layer.iter().map(S::heap_bytes).sum::<usize>();
            let (_room, mut is_kept) = (run.lease(3 * large_counts as u128)?, false);
            let product = if step < 0 {
                &self.starts
            } else {
                // Moves are kept from a kind's second turn on, since many kinds have only one.
                let kinds = &mut self.kinds;
                let kind = (self.transfer.kind)(step).ok();
                #[cfg(not(bitdp_export))]
                let kind = kind.map(|kind| self.phases.iter().fold(kind, |kind, phases| phases.with_next(kind, step)));
                let kept = match kind {
                    Some(text) if kinds.contains_key(&text) => kinds.get_mut(&text),
                    Some(text) if kinds.len() < MAX_KINDS => kinds.insert(text, Product::new(run)?).and(None),
                    _ => None,
                };
                is_kept = kept.is_some();
                self.single_turns = if is_kept { 0 } else { self.single_turns + 1 };
                require(self.single_turns < MAX_SINGLE_TURNS || run.probes().eager, "the steps all differ")?;
                self.passing.clear();
                let product = kept.unwrap_or(&mut self.passing);
                let sources = product.unlisted(&bits, &self.graph.states, run)?;
                #[cfg(not(bitdp_export))]
                self.phases.iter_mut().try_for_each(|phases| phases.turn_to(step + 1, &mut self.graph.states))?;
                product.list(sources, step, &mut self.lister, &mut self.graph.states, task)?;
                #[cfg(not(bitdp_export))]
                self.weigh.iter().try_for_each(|weigh| weigh(step, &mut weights))?;
                product
            };
            let (states, words) = (self.graph.states.count(), (1 + large_counts / 8 / reached) as f64);
            let words = words * if states > CACHED_STATES { 2.0 } else { 1.0 };
            let [now, later] =
                product.work().map(|work| run.seconds(STEP_WORK.0 + STEP_WORK.1 * states as f64 + work * words));
            task.spend(now)?;
            task.foresee(later, [step + 1, self.steps - step - 1], 4 * states <= 5 * layer.len() && is_kept)?;
            #[cfg(not(bitdp_export))]
            next.truncate(states);
            next.fill_to(states, ring.zero())?;
            product.apply(ring, &weights, layer, &mut next, run)?;
            if ring.overflowed() {
                #[cfg(not(bitdp_export))]
                self.phases.iter_mut().try_for_each(|phases| phases.turn_to(step, &mut self.graph.states))?;
                break;
            }
            std::mem::swap(layer, &mut next);
            self.step += 1;
        }
        Ok(())
    }
}

impl Forward for Walk<'_> {
    const STARTS_NARROW: bool = true;

    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()> {
        // A pass that ended, and then proved to have lost a real, has left no layer to go on from.
        if self.reached.is_none() && self.step >= 0 {
            let ended = std::mem::replace(self, Walk::new(self.transfer, self.task)?);
            #[cfg(not(bitdp_export))]
            {
                (self.lister, self.weigh) = (ended.lister, ended.weigh);
            }
        }
        let mut layer = Stack::new(self.task.run)?;
        match self.reached.take() {
            Some(totals) => totals
                .iter()
                .try_for_each(|total| layer.push(total.0.as_ref().map_or(ring.zero(), |own| ring.widened(own))))?,
            // The empty path, before it has a start.
            None => layer.push(ring.one())?,
        }
        let first = self.steps;
        #[cfg(not(bitdp_export))]
        let first = if self.task.starts_term(0) { 0 } else { first };
        for end in first..=self.steps {
            self.take_steps(ring, &mut layer, end)?;
            #[cfg(not(bitdp_export))]
            self.task.starts_term(end);
            let mut reached =
                layer.iter().enumerate().filter(|(_, paths)| !ring.overflowed() && **paths != ring.zero());
            reached.try_for_each(|(state, paths)| arrive(self.graph.states.key(state), paths))?;
        }
        if ring.overflowed() {
            let totals = self.reached.insert(Stack::new(self.task.run)?);
            layer.iter().try_for_each(|total| totals.push(ring.answer(total)))?;
        }
        Ok(())
    }
}

/// Gives each total that is not zero a bit, and says how many they are.
#[inline(always)]
fn mark_reached<V: PartialEq>(totals: &[V], zero: &V, bits: &mut [u64]) -> usize {
    let (runs, mut count) = (totals.chunks_exact(64), 0);
    let of = |run: &[V]| run.iter().enumerate().fold(0, |bits, (bit, total)| bits | u64::from(total != zero) << bit);
    let last = of(runs.remainder());
    for (bits, own) in bits.iter_mut().zip(runs.map(of).chain([last])) {
        (*bits, count) = (own, count + own.count_ones() as usize);
    }
    count
}
