//! What the tests and the fuzzer share.

use bitdp_dsl::outline::Field;
use bitdp_dsl::{Program, Source as Text};
use bitdp_files::{Filled, Format, Source, fill};
use std::path::Path;
use std::sync::LazyLock;

/// Each has the input `x`, and prints all that it reads.
pub const SPECS: [(&str, &str); 13] = [
    ("matrix", "input n: 0..; input x: [[int; n]; n]; output n, \": \", x;"),
    ("reals", "input h: 0..; input w: 0..; input x: [[real; w]; h]; output h, \" \", w, \": \", x;"),
    ("list", "input n: 0..; input x: [int; n]; output n, \": \", x;"),
    (
        "edges",
        "input n: 0..; input m: 0..; input x: [{ u: 0..n, v: 0..n }; m]; output n, \": \", [[e.u, e.v] for e in x];",
    ),
    (
        "roads",
        "input n: 0..; input m: 0..; input x: [{ u: 1..=n, v: 1..=n, w: 0.. }; m]; output n, \": \", [[e.u, e.v, e.w] for e in x];",
    ),
    ("pairs", "input n: 0..; input m: 0..; input x: [[0..n; 2]; m]; output n, \": \", x;"),
    ("terminals", "input n: 0..; input k: 0..; input x: [0..n; k]; output n, \": \", x;"),
    ("masks", "input n: 0..=128; input x: [bits(n); n]; output x;"),
    (
        "items",
        "input n: 0..; input x: [{ unit_price: real, stock: int }; n]; output [[i.unit_price, i.stock] for i in x];",
    ),
    ("points", "input n: 0..; input x: [{ x: real, y: real }; n]; output [[fixed(p.x, 1), fixed(p.y, 1)] for p in x];"),
    (
        "sets",
        "input m: 0..; input x: [{ size: 0.., members: [word; size], on: bool }; m]; output s.members, s.on for s in x;",
    ),
    ("grid", "input h: 0..; input w: 0..; input x: [[char; w]; h]; output x;"),
    (
        "clauses",
        "input n: 0..; input m: 0..; input x: [[-n..=n; until 0]; m]; output n, \": \", [len(c) for c in x], \": \", x;",
    ),
];

static CHECKED: LazyLock<Vec<(Program, Vec<Field>)>> = LazyLock::new(|| {
    let checked = |spec: &str| bitdp_dsl::check(&Text::new(&format!("problem p; {spec}"))).unwrap();
    let outlined = |program: Program| {
        let fields = program.outline();
        (program, fields)
    };
    SPECS.iter().map(|spec| outlined(checked(spec.1))).collect()
});

fn checked(spec: &str) -> &'static (Program, Vec<Field>) {
    &CHECKED[SPECS.iter().position(|own| own.0 == spec).unwrap()]
}

pub fn filled(spec: &str, path: &str, text: &str) -> Result<Filled, String> {
    let format = Format::of(Path::new(path)).unwrap();
    fill(&checked(spec).1, &[Source::File { input: Some("x"), path, format, text }])
        .map_err(|problem| problem.to_string())
}

/// What the spec prints, once the file has given the same however it was saved.
pub fn read(spec: &str, path: &str, text: &str) -> Result<String, String> {
    let own = filled(spec, path, text);
    let saved = format!("\u{feff}{}", text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n"));
    assert_eq!(filled(spec, path, &saved), own, "{text:?}");
    checked(spec).0.interpret("", &own?.settings, &Default::default()).map_err(|error| error.to_string())
}
