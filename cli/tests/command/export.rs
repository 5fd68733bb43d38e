//! Exported programs build alone, are small, and are right.

use crate::support::{Desk, root};

/// Names that the runtime, `std` and the minifier use too, and text that looks like code.
const AWKWARD: &str = r#"problem main;
input start: [{ end: int, usize: 0..9, Some: int, width: 1..=3, bit: bits(width), self: int }; 1];
input Count: int; input drop: int; input a: int; input rt: int; input EMPTY: int;
fn error(all: int, u64: int) = all + u64 + Count;
table Table[len: 0..3] = if len == 0 { drop } else { Table[len - 1] + error(a, rt) };
let r = start[0];
output [r.end, r.usize, r.Some, r.bit[0] as int, r.self, Table[2], EMPTY - -1, popcount(full(r.width))];
output "{a} \"); // é */ {Count:rt$}";
"#;

#[test]
fn the_export_of_every_shipped_spec_compiles_in_both_editions() {
    let oldest = std::env::var("BITDP_JUDGE_RUSTC").unwrap_or("rustc".into());
    let check = "--emit=metadata --error-format=short main.rs";
    let both = format!("'{oldest}' --edition=2021 {check} && rustc --edition=2024 {check}");
    let specs: Vec<_> = root().join("specs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let compile = |spec: &std::path::PathBuf| {
        let desk = Desk::new();
        desk.write("spec.bdp", std::fs::read(spec).unwrap());
        let ended = desk.run(&format!("bitdp export spec.bdp --output main.rs && {both}"));
        assert!(ended.status == 0 && ended.output.is_empty(), "{spec:?}: {ended:?}");
    };
    std::thread::scope(|scope| {
        for half in specs.chunks(specs.len().div_ceil(2)) {
            scope.spawn(|| half.iter().for_each(compile));
        }
    });
}

#[test]
fn the_flagships_fit_a_judge_and_are_exact() {
    let desk = Desk::new();
    for (name, input, edition) in [("king", "14 40", 2024), ("board_game", "3 7 1 2 2 11 11", 2021)] {
        desk.write("spec.bdp", std::fs::read(root().join(format!("specs/{name}.bdp"))).unwrap());
        let code = desk.run("bitdp export spec.bdp").output;
        assert!(
            code.len() < 64_000 && code.contains("avx2") && !code.contains("avx512"),
            "{name}: {} bytes",
            code.len()
        );
        desk.write("main.rs", code);
        let expected = desk.run(&format!("echo {input} | bitdp run spec.bdp")).output;
        desk.prints(&format!("rustc --edition={edition} main.rs && echo {input} | ./main"), &expected);
    }
}

#[test]
fn the_users_names_and_text_survive() {
    let desk = Desk::new();
    desk.write("spec.bdp", AWKWARD);
    desk.prints(
        "bitdp export spec.bdp --avx512 --threads 0 --memory 64M > main.rs && rustc --edition=2024 main.rs",
        "",
    );
    let expected = "1 2 3 1 4 48 10 2\n{a} \"); // é */ {Count:rt$}\n";
    desk.prints("echo 1 2 3 2 10 4  6 6 7 8 9 | ./main", expected);
}
