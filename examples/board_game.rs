//! Reads `n m k` and k patterns, each `h w` and h rows of `0` and `1`, and prints the winner: `Alice` or `Bob`.

mod support;

bitdp::bitdp!("../specs/board_game.bdp");

fn main() -> std::process::ExitCode {
    support::main(|text| board_game::solve(&text.parse()?))
}
