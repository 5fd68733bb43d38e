//! The tests' own specs at sizes that the tests cannot afford, to show that the plans serve more than the shipped ones.

use crate::programs::{root, spec};
use crate::race::alone;

/// A folder of `tests/specs`, and the input for its specs.
const FOLDERS: &[(&str, &str)] = &[("reworded", "20 60"), ("pieces", "20 20"), ("games", "5 5")];

/// Specs whose inputs differ from their folder's.
const OWN_INPUTS: &[(&str, &str)] = &[("counted_ferzes", "20 20 20")];

pub fn run() {
    for (folder, usual) in FOLDERS {
        let files = root().join("tests/specs").join(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().to_string_lossy().replace(".bdp", "")).collect();
        names.sort();
        for name in names {
            let input = OWN_INPUTS.iter().find(|own| own.0 == name).map_or(usual, |own| &own.1);
            alone(&format!("{name} {input}"), &spec(&format!("tests/specs/{folder}/{name}")), input);
        }
    }
}
