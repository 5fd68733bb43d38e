//! Every plan of a table against the interpreter, on seeded inputs and on each vector path.

use crate::support::{Built, Kernels, matrix};
use fastrand::Rng;

const INPUTS: &str = "problem own; input n: 0..=20; input p: 1..; input a: [int; 1 << n]; input b: [int; 1 << n];
    input w: [[int; n]; n]; fn r(x: int) = x as (int mod p);";

const PATHS: [[&str; 2]; 3] =
    [["vectors=portable", "threads=1"], ["vectors=avx2", "threads=3"], ["vectors=avx512", "threads=2"]];

const MODULI: [i64; 8] = [1, 2, 100, 998_244_353, (1 << 31) - 1, 1 << 32, (1 << 61) - 1, i64::MAX - 1];

/// The largest n that the interpreter can afford, words of the plan, and the tables, of which `f` is printed.
const SPECS: &[(usize, &str, &str)] = &[
    (7, "with s", "table f[s: bits(n)] = max(f[s ^ bit(i) ^ bit(i + 1)] + w[i][0] for i in 0..n - 1 where s[i] && !s[i + 1]) or a[s];"),
    (9, "over subsets", "table f[s: bits(n)] = sum(r(a[t]) for t in subsets(s));"),
    (
        5,
        "the best two",
        "table f[s: bits(n)] = min(a[i] + a[j] for i in subsets(!s) for j in bits(n) where j & s == 0 && i != j)
        or max(a[t] for t in subsets(s));",
    ),
    (
        5,
        "over subsets",
        "table f[s: bits(n)] = max(a[i] - b[j] for i in subsets(s) for j in subsets(!s) where a[i] > 0);",
    ),
    (8, "a xor-convolution", "table f[s: bits(n)] = sum(r(a[t]) * r(b[s ^ t]) for t in bits(n));"),
    (
        5,
        "an or-convolution",
        "table f[s: bits(n)] = sum(r(a[x]) * r(b[y]) for x in bits(n) for y in bits(n) where x | y == s);",
    ),
    (10, "a subset convolution", "table f[s: bits(n)] = sum(r(a[s | t]) * r(b[t]) for t in subsets(!s));"),
    (
        8,
        "splits",
        "table f[s: bits(n)] = r(a[s]) - sum(f[t] * r(b[s ^ t]) for t in subsets(s) where t != s && t & lowest(s) != 0);",
    ),
    (8, "splits", "table f[s: bits(n)] = a[s] % 3 + sum(f[t] for t in subsets(s) where t != s);"),
    (
        8,
        "splits",
        "table f[s: bits(n)] = min(f[s | t] + a[t] for t in subsets(!s) where t != 0 && b[t] % 8 == 0) or b[s];",
    ),
    (7, "splits", "table f[s: bits(n)] = max(f[t] + f[s ^ t] for t in subsets(s) where t != 0 && t != s) or a[s];"),
    (
        6,
        "for each row",
        "table f[k: 0..4, s: bits(n)] = if k == 3 { r(a[s]) } else { sum(f[k + 1, t] for t in subsets(s)) };",
    ),
    (
        6,
        "running total",
        "table f[k: 0..3, i: 0..1 << n] = if k == 0 { a[i] } else { sum(f[k - 1, j] for j in i + 1..1 << n) };",
    ),
    (6, "by key", "table f[i: 0..n, j: -2..n] = max(k for k in 0..1 << n where a[k] % 5 == i && b[k] % 5 == j + 1);"),
    (7, "over subsets", "table f[s: bits(n)] = sum(w[i][j] for i in !s for j in 0..n where !s[j] && i < j);"),
    (11, "in vector lanes", "table f[s: bits(n)] = min(f[s ^ bit(j)] + sum(w[j][i] for i in s) for j in s) or 0;"),
    (12, "in vector lanes", "table f[s: bits(n)] = min([f[s ^ bit(i)][1] % 5, f[s ^ bit(i)][0] + w[i][0]] for i in s) or [a[0], 0];"),
    (
        12,
        "in vector lanes",
        "table f[s: bits(n)] = if s == full(n) { r(1) } else { sum(f[s | bit(i)] * r(a[s]) for i in 0..n where !s[i]) };",
    ),
    (
        8,
        "in vector lanes",
        "table f[s: bits(n)] = a[s] > 0 && (b[s] > 0 || all(!f[s & !bit(i)] for i in s where b[s ^ bit(i)] > 0));",
    ),
    (
        8,
        "in vector lanes",
        "table f[s: bits(n), k: 1..3] = if s == 0 { k } else {
        (max(f[s ^ bit(i), k] + w[i][0] for i in s where a[s] % 3 != 0) or b[s]) - sum(f[s ^ bit(i), k] % 7 for i in s) };",
    ),
    (11, "in vector lanes", "table f[s: bits(n)] = mex(f[s | bit(i)] for i in !s where a[s] % 3 != i % 3);"),
    (
        7,
        "in vector lanes",
        "table f[s: bits(n), v: 0..n] = if s == bit(v) { 0 } else if s[v] {
        min(f[s ^ bit(v), u] + w[u][v] for u in s where u != v) } else { none };",
    ),
    (
        7,
        "in vector lanes",
        "table f[s: bits(n)] = max([g[s ^ bit(i)], i] for i in s) or [0, 0];
        table g[s: bits(n)] = f[s][1] - f[s][0] + a[s];",
    ),
    (
        6,
        "in vector lanes",
        "table f[i: 0..=n, c: 0..1500] = if i == 0 { 0 } else { max(f[i - 1, c],
        if c >= abs(a[i]) % 900 { f[i - 1, c - abs(a[i]) % 900] + b[i] } else { 0 }) };",
    ),
    (
        11,
        "only the last",
        "table g[k: 0..=6, s: bits(n)] = if k < 2 { a[s] } else { g[k - 2, !s] * 9 - g[k - 1, s & !bit(k)] };
        let f = [g[6, s] for s in bits(n)];",
    ),
    (
        7,
        "in vector lanes",
        "table f[s: bits(n)] = sum(max(a[s] / 8.0, w[i][0]) for i in s) + (if a[s] > 0 { b[s] as real } else { 0.5 });",
    ),
];

fn input(n: usize, rng: &mut Rng) -> String {
    let (size, p) = ([20, 1000, 1 << 34][rng.usize(..3)], MODULI[rng.usize(..MODULI.len())]);
    let mut values = |rows, columns| matrix(rows, columns, |_, _| rng.i64(-size..=size));
    format!("{n} {p}\n{}{}", values(2, 1 << n), values(n, n))
}

/// Whether the fast plans gave the answer themselves, on every path.
fn agrees(built: &Built, input: &str) -> bool {
    let expected = built.interpret(input);
    let on_path = |[vectors, threads]: [&str; 2]| {
        let fast = built.run(input, &["eager", "insist", vectors, threads]);
        let found = fast.clone().or_else(|_| built.run(input, &["eager", vectors, threads]));
        // Each table is printed whole, but a plan may meet another error first, or none if the result fits.
        assert!(found == expected || expected.is_err(), "{vectors} on {input:.200}\n{}\n{found:.300?}", built.text);
        fast.is_ok()
    };
    PATHS.map(on_path) == [true; 3] && expected.is_ok()
}

#[test]
fn each_plan_agrees_with_the_interpreter() {
    let spec = |(number, spec): (usize, &(usize, &str, &str))| {
        (format!("p{number}"), format!("{INPUTS}\n{} output f;", spec.2))
    };
    let kernels = Kernels::build("table_plans", SPECS.iter().enumerate().map(spec));
    for (&(most, plan, tables), built) in SPECS.iter().zip(&kernels.0) {
        assert!(built.kernel.explain().contains(plan), "{tables}\n{}", built.kernel.explain());
        let mut rng = Rng::with_seed(most as u64);
        for n in [0, 1, 2, 3, 4, 4, 4, 5, 5, 5, most] {
            let input = input(n, &mut rng);
            assert!(agrees(built, &input) || n < 2, "the fast plan declines {input:.200}\n{tables}");
        }
    }
}

/// A random integer that may be `none`, over `s` and the positions in `bound`. `own` reads the table below `s`.
fn integer(depth: usize, bound: usize, own: bool, rng: &mut Rng) -> String {
    let mut parts = [0; 4].map(|_| if depth == 0 { String::new() } else { integer(depth - 1, bound, own, rng) });
    let [x, y, z, _] = parts.each_mut().map(|part| format!("({part} or 3)"));
    let i = if bound > 0 { format!("i{}", rng.usize(..bound)) } else { "0".into() };
    if depth == 0 {
        let leaves = [
            "a[s]",
            "b[!s]",
            "popcount(s)",
            "(s as int)",
            "-7",
            "a[s ^ bit(I)]",
            "w[I][0]",
            "I",
            "b[lowest(s)]",
            "(s[I] as int)",
            "a[s >> 1]",
        ];
        let earlier = own && bound > 0 && rng.bool();
        return if earlier {
            "(if s[I] { f[s ^ bit(I)] % 100 } else { 1 })"
        } else {
            leaves[rng.usize(..leaves.len())]
        }
        .replace('I', &i);
    }
    let (fold, domain) = (["sum", "min", "max"][rng.usize(..3)], ["s", "!s", "0..n", "s & s >> 1"][rng.usize(..4)]);
    match rng.usize(..12) {
        0 => format!("({} {} {})", parts[0], ["+", "-", "*"][rng.usize(..3)], parts[1]),
        1 => format!("({x} {} (2 * {y} + 1))", ["/", "%"][rng.usize(..2)]),
        2 => format!("(if {x} < {y} || {z} == 1 {{ {} }} else {{ none }})", parts[3]),
        3 => format!("(if {x} != 0 && {y} / {x} > 0 {{ {z} }} else {{ abs({y}) }})"),
        4 => format!("{}({}, {})", ["min", "max"][rng.usize(..2)], parts[0], parts[1]),
        5 => format!("({x} {} {y})", ["&", "|", "^"][rng.usize(..3)]),
        6 => format!("({x} {} ({y} & 7))", ["<<", ">>"][rng.usize(..2)]),
        7 => format!("((({x} as (int mod 1000003)) * {y} - {z}) as int)"),
        8 => format!("min([{x}, {y}], [{x} & 1, {z}])[1]"),
        _ => format!(
            "{fold}({} for i{bound} in {domain} where i{bound} != {x})",
            integer(depth - 1, bound + 1, own, rng)
        ),
    }
}

#[test]
fn random_definitions_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(7);
    let spec = |number: usize| {
        let body = match number % 3 {
            0 => format!("sum({} or 0 for i0 in s)", integer(2, 1, true, &mut rng)),
            _ => integer(3, 0, false, &mut rng),
        };
        (format!("r{number}"), format!("{INPUTS}\ntable f[s: bits(n)] = {body}; output f;"))
    };
    let kernels = Kernels::build("table_definitions", (0..18).map(spec).collect::<Vec<_>>());
    let runs = kernels.0.iter().flat_map(|built| [1, 4, 7].map(|n| agrees(built, &input(n, &mut rng))));
    let fast = runs.filter(|&fast| fast).count();
    assert!(fast >= 40, "only {fast} runs took the fast plan");
}
