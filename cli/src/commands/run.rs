//! `bitdp run`: one answer, or a table of them.

use crate::failure::{Failure, Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::{Resources, Row, Settings};
use crate::spec::Spec;
use crate::terminal::{self, Progress};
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
}

enum Solver {
    Kernel(Executable),
    Interpreter(Box<bitdp_dsl::Program>),
}

impl Arguments {
    pub fn run(&self) -> Result {
        let (spec, mut rows) = (Spec::read(&self.spec)?, self.settings.rows()?.peekable());
        // A mistyped path is reported before the wait for a build.
        let file = self.input.as_deref().map(|path| Input::open(Some(path), &[])).transpose()?;
        let solver = if self.interpret {
            Solver::Interpreter(spec.check()?.into())
        } else {
            Solver::Kernel(Executable::of(&spec)?)
        };
        let names = match &solver {
            Solver::Kernel(kernel) => kernel.inputs.clone(),
            Solver::Interpreter(program) => program.input_names(),
        };
        let unset = self.settings.unset(&names)?;
        let input = file.map_or_else(|| Input::open(None, &unset), Ok)?;
        let Some(row) = rows.next_if(|row| row.varied.is_empty()) else {
            return self.table(&solver, rows, &input);
        };
        let _progress = Progress::start("solving");
        match &solver {
            Solver::Kernel(kernel) => kernel.print(&self.kernel_arguments(&row), &input),
            Solver::Interpreter(_) => terminal::print(self.answer(&solver, &row, &input)? + "\n"),
        }
    }

    fn kernel_arguments(&self, row: &Row) -> Vec<String> {
        [row.kernel_arguments(), self.resources.kernel_arguments(), self.probe.clone()].concat()
    }

    fn answer(&self, solver: &Solver, row: &Row, input: &Input) -> Result<String> {
        match solver {
            Solver::Kernel(kernel) => kernel.answer(&self.kernel_arguments(row), input),
            Solver::Interpreter(program) => {
                Ok(program.interpret(&input.text()?, &row.values, &self.resources.options())?)
            }
        }
    }

    /// A row with no answer does not stop the rest, since one input's bounds often depend on another.
    fn table(&self, solver: &Solver, rows: impl Iterator<Item = Row>, input: &Input) -> Result {
        let mut failed: Vec<Status> = Vec::new();
        for row in rows {
            let _progress = Progress::start(row.label());
            match self.answer(solver, &row, input) {
                Ok(answer) => {
                    let fields = row.varied.iter().map(|(_, value)| value.as_str()).chain(answer.lines());
                    terminal::print(fields.collect::<Vec<_>>().join(" ") + "\n")?;
                }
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
