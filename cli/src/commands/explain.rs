//! `bitdp explain`: the plan, and what it would take on an input.

use crate::data::advised;
use crate::failure::{Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::{Resources, Row, Settings};
use crate::spec::Spec;
use crate::terminal::{self, Progress};
use indicatif::HumanBytes;
use std::path::PathBuf;

const PATIENCE_SECONDS: u32 = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
    /// An input to estimate, or - for standard input
    input: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub fn run(&self) -> Result {
        let spec = Spec::read(&self.spec)?;
        advised(&spec, self.input.as_deref(), self.explain(&spec))
    }

    fn explain(&self, spec: &Spec) -> Result {
        let kernel = spec.plan()?;
        terminal::print(kernel.explain() + "\n")?;
        if self.input.is_none() && self.settings.is_empty() {
            return Ok(());
        }
        let settings = self.settings.resolve(spec, kernel.program().input_names())?;
        let input = Input::open(self.input.as_deref(), &settings.unset()?)?;
        let executable = kernel.program().has_aggregate().then(|| Executable::of_planned(spec, &kernel)).transpose()?;
        for row in self.settings.rows()? {
            let (row, _progress) = (settings.filled(&row)?, Progress::start("estimating"));
            let mut parts: Vec<_> =
                kernel.program().table_sizes(&input.text()?, &row.values)?.iter().map(table).collect();
            parts.extend(executable.as_ref().map(|executable| self.paths(executable, &row, &input)).transpose()?);
            let heading = if row.varied.is_empty() { String::new() } else { format!("at {}:\n", row.label()) };
            let estimate = if parts.is_empty() { "states: none".into() } else { parts.join("\n") };
            terminal::print(format_args!("\n{heading}{estimate}\n"))?;
        }
        Ok(())
    }

    /// The kernel is asked, since a plan may give way to another on some inputs.
    fn paths(&self, executable: &Executable, row: &Row, input: &Input) -> Result<String> {
        let asked = vec!["estimate".into(), format!("patience={PATIENCE_SECONDS}000")];
        match executable.answer(&[row.kernel_arguments(), self.resources.kernel_arguments(), asked].concat(), input) {
            Ok(_) => Ok("states: none".into()),
            Err(stop) if stop.message == "cancelled" => Ok(format!("states: not known after {PATIENCE_SECONDS} s")),
            // An estimate comes as the text of a cancellation, and a refusal is one too.
            Err(stop) if matches!(stop.status, Status::Cancelled | Status::Memory) && !stop.message.is_empty() => {
                Ok(stop.message)
            }
            Err(failure) => Err(failure),
        }
    }
}

fn table((name, entries): &(String, Option<u128>)) -> String {
    let Some(entries) = entries else { return format!("table {name}: its size depends on an earlier result") };
    let memory = u64::try_from(entries.saturating_mul(8))
        .map_or("past any machine's".into(), |bytes| HumanBytes(bytes).to_string());
    format!(
        "table {name}\n  states: {entries}\n  work: its definition, once at most for each\n  memory: {memory}, if all are kept in 8 bytes each"
    )
}
