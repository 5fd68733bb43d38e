//! The benchmark: whole processes, interleaved, with their answers compared.
//!
//! `cargo bench` runs the quick groups. `cargo bench -- WORD...` runs the groups of those names, or `all`.

mod command;
mod connectivity;
mod corpus;
mod corpus_inputs;
mod first_specs;
mod flagships;
mod graphs;
mod growth;
mod measure;
mod peers;
mod programs;
mod published;
mod race;
mod reach;
mod solutions;
mod tours;
mod unshipped;

/// Each group's name, whether it runs by default, and its rows.
const GROUPS: &[(&str, bool, fn())] = &[
    ("flagships", true, flagships::run),
    ("corpus", false, corpus::run),
    ("field", false, || first_specs::run("field")),
    ("classics", false, || first_specs::run("classics")),
    ("fresh", false, || first_specs::run("fresh")),
    ("choices", false, || first_specs::run("choices")),
    ("fresh_choices", false, || first_specs::run("fresh_choices")),
    ("graphs", false, graphs::run),
    ("command", false, command::run),
    ("tours", true, tours::run),
    ("peers", false, peers::run),
    ("ggcount", false, connectivity::ggcount),
    ("planar", false, connectivity::planar),
    ("sequences", false, solutions::sequences),
    ("reach", false, reach::run),
    ("bandwidth", false, reach::bandwidth),
    ("published", false, published::run),
    ("solutions", true, solutions::run),
    ("records", false, solutions::records),
    ("unshipped", false, unshipped::run),
    ("growth", false, growth::run),
];

fn main() -> std::process::ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<&str> = GROUPS.iter().map(|group| group.0).chain(["all"]).collect();
    if let Some(unknown) = words.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no group `{unknown}`; the groups are: {}", names.join(", "));
        return std::process::ExitCode::FAILURE;
    }
    for (name, by_default, run) in GROUPS {
        if words.iter().any(|word| word == name || word == "all") || words.is_empty() && *by_default {
            println!("\n## {name}");
            run();
        }
    }
    std::process::ExitCode::SUCCESS
}
