//! An exact count, one modulus at a time.

use crate::support::{Desk, ended, root};

/// Writes `FOLDER/1`, `FOLDER/2` and so on, a file for each modulus.
fn split(desk: &Desk, problem: &str, folder: &str) {
    let each = format!("i=$((i + 1)); bitdp run {problem} --modulus $p --output {folder}/$i || exit");
    desk.prints(&format!("mkdir {folder}; for p in $(bitdp moduli {problem}); do {each}; done"), "");
}

#[test]
fn the_residues_give_the_exact_count_under_any_plan() {
    let desk = Desk::new();
    desk.write(
        "signed.bdp",
        "problem signed; input n: int; state at: 0..=n; state odd: 0..2; accept at == n; aggregate count;\n\
         transition for by in 1..=2 -> at = at + by, odd = 1 - odd weight -1000003 * by;",
    );
    let problems = ["king.bdp --set n=14 --set m=40", "king.bdp --set n=3 --set m=9", "signed.bdp --set n=21"];
    let by_part = [
        "king.bdp --set n=14 --set m=196 --by kings",
        "king.bdp --set n=5 --set m=7 --by row",
        "signed.bdp --set n=21 --by odd",
    ];
    for (number, problem) in problems.iter().chain(&by_part).enumerate() {
        split(&desk, problem, &number.to_string());
        desk.prints(&format!("bitdp combine {number}/*"), &desk.run(&format!("bitdp run {problem}")).output);
    }
    desk.prints("bitdp run king.bdp --set n=9 --set m=20 --modulus 1000", "410\n");
    desk.prints("bitdp run king.bdp --set n=9 --set m=20 --modulus '1000\r'", "410\n");
    desk.fails("bitdp run king.bdp --set n=9 --set m=20 --modulus 0", 2, "a modulus is an integer from 1");
}

#[test]
fn files_of_format_1_still_open() {
    let desk = Desk::new();
    let combine =
        desk.shell("bitdp combine \"$FILES\"/*").env("FILES", root().join("cli/tests/data/residues_1")).output();
    assert_eq!(ended(combine.unwrap()).output, "0 1\n1 9\n2 16\n3 8\n4 1\n");
}

#[test]
fn each_bad_file_is_named() {
    let desk = Desk::new();
    split(&desk, "king.bdp --set n=14 --set m=40", "own");
    split(&desk, "king.bdp --set n=14 --set m=41", "other");
    let good = std::fs::read_to_string(desk.path("own/2")).unwrap();
    let cases = [
        (String::new(), "own/2 is cut short"),
        (good[..good.len() / 2].into(), "own/2 is cut short"),
        (good[..good.len() - 2].into(), "own/2 is cut short"),
        (good.replace("\nend", "1\nend"), "own/2 is damaged"),
        (good.replace("format 1", "format 2"), "own/2 has format 2"),
        ("14 40".into(), "own/2 is not a residue file"),
        (std::fs::read_to_string(desk.path("other/2")).unwrap(), "own/2 is from another problem than own/1"),
    ];
    for (text, fault) in cases {
        desk.write("own/2", text);
        desk.fails("bitdp combine own/*", 3, fault);
    }
    desk.fails("rm own/2; bitdp combine own/*", 3, "the file for modulus 4611686018427387902, number 2 of");
    desk.fails("bitdp combine own/* own/2", 3, "own/2 cannot be read");
    desk.write("own/2", format!("\u{feff}{}", good.trim_end().replace('\n', "\r\n")));
    desk.prints("bitdp combine own/* own/1", "38808196316215335909928\n");
    desk.write("own/2", good.replace('\n', "\r"));
    desk.prints("bitdp combine own/*", "38808196316215335909928\n");
    desk.fails(
        "bitdp run king.bdp --set n=14 --set m=40 --modulus 7 --output 7",
        2,
        "7 is not among this count's moduli",
    );
}

#[test]
fn a_run_that_went_wrong_disagrees_with_the_spare() {
    use sha2::{Digest, Sha256};
    let desk = Desk::new();
    split(&desk, "king.bdp --set n=4 --set m=4", "own");
    let good = std::fs::read_to_string(desk.path("own/1")).unwrap();
    let body = format!("{}\n78\n", good.split_once("\n79\n").unwrap().0);
    let sum = Sha256::new().chain_update((body.len() as u64).to_le_bytes()).chain_update(&body).finalize();
    desk.write(
        "own/1",
        format!("{body}end {}\n", sum[..20].iter().map(|byte| format!("{byte:02x}")).collect::<String>()),
    );
    desk.fails("bitdp combine own/*", 8, "disagree with the spare");
}

#[test]
fn the_way_that_a_problem_is_saved_does_not_change_it() {
    let desk = Desk::new();
    desk.write("king.in", "4 4");
    split(&desk, "king.bdp king.in", "own");
    desk.write("king.in", "\u{feff}4\r\n\t4\r\n");
    desk.write("king.bdp", std::fs::read_to_string(desk.path("king.bdp")).unwrap().replace('\n', "\r\n"));
    split(&desk, "king.bdp king.in", "other");
    desk.prints("bitdp combine own/1 other/2", "79\n");
}

#[test]
fn a_folder_stands_for_its_residue_files_and_a_problem_picks_its_own() {
    let (desk, problem) = (Desk::new(), "king.bdp --set n=3 --set m=4 --by kings");
    desk.fails("bitdp combine .", 3, ". has no file named *.residue");
    split(&desk, problem, "own");
    split(&desk, "king.bdp --set n=4 --set m=4", "other");
    let counts = "0 1\n1 9\n2 16\n3 8\n4 1\n";
    desk.prints("for f in own/* other/*; do mv $f $f.residue; done; echo notes > own/notes; bitdp combine own", counts);
    desk.prints(&format!("bitdp combine own other --of {problem}"), counts);
    desk.fails(&format!("bitdp combine other --of {problem}"), 3, "no file is from this problem");
    desk.fails("bitdp combine own --by kings", 2, "need --of");
}

#[test]
fn only_finished_work_of_the_same_problem_is_skipped() {
    let (desk, p) = (Desk::new(), 4611686018427387903u64);
    let run = |m: u32, p: u64| format!("bitdp run king.bdp --set n=9 --set m={m} --modulus {p} --output file");
    desk.prints(&run(20, p), "");
    // No work fits in this memory.
    desk.prints(&format!("{} --memory 1", run(20, p)), "");
    desk.fails(&format!("{} --memory 1", run(21, p)), 5, "not enough memory");
    desk.fails(&format!("{} --memory 1", run(20, p - 1)), 5, "not enough memory");
    desk.fails(&format!("head -n 5 file > cut; mv cut file; {} --memory 1", run(20, p)), 5, "not enough memory");
}
