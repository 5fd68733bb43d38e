//! Takes the stages of a plan in turn, on hashed tables, or on halves where that pays.

use super::plan::{Plan, Stage};
use super::stages::{Round, Runner};
use super::table::{Shard, Table};
use super::totals::Numbers;
use crate::base::{Result, Run};

/// What a pass has just done.
#[derive(Clone, Copy)]
pub enum Report<'r> {
    /// With the stage's table so far.
    Round(&'r Stage, Round<'r>, &'r Table<'r>),
    End(&'r Stage, &'r Table<'r>),
    #[cfg(not(bitdp_without = "refinements"))]
    Halves(Progress),
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// That of the elimination in the order.
    pub place: usize,
    /// Those that a hashed table takes.
    pub moves: f64,
    /// As many of those as have taken as long: that which grows as the states do, and that which grows as their square root.
    pub work: [f64; 2],
    /// The size of the table, and what the pass needs for it.
    pub states: f64,
    pub bytes: f64,
}

/// Is told of each new start by `None`.
pub type Record<'r> = &'r mut dyn FnMut(Option<Report>) -> Result<()>;

/// Says whether to go on.
pub type Watch<'w> = &'w mut dyn FnMut(Report) -> Result<bool>;

#[cfg(not(bitdp_without = "refinements"))]
impl Report<'_> {
    pub fn progress(self) -> Option<Progress> {
        match self {
            Report::Round(stage, round, table) => {
                // Two tables are alive, each with room to grow, and with its slots.
                let (states, each) = (table.state_count() as f64, 20 * (table.words + table.width) + 24);
                let moves = round.tried() as f64;
                Some(Progress { place: stage.place, moves, work: [moves, 0.0], states, bytes: states * each as f64 })
            }
            Report::End(..) => None,
            Report::Halves(progress) => Some(progress),
        }
    }
}

/// `None` if `watch` has stopped it.
pub fn attempt<'a>(plan: &Plan, numbers: &dyn Numbers, watch: Watch, run: &'a Run) -> Result<Option<Table<'a>>> {
    let (mut runner, mut tables) = (Runner::new(&plan.fields, numbers, run), Vec::<Table>::new());
    #[cfg(not(bitdp_without = "refinements"))]
    let mut halves = super::halves::Halves::new(plan, numbers, run);
    while let Some(stage) = plan.stages.get(tables.len()) {
        let left = stage.left.map_or_else(
            || Table::first(plan.fields.words, numbers, run),
            |left| Ok(std::mem::take(&mut tables[left])),
        )?;
        let right = stage.right.map(|right| std::mem::take(&mut tables[right]));
        let Some(mut table) = runner.fill(stage, &left, right.as_ref(), watch)? else { return Ok(None) };
        runner.recycle(left);
        #[cfg(not(bitdp_without = "refinements"))]
        if plan.stages.get(tables.len() + 1).is_some_and(|next| next.left != Some(tables.len())) {
            table.shards.iter_mut().try_for_each(Shard::seal)?;
        }
        tables.push(table);
        #[cfg(not(bitdp_without = "refinements"))]
        if !halves.take_over(&mut tables, watch)? {
            return Ok(None);
        }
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
    attempt(&plan, numbers, &mut |_| Ok(true), run).map(|table| (plan, table.unwrap_or_default()))
}
