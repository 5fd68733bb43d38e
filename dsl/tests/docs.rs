//! Every example in the docs does what its page says.

#[path = "support/examples.rs"]
mod examples;

use bitdp_dsl::{Diagnostic, Source};
use bitdp_runtime::Options;
use examples::{Example, Expected, examples};
use std::path::Path;

/// Messages without their source lines, which could hold the expected text by chance.
fn messages(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect::<Vec<_>>().join("\n")
}

fn outcome(example: &Example) -> Expected {
    let program = match bitdp_dsl::check(&Source::new(&example.spec)) {
        Ok(program) if program.warnings().is_empty() => program,
        Ok(program) => return Expected::Error(messages(program.warnings())),
        Err(diagnostics) => return Expected::Error(messages(&diagnostics)),
    };
    if example.expected == Expected::Checks {
        return Expected::Checks;
    }
    let result = program.interpret(&example.input, &[], &Options::new());
    result.map_or_else(|error| Expected::Error(error.to_string()), Expected::Output)
}

#[test]
fn examples_do_what_their_pages_say() {
    let examples = examples(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    assert!(examples.len() >= 15, "only {} examples were found", examples.len());
    let failure = |example: &Example| match (&example.expected, outcome(example)) {
        (Expected::Error(part), Expected::Error(message)) if message.contains(part) => None,
        (expected, found) => {
            (*expected != found).then(|| format!("{}\n  expected {expected:?}\n  found    {found:?}", example.place))
        }
    };
    let failures: Vec<String> = examples.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
