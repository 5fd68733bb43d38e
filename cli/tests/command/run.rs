//! Answers, tables, and the small subcommands.

use crate::support::{DOUBLE, Desk, root};

#[test]
fn input_comes_from_a_file_a_pipe_or_settings() {
    let desk = Desk::new();
    desk.write("input", "4 4");
    desk.write("large", " ".repeat(100_000) + "4");
    for how in ["", "--interpret"] {
        for line in ["input", "- < input", "< input", "--set m=4 --set n=4", "--set n=4 large", "--set m=4 < large"] {
            desk.prints(&format!("bitdp run king.bdp {how} {line}"), "79\n");
        }
        desk.prints(&format!("cat large | bitdp run king.bdp {how} --set n=4 --threads 3 --memory 1G"), "79\n");
        desk.prints(&format!("bitdp run king.bdp {how} --set m=3..5 large"), "3 140\n4 79\n");
    }
}

#[test]
fn a_table_goes_on_past_rows_with_no_answer() {
    let ended = Desk::new().run("bitdp run king.bdp --set n=1..=2 --set m=1..=3");
    assert_eq!((ended.status, &*ended.output), (3, "1 1 1\n2 1 4\n2 2 0\n2 3 0\n"));
    assert_eq!(
        ended.errors,
        "error: at n = 1, m = 2: --set m: `m` is 2, outside 0..=1\nerror: 2 rows have no answer\n"
    );
}

#[test]
fn files_may_be_saved_in_any_usual_way() {
    let desk = Desk::new();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savings: [Saving; 3] = [&utf16, &|text| format!("\u{feff}{text}").into(), &|text| text.into()];
    for save in savings {
        desk.write("saved.bdp", save(DOUBLE));
        for blank_lines in [1, 50_000] {
            desk.write("input", save(&("\r\n".repeat(blank_lines) + "\t21\r\n")));
            desk.prints("bitdp run saved.bdp input && cat input | bitdp run saved.bdp --interpret", "42\n42\n");
        }
    }
    desk.write("latin.bdp", [b"// caf\xe9\n", DOUBLE.as_bytes()].concat());
    desk.prints("bitdp check latin.bdp", "");
}

#[test]
fn a_warning_is_shown_on_every_run() {
    let desk = Desk::new();
    desk.write("power.bdp", "problem power; output 10^9;");
    for _ in 0..2 {
        let ended = desk.run("bitdp run power.bdp");
        assert!(ended.output == "3\n" && ended.errors.starts_with("warning: "), "{ended:?}");
    }
}

#[test]
fn check_goes_through_every_spec() {
    let desk = Desk::new();
    desk.write("two.bdp", "problem two;\nlet a = b;\noutput c;");
    let ended = desk.run("bitdp check two.bdp absent.bdp king.bdp two.bdp");
    assert_eq!((ended.status, ended.errors.matches("error: ").count()), (1, 5), "{ended:?}");
}

#[test]
fn explain_estimates_work_that_could_not_be_done() {
    let ended = Desk::new().run("bitdp explain king.bdp --set n=28 --set m=100 --memory 1M");
    assert!(
        ended.status == 0 && ended.output.starts_with("plan: sweep") && ended.output.contains("memory"),
        "{ended:?}"
    );
}

#[test]
fn explain_sizes_tables_without_filling_them() {
    let desk = Desk::new();
    let tables = "let w = n + 1; table a[s: bits(w), i: 0..3] = i; let m = a[0, 2]; table b[i: 0..m] = i; output b;";
    desk.write("tables.bdp", format!("problem tables; input n: int; {tables}"));
    let told = desk.run("bitdp explain tables.bdp --set n=39").output;
    assert!(told.contains("states: 3298534883328\n") && told.contains("table b: its size depends"), "{told}");
}

#[test]
fn expand_prints_the_module() {
    let module = Desk::new().run("bitdp expand king.bdp").output;
    assert!(
        module.starts_with("pub mod king {") && module.contains("pub fn solve(") && module.ends_with("as rt;\n}\n")
    );
}

#[test]
fn every_shipped_spec_is_listed_and_can_be_started_from() {
    let desk = Desk::new();
    let list = desk.run("bitdp new mine").output;
    assert_eq!(list.lines().count(), root().join("specs").read_dir().unwrap().count());
    for (name, summary) in list.lines().map(|line| line.split_at(line.find(' ').unwrap())) {
        assert!(summary.trim().len() > 10, "{name} does not open with a comment");
        desk.prints(&format!("bitdp new my-{name} --from {name} 2> /dev/null && bitdp check my-{name}.bdp"), "");
    }
    desk.prints("grep problem my-king.bdp", "problem my_king;\n");
    desk.fails("bitdp new my-king --from tsp", 6, "my-king.bdp");
    for name in ["if", "2 by 2.v1", "é; $(x)"] {
        desk.prints(&format!("bitdp new '{name}' --from king 2> /dev/null && bitdp check '{name}.bdp'"), "");
    }
}

#[test]
fn completions_know_the_subcommands_and_the_shipped_specs() {
    let script = Desk::new().run("bitdp completions bash").output;
    assert!(["verify", "--against", "board_game"].iter().all(|word| script.contains(word)));
}
