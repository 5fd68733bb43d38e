//! `bitdp new`: a starting spec, copied from a shipped one.

use crate::failure::{Doing, Result, Status};
use crate::terminal;
use std::io::Write;
use std::path::PathBuf;

/// Each shipped spec's name and text.
const SHIPPED: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/specs.rs"));

/// What goes above the first statement of each kind.
const NOTES: &[(&str, &str)] = &[
    ("input", "The inputs, read in this order. A value outside its type is an error."),
    ("let", "A value computed from the inputs."),
    ("fn", "A function: one expression over its parameters and the names above."),
    ("table", "A value for every index. It may refer to itself; bitdp finds the order."),
    ("state", "The parts of the state. Each starts at 0 unless it is given a value."),
    ("valid", "Only the states in which this holds exist."),
    ("start", "One start for each binding of the `for` variables."),
    ("steps", "A path has exactly this many moves. `step` counts them from 0."),
    ("transition", "One move for each binding that passes `where` and lands on a valid state."),
    ("accept", "Where a path may end."),
    ("aggregate", "What `answer` is: count, count mod p, min, max, any, game or grundy."),
    ("output", "What is printed."),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The new spec's name; the file is NAME.bdp
    name: Option<PathBuf>,
    /// The shipped spec to start from. Without it, they are listed
    #[arg(long, value_name = "SPEC", requires = "name", hide_possible_values = true)]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(SHIPPED.iter().map(|spec| spec.0)))]
    from: Option<String>,
}

/// The first sentence of a spec's opening comment.
fn summary(text: &str) -> String {
    let comment: Vec<_> = text.lines().map_while(|line| line.strip_prefix("//")).map(str::trim).collect();
    comment.join(" ").split_inclusive(". ").next().unwrap_or_default().trim_end().into()
}

fn list() -> Result {
    let width = SHIPPED.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    terminal::print(
        SHIPPED.iter().map(|(name, text)| format!("{name:width$}  {}\n", summary(text))).collect::<String>(),
    )?;
    terminal::note("\nStart from one of these with `bitdp new NAME --from SPEC`.");
    Ok(())
}

fn commented(text: &str, problem: &str) -> String {
    let (mut notes, mut lines) = (NOTES.to_vec(), Vec::<String>::new());
    for line in text.lines() {
        let keyword = line.split([' ', ';']).next().unwrap_or_default();
        if let Some(place) = notes.iter().position(|note| note.0 == keyword) {
            // The spec's own comment stays next to its statement.
            let own = lines.iter().rev().take_while(|line| line.starts_with("//")).count();
            lines.insert(lines.len() - own, format!("// {}", notes.remove(place).1));
        }
        lines.push(if keyword == "problem" { format!("problem {problem};") } else { line.into() });
    }
    lines.join("\n") + "\n"
}

/// A file may have any name, but a problem's is a word of the language.
fn problem_name(stem: &str) -> String {
    let word: String = stem.chars().take(100).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let is_name = bitdp_dsl::check(&bitdp_dsl::Source::new(&format!("problem {word}; output 0;"))).is_ok();
    if is_name { word } else { format!("problem_{word}") }
}

impl Arguments {
    pub fn run(&self) -> Result {
        let shipped = SHIPPED.iter().find(|spec| Some(spec.0) == self.from.as_deref());
        let (Some(name), Some((_, text))) = (&self.name, shipped) else { return list() };
        let has_extension = name.extension().is_some_and(|extension| extension == "bdp");
        let path = if has_extension { name.clone() } else { name.with_added_extension("bdp") };
        let stem = path.file_stem().ok_or_else(|| Status::Usage.because("NAME must end in a file's name"))?;
        let text = commented(text, &problem_name(&stem.to_string_lossy()));
        let mut file = std::fs::File::create_new(&path).doing(format_args!("create {}", path.display()))?;
        let written = file.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path)));
        written.doing(format_args!("write {}", path.display()))?;
        terminal::note(format_args!("Wrote {}. Edit it, and run it with `bitdp run`.", path.display()));
        Ok(())
    }
}
