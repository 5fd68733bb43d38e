//! The `bitdp` command. `docs/command.md` is its manual.

mod commands;
mod data;
mod document;
mod failure;
mod family;
mod files;
mod input;
mod kernel;
mod paste;
mod recurrence;
mod residues;
mod sequence;
mod settings;
mod show;
mod spec;
mod terminal;

use clap::Parser;
use commands::*;
use std::io::Write;
use std::process::ExitCode;

/// Turns the naive recurrence of a bitmask dynamic program into an exact, tuned kernel
#[derive(Parser)]
#[command(name = "bitdp", version, after_help = "To start: bitdp new mine --from king")]
enum Command {
    /// Build a spec's kernel, or take it from the cache, and print the answer for an input
    Run(run::Arguments),
    /// Report every mistake in some specs
    Check(check::Arguments),
    /// Name a spec's plan and say why; given an input, estimate the states, work and memory
    Explain(explain::Arguments),
    /// Print the Rust module that the `bitdp!` macro generates
    Expand(expand::Arguments),
    /// Print one self-contained Rust file, for an online judge
    Export(export::Arguments),
    /// Compare the kernel with the interpreter, or with your own program, on small inputs
    Verify(verify::Arguments),
    /// Write a commented starting spec, or list the shipped ones
    New(new::Arguments),
    /// Print the shortest linear recurrence of a count over its number of steps, and its generating function
    Recurrence(commands::recurrence::Arguments),
    /// List the moduli that an exact count splits into, for `bitdp run --modulus`; the last is a spare
    Moduli(moduli::Arguments),
    /// Join residue files into the exact count, and check it against the spare
    Combine(combine::Arguments),
    /// Serve an editor, by the language server protocol
    Lsp(lsp::Arguments),
    /// Show or clear the cache of built kernels
    Cache(cache::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(std::io::stderr(), "error: a fault in bitdp: {panic}");
        std::process::exit(failure::Status::Crash as i32);
    }));
    let command = Command::parse();
    terminal::stop_on_ctrl_c();
    let outcome = match command {
        Command::Run(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Explain(arguments) => arguments.run(),
        Command::Expand(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(),
        Command::Verify(arguments) => arguments.run(),
        Command::New(arguments) => arguments.run(),
        Command::Recurrence(arguments) => arguments.run(),
        Command::Moduli(arguments) => arguments.run(),
        Command::Combine(arguments) => arguments.run(),
        Command::Lsp(arguments) => arguments.run(),
        Command::Cache(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    };
    outcome.map_or_else(|failure| failure.report().exit_code(), |()| ExitCode::SUCCESS)
}
