//! Crates of users, with `bitdp` as their only dependency.

use crate::support::{root, scratch_crate, spawn, specs_in};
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
