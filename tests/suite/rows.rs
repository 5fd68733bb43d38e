//! Row problems that are not shipped: each gets `sweep`, and matches a brute force.

use crate::support::Kernels;
use crate::support::brute::{Board, boards, tilings};

const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const AROUND: [(i32, i32); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const SINGLE: &[(i32, i32)] = &[(0, 0)];
const FLAT: &[(i32, i32)] = &[(0, 0), (0, 1)];
const TALL: &[(i32, i32)] = &[(0, 0), (1, 0)];
const THREES: [&[(i32, i32)]; 2] = [&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]];

/// Whether every cell passes a test of its own mark and of the number of marks at these leaps from it.
fn everywhere(board: Board, leaps: &[(i32, i32)], test: fn(bool, usize) -> bool) -> bool {
    board.cells().all(|(r, c)| test(board.at(r, c), leaps.iter().filter(|(dr, dc)| board.at(r + dr, c + dc)).count()))
}

fn brute_force(name: &str, h: i32, w: i32) -> usize {
    let (count, empty) =
        (|test: &dyn Fn(Board) -> bool| boards(h, w).filter(|&board| test(board)).count(), Board { h, w, marks: 0 });
    let far: Vec<_> = (0..=2).flat_map(|r| (-2..=2).map(move |c| (r, c))).filter(|&leap| leap > (0, 0)).collect();
    match name {
        "knights" => count(&|board| board.peaceful(&[(1, 2), (1, -2), (2, 1), (2, -1)])),
        "far_kings" => count(&|board| board.peaceful(&far)),
        "no_three" => count(&|board| !THREES.iter().any(|three| board.covers(three))),
        "matchings" => tilings(empty, &[SINGLE, FLAT, TALL]),
        "straight_trominoes" => tilings(empty, &[SINGLE, THREES[0], THREES[1]]),
        "dominoes_and_squares" => tilings(empty, &[FLAT, TALL, &[(0, 0), (0, 1), (1, 0), (1, 1)]]),
        "total_domination" => count(&|board| everywhere(board, &SIDES, |_, near| near > 0)),
        "maximal_wazirs" => count(&|board| everywhere(board, &SIDES, |own, near| own == (near == 0))),
        "maximal_kings" => count(&|board| everywhere(board, &AROUND, |own, near| own == (near == 0))),
        "lights_out" => count(&|board| everywhere(board, &SIDES, |own, near| own == (near % 2 == 0))),
        "cylinder_kings" => count(&|board| {
            board.cells().all(|(r, c)| {
                !board.at(r, c) || !AROUND.iter().any(|(dr, dc)| board.at(r + dr, (c + dc).rem_euclid(w)))
            })
        }),
        "fewest_kings" => {
            let covering = boards(h, w).filter(|&board| everywhere(board, &AROUND, |own, near| own || near > 0));
            covering.map(|board| board.marks.count_ones() as usize).min().unwrap()
        }
        "two_armies" => {
            let is_free = |red: Board, (r, c)| !red.at(r, c) && !SIDES.iter().any(|(dr, dc)| red.at(r + dr, c + dc));
            boards(h, w).map(|red| 1 << red.cells().filter(|&cell| is_free(red, cell)).count()).sum()
        }
        other => panic!("{other} has no brute force"),
    }
}

#[test]
fn other_row_problems_get_sweep_and_match_brute_force() {
    for spec in Kernels::of_folder("tests/specs/rows").0 {
        // The first row of Lights Out forces the others, so its automaton is followed row by row.
        let runs_as = if spec.name == "lights_out" { "sparse" } else { "sweep" };
        assert_eq!((spec.plan(), &*spec.runs_as("9 9")), ("sweep", runs_as), "{}", spec.kernel.explain());
        for (h, w) in [(1, 1), (1, 5), (5, 1), (2, 2), (3, 4), (4, 3), (6, 2), (2, 5)] {
            spec.expect(&format!("{h} {w}"), brute_force(&spec.name, h, w));
        }
        assert_eq!(spec.run("7 6", &[]), spec.run("7 6", &["fallback"]), "{}", spec.name);
    }
}
