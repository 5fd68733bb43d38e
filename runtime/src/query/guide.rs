//! What steers a walk. A walk takes the model's moves in the order of their bindings, and asks a guide what lies
//! beyond each. Every guide gives the same totals, so the paths and their order do not depend on the plan.

use super::{general, refusal};
use crate::base::{Result, Run};
use crate::engine::lattice::with_suffixes;
use crate::engine::{Guide, Guided, Measure, Method, Problem};
use crate::state::Moves;
use crate::value::Count;

/// The longest path that is shown.
const MAX_MOVES: i64 = 1 << 22;

fn with_guide(problem: &Problem, measure: Measure, run: &Run, work: Guided) -> Result<()> {
    let fast = match (&problem.method, problem.steps) {
        (Method::Sweep(sweep), Some(steps)) => {
            crate::engine::sweep::suffixes(sweep, problem.parts.forms(), steps, measure, run)?
        }
        (Method::Lattice(lattice), _) if with_suffixes(problem.model, lattice, measure, run, work)? => return Ok(()),
        _ => None,
    };
    work(&mut *fast.map_or_else(|| general::guide(problem, measure, run), Ok)?)
}

/// One way to go on from a state that can lead to an accepted path.
pub(super) struct Choice<'a> {
    /// `None` ends the path.
    pub target: Option<&'a [u64]>,
    pub weight: i64,
    /// The guide's total from the target on.
    pub rest: Count,
    pub moves_left: usize,
}

pub(super) struct Walk<'a> {
    problem: &'a Problem<'a>,
    measure: Measure,
    guide: &'a mut dyn Guide,
    moves: Moves<'a>,
    pub steps: Option<usize>,
}

impl Walk<'_> {
    pub fn take(
        problem: &Problem,
        measure: Measure,
        run: &Run,
        mut work: impl FnMut(Walk) -> Result<()>,
    ) -> Result<()> {
        let steps = problem.steps.map(|steps| match steps.to_i64() {
            Some(steps @ ..=MAX_MOVES) => Ok(steps as usize),
            _ => Err(refusal(format!("a path of {steps} moves is too long to show; the limit is {MAX_MOVES}"))),
        });
        let (steps, blank) = (steps.transpose()?, vec![0; problem.model.words]);
        let state: u128 =
            problem.parts.forms().iter().map(|form| crate::state::Value::read(form, &blank).bytes()).sum();
        // For a whole path as a caller sees it, and for what a guide keeps of each step.
        let _room = run.lease(steps.unwrap_or(0) as u128 * (128 + 2 * state))?;
        with_guide(problem, measure, run, &mut |guide| {
            work(Walk { problem, measure, guide, moves: Moves::new(problem.model.words, run)?, steps })
        })
    }

    pub fn has_cycles(&self) -> bool {
        self.guide.has_cycles()
    }

    /// Gives `take` each choice after a path of `len` states that ends in `key`, until it returns false.
    /// Ending comes first. A path of no states has the starts for its choices.
    pub fn choices(&mut self, key: &[u64], len: usize, mut take: impl FnMut(Choice) -> Result<bool>) -> Result<()> {
        let (model, multiplies) = (self.problem.model, !matches!(self.measure, Measure::Best { .. }));
        let is_last = self.steps.map(|steps| len > steps);
        if len > 0 && is_last != Some(false) {
            if let Some(weight) = (model.accept)(key)?.filter(|&weight| weight != 0 || !multiplies) {
                if !take(Choice { target: None, weight, rest: i64::from(multiplies).into(), moves_left: 0 })? {
                    return Ok(());
                }
            }
        }
        match len {
            0 => self.moves = model.start_moves(self.moves.entries.lease.run)?,
            _ if is_last == Some(true) => return Ok(()),
            _ => model.expand(key, self.steps.map_or(0, |_| len as i64 - 1), &mut self.moves)?,
        }
        for (target, weight) in self.moves.iter().filter(|&(_, weight)| weight != 0 || !multiplies) {
            let Some(rest) = self.guide.rest(target, len)? else { continue };
            if !take(Choice { target: Some(target), weight, rest, moves_left: 1 + self.guide.moves_left(target) })? {
                break;
            }
        }
        Ok(())
    }
}
