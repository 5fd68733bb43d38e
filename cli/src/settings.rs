//! The flags that several subcommands share: `--set`, `--threads` and `--memory`.

use crate::data::{self, DataFile};
use crate::failure::{Result, Status};
use crate::spec::Spec;
use bitdp_dsl::outline::Field;
use bitdp_runtime::{Options, Probes, with_probes};
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

const MOST_ROWS: u128 = 1_000_000;
/// The rows that are tried before the files are taken not to fit any.
const MOST_TRIED: usize = 100;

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
    File(String),
}

#[derive(Clone)]
struct Setting {
    /// Empty for a file of inputs by name.
    name: String,
    values: Values,
}

fn setting(text: &str) -> std::result::Result<Setting, String> {
    let unnamed = text.starts_with('@').then_some(("", text));
    let (name, value) =
        unnamed.or(text.split_once('=')).ok_or("expected NAME=VALUE, such as n=9, n=1..=12 or dist=@roads.csv")?;
    if let Some(path) = data::path_in(value).or(unnamed.map(|_| &value[1..])) {
        return Ok(Setting { name: name.trim().into(), values: Values::File(path.into()) });
    }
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
    /// Give an input's value, as in n=9; a range for a table, as in n=1..=12; a file, as in dist=@roads.csv; or @FILE.json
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

    pub fn ranges(&self) -> impl Iterator<Item = (&str, &RangeInclusive<i128>)> {
        self.settings
            .iter()
            .filter_map(|own| if let Values::Range(range) = &own.values { Some((&own.name[..], range)) } else { None })
    }

    /// With a value for an input, if it has none.
    pub fn or_else(mut self, name: &str, value: Option<i64>) -> Settings {
        let value = value.filter(|_| self.settings.iter().all(|own| own.name != name));
        self.settings.extend(value.map(|value| Setting { name: name.into(), values: Values::Text(value.to_string()) }));
        self
    }

    /// Each setting must name an input, once. This reads the files.
    pub fn resolve(&self, spec: &Spec, inputs: Vec<String>) -> Result<Resolved<'_>> {
        let (mut files, mut fields) = (Vec::new(), Vec::new());
        for (place, Setting { name, values }) in self.settings.iter().enumerate() {
            let is_named = !(name.is_empty() && matches!(values, Values::File(_)));
            if is_named && !inputs.contains(name) {
                let inputs = if inputs.is_empty() { "none".into() } else { inputs.join(", ") };
                return Err(Status::Usage.because(format!("the spec has no input `{name}`; it has {inputs}")));
            } else if is_named && self.settings[..place].iter().any(|earlier| earlier.name == *name) {
                return Err(Status::Usage.because(format!("`{name}` is set twice")));
            } else if let Values::File(path) = values {
                files.push(DataFile::read(is_named.then_some(name), path)?);
            }
        }
        if !files.is_empty() {
            fields.extend(bitdp_dsl::check(&spec.source).iter().flat_map(bitdp_dsl::Program::outline));
        }
        Ok(Resolved { settings: self, inputs, fields, files })
    }

    /// The values for one count, of which `reason` says why there cannot be several.
    pub fn only_row(&self, reason: &str) -> Result<Row> {
        let row = self.rows()?.next().filter(|row| row.varied.is_empty());
        row.ok_or_else(|| Status::Usage.because(format!("{reason}, so --set takes no range here")))
    }

    /// Every combination of values, the last range running fastest.
    pub fn rows(&self) -> Result<impl Iterator<Item = Row>> {
        let len = |setting: &Setting| match &setting.values {
            Values::Text(_) | Values::File(_) => 1,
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
                    Values::File(_) => {}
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

/// The settings, with their files read.
pub struct Resolved<'a> {
    settings: &'a Settings,
    inputs: Vec<String>,
    fields: Vec<Field>,
    files: Vec<DataFile>,
}

impl Resolved<'_> {
    /// The row, with what the files give.
    pub fn filled(&self, row: &Row) -> Result<Row> {
        let values = if self.files.is_empty() {
            row.values.clone()
        } else {
            data::settings(&self.fields, &row.values, &self.files)?
        };
        Ok(Row { values, varied: row.varied.clone() })
    }

    /// The inputs that are left to be read.
    pub fn unset(&self) -> Result<Vec<&str>> {
        let mut rows = self.settings.rows()?.map(|row| self.filled(&row)).take(MOST_TRIED);
        let first = rows.next().expect("there is always a row");
        let row = first.or_else(|failure| rows.find_map(Result::ok).ok_or(failure))?;
        Ok(self.inputs.iter().map(String::as_str).filter(|name| row.values.iter().all(|set| set.0 != *name)).collect())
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
