//! Takes the stages of the best order so far, and starts again if a better one is worth that.

use super::pace::Pace;
use super::plan::{Plan, Stage};
use super::stages::{Round, Runner};
use super::structure::Groups;
use super::table::{Shard, Table};
use super::totals::Numbers;
use crate::algebra::Goal;
use crate::base::{Result, Run};
use crate::rules::Factors;

type Record<'r> = &'r mut dyn FnMut(Option<(&Stage, Option<Round>, &Table)>) -> Result<()>;

/// Is told of each round of a stage with the table so far, and then of its end. It says whether to go on.
type Watch<'w> = &'w mut dyn FnMut(&Stage, Option<Round>, &Table) -> Result<bool>;

/// `None` if `watch` has stopped it.
fn attempt<'a>(plan: &Plan, numbers: &dyn Numbers, watch: Watch, run: &'a Run) -> Result<Option<Table<'a>>> {
    let (mut runner, mut tables) = (Runner::new(&plan.fields, numbers, run), Vec::<Table>::new());
    for stage in &plan.stages {
        let left = stage.left.map_or_else(|| runner.first_table(), |left| Ok(std::mem::take(&mut tables[left])))?;
        let right = stage.right.map(|right| std::mem::take(&mut tables[right]));
        let filled = runner.fill(stage, &left, right.as_ref(), &mut |round, table| watch(stage, Some(round), table))?;
        let Some(mut table) = filled else { return Ok(None) };
        #[cfg(not(bitdp_without = "refinements"))]
        watch(stage, None, &table)?;
        runner.recycle(left);
        #[cfg(not(bitdp_without = "refinements"))]
        if plan.stages.get(tables.len() + 1).is_some_and(|next| next.left != Some(tables.len())) {
            table.shards.iter_mut().try_for_each(Shard::seal)?;
        }
        tables.push(table);
    }
    Ok(tables.pop())
}

/// `record` is told of everything, and of a new start by `None`.
#[cfg(not(bitdp_without = "refinements"))]
pub fn last_table<'a>(
    factors: &Factors,
    goal: Goal,
    numbers: &dyn Numbers,
    record: Record,
    run: &'a Run,
) -> Result<(Plan, Table<'a>)> {
    let groups = Groups::new(factors);
    let mut pace = Pace::new(&groups, run);
    loop {
        let plan = pace.best_plan(&groups, goal)?;
        record(None)?;
        let watch = &mut |stage: &Stage, round: Option<Round>, table: &Table| {
            record(Some((stage, round, table)))?;
            round.map_or(Ok(true), |round| {
                pace.goes_on(stage.place, round.tried(), table.state_count(), table.words + table.width)
            })
        };
        if let Some(table) = attempt(&plan, numbers, watch, run).map_err(|error| pace.with_width(error))? {
            #[cfg(not(bitdp_export))]
            if run.probes().estimate {
                return Err(pace.estimate(true));
            }
            return Ok((plan, table));
        }
    }
}

/// The first order stands.
#[cfg(bitdp_without = "refinements")]
pub fn last_table<'a>(
    factors: &Factors,
    goal: Goal,
    numbers: &dyn Numbers,
    _: Record,
    run: &'a Run,
) -> Result<(Plan, Table<'a>)> {
    let groups = Groups::new(factors);
    let plan = super::search::Search::new(&groups).best_plan(&groups, goal)?.0;
    attempt(&plan, numbers, &mut |_, _, _| Ok(true), run).map(|table| (plan, table.unwrap_or_default()))
}
