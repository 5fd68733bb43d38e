//! Listing, sampling, answers by a part, and winning moves.

mod games;
mod king;
mod odd_specs;
mod reals;
mod replayed;
mod tables;

use crate::support::{Built, Kernels};
use num_bigint::BigInt;
use serde_json::Value as Json;
use std::sync::LazyLock;

static SHOWN: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/shown"));

/// The fast plan with few of its layers kept, and the general guide with all and with few.
const WAYS: [&[&str]; 3] = [&["eager", "threads=3", "vectors=portable"], &["fallback"], &["fallback", "eager"]];

/// The objects that a kernel prints, or its status and its message, once every way to run it has agreed.
fn ask(built: &Built, input: &str, question: &[&str]) -> Result<Vec<Json>, (i32, String)> {
    let run = |way: &[&str]| built.run(input, &[question, way, &["json"]].concat());
    let printed = run(&[]);
    for way in WAYS {
        assert_eq!(run(way), printed, "{} with {question:?} and {way:?} on {input:?}", built.name);
    }
    Ok(printed?.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// A large integer is a string.
fn integer(json: &Json) -> BigInt {
    json.to_string().trim_matches('"').parse().unwrap()
}

/// Pearson's statistic, from how often each outcome was seen and its weight.
fn chi_squared(outcomes: &[(usize, f64)]) -> f64 {
    let (draws, total) =
        outcomes.iter().fold((0.0, 0.0), |sums, &(seen, weight)| (sums.0 + seen as f64, sums.1 + weight));
    outcomes
        .iter()
        .map(|&(seen, weight)| (seen as f64 - draws * weight / total).powi(2) / (draws * weight / total))
        .sum()
}
