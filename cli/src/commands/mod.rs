//! One module for each subcommand: its arguments, and a `run` on them.

pub mod cache;
pub mod check;
pub mod combine;
pub mod completions;
pub mod expand;
pub mod explain;
pub mod export;
pub mod lsp;
pub mod moduli;
pub mod new;
pub mod recurrence;
pub mod run;
pub mod verify;
