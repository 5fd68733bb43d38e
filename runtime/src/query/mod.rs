//! Shows a spec's solutions: lists and samples paths, splits an answer by a part, and finds winning moves.
//!
//! Each is an *inquiry*: it lets the generated code evaluate the spec as far as its aggregate, and then works on the
//! [`Problem`] in place of the plan. `listing` and `sampling` are walks that a `guide` steers; `general` and `graph`
//! serve any model, and a fast plan may offer a faster guide. A plain `solve` reaches none of this.

mod by;
mod game;
mod general;
mod graph;
mod guide;
pub mod json;
mod listing;
mod path;
mod picture;
mod rings;
mod sampling;
mod serve;
mod state;
mod stream;

pub use by::Tally;
pub use game::Position;
pub use path::Path;
pub use serve::{serve, PICTURE_MARK};
pub use state::State;
pub use stream::Paths;

use crate::algebra::Goal;
use crate::base::{error, Error, ErrorKind, Options, Result, Run};
use crate::engine::{Inquiry, Problem};

/// A generated module's `__evaluate`.
pub type Evaluate<I, O> = fn(&I, &Options, Option<Inquiry>) -> Result<O>;

/// Takes a path, and says whether it wants another.
type Sink<'a> = &'a mut dyn FnMut(Path) -> bool;

/// What is asked of a problem.
#[derive(Clone, Copy)]
enum Question {
    List,
    Sample,
    By,
    Moves,
    Residues,
}

fn refusal(reason: String) -> Error {
    error(ErrorKind::Request, reason)
}

impl Question {
    fn admit<'a>(self, problem: Option<&'a Problem<'a>>) -> Result<&'a Problem<'a>> {
        use Question::*;
        let reason = match (self, problem.map(|problem| (problem.model.goal, problem))) {
            (_, None) => "the spec has no `aggregate`, and so no paths",
            (Moves, Some((Goal::Game | Goal::Grundy, problem))) | (Residues, Some((Goal::Count, problem))) => {
                return Ok(problem);
            }
            (Moves, _) => "the aggregate is not `game` or `grundy`",
            (Residues, _) => "the aggregate is not an exact `count`",
            (_, Some((Goal::Game | Goal::Grundy, _))) => "a game has no accepted paths; ask for its winning moves",
            (Sample, Some((Goal::Min | Goal::Max, _))) => {
                "under `min` and `max` a weight is a cost and not a chance; list the best paths, or make the aggregate `count`"
            }
            (Sample, Some((Goal::Any, _))) => "`any` does not count its paths; make the aggregate `count`",
            (Sample, Some((_, problem))) if problem.residue_weights => {
                "a weight is known only modulo the count's modulus, so it gives no chance"
            }
            (_, Some((_, problem))) => return Ok(problem),
        };
        let asked = match self {
            List => "list paths",
            Sample => "sample",
            By => "split the answer by a part",
            Moves => "find winning moves",
            Residues => "count one modulus at a time",
        };
        Err(refusal(format!("cannot {asked}: {reason}")))
    }

    fn ask<I, O, T>(
        self,
        (evaluate, input, options): (Evaluate<I, O>, &I, &Options),
        mut work: impl FnMut(&Problem, &Run) -> Result<T>,
    ) -> Result<T> {
        let mut outcome = None;
        let mut inquiry = |problem: Option<&Problem>, run: &Run| {
            outcome = Some(self.admit(problem).and_then(|problem| work(problem, run)));
            error(ErrorKind::Cancelled, String::new())
        };
        let ended = evaluate(input, options, Some(&mut inquiry)).err();
        outcome.or(ended.map(Err)).expect("an evaluation fails, or reaches its inquiry")
    }
}

pub fn list<I: Clone + Send + 'static, O: 'static>(
    evaluate: Evaluate<I, O>,
    input: &I,
    options: &Options,
) -> Result<Paths> {
    let (input, options) = (input.clone(), options.clone());
    Paths::new(move |sink| {
        Question::List.ask((evaluate, &input, &options), |problem, run| listing::list(problem, run, sink))
    })
}

pub fn sample<I: Clone + Send + 'static, O: 'static>(
    evaluate: Evaluate<I, O>,
    input: &I,
    seed: u64,
    options: &Options,
) -> Result<Paths> {
    let (input, options) = (input.clone(), options.clone());
    Paths::new(move |sink| {
        Question::Sample
            .ask((evaluate, &input, &options), |problem, run| sampling::sample(problem, seed, 32, run, sink))
    })
}

pub fn by<I, O>(evaluate: Evaluate<I, O>, input: &I, part: &str, options: &Options) -> Result<Vec<Tally>> {
    Question::By.ask((evaluate, input, options), |problem, run| by::tallies(problem, problem.model.goal, part, run))
}

pub fn position<I, O>(
    evaluate: Evaluate<I, O>,
    input: &I,
    from: Option<&State>,
    options: &Options,
) -> Result<Position> {
    Question::Moves.ask((evaluate, input, options), |problem, run| game::position(problem, from, run))
}
