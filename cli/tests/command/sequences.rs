//! Tables over a number of steps, and `bitdp recurrence`.

use crate::support::{Desk, root};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("strip.bdp", std::fs::read(root().join("tests/specs/sequences/domino_strip.bdp")).unwrap());
    desk
}

#[test]
fn one_run_prints_what_many_would() {
    let desk = desk();
    for flags in
        ["--set w=2..=4 --set n=-1..=9", "--set n=3..8 --set w=3..=4 --json", "--set w=1 --set n=99999..=100001"]
    {
        let [one, many] = ["", "--interpret"].map(|how| desk.run(&format!("bitdp run strip.bdp {flags} {how}")));
        assert!(one.output.lines().count() > 2, "{one:?}");
        assert_eq!((one.status, one.output, one.errors), (many.status, many.output, many.errors));
    }
}

#[test]
fn a_recurrence_is_the_shortest() {
    let desk = desk();
    let json = |flags: &str| desk.run(&format!("bitdp recurrence strip.bdp --over n --json {flags}")).output;
    assert!(json("--set w=4").starts_with(r#"{"recurrence":[1,5,1,-1],"from":4,"first":0,"terms":[1,1,5,11],"#));
    assert!(json("--set w=3 --set n=5").starts_with(r#"{"recurrence":[0,4,0,-1],"from":9,"first":5,"#));
    // Its order is 2^(w/2), and its coefficients take several primes.
    assert_eq!(json("--set w=12").split("],").next().unwrap().split(',').count(), 64);
}

#[test]
fn a_recurrence_may_start_late_and_steps_may_go_round() {
    let desk = Desk::new();
    let spec = "problem late; input n: 1..; input k: 0..; state a: 0..=3; steps n - 1; transition for b in 0..2 \
        -> a = min(a + 1, 3) weight if a < 3 { 5 } else { k * (step % 2 + 1) }; aggregate count;";
    desk.write("late.bdp", spec);
    let lines = |k| desk.run(&format!("bitdp recurrence late.bdp --over n --set k={k}")).output;
    assert!(
        lines(1).starts_with("a(n) = 8*a(n-2) for n >= 6\na(1) = 1, a(2) = 10, a(3) = 100, a(4) = 1000, a(5) = 4000\n"),
        "{}",
        lines(1)
    );
    assert!(
        lines(0).starts_with("a(n) = 0 for n >= 5\n") && lines(0).contains("(x + 10*x^2 + 100*x^3 + 1000*x^4) / (1)")
    );
}

#[test]
fn a_spec_with_no_recurrence_is_told_why() {
    let desk = desk();
    desk.fails("bitdp recurrence king.bdp --over n --set m=2", 2, "the type of `m` reads it");
    desk.fails("bitdp recurrence strip.bdp --over w --set n=2", 2, "the type of a `state` reads it too");
    desk.fails("bitdp recurrence strip.bdp --over k", 2, "no such input");
    desk.fails("bitdp recurrence double.bdp --over n", 2, "the spec has no `steps`");
    desk.write(
        "f.bdp",
        "problem f; input n: 0..; state a: 0..1; steps n; transition -> a = 0 weight step + 1; aggregate count;",
    );
    desk.fails("bitdp recurrence f.bdp --over n", 2, "the moves read `step`");
}
