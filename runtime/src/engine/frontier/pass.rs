//! Takes the stages of the best order so far, and starts again if a better one is worth that.

use super::pace::Pace;
use super::plan::{Plan, Stage};
use super::stages::Runner;
use super::structure::Groups;
use super::table::Table;
use super::totals::Numbers;
use crate::algebra::Goal;
use crate::base::{Result, Run};
use crate::rules::Factors;

/// Is told of every move, for a query that needs more than the totals.
pub trait Record {
    fn restart(&mut self) {}

    /// Some moves into one shard, with the numbers of their targets and their origins.
    fn arrived(&mut self, _shard: usize, _targets: &[i64], _origins: &[i64]) -> Result<()> {
        Ok(())
    }

    fn ended(&mut self, _: &Stage, _: &Table) -> Result<()> {
        Ok(())
    }
}

impl Record for () {}

/// `None` if the pace has stopped it.
fn attempt<'a>(
    plan: &Plan,
    numbers: &dyn Numbers,
    pace: &mut Pace,
    record: &mut dyn Record,
    run: &'a Run,
) -> Result<Option<Table<'a>>> {
    let (mut runner, mut tables) = (Runner::new(&plan.fields, numbers, run), Vec::<Table>::new());
    record.restart();
    for stage in &plan.stages {
        let left = stage.left.map_or_else(|| runner.first_table(), |left| Ok(std::mem::take(&mut tables[left])))?;
        let right = stage.right.map(|right| std::mem::take(&mut tables[right]));
        let filled = runner.fill(stage, &left, right.as_ref(), &mut |moves, table, arrivals| {
            for (shard, targets, origins) in arrivals {
                record.arrived(shard, targets, origins)?;
            }
            pace.goes_on(stage.place, moves, table.state_count(), plan.fields.words + table.width)
        });
        let Some(table) = filled? else { return Ok(None) };
        record.ended(stage, &table)?;
        runner.recycle(left);
        tables.push(table);
    }
    Ok(tables.pop())
}

pub fn last_table<'a>(
    factors: &Factors,
    goal: Goal,
    numbers: &dyn Numbers,
    record: &mut dyn Record,
    run: &'a Run,
) -> Result<(Plan, Table<'a>)> {
    let groups = Groups::new(factors);
    let mut pace = Pace::new(&groups, run);
    loop {
        let plan = pace.best_plan(&groups, goal)?;
        if let Some(table) = attempt(&plan, numbers, &mut pace, record, run).map_err(|error| pace.with_width(error))? {
            #[cfg(not(bitdp_export))]
            if run.probes().estimate {
                return Err(pace.estimate(true));
            }
            return Ok((plan, table));
        }
    }
}
