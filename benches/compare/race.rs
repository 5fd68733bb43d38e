//! The two kinds of row: bitdp against another program, and bitdp alone against a time.

use crate::measure::{Measured, input, interleaved, once};
use crate::programs::{Program, scratch, with};
use num_bigint::BigUint;
use std::io::{BufRead, BufReader, Cursor};
use std::path::Path;

/// Equal, or equal modulo 2^64 where the rival wraps, or reals within 1e-6.
fn same_value(ours: &str, theirs: &str, wraps: bool) -> bool {
    let wrapped = || Some((ours.parse::<BigUint>().ok()? % (BigUint::from(1u8) << 64u8)).to_string() == theirs);
    let near = || {
        let (ours, theirs): (f64, f64) = (ours.parse().ok()?, theirs.parse().ok()?);
        Some((ours - theirs).abs() <= 1e-6 * theirs.abs().max(1.0))
    };
    ours == theirs || wraps && wrapped() == Some(true) || theirs.contains('.') && near() == Some(true)
}

fn agree(ours: &Measured, theirs: &Measured, wraps: bool) -> bool {
    let [mut ours, mut theirs] = [ours, theirs].map(|side| {
        let pieces = BufReader::new(std::fs::File::open(&side.output).unwrap()).split(b' ');
        // One value at a time, since a child's peak memory starts from this process's.
        let values = pieces.flat_map(|piece| Cursor::new(piece.unwrap()).lines()).map(Result::unwrap);
        values.filter(|value| !value.is_empty())
    });
    ours.all(|value| theirs.next().is_some_and(|other| same_value(&value, &other, wraps))) && theirs.next().is_none()
}

pub struct Race<'a> {
    pub ours: &'a Program,
    /// The same spec through `bitdp run`, which can be held to one thread.
    pub command: &'a Program,
    pub rival: &'a Program,
    /// Whether the rival counts modulo 2^64.
    pub wraps: bool,
}

impl Race<'_> {
    /// Prints a row, and returns the measurements: ours, ours on one thread, and the rival's.
    pub fn run(&self, label: &str, input: &Path) -> [Measured; 3] {
        let [ours, single, rival] =
            interleaved([self.ours, &with(self.command, &["--threads", "1"]), self.rival], input);
        assert!(agree(&ours, &rival, self.wraps) && agree(&single, &rival, self.wraps), "{label}: the answers differ");
        let [ratio, single_ratio] = [&ours, &single].map(|side| rival.seconds / side.seconds);
        println!("{label:<38} bitdp {ours}  rival {rival}  ratio {ratio:6.2}  one thread {single_ratio:6.2}");
        [ours, single, rival]
    }
}

/// Prints the mean and the least of some ratios on all cores and on one thread. `which` says which they are.
pub fn summarise(ratios: &[[f64; 2]], which: &str) {
    for (side, label) in ["All cores", "One thread"].into_iter().enumerate() {
        let own = || ratios.iter().map(|ratios| ratios[side]);
        let mean = (own().map(f64::ln).sum::<f64>() / ratios.len() as f64).exp();
        let (count, least) = (ratios.len(), own().fold(f64::INFINITY, f64::min));
        println!("{label}, of the {count}{which}: geometric mean {mean:.2}, least {least:.2}");
    }
}

/// Prints a row for one run, and returns its answer.
pub fn alone(label: &str, program: &Program, text: &str) -> String {
    let measured = once(program, &input(text), scratch("output"));
    println!("{label:<38} bitdp {measured}");
    measured.answer()
}
