//! Listing, sampling, `--by` and ranges, and the rows of kings in `records/`.

use crate::measure::{input, interleaved, once};
use crate::programs::{root, scratch, spec, with};
use crate::race::alone;

pub fn run() {
    let king = spec("specs/king");
    for (size, flags, lines) in
        [("14 40", &["--list", "3"][..], 3), ("16 50", &["--sample", "1000", "--seed", "1"], 1000)]
    {
        let label = format!("King {size}, {} {}", flags[0], flags[1]);
        assert_eq!(alone(&label, &with(&king, flags), size).lines().count(), lines);
    }
    let [by, each] = [(["--by", "kings"], "20 400"), (["--set", "m=0..=400"], "20")].map(|(flags, text)| {
        let measured = once(&with(&king, &flags), &input(text), scratch(flags[0]));
        println!("{:<38} bitdp {measured}", format!("King 20, {}", flags.join(" ")));
        measured
    });
    assert!(by.answer().lines().eq(each.answer().lines().filter(|line| !line.ends_with(" 0"))), "the rows differ");
    println!("one pass takes {:.3} of the time of asking for each m in turn", by.seconds / each.seconds);
}

/// A range of 300 terms, and the last alone.
pub fn sequences() {
    let strip = spec("tests/specs/sequences/domino_strip");
    for width in ["8", "14", "18"] {
        let [all, last] =
            interleaved([&with(&strip, &["--set", "n=1..=300"]), &with(&strip, &["--set", "n=300"])], &input(width));
        assert!(all.answer().ends_with(&format!("\n300 {}", last.answer())), "the last terms differ");
        let label = format!("Dominoes on {width} x 1..=300");
        println!("{label:<38} bitdp {all}  the last alone {last}  times {:6.2}", all.seconds / last.seconds);
    }
}

pub fn records() {
    let king = with(&spec("specs/king"), &["--by", "kings", "--memory", "10G"]);
    for (n, most) in [(26, 169), (27, 196)] {
        let row = alone(&format!("King {n}, --by kings"), &king, &format!("{n} {most}"));
        let kept = std::fs::read_to_string(root().join(format!("records/kings_{n}.txt"))).unwrap();
        assert!(row.lines().eq(kept.lines().filter(|line| !line.starts_with('#'))), "the row for {n} differs");
    }
}
