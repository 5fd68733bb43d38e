//! Wordings of one meaning give one fast kernel.

use crate::support::{compile, review};

const TABLE: &str = "input n: 1..=20; input a: [[int; n]; n]; input w: [int; 1 << n];";
const ROWS: &str = "input n: 1..=20; input k: 0..=9; input g: bits(n); state row: bits(n); state c: 0..=k;";

/// A spec with `#` for the words, the text from which its fast part stands, and the wordings.
const CASES: [(&str, &str, &str, &[&str]); 8] = [
    (
        TABLE,
        "table f[s: bits(n)] = sum(a[i][j] for i in s for j in s where #); output f;",
        "WHOLE_GROUP",
        &["i < j", "i + 1 <= j", "i <= j - 1"],
    ),
    (
        TABLE,
        "table f[s: bits(n)] = if s == 0 { 0 } else { max(#) }; output f;",
        "WHOLE_GROUP",
        &[
            "w[t] + f[s ^ t] for t in subsets(s) where t & lowest(s) == lowest(s)",
            "w[t | lowest(s)] + f[s ^ t ^ lowest(s)] for t in subsets(s ^ lowest(s))",
        ],
    ),
    (
        ROWS,
        "steps n; transition for next in subsets(!row) -> row = next, c = c + #; aggregate count;",
        "rt::Sweep",
        &["popcount(next)", "sum(1 for i in next)", "sum(1 for i in 0..n where next[i])"],
    ),
    (
        ROWS,
        "steps n; transition for next in bits(n) where next & (#) == 0 -> row = next; aggregate count;",
        "rt::Sweep",
        &["row << 1", "row * 2"],
    ),
    (
        ROWS,
        "steps n; transition for next in subsets(!row) where # -> row = next; aggregate count;",
        "rt::Sweep",
        &["next & g == g", "popcount(next & g) == popcount(g)"],
    ),
    (
        ROWS,
        "steps n; transition for next in subsets(!row) -> row = next weight pow(k, #); aggregate count mod 97;",
        "rt::Sweep",
        &["popcount(!next)", "n - popcount(next)"],
    ),
    (
        ROWS,
        "start for first in bits(n) where # -> row = first; steps n; transition for next in subsets(!row) -> row = next; aggregate count;",
        "rt::Sweep",
        &["first == full(n)", "popcount(first) == n"],
    ),
    (
        TABLE,
        "table f[s: bits(n)] = max(f[#] + a[i][i] for i in s) or 0; output f;",
        "WHOLE_GROUP",
        &["s ^ bit(i)", "s - bit(i)"],
    ),
];

/// The lines of the statement that has `mark`, less the numbers that keep names apart.
fn fast_part(code: &str, mark: &str) -> Option<String> {
    let mut lines = code.lines().skip_while(|line| !line.contains(mark));
    let (first, depth) = (lines.next()?, |line: &str| line.len() - line.trim_start().len());
    let text: String = lines.take_while(|line| depth(line) > depth(first)).map(str::trim).collect();
    Some(text.split('_').map(|piece| piece.trim_start_matches(char::is_numeric)).collect())
}

#[test]
fn each_wording_has_the_same_fast_code() {
    for (inputs, spec, mark, wordings) in CASES {
        let code = |words: &&str| {
            let kernel = compile("own", &format!("problem own; {inputs} {}", spec.replace('#', words)));
            fast_part(&review::statements(&kernel), mark).unwrap_or_else(|| panic!("{words}\n{}", kernel.explain()))
        };
        let codes: Vec<_> = wordings.iter().map(code).collect();
        assert!(codes[0].len() > 100, "{}", codes[0]);
        codes.iter().zip(wordings).for_each(|(code, words)| assert_eq!(*code, codes[0], "{words}"));
    }
}
