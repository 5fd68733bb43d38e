//! Each way to fail has a plain message and its documented status.

use crate::support::{Desk, ended};

#[test]
fn mistakes_of_the_user() {
    let desk = Desk::new();
    desk.write("wrong.bdp", "problem wrong; output x;");
    desk.write("zero.bdp", "problem zero; input n: int; output 1 / n;");
    for command in ["run", "check", "explain", "expand", "export", "verify"] {
        desk.fails(&format!("bitdp {command} absent.bdp"), 6, "cannot read absent.bdp");
        desk.fails(&format!("bitdp {command} wrong.bdp"), 1, "wrong.bdp:1:23");
    }
    for run in ["bitdp run", "bitdp run --interpret"] {
        desk.fails(&format!("{run} double.bdp absent"), 6, "cannot read absent");
        desk.fails(&format!("{run} double.bdp ."), 6, "cannot read .");
        desk.fails(&format!("{run} double.bdp"), 3, "`n` is missing");
        desk.fails(&format!("printf '1\\377' | {run} double.bdp"), 3, "line 1, column 1");
        desk.fails(&format!("{run} double.bdp --set k=1"), 2, "no input `k`; it has n");
        desk.fails(&format!("{run} double.bdp --set n=1 --set n=2"), 2, "twice");
        desk.fails(&format!("{run} double.bdp --set n=1.."), 2, "each end");
        desk.fails(&format!("{run} double.bdp --set n=0..=9999999999"), 2, "at most");
        desk.fails(&format!("{run} zero.bdp --set n=0"), 4, "spec line 1");
        desk.fails(&format!("{run} king.bdp --set n=9 --set m=9 --memory 1K"), 5, "not enough memory");
    }
}

#[test]
fn a_missing_or_broken_toolchain() {
    let desk = Desk::with_own_cache();
    let no_path = "RUSTC=$(rustc --print sysroot)/bin/rustc; B=$(command -v bitdp); PATH=/absent;";
    desk.fails(&format!("{no_path} RUSTC= $B run double.bdp --set n=1"), 7, "--interpret");
    desk.prints(&format!("{no_path} RUSTC= $B run double.bdp --set n=1 --interpret"), "2\n");
    desk.fails("RUSTC=false bitdp run double.bdp --set n=1", 7, "cannot run the Rust compiler `false`");
    desk.fails(&format!("{no_path} RUSTC=$RUSTC $B run double.bdp --set n=1"), 7, "linker");
    desk.fails("XDG_CACHE_HOME=$PWD/king.bdp bitdp run double.bdp --set n=1", 6, "XDG_CACHE_HOME");
    desk.prints("bitdp run double.bdp --set n=1", "2\n");
}

#[test]
fn a_closed_pipe() {
    let desk = Desk::new();
    for line in ["run double.bdp --set n=1", "run double.bdp --set n=1..9", "expand king.bdp", "completions zsh", "new"]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let ended = ended(desk.shell(&format!("bitdp {line}")).stdout(writer).output().unwrap());
        assert!(ended.status == 6 && ended.errors.is_empty(), "{line}: {ended:?}");
    }
    #[cfg(target_os = "linux")]
    desk.fails("bitdp run double.bdp --set n=1 > /dev/full", 6, "cannot write");
}

/// With 2 GiB of address space and 5 seconds of the processor.
#[test]
#[cfg(target_os = "linux")]
fn specs_past_the_limits_are_refused_or_compiled_under_a_cap() {
    let (desk, line) = (Desk::new(), "ulimit -v 2097152; ulimit -t 5; bitdp expand huge.bdp > /dev/null");
    let refused = [
        (format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000)), "nested deeper than the limit"),
        ("popcount([".repeat(40), "nested deeper than the limit"),
        ("popcount([".repeat(30), "never closed"),
        (format!("1{}", " + 1".repeat(100_000)), "deeper than the limit"),
    ];
    for (value, cause) in refused {
        desk.write("huge.bdp", format!("problem huge; output {value};"));
        desk.fails(line, 1, cause);
    }
    let parities: Vec<_> = (0..40).map(|i| format!("(x & x << {} & r >> {} != 0)", i % 12 + 1, i / 12)).collect();
    let moves = format!("transition for x in bits(n) where {} -> r = x;", parities.join(" ^ "));
    desk.write("huge.bdp", format!("problem huge; input n: 1..; state r: bits(n); steps n; {moves} aggregate count;"));
    desk.prints(line, "");
}
