//! `bitdp check`: the mistakes of each spec, and silence if there are none.

use crate::failure::{Failure, Result};
use crate::spec::Spec;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The specs, as .bdp files
    #[arg(required = true, value_name = "SPEC")]
    specs: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(&self) -> Result {
        let outcomes = self.specs.iter().map(|path| Spec::read(path).and_then(|spec| spec.check()).map(drop));
        outcomes.map(|outcome| outcome.map_err(Failure::report)).fold(Ok(()), Result::and)
    }
}
