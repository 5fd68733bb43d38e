//! A residue file: an exact count modulo one of its moduli. `docs/clusters.md` gives the format.

use crate::failure::{Result, Status};
use crate::files::Replacement;
use crate::input::Input;
use crate::kernel::{Executable, cache};
use crate::settings::Row;
use crate::spec::Spec;
use std::path::Path;

const HEADING: &str = "bitdp residues, format ";
const FORMAT: &str = "1";

pub struct Residues {
    /// The hash of the spec, the input and the part that the count is split by.
    pub problem: String,
    /// All that the count needs, and last the spare.
    pub moduli: Vec<i64>,
    pub modulus: i64,
    /// Each value of the part, or just the empty text, with its residue. One that is missing is 0.
    pub rows: Vec<(String, i64)>,
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split_whitespace().map(|number| number.parse().ok().filter(|&number| number > 1)).collect()
}

fn rows(text: &str) -> Option<Vec<(String, i64)>> {
    let row = |line: &str| {
        let (value, residue) = line.rsplit_once(' ').unwrap_or(("", line));
        Some((value.into(), residue.parse().ok()?))
    };
    text.lines().map(row).collect()
}

/// Machines may differ in how they end lines and space an input, which changes no count.
pub fn problem(spec: &Spec, row: &Row, input: &Input, part: Option<&str>) -> Result<String> {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<String> =
        spec.source.text().split(['\n', '\r']).map(words).filter(|line| !line.is_empty()).collect();
    let mut settings: Vec<String> = row.values.iter().map(|(name, value)| format!("{name}={}", words(value))).collect();
    settings.sort();
    Ok(cache::key(&[&lines.join("\n"), &settings.join("\n"), &words(&input.text()?), part.unwrap_or("")]))
}

/// Counts modulo `modulus`, and writes the file, unless it holds that count already.
pub fn write(
    kernel: &Executable,
    arguments: &[String],
    input: &Input,
    problem: String,
    modulus: i64,
    path: &Path,
) -> Result {
    if path.is_file() && Residues::read(path).is_ok_and(|done| done.problem == problem && done.modulus == modulus) {
        return Ok(());
    }
    let file = Replacement::of(path)?;
    let ask = |question: String| kernel.answer(&[arguments, &[question]].concat(), input);
    let garbled = || Status::Crash.because("the kernel's answer is not a list of residues");
    let moduli = numbers(&ask("moduli".into())?).ok_or_else(garbled)?;
    if !moduli.contains(&modulus) {
        return Err(
            Status::Usage.because(format!("{modulus} is not among this count's moduli, which `bitdp moduli` lists"))
        );
    }
    let rows = rows(&ask(format!("modulus={modulus}"))?).ok_or_else(garbled)?;
    file.finish(&Residues { problem, moduli, modulus, rows }.text())
}

impl Residues {
    fn text(&self) -> String {
        let Residues { problem, moduli, modulus, rows } = self;
        let moduli = moduli.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        let rows: String =
            rows.iter().map(|(value, residue)| format!("{value} {residue}\n").trim_start().to_string()).collect();
        let body = format!("{HEADING}{FORMAT}\nproblem {problem}\nmoduli {moduli}\nmodulus {modulus}\n{rows}");
        format!("{body}end {}\n", cache::key(&[&body]))
    }

    /// On failure, what is wrong with the file, in words that follow its name.
    pub fn read(path: &Path) -> std::result::Result<Residues, String> {
        let bytes = std::fs::read(path).map_err(|error| format!("cannot be read: {error}"))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let text: String = text
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect();
        let first = text.lines().next().unwrap_or("");
        match first.strip_prefix(HEADING) {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(format!("has format {}, and this bitdp reads format {FORMAT}", other.escape_debug()));
            }
            None if HEADING.starts_with(first) => return Err("is cut short".into()),
            None => return Err("is not a residue file".into()),
        }
        let (body, sum) = text.rfind("\nend ").map_or((&*text, ""), |end| (&text[..=end], text[end + 5..].trim_end()));
        match cache::key(&[body]) {
            expected if expected == sum => Residues::parse(body).ok_or("is damaged".into()),
            expected if expected.starts_with(sum) => Err("is cut short".into()),
            _ => Err("is damaged: its checksum does not match".into()),
        }
    }

    fn parse(body: &str) -> Option<Residues> {
        let mut lines = body.splitn(5, '\n').skip(1);
        let mut field = |name: &str| lines.next()?.strip_prefix(name);
        let (problem, moduli) = (field("problem ")?.into(), numbers(field("moduli ")?)?);
        let (modulus, rows) = (field("modulus ")?.parse().ok()?, rows(field("")?)?);
        let is_sound =
            moduli.len() > 1 && moduli.contains(&modulus) && rows.iter().all(|row| (0..modulus).contains(&row.1));
        is_sound.then_some(Residues { problem, moduli, modulus, rows })
    }
}
