//! Rows that force the next one, which a sweep's programs cannot share.

use crate::support::Kernels;
use std::sync::LazyLock;

static SPECS: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/forced_rows"));

/// The fewest presses that darken a lit square, found by trying every first row.
fn fewest_presses(n: u32) -> u32 {
    let presses = |first: u32| {
        let (mut above, mut row, mut presses) = (0, first, 0);
        for _ in 0..n {
            presses += row.count_ones();
            (above, row) = (row, !(above ^ row ^ row << 1 ^ row >> 1) & ((1 << n) - 1));
        }
        (row == 0).then_some(presses)
    };
    (0..1 << n).filter_map(presses).min().unwrap()
}

#[test]
fn forced_rows_are_searched_in_little_memory() {
    let spec = SPECS.get("fewest_presses");
    (1..=5).for_each(|n| spec.expect(&n.to_string(), fewest_presses(n)));
    assert_eq!((spec.plan(), &*spec.runs_as("16")), ("sweep", "sparse"));
    assert_eq!(spec.run("16", &["memory=32000000"]), Ok(fewest_presses(16).to_string()));
}

#[test]
fn rows_that_become_free_go_back_to_the_sweep() {
    let spec = SPECS.get("forced_then_free");
    let (_, text) = spec.run("11 8 4", &["estimate"]).unwrap_err();
    assert!(text.starts_with("runs as: sweep") && text.contains("\nnot sparse: "), "{text}");
    assert_eq!(spec.answer("11 8 4"), (1u64 << (11 * 5)).to_string());
}

#[test]
fn a_searched_row_may_take_two_words() {
    let spec = SPECS.get("spreading");
    for n in ["32", "33", "63", "64"] {
        assert!(spec.run(n, &["forced_rows", "estimate"]).unwrap_err().1.starts_with("runs as: sparse"));
        assert_eq!(spec.plan(), "sweep");
        assert_eq!(spec.run(n, &["forced_rows"]), Ok(spec.run(n, &["fallback"]).unwrap()), "{n}");
    }
}

#[test]
fn rows_with_a_counter_are_searched_too() {
    let spec = SPECS.get("counted_presses");
    assert_eq!(spec.runs_as("12"), "sparse");
    assert_eq!(spec.run("12", &[]), spec.run("12", &["eager"]));
}

#[test]
#[cfg(target_os = "linux")]
fn planning_is_charged_for_its_memory() {
    let (status, message) = SPECS.get("counted_presses").capped(128, "20", &["threads=1"]).unwrap_err();
    assert!(status == 5 && message.starts_with("not enough memory: this needs "), "{status}: {message}");
}
