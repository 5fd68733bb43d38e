//! What serves specs that fit no special plan: memos, searches, and the habits of a trace.

use crate::support::Kernels;
use std::sync::LazyLock;

static SPECS: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/floor"));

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
