//! Any text is read or refused with its place, and the way that it was saved changes nothing.

#![no_main]

use bitdp_dsl::{Program, Source};
use bitdp_runtime::{ErrorKind, Options};
use std::sync::LazyLock;

/// Between them, every kind of input type.
const SPECS: [&str; 11] = [
    "input a: int; input b: a..; input c: -5..=5; output [a, b, c];",
    "input n: 0..=128; input k: -1..=999; input rows: [bits(n); k]; output rows;",
    "input shapes: [{ h: 0..9, w: 0..9, cells: [bits(w, \".é\"); h] }; 2]; output s.cells for s in shapes;",
    "input tail: [1..; until 0]; input more: [int; until -1]; output tail; output more;",
    "input far: -pow(10, 30)..=pow(10, 40); input near: [0..=pow(2, 70); 2]; output far; output near;",
    "input n: 0..; input xs: [real; n]; output xs;",
    "input p: 1..; input xs: [int mod p; 3]; output xs;",
    "input h: -1..=999; input w: int; input grid: [[int; w]; h]; output grid;",
    "input w: 0..9; input rows: [[char; w]; 2]; input c: 'a'..='z'; output rows, c;",
    "cases until \"0 0\"; input name: word; input on: bool; output case, name, on;",
    "cases until end; input far: big; output far;",
];

static PROGRAMS: LazyLock<[Program; 11]> =
    LazyLock::new(|| SPECS.map(|spec| bitdp_dsl::check(&Source::new(&format!("problem p; {spec}"))).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let (program, text) = (&PROGRAMS[usize::from(*choice) % SPECS.len()], String::from_utf8_lossy(bytes));
    let read = |text: &str| program.interpret(text, &[], &Options::new());
    let outcome = read(&text);
    if let Err(error) = &outcome {
        assert!(error.kind() == ErrorKind::Input && error.to_string().starts_with("input line "), "{error}");
    }
    let saved = text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n").replace(' ', "\t");
    assert_eq!(read(&format!("\u{feff}{saved}\r\n")), outcome);
});
