//! TSP against the plain C++. `BITDP_TSPLIB` may name a folder of instances, as matrices in `.in` files with their
//! optima in `.out` files.

use crate::measure::input;
use crate::programs::{cpp, spec};
use crate::race::{Race, alone};

/// Random points of a square whose size gives distances like those of TSPLIB's `gr24`.
pub fn cities(n: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let points: Vec<(f64, f64)> = (0..n).map(|_| (300.0 * rng.f64(), 300.0 * rng.f64())).collect();
    let distances = points.iter().flat_map(|a| points.iter().map(move |b| (a.0 - b.0).hypot(a.1 - b.1).round()));
    distances.fold(n.to_string(), |text, distance| format!("{text} {distance}"))
}

pub fn run() {
    let ours = &spec("specs/tsp");
    let race = Race { ours, command: ours, rival: &cpp("baselines/tsp_plain"), wraps: false };
    race.run("TSP, 24 random cities, plain", &input(&cities(24)));
    let Some(folder) = std::env::var_os("BITDP_TSPLIB") else { return };
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    for path in paths.iter().filter(|path| path.extension() == Some("in".as_ref())) {
        let [text, optimum] = ["in", "out"].map(|kind| std::fs::read_to_string(path.with_extension(kind)).unwrap());
        let label = format!("TSP, {}", path.file_stem().unwrap().display());
        assert_eq!(alone(&label, ours, &text), optimum.trim());
        if label.ends_with("gr24") {
            race.run(&format!("{label}, plain"), path);
        }
    }
}
