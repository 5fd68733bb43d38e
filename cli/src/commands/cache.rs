//! `bitdp cache`: where built kernels are kept, and how to be rid of them.

use crate::failure::Result;
use crate::kernel::cache::Cache;
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the cache's folder [default]
    Path,
    /// Delete the cache
    Clear,
}

impl Arguments {
    pub fn run(&self) -> Result {
        let cache = Cache::locate()?;
        match self.action {
            None | Some(Action::Path) => terminal::print(format_args!("{}\n", cache.root.display())),
            Some(Action::Clear) => cache.clear(),
        }
    }
}
