//! What can be asked of a spec's paths besides their answer. Each query is written once, over the engines' interface.
//!
//! `listing` and `sampling` are a `walk` that backward values steer. `by` sorts paths into rows, and `game` finds
//! winning moves. `sequence` goes over the number of steps. `derivation` lists the solutions of tables, and `choices` asks
//! the frontier. A plain `solve` reaches none of this.

mod assignment;
mod by;
#[cfg(not(bitdp_without = "choices"))]
mod choices;
mod derivation;
mod drawing;
mod game;
pub mod json;
mod listing;
mod names;
mod path;
mod picture;
mod sampling;
mod sequence;
mod serve;
mod state;
mod stream;
mod typed;
mod walk;

pub use by::Tally;
pub use game::Position;
pub use names::NAMES_MARK;
pub use path::Path;
pub use sequence::ROW_MARK;
pub use serve::{serve, PICTURE_MARK};
pub use state::State;
pub use stream::Paths;
pub use typed::Typed;

use crate::algebra::{Answer, Goal};
use crate::base::{error, with_probes, Error, ErrorKind, Options, Probes, Result, Run};
use crate::engine::Problem;
use crate::state::{Details, Model};
use crate::value::Count;

const COSTS_ARE_NO_CHANCES: &str = "under `min` and `max` a weight is a cost and not a chance; \
    list the best paths, or make the aggregate `count` or `sum`";

/// Takes a path, and says whether it wants another.
type Sink<'a> = &'a mut dyn FnMut(Path) -> bool;

/// `wanted` is a guess at how many paths the sink will take. With 0 it gets none.
pub enum Query<'a> {
    List {
        wanted: u64,
        sink: Sink<'a>,
    },
    Sample {
        seed: u64,
        wanted: u64,
        sink: Sink<'a>,
    },
    /// The answer for each final value of a part. With a modulus, of an exact count.
    By {
        part: &'a str,
        modulus: Option<i64>,
    },
    /// From a position, or from the start.
    Moves(Option<&'a State>),
    /// An exact count modulo a number.
    Residue(i64),
    /// The moduli that give all of an exact count, or of those by a part.
    Moduli(Option<&'a str>),
    /// The answers for every number of steps up to the input's, if that pays for so many rows of a table.
    Terms {
        rows: i64,
    },
    /// Enough exact counts, from the input's steps on, to settle their recurrence.
    Recurrence,
}

/// What an evaluation gives: with no query, the spec's output.
pub enum Reply<O> {
    Output(O),
    Reported(Report),
}

pub enum Report {
    /// They went to the sink.
    Paths,
    /// With whether they are sums.
    Tallies(Vec<Tally>, bool),
    Position(Position),
    Numbers(Vec<Count>),
    Answers(Vec<Answer>),
}

impl<O> Reply<O> {
    pub fn output(self) -> O {
        let Reply::Output(output) = self else { unreachable!("there was no query") };
        output
    }
}

/// A generated module's `__evaluate`.
pub type Evaluate<I, O> = fn(&I, &Options, Option<Query>) -> Result<Reply<O>>;

fn refusal(reason: String) -> Error {
    error(ErrorKind::Request, reason)
}

impl Query<'_> {
    fn cannot(&self, reason: &str) -> Error {
        let asked = match self {
            Query::List { .. } => "list paths",
            Query::Sample { .. } => "sample",
            Query::By { modulus: None, .. } => "split the answer by a part",
            Query::Moves(_) => "find winning moves",
            Query::Terms { .. } => "find a sequence",
            Query::Recurrence => "prove a recurrence",
            Query::By { .. } | Query::Residue(_) | Query::Moduli(_) => "count one modulus at a time",
        };
        refusal(format!("cannot {asked}: {reason}"))
    }

    /// The reply of a spec that has no aggregate.
    pub fn refuse(self) -> Error {
        self.cannot(match self {
            Query::List { .. } => "the spec has no `aggregate`, and its output comes from no `min` or `max`",
            _ => "the spec has no `aggregate`, and so no paths",
        })
    }

    /// Refuses an input that has not just one case.
    pub fn admit_cases(query: Option<Self>, cases: usize) -> Result<Option<Self>> {
        match query {
            Some(query) if cases != 1 => Err(query.cannot(&format!("the input has {cases} cases; give it one"))),
            _ => Ok(query),
        }
    }

    /// For a spec whose output is chosen from tables: the options under which they keep what a list reads.
    pub fn admit_tables(query: &Option<Self>, options: &Options) -> Result<Options> {
        let keep_tables = options.probes.keep_tables || query.is_some();
        match query {
            None | Some(Query::List { .. }) => {
                Ok(with_probes(options.clone(), Probes { keep_tables, ..options.probes }))
            }
            Some(query) => Err(query.cannot("the spec has no `aggregate`, and so no paths")),
        }
    }

    fn admit(&self, goal: Goal, residue_weights: bool) -> Result<()> {
        let reason = match self {
            Query::Moves(_) => (!goal.is_game()).then_some("the aggregate is not `game` or `grundy`"),
            Query::By { modulus: Some(_), .. } | Query::Residue(_) | Query::Moduli(_) | Query::Recurrence => {
                (goal != Goal::Count).then_some("the aggregate is not an exact `count`")
            }
            _ if goal.is_game() => Some("a game has no accepted paths; ask for its winning moves"),
            Query::Sample { .. } if goal == Goal::Any => {
                Some("`any` does not count its paths; make the aggregate `count`")
            }
            Query::Sample { .. } if !goal.adds() => Some(COSTS_ARE_NO_CHANCES),
            Query::Sample { .. } => {
                residue_weights.then_some("a weight is known only modulo the count's modulus, so it gives no chance")
            }
            Query::List { .. } | Query::By { .. } | Query::Terms { .. } => None,
        };
        reason.map_or(Ok(()), |reason| Err(self.cannot(reason)))
    }

    pub fn report(self, problem: &Problem, details: &Details, run: &Run) -> Result<Report> {
        self.admit(problem.model.goal, details.residue_weights)?;
        let modulo = |p| Model { goal: Goal::CountMod(p), ..*problem.model };
        Ok(match self {
            Query::List { wanted: 0, .. } | Query::Sample { wanted: 0, .. } => Report::Paths,
            Query::List { sink, .. } => listing::list(problem, details, run, sink).map(|()| Report::Paths)?,
            Query::Sample { seed, wanted, sink } => {
                sampling::sample(problem, details, seed, wanted, run, sink).map(|()| Report::Paths)?
            }
            Query::By { part, modulus } => {
                let model = &modulus.map_or(*problem.model, modulo);
                Report::Tallies(
                    problem.with_model(model, |problem| by::tallies(problem, details, part, run))?,
                    model.goal.adds(),
                )
            }
            Query::Moves(from) => Report::Position(game::position(problem, details, from, run)?),
            Query::Residue(p) => {
                let residue = problem.with_model(&modulo(p), |problem| crate::engine::solve(problem, run))?.count();
                Report::Numbers(vec![residue])
            }
            Query::Moduli(part) => Report::Numbers(by::moduli(problem, details, part, run)?),
            Query::Terms { rows } => Report::Answers(sequence::answers(problem, details, rows, run)?),
            Query::Recurrence => Report::Numbers(sequence::settling_terms(problem, details, run)?),
        })
    }
}

pub fn list<I: Clone + Send + 'static, O: 'static>(
    evaluate: Evaluate<I, O>,
    input: &I,
    options: &Options,
) -> Result<Paths> {
    let (input, options) = (input.clone(), options.clone());
    Paths::new(move |sink| evaluate(&input, &options, Some(Query::List { wanted: 1, sink })).map(drop))
}

pub fn sample<I: Clone + Send + 'static, O: 'static>(
    evaluate: Evaluate<I, O>,
    input: &I,
    seed: u64,
    options: &Options,
) -> Result<Paths> {
    let (input, options) = (input.clone(), options.clone());
    Paths::new(move |sink| evaluate(&input, &options, Some(Query::Sample { seed, wanted: 32, sink })).map(drop))
}

pub fn by<I, O>(evaluate: Evaluate<I, O>, input: &I, part: &str, options: &Options) -> Result<Vec<Tally>> {
    let reply = evaluate(input, options, Some(Query::By { part, modulus: None }))?;
    let Reply::Reported(Report::Tallies(tallies, _)) = reply else { unreachable!("that is the reply to `By`") };
    Ok(tallies)
}

pub fn position<I, O>(
    evaluate: Evaluate<I, O>,
    input: &I,
    from: Option<&State>,
    options: &Options,
) -> Result<Position> {
    let reply = evaluate(input, options, Some(Query::Moves(from)))?;
    let Reply::Reported(Report::Position(position)) = reply else { unreachable!("that is the reply to `Moves`") };
    Ok(position)
}
