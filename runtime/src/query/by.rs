//! The answer for every final value of a part, and the counts modulo one number that add up to an exact one.

use super::graph::Graph;
use super::rings::Bits;
use super::state::Codec;
use super::{json, State};
use crate::algebra::{with_ring, Answer, Arrive, Goal, Ring};
use crate::base::{ErrorKind, Numbering, Result, Run, Stack};
use crate::engine::lattice::by_lanes;
use crate::engine::sweep::Split;
use crate::engine::{sparse, transfer, Method, Problem, Rows};
use crate::state::{Form, Model, Value};
use crate::value::{big_to_int, Count};
use std::fmt;
use std::sync::Arc;

/// With more steps than this, solving once for each value may be quicker than taking every step.
const MANY_STEPS: i64 = 1 << 12;

/// The answer over the paths whose last state has one value of a part. It displays as the value and the answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    name: Arc<str>,
    value: Value,
    answer: Count,
    is_truth: bool,
}

impl Tally {
    /// The part's value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The count, or the best total weight. Under `any` it is 1.
    pub fn answer(&self) -> &Count {
        &self.answer
    }

    /// A JSON object on one line, as in `{"by":{"kings":2},"answer":78}`.
    pub fn to_json(&self) -> String {
        let answer = if self.is_truth { "true".into() } else { json::integer(&self.answer) };
        json::object([("by", State::new().with(&self.name, self.value.clone()).to_json()), ("answer", answer)])
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.value, if self.is_truth { &true as &dyn fmt::Display } else { &self.answer })
    }
}

/// Gives each state in which a path may end, with the total of the paths that reach it.
fn arrivals<R: Ring>(ring: R, problem: &Problem, run: &Run, arrive: Arrive<R>) -> Result<()> {
    let model = problem.model;
    if let Some(steps) = problem.steps {
        let (steps, mut has_begun) = (big_to_int(steps, model.at)?, false);
        let mut noting = |key: &[u64], paths: &R::Value| {
            has_begun = true;
            arrive(key, paths)
        };
        return match problem.steady.then(|| transfer::arrivals(ring, model, steps, run, &mut noting)) {
            Some(Ok(true)) => Ok(()),
            Some(Err(error)) if has_begun || error.kind() != ErrorKind::Memory => Err(error),
            _ => sparse::arrivals(ring, model, steps, run, arrive),
        };
    }
    let (mut graph, mut totals) = (Graph::new(model, true, run)?, Stack::new(run)?);
    let order = graph.sources_first()?;
    totals.fill_to(graph.states.count(), ring.zero())?;
    if let Some(order) = order {
        graph.starts.iter().for_each(|&(start, weight)| ring.extend(&mut totals[start as usize], &ring.one(), weight));
        for &state in order.iter() {
            let paths = totals[state as usize].clone();
            totals.lease.grow(R::heap_bytes(&paths) as u128)?;
            for &(target, weight) in graph.moves(state, 0)? {
                ring.extend(&mut totals[target as usize], &paths, weight);
            }
        }
    } else {
        for (total, &(sum, _)) in totals.iter_mut().zip(graph.distances(false)?.iter()) {
            ring.extend(total, &ring.one(), big_to_int(&Count::wide(sum), model.at)?);
        }
    }
    totals.iter().enumerate().try_for_each(|(state, paths)| arrive(graph.states.key(state), paths))
}

fn in_one_pass<R: Ring>(ring: R, problem: &Problem, part: Option<usize>, run: &Run) -> Result<Rows> {
    run.announce("sparse", None)?;
    let (forms, mut values, mut totals) = (problem.parts.forms(), Numbering::default(), Stack::new(run)?);
    arrivals(ring, problem, run, &mut |key, paths| {
        let Some(weight) = (problem.accept_any)(key, part.unwrap_or(usize::MAX))? else { return Ok(()) };
        let row = values.number(part.map(|part| Value::read(&forms[part], key))) as usize;
        if row == totals.len() {
            totals.lease.grow(4 * values.items[row].as_ref().map_or(0, Value::bytes) + R::heap_bytes(paths) as u128)?;
            totals.push(ring.zero())?;
        }
        ring.extend(&mut totals[row], paths, weight);
        Ok(())
    })?;
    Ok(rows_of(values.items, totals.iter().map(|total| ring.answer(total.clone())).collect()))
}

fn rows_of(values: Vec<Option<Value>>, answers: Vec<Answer>) -> Rows {
    values.into_iter().zip(answers).collect()
}

/// For a plan that takes very many steps at once. `None` if the states or the values are too many for that to pay.
fn value_by_value(problem: &Problem, goal: Goal, part: usize, run: &Run) -> Result<Option<Rows>> {
    let Some(steps) = problem.steps.filter(|&steps| problem.steady && *steps > MANY_STEPS.into()) else {
        return Ok(None);
    };
    let (mut graph, form) = (Graph::new(problem.model, false, run)?, &problem.parts.forms()[part]);
    let (mut values, mut state) = (Numbering::default(), 0);
    while state < graph.states.count() {
        values.number(Some(Value::read(form, graph.states.key(state))));
        if Count::wide(4 * values.items.len() as i128 * graph.states.count() as i128) > *steps {
            return Ok(None);
        }
        graph.moves(state as u32, 0)?;
        state += 1;
    }
    let solved = values.items.iter().flatten().map(|value| {
        let accept =
            &|key: &[u64]| if Value::read(form, key) == *value { (problem.accept_any)(key, part) } else { Ok(None) };
        (problem.solve)(&Model { goal, accept, ..*problem.model })
    });
    let answers = solved.collect::<Result<_>>()?;
    Ok(Some(rows_of(values.items, answers)))
}

fn split<'a>(problem: &Problem, part: Option<usize>, run: &'a Run) -> Result<Option<Split<'a>>> {
    if let Method::Sweep(sweep) = problem.method {
        Split::new(sweep, problem, part, run)
    } else {
        Ok(None)
    }
}

fn rows(problem: &Problem, goal: Goal, part: Option<usize>, run: &Run) -> Result<Rows> {
    if let Some(rows) = split(problem, part, run)?.map_or(Ok(None), |split| split.answers(goal, run))? {
        return Ok(rows);
    }
    let Some(part) = part else { return Ok(vec![(None, (problem.solve)(&Model { goal, ..*problem.model })?)]) };
    let form = &problem.parts.forms()[part];
    let rows = match (&problem.method, form) {
        // A lattice lists its endings with every condition, and for all masks at once.
        (Method::Lattice(lattice), Form::Int(_) | Form::List(_)) if !problem.pinned.contains(&part) => {
            by_lanes(&Model { goal, ..*problem.model }, lattice, &|key| Value::read(form, key), run)?
        }
        (Method::Lattice(_), _) => None,
        _ => value_by_value(problem, goal, part, run)?,
    };
    rows.map_or_else(|| with_ring!(goal, ring => in_one_pass(ring, problem, Some(part), run)), Ok)
}

/// Leaves out the values whose answer is that of no path. `goal` is the problem's own, or a count modulo something.
pub(super) fn tallies(problem: &Problem, goal: Goal, name: &str, run: &Run) -> Result<Vec<Tally>> {
    let (part, name) = (Codec::new(problem).part(name)?, Arc::<str>::from(name));
    let (counts, is_truth) = (goal.counts(), goal == Goal::Any);
    let tally = |(value, answer): (Option<Value>, Answer)| {
        let answer = answer.0.filter(|answer| !counts || *answer != Count::default())?;
        Some(Tally { name: name.clone(), value: value?, answer: if is_truth { 1.into() } else { answer }, is_truth })
    };
    let mut tallies: Vec<Tally> = rows(problem, goal, Some(part), run)?.into_iter().filter_map(tally).collect();
    tallies.sort_unstable_by(|a, b| a.value.cmp(&b.value));
    Ok(tallies)
}

/// An exact count modulo `p`.
pub(super) fn residue(problem: &Problem, p: i64, run: &Run) -> Result<i64> {
    Ok(rows(problem, Goal::CountMod(p), None, run)?.pop().and_then(|(_, answer)| answer.count().to_i64()).unwrap_or(0))
}

/// A bound on the bits of an exact count, or of each of those by a part.
pub(super) fn bits(problem: &Problem, name: Option<&str>, run: &Run) -> Result<f64> {
    let part = name.map(|name| Codec::new(problem).part(name)).transpose()?;
    if let Some(split) = split(problem, part, run)? {
        return Ok(split.bits());
    }
    let bounds = in_one_pass(Bits, problem, part, run)?.into_iter().filter_map(|(_, bits)| bits.count().to_i64());
    Ok(bounds.max().unwrap_or(0) as f64)
}
