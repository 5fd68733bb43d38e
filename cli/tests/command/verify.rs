//! `bitdp verify` finds differences, shrinks them, and says what it could not compare.

use crate::support::Desk;

#[test]
fn a_kernel_agrees_with_the_interpreter() {
    Desk::new().prints("bitdp verify king.bdp --size 3", "the kernel and the interpreter agree on 14 inputs\n");
}

#[test]
fn the_command_reaches_the_shell_as_it_was_typed() {
    let desk = Desk::new();
    let line = r#"bitdp verify double.bdp --against 'read n; printf " %s \r\n\n" "$((n + n))"'"#;
    desk.prints(line, "the kernel and the command agree on 9 inputs\n");
    desk.fails("bitdp verify double.bdp --against ./absent", 2, "cannot run `./absent`");
}

#[test]
fn a_wrong_answer_or_a_crash_is_shrunk() {
    let desk = Desk::new();
    for (wrong, said) in [("echo 0", "the command: 0"), ("echo oops >&2; exit 1", "no answer: oops")] {
        let rival = format!("read n; if [ $n -lt 17 ]; then echo $((n + n)); else {wrong}; fi");
        let ended = desk.run(&format!("bitdp verify double.bdp --size 1000 --runs 20 --against '{rival}'"));
        assert!(ended.status == 8 && ended.output == "17\n" && ended.errors.contains(said), "{ended:?}");
    }
}

#[test]
fn inputs_with_no_answer_are_counted_and_not_passed() {
    let desk = Desk::new();
    desk.write("zero.bdp", "problem zero; input n: int; output 1 / n;");
    let ended = desk.run("bitdp verify zero.bdp");
    assert!(
        ended.output.ends_with("on 8 inputs; 1 had no answer\n") && ended.errors.contains("spec line 1"),
        "{ended:?}"
    );
    desk.fails("bitdp verify zero.bdp --size 0", 4, "no small input");
}
