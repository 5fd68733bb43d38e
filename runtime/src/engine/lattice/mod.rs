//! The `lattice` plan: a mask whose cells each change at most once, beside small further parts.
//!
//! `rules` lists the moves once for all masks, and `board` renumbers the cells so that every move sets bits. `layers`
//! orders the blocks of the table, `block` solves one with `jumps`, and `numbers` picks its cells.

mod block;
pub mod board;
pub mod cubes;
mod jumps;
mod layers;
mod numbers;
mod rules;
mod shape;

use super::{offer_table, require, Attempt, BackwardValues, Engine, Estimate, Measure, Offer, Rows, Task};
use crate::algebra::{Answer, Goal};
use crate::base::Result;
use crate::state::{Details, Form, MaskPart};
use board::{Board, Move};
use numbers::Tables;
use rules::{Open, Rules};

/// Lists rules for the states that have this key's other parts.
pub type List<'a> = &'a dyn Fn(&[u64], &Open, &mut Rules) -> Result<()>;

pub struct Listing<'a> {
    /// Whether the lists read `Open::level`.
    pub levelled: bool,
    pub moves: List<'a>,
    pub accept: List<'a>,
}

pub struct Lattice<'a> {
    pub mask: &'a MaskPart,
    /// The bits of a key.
    pub bits: usize,
    pub listing: Option<Listing<'a>>,
}

/// The engine for moves that are listed.
pub struct Listed<'a> {
    pub lattice: &'a Lattice<'a>,
}

impl Engine for Listed<'_> {
    fn name(&self) -> &'static str {
        "lattice"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        let tables = Tables::new(Board::new(self.lattice, task)?, task.model.goal, task.run)?;
        offer_table(task, self.lattice.mask, tables.estimate(false), move || tables.answer(&|_| true))
    }

    /// One table for each value of a part beside the mask, with only its endings.
    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        let is_lane = !matches!(rows.details.parts.forms()[rows.part], Form::Mask(_));
        require(is_lane && !rows.details.pinned.contains(&rows.part), "its endings are listed with every condition")?;
        let (board, mut lane_rows) = (Board::new(self.lattice, task)?, Vec::new());
        (0..board.lanes.count())
            .try_for_each(|lane| (rows.number)(board.lanes.key(lane)).map(|row| lane_rows.push(row)))?;
        let mut ended: Vec<_> =
            board.moves.iter().filter(|one| one.to.is_none()).map(|one| lane_rows[one.from]).collect();
        ended.sort_unstable();
        ended.dedup();
        let tables = Tables::new(board, task.model.goal, task.run)?;
        let each = tables.estimate(false);
        offer_table(
            task,
            self.lattice.mask,
            Estimate { seconds: each.seconds * ended.len() as f64, ..each },
            move || {
                let mut answers = Vec::new();
                for row in ended {
                    answers.resize_with(row, Answer::default);
                    answers.push(tables.answer(&|one: &Move| one.to.is_some() || lane_rows[one.from] == row)?);
                }
                Ok(answers)
            },
        )
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        offer_backward(self.lattice, task, measure)
    }
}

/// The whole table has the total over the paths that go on from any state.
pub fn offer_backward<'a>(
    lattice: &'a Lattice,
    task: &'a Task,
    measure: Measure,
) -> Attempt<Offer<'a, BackwardValues<'a>>> {
    let mut board = Board::new(lattice, task)?;
    require(board.stops.is_empty() && board.invalid.is_empty(), "some conditions are listed apart from the moves")?;
    let goal = match measure {
        Measure::Reach => {
            board.moves.retain(|one| one.weight != 0);
            Goal::Any
        }
        Measure::Mass => {
            require(board.moves.iter().all(|one| one.weight >= 0), "a weight is negative")?;
            if task.model.goal.counts() {
                Goal::Count
            } else {
                task.model.goal
            }
        }
        Measure::Goal => require(!task.model.goal.is_game(), "it keeps no game's values").map(|()| task.model.goal)?,
    };
    let tables = Tables::new(board, goal, task.run)?;
    offer_table(task, lattice.mask, tables.estimate(true), move || tables.backward(lattice.mask))
}
