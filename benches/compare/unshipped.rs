//! The tests' own specs at sizes that the tests cannot afford, to show that the plans serve more than the shipped ones.

use crate::corpus_inputs::square;
use crate::programs::{root, spec};
use crate::race::alone;

/// The cells of a square board, as a graph in which those that share a side are neighbours.
fn grid(side: usize) -> String {
    square(side * side, |u, v| usize::from((u / side).abs_diff(v / side) + (u % side).abs_diff(v % side) == 1))
}

/// A label and an input.
fn size(folder: &str, name: &str) -> (&'static str, String) {
    let (mut rng, plain) = (fastrand::Rng::with_seed(1), |text: &'static str| (text, text.into()));
    match (folder, name) {
        ("reworded", _) => plain("20 60"),
        (_, "counted_ferzes") => plain("20 20 20"),
        ("pieces", _) => plain("20 20"),
        ("games", _) => plain("5 5"),
        (_, "maximal_wazirs" | "maximal_kings") => plain("17 17"),
        ("rows", _) => plain("13 13"),
        ("permutations", _) => plain("23"),
        ("assignments", _) => ("23", square(23, |_, _| rng.usize(1..10))),
        (_, "node_kayles" | "geography") => ("6 x 6", grid(6)),
        (_, "cliques") => ("4 x 4", grid(4)),
        _ => ("5 x 5", grid(5)),
    }
}

pub fn run() {
    for folder in ["reworded", "pieces", "games", "rows", "permutations", "removals", "assignments"] {
        let files = root().join("tests/specs").join(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().to_string_lossy().replace(".bdp", "")).collect();
        names.sort();
        for name in names {
            let (label, input) = size(folder, &name);
            alone(&format!("{name} {label}"), &spec(&format!("tests/specs/{folder}/{name}")), &input);
        }
    }
}
