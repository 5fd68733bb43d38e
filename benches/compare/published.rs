//! The published tables, out to the terms that the tests cannot afford.

#[path = "../../tests/suite/support/tables.rs"]
mod tables;

use crate::measure::{input, once};
use crate::programs::{scratch, spec};

pub fn run() {
    for table in tables::TABLES {
        let (program, last) = (spec(&format!("specs/{}", table.spec)), table.indices[3]);
        let (mut seconds, mut mebibytes) = (0.0, 0f64);
        for (index, text, expected) in table.terms(last) {
            let measured = once(&program, &input(&text), scratch("output"));
            assert_eq!(measured.answer(), expected, "{}({index})", table.name);
            (seconds, mebibytes) = (seconds + measured.seconds, mebibytes.max(measured.mebibytes));
        }
        println!(
            "{:<38} bitdp {:9.1} ms {mebibytes:5.0} MiB",
            format!("{} to {last}, {}", table.name, table.spec),
            seconds * 1e3
        );
    }
}
