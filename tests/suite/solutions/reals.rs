//! The aggregates over reals: their solutions against brute force, their range, and their digits.

use super::chi_squared;
use crate::support::{Built, Kernels, matrix};
use fastrand::Rng;
use serde_json::Value as Json;
use std::sync::LazyLock;

static REALS: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/reals"));

const WAYS: [&[&str]; 4] = [&[], &["eager", "threads=3"], &["fallback"], &["eager", "last=2"]];

fn ask(built: &Built, input: &str, arguments: &[&str]) -> Vec<Json> {
    let printed = built
        .run(input, &[arguments, &["json"]].concat())
        .unwrap_or_else(|failure| panic!("{arguments:?}: {failure:?}"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(1.0)
}

/// Each path as a value of its last state and its weights.
type Paths = Vec<(u64, Vec<f64>)>;

/// Two rows of three cells, by the cells taken.
fn cells() -> (String, Paths) {
    let p = [0.3, 0.6, 1.7];
    let weights = |rows: [usize; 2]| {
        rows.iter().flat_map(|row| (0..3).filter(move |i| row >> i & 1 != 0)).map(|i| p[i]).collect::<Vec<_>>()
    };
    let boards = (0..64).map(|board| [board / 8, board % 8]).filter(|rows| rows[0] & rows[1] == 0);
    ("3 2 0.3 0.6 1.7".into(), boards.map(weights).map(|own| (own.len() as u64, own)).collect())
}

/// The orders of three, by the last.
fn orders() -> (String, Paths) {
    let p = |from: usize, to: usize| 0.1 + 0.37 * ((3 * from + 5 * to) % 7) as f64;
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    (format!("3 {}", matrix(3, 3, p)), orders.map(|[a, b, c]| (c as u64, vec![p(0, a), p(a, b), p(b, c)])).into())
}

#[test]
fn lists_and_totals_are_those_of_brute_force() {
    for (shape, part, (input, paths)) in [("cells", "taken", cells()), ("orders", "at", orders())] {
        for goal in ["sum", "likeliest", "cheapest"] {
            let built = REALS.get(&format!("{goal}_{shape}"));
            let worth = |weights: &Vec<f64>| {
                if goal == "cheapest" { weights.iter().sum() } else { weights.iter().product::<f64>() }
            };
            let join = |a: f64, b: f64| match goal {
                "sum" => a + b,
                "likeliest" => a.max(b),
                _ => a.min(b),
            };
            let mut all: Vec<f64> = paths.iter().map(|path| worth(&path.1)).collect();
            all.sort_by(|a, b| if goal == "likeliest" { b.total_cmp(a) } else { a.total_cmp(b) });
            for way in WAYS {
                let listed = ask(built, &input, &[way, &["list=99"]].concat());
                let mut listed: Vec<f64> =
                    listed.iter().map(|path| path.get("weight").unwrap_or(&path["value"]).as_f64().unwrap()).collect();
                if goal == "sum" {
                    listed.sort_by(f64::total_cmp);
                }
                assert!(
                    listed.len() == all.len() && listed.iter().zip(&all).all(|(a, b)| is_near(*a, *b)),
                    "{} {way:?}",
                    built.name
                );
                let rows = ask(built, &input, &[way, &[&*format!("by={part}")]].concat());
                assert_eq!(rows.len(), if shape == "cells" { 4 } else { 3 });
                for row in rows {
                    let own = paths.iter().filter(|path| row["by"][part] == path.0).map(|path| worth(&path.1));
                    assert!(
                        is_near(row["answer"].as_f64().unwrap(), own.reduce(join).unwrap()),
                        "{} {way:?}: {row}",
                        built.name
                    );
                }
                let answer = ask(built, &input, way)[0]["answer"].as_f64().unwrap();
                assert!(is_near(answer, all.iter().copied().reduce(join).unwrap()), "{} {way:?}", built.name);
            }
        }
    }
}

#[test]
fn draws_follow_real_weights() {
    for (name, input) in [("sum_cells", cells().0), ("sum_orders", orders().0)] {
        let (built, draws) = (REALS.get(name), ["sample=20000", "seed=3"]);
        let drawn = ask(built, &input, &draws);
        let seen = |path: &Json| {
            (drawn.iter().filter(|own| own["path"] == path["path"]).count(), path["weight"].as_f64().unwrap())
        };
        let outcomes: Vec<_> = ask(built, &input, &["list=99"]).iter().map(seen).collect();
        assert!(chi_squared(&outcomes) < 2.0 * outcomes.len() as f64 + 12.0, "{name}: {outcomes:?}");
        for way in WAYS {
            assert_eq!(ask(built, &input, &[way, &["sample=50", "seed=3"]].concat()), drawn[..50], "{name} {way:?}");
        }
    }
    let (status, message) = REALS.get("sum_orders").run("2  1 1  -0.5 1", &["sample=1"]).unwrap_err();
    assert!(status == 2 && message.contains("negative"), "{message}");
}

#[test]
fn tied_paths_are_listed_at_once() {
    let listed = ask(
        REALS.get("cheapest_orders"),
        &format!("14 {}", matrix(14, 14, |from, to| 0.1 * (1 + from + to) as f64)),
        &["list=3", "patience=60000"],
    );
    assert_eq!(listed.len(), 3);
}

#[test]
fn a_result_out_of_range_is_an_error_and_a_step_on_the_way_is_not() {
    REALS.get("dip").expect("4  1e-200 1e-200 1e300 1e100", "24.000000000");
    REALS.get("dip").expect("4  1e200 1e200 1e-300 1e-100", "24.000000000");
    for (input, words) in [("1 2000 0.5", "e-603, which is too small"), ("1 2000 2", "e602, which is too large")] {
        let (status, message) = REALS.get("chain").agreed(input).unwrap_err();
        assert!(status == 4 && message.contains(words), "{message}");
    }
    let (chain, sticky) = (REALS.get("chain"), "0.5 0.5  1 0");
    assert_eq!(chain.answer(&format!("2 1000000000 {sticky}")), "6.666667e-01");
    assert_eq!(chain.answer("3 1000000  1 0 0  0.5 0.5 0  0 0.5 0.5"), "1.000000e+00");
    assert!(chain.run(&format!("2 100000000000 {sticky}"), &[]).unwrap_err().1.contains("past 10^10"));
    assert!(REALS.get("sum_cells").run("1 2 1e-200", &["list=3"]).unwrap().contains("weight 1.000000000e-200"));
}

#[test]
fn a_cycle_is_an_error_only_if_going_round_could_pay() {
    let route = REALS.get("safest_route");
    route.expect("3  0 0.9 0.5  0.9 0 0.8  1 1 1", "0.720000000");
    assert!(route.agreed("2  0 0.5  1.5 0").unwrap_err().1.contains("cycle"));
    assert!(route.agreed("2  0 -0.5  0 0").unwrap_err().1.contains("negative"));
    assert_eq!(
        ask(route, "3  0 0.5 0.125  0.5 0 0.75  0 0 0", &["list=3"])
            .iter()
            .map(|path| path["value"].as_f64().unwrap())
            .collect::<Vec<_>>(),
        [0.375, 0.125, 0.09375]
    );
}

#[test]
fn the_threads_change_no_digit_of_a_sum() {
    let mut rng = Rng::with_seed(1);
    let mut reals = |rows, columns| matrix(rows, columns, |_, _| rng.f64());
    let cases = [
        ("sum_orders", format!("15 {}", reals(15, 15))),
        ("sum_cells", format!("8 30 {}", reals(1, 8))),
        ("chain", format!("40 200 {}", reals(40, 40).replace("0.", "0.0"))),
    ];
    for (name, input) in cases {
        for way in [&[][..], &["fallback"], &["eager"]] {
            let answers = ["threads=1", "threads=2", "threads=5"]
                .map(|threads| ask(REALS.get(name), &input, &[way, &[threads]].concat()));
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{name} {way:?}: {answers:?}");
        }
    }
}
