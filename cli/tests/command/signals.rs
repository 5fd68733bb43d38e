//! Signals and limits end the command and all that it started, and leave the cache alone.

use crate::support::Desk;
use std::os::unix::process::ExitStatusExt;

const ENDLESS: &str = "bitdp run endless.bdp --set n=1000000000";
const STILL_CACHED: &str = "RUSTC=false bitdp run endless.bdp --set n=1";
/// Waits for the kernel of the job `$!`, and sets `$kernel`.
const AWAIT_KERNEL: &str = "until kernel=$(pgrep -P $! kernel-); do sleep 0.05; done";

fn with_endless(desk: Desk) -> Desk {
    desk.write("endless.bdp", "problem endless; input n: int; output any(i * i % 4 == 3 for k in 0..n for i in 0..n);");
    desk.prints("bitdp run endless.bdp --set n=1", "false\n");
    desk
}

/// The kernel inherits standard output, so that pipe ends only when it has stopped too.
#[test]
fn the_command_ends_by_the_signal_and_the_kernel_with_it() {
    let desk = with_endless(Desk::new());
    // Tests that run in the background ignore SIGINT, and so would their children. A handler is not passed on.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    for signal in [2, 9, 15] {
        let child = desk.shell(&format!("exec {ENDLESS}")).spawn().unwrap();
        desk.prints(
            &format!("{}; kill -{signal} {}", AWAIT_KERNEL.replace("$!", &child.id().to_string()), child.id()),
            "",
        );
        assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(signal));
    }
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    // The pipe opens once the command reads its input, which is after it has chosen how to take signals.
    let start = "mkfifo pipe; trap '' INT; bitdp run double.bdp pipe & exec 3> pipe";
    Desk::new().prints(&format!("{start}; kill -INT $!; sleep 0.2; echo 4 >&3; exec 3>&-; wait $!"), "8\n");
}

#[test]
fn a_kernel_that_is_ended_from_outside_stays_in_the_cache() {
    let desk = with_endless(Desk::with_own_cache());
    for (signal, status, cause) in [("TERM", 10, "from outside"), ("KILL", 5, "memory"), ("ABRT", 9, "no answer")] {
        desk.fails(&format!("ulimit -c 0; {ENDLESS} & {AWAIT_KERNEL}; kill -{signal} $kernel; wait $!"), status, cause);
        desk.prints(STILL_CACHED, "false\n");
    }
    for limit in ["-S -t 1", "-t 1"] {
        desk.fails(&format!("ulimit -c 0; ulimit {limit}; {ENDLESS}"), 10, "processor time");
        desk.prints(STILL_CACHED, "false\n");
    }
}

/// A child of a child, which says so on descriptor 3 if it is left to run.
const LINGERER: &str = "(touch \"$DESK/started\"; sleep 20; echo survived >&3) & wait";

#[test]
fn the_compiler_ends_with_the_command() {
    let desk = Desk::with_own_cache();
    desk.write("slow", format!("#!/bin/sh\ncase $1 in -*) exec rustc \"$@\";; esac\n{LINGERER}"));
    let start = "chmod +x slow; DESK=$PWD RUSTC=./slow bitdp run double.bdp --set n=1 3>&1";
    desk.prints(&format!("{start} & until test -f started; do sleep 0.05; done; kill -TERM $!"), "");
}

#[test]
fn a_slow_rival_ends_with_its_children() {
    let desk = Desk::new();
    let line = format!("DESK=$PWD bitdp verify double.bdp --size 0 --runs 1 --against '{LINGERER}' 3>&1");
    let ended = desk.run(&line);
    assert!(ended.errors.contains("was stopped") && !ended.output.contains("survived"), "{ended:?}");
}
