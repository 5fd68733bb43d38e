//! Judges a kernel that answers where the interpreter gives an evaluation error.

use bitdp_dsl::Kernel;

/// Whether `answer` is the one that unbounded integers give, whatever values the work that still fails is given.
pub fn may_miss_the_error(kernel: &Kernel, input: &str, answer: &str) -> bool {
    let gives = |stand_in| {
        kernel.program().interpret_leniently(input, stand_in).is_ok_and(|own| super::are_alike(kernel, &own, answer))
    };
    [0, 7, -7].into_iter().all(gives)
}

#[test]
fn only_the_exact_answer_may_stand_for_an_error() {
    let may = |output: &str, answer: i64| {
        let tables = "table t[i: 0..3] = if i < 2 { 6 / i } else { t[1] + 1 };";
        let kernel = super::compile("missed", &format!("problem p; input n: int; {tables} output {output};"));
        may_miss_the_error(&kernel, &i64::MAX.to_string(), &answer.to_string())
    };
    assert!(may("n + n - n", i64::MAX) && !may("n + n - n", 0));
    assert!(may("max(n + n, 5) / n", 2) && !may("max(n + n, 5) / n", 0));
    assert!(!may("n + n", -2) && !may("n + n", i64::MAX));
    assert!(may("t[2]", 7) && !may("t[2]", 8));
    assert!(!may("t[0]", 0) && !may("max(t[0], 3)", 3) && !may("min(t[0], 0)", 0));
}

#[test]
fn only_a_cycle_that_weighs_nothing_may_be_missed() {
    let moves = "transition -> at = 1 - at weight if at == 0 { 3 } else { back };";
    let kernel = super::compile(
        "missed",
        &format!("problem p; input back: int; state at: 0..2; {moves} accept true; aggregate count;"),
    );
    assert!(may_miss_the_error(&kernel, "0", "4") && !may_miss_the_error(&kernel, "0", "1"));
    assert!(!may_miss_the_error(&kernel, "1", "4"));
    let spec = format!("problem p; input back: int; state at: 0..2; {moves} accept true; aggregate count mod 5;");
    let kernel = super::compile("missed", &spec);
    assert!(may_miss_the_error(&kernel, "10", "4") && !may_miss_the_error(&kernel, "11", "4"));
}

#[test]
fn a_weight_past_64_bits_counts_in_full() {
    let spec = "problem p; input n: int; state at: 0..2; steps 1; transition -> at = 1 weight n * n; aggregate count;";
    let may = |answer: u128| may_miss_the_error(&super::compile("missed", spec), "4294967296", &answer.to_string());
    assert!(may(1 << 64) && !may(i64::MAX as u128));
}
