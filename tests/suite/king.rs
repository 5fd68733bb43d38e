//! King, as shipped and reworded.

use crate::support::brute::boards;
use crate::support::{Kernels, SHIPPED, published};

bitdp::bitdp!("specs/king.bdp");

fn kings(n: i64, m: i64) -> String {
    king::solve(&king::Input { n, m }).unwrap().to_string()
}

#[test]
fn every_published_value() {
    // The spec starts at n = 1, and the table at the empty board.
    let rows = published("A193580").into_iter().filter(|row| row[0] != "0");
    let checked =
        rows.inspect(|row| assert_eq!(kings(row[0].parse().unwrap(), row[1].parse().unwrap()), row[2], "{row:?}"));
    assert_eq!(checked.count(), 94);
}

#[test]
fn contest_sizes_and_past_64_bits() {
    assert_eq!(kings(9, 20), "29275410");
    assert_eq!(kings(9, 81), "0");
    assert_eq!(kings(14, 40), "38808196316215335909928");
}

#[test]
fn interpreter_and_kernel_match_brute_force() {
    for n in 1..=4 {
        let peaceful: Vec<_> =
            boards(n, n).filter(|board| board.peaceful(&[(0, 1), (1, -1), (1, 0), (1, 1)])).collect();
        for m in 0..=n * n {
            let count = peaceful.iter().filter(|board| board.marks.count_ones() as i32 == m).count();
            SHIPPED.get("king").expect(&format!("{n} {m}"), count);
        }
    }
}

#[test]
fn rewording_keeps_the_plan_its_cost_and_the_answer() {
    let estimate = |built: &crate::support::Built| {
        let (_, text) = built.run("20 60", &["estimate"]).unwrap_err();
        text.lines().take(3).collect::<Vec<_>>().join("\n")
    };
    for reworded in Kernels::of_folder("tests/specs/reworded").0 {
        assert_eq!(reworded.plan(), "sweep", "{}", reworded.kernel.explain());
        assert_eq!(estimate(&reworded), estimate(SHIPPED.get("king")), "{}", reworded.name);
        assert_eq!(reworded.answer("14 40"), kings(14, 40), "{}", reworded.name);
        for (n, m) in [(1, 0), (1, 1), (2, 1), (3, 4), (6, 7)] {
            reworded.expect(&format!("{n} {m}"), kings(n, m));
        }
    }
}

#[test]
fn a_table_too_large_is_refused() {
    let error = king::solve(&king::Input { n: 40, m: 400 }).unwrap_err();
    assert_eq!(error.kind(), bitdp::ErrorKind::Memory);
    assert!(error.to_string().starts_with("not enough memory: this needs"), "{error}");
}

#[test]
fn too_little_room_for_digits_still_gives_the_exact_count() {
    let input = king::Input { n: 16, m: 40 };
    let within = |bytes: u64| king::solve_with(&input, &bitdp::Options::new().memory_limit(bytes));
    let outcomes: Vec<_> = (1..=12).map(|step| within(step << 19)).collect();
    assert!(outcomes[0].is_err() && outcomes[11].is_ok());
    for outcome in outcomes {
        assert!(
            outcome.map_or_else(
                |error| error.kind() == bitdp::ErrorKind::Memory,
                |found| found.to_string() == kings(16, 40)
            )
        );
    }
}

#[test]
fn an_input_built_by_hand_is_checked() {
    assert_eq!(king::solve(&king::Input { n: 3, m: 10 }).unwrap_err().to_string(), "`m` is 10, outside 0..=9");
}
