#![deny(deprecated)]

bitdp::bitdp!("syntax.bdp");
bitdp::bitdp!("names.bdp");
bitdp::bitdp!("warned.bdp");
bitdp::bitdp!(42);

fn main() {
    // A spec's mistake brings no further errors with it.
    names::solve(&names::Input { size: 1 });
}
