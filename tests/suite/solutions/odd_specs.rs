//! Weights, cycles, very many steps, and questions that have no answer.

use super::{SHOWN, ask, chi_squared, integer};
use crate::support::SHIPPED;
use bitdp::{Options, State};

#[test]
fn draws_follow_the_weights() {
    for (name, input) in [("priced_cells", "2 2  3 0  1 2"), ("permanent", "3  1 2 3  3 0 1  2 2 1")] {
        let paths = ask(SHOWN.get(name), input, &["list=100"]).unwrap();
        let drawn = ask(SHOWN.get(name), input, &["sample=4000", "seed=1"]).unwrap();
        let times = |path| drawn.iter().filter(|&drawn| drawn == path).count();
        let outcomes: Vec<_> = paths.iter().map(|path| (times(path), path["weight"].as_f64().unwrap())).collect();
        // The 99.9% point, with 3 degrees of freedom.
        assert!(outcomes.len() <= 4 && chi_squared(&outcomes) < 16.3, "{name}: {outcomes:?}");
    }
}

#[test]
fn a_modulus_does_not_touch_the_draws() {
    let draws =
        |modulus| ask(SHIPPED.get("nice_patterns"), &format!("30 4 {modulus}"), &["sample=5", "seed=1"]).unwrap();
    assert_eq!((draws(1).len(), draws(1)), (5, draws(1_000_003)));
}

#[test]
fn a_cycle_of_weight_zero_does_not_hide_the_end() {
    let walks = |input: &str| {
        let paths = ask(SHOWN.get("roads"), input, &["list=3"]).unwrap();
        let towns = |path: &serde_json::Value| {
            path["path"].as_array().unwrap().iter().map(|state| state["at"].to_string()).collect()
        };
        paths.iter().map(towns).collect::<Vec<String>>()
    };
    assert_eq!(walks("3 3  0 1 0  1 0 0  0 2 1"), ["02", "0102", "010102"]);
    assert_eq!(walks("2 2  0 0 0  0 1 1"), ["01", "001", "0001"]);
    assert_eq!(walks("3 2  0 1 0  1 0 0"), [""; 0]);
}

#[test]
fn by_takes_very_many_steps_and_lifts_a_condition_however_it_is_written() {
    const P: u64 = 1_000_000_007;
    let steps = 10u64.pow(18);
    let printed = SHOWN.get("clock").run(&steps.to_string(), &["by=hour"]).unwrap();
    // After an even number of steps, noon has one path more than each other hour, and there are 2^steps in all.
    let all = num_bigint::BigUint::from(2u8).modpow(&steps.into(), &(3 * P).into());
    let other = (all - 1u8) / 3u8;
    assert_eq!(printed, format!("0 {}\n1 {other}\n2 {other}", &other + 1u8));
}

#[test]
fn a_long_path_needs_no_deep_stack() {
    for question in ["list=2", "sample=2"] {
        let steps = if question == "list=2" { 200_000 } else { 3000 };
        let printed = SHOWN.get("clock").run(&steps.to_string(), &[question]).unwrap();
        assert_eq!(printed.lines().map(|line| line.matches("->").count()).collect::<Vec<_>>(), [steps; 2]);
    }
}

#[test]
fn a_residue_weight_is_reported_as_one() {
    let paths = ask(SHOWN.get("residue_weights"), "2  3 5", &["list=9"]).unwrap();
    assert_eq!(paths.iter().map(|path| integer(&path["weight"])).collect::<Vec<_>>(), [2, 1, 1, 4].map(Into::into));
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    let cases = [
        (SHIPPED.get("king"), "3 1", "moves", "cannot find winning moves: the aggregate is not `game` or `grundy`"),
        (SHIPPED.get("tsp"), "1 0", "sample=1", "a weight is a cost and not a chance"),
        (SHIPPED.get("tsp"), "1 0", "moduli", "the aggregate is not an exact `count`"),
        (SHIPPED.get("kayles"), "3", "list=1", "cannot list paths: a game has no accepted paths"),
        (SHIPPED.get("kayles"), "3", "by=pins", "a game has no accepted paths"),
        (SHIPPED.get("grouping"), "1 0", "sample=1", "the spec has no `aggregate`"),
        (SHIPPED.get("last_survivor"), "1 0", "list=1", "comes from no `min` or `max`"),
        (SHIPPED.get("homework"), "2  1 0 0  1 0 0", "list=1", "the input has 2 cases"),
        (SHOWN.get("reaches"), "1", "sample=1", "`any` does not count its paths"),
        (SHOWN.get("permanent"), "2  1 -1  1 1", "sample=1", "a negative weight"),
        (SHOWN.get("residue_weights"), "2  3 5", "sample=1", "known only modulo"),
        (SHOWN.get("clock"), "1000000000000", "list=1", "a path of 1000000000000 moves is too long to show"),
    ];
    for (built, input, question, reason) in cases {
        let (status, message) = ask(built, input, &[question]).unwrap_err();
        assert!(status == 2 && message.contains(reason), "{} with {question}: {message}", built.name);
    }
}

bitdp::bitdp! {
    problem awkward;
    state script: bits(1);
    state type: 0..=9007199254740993 = 9007199254740993;
    state lifted: 0..2;
    steps 0;
    aggregate count;
}

#[test]
fn names_stay_text() {
    let path = awkward::list(&awkward::Input {}, &Options::new()).unwrap().next().unwrap().unwrap();
    assert_eq!(path.to_json(), r#"{"path":[{"script":[],"type":"9007199254740993","lifted":0}],"weight":1}"#);
    let picture = bitdp::Path::svg(&[path]);
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(texts, ["script", "type", "9007199254740993", "lifted", "0"]);
    let name = "\"\\\n\u{1}<é>";
    let read: serde_json::Value = serde_json::from_str(&State::new().with(name, 1).to_json()).unwrap();
    assert_eq!(read[name], 1);
}
