//! Reads `n m`, and prints the number of ways to place m non-attacking kings on an n x n board.

mod support;

bitdp::bitdp!("../specs/king.bdp");

fn main() -> std::process::ExitCode {
    support::main(|text| king::solve(&text.parse()?))
}
