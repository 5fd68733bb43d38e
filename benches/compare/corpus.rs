//! Problems from public judges, at their limits, through `bitdp run` against the C++ solutions in `benches/corpus`.

use crate::corpus_inputs::PROBLEMS;
use crate::measure::input;
use crate::programs::{cpp, root, spec};
use crate::race::Race;
use fastrand::Rng;

/// A quicker reference measures little but the start of a process, and is left out of the mean.
const LEAST_SECONDS: f64 = 0.02;

pub fn run() {
    let mut ratios = Vec::new();
    for (name, generate) in PROBLEMS {
        if !root().join(format!("specs/{name}.bdp")).exists() {
            println!("{name:<38} skipped: it has no spec");
            continue;
        }
        let (command, rival) = (&spec(&format!("specs/{name}")), &cpp(&format!("corpus/{name}")));
        let input = input(&generate(&mut Rng::with_seed(1)));
        let (ours, rival) = Race { ours: command, command, rival, wraps: false }.run(name, &input);
        if rival.seconds >= LEAST_SECONDS {
            ratios.push(rival.seconds / ours.seconds);
        }
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("Of the {} whose reference takes 20 ms: geometric mean {mean:.2}, least ratio {least:.2}", ratios.len());
}
