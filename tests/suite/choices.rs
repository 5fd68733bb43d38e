//! Specs with choices at sizes past the interpreter's, and what the frontier says of its limits.

use crate::support::{Kernels, SHIPPED, compile, published, specs_in};
use fastrand::Rng;
use num_bigint::BigUint;
use std::sync::LazyLock;

static OWN: LazyLock<Kernels> = LazyLock::new(|| Kernels::of_folder("tests/specs/choices"));

/// A graph's input, with its vertices renamed and its edges reordered.
fn shuffled(count: usize, edges: &[[usize; 2]], seed: u64) -> String {
    let (mut rng, mut names, mut edges) = (Rng::with_seed(seed), Vec::from_iter(1..=count), edges.to_vec());
    rng.shuffle(&mut names);
    rng.shuffle(&mut edges);
    edges
        .iter()
        .fold(format!("{count} {}", edges.len()), |text, edge| format!("{text} {} {}", names[edge[0]], names[edge[1]]))
}

fn grid(n: usize) -> Vec<[usize; 2]> {
    (0..n * n).flat_map(|v| [[v, v + 1], [v, v + n]]).filter(|&[a, b]| b < n * n && (b == a + n || b % n > 0)).collect()
}

fn estimate(spec: &str, input: &str) -> String {
    SHIPPED.get(spec).run(input, &["estimate"]).unwrap_err().1
}

#[test]
fn a_grid_is_found_under_any_names() {
    let expected = published("A006506").into_iter().find(|line| line[0] == "14").unwrap();
    let shapes = [1, 2, 3].map(|seed| {
        let input = shuffled(196, &grid(14), seed);
        assert_eq!(SHIPPED.get("independent_sets").answer(&input), expected[1]);
        estimate("independent_sets", &input).lines().take(3).collect::<String>()
    });
    assert!(shapes[0].contains("as one frontier") && shapes.iter().all(|shape| *shape == shapes[0]), "{shapes:?}");
}

#[test]
fn a_large_tree_is_joined_and_not_swept() {
    let (mut rng, count) = (Rng::with_seed(1), 3000);
    let edges = Vec::from_iter((1..count).map(|child| [rng.usize(..child), child]));
    let mut counts = vec![[BigUint::from(1u8), BigUint::from(1u8)]; count];
    for &[parent, child] in edges.iter().rev() {
        let [without, with] = counts[child].clone();
        counts[parent][0] *= &without + with;
        counts[parent][1] *= without;
    }
    let input = shuffled(count, &edges, 1);
    assert_eq!(SHIPPED.get("independent_sets").answer(&input), (&counts[0][0] + &counts[0][1]).to_string());
    assert!(estimate("independent_sets", &input).contains("width: 1, as a tree"));
    assert_eq!(SHIPPED.get("independent_sets").run(&input, &["sample=2"]).unwrap().lines().count(), 2);
}

/// Its labels take more than a word, and its joins merge them.
#[test]
fn a_wide_partition_of_few_states() {
    for n in [3, 17, 20] {
        assert_eq!(OWN.get("short_cycles").answer(&n.to_string()), (n * (n - 1) * (n - 2) / 6).to_string());
    }
}

#[test]
fn threads_change_no_digit_and_no_draw() {
    let input = format!("0.37 {}", shuffled(81, &grid(9), 1));
    for question in [&["json"][..], &["sample=3", "seed=5"]] {
        let [one, three] = ["threads=1", "threads=3"]
            .map(|threads| SHIPPED.get("reliability").run(&input, &[question, &[threads]].concat()));
        assert!(one.is_ok() && one == three, "{one:?} {three:?}");
    }
}

#[test]
fn a_split_lifts_the_conditions_on_its_let() {
    let rows = published("A193580").into_iter().filter(|line| line[0] == "7").map(|line| line[1..].join(" "));
    assert_eq!(SHIPPED.get("king_cells").run("7 3", &["by=kings"]), Ok(Vec::from_iter(rows).join("\n")));
    assert!(SHIPPED.get("king_cells").run("7 3", &["by=king"]).unwrap_err().1.ends_with("it has `kings`"));
}

#[test]
fn residues_give_the_exact_count() {
    let (spec, exact) =
        (SHIPPED.get("spanning_forests"), SHIPPED.get("spanning_forests").answer("9").parse::<BigUint>().unwrap());
    let moduli: Vec<u64> = spec.run("9", &["moduli"]).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert!(moduli[1..].iter().map(|&p| BigUint::from(p)).product::<BigUint>() > exact);
    for p in moduli {
        assert_eq!(spec.run("9", &[&format!("modulus={p}")]), Ok((&exact % p).to_string()));
    }
}

#[test]
fn draws_are_uniform() {
    let drawn = SHIPPED.get("corner_paths").run("3", &["sample=2400", "seed=1"]).unwrap();
    let mut seen = std::collections::BTreeMap::<&str, f64>::new();
    drawn.lines().for_each(|line| *seen.entry(line).or_default() += 1.0);
    let chi_squared: f64 = seen.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    assert!(seen.len() == 12 && chi_squared < 31.3, "{seen:?}");
}

#[test]
fn solutions_are_drawn() {
    assert_eq!(SHIPPED.get("hamiltonian_cycles").run("2 3", &["list=1", "boards"]), Ok("used\n┌───┐\n└───┘".into()));
    assert_eq!(SHIPPED.get("king_cells").run("3 4", &["list=1", "boards"]), Ok("king\n# . #\n. . .\n# . #".into()));
    let spec = SHIPPED.get("simple_paths");
    let mut command = std::process::Command::new(&spec.program);
    let said = command
        .args(["simple_paths", "list=1", "svg", "set=n=4", "set=m=4", "set=links=1 2 1 2 3 3 2 3"])
        .output()
        .unwrap()
        .stderr;
    let said = String::from_utf8(said).unwrap();
    let picture = roxmltree::Document::parse(&said[said.find("<svg").unwrap()..]).unwrap();
    let count = |tag| picture.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("circle"), count("path")], [4, 4]);
}

#[test]
fn the_shipped_specs_that_no_table_checks() {
    SHIPPED.get("polyomino_tilings").expect("3 4 2  2 0 0 0 1  2 0 0 1 0", 11);
    assert_eq!(SHIPPED.get("polyomino_tilings").answer("8 8 2  2 0 0 0 1  2 0 0 1 0"), "12988816");
    SHIPPED.get("cnf_models").expect("4 2  1 -2 0  2 3 -1 0", 10);
    SHIPPED.get("cnf_models").expect("2 1  0", 0);
    SHIPPED.get("directed_tour").expect("3 5  1 2 1  2 3 1  3 1 7  1 3 1  2 1 1", 9);
    SHIPPED.get("simple_paths").expect("4 6  1 2 1 3 1 4 2 3 2 4 3 4", 30);
    SHIPPED.get("smallest_dominating_set").expect("5 3  1 2 2 3 3 4", 3);
    SHIPPED.get("steiner_network").expect("4 5 3  1 4 2  2 4 2  3 4 2  1 2 4  2 3 4  1 2 3", 6);
    SHIPPED.get("reliability").expect("0.5 3 3  1 2 2 3 3 1", "0.500000000");
}

#[test]
fn a_rule_fails_only_where_no_other_rejects_the_choices() {
    OWN.get("quotients").expect("1", 3);
    OWN.get("quotients").fails_on("0", "spec line 6, column 7: division by zero");
}

#[test]
fn sums_may_be_large_and_other_reads_may_not() {
    OWN.get("wide_reads").expect("6", 21);
    let (status, message) = OWN.get("wide_reads").run("40", &[]).unwrap_err();
    assert!(status == 4 && message.starts_with("spec line 7, column 7: this reads too many choices"), "{message}");
}

#[test]
fn too_wide_a_graph_is_refused_with_its_width() {
    let (status, message) = SHIPPED.get("corner_paths").run("40", &["memory=200000000"]).unwrap_err();
    assert!(status == 5 && message.starts_with("the narrowest order found has width 40"), "{message}");
}

/// With several threads, each of which has a part of every array, and with joins, large counts and weights.
#[test]
fn arrays_agree_with_hashed_tables() {
    for (spec, input) in [("shaded_grid", "9 7"), ("shaded_tree", "40")] {
        let spec = OWN.get(spec);
        assert!(spec.run(input, &["eager", "estimate"]).unwrap_err().1.contains("in arrays"));
        let [arrays, hashed] = ["eager", "fallback"].map(|way| spec.run(input, &[way, "threads=3", "by=dark"]));
        assert!(
            arrays.as_ref().is_ok_and(|rows| rows.lines().count() > 2) && arrays == hashed,
            "{arrays:?} {hashed:?}"
        );
    }
}

/// Halves as they come, kept whatever they cost, and dropped again and again.
#[test]
fn halves_agree_with_hashed_tables() {
    let cases = [
        (OWN.get("holed_cycles"), "11", &[][..]),
        (OWN.get("best_route"), "10", &[]),
        (OWN.get("two_regions"), "9", &[]),
        (OWN.get("signed_regions"), "7", &[]),
        (OWN.get("signed_regions"), "7", &["by=size"]),
        (OWN.get("signed_regions"), "7", &["modulus=998244353"]),
        (SHIPPED.get("king_cells"), "13 30", &[]),
        (SHIPPED.get("spanning_forests"), "11", &["modulus=4611686018427387903"]),
    ];
    for (spec, input, question) in cases {
        let hashed = spec.run(input, &[question, &["fallback"]].concat());
        assert!(hashed.as_ref().is_ok_and(|answer| answer.len() > 2), "{}: {hashed:?}", spec.name);
        for way in [&["threads=3"][..], &["eager", "last=1", "vectors=avx2"], &["eager", "vectors=portable"]] {
            assert_eq!(spec.run(input, &[question, way].concat()), hashed, "{} with {way:?}", spec.name);
        }
    }
}

/// A hashed table of these states takes over 20 MB.
#[test]
fn a_planar_frontier_needs_no_keys() {
    let (spec, expected) =
        (SHIPPED.get("corner_paths"), published("A007764").into_iter().find(|line| line[0] == "14").unwrap());
    assert_eq!(spec.run("14", &["memory=20000000"]), Ok(expected[1].clone()));
    assert_eq!(spec.run("14", &["memory=20000000", "fallback"]).unwrap_err().0, 5);
}

#[test]
fn the_benchmarks_specs_have_no_mistakes() {
    for (name, text) in ["graphs", "choices"].into_iter().flat_map(|folder| specs_in(&format!("benches/{folder}"))) {
        if text.contains("\nproblem ") {
            assert_eq!(compile(&name, &text).plan_names(), ["frontier"]);
        }
    }
}
