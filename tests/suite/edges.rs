//! The smallest inputs, and both sides of each point where a plan changes the width of its numbers.

use crate::support::{Kernels, SHIPPED};
use num_bigint::BigInt;
use std::sync::LazyLock;

static EDGES: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/edges"));

const OVERFLOW: i32 = 4;

fn around(point: i64) -> impl Iterator<Item = i64> {
    (-2..=2).filter_map(move |offset| point.checked_add(offset))
}

/// Moduli on both sides of the widths of lanes and of their sums.
fn moduli() -> impl Iterator<Item = i64> {
    [3, 1 << 31, 1 << 32, 1 << 48, 1 << 62, i64::MAX].into_iter().flat_map(around)
}

#[test]
fn nothing_to_place_and_nothing_to_do() {
    SHIPPED.get("king").expect("1 0", 1);
    SHIPPED.get("king").expect("5 0", 1);
    EDGES.get("rows_exact").expect("5 0 7", 1);
    EDGES.get("rows_exact").expect("0 3 7", 343);
    EDGES.get("orders_exact").expect("0 7", 1);
    EDGES.get("rows_mod").expect("3 0 1 1", 0);
    EDGES.get("rows_mod").expect("3 500 1 1", 0);
    EDGES.get("orders_mod").expect("0 1 1", 0);
    SHIPPED.get("tsp").expect("1  5", 5);
    SHIPPED.get("tsp").expect("2  0 3  4 0", 7);
}

#[test]
fn patterns_that_are_missing_repeated_or_too_large() {
    let game = |input: &str| SHIPPED.get("board_game").agreed(input).unwrap();
    assert_ne!(game("2 3 0"), game("1 3 0"));
    assert_eq!(game("2 3 2\n1 2\n11\n1 2\n11"), game("2 3 1\n1 2\n11"));
    assert_eq!(game("2 3 1\n3 1\n1\n1\n1"), game("2 3 0"));
    assert_eq!(game("2 3 1\n1 4\n1000"), game("2 3 0"));
}

#[test]
fn masks_of_no_cells_and_of_whole_words() {
    EDGES.get("wide_masks").expect("0", "0 0 0 0");
    for n in [63, 64, 65, 127, 128] {
        // The four paths shift by 0, 1, 1 and 2.
        EDGES.get("wide_masks").expect(&format!("{n} {}", "1".repeat(n)), format!("{} 0 {} {n}", 4 * n - 4, n - 1));
    }
}

#[test]
fn a_tour_at_each_width_of_its_cells() {
    let tour = |there: i64, back: i64| SHIPPED.get("tsp").agreed(&format!("2  0 {there}  {back} 0"));
    assert_eq!(tour(2_000_000_000, 2_000_000_000), Ok("4000000000".into()));
    // A table's range is shared between the two legs, and between the two signs if both occur.
    for leg in [1 << 15, 1 << 30, 1 << 62].into_iter().flat_map(|range| [range / 2, range / 4]).flat_map(around) {
        for (there, back) in [(leg, leg), (-leg, -leg), (leg, -leg)] {
            assert_eq!(tour(there, back), Ok((there + back).to_string()));
        }
    }
    assert_eq!(tour(i64::MAX, i64::MIN), Ok("-1".into()));
    for leg in [1 << 62, i64::MAX, i64::MIN] {
        assert!(matches!(SHIPPED.get("tsp").run(&format!("2  0 {leg}  {leg} 0"), &[]), Err((OVERFLOW, _))));
    }
}

#[test]
fn a_sweep_at_the_largest_weights_and_counters_that_it_takes() {
    let rows = EDGES.get("rows_best");
    assert_eq!(rows.runs_as("2 2 5 1"), "sweep");
    for gain in [1 << 57, 1 << 58, 1 << 59, 1 << 61].into_iter().flat_map(around) {
        rows.expect(&format!("2 2 {gain} 1"), 2 * gain);
        rows.expect(&format!("2 2 -{gain} 1"), 0);
    }
    assert!(matches!(rows.run(&format!("2 2 {} 1", 1i64 << 62), &[]), Err((OVERFLOW, _))));
    around(1 << 19).for_each(|rise| rows.expect(&format!("2 3 5 {rise}"), 10));
}

#[test]
fn exact_counts_across_each_word() {
    for factor in (14..63).step_by(4).chain([31, 32]).flat_map(|bits| [(1i64 << bits) - 1, -1 << bits]) {
        EDGES.get("rows_exact").expect(&format!("2 5 {factor}"), (BigInt::from(factor) * 4i32).pow(5));
        EDGES.get("orders_exact").expect(&format!("4 {factor}"), BigInt::from(factor).pow(4) * 24);
    }
    for steps in [31, 32, 62, 63, 64, 126, 127, 128, 255, 256] {
        EDGES.get("rows_exact").expect(&format!("1 {steps} 1"), BigInt::from(2).pow(steps));
    }
}

#[test]
fn a_transfer_widens_its_counts_at_the_start_on_the_way_and_at_the_end() {
    let towns = EDGES.get("two_towns");
    assert_eq!(towns.runs_on("3 1 1 1", &["last=2"]), "transfer");
    for h in [0, 1, 60, 61, 62, 63, 124, 125, 126, 127] {
        for [first, each, last] in [[1, 1, 1], [1, -1, 1], [i64::MAX, 1, 1], [1, i64::MIN, 1], [1, 1, i64::MAX]] {
            let total = (BigInt::from(each) * 2i32).pow(h) * 4 * first * last;
            towns.expect(&format!("{h} {first} {each} {last}"), total);
        }
    }
}

#[test]
fn a_transfer_whose_moves_read_a_table() {
    assert_eq!(EDGES.get("tolls").runs_on("20", &["last=2"]), "transfer");
    EDGES.get("tolls").expect("20", BigInt::from(33 * (1 + 2 + 3) + 1).pow(20));
}

#[test]
fn a_count_that_a_table_takes_has_its_residues_too() {
    let towns = EDGES.get("two_towns");
    assert_eq!([towns.runs_as("3 1 1 1"), towns.answer("3 1 1 1")], ["table", "32"]);
    assert_eq!(towns.run("3 1 1 1", &["modulus=7"]), Ok("4".into()));
}

#[test]
fn a_value_that_no_lane_has_need_not_fit_a_cell() {
    EDGES.get("far_weights").expect("1 4 1099511627777", "none");
}

#[test]
fn residues_at_each_width_of_the_modulus() {
    for p in moduli() {
        // Each weight is the greatest residue, which is -1.
        EDGES.get("orders_mod").expect(&format!("5 {} {p}", p - 1), (-120i64).rem_euclid(p));
        EDGES.get("next_squares").expect(&p.to_string(), ((2..=64).map(|i| i * i).sum::<i64>() - 64) % p);
        for steps in [4, 300] {
            EDGES.get("rows_mod").agreed(&format!("3 {steps} {} {p}", p - 1)).unwrap();
        }
    }
}

#[test]
fn a_table_at_each_width_of_its_cells() {
    for value in [1 << 7, -1 << 7, 1 << 31, -1 << 31, i64::MAX, i64::MIN].into_iter().flat_map(around) {
        let (part, rest) = (value / 8, value - value / 8 * 7);
        for xs in [format!("0 0 0 {value} 0 0 0 0"), format!("{} {rest}", format!("{part} ").repeat(7))] {
            assert!(EDGES.get("subset_sums").agreed(&xs).unwrap().starts_with(&format!("{value} ")), "{xs}");
        }
    }
    let past = format!("{} 1 0 0 0 0 0 0", i64::MAX);
    assert!(matches!(EDGES.get("subset_sums").run(&past, &["eager"]), Err((OVERFLOW, _))));
}

#[test]
fn more_outputs_than_a_tuple_holds() {
    EDGES.get("many_outputs").expect("", (1..=13).map(|line| line.to_string()).collect::<Vec<_>>().join("\n"));
}

#[test]
fn filters_that_contradict_each_other_leave_no_pair() {
    EDGES.get("no_pairs").expect("1 2 3 4", "none none none none");
}

#[test]
fn a_convolution_for_each_row_with_one_side_fixed() {
    EDGES.get("row_convolutions").expect("1 2 3 4", "1 6 9 48");
}

#[test]
fn a_convolution_at_each_width_of_its_transforms() {
    for value in (58..=62).flat_map(|bits| around(1 << bits)) {
        EDGES.get("xor_pairs").expect(&format!("0 {value} 0 0 0 0 0 0  0 -1 0 0 0 0 0 0"), -value);
    }
}

#[test]
fn kinds_of_step_keep_their_own_moves() {
    EDGES.get("step_kinds").expect("1 2 1 3 2 2 1", 3i64.pow(7) * 2 * 3 * 2 * 4 * 3 * 3 * 2);
}

#[test]
fn a_searched_grundy_value_sees_every_move() {
    (56..60).for_each(|n| EDGES.get("long_heap").expect(&n.to_string(), n % 4));
}

#[test]
fn a_move_after_the_last_cell_is_not_lost() {
    EDGES.get("last_lane").expect("3", 6);
}

#[test]
fn an_inputs_bound_may_have_as_many_bits_as_the_limit() {
    EDGES.get("big_bound").expect("5 0", 5);
    assert_eq!(EDGES.get("big_bound").agreed(&format!("5 6{}", "0".repeat(29))).unwrap_err().0, 3);
}

#[test]
fn a_real_that_rounds_to_zero_has_no_sign() {
    for zero in ["-1e-12", "-0.0", "-4.9999999999999e-10"] {
        EDGES.get("small_reals").expect(zero, "0.000000000");
    }
    EDGES.get("small_reals").expect("-5e-10", "-0.000000001");
}
