//! The specs with choices on public graphs, from a folder that `BITDP_GRAPHS` names.
//!
//! Each line of its `answers.txt` is `file | question | answer | ...`.

use crate::measure::{input, once};
use crate::programs::{scratch, spec, with};

/// Words of a question, and the spec for the first that it has.
const SPECS: [(&str, &str); 15] = [
    ("length <=", "benches/graphs/short_paths"),
    ("the terminals", "benches/graphs/paths_between"),
    ("all pairs", "specs/simple_paths"),
    ("Hamiltonian paths from", "benches/graphs/hamiltonian_paths_between"),
    ("Hamiltonian", "benches/graphs/hamiltonian_paths"),
    ("paths from", "benches/graphs/paths_between"),
    ("cycles", "benches/graphs/cycles"),
    ("maximal", "benches/graphs/maximal_independent"),
    ("independent", "specs/independent_sets"),
    ("smallest", "specs/smallest_dominating_set"),
    ("dominating", "benches/graphs/dominating"),
    ("Steiner", "specs/steiner_network"),
    ("edge sets", "benches/graphs/connecting"),
    ("spanning", "benches/graphs/spanning_trees"),
    ("chance", "specs/reliability"),
];

fn settings(path: &str, question: &str) -> Vec<String> {
    let words: Vec<&str> = question.split(' ').collect();
    let own = words.iter().enumerate().filter_map(|(place, &word)| match word.trim_end_matches(',') {
        "terminals" if !question.contains("from") => Some(format!("terminals=@{path}")),
        "from" => Some(format!("terminals={} {}", words[place + 1], words[place + 3])),
        "<=" => Some(format!("most={}", words[place + 1])),
        "with" if question.contains("chance") => Some(format!("p={}", words[place + 1])),
        _ => None,
    });
    own.chain([format!("links=@{path}")]).map(|setting| format!("--set={setting}")).collect()
}

pub fn run() {
    let Ok(folder) = std::env::var("BITDP_GRAPHS") else { return println!("BITDP_GRAPHS is not set") };
    for line in
        std::fs::read_to_string(format!("{folder}/answers.txt")).unwrap().lines().filter(|line| !line.starts_with('#'))
    {
        let [file, question, expected, ..] = Vec::from_iter(line.split(" | "))[..] else { continue };
        let (_, path) = SPECS.iter().find(|own| question.contains(own.0)).unwrap();
        let settings = settings(&format!("{folder}/{file}"), question);
        let ours = once(
            &with(&spec(path), &Vec::from_iter(settings.iter().map(String::as_str))),
            &input(""),
            scratch("output"),
        );
        let is_near = || (ours.answer().parse::<f64>().unwrap() - expected.parse::<f64>().unwrap()).abs() < 1e-9;
        assert!(ours.answer() == expected || expected.contains('.') && is_near(), "{line}: {}", ours.answer());
        println!("{file:26} {:26} {ours}", path.rsplit('/').next().unwrap());
    }
}
