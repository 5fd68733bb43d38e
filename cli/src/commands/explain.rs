//! `bitdp explain`: the plan, and what it would take on an input.

use crate::failure::{Result, Status};
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::{Resources, Settings};
use crate::spec::Spec;
use crate::terminal::{self, Progress};
use std::path::PathBuf;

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
        let kernel = spec.plan()?;
        terminal::print(kernel.explain() + "\n")?;
        if self.input.is_none() && self.settings.is_empty() {
            return Ok(());
        }
        let input = Input::open(self.input.as_deref(), &self.settings.unset(&kernel.program().input_names())?)?;
        let executable = Executable::of_planned(&spec, &kernel)?;
        for row in self.settings.rows()? {
            let _progress = Progress::start("estimating");
            let arguments = [row.kernel_arguments(), self.resources.kernel_arguments(), vec!["estimate".into()]];
            let estimate = match executable.answer(&arguments.concat(), &input) {
                Ok(_) => "states: none to keep".into(),
                // An estimate comes as the text of a cancellation, and a refusal is one too.
                Err(stop) if matches!(stop.status, Status::Cancelled | Status::Memory) && !stop.message.is_empty() => {
                    stop.message
                }
                Err(failure) => return Err(failure),
            };
            let heading = if row.varied.is_empty() { String::new() } else { format!("at {}:\n", row.label()) };
            terminal::print(format_args!("\n{heading}{estimate}\n"))?;
        }
        Ok(())
    }
}
