//! The moves from a position of a game, and which of them win.

use super::path::{Maker, Path};
use super::state::State;
use crate::algebra::Goal;
use crate::base::{Result, Run};
use crate::engine::{choose, solve, Measure, Problem, Task};
use crate::state::{invalid_start, Details, Index, Model, Moves};

/// A position of a game, solved. A move is given as the state that it leads to, and each of those appears once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    state: State,
    moves: Vec<State>,
    winning: Vec<State>,
    /// Each winning move with the position before it.
    pub(super) paths: Vec<Path>,
}

impl Position {
    /// The position itself.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Every legal move, in the order of the spec's bindings.
    pub fn moves(&self) -> &[State] {
        &self.moves
    }

    /// The moves after which the other player loses. There are none if the player to move loses.
    pub fn winning_moves(&self) -> &[State] {
        &self.winning
    }
}

/// Runs `work` on the problem that starts from `key`.
fn starting_at<T>(problem: &Problem, key: &[u64], work: impl FnOnce(&Problem) -> Result<T>) -> Result<T> {
    let starts = &|moves: &mut Moves| key.iter().chain(&[0]).try_for_each(|&word| moves.entries.push(word));
    problem.with_model(&Model { starts, ..*problem.model }, work)
}

/// Whether the mover loses in each of the targets of `key`.
fn losses(problem: &Problem, details: &Details, key: &[u64], targets: &[&[u64]], run: &Run) -> Result<Vec<bool>> {
    // A search with no other engine beside it visits all that lies beyond, and so is made only once.
    if problem.engines.iter().filter(|engine| engine.takes_variants()).count() == 1 {
        return starting_at(problem, key, |problem| {
            let task = &Task::new(problem, run);
            let mut wins = choose(task, &|engine| engine.offer_backward(task, details, Measure::Goal))?;
            targets.iter().map(|target| Ok(wins.rest(target, 0)?.is_none())).collect()
        });
    }
    let is_lost = |key: &[u64]| {
        let answer = starting_at(problem, key, |problem| solve(problem, run))?;
        Ok(if problem.model.goal == Goal::Grundy { answer.count() == 0.into() } else { !answer.truth() })
    };
    let has_none = is_lost(key)?;
    targets.iter().map(|target| Ok(!has_none && is_lost(target)?)).collect()
}

pub(super) fn position(problem: &Problem, details: &Details, from: Option<&State>, run: &Run) -> Result<Position> {
    let (model, maker, mut moves) =
        (problem.model, Maker::new(problem, details, run)?, problem.model.start_moves(run)?);
    let key = match from {
        Some(state) => maker.codec.key(state, model.words, details)?,
        None => moves.iter().next().ok_or_else(|| invalid_start(model.at))?.0.to_vec(),
    };
    model.expand(&key, 0, &mut moves)?;
    let mut distinct = Index::new(model.words, run)?;
    moves.iter().try_for_each(|(target, _)| distinct.insert(target).map(drop))?;
    let targets: Vec<&[u64]> = (0..distinct.count()).map(|number| distinct.key(number)).collect();
    let state = maker.codec.state(&key);
    let _room = run.lease(4 * targets.len() as u128 * state.parts().map(|(_, value)| value.bytes()).sum::<u128>())?;
    let lost = losses(problem, details, &key, &targets, run)?;
    let winning = targets.iter().zip(lost).filter(|(_, lost)| *lost).map(|(&target, _)| target);
    let paths: Vec<Path> = winning.map(|target| maker.path([&key, target].into_iter(), [].into_iter())).collect();
    let winning = paths.iter().map(|path| path.states()[1].clone()).collect();
    Ok(Position { state, moves: targets.iter().map(|key| maker.codec.state(key)).collect(), winning, paths })
}
