//! Specs that are not shipped: other pieces get `sweep`, and other placement games get `packed`.

use crate::support::Kernels;
use crate::support::brute::{Board, boards, marking_game};

const SIZES: [(i32, i32); 7] = [(1, 1), (1, 5), (5, 1), (2, 2), (3, 4), (4, 3), (2, 7)];
const SQUARE: [(i32, i32); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

#[test]
fn other_pieces_get_sweep_and_match_brute_force() {
    for piece in Kernels::of_folder("tests/specs/pieces").0 {
        let allowed = |board: &Board| match piece.name.as_str() {
            "wazirs" => board.peaceful(&[(0, 1), (1, 0)]),
            "ferzes" => board.peaceful(&[(1, 1), (1, -1)]),
            "counted_ferzes" => board.peaceful(&[(1, 1), (1, -1)]) && board.marks.count_ones() as i32 == board.h,
            "hexagons" => board.peaceful(&[(0, 1), (1, 0), (1, 1)]),
            "wide_kings" => board.peaceful(&[(0, 1), (0, 2), (1, -2), (1, -1), (1, 0), (1, 1), (1, 2)]),
            "flat_knights" => board.peaceful(&[(1, 2), (1, -2)]),
            "no_square" => !board.covers(&SQUARE),
            other => panic!("{other} has no brute force"),
        };
        let input = |h, w| if piece.name.starts_with("counted") { format!("{h} {w} {h}") } else { format!("{h} {w}") };
        assert_eq!(piece.runs_as(&input(20, 20)), "sweep", "{}", piece.kernel.explain());
        SIZES.into_iter().for_each(|(h, w)| piece.expect(&input(h, w), boards(h, w).filter(allowed).count()));
    }
}

#[test]
fn other_games_get_packed_and_match_brute_force() {
    for game in Kernels::of_folder("tests/specs/games").0 {
        let allowed = |before: Board, after: Board| match game.name.as_str() {
            "three_in_a_row" => !before.covers(&[(0, 0), (0, 1), (0, 2)]) && !before.covers(&[(0, 0), (1, 0), (2, 0)]),
            "no_neighbours" => after.peaceful(&[(0, 1), (1, 0)]),
            "avoid_squares" => !after.covers(&SQUARE) && !after.covers(&[(0, 0), (0, 1), (0, 2), (0, 3)]),
            "full_row" => !(0..before.h).any(|r| (0..before.w).all(|c| before.at(r, c))),
            other => panic!("{other} has no brute force"),
        };
        assert_eq!(game.runs_as("5 5"), "packed", "{}", game.kernel.explain());
        SIZES.into_iter().for_each(|(h, w)| game.expect(&format!("{h} {w}"), marking_game(h, w, allowed)));
        // More cells than one block holds.
        assert_eq!(game.run("3 6", &["eager"]), game.run("3 6", &["fallback"]), "{}", game.name);
    }
}
