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

/// The lines of the first `sh` block below a heading of `docs/clusters.md`.
fn script(heading: &str) -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs/clusters.md")).unwrap();
    let block = page.split_once(heading).unwrap().1.split_once("```sh\n").unwrap().1;
    block.lines().take_while(|line| *line != "```").map(|line| line.replace("specs/", "")).collect()
}

#[test]
fn the_slurm_task_does_its_line_once() {
    let desk = Desk::new();
    desk.write("count.sbatch", script("## Slurm").join("\n"));
    let tasks =
        "for i in $(seq $(wc -l < moduli.txt)); do SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$i sh count.sbatch; done";
    desk.prints(&format!("echo 9 20 > king.in; bitdp moduli king.bdp king.in > moduli.txt; {tasks}"), "");
    desk.prints(&format!("rm king.in; {tasks}; bitdp combine *.residue"), "29275410\n");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_resumes_after_a_killed_job() {
    let (desk, lines) = (Desk::new(), script("## GNU parallel"));
    // The job for the first modulus waits for its input from a pipe, and is killed there; the others find a file.
    let killer = "#!/bin/sh\ncase \"$*\" in *$(head -n 1 moduli.txt)*) if test -p pipe; then\n\
                  \"$REAL\" \"$1\" \"$2\" --modulus \"$7\" --output \"$9\" < pipe & exec 3> pipe; sleep 1; kill -9 $!; rm pipe; wait $!; exit\n\
                  fi;; esac\nexec \"$REAL\" \"$@\"\n";
    desk.write("bin/bitdp", killer);
    let run = |line: &str| desk.run(&format!("export REAL=$(command -v bitdp) PATH=$PWD/bin:$PATH HOME=$PWD; {line}"));
    desk.prints(&format!("chmod +x bin/bitdp; mkfifo pipe; echo 14 40 > king.in; {}", lines[0]), "");
    assert_eq!(run(&lines[1]).status, 1);
    desk.fails(&lines[2], 3, "number 1 of");
    assert_eq!(run(&lines[1]).status, 0);
    desk.prints(&lines[2], "38808196316215335909928\n");
    // Beside its heading, the log has a line for each modulus and one for the killed job.
    desk.prints("echo $(($(wc -l < jobs.log) - $(wc -l < moduli.txt)))", "2\n");
}
