//! The `frontier` plan, for a spec with choices: dynamic programming over a tree decomposition of its rules.
//!
//! `groups` and `hypergraph` give the factors a shape, and `search` finds an order for it. `plan` turns that into stages of
//! `ops` on keys. `pass` runs those on hashed tables or on `halves`, and `dense` on arrays. `chooser` watches for a better way.

#[cfg(not(bitdp_without = "refinements"))]
mod chooser;
#[cfg(not(bitdp_export))]
mod circuit;
mod cuts;
#[cfg(not(bitdp_without = "refinements"))]
mod dense;
mod elimination;
#[cfg(not(bitdp_export))]
mod explain;
mod fields;
mod groups;
#[cfg(not(bitdp_without = "refinements"))]
mod halves;
mod hypergraph;
mod jobs;
mod joins;
mod limbs;
mod ops;
mod orders;
#[cfg(not(bitdp_without = "refinements"))]
mod pace;
mod pairs;
mod pass;
mod plan;
mod rows;
mod search;
mod stages;
mod stretch;
mod table;
mod totals;

#[cfg(not(bitdp_export))]
pub use circuit::Circuit;
pub use totals::{InRing, Numbers};

use crate::algebra::{Answer, Costs, Goal, Modular, Ranked, RealSum, ScaledSum, SmallModular, Valuation};
use crate::base::{Result, Run};
use crate::rules::{Factors, Rules, Term};
#[cfg(not(bitdp_without = "refinements"))]
use chooser::last_table;
#[cfg(bitdp_without = "refinements")]
use pass::last_table;

/// The answer for each sum of the rows' counter that some solution has, or for 0 if there is no such counter.
type Totals = Vec<(i64, Answer)>;

pub fn totals_in(numbers: &dyn Numbers, factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    let (plan, table) = last_table(factors, goal, numbers, &mut |_| Ok(()), run)?;
    let rows =
        factors.first_row.map(|least| (plan.fields.of[factors.unknowns.len() + factors.counters.len() - 1], least));
    let row = |key: &[u64]| rows.map_or(0, |(field, least)| least + field.read(key[field.word]) as i64);
    Ok(table
        .states()
        .map(|state| (row(table.key_of(state, table.words)), numbers.answer_of(table.total_of(state, table.width))))
        .collect())
}

/// Those of `totals_in`, in the numbers of one kind of goal.
type Solve = fn(&Factors, Goal, &Run) -> Result<Totals>;

pub fn counted_rows(factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    totals_in(&limbs::Limbs, factors, goal, run)
}

pub fn residue_rows(factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    let Goal::CountMod(p) = goal else { unreachable!("only a count has residues") };
    #[cfg(not(bitdp_without = "refinements"))]
    if let Some(ring) = SmallModular::new(p) {
        return totals_in(&InRing(ring), factors, goal, run);
    }
    totals_in(&InRing(Modular(p)), factors, goal, run)
}

pub fn summed_rows(factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    #[cfg(not(bitdp_without = "refinements"))]
    match totals_in(&InRing(RealSum), factors, goal, run)? {
        rows if !rows.iter().any(|row| Valuation::Sum.is_lost(&row.1 .0)) => return Ok(rows),
        _ => {}
    }
    totals_in(&InRing(ScaledSum { is_chance: false }), factors, goal, run)
}

pub fn best_rows(factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    #[cfg(not(bitdp_without = "refinements"))]
    if !matches!(goal, Goal::Valued(_)) {
        let most = |weights: &[i64]| weights.iter().map(|weight| u128::from(weight.unsigned_abs())).max().unwrap_or(0);
        let most = factors.unknowns.iter().map(|unknown| most(&unknown.weights)).sum();
        if let Some(ring) = Costs::<i64>::new(goal.sign(), most, most) {
            return totals_in(&InRing(ring), factors, goal, run);
        }
    }
    totals_in(&InRing(Ranked(goal)), factors, goal, run)
}

pub fn row_totals(factors: &Factors, goal: Goal, run: &Run) -> Result<Totals> {
    let solve: Solve = match goal {
        Goal::Count => counted_rows,
        Goal::CountMod(_) => residue_rows,
        Goal::Valued(Valuation::Sum) => summed_rows,
        Goal::Min | Goal::Max | Goal::Any | Goal::Valued(_) => best_rows,
        Goal::Game | Goal::Grundy => unreachable!("a game has no choices"),
    };
    solve(factors, goal, run)
}

impl Rules<'_> {
    /// Raises the error of a rule that has no value for some choices which no condition rejects.
    fn admit_failures(&self, goal: Goal, solve: Solve) -> Result<()> {
        #[cfg(not(bitdp_export))]
        if self.run.probes().estimate {
            return Ok(());
        }
        let known = &mut *self.known.borrow_mut();
        let mut suspects = 0..known.failures.len();
        let mut is_reached = |suspects: std::ops::Range<usize>| {
            let fails =
                known.quantities.any_of(known.failures[suspects].iter().map(|failure| failure.0.clone()).collect());
            let Some(factors) = Factors::new(known, goal, &fails, None) else { return Ok(false) };
            solve(&Factors { needs_states: true, ..factors }, goal, self.run).map(|rows| !rows.is_empty())
        };
        if suspects.is_empty() || !is_reached(suspects.clone())? {
            return Ok(());
        }
        while suspects.len() > 1 {
            let middle = (suspects.start + suspects.end) / 2;
            suspects = if is_reached(suspects.start..middle)? { suspects.start..middle } else { middle..suspects.end };
        }
        Err(known.failures[suspects.start].1.clone())
    }

    /// `None` if the conditions plainly have no solution.
    pub(crate) fn factors(&self, goal: Goal, solve: Solve, rows: Option<&[Term]>) -> Result<Option<Factors>> {
        self.admit_failures(goal, solve)?;
        Ok(Factors::new(&self.known.borrow(), goal, &Term::constant(1), rows))
    }

    pub fn frontier_answer(&self, goal: Goal, solve: Solve) -> Result<Answer> {
        let rows = self.factors(goal, solve, None)?.map(|factors| solve(&factors, goal, self.run)).transpose()?;
        Ok(rows.and_then(|mut rows| rows.pop()).map_or(Answer(None), |row| row.1))
    }
}
