#![deny(deprecated)]

bitdp::bitdp! {
    problem syntax;
    input n: 1..=9
    output n;
}

bitdp::bitdp! {
    problem names;
    input size: 1..=9;
    input a: bits(size);
    input b: bits(size + 1);
    output sise + 1;
    output a | b;
}

bitdp::bitdp! {
    problem paths;
    state row: bits(3);
    transition for i in !row -> row = row | bit(i) weight 2;
    aggregate game;
}

bitdp::bitdp! {
    problem warned;
    output 10^9;
}

bitdp::bitdp! {}

fn main() {
    // A spec's mistake brings no further errors with it.
    names::solve(&names::Input { size: 1 });
}
