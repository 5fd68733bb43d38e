//! Board Game against the perfect player: `cargo run --release --example play [INPUT]`.
//!
//! You move first. A move is a row and a column, each counted from 1.

use bitdp::{Mask, Options, Position, State, Value};
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

bitdp::bitdp!("../specs/board_game.bdp");

/// Three rows of four, with a square and a line of three for patterns.
const DEFAULT_INPUT: &str = "3 4 2\n2 2\n11\n11\n1 3\n111\n";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn stones(state: &State) -> u128 {
    state.get("board").and_then(Value::as_mask).map_or(0, Mask::bits)
}

fn draw(rows: impl Iterator<Item = u128>, width: i64) -> String {
    let cells =
        |row: u128| (0..width).map(|column| if row >> column & 1 == 1 { " #" } else { " ." }).collect::<String>();
    rows.map(|row| cells(row) + "\n").collect()
}

/// Asks until the answer is a legal move. `None` at the end of the input.
fn ask<'a>(position: &'a Position, input: &board_game::Input) -> Result<Option<&'a State>> {
    loop {
        write!(io::stdout(), "Your row and column: ").and_then(|()| io::stdout().flush())?;
        let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(None) };
        let cell = match line.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(row @ 1..), Ok(column @ 1..)] if row <= input.n && column <= input.m => {
                1 << ((row - 1) * input.m + column - 1)
            }
            _ => 0,
        };
        match position.moves().iter().find(|next| stones(next) == stones(position.state()) | cell) {
            Some(next) => return Ok(Some(next)),
            None => writeln!(io::stdout(), "That is not an empty cell of this {} x {} board.", input.n, input.m)?,
        }
    }
}

fn play() -> Result<()> {
    let read = |path| std::fs::read_to_string(&path).map_err(|error| format!("cannot read {path:?}: {error}"));
    let input: board_game::Input = std::env::args_os().nth(1).map_or(Ok(DEFAULT_INPUT.into()), read)?.parse()?;
    let (mut out, options) = (io::stdout(), Options::new());
    writeln!(out, "We take turns to place a stone. Whoever fills the board, or covers one of these patterns, wins.\n")?;
    for pattern in &input.patterns {
        writeln!(out, "{}", draw(pattern.rows.iter().map(|row| row.bits()), pattern.w))?;
    }
    let (mut position, mut is_yours) = (board_game::position(&input, None, &options)?, true);
    loop {
        let board = stones(position.state());
        writeln!(out, "The board:\n{}", draw((0..input.n).map(|row| board >> (row * input.m)), input.m))?;
        let Some(any_move) = position.moves().first() else {
            return Ok(writeln!(out, "{}", if is_yours { "I win." } else { "You win." })?);
        };
        let next = if is_yours {
            let Some(next) = ask(&position, &input)? else { return Ok(writeln!(out, "\nThe game is unfinished.")?) };
            next
        } else {
            let next = position.winning_moves().first().unwrap_or(any_move);
            let cell = i64::from((stones(next) ^ board).trailing_zeros());
            writeln!(out, "I play {} {}.", cell / input.m + 1, cell % input.m + 1)?;
            next
        };
        (position, is_yours) = (board_game::position(&input, Some(next), &options)?, !is_yours);
    }
}

fn main() -> ExitCode {
    play().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
