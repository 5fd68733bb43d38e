//! Every move of a pass, kept so that solutions can be taken apart from the last stage down.

use super::chooser::last_table;
use super::pass::Report;
use super::plan::Stage;
use super::stages::Round;
use super::table::{Table, SHARD_SHIFT};
use super::totals::{Arrivals, InRing};
use crate::algebra::{Goal, Semiring, Truth};
use crate::base::{Result, Run, Stack};
use crate::rules::Factors;

/// The moves into one stage's states, which are numbered from 0.
struct Layer<'a> {
    /// Where each shard's states start.
    offsets: Vec<u32>,
    /// Where each state's moves start, and then their end.
    firsts: Stack<'a, u32>,
    /// The state on the left, and the pick or the state on the right.
    moves: Stack<'a, [u32; 2]>,
}

struct Recorder<'a> {
    run: &'a Run<'a>,
    layers: Vec<Layer<'a>>,
    /// Those of the stage in hand, each after its target.
    moves: Stack<'a, [u32; 3]>,
}

fn dense(offsets: &[u32], state: u32) -> u32 {
    offsets[state as usize >> SHARD_SHIFT] + state % (1 << SHARD_SHIFT)
}

impl Recorder<'_> {
    fn arrived(&mut self, round: Round, table: &Table) -> Result<()> {
        for (shard, states) in table.ranges().enumerate() {
            let mut moves = round.arrivals(shard).flat_map(Arrivals::each);
            moves.try_for_each(|[target, left, right]| self.moves.push([states.start as u32 + target, left, right]))?;
        }
        Ok(())
    }

    fn ended(&mut self, stage: &Stage, table: &Table) -> Result<()> {
        let offsets = table.shards.iter().scan(0, |sum, shard| Some(std::mem::replace(sum, *sum + shard.count as u32)));
        let mut layer =
            Layer { offsets: offsets.collect(), firsts: Stack::new(self.run)?, moves: Stack::new(self.run)? };
        let count = u32::try_from(self.moves.len()).map_err(|_| self.run.refusal("needs", 0.0))?;
        layer.firsts.fill_to(table.state_count() + 1, 0)?;
        layer.moves.fill_to(count as usize, [0; 2])?;
        self.moves.iter().for_each(|one| layer.firsts[dense(&layer.offsets, one[0]) as usize] += 1);
        (1..layer.firsts.len()).for_each(|state| layer.firsts[state] += layer.firsts[state - 1]);
        let within = |earlier: Option<usize>, state| {
            earlier.map_or(state, |earlier| dense(&self.layers[earlier].offsets, state))
        };
        for &[target, left, right] in self.moves.iter().rev() {
            let first = &mut layer.firsts[dense(&layer.offsets, target) as usize];
            *first -= 1;
            layer.moves[*first as usize] = [within(stage.left, left), within(stage.right, right)];
        }
        self.moves.truncate(0);
        self.layers.push(layer);
        Ok(())
    }
}

pub struct Circuit<'a> {
    stages: Vec<Stage>,
    layers: Vec<Layer<'a>>,
    goal: Goal,
}

/// A stage, and one of its states.
pub type Place = (usize, usize);

impl<'a> Circuit<'a> {
    pub fn new(factors: &Factors, goal: Goal, run: &'a Run) -> Result<Self> {
        let mut recorder = Recorder { run, layers: Vec::new(), moves: Stack::new(run)? };
        let (plan, _) = last_table(
            factors,
            goal,
            &InRing(Truth),
            &mut |event| match event {
                Some(Report::Round(_, round, table)) => recorder.arrived(round, table),
                Some(Report::End(stage, table)) => recorder.ended(stage, table),
                Some(Report::Halves(_)) => unreachable!("rules that need their states keep hashed tables"),
                None => Stack::new(run).map(|moves| recorder = Recorder { run, layers: Vec::new(), moves }),
            },
            run,
        )?;
        Ok(Circuit { stages: plan.stages, layers: recorder.layers, goal })
    }

    pub fn stage_count(&self) -> usize {
        self.stages.len()
    }

    /// The one state of the last stage, unless there is no solution.
    pub fn root(&self) -> Option<Place> {
        (self.layers.last()?.firsts.len() > 1).then_some((self.stages.len() - 1, 0))
    }

    /// The stages that one is made from.
    pub fn sources(&self, stage: usize) -> impl Iterator<Item = usize> {
        self.stages[stage].left.into_iter().chain(self.stages[stage].right)
    }

    /// The numbers of the moves into a state.
    pub fn moves_into(&self, (stage, state): Place) -> std::ops::Range<usize> {
        self.layers[stage].firsts[state] as usize..self.layers[stage].firsts[state + 1] as usize
    }

    /// The states that a move comes from, and its amount.
    pub fn origin(&self, stage: usize, number: usize) -> (impl Iterator<Item = Place>, i64) {
        let states = self.layers[stage].moves[number].map(|state| state as usize);
        (
            self.sources(stage).zip(states),
            self.stages[stage].weights.get(states[1]).copied().unwrap_or(self.goal.unit()),
        )
    }

    /// The unknowns that a move decides, each with the place of its value.
    pub fn decisions(&self, stage: usize, number: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let digits = |pick: &mut usize, &(unknown, size): &(usize, usize)| {
            Some((unknown, std::mem::replace(pick, *pick / size) % size))
        };
        self.stages[stage].branches.iter().scan(self.layers[stage].moves[number][1] as usize, digits)
    }

    /// The total of every state of every stage.
    pub fn totals<S: Semiring>(&self, ring: S, run: &'a Run) -> Result<Vec<Stack<'a, S::Value>>> {
        let mut totals: Vec<Stack<S::Value>> = Vec::new();
        for (stage, layer) in self.layers.iter().enumerate() {
            let mut own = Stack::new(run)?;
            for state in 0..layer.firsts.len() - 1 {
                let mut total = ring.zero();
                for (origins, amount) in self.moves_into((stage, state)).map(|number| self.origin(stage, number)) {
                    match &mut origins
                        .map(|(stage, state)| &totals[stage][state])
                        .fold([None, None], |[_, b], own| [b, Some(own)])
                    {
                        [Some(a), Some(b)] => ring.extend(&mut total, &ring.mul(a, b), amount),
                        [_, Some(only)] => ring.extend(&mut total, only, amount),
                        _ => ring.extend(&mut total, &ring.one(), amount),
                    }
                }
                own.lease.grow(S::heap_bytes(&total) as u128)?;
                own.push(total)?;
            }
            totals.push(own);
        }
        Ok(totals)
    }
}
