//! `bitdp recurrence`: the shortest linear recurrence of a count, over its number of steps.

use crate::data::advised;
use crate::failure::{Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use crate::recurrence::Recurrence;
use crate::settings::{Resources, Settings};
use crate::spec::Spec;
use crate::terminal::{self, Progress};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
    /// The values of the inputs that --set and --over do not give [default: standard input]
    input: Option<PathBuf>,
    /// The input that is the number of steps; --set gives its first value [default: its least]
    #[arg(long, value_name = "NAME")]
    over: String,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result {
        let (spec, name) = (Spec::read(&self.spec)?, &self.over);
        let planned = spec.plan()?;
        let refused =
            |reason: &str| Status::Usage.because(format!("cannot prove a recurrence over `{name}`: {reason}"));
        let least = planned.program().first_term(name).map_err(|reason| refused(&reason))?;
        let settings = self.settings.or_else(name, least);
        let row = settings.only_row("a recurrence belongs to one sequence")?;
        let first = row.values.iter().find(|own| own.0 == *name).and_then(|own| own.1.trim().parse().ok());
        let first = first.ok_or_else(|| refused(&format!("give its first value, as in --set {name}=1")))?;
        let kernel = Executable::of_planned(&spec, &planned)?;
        let settings = settings.resolve(&spec, kernel.inputs.clone())?;
        let (input, row) = (Input::open(self.input.as_deref(), &settings.unset()?)?, settings.filled(&row)?);
        let progress = Progress::start("finding the first terms");
        let arguments = [row.kernel_arguments(), self.resources.kernel_arguments(), vec!["recurrence".into()]].concat();
        let terms = advised(&spec, self.input.as_deref(), kernel.answer(&arguments, &input))?;
        let recurrence = Recurrence::of(terms.lines().map(bitdp_runtime::big).collect(), first);
        drop(progress);
        terminal::print(if self.json { recurrence.json() } else { recurrence.text(name) })
    }
}
