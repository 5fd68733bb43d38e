//! King and Board Game, as the macro builds them, against the plain and the tuned C++.

use crate::measure::input;
use crate::programs::{cpp, example, spec};
use crate::race::Race;

const BOARDS: [(&str, &str); 6] = [
    ("3 x 9, no pattern", "3 9 0"),
    ("3 x 9, one large", "3 9 1  3 4 1111 1111 1111"),
    ("3 x 9, three small", "3 9 3  2 2 11 11  1 4 1111  3 3 100 010 001"),
    ("9 x 3, two", "9 3 2  3 3 111 101 111  5 1 1 1 1 1 1"),
    ("1 x 27, one", "1 27 1  1 3 111"),
    ("1 x 27, two", "1 27 2  1 9 110110011  1 7 1111111"),
];

pub fn run() {
    let (ours, command) = (&example("board_game"), &spec("specs/board_game"));
    for kind in ["plain", "tuned"] {
        let race = Race { ours, command, rival: &cpp(&format!("baselines/board_game_{kind}")), wraps: false };
        for (label, board) in BOARDS {
            race.run(&format!("Board Game {label}, {kind}"), &input(board));
        }
    }
    let (ours, command) = (&example("king"), &spec("specs/king"));
    for (kind, sizes) in [("plain", &["20 60"][..]), ("tuned", &["9 20", "20 60", "22 70"])] {
        let race = Race { ours, command, rival: &cpp(&format!("baselines/king_{kind}")), wraps: true };
        for size in sizes {
            race.run(&format!("King {size}, {kind}"), &input(size));
        }
    }
}
