//! Builds many specs into one program, which runs all their inputs in every way in one process.

use crate::support::{Outcome, root, scratch_crate, spawn};
use bitdp_dsl::Kernel;
use std::process::Command;

const DRIVER: &str = include_str!("driver.rs");

/// What the driver reports of one input, in its order.
pub const WAYS: [&str; 6] =
    ["estimate", "fallback", "as it comes", "portable, 1 thread", "AVX2, 3 threads", "widest, 2 threads"];

/// Each case is a kernel's number and an input. Gives its outcome in each of the `WAYS`.
pub fn run(name: &str, kernels: &[&Kernel], cases: &[(usize, &str)]) -> Vec<Vec<Outcome>> {
    let (mut modules, mut entries) = (String::new(), String::new());
    for (number, kernel) in kernels.iter().enumerate() {
        modules += &format!("mod k{number} {{\n{}use bitdp_runtime as rt;\n}}\n", kernel.module_body());
        entries += &format!("|text, options| Ok(k{number}::solve_with(&text.parse()?, options)?.to_string()),\n");
    }
    let main = format!("#![allow(warnings)]\nmod driver;\n{modules}fn main() {{ driver::drive(&[{entries}]) }}\n");
    let dependency = format!("bitdp-runtime = {{ path = {:?} }}", root().join("runtime"));
    let built = scratch_crate(name, "2024", &dependency, &[("src/main.rs", &main), ("src/driver.rs", DRIVER)]).build();
    let program = built.unwrap_or_else(|log| panic!("the kernels of {name} do not build:\n{log}")).0;
    // For a memory checker, or an emulator of another processor.
    let runner = std::env::var("BITDP_RUNNER").unwrap_or_default();
    let words: Vec<&str> = runner.split_whitespace().chain(program.to_str()).collect();
    let lines: String =
        cases.iter().map(|(kernel, input)| format!("{kernel} {}\n", input.replace('\n', "|"))).collect();
    let report =
        spawn(Command::new(words[0]).args(&words[1..]), &lines).unwrap_or_else(|failure| panic!("{failure:?}"));
    let outcome = |line: &str| match line.replace('|', "\n").split_once(' ').unwrap() {
        ("0", output) => Ok(output.into()),
        (status, message) => Err((status.parse().unwrap(), message.into())),
    };
    let outcomes: Vec<Outcome> = report.lines().map(outcome).collect();
    assert_eq!(outcomes.len(), cases.len() * WAYS.len());
    outcomes.chunks(WAYS.len()).map(Vec::from).collect()
}
