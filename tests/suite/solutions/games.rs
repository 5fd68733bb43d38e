//! Winning moves, from every position.

use bitdp::{ErrorKind, Mask, Options, Position, State};
use std::collections::BTreeMap;

bitdp::bitdp!("specs/board_game.bdp");
bitdp::bitdp!("specs/kayles.bdp");
bitdp::bitdp!("tests/specs/shown/heap.bdp");

/// Follows every legal move, and requires the winning ones to be those after which there is none.
fn is_won(state: &State, solve: &dyn Fn(&State) -> Position, known: &mut BTreeMap<State, bool>) -> bool {
    if let Some(&won) = known.get(state) {
        return won;
    }
    let position = solve(state);
    let winning: Vec<State> = position.moves().iter().filter(|next| !is_won(next, solve, known)).cloned().collect();
    assert_eq!((position.state(), position.winning_moves()), (state, &winning[..]));
    known.insert(state.clone(), !winning.is_empty());
    !winning.is_empty()
}

/// The number of positions.
fn explore(solve: impl Fn(Option<&State>) -> Result<Position, bitdp::Error>) -> usize {
    let mut known = BTreeMap::new();
    is_won(solve(None).unwrap().state(), &|state| solve(Some(state)).unwrap(), &mut known);
    known.len()
}

#[test]
fn from_every_position() {
    let (options, board) = (Options::new(), "2 4 1  2 2 11 11".parse().unwrap());
    assert!(explore(|state| board_game::position(&board, state, &options)) > 200);
    assert_eq!(explore(|state| kayles::position(&kayles::Input { n: 7 }, state, &options)), 128);
    assert_eq!(explore(|state| heap::position(&heap::Input { n: 30 }, state, &options)), 30);
}

#[test]
fn a_position_made_by_hand_is_checked() {
    let solve = |state: State| heap::position(&heap::Input { n: 9 }, Some(&state), &Options::new());
    let position = solve(State::new().with("stones", 4)).unwrap();
    assert_eq!(position.moves(), [3, 1, 0].map(|stones| State::new().with("stones", stones)));
    let cases = [
        (State::new(), "the position has no value for `stones`"),
        (State::new().with("stones", 10), "the position's `stones` is 10, which is outside its type"),
        (State::new().with("stones", Mask::new(1)), "the position's `stones` is {0}, which is outside its type"),
        (State::new().with("stones", 5), "the position stones=5 is not a valid state"),
    ];
    for (state, message) in cases {
        assert_eq!(
            solve(state).map_err(|error| (error.kind(), error.to_string())),
            Err((ErrorKind::Input, message.into()))
        );
    }
    assert_eq!(solve(State::new().with("stone", 1)).unwrap_err().kind(), ErrorKind::Request);
}
