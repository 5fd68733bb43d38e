//! `bitdp expand`: the module that the macro generates.

use crate::failure::Result;
use crate::spec::Spec;
use crate::terminal;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spec, a .bdp file
    spec: PathBuf,
}

impl Arguments {
    pub fn run(&self) -> Result {
        let kernel = Spec::read(&self.spec)?.plan()?;
        let body = kernel.module_body() + "use ::bitdp::__runtime as rt;";
        // The printer escapes the line breaks in strings, so every line may be indented.
        let body: String = body.lines().flat_map(|line| ["    ", line, "\n"]).collect();
        terminal::print(format_args!("pub mod {} {{\n{body}}}\n", kernel.module_name()))
    }
}
