//! The queries of a spec with choices.
//!
//! A solution is a tree of the frontier's moves. Taken from the root down, with a stack of the states that are still to
//! be explained, it is a path. So listing and sampling are those of paths.

use super::assignment::Assignment;
use super::by::{covering, Tally};
use super::{listing, refusal, sampling, Path, Query, Report, Sink};
use crate::algebra::{Answer, Approximate, Bits, Goal, Mass, Ranked, ScaledSum, Semiring, Truth};
use crate::base::{At, Result, Run};
use crate::engine::frontier::{row_totals, totals_in, Circuit, InRing};
use crate::engine::{Attempt, BackwardValues, Engine, Estimate, Measure, Offer, Problem, Reason, Task};
use crate::rules::{gathered, Factors, Rules, Sum};
use crate::state::{joined, Coding, Details, Expand, Layout, Model, Moves, Value};

/// A `let` that reads choices: its name, whether it is a condition, and its terms.
pub type Total<'a> = (&'a str, Option<Coding>, At, &'a dyn Fn(&mut Sum) -> Result<()>);

/// A key is the move just taken, and then the stack, top first. Each is 1 more than a stage above a number in it.
struct Unfolding<'a> {
    circuit: &'a Circuit<'a>,
    /// How deep the stack gets while a state of each stage is explained.
    depths: Vec<usize>,
}

fn code((stage, number): (usize, usize)) -> u64 {
    (stage as u64 + 1) << 32 | number as u64
}

fn decoded(word: &u64) -> Option<(usize, usize)> {
    Some(((word >> 32).checked_sub(1)? as usize, *word as u32 as usize))
}

impl<'a> Unfolding<'a> {
    fn new(circuit: &'a Circuit) -> Self {
        let mut depths = Vec::new();
        for stage in 0..circuit.stage_count() {
            let own =
                circuit.sources(stage).map(|source| depths[source]).reduce(|a: usize, b| a.max(b).max(a.min(b) + 1));
            depths.push(own.unwrap_or(1));
        }
        Unfolding { circuit, depths }
    }

    fn push(moves: &mut Moves, key: impl Iterator<Item = u64>, amount: i64) -> Result<()> {
        key.chain(std::iter::repeat(0))
            .take(moves.words)
            .chain([amount as u64])
            .try_for_each(|word| moves.entries.push(word))
    }

    fn append(&self, key: &[u64], moves: &mut Moves) -> Result<()> {
        let Some((stage, state)) = decoded(&key[1]) else { return Ok(()) };
        self.circuit.moves_into((stage, state)).try_for_each(|number| {
            let (origins, amount) = self.circuit.origin(stage, number);
            let mut origins: Vec<_> = origins.collect();
            origins.sort_by_key(|origin| self.depths[origin.0]);
            let stack = origins.into_iter().map(code).chain(key[2..].iter().copied());
            Self::push(moves, [code((stage, number))].into_iter().chain(stack), amount)
        })
    }

    fn backward<'t, S: Semiring + 't>(&'t self, ring: S, run: &'t Run) -> Attempt<BackwardValues<'t>> {
        let totals = self.circuit.totals(ring, run)?;
        Ok(Box::new(move |key: &[u64], _: usize| {
            let rest = key[1..]
                .iter()
                .filter_map(decoded)
                .fold(ring.one(), |all, (stage, state)| ring.mul(&all, &totals[stage][state]));
            Ok(ring.answer(&rest).0)
        }))
    }
}

impl Engine for Unfolding<'_> {
    fn name(&self) -> &'static str {
        "frontier"
    }

    fn offer_answer<'a>(&'a self, _: &'a Task) -> Attempt<Offer<'a, Answer>> {
        Err(Reason::NotOffered.into())
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        let (goal, run) = (task.model.goal, task.run);
        Offer::sized(Estimate::default(), move || match measure {
            Measure::Reach => self.backward(Truth, run),
            Measure::Mass if goal.counts() => self.backward(Mass, run),
            Measure::Mass => self.backward(ScaledSum { is_chance: true }, run),
            Measure::Goal => self.backward(Ranked(goal), run),
        })
    }
}

/// A bound on the bits of each row's count. Floats add quickly, and their logarithms take over where they overflow.
fn count_bits(factors: &Factors, run: &Run) -> Result<f64> {
    let rows = totals_in(&InRing(Approximate), factors, Goal::Count, run)?;
    if let Some(sizes) = rows.into_iter().map(|row| row.1 .0.map(|count| count.bits())).collect::<Option<Vec<_>>>() {
        return Ok(sizes.into_iter().max().unwrap_or(0) as f64 + 1.0);
    }
    let rows = totals_in(&InRing(Bits), factors, Goal::Count, run)?;
    Ok(rows.into_iter().filter_map(|row| row.1.count().to_i64()).max().unwrap_or(0) as f64)
}

type Show<'a> = &'a dyn Fn(&Problem, &Details, Sink) -> Result<()>;

/// Gives `show` the solutions as paths, and the sink what it makes of them as assignments.
fn unfold(
    rules: &Rules,
    (goal, at): (Goal, At),
    factors: &Factors,
    residue_weights: bool,
    sink: Sink,
    show: Show,
) -> Result<()> {
    let circuit = &Circuit::new(factors, goal, rules.run)?;
    let (unfolding, root) = (&Unfolding::new(circuit), circuit.root().map(code));
    let model = Model {
        goal,
        at,
        words: 1 + unfolding.depths.last().unwrap_or(&1),
        starts: &|moves| root.iter().try_for_each(|&root| Unfolding::push(moves, [0, root].into_iter(), goal.unit())),
        moves: Expand::Local { append: &|key, _, moves| unfolding.append(key, moves) },
        traced: None,
        accept: &|_| Ok(Some(goal.unit())),
        describe: &|_| String::new(),
    };
    let details = Details {
        steady: true,
        residue_weights,
        names: &["move"],
        codings: &[],
        parts: &Layout::default().int(0, i64::MAX),
        valid: &|_| Ok(true),
        accept_any: &|_, _| Ok(None),
        pinned: &[],
    };
    let (steps, known) = ((circuit.stage_count() as i64).into(), rules.known.borrow());
    show(&Problem { model: &model, steps: Some(&steps), engines: &[unfolding] }, &details, &mut |path: Path| {
        let mut values: Vec<i64> = factors.unknowns.iter().map(|unknown| unknown.values[0]).collect();
        let taken = path.states().iter().filter_map(|state| decoded(&(state.get("move")?.as_int()? as u64)));
        for (unknown, place) in taken.flat_map(|(stage, number)| circuit.decisions(stage, number)) {
            values[unknown] = factors.unknowns[unknown].values[place];
        }
        let assignments = known.choices.iter().map(|(choice, first)| Assignment::new(choice, &values[*first..]));
        sink(path.of_choices(assignments.collect()))
    })
}

impl Query<'_> {
    /// The name of the `let` that the answer is split by, if it is.
    pub fn part(query: &Option<Self>) -> Option<&str> {
        match query {
            Some(Query::By { part, .. } | Query::Moduli(Some(part))) => Some(part),
            _ => None,
        }
    }

    pub fn report_choices(
        self,
        rules: &Rules,
        (goal, at): (Goal, At),
        totals: &[Total],
        residue_weights: bool,
    ) -> Result<Report> {
        self.admit(goal, residue_weights)?;
        let (query, run) = (Some(self), rules.run);
        let total = Query::part(&query).map(|name| {
            totals.iter().find(|total| total.0 == name).ok_or_else(|| {
                let known = joined(totals.iter().map(|total| format!("`{}`", total.0)), ", ");
                let known = if totals.is_empty() { "it has none".into() } else { format!("it has {known}") };
                refusal(format!(
                    "the spec has no `let` `{}` of an integer or a condition that reads choices; {known}",
                    name.escape_debug()
                ))
            })
        });
        let total = total.transpose()?;
        let sum = total.map(|&(_, _, at, build)| rules.sum_of(at, build).map(gathered)).transpose()?;
        let needs_states = matches!(query, Some(Query::List { .. } | Query::Sample { .. }));
        let factors = rules
            .factors(goal, row_totals, sum.as_ref().map(|sum| &sum.terms[..]))?
            .map(|factors| Factors { needs_states, ..factors });
        let rows = |goal| factors.as_ref().map_or(Ok(Vec::new()), |factors| row_totals(factors, goal, run));
        let paths = |sink: Sink, show: Show| {
            factors
                .as_ref()
                .map_or(Ok(()), |factors| unfold(rules, (goal, at), factors, residue_weights, sink, show))
                .map(|()| Report::Paths)
        };
        match query {
            None | Some(Query::List { wanted: 0, .. } | Query::Sample { wanted: 0, .. } | Query::Moves(_)) => {
                Ok(Report::Paths)
            }
            Some(Query::List { sink, .. }) => {
                paths(sink, &|problem, details, sink| listing::list(problem, details, run, sink))
            }
            Some(Query::Sample { seed, wanted, sink }) => {
                paths(sink, &|problem, details, sink| sampling::sample(problem, details, seed, wanted, run, sink))
            }
            Some(Query::By { part, modulus }) => {
                let (goal, least) = (modulus.map_or(goal, Goal::CountMod), sum.map_or(0, |sum| sum.least));
                let value = |row: i64| {
                    let value = crate::value::Count::wide(least + i128::from(row));
                    let value = Value::from(crate::value::big_to_int(&value, at)?);
                    Ok(total.and_then(|total| total.1).map_or(value.clone(), |coding| value.decoded(coding)))
                };
                let rows = rows(goal)?.into_iter().map(|(row, answer)| Ok((value(row)?, answer)));
                Ok(Report::Tallies(Tally::of_rows(part, goal, rows.collect::<Result<Vec<_>>>()?), goal.adds()))
            }
            Some(Query::Residue(p)) => {
                Ok(Report::Numbers(vec![rows(Goal::CountMod(p))?.pop().unwrap_or_default().1.count()]))
            }
            Some(query @ (Query::Terms { .. } | Query::Recurrence)) => Err(query.cannot("the spec has no `steps`")),
            Some(Query::Moduli(_)) => {
                Ok(Report::Numbers(covering(factors.as_ref().map_or(Ok(0.0), |factors| count_bits(factors, run))?)))
            }
        }
    }
}
