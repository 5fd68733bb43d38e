//! Table specs that are not shipped: their plans, their answers against brute force, and their errors.

use crate::support::{Built, Kernels, SHIPPED, compile, matrix};
use fastrand::Rng;

bitdp::bitdp!("specs/expected_bonus.bdp");

const INPUTS: &str = "problem own; input n: 0..=24; input a: [int; 1 << n]; input b: [int; 1 << n];";

/// What a pair of masks adds to the entry at `s`, given the two lists at them.
type Term = fn(s: usize, x: usize, y: usize, a: i64, b: i64) -> Option<i64>;
type Total = fn(Vec<i64>) -> String;

const SUM: Total = |terms| terms.iter().sum::<i64>().to_string();
const MIN: Total = |terms| terms.iter().min().map_or("none".into(), i64::to_string);
const MAX: Total = |terms| terms.iter().max().map_or("none".into(), i64::to_string);
const ANY: Total = |terms| (!terms.is_empty()).to_string();

/// Words of the plan, the brute force, and wordings of the entry at `s`.
const FAMILIES: &[(&str, Total, Term, &[&str])] = &[
    (
        "over subsets",
        SUM,
        |s, x, y, a, _| (x & s == x && y == 0).then_some(a),
        &[
            "sum(a[t] for t in bits(n) where s | t == s)",
            "sum(if t & !s == 0 { a[t] } else { 0 } for t in 0..1 << n)",
            "sum(a[t] for t in bits(n) where popcount(t & !s) == 0)",
            "sum(a[t] for t in bits(n) where s | t <= s)",
        ],
    ),
    (
        "over supersets",
        MIN,
        |s, x, y, a, _| (x & s == s && y == 0 && a > 0).then_some(a),
        &["min(a[u] for t in subsets(!s) for u in [t + s] where a[u] > 0)"],
    ),
    (
        "over subsets",
        ANY,
        |s, x, _, a, _| (x & s == 0 && a > 40).then_some(0),
        &["!all(a[t] <= 40 for t in subsets(full(n) ^ s))"],
    ),
    (
        "over subsets",
        MAX,
        |s, x, _, a, _| (x & s == x && x != s).then_some(a - s as i64),
        &["max(a[t] - s for t in subsets(s) where t < s)", "max(a[t] - s for t in subsets(s) where !(t >= s))"],
    ),
    (
        "an or-convolution",
        SUM,
        |s, x, y, a, b| (x | y == s).then_some(a * b),
        &["sum(b[y] * a[x] for x in bits(n) for y in subsets(s) where s == y | x)"],
    ),
    (
        "an and-convolution",
        SUM,
        |s, x, y, a, b| (x & y == s).then_some(a * b),
        &["sum(sum(a[x] * b[y] for y in bits(n) where x & y == s) for x in bits(n))"],
    ),
    (
        "a xor-convolution",
        SUM,
        |s, x, y, a, b| (x ^ y == s).then_some(2 * a * b),
        &["sum(a[t ^ s] * 2 * b[t] for t in bits(n))"],
    ),
    (
        "a subset convolution",
        SUM,
        |s, x, y, a, b| (x | y == s && x & y == 0).then_some(a * b),
        &[
            "sum(a[s - t] * b[t] for t in subsets(s))",
            "sum(a[x] * b[y] for x in bits(n) for y in bits(n) where x & y == 0 where x | y == s)",
        ],
    ),
    (
        "the splits of a mask",
        MIN,
        |s, x, y, a, b| (x | y == s && x & y == 0).then_some(a + b),
        &["min(b[s & !t] + a[t] for t in subsets(s))"],
    ),
    (
        "by key",
        SUM,
        |s, x, y, a, b| (x == y && (a == s as i64 + 1 || b == s as i64)).then_some(b),
        &["sum(b[i] for i in 0..1 << n where a[i] == s + 1 || s == b[i])"],
    ),
    (
        "in vector lanes",
        SUM,
        |s, x, y, a, _| (x.is_power_of_two() && x & s == 0 && y == 0).then_some(a),
        &["sum(a[bit(i)] for i in !s)"],
    ),
];

fn lists(n: usize, rng: &mut Rng) -> ([Vec<i64>; 2], String) {
    let lists = [0, 1].map(|_| (0..1 << n).map(|_| rng.i64(-20..50)).collect::<Vec<_>>());
    let text = format!("{n}\n{}", matrix(2, 1 << n, |list, mask| lists[list][mask]));
    (lists, text)
}

#[test]
fn folds_get_their_transforms_however_they_are_worded() {
    let wordings = || FAMILIES.iter().flat_map(|family| family.3.iter().map(move |wording| (family, wording)));
    let spec =
        |(number, (_, wording))| (format!("w{number}"), format!("{INPUTS} table f[s: bits(n)] = {wording}; output f;"));
    let kernels = Kernels::build("table_wordings", wordings().enumerate().map(spec));
    for (((plan, total, term, _), wording), built) in wordings().zip(&kernels.0) {
        assert!(built.kernel.explain().contains(plan), "{wording}\n{}", built.kernel.explain());
        for n in [0, 1, 3, 5] {
            let ([a, b], input) = lists(n, &mut Rng::with_seed(n as u64));
            let pairs = || (0..1 << n).flat_map(|x| (0..1 << n).map(move |y| (x, y)));
            let expected =
                matrix(1, 1 << n, |_, s| total(pairs().filter_map(|(x, y)| term(s, x, y, a[x], b[y])).collect()));
            built.expect(&input, expected.trim_end());
            assert_eq!(built.run(&input, &["eager", "insist"]), Ok(expected.trim_end().into()), "{wording}");
        }
    }
}

#[test]
fn explain_says_what_stood_in_the_way() {
    let cases = [
        ("table f[s: bits(n)] = sum(a[t] % (1 + s) for t in subsets(s));", "not zeta, because this depends on more"),
        ("table f[s: bits(n)] = max(a[t] + b[s ^ t] for t in bits(n));", "not zeta, because only a sum has"),
        ("table f[i: 0..n] = (a[i] * 0.5) as int;", "not in vector lanes, because rounding"),
        ("table f[i: 0..n, j: 0..n] = if a[i] <= a[j] { 0 } else { f[j, i] };", "not lattice, because no order"),
    ];
    for (table, reason) in cases {
        let explained = compile("own", &format!("{INPUTS} {table} output f;")).explain();
        assert!(explained.contains(reason) && explained.contains("line 1, column"), "{explained}");
    }
}

fn fails(built: &Built, input: &str, message: &str) {
    for way in [&[][..], &["eager"], &["fallback"]] {
        let (status, found) = built.run(input, way).unwrap_err();
        assert!(status == 4 && found.starts_with("spec line 2, column") && found.contains(message), "{found}");
    }
}

#[test]
fn errors_name_the_place_and_the_values_and_only_the_specs_own() {
    let tables = [
        ("overflow", "table f[s: bits(n)] = sum(a[t] for t in subsets(s)); output f;"),
        ("zero", "table f[s: bits(n)] = a[s] / b[s]; output f;"),
        ("outside", "table f[s: bits(n)] = if s == 0 { 0 } else { f[a[s]] }; output f;"),
        ("unused", "table f[s: bits(n)] = if s == 0 { sum(6 / a[t] for t in subsets(s)) } else { 7 }; output f;"),
        ("chain", "table f[i: 0..=a[0]] = if i == 0 { 0 } else { f[i - b[0]] + 1 }; output f[a[0]];"),
        ("sparse", "table f[s: bits(60)] = if s == 0 { 0 } else { 1 + f[s ^ lowest(s)] }; output f[a[0]];"),
    ];
    let kernels =
        Kernels::build("table_errors", tables.map(|(name, table)| (name.into(), format!("{INPUTS}\n{table}"))));
    fails(kernels.get("overflow"), "1 9223372036854775807 1 0 0", "overflow: 9223372036854775807 + 1");
    fails(kernels.get("zero"), "1 5 6 1 0", "division by zero: 6 / 0");
    fails(kernels.get("outside"), "1 0 9 0 0", "the index [9] is outside the table `f`");
    fails(kernels.get("outside"), "1 0 1 0 0", "the entry `f[1]` depends on itself");
    kernels.get("overflow").expect("1 9223372036854775807 -1 0 0", "9223372036854775807 9223372036854775806");
    kernels.get("unused").expect("1 2 0 0 0", "3 7");
    assert_eq!(kernels.get("chain").run("0 2000000 1", &["fallback"]), Ok("2000000".into()));
    assert_eq!(kernels.get("sparse").answer("0 1152921504606846975 0"), "60");
    let (status, message) = kernels.get("chain").run("0 1000000000000 1", &["memory=20000000"]).unwrap_err();
    assert!(status == 5 && message.starts_with("not enough memory"), "{message}");
}

#[test]
fn a_large_subset_convolution_agrees_with_its_definition() {
    const P: u64 = 998_244_353;
    let (n, mut rng) = (17, Rng::with_seed(1));
    let lists: [Vec<u64>; 2] = [0, 1].map(|_| (0..1 << n).map(|_| rng.u64(0..P)).collect());
    let input = format!("{n}\n{}", matrix(2, 1 << n, |list, mask| lists[list][mask]));
    for (name, is_term) in
        [("subset_convolution", (|s, t| s & t == t) as fn(usize, usize) -> bool), ("xor_convolution", |_, _| true)]
    {
        let output = SHIPPED.get(name).run(&input, &["insist"]).unwrap();
        let found: Vec<&str> = output.split(' ').collect();
        for s in (0..20).map(|_| rng.usize(..1 << n)).chain([0, (1 << n) - 1]) {
            let terms = (0..1 << n).filter(|&t| is_term(s, t)).map(|t| lists[0][t] * lists[1][s ^ t] % P);
            assert_eq!(found[s], (terms.sum::<u64>() % P).to_string(), "{name} at {s}");
        }
    }
}

#[test]
fn the_module_gives_every_entry_of_its_tables() {
    let input = "6 5  1 0  2 0  3 0  4 0  5 0".parse().unwrap();
    let value = expected_bonus::tables(&input, &bitdp::Options::new()).unwrap().value;
    assert_eq!((value.indices(), value.values().len()), ([0..7, 0..32], 7 * 32));
    assert_eq!([value.get([1, 31]), value.get([6, 0]), value.get([7, 0])], [Some(&3.0), Some(&18.0), None]);
    assert_eq!(expected_bonus::solve(&input).unwrap().value(), 18.0);
}
