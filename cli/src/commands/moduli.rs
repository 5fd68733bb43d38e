//! `bitdp moduli`: the independent runs that an exact count splits into.

use crate::data::advised;
use crate::failure::Result;
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::{Resources, Settings};
use crate::spec::Spec;
use crate::terminal::Progress;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
    /// The values of the inputs that --set does not give [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// List the moduli for the counts of `bitdp run --by PART`
    #[arg(long, value_name = "PART")]
    by: Option<String>,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub fn run(&self) -> Result {
        let (spec, row) = (Spec::read(&self.spec)?, self.settings.only_row("moduli belong to one count")?);
        let kernel = Executable::of(&spec)?;
        let settings = self.settings.resolve(&spec, kernel.inputs.clone())?;
        let (input, row) = (Input::open(self.input.as_deref(), &settings.unset()?)?, settings.filled(&row)?);
        let question = self.by.iter().map(|part| format!("by={part}")).chain(["moduli".into()]).collect();
        let _progress = Progress::start("bounding the count");
        let arguments = [row.kernel_arguments(), self.resources.kernel_arguments(), question].concat();
        advised(&spec, self.input.as_deref(), kernel.print(&arguments, &input).map(drop))
    }
}
