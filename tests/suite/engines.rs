//! The choice of an engine for an input, and what `explain` says of it.

use crate::support::{Built, Kernels, SHIPPED};
use num_bigint::BigUint;
use std::sync::LazyLock;

static SPECS: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/engines"));

fn explained(built: &Built, input: &str, arguments: &[&str]) -> String {
    built.run(input, &[arguments, &["estimate"]].concat()).unwrap_err().1
}

#[test]
fn few_kings_on_a_board_too_wide_for_a_table() {
    let (king, limit) = (SHIPPED.get("king"), "memory=1000000000");
    assert_eq!(king.run("40 2", &[limit]), Ok("1273038".into()));
    assert_eq!(king.run("40 2", &[limit, "modulus=1000"]), Ok("38".into()));
    assert_eq!(king.run("40 2", &[limit, "by=kings"]), Ok("0 1\n1 1600\n2 1273038".into()));
    let text = explained(king, "40 2", &[limit]);
    assert!(text.starts_with("runs as: sparse") && text.contains("\nnot sweep: not enough memory"), "{text}");
}

#[test]
fn counters_that_take_few_of_their_values_are_searched() {
    let input = "3 3791 3762 9228 4718 1201 4268 9841 9983 4803 7626 9417 6633 6788 8522 5411 9978 1093 7286 30000";
    let budgets = SPECS.get("two_budgets");
    // Whether or not the table would fit.
    for limit in ["memory=100000000", "machine_memory=1000000000000"] {
        assert_eq!(budgets.run(input, &[limit]), Ok("57".into()));
        assert!(explained(budgets, input, &[limit]).starts_with("runs as: sparse"));
    }
    assert_eq!(budgets.interpret(input), Ok("57".into()));
    assert_eq!(budgets.runs_as("2  1 2 3 4  4 3 2 1  9"), "sweep");
}

#[test]
fn a_wide_lattice_that_keeps_few_entries_is_not_taken_for_small() {
    for input in ["55 1", "55 2", "100 2"] {
        assert_eq!(SPECS.get("clears_all").run(input, &["eager"]), Ok("3".into()), "{input}");
    }
}

#[test]
fn a_long_exact_count_is_squared() {
    let (mut low, mut high) = (BigUint::ZERO, BigUint::from(1u8));
    for digit in format!("{:b}", 1_000_002).chars() {
        (low, high) = (&low * (&high * 2u8 - &low), &low * &low + &high * &high);
        if digit == '1' {
            (low, high) = (high.clone(), low + high);
        }
    }
    let strings = SPECS.get("long_exact");
    assert_eq!([strings.runs_as("1000"), strings.runs_as("1000000")], ["sweep", "power"]);
    assert!(strings.answer("1000000") == low.to_string());
}

#[test]
fn the_estimate_of_an_exact_power_counts_its_digits() {
    // The count has 8.7 MB, and the time to multiply and print it grows with the square of that.
    let text = explained(SPECS.get("long_exact"), "100000000", &[]);
    let figure = |label: &str| text.split(label).nth(1).unwrap().split([' ', '\n', ',']).take(2).collect::<Vec<_>>();
    let (time, memory) = (figure("time: about "), figure("memory: "));
    assert!(text.starts_with("runs as: power") && ["minutes", "hours"].contains(&time[1]), "{text}");
    assert!(memory[1] == "MiB" && (9.0..900.0).contains(&memory[0].parse::<f64>().unwrap()), "{text}");
}

#[test]
fn steps_that_repeat_are_taken_at_once() {
    let periodic = SPECS.get("periodic");
    // From the 5 x 5 matrix of three steps, raised to its power.
    assert_eq!([periodic.runs_as("1000000000000000"), periodic.answer("1000000000000000")], ["power", "905945781"]);
    (0..8).for_each(|steps| assert!(periodic.agreed(&steps.to_string()).is_ok()));
}

#[test]
fn steps_that_are_the_same_but_for_a_few_are_too() {
    let tolls = SPECS.get("few_tolls");
    assert_eq!(
        [tolls.runs_as("1000000000000 5 77 999"), tolls.answer("1000000000000 5 77 999")],
        ["power", "1000000000000"]
    );
    ["9 0 1 2", "40 7 8 30", "12 11 11 3"].iter().for_each(|input| assert!(tolls.agreed(input).is_ok()));
}

#[test]
fn a_weight_by_the_empty_cells_is_swept() {
    let rows = SPECS.get("pow_complement");
    assert_eq!([rows.runs_as("24 2"), rows.answer("24 2")], ["sweep", "385472571"]);
}

/// A cycle's edges, on vertices from `first`, each followed by `more`.
fn cycle(len: usize, first: usize, more: &str) -> String {
    (0..len).map(|at| format!("{} {}{more}\n", first + at, first + (at + 1) % len)).collect()
}

#[test]
fn an_overflow_in_a_late_row_is_reported_with_advice() {
    let (status, message) = SPECS.get("late_overflow").run(&format!("16 16 {} 18", cycle(16, 0, "")), &[]).unwrap_err();
    assert!(
        status == 4 && message.contains("does not fit in 64 bits; convert an operand with `as big`, or to a residue"),
        "{message}"
    );
}

#[test]
fn a_table_keeps_only_the_rows_that_later_tables_read() {
    let input = format!("200 200 3 {} 1 11 101", cycle(200, 1, " 2"));
    assert_eq!(SHIPPED.get("steiner_tree").run(&input, &["memory=4000000"]), Ok("200".into()));
}

#[test]
fn the_fewest_parts_of_a_split() {
    let colours = SHIPPED.get("chromatic_number");
    // With a loop, some masks have no split, and the guess fails.
    for (len, last, expected) in [(8, "0 1", 2), (9, "0 1", 3), (7, "3 3", 2)] {
        let input = format!("{len} {} {} {last}", len + 1, cycle(len, 0, ""));
        colours.expect(&input, expected);
    }
    // Groups of exactly two or three, so that a part of a group is no group.
    let groups = SPECS.get("small_groups");
    ["6", "7", "8"].iter().for_each(|n| assert!(groups.agreed(n).is_ok()));
}
