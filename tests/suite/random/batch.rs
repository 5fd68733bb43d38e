//! Builds many specs into one program, which runs all their inputs in every way in one process.

use crate::support::{Outcome, spawn, with_runtime};
use bitdp_dsl::Kernel;
use std::process::Command;
use std::time::Duration;

const DRIVER: [(&str, &str); 2] =
    [("src/driver.rs", include_str!("driver.rs")), ("src/watchdog.rs", include_str!("watchdog.rs"))];

/// What the driver reports of one input, in its order.
pub const WAYS: [&str; 11] = [
    "estimate",
    "fallback",
    "as it comes",
    "portable, 1 thread",
    "AVX2, 3 threads",
    "widest, 2 threads",
    "forced_rows",
    "the last engine",
    "the last two",
    "the last three, scalar",
    "in part",
];
pub const ESTIMATE: usize = 0;
pub const GENERAL: usize = 1;
pub const USUAL: usize = 2;
/// This way fails where a table's fast plan declines, and so shows whether it ran.
pub const INSISTENT: usize = 5;

/// Each case is a kernel's number and an input. Gives its outcome in each of the `WAYS`, or else the errors of
/// the build, in which kernel 7 is `src/k7.rs`.
pub fn run(
    name: &str,
    kernels: &[&Kernel],
    cases: &[(usize, &str)],
    limit: Duration,
) -> Result<Vec<Vec<Outcome>>, String> {
    let (mut modules, mut entries) = (String::new(), String::new());
    let mut files = DRIVER.map(|(path, text)| (path.to_string(), text.to_string())).to_vec();
    for (number, kernel) in kernels.iter().enumerate() {
        modules += &format!("mod k{number};\n");
        files.push((format!("src/k{number}.rs"), kernel.module_body() + "use bitdp_runtime as rt;\n"));
        entries += &format!("|text, options| Ok(k{number}::solve_with(&text.parse()?, options)?.to_string()),\n");
    }
    let main = format!(
        "#![allow(warnings)]\nmod driver;\nmod watchdog;\n{modules}fn main() {{ driver::drive(&[{entries}]) }}\n"
    );
    let files: Vec<_> = files.iter().map(|(path, text)| (&**path, &**text)).chain([("src/main.rs", &*main)]).collect();
    let program = with_runtime(name, &files)?;
    // For a memory checker, or an emulator of another processor.
    let runner = std::env::var("BITDP_RUNNER").unwrap_or_default();
    let words: Vec<&str> = runner.split_whitespace().chain(program.to_str()).collect();
    let lines: String =
        cases.iter().map(|(kernel, input)| format!("{kernel} {}\n", input.replace('\n', "|"))).collect();
    let report = spawn(Command::new(words[0]).args(&words[1..]).arg(limit.as_millis().to_string()), &lines)
        .unwrap_or_else(|failure| panic!("{failure:?}"));
    let outcome = |line: &str| match line.replace('|', "\n").split_once(' ').unwrap() {
        ("0", output) => Ok(output.into()),
        (status, message) => Err((status.parse().unwrap(), message.into())),
    };
    let outcomes: Vec<Outcome> = report.lines().map(outcome).collect();
    assert_eq!(outcomes.len(), cases.len() * WAYS.len());
    Ok(outcomes.chunks(WAYS.len()).map(Vec::from).collect())
}
