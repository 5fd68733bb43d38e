//! The flags that show solutions. `docs/solutions.md` has more, and the paths themselves are tested with the library.

use crate::support::{Desk, root};

#[test]
fn standard_output_holds_only_the_paths() {
    let desk = Desk::new();
    desk.prints("echo 4 4 | bitdp run king.bdp --list 1000 --json | sort -u | wc -l | tr -d ' '", "79\n");
    desk.prints("echo 4 4 | bitdp run king.bdp --list 0", "");
    let none = desk.run("echo 3 5 | bitdp run king.bdp --sample 2");
    assert_eq!((none.status, &*none.output, &*none.errors), (0, "", "there is no solution\n"));
}

#[test]
fn a_new_seed_is_shown_and_repeats_its_draws() {
    let desk = Desk::new();
    let drawn = desk.run("echo 8 9 | bitdp run king.bdp --sample 3");
    let seed = drawn.errors.strip_prefix("drawn with ").unwrap().trim();
    desk.prints(&format!("echo 8 9 | bitdp run king.bdp --sample 3 --threads 1 {seed}"), &drawn.output);
}

#[test]
fn an_endless_list_is_lazy() {
    let first = Desk::new().run("echo 14 40 | bitdp run king.bdp --list 18446744073709551615 | head -n 1");
    assert!(first.output.ends_with("kings=40\n"), "{first:?}");
}

#[test]
fn tables_and_plain_answers_in_json() {
    let desk = Desk::new();
    desk.prints("bitdp run king.bdp --set n=2..=3 --set m=1 --by kings", "2 0 1\n2 1 4\n3 0 1\n3 1 9\n");
    let rows = "{\"set\":{\"n\":2},\"by\":{\"kings\":0},\"answer\":1}\n";
    desk.prints("bitdp run king.bdp --set n=2..3 --set m=0 --by kings --json", rows);
    desk.prints("bitdp run double.bdp --set n=4..5 --json", "{\"set\":{\"n\":4},\"output\":\"8\",\"answer\":8}\n");
    desk.write("text.bdp", r#"problem text; output "say \"<é>\\"; output 1;"#);
    desk.write("reals.bdp", "problem reals; cases 2; output fixed(case / 3.0, 2); output [none, pow(2, 60)];");
    for way in ["", "--interpret"] {
        desk.prints(
            &format!("bitdp run text.bdp --json {way}"),
            concat!(r#"{"output":"say \"<é>\\\n1","answer":["say \"<é>\\",1]}"#, "\n"),
        );
        let typed = r#""answer":[[0.3333333333333333,[null,"1152921504606846976"]],[0.6666666666666666,[null,"1152921504606846976"]]]}"#;
        assert!(desk.run(&format!("bitdp run reals.bdp --json {way}")).output.trim_end().ends_with(typed));
    }
}

#[test]
fn the_picture_in_the_docs_is_what_its_command_draws() {
    let desk = Desk::new();
    desk.prints("echo 10 20 | bitdp run king.bdp --sample 3 --seed 1 --svg kings.svg > /dev/null", "");
    desk.prints("cat kings.svg", &std::fs::read_to_string(root().join("docs/kings.svg")).unwrap());
}

#[test]
fn a_failed_run_leaves_the_old_picture() {
    let desk = Desk::new();
    desk.write("old.svg", "old");
    desk.fails("echo 3 10 | bitdp run king.bdp --list 1 --svg old.svg", 3, "outside 0..=9");
    desk.fails("echo 14 40 | bitdp run king.bdp --list 9999 --svg old.svg > /dev/null", 2, "room for 4993 of these");
    desk.fails("echo 3 1 | bitdp run king.bdp --list 1 --svg missing/new.svg", 6, "cannot write missing/new.svg");
    desk.prints("cat old.svg; ls -A | wc -l | tr -d ' '", "old3\n");
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    let desk = Desk::new();
    for (flags, reason) in [
        ("--moves", "the aggregate is not `game` or `grundy`"),
        ("--by king", "the state has no part `king`"),
        ("--list 1 --sample 1", "cannot be used with"),
        ("--list 1 --seed 1", "cannot be used with"),
        ("--seed 1", "--sample"),
        ("--svg a.svg", "--list"),
        ("--by kings --svg a.svg", "--svg"),
        ("--list 1 --interpret", "--list needs a kernel"),
        ("--list 1 --set n=2..4", "--list is for one input"),
        ("--list 1 --modulus 5", "cannot be used with"),
        ("--output a.residue", "--modulus"),
    ] {
        desk.fails(&format!("echo 3 1 | bitdp run king.bdp {flags}"), 2, reason);
    }
    desk.fails("bitdp run double.bdp --set n=1 --list 1", 2, "the spec has no `aggregate`");
}
