//! Crates of users, with `bitdp` as their only dependency.

use crate::support::{compile, root, scratch_crate, spawn, specs_in};
use std::process::Command;

fn dependency() -> String {
    format!("bitdp = {{ path = {:?} }}", root())
}

const STRICT: &str = "//! A user's crate.\n#![forbid(unsafe_code)]\n\
    #![warn(missing_docs, missing_debug_implementations, rust_2018_idioms, unused, unused_qualifications)]\n\
    #![warn(clippy::all, clippy::pedantic, clippy::nursery)]\n";

#[test]
fn every_shipped_spec_builds_with_no_warning() {
    let specs: Vec<_> = specs_in("specs").into_iter().map(|(name, text)| (format!("{name}.bdp"), text)).collect();
    let calls: String = specs.iter().map(|(path, _)| format!("bitdp::bitdp!({path:?});\n")).collect();
    let main = format!(
        "{STRICT}{calls}fn main() -> Result<(), bitdp::Error> {{\n\
         println!(\"{{}}\", king::solve(&king::Input {{ n: 4, m: 4 }})?);\nOk(())\n}}\n"
    );
    let files: Vec<_> =
        specs.iter().map(|(path, text)| (path.as_str(), text.as_str())).chain([("src/main.rs", &*main)]).collect();
    let consumer = scratch_crate("strict", "2024", &dependency(), &files);
    let (program, warnings) = consumer.build().unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!(spawn(&mut Command::new(program), ""), Ok("79".into()));
}

#[test]
fn editing_a_spec_rebuilds_its_kernel() {
    let main =
        "bitdp::bitdp!(\"own.bdp\");\nfn main() { println!(\"{}\", own::solve(&own::Input { n: 5 }).unwrap()); }";
    let consumer = scratch_crate("edited", "2021", &dependency(), &[("src/main.rs", main)]);
    for (output, expected) in [("n + n", "10"), ("n * n", "25")] {
        consumer.write("own.bdp", &format!("problem own; input n: int; output {output};"));
        assert_eq!(spawn(&mut Command::new(consumer.build().unwrap().0), ""), Ok(expected.into()));
    }
}

#[test]
fn a_mistake_is_one_compile_error_with_its_place() {
    let spec = "problem own;\ninput size: int;\noutput sise + 1;\n";
    let user = "fn main() {\n    let input: own::Input = own::Input { size: 5 };\n    println!(\"{}\", own::solve(&input).unwrap());\n}\n";
    let forms = [
        ("mistake_in_file", format!("bitdp::bitdp!(\"own.bdp\");\n{user}"), "own.bdp:3:8"),
        ("mistake_inline", format!("bitdp::bitdp! {{\n{spec}}}\n{user}"), "src/main.rs:4:8"),
    ];
    for (name, main, place) in forms {
        let log = scratch_crate(name, "2024", &dependency(), &[("src/main.rs", &main), ("own.bdp", spec)])
            .build()
            .unwrap_err();
        assert!(log.contains(place) && log.contains("did you mean `size`?"), "{log}");
        assert!(log.contains("due to 1 previous error") && !log.contains("warning"), "{log}");
    }
}

/// Its own names hide the prelude's and match those in the specs. One spec uses Rust's keywords throughout.
const CROWDED: &str = r#"
/// A user's own.
#[allow(dead_code, non_upper_case_globals, unused_macros)]
mod crowded {
    type Result<T> = std::result::Result<T, ()>;
    struct Option;
    struct Vec;
    mod core {}
    mod rt {}
    const n: u8 = 0;
    const row: u8 = 0;
    const run: u8 = 0;
    macro_rules! vec { () => {}; }

    kernels::bitdp!("own.bdp");
    kernels::bitdp! {
        problem type;
        input self: 1..=9;
        input self_: int;
        input crate: [{ type: int, Self: bits(self) }; 1];
        let input = crate[0].type;
        fn match(super: int) = super + input;
        table loop[move: bits(self)] = popcount(move & crate[0].Self);
        state run: bits(self);
        state Some: 0..=9;
        steps 2;
        transition for async in !run -> run = run | bit(async), Some = Some + 1 weight match(loop[run]);
        aggregate max;
        output answer + self_;
    }
}

/// Both answers.
#[must_use]
pub fn answers() -> String {
    let typed = crowded::r#type::Input { self__: 2, self_: 100, crate_: Vec::new() };
    let parsed = "2 100 10 01".parse().and_then(|input| crowded::r#type::solve(&input));
    let own = crowded::own::solve(&crowded::own::Input { n: 3 });
    let shown = [parsed.map(|output| output.to_string()), own.map(|output| output.to_string())];
    format!("{shown:?} {}", crowded::r#type::solve(&typed).is_err())
}
"#;

#[test]
fn a_workspace_member_that_renames_the_dependency_and_crowds_its_names() {
    let manifest = format!(
        "[package]\nname = \"member\"\nedition = \"2021\"\n[dependencies]\nkernels = {{ package = \"bitdp\", path = {:?} }}\n",
        root()
    );
    let spec = "\u{feff}problem own;\r\ninput n: 1..=9;\r\nstate row: bits(n);\r\nsteps n;\r\n\
                transition for next in subsets(!row) -> row = next;\r\naggregate count;";
    let files = [
        ("member/Cargo.toml", &*manifest),
        ("member/own.bdp", spec),
        ("member/src/lib.rs", &format!("{STRICT}{CROWDED}")),
        ("src/main.rs", "fn main() { println!(\"{}\", member::answers()); }"),
    ];
    let consumer = scratch_crate("workspace", "2024", "member = { path = \"member\" }", &files);
    let (program, warnings) = consumer.build().unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!(spawn(&mut Command::new(program), ""), Ok(r#"[Ok("121"), Ok("125")] true"#.into()));
    assert_eq!(consumer.cargo("clippy"), Ok(String::new()));
}

/// Each compilation seeds its hash tables anew, so their order would show here.
#[test]
fn generated_code_is_the_same_every_time() {
    for (name, text) in specs_in("specs") {
        assert!(compile(&name, &text).module_body() == compile(&name, &text).module_body(), "{name}");
    }
}

/// The expected messages are beside the programs. `TRYBUILD=overwrite` renews them.
#[test]
fn mistakes_as_the_rust_compiler_shows_them() {
    // A spec's path starts at the crate that trybuild makes.
    let made = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild/bitdp");
    std::fs::create_dir_all(&made).unwrap();
    for (name, text) in specs_in("tests/mistakes/specs") {
        std::fs::write(made.join(format!("{name}.bdp")), text).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
