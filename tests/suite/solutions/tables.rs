//! The solutions of specs that are made of tables.

use super::ask;
use crate::support::{SHIPPED, matrix};
use fastrand::Rng;
use serde_json::Value as Json;
use std::collections::BTreeSet;

fn positions(mask: &Json) -> Vec<usize> {
    serde_json::from_value(mask.clone()).unwrap()
}

fn steps<'a>(solution: &'a Json, key: &'a str) -> impl Iterator<Item = &'a Json> {
    solution["path"].as_array().unwrap().iter().filter(move |step| step.get(key).is_some())
}

#[test]
fn the_groups_are_every_best_split_once() {
    for (n, seed) in [(1, 0), (4, 1), (5, 2), (6, 3)] {
        let mut rng = Rng::with_seed(seed);
        let scores: Vec<i64> = (0..n * n).map(|_| rng.i64(-1..=1)).collect();
        let worth = |group: &[usize]| {
            (0..n)
                .flat_map(|j| (0..j).map(move |i| (i, j)))
                .filter(|&(i, j)| group[i] == group[j])
                .map(|(i, j)| scores[i * n + j])
                .sum::<i64>()
        };
        // Each item's group is known by its first member.
        let all = (0..n.pow(n as u32)).map(|code| Vec::from_iter((0..n).map(|item| code / n.pow(item as u32) % n)));
        let splits: Vec<_> =
            all.filter(|group| (0..n).all(|item| group[item] <= item && group[group[item]] == group[item])).collect();
        let best = splits.iter().map(|group| worth(group)).max().unwrap();
        let listed =
            ask(SHIPPED.get("grouping"), &format!("{n} {}", matrix(n, n, |i, j| scores[i * n + j])), &["list=999"])
                .unwrap();
        let split = |solution: &Json| {
            assert_eq!(solution["value"], best);
            let groups: Vec<_> = steps(solution, "t").map(|step| positions(&step["t"])).collect();
            Vec::from_iter((0..n).map(|item| groups.iter().find(|group| group.contains(&item)).unwrap()[0]))
        };
        let shown: BTreeSet<_> = listed.iter().map(split).collect();
        assert_eq!(shown.len(), listed.len());
        assert_eq!(shown, splits.into_iter().filter(|group| worth(group) == best).collect());
    }
}

#[test]
fn a_steiner_tree_shows_its_edges() {
    let input = "6 7 3  1 2 4  2 3 4  1 4 1  4 5 2  5 3 1  4 6 2  6 2 9  1 3 6";
    let listed = ask(SHIPPED.get("steiner_tree"), input, &["list=5"]).unwrap();
    assert_eq!(listed.len(), 5);
    for solution in &listed {
        let edges: BTreeSet<_> =
            steps(solution, "e.u").map(|step| ["e.u", "e.v", "e.w"].map(|key| step[key].as_i64().unwrap())).collect();
        assert_eq!((edges, &solution["value"]), ([[1, 4, 1], [4, 5, 2], [5, 3, 1], [4, 6, 2]].into(), &6.into()));
    }
}

bitdp::bitdp! {
    problem lightest;
    input rows: 1..;
    input w: [[int; 3]; rows];
    fn step(r: int, c: int) = min(w[r][c] + k for k in 0..2);
    table cost[r: 0..rows, c: 0..3] = step(r, c) + if r == 0 { 0 } else { min(cost[r - 1, before] for before in 0..3 where before != c) };
    let best = min(cost[rows - 1, c] for c in 0..3);
    output "least: ", best;
}

#[test]
fn a_list_goes_through_functions_and_lets_and_back_to_the_first_row() {
    let input = lightest::Input {
        rows: 3000,
        w: (0..3000).map(|row| (0..3).map(|column| i64::from(column != row % 3)).collect()).collect(),
    };
    let listed: Vec<_> = lightest::list(&input, &bitdp::Options::new()).unwrap().map(Result::unwrap).collect();
    let [only] = &listed[..] else { panic!("{} solutions", listed.len()) };
    assert_eq!(only.states().len(), 3001);
    assert_eq!(
        [0, 1, 3000].map(|place| only.states()[place].to_string()),
        ["c=2", "cost=0 r=2999 c=2 k=0 before=1", "cost=0 r=0 c=0 k=0"]
    );
}
