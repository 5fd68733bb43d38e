//! How the time to compile a spec and to read an input grows with its size. Ten times the size should take ten times
//! as long, or less.

use crate::measure::{input, interleaved};
use crate::programs::{Program, bitdp, root, scratch};
use std::process::Command;

const SCALES: [usize; 3] = [1, 10, 30];
/// The values of the largest input that a shipped spec is meant for: two tables of 20 bits.
const VALUES: usize = 2 << 20;

/// Each is a head, a part that is repeated with `#` as its number, and a tail.
const SPECS: [(&str, [&str; 3]); 4] = [
    ("definitions", ["input n: int;", "let a# = n * # + 1; fn f#(x: int) = x + a#; output f#(n);\n", ""]),
    (
        "lattice moves",
        [
            "input n: 1..=20; state s: bits(n);",
            "transition for i in !s where i != # -> s = s | bit(i) weight #;\n",
            "accept s == full(n); aggregate min;",
        ],
    ),
    (
        "sweep moves",
        [
            "input n: 1..=20; state r: bits(n); steps n;",
            "transition for x in bits(n) where x & (r | x << 1) == 0 -> r = x weight #;\n",
            "aggregate count;",
        ],
    ),
    (
        "tables",
        ["input n: 1..=20;", "table t#[s: bits(n)] = sum(popcount(x) + # for x in subsets(s)); output t#[0];\n", ""],
    ),
];

fn saved(name: &str, text: &str) -> String {
    let path = scratch(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

fn row(label: &str, sizes: impl Iterator<Item = (usize, f64)>) {
    let cells: String = sizes.map(|(bytes, seconds)| format!("{bytes:11} bytes {:8.1} ms", seconds * 1e3)).collect();
    println!("{label:<24}{cells}");
}

/// From text to Rust, at multiples of the largest shipped spec.
fn compiling() {
    let shipped = root().join("specs").read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
    let largest = shipped.max().unwrap() as usize;
    for (label, [head, part, tail]) in SPECS {
        // A spec has at most 256 tables.
        let scales = SCALES.iter().filter(|&&scale| label != "tables" || scale * largest / part.len() <= 256);
        let timed = scales.map(|scale| {
            let parts: String = (0..scale * largest / part.len()).map(|n| part.replace('#', &n.to_string())).collect();
            let text = format!("problem grown; {head}\n{parts}{tail}");
            (text.len(), interleaved([&bitdp(&["expand", &saved("grown.bdp", &text)])], &input(""))[0].seconds)
        });
        row(&format!("compile {label}"), timed);
    }
}

fn reading() {
    for (label, ty, item) in [("integers", "int", "123456789 "), ("masks", "bits(8)", "0 1 1 0 1 0 0 1\r\n")] {
        let spec = format!("problem grown; input n: 0..; input xs: [{ty}; n]; output xs[n - 1];");
        let program: Program = bitdp(&["run", &saved("grown.bdp", &spec)]);
        // This builds the kernel.
        Command::new(&program[0]).args(&program[1..]).output().unwrap();
        let timed = [VALUES / 10, VALUES, VALUES * 10].into_iter().map(|count| {
            let text = format!("{count}\n{}", item.repeat(count));
            (text.len(), interleaved([&program], &input(&text))[0].seconds)
        });
        row(&format!("read {label}"), timed);
    }
}

pub fn run() {
    compiling();
    reading();
}
