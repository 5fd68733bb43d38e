//! `--set NAME=@FILE`. The formats themselves are tested in `files/tests`.

use crate::support::Desk;

const ROUTE: &str = "problem route; input n: 1..=9; input m: 0..; input roads: [{ u: 1..=n, v: 1..=n, w: 0.. }; m];
    input from: 1..=n; input stops: 1..=n;
    state at: 1..=n = from; state seen: bits(n) = bit(from - 1);
    transition for e in roads where e.u == at && !seen[e.v - 1] -> at = e.v, seen = seen | bit(e.v - 1) weight e.w;
    accept popcount(seen) == stops; aggregate min;";
const JOBS: &str = "problem jobs; input n: 1..=9; input cost: [[int; n]; n]; state used: bits(n); steps n;
    transition for job in !used -> used = used | bit(job) weight cost[step][job]; aggregate min;";

#[test]
fn solutions_and_flags_use_the_names_of_the_file() {
    let desk = Desk::new();
    desk.write("route.bdp", ROUTE);
    desk.write("named.csv", "from,to,km\nOld Town,Quay,4\nQuay,Mill,1\nQuay,Old Town,2\n");
    desk.write("numbered.txt", "0 1 4\n1 2 1\n1 0 2\n");
    let run = "bitdp run route.bdp --set stops=2 --set roads=@";
    desk.prints(
        &format!("{run}named.csv --set 'from=Old Town' --list 1"),
        "value 4: at=\"Old Town\" seen={\"Old Town\"} -> at=Quay seen={\"Old Town\",Quay}\n",
    );
    desk.prints(
        &format!("{run}named.csv --set from=Quay --by at --json"),
        "{\"by\":{\"at\":\"Old Town\"},\"answer\":2}\n{\"by\":{\"at\":\"Mill\"},\"answer\":1}\n",
    );
    // `stops` has the type of a vertex, but is a count.
    desk.prints(&format!("{run}numbered.txt --set from=0 --list 1"), "value 4: at=0 seen={0} -> at=1 seen={0,1}\n");
    desk.prints(&format!("{run}numbered.txt --set from=0..=2 --interpret"), "0 4\n1 1\n2 none\n");
    desk.fails(&format!("echo 1 | {run}numbered.txt"), 3, "`from` holds vertices; give it as --set from=VALUE");
    desk.fails(&format!("{run}numbered.txt --set from=1 --set n=4"), 3, "line 1: `0` is not within its range");
    desk.fails(&format!("{run}named.csv --set from=Harbour"), 3, "--set from: `Harbour` is none of the file's names");
    desk.fails(
        &format!("{run}named.csv --set from=Quay --set m=2"),
        3,
        "named.csv line 2: `roads` has 3 items, but `m` is 2",
    );
    // Here `n` indexes a table beside vertices, and is a count still.
    desk.write("tree.bdp", include_str!("../../../specs/steiner_tree.bdp"));
    desk.prints("bitdp run tree.bdp --interpret --set edges=@numbered.txt --set n=3 --set 'ends=0 2'", "3\n");
    desk.write("all.json", r#"{"n": 5, "roads": [[4, 5, 7]], "from": 4, "stops": 9}"#);
    desk.prints("bitdp run route.bdp --set @all.json --set stops=2", "7\n");
}

#[test]
fn rows_and_columns_keep_their_own_labels() {
    let desk = Desk::new();
    desk.write("jobs.bdp", JOBS);
    desk.write("cost.csv", ",wash,dry\nfirst,5,1\nsecond,1,5\n");
    desk.prints(
        "bitdp run jobs.bdp --set cost=@cost.csv --list 1",
        "value 2: used={} -> used={dry} -> used={wash,dry}\n",
    );
    desk.fails("bitdp run jobs.bdp cost.csv", 3, "Read it with --set cost=@cost.csv");
    desk.fails("bitdp run jobs.bdp < cost.csv", 3, "--set NAME=@FILE");
    desk.fails("bitdp run jobs.bdp --set cost=@cost.xlsx", 2, "by its extension");
    desk.fails("bitdp run jobs.bdp --set cost=@missing.csv", 6, "cannot read missing.csv");
    desk.write("old.csv", b"a\n\xe9,1");
    desk.fails("bitdp run jobs.bdp --set cost=@old.csv", 3, "old.csv line 2: this is not UTF-8");
}

#[test]
fn a_file_may_be_longer_than_any_argument_and_the_rest_comes_as_text() {
    let desk = Desk::new();
    desk.write(
        "sum.bdp",
        "problem total; input n: 0..; input xs: [int; n]; input row: bits(3, \".@\"); output sum(x for x in xs) + row;",
    );
    desk.write("xs.csv", "1000\n".repeat(100_000));
    desk.prints("echo .@. | bitdp run sum.bdp --set xs=@xs.csv", "100000002\n");
    desk.prints("bitdp run sum.bdp --set xs=@xs.csv --set row=@.@", "100000005\n");
}
