//! `bitdp run`: one answer, or a table of them.

use crate::data::advised;
use crate::failure::{Failure, Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use crate::residues;
use crate::sequence::Sequences;
use crate::settings::{Resolved, Resources, Row, Settings};
use crate::show::Show;
use crate::spec::Spec;
use crate::terminal::{self, Progress};
use bitdp_runtime::solutions::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
    /// The values of the inputs that --set does not give [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    resources: Resources,
    /// Use the interpreter, which is slow but needs no Rust toolchain
    #[arg(long)]
    interpret: bool,
    /// An argument for the kernel itself, for bitdp's own benchmark and tests
    #[arg(long, hide = true)]
    probe: Vec<String>,
    /// Take an exact count modulo P only; `bitdp moduli` lists those that give all of it
    #[arg(long, value_name = "P", value_parser = modulus, conflicts_with_all = ["paths", "json"])]
    modulus: Option<i64>,
    /// Write the result of --modulus to this residue file, for `bitdp combine`, unless it is there already
    #[arg(long, value_name = "FILE", requires = "modulus", conflicts_with_all = ["paths", "json"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    show: Show,
}

/// A line of a file that was saved with CRLF reaches here with its CR.
fn modulus(text: &str) -> std::result::Result<i64, &'static str> {
    text.trim().parse().ok().filter(|&modulus| modulus > 0).ok_or("a modulus is an integer from 1 to 2^63 - 1")
}

enum Solver {
    Kernel(Executable),
    Interpreter(Box<bitdp_dsl::Program>),
}

impl Arguments {
    pub fn run(&self) -> Result {
        let spec = Spec::read(&self.spec)?;
        advised(&spec, self.input.as_deref(), self.solve(&spec))
    }

    fn solve(&self, spec: &Spec) -> Result {
        let mut rows = self.settings.rows()?.peekable();
        self.refuse_misfits(rows.peek().is_some_and(|row| !row.varied.is_empty()))?;
        // A mistyped path is reported before the wait for a build.
        let file = self.input.as_deref().map(|path| Input::open(Some(path), &[])).transpose()?;
        let solver = if self.interpret {
            Solver::Interpreter(spec.check()?.into())
        } else {
            Solver::Kernel(Executable::of(spec)?)
        };
        let names = match &solver {
            Solver::Kernel(kernel) => kernel.inputs.clone(),
            Solver::Interpreter(program) => program.input_names(),
        };
        let settings = self.settings.resolve(spec, names)?;
        let unset = settings.unset()?;
        let input = file.map_or_else(|| Input::open(None, &unset), Ok)?;
        let Some(row) = rows.next_if(|row| row.varied.is_empty()) else {
            return self.table(spec, &solver, rows, &settings, &input);
        };
        let (row, _progress) = (settings.filled(&row)?, Progress::start("solving"));
        match (&solver, self.modulus.zip(self.output.as_deref())) {
            (Solver::Kernel(kernel), Some((modulus, path))) => {
                let problem = residues::problem(spec, &row, &input, self.show.by.as_deref())?;
                residues::write(kernel, &self.kernel_arguments(&row), &input, problem, modulus, path)
            }
            (Solver::Kernel(kernel), _) => self.show.print(kernel, self.kernel_arguments(&row), &input),
            _ => terminal::print(self.show.lines(&row, &self.answer(&solver, &row, &input)?)),
        }
    }

    fn refuse_misfits(&self, is_table: bool) -> Result {
        let needs_kernel = self.show.flag().or(self.modulus.map(|_| "--modulus"));
        let needs_one_input = self.show.paths_flag().or(self.output.as_ref().map(|_| "--output"));
        let reason = match (needs_kernel.filter(|_| self.interpret), needs_one_input.filter(|_| is_table)) {
            (Some(flag), _) => format!("{flag} needs a kernel: the interpreter gives only the spec's output"),
            (_, Some(flag)) => format!("{flag} is for one input, so --set takes no range with it"),
            _ => return Ok(()),
        };
        Err(Status::Usage.because(reason))
    }

    fn kernel_arguments(&self, row: &Row) -> Vec<String> {
        // A residue file takes two runs, each with a question of its own.
        let modulus = self.modulus.filter(|_| self.output.is_none()).map(|p| format!("modulus={p}"));
        let shown = self.show.kernel_arguments().into_iter().chain(modulus).collect();
        [row.kernel_arguments(), self.resources.kernel_arguments(), shown, self.probe.clone()].concat()
    }

    fn answer(&self, solver: &Solver, row: &Row, input: &Input) -> Result<String> {
        match solver {
            Solver::Kernel(kernel) => kernel.answer(&self.kernel_arguments(row), input),
            Solver::Interpreter(program) => {
                let (printed, answer) =
                    program.interpret_typed(&input.text()?, &row.values, &self.resources.options())?;
                Ok(if self.show.json { json::output(&printed, &answer) } else { printed })
            }
        }
    }

    /// A row with no answer does not stop the rest, since one input's bounds often depend on another.
    fn table(
        &self,
        spec: &Spec,
        solver: &Solver,
        rows: impl Iterator<Item = Row>,
        settings: &Resolved,
        input: &Input,
    ) -> Result {
        let mut failed: Vec<Status> = Vec::new();
        let mut sequences = match solver {
            Solver::Kernel(kernel) if self.show.by.is_none() && self.modulus.is_none() => {
                Sequences::of(spec, &self.settings, kernel)
            }
            _ => None,
        };
        let mut answer = |row: Row| {
            let known = match &mut sequences {
                Some(sequences) => sequences.answer(&row, &|row| self.kernel_arguments(row), input)?,
                None => None,
            };
            known.map_or_else(|| self.answer(solver, &row, input), Ok)
        };
        for row in rows {
            let _progress = Progress::start(row.label());
            match settings.filled(&row).and_then(&mut answer) {
                Ok(answer) => terminal::print(self.show.lines(&row, &answer))?,
                Err(failure) if failure.status == Status::Cancelled => return Err(failure),
                Err(Failure { status, message }) => {
                    let failure = status.because(format!("at {}: {message}", row.label()));
                    if !matches!(status, Status::Input | Status::Evaluation) {
                        return Err(failure);
                    }
                    failed.push(if failed.is_empty() { failure.report().status } else { status });
                }
            }
        }
        match failed[..] {
            [] => Ok(()),
            [only] => Err(only.because("")),
            [first, ..] => Err(first.because(format!("{} rows have no answer", failed.len()))),
        }
    }
}
