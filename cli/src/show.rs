//! The flags of `bitdp run` that show solutions. `runtime/src/query/serve.rs` is the other end.

use crate::failure::Result;
use crate::files::Replacement;
use crate::input::Input;
use crate::kernel::Executable;
use crate::settings::Row;
use crate::terminal;
use bitdp_runtime::solutions::{PICTURE_MARK, json};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Solutions")]
#[group(skip)]
pub struct Show {
    /// Print up to N accepted paths; under min and max, the best N
    #[arg(long, value_name = "N", groups = ["question", "paths"])]
    list: Option<u64>,
    /// Print N paths drawn at random, each in proportion to its weight
    #[arg(long, value_name = "N", groups = ["question", "paths"])]
    sample: Option<u64>,
    /// Repeat the draws of --sample [default: a new seed, which is shown]
    #[arg(long, value_name = "S", requires = "sample", conflicts_with_all = ["list", "by", "moves"])]
    seed: Option<u64>,
    /// Print the answer for every final value of a state part
    #[arg(long, value_name = "PART", group = "question")]
    pub by: Option<String>,
    /// Print the winning first moves of a game
    #[arg(long, groups = ["question", "paths"])]
    moves: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Draw the paths in this file too
    #[arg(long, value_name = "FILE", requires = "paths")]
    svg: Option<PathBuf>,
}

impl Show {
    /// The flag that asks for paths, if one does.
    pub fn paths_flag(&self) -> Option<&'static str> {
        self.list.map(|_| "--list").or(self.sample.map(|_| "--sample")).or(self.moves.then_some("--moves"))
    }

    /// The flag that asks for something in place of the spec's output, if one does.
    pub fn flag(&self) -> Option<&'static str> {
        self.paths_flag().or(self.by.as_ref().map(|_| "--by"))
    }

    pub fn kernel_arguments(&self) -> Vec<String> {
        let switches = [("moves", self.moves), ("json", self.json), ("svg", self.svg.is_some())];
        let counts = [("list", self.list), ("sample", self.sample)];
        (switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.into()))
            .chain(counts.into_iter().filter_map(|(name, count)| Some(format!("{name}={}", count?))))
            .chain(self.by.iter().map(|part| format!("by={part}")))
            .collect()
    }

    /// Runs a kernel, whose standard output is what the user is to see.
    pub fn print(&self, kernel: &Executable, mut arguments: Vec<String>, input: &Input) -> Result {
        let picture = self.svg.as_deref().map(Replacement::of).transpose()?;
        let seed = self.sample.map(|_| self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32));
        arguments.extend(seed.map(|seed| format!("seed={seed}")));
        arguments.extend((self.paths_flag().is_some() && io::stdout().is_terminal()).then(|| "boards".into()));
        let said = kernel.print(&arguments, input)?;
        let (notes, drawn) = said.split_once(PICTURE_MARK).unwrap_or((&said, ""));
        notes.lines().for_each(terminal::note);
        if let (Some(seed), None, "") = (seed, self.seed, notes) {
            terminal::note(format_args!("drawn with --seed {seed}"));
        }
        picture.map_or(Ok(()), |picture| picture.finish(&format!("{drawn}\n")))
    }

    /// The lines for a row's answer, each after the values that vary in the table, if there is one.
    pub fn lines(&self, row: &Row, answer: &str) -> String {
        let records: Vec<String> = match () {
            () if self.by.is_some() || self.json => answer.lines().map(String::from).collect(),
            () if row.varied.is_empty() => vec![answer.into()],
            () => vec![answer.lines().collect::<Vec<_>>().join(" ")],
        };
        let number = |text: &String| json::integer(&bitdp_runtime::big(text));
        let set = json::object(row.varied.iter().map(|(name, value)| (name.as_str(), number(value))));
        let line = |record: &String| match record.strip_prefix('{').filter(|_| self.json) {
            _ if row.varied.is_empty() => format!("{record}\n"),
            Some(members) => format!("{{\"set\":{set},{members}\n"),
            None => {
                let fields = row.varied.iter().map(|(_, value)| value.as_str()).chain(record.lines());
                fields.collect::<Vec<_>>().join(" ") + "\n"
            }
        };
        records.iter().map(line).collect()
    }
}
