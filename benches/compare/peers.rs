//! King, TSP and questions on grids against general libraries, where `python3` has them.

use crate::measure::input;
use crate::programs::spec;
use crate::race::Race;
use std::process::Command;

/// A grid as a graph's input, with its edges out of order.
pub fn grid(side: usize) -> String {
    let sides = (0..side * side).flat_map(|v| [[v, v + 1], [v, v + side]]);
    let mut edges = Vec::from_iter(sides.filter(|&[a, b]| b < side * side && (b == a + side || b % side > 0)));
    fastrand::Rng::with_seed(1).shuffle(&mut edges);
    edges.iter().fold(format!("{} {}", side * side, edges.len()), |text, [a, b]| format!("{text} {} {}", a + 1, b + 1))
}

pub fn run() {
    for (library, path, script, label, text) in [
        ("graphillion", "specs/king", "king.py", "King 12 30", "12 30".into()),
        ("didppy", "specs/tsp", "tsp.py", "TSP, 18 random cities", crate::tours::cities(18)),
        ("graphillion", "specs/corner_paths", "graphs.py paths 14", "Paths, 14 x 14", "14".into()),
        (
            "graphillion",
            "specs/hamiltonian_cycles",
            "graphs.py cycles 14",
            "Hamiltonian cycles, 14 x 14",
            "14 14".into(),
        ),
        ("graphillion", "benches/graphs/spanning_trees", "graphs.py trees 11", "Spanning trees, 11 x 11", grid(11)),
        (
            "graphillion",
            "specs/reliability",
            "graphs.py reliability 12",
            "Reliability, 12 x 12",
            format!("0.9 {}", grid(12)),
        ),
    ] {
        if !Command::new("python3")
            .args(["-c", &format!("import {library}")])
            .output()
            .is_ok_and(|run| run.status.success())
        {
            println!("{library} is not installed");
            continue;
        }
        let (ours, rival) = (&spec(path), format!("python3 benches/peers/{script}"));
        let rival = &rival.split(' ').map(Into::into).collect();
        Race { ours, command: ours, rival, wraps: false }.run(&format!("{label}, {library}"), &input(&text));
    }
}
