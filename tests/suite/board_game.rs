//! Board Game against a brute force and against the tuned C++.

use crate::support::brute::{Board, marking_game};
use crate::support::{SHIPPED, matrix, root, spawn};
use fastrand::Rng;
use std::process::Command;

/// Up to `most` patterns, some of them empty or larger than the board.
fn patterns(n: i32, m: i32, most: usize, rng: &mut Rng) -> Vec<Board> {
    let pattern = |rng: &mut Rng| {
        let (h, w) = (rng.i32(1..=n.min(7) + 1), rng.i32(1..=m.min(7) + 1));
        Board { h, w, marks: (rng.u64(..) | rng.u64(..)) >> (64 - h * w) }
    };
    (0..rng.usize(0..=most)).map(|_| pattern(rng)).collect()
}

fn text(n: i32, m: i32, patterns: &[Board]) -> String {
    let rows =
        |p: &Board| matrix(p.h as usize, p.w as usize, |r, c| u8::from(p.at(r as i32, c as i32))).replace(' ', "");
    patterns
        .iter()
        .fold(format!("{n} {m} {}\n", patterns.len()), |text, p| format!("{text}{} {}\n{}", p.h, p.w, rows(p)))
}

fn shapes(cells: i32) -> impl Iterator<Item = (i32, i32)> {
    (1..=cells).flat_map(move |n| (1..=cells / n).map(move |m| (n, m)))
}

#[test]
fn small_boards_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (n, m) in shapes(11).flat_map(|shape| [shape; 4]) {
        let patterns = patterns(n, m, 3, &mut rng);
        let is_over = |board: Board| {
            let fits = |p: &Board, top, left| top + p.h <= n && left + p.w <= m;
            let covered = |p: &Board, top, left| p.cells().all(|(r, c)| !p.at(r, c) || board.at(top + r, left + c));
            patterns.iter().any(|p| board.cells().any(|(top, left)| fits(p, top, left) && covered(p, top, left)))
        };
        let winner = if marking_game(n, m, |before, _| !is_over(before)) { "Alice" } else { "Bob" };
        SHIPPED.get("board_game").expect(&text(n, m, &patterns), winner);
    }
}

#[test]
fn missing_cells_of_a_vector_are_not_playable() {
    SHIPPED.get("board_game").expect("1 3 1\n1 3\n111\n", "Alice");
}

#[test]
fn every_shape_of_up_to_27_cells_matches_the_tuned_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let (source, tuned) = (root().join("benches/baselines/board_game_tuned.cpp"), folder.path().join("tuned"));
    spawn(Command::new("c++").args(["-O2", "-w", "-o"]).arg(&tuned).arg(source), "").unwrap();
    let (mut rng, mut bob_wins) = (Rng::with_seed(2), 0);
    for (n, m) in shapes(27).flat_map(|shape| [shape; 3]) {
        let input = text(n, m, &patterns(n, m, 4, &mut rng));
        let expected = spawn(&mut Command::new(&tuned), &input);
        for vectors in ["vectors=avx512", "vectors=avx2", "vectors=portable"] {
            assert_eq!(SHIPPED.get("board_game").run(&input, &[vectors]), expected, "{vectors} on {input}");
        }
        bob_wins += usize::from(expected == Ok("Bob".into()));
    }
    assert!(bob_wins > 50, "the inputs are too one-sided to show anything");
}
