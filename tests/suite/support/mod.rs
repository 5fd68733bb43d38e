//! What the tests share.

pub mod brute;
mod kernels;
mod missed;
pub mod review;
mod scratch;
pub mod tables;

pub use kernels::{Built, Kernels, Outcome, compile, specs_in};
pub use missed::may_miss_the_error;
pub use scratch::{scratch_crate, with_runtime};
pub use tables::published;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

pub static SHIPPED: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("specs"));

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn spawn(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A program that is given paths does not read this.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text =
        |bytes: Vec<u8>| String::from_utf8(bytes).map(|text| text.strip_suffix('\n').unwrap_or(&text).into()).unwrap();
    if output.status.success() {
        return Ok(text(output.stdout));
    }
    assert!(output.stdout.is_empty(), "a failed run printed an answer");
    Err((output.status.code().unwrap_or(-1), text(output.stderr)))
}

/// Whether two outputs of a spec are the same, but for the last digits of an aggregate over reals.
pub fn are_alike(kernel: &bitdp_dsl::Kernel, one: &str, other: &str) -> bool {
    let are_near = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(x), Ok(y)) if a.contains('.') => (x - y).abs() <= 2e-9 + 1e-11 * x.abs(),
        _ => a == b,
    };
    let words = || one.split_whitespace().zip(other.split_whitespace());
    one == other
        || kernel.program().rounds()
            && one.split_whitespace().count() == other.split_whitespace().count()
            && words().all(are_near)
}

/// `rows` lines of `columns` values.
pub fn matrix<T: ToString>(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> T) -> String {
    (0..rows).map(|r| (0..columns).map(|c| cell(r, c).to_string()).collect::<Vec<_>>().join(" ") + "\n").collect()
}
