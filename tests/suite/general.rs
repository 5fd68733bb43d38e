//! What serves specs that fit no special plan: memos, searches, and the habits of a trace.

use crate::support::{Kernels, matrix};
use std::sync::LazyLock;

static SPECS: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/general"));

#[test]
fn a_search_follows_only_the_edges_at_its_town() {
    let roads = SPECS.get("roads");
    assert!(roads.kernel.module_body().contains("each_passing"));
    // The last has a town with too many edges for that to pay, and the first has weights that are all the same.
    for (towns, spread, times) in [(40, 40, 1), (40, 40, 10), (40, 2, 10)] {
        let edge = |at: usize| format!("{} {} {}\n", at % spread, (at * 7 + at / 40 + 1) % towns, 9 - at * at % times);
        let answer = roads.agreed(&format!("{towns} 120 {}", (0..120).map(edge).collect::<String>()));
        assert!(answer.is_ok_and(|answer| answer != "none" || spread == 2));
    }
}

#[test]
fn a_split_that_is_worth_its_worse_part() {
    let splits = SPECS.get("worse_part");
    assert_eq!(splits.kernel.module_body().matches("WorsePart").count(), 2);
    splits.expect("4 5 6 7 8", "8 26 1");
    let extremes = "2 9223372036854775807 -9223372036854775807";
    ["0", "7 3 -9 4 4 20 -1 6", extremes].iter().for_each(|input| assert!(splits.agreed(input).is_ok()));
}

#[test]
fn a_table_of_which_little_is_needed_is_computed_in_part() {
    let marks = SPECS.get("marks");
    ["1", "5", "7"].iter().for_each(|input| assert!(marks.agreed(input).is_ok()));
    // The whole table would fit, but take a gibibyte and far longer than the cap allows.
    #[cfg(target_os = "linux")]
    assert_eq!(marks.capped(4000, "15", &[]), marks.run("15", &["fallback"]));
}

#[test]
fn a_cycle_of_entries_is_named_where_it_closes() {
    let chain = SPECS.get("long_cycle");
    chain.expect("5000 5000", 4999);
    for input in ["1 0", "5 2", "5000 4999", "5000 17"] {
        let expected = chain.interpret(input);
        assert!(expected.as_ref().is_err_and(|error| error.1.contains("depends on itself")));
        assert_eq!(chain.run(input, &[]), expected);
    }
}

#[test]
fn a_search_over_keys_of_several_words() {
    let keys = SPECS.get("long_keys");
    keys.expect("3", 3);
    assert!(keys.agreed("9").is_ok());
}

#[test]
fn branches_that_cannot_share_a_read_stay_in_lanes() {
    let table = SPECS.get("guarded_read");
    assert_eq!(table.run("9", &["eager", "lanes"]), table.agreed("9"));
}

/// Fails unless every table that may be filled in part is.
const IN_PART: &[&str] = &["eager", "in_part", "lanes"];

#[test]
fn needed_entries_are_computed_in_batches() {
    let (duel, chances) = (SPECS.get("duel"), SPECS.get("chances"));
    for input in ["2 1 5", "8 37 100", "9 123456789 1000000007", "7 123456789123456 999999999999999989"] {
        assert_eq!(duel.run(input, IN_PART), Ok(duel.agreed(input).unwrap()));
    }
    assert!(duel.agreed("6 1 0").is_err_and(|error| error.1.contains("division by zero")));
    assert_eq!(chances.run("5 5", IN_PART), Ok(chances.agreed("5 5").unwrap()));
}

#[test]
fn two_masks_that_never_meet_take_three_to_the_n_entries() {
    let (trades, game) = (SPECS.get("trades"), SPECS.get("no_three"));
    for input in ["3", "4", "5", "6"] {
        assert_eq!(trades.run(input, IN_PART), Ok(trades.agreed(input).unwrap()));
    }
    ["1", "2", "5", "6", "7", "8"].iter().for_each(|input| assert!(game.agreed(input).is_ok()));
    let (_, estimate) = game.run("9", &["eager", "last=2", "estimate"]).unwrap_err();
    assert!(estimate.starts_with("runs as: table\nstates: 19683\n"), "{estimate}");
    assert_eq!(game.run("12", &["eager", "last=2"]), game.run("12", &["fallback"]));
}

#[test]
fn lists_of_uneven_length_stay_in_lanes() {
    let uneven = SPECS.get("uneven_choices");
    ["1 3", "3 7", "4 12"].iter().for_each(|input| assert!(uneven.agreed(input).is_ok()));
    // The searches would give the same answer, so the table must be the one that does.
    assert_eq!(uneven.runs_on("4 12", &["eager", "last=3"]), "table");
    assert_eq!(uneven.run("4 12", &["eager", "last=3", "lanes"]), uneven.interpret("4 12"));
}

#[test]
fn steps_are_alike_once_a_comparison_with_them_has_settled() {
    assert_eq!(SPECS.get("uneven_choices").runs_on("4 500", &["last=2"]), "transfer");
}

#[test]
fn the_subsets_of_a_steps_mask_are_taken_in_lanes() {
    let seats = SPECS.get("open_seats");
    let input = "5 4  10100 11111  00000 01110  11011 10001  01000 11011";
    assert_eq!(seats.runs_on(input, &["eager", "last=3"]), "table");
    assert_eq!(seats.run(input, &["eager", "last=3", "lanes"]), seats.agreed(input));
    // These are too many to unroll.
    let wide = "11 1  11111111111 00000000000";
    assert_eq!(seats.run(wide, &["eager", "last=3"]), Ok("2047".into()));
}

#[test]
fn an_index_that_may_stay_the_same_leaves_the_order_to_the_mask() {
    let items = SPECS.get("free_items");
    items.answers_with("4 9  0 2 0 3", &["eager", "lanes"]);
    items.expect("5 0  0 0 0 0 0", 120);
}

#[test]
fn masks_that_pass_a_tables_test_are_listed_once() {
    let triples = SPECS.get("triples");
    assert!(triples.kernel.module_body().contains("Passing"));
    assert_eq!(triples.run("15 1", &["last=1"]), Ok("1401400".into()));
    for input in ["9 1", "9 2", "10 1", "9 3"] {
        assert_eq!(triples.run(input, &["last=1"]), triples.interpret(input));
    }
    assert!(triples.run("9 0", &["last=1"]).is_err_and(|error| error.1.contains("division by zero")));
}

#[test]
fn a_loop_whose_ends_move_with_the_step_has_only_its_own_turns() {
    // The ends alone would allow more turns than a trace takes.
    let (cells, reach) =
        (SPECS.get("near_cells"), (0..400).map(|at| format!("{} ", at * at % 7 % 4)).collect::<String>());
    let input = format!("400 {reach} 2");
    assert_eq!(cells.runs_on(&input, &["eager", "last=3"]), "table");
    assert_eq!(cells.run(&input, &["eager", "last=3", "lanes"]), cells.agreed(&input));
}

#[test]
fn a_weight_that_all_bindings_share_is_met_only_with_a_move() {
    let terms = SPECS.get("terms");
    terms.expect("6  000000 000000 100000 000000 001000 000000  5 4 3 2 1 6", 34);
    // The sum would overflow, but no course can be taken.
    terms.expect("2  01 10  9223372036854775807 1", "none");
}

#[test]
fn states_that_fail_and_are_not_reached_leave_the_table_its_answer() {
    let spec = SPECS.get("unreached");
    let input =
        |late: u32| format!("12 6 {late} {}", matrix(12, 2, |row, column| (row * row + 5 * column) as i64 % 7 - 3));
    let expected = spec.agreed(&input(0));
    assert!(expected.is_ok());
    assert_eq!(spec.runs_on(&input(0), &["eager", "last=3"]), "table");
    assert_eq!(spec.run(&input(0), &["eager", "last=3", "lanes"]), expected);
    assert!(spec.agreed(&input(4)).is_err_and(|error| error.1.contains("index")));
}

#[test]
fn entries_that_fail_and_are_not_read_leave_the_table_whole() {
    let spec = SPECS.get("unread");
    for input in ["1 0", "4 0000", "7 0000000"] {
        // The interpreter computes every entry, and so meets the error.
        let expected = Ok(spec.run(input, &["fallback"]).unwrap());
        assert!(spec.agreed(input).is_err());
        assert_eq!(spec.run(input, &["eager", "lanes"]), expected);
        assert_eq!(spec.run(input, &["eager", "insist", "scalar"]), expected);
    }
    assert!(spec.run("4 0110", &["eager"]).is_err_and(|error| error.1.contains("division by zero")));
}

#[test]
fn a_table_is_filled_by_slices_along_an_index_that_no_read_changes() {
    let spec = SPECS.get("slices");
    assert!(spec.kernel.module_body().contains("narrowed"));
    for input in ["1 1", "6 11", "8 20", "8 1000"] {
        spec.answers_with(input, &["eager", "in_part"]);
    }
}

#[test]
fn the_few_subsets_that_pass_a_filter_are_unrolled() {
    let spec = SPECS.get("few_subsets");
    for input in ["1 1", "5 4", "8 9"] {
        spec.answers_with(input, &["eager", "lanes"]);
    }
}

#[test]
fn a_mask_within_another_takes_three_to_the_n_entries() {
    let spec = SPECS.get("visits");
    for input in ["1", "2", "5", "6"] {
        spec.answers_with(input, &["eager", "last=2", "lanes"]);
    }
    let (_, estimate) = spec.run("8", &["eager", "last=2", "estimate"]).unwrap_err();
    assert!(estimate.starts_with("runs as: table\nstates: 52488\n"), "{estimate}");
}

#[test]
fn a_search_with_light_weights_agrees_whatever_they_are() {
    let spec = SPECS.get("light_steps");
    let row = |row: usize| {
        (0..90).map(|at| if (at * at + 3 * row) % 7 == 1 && at < 89 { '1' } else { '0' }).collect::<String>()
    };
    // The weights are 0 to 1, then 1 to 2, then within the buckets, and then past them.
    for toll in [0, 1, 9, 15, 400] {
        assert!(spec.agreed(&format!("90 {} {} {toll}", row(0), row(1))).is_ok_and(|answer| answer != "none"));
    }
}

#[test]
fn a_best_split_of_two_reals_has_a_transform() {
    let splits = SPECS.get("real_splits");
    assert_eq!(splits.kernel.module_body().matches("Worth::RealSum").count(), 2);
    for input in ["0", "2 0 0", "3 -1.5 1.5 -0.1", "8 0.1 -0.7 3.3 1e9 -2.5 0 0.3 -1e-3"] {
        splits.answers_with(input, &["eager", "insist"]);
    }
    assert!(splits.agreed("2 1.7e308 1.7e308").is_err());
}

#[test]
fn a_best_value_is_taken_apart_for_a_block_and_its_lanes() {
    let spec = SPECS.get("neighbours");
    for input in ["1", "6", "11"] {
        spec.answers_with(input, &["eager", "lanes"]);
    }
}

#[test]
fn an_order_that_no_index_shows_is_guessed() {
    let spec = SPECS.get("resets");
    let input = |jumps: &str| format!("6  3 5 2 4 1 5  {jumps}");
    for jumps in ["0 0 1 2 0 4 3 6", "1 5 3 7 4 6 7 7"] {
        assert_eq!(spec.run(&input(jumps), &["eager", "lanes"]), Ok(spec.agreed(&input(jumps)).unwrap()));
    }
    // These go both ways, and then round.
    assert!(spec.agreed(&input("0 0 1 5 4 2 7 7")).is_ok());
    assert!(spec.agreed(&input("0 0 1 5 4 3 7 7")).is_err_and(|error| error.1.contains("depends on itself")));
}

#[test]
fn a_factor_of_both_branches_leaves_a_sum_its_transform() {
    let spec = SPECS.get("signs");
    assert_eq!(spec.kernel.explain().matches("not zeta").count(), 0);
    for input in ["0", "1 4", "7 3 -1 4 1 5 9 2"] {
        spec.answers_with(input, &["eager", "insist"]);
    }
}

#[test]
fn steps_that_differ_only_in_weights_share_their_moves() {
    let spec = SPECS.get("daily_prices");
    assert!(spec.kernel.module_body().contains("rt::Labelled"));
    let input =
        |back: u32, scale: i64| format!("200 {back} {}", matrix(1, 200, |_, day| (day as i64 * 37 % 101 - 40) * scale));
    // The second has sums that outgrow the words that a best sum starts in.
    for input in [input(0, 1), input(0, 1 << 50), input(1, 1)] {
        assert_eq!(spec.runs_on(&input, &["last=2"]), "transfer");
        spec.answers_with(&input, &["last=2"]);
    }
    assert!(spec.run(&input(2, 1), &["last=2"]).is_err_and(|error| error.1.contains("index")));
}

#[test]
fn a_window_has_no_entries_for_positions_that_are_shifted_out_unread() {
    let spec = SPECS.get("flagged_window");
    for input in ["1 2 1", "2 2 7", "3 2 7", "7 9 5", "12 11 3"] {
        spec.answers_with(input, &["eager", "last=3", "lanes"]);
    }
    let (_, estimate) = spec.run("12 9 0", &["eager", "last=3", "estimate"]).unwrap_err();
    assert!(estimate.starts_with("runs as: table\nstates: 20480\n"), "{estimate}");
    // These layers are large enough to be planned, and have whole windows of cells.
    assert_eq!(spec.run("18 20 0", &["eager", "last=3", "lanes"]), spec.run("18 20 0", &["fallback"]));
    assert_eq!(spec.run("18 20 0", &[]), spec.run("18 20 0", &["fallback"]));
}

#[test]
fn kinds_of_step_that_go_round_number_their_own_states() {
    let spec = SPECS.get("bricks");
    // Project Euler 215 gives this one.
    spec.expect("9 3", 8);
    // The last count outgrows 64 and then 128 bits in the middle of a row.
    for input in ["9 12", "21 100"] {
        assert_eq!(spec.runs_on(input, &["last=2"]), "transfer");
        assert_eq!(spec.run(input, &["last=2"]), Ok(spec.interpret(input).unwrap()));
    }
    assert!(spec.run("21 100", &["last=2"]).is_ok_and(|count| count.len() > 39));
}

#[test]
fn a_table_reads_any_lane_of_the_one_before_it_in_its_group() {
    let tables = SPECS.get("two_passes");
    for input in ["1 0", "2 3", "7 4"] {
        tables.answers_with(input, &["eager", "lanes"]);
    }
}

#[test]
fn a_table_with_no_trace_takes_turns_with_one_that_has() {
    let tables = SPECS.get("beside_loops");
    // The untraced entries pass each width of cells in turn.
    for input in ["0 1 1 -1", "4 3 1 -1", "4 9 -50 -1", "2 9 -30000000000 -1", "4 9 -30000 -1", "6 40 -7 -1"] {
        tables.answers_with(input, &["eager", "lanes"]);
    }
    tables.fails_on("4 9 1 7", "division by zero");
    tables.fails_on("6 9 -4000000000000000000 -1", "overflow");
}

#[test]
fn a_check_that_turns_share_covers_the_lanes_of_each() {
    let table = SPECS.get("one_check");
    // The empty mask takes no turn.
    table.answers_with("6 0 3 -2", &["eager", "lanes"]);
    for bad in [1, 2, 4, 8, 32] {
        let input = format!("6 {bad} 3 -2");
        assert!(table.interpret(&input).is_err());
        assert_eq!(table.run(&input, &["eager"]), table.interpret(&input));
    }
}

#[test]
fn a_search_ends_within_a_level_only_at_the_best_ending() {
    let spec = SPECS.get("repaint");
    assert!(spec.kernel.module_body().contains("is_even: true"));
    // Four moves reach the goal, and three come within one cell of it.
    for (toll, least) in [(0, 6), (1, 7), (2, 8), (9, 8)] {
        spec.expect(&format!("10 {toll} 1110110101"), least);
    }
}
