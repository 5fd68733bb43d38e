//! Takes the stages of a plan in turn, on hashed tables.

use super::plan::{Plan, Stage};
use super::stages::{Round, Runner};
use super::table::{Shard, Table};
use super::totals::Numbers;
use crate::base::{Result, Run};

pub type Record<'r> = &'r mut dyn FnMut(Option<(&Stage, Option<Round>, &Table)>) -> Result<()>;

/// Is told of each round of a stage with the table so far, and then of its end. It says whether to go on.
type Watch<'w> = &'w mut dyn FnMut(&Stage, Option<Round>, &Table) -> Result<bool>;

/// `None` if `watch` has stopped it.
pub fn attempt<'a>(plan: &Plan, numbers: &dyn Numbers, watch: Watch, run: &'a Run) -> Result<Option<Table<'a>>> {
    let (mut runner, mut tables) = (Runner::new(&plan.fields, numbers, run), Vec::<Table>::new());
    for stage in &plan.stages {
        let left = stage.left.map_or_else(
            || Table::first(plan.fields.words, numbers, run),
            |left| Ok(std::mem::take(&mut tables[left])),
        )?;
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

/// The first order stands.
#[cfg(bitdp_without = "refinements")]
pub fn last_table<'a>(
    factors: &crate::rules::Factors,
    goal: crate::algebra::Goal,
    numbers: &dyn Numbers,
    _: Record,
    run: &'a Run,
) -> Result<(Plan, Table<'a>)> {
    let groups = super::groups::Groups::new(factors);
    let search = super::search::Search::new(&groups);
    let plan = search.plan(search.best(), &groups, goal, false)?.0;
    attempt(&plan, numbers, &mut |_, _, _| Ok(true), run).map(|table| (plan, table.unwrap_or_default()))
}
