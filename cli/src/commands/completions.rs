//! `bitdp completions`: a script for the user's shell.

use crate::failure::Result;
use crate::terminal;
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

impl Arguments {
    pub fn run(&self) -> Result {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Command::command(), "bitdp", &mut script);
        terminal::print(String::from_utf8_lossy(&script))
    }
}
