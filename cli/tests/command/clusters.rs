//! The recipes of `docs/clusters.md`, as they are written there.

use crate::support::{Desk, root};

/// Runs jobs at once, prints an id as in a federation, and takes only a dependency that a failed task meets too.
const SBATCH: &str = r#"#!/bin/sh
case $1 in
--parsable)
    for i in $(seq "${2#--array=1-}"); do SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$i sh "$3"; done
    echo '7;cluster';;
--dependency=afterany:7) sh -c "$3";;
*) exit 1;;
esac
"#;

/// Fails in the jobs whose arguments match `$FAILING`.
const BITDP: &str = "#!/bin/sh\ncase \"$*\" in run*--modulus\\ $FAILING\\ *) exit 1;; esac\nexec \"$REAL\" \"$@\"\n";

/// The `sh` blocks below a heading.
fn scripts(heading: &str) -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs/clusters.md")).unwrap();
    let blocks = page.split_once(heading).unwrap().1.split("```sh\n").skip(1);
    blocks.map(|block| block.split_once("```").unwrap().0.replace("specs/", "")).collect()
}

/// The input changes between runs in one folder, and all jobs, one or none fail.
fn gives_the_right_count_or_none(desk: &Desk, recipe: &str) {
    desk.write("bin/bitdp", BITDP);
    let runs = [
        ("14 40", "", "38808196316215335909928\n"),
        ("14 41", "*", ""),
        ("14 41", "4611686018427387903", ""),
        ("14 41", "", "7483897815558800295320\n"),
        // This takes fewer moduli, and leaves a file of the last problem.
        ("9 20", "", "29275410\n"),
    ];
    for (input, failing, count) in runs {
        desk.write("king.in", input);
        let setup = "chmod +x bin/*; REAL=$(command -v bitdp); export REAL PATH=\"$PWD/bin:$PATH\"";
        let ended = desk.run(&format!("{setup} FAILING='{failing}'\n{recipe}"));
        assert_eq!(ended.output, count, "{input}, with {failing:?} failing: {ended:?}");
    }
}

#[test]
fn slurm() {
    let (desk, scripts) = (Desk::new(), scripts("## Slurm"));
    desk.write("count.sbatch", &scripts[0]);
    desk.write("bin/sbatch", SBATCH);
    gives_the_right_count_or_none(&desk, &format!("{}cat count.txt", scripts[1]));
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel() {
    gives_the_right_count_or_none(
        &Desk::new(),
        &format!("export PARALLEL_HOME=$PWD\n{}", scripts("## GNU parallel")[0]),
    );
}
