//! A range of an input that only counts steps, in one run, against the interpreter on each value.

use crate::support::{Kernels, are_alike, compile};
use bitdp::__runtime::solutions::ROW_MARK;

const ROWS: &str = "input w: 1..=12; input n: 1..; state row: bits(w); valid row & row << 1 == 0;";
const MOVE: &str = "steps n - 1; transition for next in subsets(!row)";

fn spec(rest: &str) -> String {
    format!("problem strip; {ROWS} {}", rest.replace("MOVE", MOVE))
}

#[test]
fn every_engine_gives_each_term() {
    let texts = [
        "MOVE -> row = next; aggregate count; output answer * n;",
        "MOVE -> row = next weight 3 - popcount(next) * step; accept row != 0; aggregate count mod 1000;",
        "MOVE -> row = next weight popcount(next) * (step % 3 - 1); accept row != 0; aggregate max;",
        "state all: 0..=9; MOVE -> row = next, all = all + popcount(next); accept all > 6; aggregate count;",
        "state all: 0..=9; MOVE where next != 0 -> row = next, all = all + popcount(next); aggregate count;",
        "MOVE -> row = next weight 0.25; aggregate sum;",
    ];
    for built in Kernels::build("sequences", (0..).zip(texts).map(|(name, text)| (format!("s{name}"), spec(text)))).0 {
        assert_eq!(built.kernel.program().first_term("n"), Ok(Some(1)));
        for way in [&[][..], &["eager", "threads=3"], &["fallback"], &["last=1"], &["last=2"]] {
            let rows = built.run("5", &[way, &["over=n", "from=0", "to=45"]].concat()).unwrap() + "\n";
            let rows = Vec::from_iter(rows.trim_end().split(ROW_MARK.trim_end()).map(str::trim));
            assert_eq!((rows.len(), rows[0]), (47, ""), "{} with {way:?}", built.text);
            for n in [1, 2, 3, 9, 10, 11, 44, 45] {
                let expected = built.interpret(&format!("5 {n}")).unwrap();
                assert!(
                    are_alike(&built.kernel, &expected, rows[n]),
                    "{} with {way:?} at {n}: {}",
                    built.text,
                    rows[n]
                );
            }
        }
    }
}

#[test]
fn an_input_that_does_more_is_told_apart() {
    for (text, reason) in [
        (
            "let half = n / 2; fn ok(k: int) = k < half; MOVE where ok(step) -> row = next; aggregate count;",
            "a `transition` reads it",
        ),
        ("table t[k: 0..3] = k + n; MOVE -> row = next; accept t[1] > 4; aggregate count;", "`accept` reads it"),
        ("state all: 0..=n; MOVE -> row = next; aggregate count;", "the type of a `state`"),
        ("MOVE -> row = next; aggregate count mod n;", "the modulus"),
        ("steps 2 * n; transition -> row = row; aggregate count;", "not that input plus a constant"),
    ] {
        let found = compile("strip", &spec(text)).program().first_term("n").unwrap_err();
        assert!(found.contains(reason), "{text}: {found}");
    }
}
