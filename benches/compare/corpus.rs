//! Problems from public judges, at their limits, through `bitdp run` against the C++ solutions in `benches/corpus`.

use crate::corpus_inputs::PROBLEMS;
use crate::measure::input;
use crate::programs::{cpp, spec};
use crate::race::{Race, summarise};
use fastrand::Rng;

/// A quicker reference measures little but the start of a process, and is left out of the mean.
const LEAST_SECONDS: f64 = 0.02;

pub fn run() {
    let mut ratios = Vec::new();
    for (name, generate) in PROBLEMS {
        let (command, rival) = (&spec(&format!("specs/{name}")), &cpp(&format!("corpus/{name}")));
        let input = input(&generate(&mut Rng::with_seed(1)));
        let [ours, single, rival] = Race { ours: command, command, rival, wraps: false }.run(name, &input);
        if rival.seconds >= LEAST_SECONDS {
            ratios.push([ours, single].map(|side| rival.seconds / side.seconds));
        }
    }
    summarise(&ratios, " whose reference takes 20 ms");
}
