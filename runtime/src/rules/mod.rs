//! A spec's choices and the rules over them, on one input.
//!
//! Generated code hands each condition and weight to `Rules` as a closure. `trace` runs the closure for every value of what
//! it reads, which gives a `term`: a function of one quantity, such as a choice or a sum. `factors` makes of the terms
//! what the frontier engine takes.

mod choice;
mod factors;
mod graphs;
#[cfg(not(bitdp_without = "refinements"))]
mod joint;
mod steps;
mod sums;
mod term;
mod trace;

pub use choice::{unknown_count, Choice, Over};
pub use factors::{Counter, Factors, Link, Partition, REJECTED};
pub use steps::{distinct, Steps};
pub use sums::Sum;
pub use term::{gathered, Term};
pub use trace::Rules;
