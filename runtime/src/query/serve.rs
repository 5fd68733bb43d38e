//! The `main` of a kernel that shows solutions too. It adds these arguments to those of `process`:
//!
//! `list=N`, `sample=N` with `seed=S`, `by=PART`, `moves`, `moduli`, `modulus=P` and `recurrence` ask a question in place of
//! the output. `over=NAME` with `from=A` and `to=B` asks for the output at each value of an input that only counts steps.
//! `json` and `boards` choose how the answer is written. `pictures` writes each path as its picture, in JSON.
//! `svg` sends a picture after it, on standard error,
//! which otherwise has a note if there is nothing to show.

use super::names::Names;
use super::path::Path;
use super::sequence::Range;
use super::{json, picture, refusal, Evaluate, Query, Reply, Report, Sink, Typed};
use crate::base::{Result, Run};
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

    /// How many paths are asked for.
    fn wanted(&self) -> u64 {
        self.number("list").or(self.number("sample")).unwrap_or(0)
    }

    fn query<'a>(&'a self, sink: Sink<'a>) -> Option<Query<'a>> {
        let (wanted, seed) = (self.wanted(), self.number("seed").unwrap_or(0));
        Some(match (self.number("modulus").filter(|&p| p > 0), self.get("by")) {
            (None, part) if self.has("moduli") || self.has("modulus") => Query::Moduli(part),
            (Some(p), None) => Query::Residue(p),
            (None, _) if self.has("list") => Query::List { wanted, sink },
            (None, _) if self.has("sample") => Query::Sample { seed, wanted, sink },
            (modulus, Some(part)) => Query::By { part, modulus },
            (None, None) if self.has("recurrence") => Query::Recurrence,
            (None, None) => return self.has("moves").then_some(Query::Moves(None)),
        })
    }
}

struct Printer<'a> {
    arguments: &'a Arguments,
    names: Names<'a>,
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
        let named = (!self.names.is_empty()).then(|| path.named(&self.names));
        let (is_board, shown) = (
            path.style.has_entries || !path.assignments.is_empty() || path.style.has_rows && named.is_none(),
            named.as_ref().unwrap_or(&path),
        );
        match () {
            () if self.arguments.has("pictures") => {
                self.line(json::object([("svg", json::text(&Path::svg(std::slice::from_ref(shown))))]))
            }
            () if self.arguments.has("json") => self.line(shown.to_json()),
            () if self.arguments.has("boards") && is_board => {
                self.line(format_args!("{}{}", if self.count > 0 { "\n" } else { "" }, shown.to_board()));
            }
            () => self.line(plain(shown)),
        }
        if self.arguments.has("svg") {
            self.cells += picture::cell_count(&path);
            self.drawn.push(named.unwrap_or(path));
        }
    }

    /// Says whether another path is wanted.
    fn take(&mut self, path: Path) -> bool {
        self.path(path, Path::to_string);
        self.count < self.arguments.wanted() && self.written.is_ok() && self.cells <= MAX_PICTURE_CELLS
    }

    /// Writes what is left of a report, and then what goes to standard error.
    fn finish(mut self, report: Report) -> Result<io::Result<()>> {
        let note = match report {
            Report::Tallies(tallies, counts) => {
                let json = self.arguments.has("json");
                for tally in tallies {
                    let tally = tally.named(&self.names);
                    self.line(if json { tally.to_json() } else { tally.to_string() });
                }
                let note = if counts { "the answer is 0 for every value" } else { "there is no solution" };
                (!self.arguments.has("modulus")).then_some(note)
            }
            Report::Position(position) => {
                position.paths.into_iter().for_each(|path| self.path(path, |path| path.states()[1].to_string()));
                Some("there is no winning move")
            }
            Report::Numbers(numbers) => (numbers.iter().for_each(|number| self.line(number)), None).1,
            Report::Answers(_) => unreachable!("only a range asks for those"),
            Report::Paths => (self.arguments.wanted() > 0).then_some("there is no solution"),
        };
        if self.cells > MAX_PICTURE_CELLS {
            let most = self.count - 1;
            return Err(refusal(format!(
                "a picture has at most {MAX_PICTURE_CELLS} cells: room for {most} of these paths"
            )));
        }
        let note = note.filter(|_| self.count == 0).map(|note| format!("{note}\n"));
        let picture = self.arguments.has("svg").then(|| format!("{PICTURE_MARK}{}", Path::svg(&self.drawn)));
        let said: String = note.into_iter().chain(picture).collect();
        Ok(self.written.and_then(|()| self.out.flush()).and_then(|()| io::stderr().write_all(said.as_bytes())))
    }
}

pub fn serve<I, O: Display + Typed>(read: fn(&mut Reader, &Run) -> Result<I>, evaluate: Evaluate<I, O>) -> ExitCode {
    let (Request { options, settings, .. }, arguments) =
        (Request::of_arguments(), &Arguments(std::env::args().collect()));
    if let (Some(name), Some(from), Some(to)) =
        (arguments.get("over"), arguments.number("from"), arguments.number("to"))
    {
        return respond(
            |reader, _| Ok(reader.whole_text().to_string()),
            &options,
            &settings,
            |text| {
                let range = Range { read, evaluate, text, settings: &settings, name, values: from..=to };
                Ok(print(range.rows(&options, arguments.has("json")).unwrap_or_default()))
            },
        );
    }
    respond(read, &options, &settings, |input| {
        let (out, flushed) = (BufWriter::with_capacity(1 << 16, io::stdout()), Instant::now());
        let mut printer = Printer {
            arguments,
            names: Names::new(&settings),
            out,
            flushed,
            written: Ok(()),
            count: 0,
            drawn: Vec::new(),
            cells: 0,
        };
        let reply = evaluate(input, &options, arguments.query(&mut |path| printer.take(path)))?;
        match reply {
            Reply::Output(output) if arguments.has("json") => {
                Ok(print(json::output(&output.to_string(), &output.typed())))
            }
            Reply::Output(output) => Ok(print(output)),
            Reply::Reported(report) => printer.finish(report),
        }
    })
}
