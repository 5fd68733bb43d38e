//! What the `bitdp` command adds to a kernel: its builds, its start, and the cost of an export.

use crate::measure::{Measured, input, interleaved, once};
use crate::programs::{Program, bitdp, example, root, scratch, succeed, with};
use std::path::{Path, PathBuf};
use std::process::Command;

const FLAGSHIPS: [(&str, [&str; 3]); 2] =
    [("king", ["4 4", "14 40", "20 60"]), ("board_game", ["1 1 0", "3 9 0", "3 9 1  3 4 1111 1111 1111"])];

fn row(label: &str, text: impl std::fmt::Display) {
    println!("{label:<38} {text}");
}

fn beside(label: &str, names: [&str; 2], [ours, other]: [Measured; 2]) {
    assert_eq!(ours.answer(), other.answer(), "{label}: the answers differ");
    let (more, ratio) = ((ours.seconds - other.seconds) * 1e3, ours.seconds / other.seconds);
    row(label, format_args!("{} {ours}  {} {other}  {more:+7.2} ms  ratio {ratio:4.2}", names[0], names[1]));
}

/// A spec that is given no input fails with status 3, once it is built.
fn seconds(mut command: Command) -> f64 {
    let start = std::time::Instant::now();
    assert!(matches!(command.output().unwrap().status.code(), Some(0 | 3)), "{command:?} failed");
    start.elapsed().as_secs_f64()
}

fn builds() {
    let cache = scratch("cache");
    let _ = std::fs::remove_dir_all(&cache);
    let build = |spec: &Path| {
        let mut command = Command::new(&bitdp(&[])[0]);
        command.arg("run").arg(spec).env("XDG_CACHE_HOME", &cache);
        seconds(command)
    };
    // The second builds the whole runtime, which then serves every spec.
    for (label, spec) in [("first build ever", "specs/king.bdp"), ("first build with tables", "specs/grouping.bdp")] {
        row(label, format_args!("{:.2} s", build(&root().join(spec))));
    }
    let specs = root().join("specs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let timed = |spec: PathBuf| {
        let edited = scratch("edited.bdp");
        std::fs::write(&edited, std::fs::read_to_string(&spec).unwrap() + "// edited").unwrap();
        let check = (0..3)
            .map(|_| once(&with(&bitdp(&["check"]), &[spec.to_str().unwrap()]), &edited, scratch("output")).seconds);
        (check.fold(f64::MAX, f64::min), build(&edited), spec.file_stem().unwrap().display().to_string())
    };
    let mut times: Vec<_> = specs.map(timed).collect();
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (label, (_, seconds, name)) in [("median", &times[times.len() / 2]), ("slowest", &times[times.len() - 1])] {
        row(&format!("an edited spec, {label}"), format_args!("{seconds:.2} s, {name}"));
    }
    row("check, slowest", format_args!("{:.1} ms", times.iter().map(|time| time.0 * 1e3).fold(0.0, f64::max)));
}

/// The program that `run` starts, which is the newest in the cache after an edit.
fn bare_kernel(name: &str) -> Program {
    let (cache, edited) = (scratch("cache"), scratch("edited.bdp"));
    std::fs::write(&edited, std::fs::read_to_string(root().join(format!("specs/{name}.bdp"))).unwrap() + "// bare")
        .unwrap();
    Command::new(&bitdp(&[])[0]).arg("run").arg(edited).env("XDG_CACHE_HOME", &cache).output().unwrap();
    let files = cache.join("bitdp/v1").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let newest =
        files.filter(|path| path.extension().is_none()).max_by_key(|path| path.metadata().unwrap().modified().unwrap());
    vec![newest.unwrap().into()]
}

fn exported(name: &str) -> Program {
    let (source, built) = (scratch("main.rs"), scratch(&format!("exported_{name}")));
    once(&bitdp(&["export", &format!("specs/{name}.bdp")]), &input(""), source.clone());
    succeed(Command::new("rustc").args(["-O", "--edition=2021", "-o"]).args([&built, &source]));
    row(&format!("{name}, export"), format_args!("{} bytes", source.metadata().unwrap().len()));
    vec![built.into()]
}

pub fn run() {
    builds();
    for (name, inputs) in FLAGSHIPS {
        let (run, kernel) = (crate::programs::spec(&format!("specs/{name}")), bare_kernel(name));
        let (export, single) = (exported(name), with(&kernel, &["threads=1", "vectors=avx2"]));
        for text in inputs {
            let (label, input) = (format!("{name} {text}"), input(text));
            beside(&label, ["run   ", "its kernel"], interleaved([&run, &kernel], &input));
            beside(&label, ["run   ", "the macro "], interleaved([&run, &example(name)], &input));
            beside(&label, ["export", "one thread"], interleaved([&export, &single], &input));
        }
    }
}
