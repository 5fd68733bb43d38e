//! `bitdp verify`: the kernel against the interpreter or the user's own program, on drawn inputs.

mod judge;
mod rival;

use crate::failure::{Result, Status};
use crate::kernel::Executable;
use crate::spec::Spec;
use crate::terminal::{self, Progress};
use bitdp_dsl::Drawn;
use judge::{Judge, Verdict};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Draws for each input that is wanted, since many are repeats or lead nowhere.
const DRAWS_EACH: u64 = 10;
const SHRINKING_TIME: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
    /// Compare with this shell command, which reads an input and prints the answer [default: the interpreter]
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    runs: u64,
    /// How far a size may be from the least in its type
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    size: u64,
    /// Another number draws other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write masks as `1 0 1`, not as `101`
    #[arg(long)]
    spaced: bool,
}

#[derive(Default)]
struct Tally {
    agreed: u64,
    slow: u64,
    valueless: u64,
}

impl Arguments {
    fn text(&self, drawn: &Drawn) -> String {
        if self.spaced { drawn.spaced_text() } else { drawn.text() }
    }

    pub fn run(&self) -> Result {
        let spec = Spec::read(&self.spec)?;
        let planned = spec.plan()?;
        let kernel = Executable::of_planned(&spec, &planned)?;
        let judge = Judge { kernel, program: planned.program(), against: self.against.as_deref() };
        let (mut tally, mut seen, mut largest) = (Tally::default(), BTreeSet::new(), self.size);
        let _progress = Progress::start("verifying");
        for number in 0..self.runs * DRAWS_EACH {
            // Sizes rise, so that the first difference is a small one. Repeats hasten that.
            let done = (seen.len() as f64 / self.runs as f64).max(number as f64 / (self.runs * DRAWS_EACH) as f64);
            let size = largest.min((1.5 * done * (self.size + 1) as f64) as u64 + number.min(1));
            if done >= 1.0 {
                break;
            }
            Progress::set(done);
            let drawn = judge.program.draw(self.seed.rotate_left(32) ^ number, size);
            let Some(drawn) = drawn.filter(|drawn| seen.insert(drawn.text())) else { continue };
            match judge.verdict(&self.text(&drawn))? {
                Verdict::Agree => tally.agreed += 1,
                Verdict::Differ(how) => return self.report(&judge, drawn, how),
                Verdict::Slow => {
                    tally.slow += 1;
                    largest = size.saturating_sub(1);
                }
                Verdict::Valueless(cause) => {
                    if tally.valueless == 0 {
                        terminal::note(format_args!("warning: {cause}\nThe input was:\n{}", self.text(&drawn)));
                    }
                    tally.valueless += 1;
                }
            }
        }
        tally.report(judge.rival_name())
    }

    fn report(&self, judge: &Judge, drawn: Drawn, mut how: String) -> Result {
        let (start, _progress) = (Instant::now(), Progress::start("looking for a smaller input"));
        let smallest = judge.program.shrink(drawn, |other| {
            let verdict = (start.elapsed() < SHRINKING_TIME).then(|| judge.verdict(&self.text(other)));
            let Some(Ok(Verdict::Differ(now))) = verdict else { return false };
            how = now;
            true
        });
        terminal::note(format_args!("error: the kernel and {} differ on this input:", judge.rival_name()));
        terminal::print(self.text(&smallest))?;
        terminal::note(how);
        Err(Status::Differ.because(""))
    }
}

impl Tally {
    fn report(&self, rival: &str) -> Result {
        let skipped = [(self.slow, "took too long"), (self.valueless, "had no answer")];
        let skipped = skipped.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("; {count} {why}"));
        let (skipped, plural): (String, _) = (skipped.collect(), if self.agreed == 1 { "" } else { "s" });
        if self.agreed == 0 {
            return Err(Status::Evaluation.because(format!("found no small input to compare on{skipped}")));
        }
        terminal::print(format_args!("the kernel and {rival} agree on {} input{plural}{skipped}\n", self.agreed))
    }
}
