//! The `main` of a kernel that shows solutions too. It adds these arguments to those of `process`:
//!
//! `list=N`, `sample=N` with `seed=S`, `by=PART`, `moves`, `moduli` and `modulus=P` ask a question in place of the
//! output. `json` and `boards` choose how the answer is written. `svg` sends a picture after it, on standard error,
//! which otherwise has a note if there is nothing to show.

use super::path::Path;
use super::{by, game, listing, picture, refusal, sampling, Evaluate, Question, Sink, Tally};
use crate::algebra::{residues, Goal};
use crate::base::{Result, Run};
use crate::engine::Problem;
use crate::io::{print, respond, Reader, Request};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Instant;

/// Starts the picture, which runs to the end of standard error.
pub const PICTURE_MARK: &str = "\u{1}picture ";

const MAX_PICTURE_CELLS: usize = 1 << 20;

struct Arguments(Vec<String>);

impl Arguments {
    fn get(&self, name: &str) -> Option<&str> {
        let mut pairs = self.0.iter().map(|argument| argument.split_once('=').unwrap_or((argument, "")));
        pairs.find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    fn question(&self) -> Option<Question> {
        let names = ["moduli", "modulus", "list", "sample", "by", "moves"];
        let questions =
            [Question::Residues, Question::Residues, Question::List, Question::Sample, Question::By, Question::Moves];
        names.iter().zip(questions).find(|(name, _)| self.has(name)).map(|(_, question)| question)
    }
}

struct Printer<'a> {
    arguments: &'a Arguments,
    out: BufWriter<io::Stdout>,
    flushed: Instant,
    /// How the writing has gone.
    written: io::Result<()>,
    count: u64,
    drawn: Vec<Path>,
    cells: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: impl Display) {
        self.count += 1;
        if self.written.is_ok() {
            self.written = writeln!(self.out, "{line}");
        }
        // A slow search shows each path when it is found.
        if self.written.is_ok() && self.flushed.elapsed().as_millis() > 20 {
            (self.written, self.flushed) = (self.out.flush(), Instant::now());
        }
    }

    fn path(&mut self, path: Path, plain: impl Fn(&Path) -> String) {
        match () {
            () if self.arguments.has("json") => self.line(path.to_json()),
            () if self.arguments.has("boards") && path.style.has_rows => {
                self.line(format_args!("{}{}", if self.count > 0 { "\n" } else { "" }, path.to_board()));
            }
            () => self.line(plain(&path)),
        }
        if self.arguments.has("svg") {
            self.cells += picture::cell_count(&path);
            self.drawn.push(path);
        }
    }

    fn paths(&mut self, wanted: u64, walk: impl FnOnce(Sink) -> Result<()>) -> Result<()> {
        if wanted == 0 {
            return Ok(());
        }
        walk(&mut |path| {
            self.path(path, Path::to_string);
            self.count < wanted && self.written.is_ok() && self.cells <= MAX_PICTURE_CELLS
        })
    }

    fn tallies(&mut self, tallies: Vec<Tally>) {
        for tally in tallies {
            self.line(if self.arguments.has("json") { tally.to_json() } else { tally.to_string() });
        }
    }

    /// Gives the note for when nothing is written, if there is one.
    fn answer(&mut self, question: Question, problem: &Problem, run: &Run) -> Result<Option<&'static str>> {
        let (arguments, part) = (self.arguments, self.arguments.get("by"));
        let wanted = arguments.number::<u64>("list").or(arguments.number("sample"));
        match (question, arguments.number::<i64>("modulus"), part) {
            (Question::List, ..) => self.paths(wanted.unwrap_or(0), |sink| listing::list(problem, run, sink))?,
            (Question::Sample, ..) => {
                let (seed, wanted) = (arguments.number("seed").unwrap_or(0), wanted.unwrap_or(0));
                self.paths(wanted, |sink| sampling::sample(problem, seed, wanted.min(1 << 30) as usize, run, sink))?;
            }
            (Question::By, ..) => {
                self.tallies(by::tallies(problem, problem.model.goal, part.unwrap_or(""), run)?);
                let counts = problem.model.goal.counts();
                return Ok(Some(if counts { "the answer is 0 for every value" } else { "there is no solution" }));
            }
            (Question::Moves, ..) => {
                for path in game::position(problem, None, run)?.paths {
                    self.path(path, |path| path.states()[1].to_string());
                }
                return Ok(Some("there is no winning move"));
            }
            (_, Some(p @ 1..), Some(part)) => self.tallies(by::tallies(problem, Goal::CountMod(p), part, run)?),
            (_, Some(p @ 1..), None) => self.line(by::residue(problem, p, run)?),
            // The last is the spare.
            _ => residues::moduli(by::bits(problem, part, run)? + 61.9).into_iter().for_each(|p| self.line(p)),
        }
        Ok(wanted.filter(|&wanted| wanted > 0).map(|_| "there is no solution"))
    }
}

pub fn serve<I, O: Display>(read: fn(&mut Reader, &Run) -> Result<I>, evaluate: Evaluate<I, O>) -> ExitCode {
    let (Request { options, settings }, arguments) = (Request::of_arguments(), Arguments(std::env::args().collect()));
    respond(read, &options, &settings, |input| {
        let Some(question) = arguments.question() else { return evaluate(input, &options, None).map(print) };
        let (out, flushed) = (BufWriter::with_capacity(1 << 16, io::stdout()), Instant::now());
        let mut printer =
            Printer { arguments: &arguments, out, flushed, written: Ok(()), count: 0, drawn: Vec::new(), cells: 0 };
        let note = question.ask((evaluate, input, &options), |problem, run| printer.answer(question, problem, run))?;
        if printer.cells > MAX_PICTURE_CELLS {
            let most = printer.count - 1;
            return Err(refusal(format!(
                "a picture has at most {MAX_PICTURE_CELLS} cells: room for {most} of these paths"
            )));
        }
        let note = note.filter(|_| printer.count == 0).map(|note| format!("{note}\n"));
        let picture = arguments.has("svg").then(|| format!("{PICTURE_MARK}{}", Path::svg(&printer.drawn)));
        let said: String = note.into_iter().chain(picture).collect();
        Ok(printer.written.and_then(|()| printer.out.flush()).and_then(|()| io::stderr().write_all(said.as_bytes())))
    })
}
