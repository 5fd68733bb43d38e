//! The flags that several subcommands share: `--set`, `--threads` and `--memory`.

use crate::failure::{Result, Status};
use bitdp_runtime::{Options, Probes, with_probes};
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

const MOST_ROWS: u128 = 1_000_000;

#[derive(clap::Args)]
pub struct Resources {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Refuse work that needs more memory than this, such as 512MiB or 4G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

pub fn size(text: &str) -> std::result::Result<u64, String> {
    parse_size::Config::new().with_binary().parse_size(text).map_err(|_| "expected a size such as 512MiB or 4G".into())
}

/// All of it, since not every system has a fair figure for what is free. The runtime reads Linux's by itself.
pub fn machine_memory() -> Option<u64> {
    static BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        System::new_with_specifics(wanted).ok().map(|system| system.total_memory()).filter(|&bytes| bytes > 0)
    });
    *BYTES
}

impl Resources {
    pub fn kernel_arguments(&self) -> Vec<String> {
        let threads = self.threads.map(|threads| format!("threads={threads}"));
        threads.into_iter().chain(self.memory.map(|bytes| format!("memory={bytes}"))).collect()
    }

    pub fn options(&self) -> Options {
        let options = with_probes(Options::new(), Probes { machine_memory: machine_memory(), ..Probes::default() });
        self.memory.into_iter().fold(options, Options::memory_limit)
    }
}

#[derive(Clone)]
enum Values {
    Text(String),
    Range(RangeInclusive<i128>),
}

#[derive(Clone)]
struct Setting {
    name: String,
    values: Values,
}

fn setting(text: &str) -> std::result::Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as n=9 or n=1..=12")?;
    let number = |text: &str| text.trim().parse::<i64>().map(i128::from);
    // Rows of a mask, such as `..#.`, have dots too.
    let values = match value.split_once("..").and_then(|(low, high)| Some((number(low).ok()?, high))) {
        None => Values::Text(value.into()),
        Some((low, high)) => {
            let high = high.strip_prefix('=').map_or_else(|| number(high).map(|end| end - 1), number);
            let range = low..=high.map_err(|_| "a range needs an integer at each end, as in n=1..=12")?;
            if range.is_empty() {
                return Err("this range is empty".into());
            }
            Values::Range(range)
        }
    };
    Ok(Setting { name: name.trim().into(), values })
}

#[derive(clap::Args)]
pub struct Settings {
    /// Give an input's value, as in n=9, or a range of values for a table, as in n=1..=12
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<Setting>,
}

/// One value for each setting.
pub struct Row {
    pub values: Vec<(String, String)>,
    /// Those of `values` that come from ranges.
    pub varied: Vec<(String, String)>,
}

impl Settings {
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    /// The inputs that are left to be read. Each setting must name an input, once.
    pub fn unset<'a>(&self, inputs: &'a [String]) -> Result<Vec<&'a str>> {
        for (place, Setting { name, .. }) in self.settings.iter().enumerate() {
            if !inputs.contains(name) {
                let inputs = if inputs.is_empty() { "none".into() } else { inputs.join(", ") };
                return Err(Status::Usage.because(format!("the spec has no input `{name}`; it has {inputs}")));
            } else if self.settings[..place].iter().any(|earlier| earlier.name == *name) {
                return Err(Status::Usage.because(format!("`{name}` is set twice")));
            }
        }
        Ok(inputs.iter().map(String::as_str).filter(|name| self.settings.iter().all(|set| set.name != *name)).collect())
    }

    /// The values for one count, of which `reason` says why there cannot be several.
    pub fn only_row(&self, reason: &str) -> Result<Row> {
        let row = self.rows()?.next().filter(|row| row.varied.is_empty());
        row.ok_or_else(|| Status::Usage.because(format!("{reason}, so --set takes no range here")))
    }

    /// Every combination of values, the last range running fastest.
    pub fn rows(&self) -> Result<impl Iterator<Item = Row>> {
        let len = |setting: &Setting| match &setting.values {
            Values::Text(_) => 1,
            Values::Range(range) => range.end().abs_diff(*range.start()) + 1,
        };
        let count = self.settings.iter().map(len).fold(1, u128::saturating_mul);
        if count > MOST_ROWS {
            return Err(Status::Usage.because(format!("a table has at most {MOST_ROWS} rows")));
        }
        Ok((0..count).map(move |number| {
            let (mut row, mut stride) = (Row { values: Vec::new(), varied: Vec::new() }, count);
            for setting in &self.settings {
                stride /= len(setting);
                match &setting.values {
                    Values::Text(text) => row.values.push((setting.name.clone(), text.clone())),
                    Values::Range(range) => {
                        let value = range.start() + (number / stride % len(setting)) as i128;
                        row.values.push((setting.name.clone(), value.to_string()));
                        row.varied.push((setting.name.clone(), value.to_string()));
                    }
                }
            }
            row
        }))
    }
}

impl Row {
    pub fn kernel_arguments(&self) -> Vec<String> {
        self.values.iter().map(|(name, value)| format!("set={name}={value}")).collect()
    }

    /// As in `n = 3, m = 4`.
    pub fn label(&self) -> String {
        self.varied.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }
}
