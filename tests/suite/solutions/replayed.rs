//! What every spec shows, on small random inputs, against the interpreter.

use super::{SHOWN, ask, integer};
use crate::support::{Built, SHIPPED, compile};
use num_bigint::BigInt;
use serde_json::Value as Json;
use std::collections::BTreeMap;

const MOST_LISTED: usize = 100;

type States = Vec<Vec<String>>;
/// How many paths have each weight.
type Weights = BTreeMap<BigInt, BigInt>;

struct Case<'a> {
    built: &'a Built,
    input: String,
    /// The aggregate's first word, and whether it has a modulus.
    goal: &'a str,
    is_modular: bool,
    answer: String,
}

fn states(shown: &Json) -> States {
    let parts = |state: &Json| state.as_object().unwrap().values().map(Json::to_string).collect();
    shown["path"].as_array().unwrap().iter().map(parts).collect()
}

fn weight(shown: &Json) -> BigInt {
    shown.get("weight").or(shown.get("value")).map_or(0.into(), integer)
}

impl Case<'_> {
    fn ask(&self, question: &[&str]) -> Vec<Json> {
        ask(self.built, &self.input, question)
            .unwrap_or_else(|failure| panic!("{self}: {question:?} fails: {failure:?}"))
    }

    /// The weights that were shown and those that are right, for each distinct list of states.
    fn replay(&self, shown: &[Json]) -> Vec<(Weights, Weights)> {
        let mut paths = BTreeMap::<States, Weights>::new();
        shown.iter().for_each(|path| *paths.entry(states(path)).or_default().entry(weight(path)).or_default() += 1);
        let (lists, weights): (Vec<_>, Vec<_>) = paths.into_iter().unzip();
        let replayed = self.built.kernel.program().replay_paths(&self.input, &lists).unwrap();
        weights.into_iter().zip(replayed).collect()
    }

    /// The answer, if these were all the paths.
    fn total<'a>(&self, paths: impl Iterator<Item = &'a Json>) -> Option<BigInt> {
        let weights = paths.map(weight);
        match self.goal {
            "count" => Some(weights.sum()).filter(|sum| *sum != 0.into()),
            "max" => weights.max(),
            _ => weights.min(),
        }
    }

    /// Returns how many paths it has checked.
    fn listing(&self) -> usize {
        let listed = self.ask(&[&format!("list={MOST_LISTED}")]);
        let is_all = listed.len() < MOST_LISTED;
        for (shown, mut right) in self.replay(&listed) {
            right.retain(|weight, _| self.goal != "count" || *weight != 0.into());
            let is_part = shown.iter().all(|(weight, count)| Some(count) <= right.get(weight));
            assert!(if is_all { shown == right } else { is_part }, "{self}: {shown:?} are listed of {right:?}");
        }
        let total = self.total(listed.iter());
        match self.goal {
            "count" if !is_all || self.is_modular && self.built.text.contains("input p") => {}
            "count" => assert_eq!(total.unwrap_or_default().to_string(), self.answer, "{self}"),
            "any" => assert_eq!(total.is_some().to_string(), self.answer, "{self}"),
            _ => {
                assert_eq!(total.map_or("none".into(), |best| best.to_string()), self.answer, "{self}");
                assert!(
                    listed.is_sorted_by_key(|path| weight(path) * if self.goal == "min" { 1 } else { -1 }),
                    "{self}"
                );
            }
        }
        for part in listed.first().into_iter().flat_map(|path| path["path"][0].as_object().unwrap().keys()) {
            self.split(part, if is_all && !self.is_modular { &listed } else { &[] });
        }
        listed.len()
    }

    /// Lifting a condition adds rows, and changes none.
    fn split(&self, part: &str, all_paths: &[Json]) {
        let rows = self.ask(&[&format!("by={part}")]);
        let end = |path: &Json| path["path"].as_array().unwrap().last().unwrap()[part].clone();
        for value in all_paths.iter().map(end) {
            let row = rows.iter().find(|row| row["by"][part] == value);
            let answer = row.map(|row| if row["answer"] == true { 0.into() } else { integer(&row["answer"]) });
            assert_eq!(
                answer,
                self.total(all_paths.iter().filter(|path| end(path) == value)),
                "{self} by {part} at {value}"
            );
        }
    }

    fn sampling(&self, has_paths: bool) {
        match ask(self.built, &self.input, &["sample=20", "seed=7"]) {
            Err((2, reason)) => assert!(reason.contains("negative") && self.input.contains('-'), "{self}: {reason}"),
            drawn => {
                assert_eq!(drawn.as_ref().map(Vec::len), Ok(if has_paths { 20 } else { 0 }), "{self}");
                for (shown, right) in self.replay(&drawn.unwrap()) {
                    assert!(shown.keys().all(|weight| right.contains_key(weight) && *weight > 0.into()), "{self}");
                }
            }
        }
    }

    fn winning_moves(&self) -> usize {
        let moves = self.ask(&["moves"]);
        assert_eq!(moves.is_empty(), ["false", "0"].contains(&self.answer.as_str()), "{self}");
        assert!(
            self.replay(&moves).iter().all(|(shown, right)| shown.values().eq([&1.into()]) && !right.is_empty()),
            "{self}"
        );
        moves.len()
    }
}

impl std::fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {:?}", self.built.name, self.input)
    }
}

/// `reals.rs` has the aggregates that round, and `random/choices.rs` the specs with choices.
fn check(built: &Built, inputs: u64) {
    let Some((before, rest)) = built.text.split_once("\naggregate ") else { return };
    let aggregate = rest.split(';').next().unwrap();
    let bare = compile(&built.name, &format!("{before}\naggregate {aggregate};"));
    if bare.program().rounds() || built.plan() == "frontier" {
        return;
    }
    let (goal, is_modular, mut checked) = (aggregate.split(' ').next().unwrap(), aggregate.contains(" mod "), 0);
    // Some specs have no solution on most inputs.
    for seed in 0..3000 {
        let size = if seed < 200 { 2 + seed % 3 } else { 7 };
        let Some(input) = bare.program().draw(seed, size).map(|drawn| drawn.text()) else { continue };
        if built.text.contains("\ncases ") && !input.starts_with("1\n") {
            continue;
        }
        let Ok(answer) = bare.program().interpret(&input, &[], &bitdp::Options::new().memory_limit(1 << 21)) else {
            continue;
        };
        let case = Case { built, input, goal, is_modular, answer };
        let paths = if matches!(goal, "game" | "grundy") { case.winning_moves() } else { case.listing() };
        if goal == "count" {
            case.sampling(paths > 0);
        }
        checked += u64::from(paths > 0);
        if checked == inputs {
            return;
        }
    }
    panic!("{} has paths on only {checked} inputs", built.name);
}

#[test]
fn every_shipped_spec() {
    SHIPPED.0.iter().for_each(|built| check(built, 4));
}

#[test]
fn weights_cycles_and_mixed_parts() {
    let plans = ["priced_cells", "cheapest_cells", "permanent"].map(|name| SHOWN.get(name).plan());
    assert_eq!(plans, ["sweep", "sweep", "lattice"]);
    SHOWN.0.iter().filter(|built| built.name != "residue_weights").for_each(|built| check(built, 15));
}
