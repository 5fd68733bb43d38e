//! What random specs with choices list, sample and split, against the interpreter.

use super::{CHOICES, grammar, inputs};
use crate::support::{Built, Kernels, are_alike, compile};
use serde_json::Value as Json;
use std::collections::BTreeSet;

const MOST_LISTED: usize = 400;

fn ask(built: &Built, input: &str, question: &[&str]) -> Vec<Json> {
    let printed = built.run(input, &[question, &["json"]].concat());
    let printed = printed.unwrap_or_else(|failure| panic!("{question:?} on {input:?}: {failure:?}\n{}", built.text));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The interpreter's answer once a rule is put before the aggregate.
fn answer_if(text: &str, rule: &str, input: &str) -> String {
    let kernel = compile("pinned", &text.replace("\naggregate ", &format!("\n{rule}\naggregate ")));
    kernel.program().interpret(input, &[], &bitdp::Options::new()).unwrap()
}

fn worth(shown: &Json) -> String {
    let total = ["weight", "value", "answer"].into_iter().find_map(|key| shown.get(key));
    total.map_or("true".into(), |total| match total {
        Json::Number(real) if real.is_f64() => format!("{:.9}", real.as_f64().unwrap()),
        _ => total.to_string().replace('"', ""),
    })
}

/// Says whether there was a solution to check.
fn check(built: &Built, input: &str) -> bool {
    let (text, Ok(answer)) = (&built.text, built.interpret(input)) else { return false };
    let place = format!("{input:?}\n{text}");
    let domain = if text.contains("x[e: edges(g)]") { "edges(g)" } else { "vertices(g)" };
    let alone = |shown: &Json| {
        let [x, z] = ["x", "z"].map(|name| &shown["choices"][name]);
        let own =
            answer_if(text, &format!("valid x[i] == (i in {x}) for i in {domain}; valid [z[0], z[1]] == {z};"), input);
        assert!(are_alike(&built.kernel, &own, &worth(shown)), "{shown} is worth {own}: {place}");
    };
    // A shuffled order has joins of every shape.
    let listed = ask(built, input, &[&format!("list={MOST_LISTED}"), "last=2"]);
    let distinct: BTreeSet<String> = listed.iter().map(|shown| shown["choices"].to_string()).collect();
    assert_eq!(distinct.len(), listed.len(), "{place}");
    listed.iter().step_by(1 + listed.len() / 3).for_each(alone);
    if text.contains("aggregate count;") && listed.len() < MOST_LISTED {
        let total: num_bigint::BigInt =
            listed.iter().map(|shown| worth(shown).parse::<num_bigint::BigInt>().unwrap()).sum();
        assert_eq!(total.to_string(), answer, "{place}");
    } else if text.contains("aggregate m") {
        assert!(are_alike(&built.kernel, &answer, &listed.first().map_or("none".into(), worth)), "{place}");
    }
    if let Ok(drawn) = built.run(input, &["sample=3", "json"]) {
        assert_eq!(drawn.lines().count(), if listed.is_empty() { 0 } else { 3 }, "{place}");
        drawn.lines().for_each(|line| alone(&serde_json::from_str(line).unwrap()));
    }
    // A condition on the `let` alone would be lifted.
    if text.matches("taken").count() == 1 {
        let [hashed, arrays] = ["last=3", "last=2"].map(|way| ask(built, input, &["by=taken", "eager", way]));
        assert_eq!(hashed.len(), arrays.len(), "{place}");
        for row in hashed.into_iter().chain(arrays) {
            let own = answer_if(text, &format!("valid taken == {};", row["by"]["taken"]), input);
            assert!(are_alike(&built.kernel, &own, &worth(&row)), "{row} should be {own}: {place}");
        }
    }
    !listed.is_empty()
}

#[test]
fn what_is_shown_agrees_with_the_interpreter() {
    let seeds = super::seeds()
        .take(if super::seeds() == super::SEEDED_SPECS { 20 } else { usize::MAX })
        .map(|seed| seed | CHOICES);
    // A shown weight is not reduced by a modulus.
    let spec = |seed| grammar::spec(seed, seed).replace(" mod p;", ";").replace(" mod 1000000007;", ";");
    let with_let = |text: String| match text.contains("let taken") {
        true => text,
        false => text.replace("\naggregate ", "\nlet taken = z[0] - 2 * components(x);\naggregate "),
    };
    let kernels = Kernels::build("shown_choices", seeds.map(|seed| (seed.to_string(), with_let(spec(seed)))));
    let cases = kernels
        .0
        .iter()
        .flat_map(|built| inputs(&built.kernel, 1).into_iter().take(3).map(move |input| (built, input)));
    assert!(cases.filter(|(built, input)| check(built, input)).count() >= 20);
}
