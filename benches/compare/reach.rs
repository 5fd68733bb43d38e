//! The largest sizes, and how near the dense plans come to the speed of memory.

use crate::measure::{input, once};
use crate::programs::{scratch, spec, with};
use crate::race::alone;
use std::hint::black_box;
use std::time::Instant;

pub fn run() {
    let limited = |name: &str| with(&spec(&format!("specs/{name}")), &["--memory", "10G"]);
    for (label, board) in [("no pattern", "6 6 0"), ("3 x 3", "6 6 1 3 3 111 111 111"), ("2 x 2", "6 6 1 2 2 11 11")] {
        println!("    {}", alone(&format!("Board Game 6 x 6, {label}"), &limited("board_game"), board));
    }
    println!("    {}", alone("All kings, 32 x 32", &limited("all_kings"), "32"));
}

/// Bytes read and written in a second, by all cores that copy a table far larger than the caches.
fn copying_speed() -> f64 {
    let (from, threads) = (vec![1u64; 1 << 26], std::thread::available_parallelism().unwrap().get());
    let (mut to, share) = (vec![2u64; from.len()], from.len().div_ceil(threads));
    let mut copy = || {
        let start = Instant::now();
        std::thread::scope(|scope| {
            for (to, from) in to.chunks_mut(share).zip(from.chunks(share)) {
                scope.spawn(|| black_box(to).copy_from_slice(from));
            }
        });
        2.0 * size_of_val(&from[..]) as f64 / start.elapsed().as_secs_f64()
    };
    (0..5).map(|_| copy()).fold(0.0, f64::max)
}

/// The rows of n cells with no two neighbours.
fn sparse_rows(n: u32) -> f64 {
    (0..n).fold((1.0, 1.0), |(shorter, rows), _| (rows, shorter + rows)).1
}

/// Each row's bytes are those that its plan must move to and from its table, whether or not a cache serves them.
pub fn bandwidth() {
    let rows = [
        // Each of 2 passes for each row reads and writes at least one word for each profile.
        (
            "sweep, corn_fields 36 x 36",
            "corn_fields",
            format!("36 36{}", format!("\n{}", "1".repeat(36)).repeat(36)),
            72.0 * 16.0 * sparse_rows(36),
        ),
        // A block is written once, and read for each of its 17 cells that is played: half of them.
        ("packed, board_game 34 cells", "board_game", "2 17 0".into(), 2f64.powi(34 - 3) * (1.0 + 17.0 / 2.0)),
        // Of the 16 cities that number a block, half have a 16-bit value that is written once and read once.
        ("lattice, tsp 28 cities", "tsp", crate::tours::cities(28), 2f64.powi(27) * 8.0 * 2.0 * 2.0),
    ];
    let measured = rows.map(|(label, name, text, bytes)| {
        (label, bytes, once(&spec(&format!("specs/{name}")), &input(&text), scratch("output")))
    });
    let limit = copying_speed();
    println!("copying: {:.1} GB/s", limit / 1e9);
    for (label, bytes, measured) in measured {
        let speed = bytes / measured.seconds;
        println!("{label:<38} bitdp {measured}  {:5.1} GB/s  {:3.0}% of copying", speed / 1e9, 100.0 * speed / limit);
    }
}
