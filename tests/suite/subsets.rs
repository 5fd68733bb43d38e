//! Subset problems that are not shipped: their plans, and their answers against brute force.

use crate::support::brute::{grundy, permutations};
use crate::support::{Kernels, matrix};
use fastrand::Rng;

/// What the item at a place of a permutation multiplies its weight by.
fn factor(name: &str, order: &[usize], place: usize) -> usize {
    let (item, before) = (order[place], &order[..place]);
    let smaller = before.iter().filter(|&&other| other < item).count();
    usize::from(match name {
        "derangements" => item != place,
        "menage" => item != place && item != (place + 1) % order.len(),
        "no_successions" => before.last().is_none_or(|last| last + 1 != item),
        "zigzags" => before.last().is_none_or(|&last| (item > last) == place.is_multiple_of(2)),
        "late_evens" => item % 2 == 1 || before.contains(&(item + 1)) || smaller >= 3,
        "weighted_records" => return 1 + smaller,
        other => panic!("{other} has no brute force"),
    })
}

#[test]
fn restricted_permutations() {
    for spec in Kernels::of_folder("tests/specs/permutations").0 {
        assert!(["lattice", "table"].contains(&&*spec.runs_as("12")), "{}", spec.kernel.explain());
        for n in 1..=7 {
            let weight = |order: &Vec<usize>| (0..n).map(|place| factor(&spec.name, order, place)).product::<usize>();
            spec.expect(&n.to_string(), permutations(n).iter().map(weight).sum::<usize>());
        }
        assert_eq!(spec.run("13", &[]), spec.run("13", &["fallback"]), "{}", spec.name);
        // A table would take a gibibyte, and then overflow.
        assert!(spec.name != "no_successions" || spec.runs_as("23") == "lattice");
        if spec.name == "derangements" {
            let expected = (1..=22).fold(1, |count: i128, n| n * count + if n % 2 == 0 { 1 } else { -1 });
            assert_eq!(spec.answer("22"), expected.to_string());
        }
    }
}

fn random_graph(n: usize, rng: &mut Rng) -> (Vec<u64>, String) {
    let mut near = vec![0; n];
    for (u, v) in (0..n).flat_map(|u| (0..u).map(move |v| (u, v))).filter(|_| rng.u8(0..5) < 2) {
        (near[u], near[v]) = (near[u] | 1 << v, near[v] | 1 << u);
    }
    let text = format!("{n}\n{}", matrix(n, n, |u, v| near[u] >> v & 1));
    (near, text)
}

/// A position is the vertices that are left, and from bit 32 one more than the vertex that was taken last.
fn removals(name: &str, near: &[u64], position: u64) -> Vec<u64> {
    let (left, last) = (position & 0xffff_ffff, (position >> 32) as usize);
    let members = |set: u64| (0..near.len()).filter(move |v| set >> v & 1 != 0);
    match name {
        "node_kayles" => members(left).map(|v| left & !near[v] & !(1 << v)).collect(),
        "arc_kayles" | "clearable" => {
            members(left).flat_map(|u| members(left & near[u]).map(move |v| left - (1 << u) - (1 << v))).collect()
        }
        "even_degrees" => members(left)
            .filter(|&v| (left & near[v]).count_ones().is_multiple_of(2))
            .map(|v| left - (1 << v))
            .collect(),
        "geography" => {
            let open = if last == 0 { left } else { left & near[last - 1] };
            members(open).map(|v| left - (1 << v) + ((v as u64 + 1) << 32)).collect()
        }
        "cliques" => {
            let is_clique = |&set: &u64| set & !left == 0 && members(set).all(|v| set & !near[v] == 1 << v);
            (1..=left).filter(is_clique).map(|set| left - set).collect()
        }
        other => panic!("{other} has no brute force"),
    }
}

#[test]
fn removal_games() {
    fn clears(near: &[u64], left: u64) -> bool {
        left.count_ones() <= 1 || removals("clearable", near, left).into_iter().any(|rest| clears(near, rest))
    }
    let mut rng = Rng::with_seed(4);
    for spec in Kernels::of_folder("tests/specs/removals").0 {
        let plan = if ["geography", "cliques"].contains(&spec.name.as_str()) { "lattice" } else { "packed" };
        assert_eq!(spec.plan(), plan, "{}", spec.kernel.explain());
        for n in [1, 2, 3, 4, 5, 6, 6, 7, 7, 8] {
            let ((near, input), all) = (random_graph(n, &mut rng), (1 << n) - 1);
            let value = grundy(all, &|position| removals(&spec.name, &near, position));
            match spec.name.as_str() {
                "clearable" => spec.expect(&input, clears(&near, all)),
                "node_kayles" | "arc_kayles" => spec.expect(&input, value),
                _ => spec.expect(&input, value != 0),
            }
        }
        // More cells than one block holds.
        let (_, input) = random_graph(if plan == "packed" { 18 } else { 12 }, &mut rng);
        assert_eq!(spec.run(&input, &["eager"]), spec.run(&input, &["fallback"]), "{}", spec.name);
    }
}

#[test]
fn assignments() {
    let mut rng = Rng::with_seed(5);
    for spec in Kernels::of_folder("tests/specs/assignments").0 {
        // The sizes of the costs call for each width of cell.
        for (n, size) in [(1, 9), (2, 9), (5, 9), (6, 900), (6, 90_000), (3, 1 << 40)] {
            let cost: Vec<Vec<i128>> = (0..n).map(|_| (0..n).map(|_| rng.i128(-size..size)).collect()).collect();
            let input = format!("{n}\n{}", matrix(n, n, |row, column| cost[row][column]));
            let orders = permutations(n);
            let chosen = orders.iter().map(|order| order.iter().zip(&cost).map(|(&job, row)| row[job]));
            let expected = match spec.name.as_str() {
                "cheapest" => chosen.map(Iterator::sum).min().unwrap(),
                "optional" => chosen.map(|costs| costs.map(|cost| cost.max(0)).sum()).max().unwrap(),
                "permanent" => chosen.map(Iterator::product::<i128>).sum::<i128>(),
                _ => {
                    orders.iter().map(|order| order.windows(2).map(|pair| cost[pair[0]][pair[1]]).sum()).min().unwrap()
                }
            };
            assert_eq!(spec.runs_as(&input), "lattice", "{}", spec.kernel.explain());
            spec.expect(&input, expected);
        }
    }
}
