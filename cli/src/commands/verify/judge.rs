//! Compares the two sides on one input.

use super::rival;
use crate::failure::{Failure, Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use bitdp_dsl::Program;
use bitdp_runtime::{Options, flag_after};
use std::time::Duration;

const MEMORY: u64 = 512 << 20;
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Judge<'a> {
    pub kernel: Executable,
    pub program: &'a Program,
    pub against: Option<&'a str>,
}

pub enum Verdict {
    Agree,
    /// With what each side said.
    Differ(String),
    Slow,
    /// The spec itself fails on the input, for this cause.
    Valueless(String),
}

/// As a judge compares: spacing is free, and reals may be 1e-6 apart.
fn same_words(ours: &str, theirs: &str) -> bool {
    let near = |ours: &str, theirs: &str| {
        let (ours, theirs): (f64, f64) = (ours.parse().ok().filter(|_| ours.contains('.'))?, theirs.parse().ok()?);
        Some((ours - theirs).abs() <= 1e-6 * ours.abs().max(1.0))
    };
    let [ours, theirs] = [ours, theirs].map(|text| text.split_whitespace().collect::<Vec<_>>());
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| *a == b || near(a, b) == Some(true))
}

fn shown(outcome: &Result<String>) -> String {
    let text = outcome.as_ref().map_or_else(|failure| format!("no answer: {}", failure.message), String::clone);
    let short: String = text.trim_end().chars().take(1000).collect();
    if short.is_empty() {
        "(nothing)".into()
    } else if short.len() < text.trim_end().len() {
        short + "..."
    } else {
        short
    }
}

fn is_slow(outcome: &Result<String>) -> bool {
    matches!(outcome, Err(Failure { status: Status::Cancelled | Status::Memory, .. }))
}

impl Judge<'_> {
    pub fn rival_name(&self) -> &'static str {
        if self.against.is_some() { "the command" } else { "the interpreter" }
    }

    fn kernel(&self, input: &str, more: &[&str]) -> Result<String> {
        let limits = [format!("memory={MEMORY}"), format!("patience={}", PATIENCE.as_millis())];
        let arguments: Vec<String> = limits.into_iter().chain(more.iter().map(|more| more.to_string())).collect();
        self.kernel.answer(&arguments, &Input::Text(input.into()))
    }

    pub fn verdict(&self, input: &str) -> Result<Verdict> {
        let ours = self.kernel(input, &[]);
        let theirs = match (self.against, &ours) {
            _ if is_slow(&ours) => return Ok(Verdict::Slow),
            (_, Err(failure @ Failure { status: Status::Io, .. })) => return Err(failure.clone()),
            (Some(_), Err(Failure { status: Status::Evaluation, message })) => {
                return Ok(Verdict::Valueless(message.clone()));
            }
            (Some(command), _) => rival::answer(command, input)?,
            (None, _) => {
                let options = Options::new().memory_limit(MEMORY).cancel_on(flag_after(PATIENCE));
                match self.program.interpret(input, &[], &options).map_err(Failure::from) {
                    // A kernel may skip the work that fails, so it need not fail too.
                    Err(Failure { status: Status::Evaluation, message }) => return Ok(Verdict::Valueless(message)),
                    outcome => outcome,
                }
            }
        };
        if is_slow(&theirs) {
            return Ok(Verdict::Slow);
        }
        let agrees = |ours: &Result<String>| match (ours, &theirs) {
            (Ok(ours), Ok(theirs)) => {
                ours == theirs || (self.against.is_some() || self.program.rounds()) && same_words(ours, theirs)
            }
            _ => is_slow(ours),
        };
        // Left to itself, a kernel would keep its fast plan and its threads for inputs larger than these.
        let ours = if agrees(&ours) { self.kernel(input, &["eager"]) } else { ours };
        if agrees(&ours) {
            return Ok(Verdict::Agree);
        }
        Ok(Verdict::Differ(format!("the kernel: {}\n{}: {}", shown(&ours), self.rival_name(), shown(&theirs))))
    }
}
