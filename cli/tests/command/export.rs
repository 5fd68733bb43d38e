//! Exported programs build alone, are small, and are right.

use crate::support::{Desk, root};
use std::path::PathBuf;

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

/// The compilers of the oldest judge and of the newest.
fn judges() -> [String; 2] {
    let oldest = std::env::var("BITDP_JUDGE_RUSTC").unwrap_or("rustc".into());
    [format!("'{oldest}' --edition=2021"), "rustc --edition=2024".into()]
        .map(|rustc| format!("{rustc} --emit=metadata --error-format=short"))
}

fn shipped() -> impl Iterator<Item = (PathBuf, bitdp_dsl::Kernel)> {
    let mut specs: Vec<_> = root().join("specs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    specs.sort();
    specs.into_iter().map(|spec| {
        let source = bitdp_dsl::Source::new(&std::fs::read_to_string(&spec).unwrap());
        (spec, bitdp_dsl::check(&source).unwrap().plan())
    })
}

/// `wanted` is asked about each shipped spec's plans, and whether it totals reals.
fn exports_compile(mut wanted: impl FnMut((Vec<&'static str>, bool)) -> bool) {
    let (desk, [oldest, newest]) = (Desk::new(), judges());
    for (spec, _) in shipped().filter(|(_, kernel)| wanted((kernel.plan_names(), kernel.program().rounds()))) {
        desk.write("spec.bdp", std::fs::read(&spec).unwrap());
        let ended =
            desk.run(&format!("bitdp export spec.bdp --output main.rs && {oldest} main.rs && {newest} main.rs"));
        assert!(ended.status == 0 && ended.output.is_empty() && ended.errors.is_empty(), "{spec:?}: {ended:?}");
    }
}

#[test]
fn an_export_of_each_plan_compiles() {
    let mut seen = std::collections::BTreeSet::new();
    exports_compile(|plans| seen.insert(plans));
    assert!(seen.len() >= 4, "{seen:?}");
}

#[test]
#[ignore = "slow"]
fn the_export_of_every_shipped_spec_compiles() {
    exports_compile(|_| true);
}

/// All that the exports are cut from, as one crate, which takes a fraction of their time.
#[test]
fn every_shipped_kernel_compiles_with_the_runtime_in_both_editions() {
    let desk = Desk::new();
    let module = |(number, (_, kernel)): (usize, (_, bitdp_dsl::Kernel))| {
        format!("pub mod k{number} {{\n{}use crate as rt;\n}}\n", kernel.module_body())
    };
    let modules: String = shipped().enumerate().map(module).collect();
    for (name, text) in bitdp_runtime::SOURCE {
        desk.write(name, format!("{text}{}", if *name == "lib.rs" { &modules } else { "" }));
    }
    for rustc in judges() {
        desk.prints(&format!("{rustc} --crate-type=lib --cap-lints=allow --cfg=bitdp_old_compiler lib.rs"), "");
    }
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
fn a_readable_export_quotes_its_spec_and_keeps_its_names() {
    let desk = Desk::new();
    desk.write("spec.bdp", std::fs::read(root().join("specs/tsp.bdp")).unwrap());
    let code = desk.run("bitdp export spec.bdp --readable").output;
    assert!(
        code.contains("\n//   problem tsp;\n")
            && code.contains("\nfn __evaluate(")
            && code.contains("let dist = &input.dist;")
    );
    assert!(code.lines().all(|line| line.len() < 200));
    desk.write("main.rs", code);
    desk.prints("rustc --edition=2021 main.rs && echo 3  0 1 9  9 0 2  4 9 0 | ./main", "7\n");
}

#[test]
fn the_users_names_and_text_survive() {
    let desk = Desk::new();
    desk.write("spec.bdp", AWKWARD);
    desk.prints(
        "bitdp export spec.bdp --large --avx512 --threads 0 --memory 64M > main.rs && rustc --edition=2024 main.rs",
        "",
    );
    let expected = "1 2 3 1 4 48 10 2\n{a} \"); // é */ {Count:rt$}\n";
    desk.prints("echo 1 2 3 2 10 4  6 6 7 8 9 | ./main", expected);
}
