//! Aggregates over paths, straight from their definition.

use super::totals::{Total, Totals};
use super::{Machine, Value};
use crate::ir::{Expr, Goal, Length, Move, Paths, Shape};
use bitdp_runtime::{self as rt, Result, Valuation};
use num_bigint::BigInt;
use std::collections::BTreeMap;

type State = Vec<Value>;

/// Every reachable state, with the target and the weight of each of its moves.
struct Graph {
    states: Vec<State>,
    starts: Vec<(usize, BigInt)>,
    moves: Vec<Vec<(usize, BigInt)>>,
}

impl Machine<'_> {
    pub(super) fn aggregate(&mut self, paths: &Paths) -> Result<Value> {
        let totals = self.totals(&paths.goal)?;
        for bound in paths.parts.iter().flat_map(|part| part.shape.exprs()) {
            self.eval(bound)?;
        }

        let total = match &paths.steps {
            Some(steps) => {
                let (count, at) = (self.eval(steps)?.count(), self.at(steps.span));
                paths.goal.valuation().iter().try_for_each(|valuation| valuation.admit_steps(&count, at))?;
                self.stepped(paths, rt::big_to_int(&rt::step_count(count, at)?, at)?, &totals)?
            }
            None if paths.goal.is_game() => return self.game(paths),
            None => self.unstepped(paths, &totals)?,
        };
        self.answer(total, &totals, paths.answer, paths.span)
    }

    pub(super) fn enter(&mut self, paths: &Paths, state: &[Value]) {
        paths.parts.iter().zip(state).for_each(|(part, value)| self.vars[part.var.0] = value.clone());
    }

    fn inside(&mut self, value: &Value, shape: &Shape) -> Result<bool> {
        Ok(match shape {
            Shape::Int(bounds) => (self.int(&bounds[0])?..=self.int(&bounds[1])?).contains(&value.int()),
            Shape::Bits(width, _) => value.mask().positions().max() < Some(self.int(width)?),
            Shape::List(item, Length::Given(len)) => {
                let inside = value.items().iter().map(|value| self.inside(value, item)).collect::<Result<Vec<_>>>()?;
                inside.len() as i64 == self.int(len)? && !inside.contains(&false)
            }
            _ => true,
        })
    }

    fn is_valid(&mut self, paths: &Paths, state: &[Value]) -> Result<bool> {
        for (part, value) in paths.parts.iter().zip(state) {
            if !self.inside(value, &part.shape)? {
                return Ok(false);
            }
        }
        self.enter(paths, state);
        paths.valid.iter().try_fold(true, |so_far, condition| Ok(so_far && self.holds(condition)?))
    }

    /// Only a lenient run's weight can be past 64 bits.
    pub(super) fn weight(&mut self, weight: &Expr) -> Result<BigInt> {
        Ok(self.eval(weight)?.wide().expect("a weight is typed as an integer"))
    }

    /// `from` is empty for the starts.
    pub(super) fn moves(&mut self, paths: &Paths, rules: &[Move], from: &[Value]) -> Result<Vec<(State, BigInt)>> {
        let (mut moves, mut memory) = (Vec::new(), self.run.lease(0)?);
        self.enter(paths, from);
        for rule in rules {
            self.each(&rule.clauses, &mut |this| {
                let target = this.eval_all(&rule.values)?;
                let valid = this.is_valid(paths, &target)?;
                this.enter(paths, from);
                if valid {
                    memory.grow(bytes(&target))?;
                    moves.push((target, this.weight(&rule.weight)?));
                }
                Ok(true)
            })?;
        }
        // A path that weighs nothing adds nothing to a count, even if it goes round.
        if self.stand_in.is_some() && (paths.goal.counts() || paths.goal.valuation() == Some(Valuation::Sum)) {
            let modulus = if let Goal::CountMod(modulus) = &paths.goal { self.int(modulus)? } else { 0 };
            moves.retain(|(_, weight)| *weight != BigInt::ZERO && (modulus < 1 || weight % modulus != BigInt::ZERO));
        }
        Ok(moves)
    }

    /// Adds the paths that end in a state, if they may.
    fn finish(
        &mut self,
        paths: &Paths,
        state: &[Value],
        ending: &Total,
        total: &mut Total,
        totals: &Totals,
    ) -> Result<()> {
        self.enter(paths, state);
        if self.holds(&paths.accept)? {
            totals.add(total, ending, &self.weight(&paths.accept_weight)?);
        }
        Ok(())
    }

    fn stepped(&mut self, paths: &Paths, steps: i64, totals: &Totals) -> Result<Total> {
        let mut layer = BTreeMap::from([(State::new(), Some(totals.empty_path()))]);
        for step in -1..steps {
            self.vars[paths.step.0] = Value::Int(step);
            let (mut next, mut memory) = (BTreeMap::new(), self.run.lease(0)?);
            for (state, arriving) in &layer {
                self.run.tick(None)?;
                for (target, weight) in
                    self.moves(paths, if step < 0 { &paths.starts } else { &paths.transitions }, state)?
                {
                    if !next.contains_key(&target) {
                        memory.grow(2 * bytes(&target))?;
                    }
                    totals.add(next.entry(target).or_default(), arriving, &weight);
                }
            }
            layer = next;
            if layer.is_empty() {
                break;
            }
        }
        let mut total = None;
        layer.iter().try_for_each(|(state, ending)| self.finish(paths, state, ending, &mut total, totals))?;
        Ok(total)
    }

    fn graph(&mut self, paths: &Paths) -> Result<Graph> {
        let (mut numbers, mut states, mut moves) = (BTreeMap::new(), Vec::new(), Vec::new());
        let mut found = self.moves(paths, &paths.starts, &[])?;
        loop {
            let mut numbered = Vec::new();
            for (target, weight) in found {
                if !numbers.contains_key(&target) {
                    self.memory.grow(2 * bytes(&target))?;
                    numbers.insert(target.clone(), states.len());
                    states.push(target.clone());
                }
                numbered.push((numbers[&target], weight));
            }
            self.memory.grow(80 * numbered.len() as u128)?;
            moves.push(numbered);
            let Some(state) = states.get(moves.len() - 1) else {
                return Ok(Graph { states, starts: moves.remove(0), moves });
            };
            found = self.moves(paths, &paths.transitions, state)?;
        }
    }

    fn cycle(&self, paths: &Paths, state: &[Value]) -> rt::Error {
        let parts =
            paths.parts.iter().zip(state).map(|(part, value)| format!("{} = {value}", self.spec.var(part.var).name));
        rt::cycle(&parts.collect::<Vec<_>>().join(", "), self.at(paths.span))
    }

    fn unstepped(&mut self, paths: &Paths, totals: &Totals) -> Result<Total> {
        let graph = self.graph(paths)?;
        let mut arriving = vec![None; graph.states.len()];
        graph
            .starts
            .iter()
            .for_each(|(start, weight)| totals.add(&mut arriving[*start], &Some(totals.empty_path()), weight));
        let advance = |arriving: &mut Vec<Total>, state: usize| {
            let here = arriving[state].clone();
            graph.moves[state].iter().for_each(|(target, weight)| totals.add(&mut arriving[*target], &here, weight));
        };
        let harmless = totals.allows_cycles(graph.moves.iter().flatten().map(|(_, weight)| weight));
        match graph.sources_first() {
            Ok(order) => order.into_iter().for_each(|state| advance(&mut arriving, state)),
            Err(_) if harmless => loop {
                let before = arriving.clone();
                (0..graph.states.len()).for_each(|state| advance(&mut arriving, state));
                if arriving == before {
                    break;
                }
            },
            Err(state) => return Err(self.cycle(paths, &graph.states[state])),
        }
        let mut total = None;
        graph
            .states
            .iter()
            .zip(&arriving)
            .try_for_each(|(state, ending)| self.finish(paths, state, ending, &mut total, totals))?;
        Ok(total)
    }

    fn game(&mut self, paths: &Paths) -> Result<Value> {
        let graph = self.graph(paths)?;
        let &(start, _) = graph.starts.first().ok_or_else(|| rt::invalid_start(self.at(paths.span)))?;
        let mut grundy = vec![0; graph.states.len()];
        for state in graph.sources_first().map_err(|state| self.cycle(paths, &graph.states[state]))?.into_iter().rev() {
            let reached = |value: &i64| graph.moves[state].iter().any(|&(target, _)| grundy[target] == *value);
            grundy[state] = (0..).take_while(reached).count() as i64;
        }
        Ok(if matches!(paths.goal, Goal::Game) { Value::Bool(grundy[start] != 0) } else { Value::Int(grundy[start]) })
    }
}

fn bytes(state: &[Value]) -> u128 {
    128 + state.iter().map(Value::bytes).sum::<u128>()
}

impl Graph {
    /// An order in which every move goes forwards, or else a state on a cycle.
    fn sources_first(&self) -> std::result::Result<Vec<usize>, usize> {
        let mut entering = vec![0; self.states.len()];
        self.moves.iter().flatten().for_each(|&(target, _)| entering[target] += 1);
        let (mut order, mut done): (Vec<usize>, _) =
            ((0..entering.len()).filter(|&state| entering[state] == 0).collect(), 0);
        while let Some(&state) = order.get(done) {
            for &(target, _) in &self.moves[state] {
                entering[target] -= 1;
                order.extend((entering[target] == 0).then_some(target));
            }
            done += 1;
        }
        // Each state that is left has a move from another that is left, so going back far enough ends on a cycle.
        let (left, mut source) = ((0..entering.len()).filter(|&state| entering[state] > 0), vec![0; entering.len()]);
        left.clone().for_each(|state| self.moves[state].iter().for_each(|&(target, _)| source[target] = state));
        left.clone().next().map_or(Ok(order), |state| Err(left.fold(state, |state, _| source[state])))
    }
}
