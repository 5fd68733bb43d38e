//! Random specs on random inputs: every way to run a kernel against the interpreter. `docs/testing.md` has the long run.

mod batch;
mod choices;
mod grammar;
mod names;
mod watchdog;

use crate::support::{Outcome, are_alike, compile, may_miss_the_error};
use batch::{ESTIMATE, GENERAL, INSISTENT, USUAL};
use bitdp_dsl::Kernel;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;
use watchdog::watched;

const SEEDED_SPECS: Range<u64> = 0..150;
/// Seeds that word a test of emptiness in ways that the first ones do not: `m > 0`, `0 == m`, `!(0 < m)`.
const RARE_WORDINGS: [u64; 3] = [423, 731, 3796];
/// A seed whose trace runs short of room for fixed values just before a load.
const CRAMPED: u64 = 1192;
/// The bit of a seed that makes its spec one with choices. Each third seed is taken with it too.
const CHOICES: u64 = 1 << 32;
const BATCH: usize = 201;
const INPUTS: usize = 6;
/// Bounds the interpreter's work. An input that needs more is judged by the kernel's general plan.
const INTERPRETER_BYTES: u64 = 200 << 10;
/// Far more than any case needs, even under Valgrind.
const TIME_LIMIT: Duration = Duration::from_secs(120);
const EVALUATION: i32 = 4;
const MEMORY: i32 = 5;

#[derive(Default)]
struct Findings {
    counts: BTreeMap<String, usize>,
    faults: usize,
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("BITDP_SEEDS") else { return SEEDED_SPECS };
    range
        .split_once("..")
        .and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?))
        .expect("a range such as 0..500")
}

fn inputs(kernel: &Kernel, seed: u64) -> Vec<String> {
    let mut inputs: Vec<_> =
        (0..INPUTS as u64).filter_map(|n| Some(kernel.program().draw(seed << 8 | n, 1000)?.text())).collect();
    inputs.sort();
    inputs.dedup();
    inputs
}

fn interpret(kernel: &Kernel, input: &str) -> Outcome {
    let result = kernel.program().interpret(input, &[], &bitdp::Options::new().memory_limit(INTERPRETER_BYTES));
    result.map_err(|error| (bitdp::__runtime::status(&error).into(), error.to_string()))
}

/// A plan may miss an error in work that cannot change the answer. Plain values are no such work, nor is the answer.
fn may_be_missed(message: &str, spec: &str) -> bool {
    let line = message.trim_start_matches("spec line ").split(',').next().and_then(|line| line.parse::<usize>().ok());
    let statement = line.and_then(|line| spec.lines().nth(line - 1)).unwrap_or_default();
    !statement.starts_with("output") && (!statement.starts_with("aggregate") || message.contains("cycle"))
}

impl Findings {
    fn count(&mut self, what: String) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn judge(&mut self, seed: u64, spec: &str, kernel: &Kernel, input: &str, outcomes: &[Outcome]) {
        let interpreted = interpret(kernel, input);
        let (oracle, expected) = match (&interpreted, &outcomes[GENERAL]) {
            (Err((MEMORY, _)), Err((MEMORY, _))) => ("the other ways", &outcomes[USUAL]),
            (Err((MEMORY, _)), general) => ("the general plan", general),
            _ => ("the interpreter", &interpreted),
        };
        let agrees = |way: usize| match (expected, &outcomes[way]) {
            (_, Err((MEMORY, _))) if way == GENERAL => true,
            (_, Err((EVALUATION, _))) if way == INSISTENT && spec.contains("\ntable ") => true,
            (Err((EVALUATION, _)), Err((EVALUATION, _))) => true,
            (Err((EVALUATION, message)), Ok(answer)) => {
                may_be_missed(message, spec) && may_miss_the_error(kernel, input, answer)
            }
            (Ok(expected), Ok(found)) => are_alike(kernel, expected, found),
            _ => false,
        };
        if let Some(way) = (GENERAL..outcomes.len()).find(|&way| !agrees(way)) {
            let (name, found) = (batch::WAYS[way], &outcomes[way]);
            println!("seed {seed}:\n{spec}input:\n{input}{oracle}: {expected:?}\n{name}: {found:?}\n");
            self.faults += 1;
        }
        self.count(format!("inputs judged by {oracle}"));
        match expected.as_deref() {
            Err(_) if outcomes[USUAL].is_ok() => self.count("inputs with an error that the plan skips".into()),
            Err(_) => self.count("inputs with an error".into()),
            Ok("0" | "0.000000000" | "none" | "false") => self.count("inputs that give 0, none or false".into()),
            Ok(_) => {
                let estimate = outcomes[ESTIMATE].as_ref().err().and_then(|(_, text)| text.lines().next());
                let goal = spec.lines().find_map(|line| line.strip_prefix("aggregate "));
                match (goal, estimate.and_then(|line| line.strip_prefix("runs as: "))) {
                    (Some(goal), Some(plan)) => {
                        let goal = if goal.contains(" mod ") { "count mod" } else { goal.trim_end_matches(';') };
                        let goal = format!("{goal}{}", if kernel.program().rounds() { ", of reals" } else { "" });
                        self.count(format!("ran as {plan}: {goal}"));
                    }
                    _ if outcomes[INSISTENT].is_err() => self.count("inputs that a table's fast plan declines".into()),
                    _ => kernel.plan_names().iter().for_each(|plan| self.count(format!("ran as {plan}: table"))),
                }
            }
        }
    }

    fn batch(&mut self, name: &str, seeds: &[u64]) {
        let specs: Vec<String> =
            seeds.iter().map(|&seed| names::sometimes_clashing(grammar::spec(seed, seed), seed)).collect();
        let kernels: Vec<Kernel> = specs.iter().map(|spec| compile("random", spec)).collect();
        let inputs: Vec<Vec<String>> = kernels.iter().zip(seeds).map(|(kernel, &seed)| inputs(kernel, seed)).collect();
        let cases: Vec<(usize, &str)> =
            inputs.iter().zip(0..).flat_map(|(own, number)| own.iter().map(move |input| (number, &**input))).collect();
        let outcomes = match batch::run(name, &kernels.iter().collect::<Vec<_>>(), &cases, TIME_LIMIT) {
            Ok(outcomes) => outcomes,
            Err(log) => {
                let broken = (0..seeds.len()).find(|number| log.contains(&format!("src/k{number}.rs")));
                let broken = broken.unwrap_or_else(|| panic!("{log}"));
                println!("seed {} does not build:\n{}{log}", seeds[broken], specs[broken]);
                self.faults += 1;
                return self.batch(name, &[&seeds[..broken], &seeds[broken + 1..]].concat());
            }
        };
        for (&(number, input), outcomes) in cases.iter().zip(outcomes) {
            let judge = || self.judge(seeds[number], &specs[number], &kernels[number], input, &outcomes);
            watched(TIME_LIMIT, &format!("interpreting seed {} on {input:?}", seeds[number]), judge);
        }
        *self.counts.entry("specs".into()).or_default() += seeds.len();
    }
}

#[test]
fn every_way_to_run_a_kernel_agrees_with_the_interpreter() {
    let (seeds, mut findings) = (seeds(), Findings::default());
    let with_choices = seeds.clone().filter(|seed| seed % 3 == 0 && seed & CHOICES == 0).map(|seed| seed | CHOICES);
    for batch in Vec::from_iter(seeds.clone().chain(with_choices).chain((seeds == SEEDED_SPECS).then_some(CRAMPED)))
        .chunks(BATCH)
    {
        findings.batch(&format!("random_{}", seeds.start), batch);
        println!("to seed {}: {} faults, {:?}", batch[batch.len() - 1], findings.faults, findings.counts);
    }
    assert_eq!(findings.faults, 0, "they are printed above");
    let ran = |part: &str| findings.counts.keys().any(|what| what.starts_with("ran as") && what.contains(part));
    for part in [
        "sweep:",
        "transfer:",
        "power:",
        "lattice:",
        "packed:",
        "sparse:",
        "table:",
        "zeta:",
        "frontier:",
        ": sum",
        ": min of max",
        ": max of min",
        ": max of product",
        ": min, of reals",
    ] {
        assert!(ran(part) || seeds != SEEDED_SPECS, "nothing ran as {part}");
    }
}

#[test]
fn rewording_keeps_the_plan_and_the_answer() {
    let mut faults = 0;
    for seed in seeds().chain(RARE_WORDINGS) {
        let specs = [seed, !seed].map(|wording| grammar::spec(seed, wording));
        let [one, other] = specs.each_ref().map(|spec| compile("random", spec));
        // The order of two conditions decides whether an error in one of them is met.
        let differs = |input: &String| matches!((interpret(&one, input), interpret(&other, input)), (Ok(a), Ok(b)) if !are_alike(&one, &a, &b));
        let answers_differ = || inputs(&one, seed).iter().take(1).any(differs);
        if one.plan_names() != other.plan_names() || watched(TIME_LIMIT, &format!("seed {seed}"), answers_differ) {
            println!("seed {seed}:\n{}{}\n\n{}{}\n", specs[0], one.explain(), specs[1], other.explain());
            faults += 1;
        }
    }
    assert_eq!(faults, 0, "they are printed above");
}

#[test]
#[should_panic = "over the time limit of 10ms"]
fn a_kernel_that_never_ends_fails() {
    let endless = compile("endless", "problem p; input n: int; output sum(i % 2 for i in 0..n);");
    let _ = batch::run("endless", &[&endless], &[(0, &i64::MAX.to_string())], Duration::from_millis(10));
}
