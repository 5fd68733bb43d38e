//! Inputs as people save them, and inputs that must be refused.

use crate::support::SHIPPED;

const SAVINGS: [fn(&str) -> String; 7] = [
    |text| format!("\u{feff}{text}"),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| text.replace(' ', "\t"),
    |text| format!("\n{}", text.replace('\n', " \n\n")),
    |text| text.trim_end().into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\t\r\n\r\n").trim_end()),
];

#[test]
fn the_way_that_an_input_is_saved_changes_nothing() {
    for name in ["king", "board_game", "corn_fields", "artillery", "tsp", "tsp_3d", "nice_patterns", "misere_fill"] {
        let built = SHIPPED.get(name);
        let drawn = (0..).filter_map(|seed| built.kernel.program().draw(seed, 2)).take(5);
        let drawn = drawn.max_by_key(|drawn| drawn.text().len()).unwrap();
        let clean = built.answer(&drawn.text());
        for text in [drawn.text(), drawn.spaced_text()] {
            SAVINGS
                .iter()
                .for_each(|save| assert_eq!(built.answer(&save(&text)), clean, "{name} on {:?}", save(&text)));
        }
    }
}

#[test]
fn the_way_that_a_spec_is_saved_changes_no_plan_and_no_answer() {
    for name in ["king", "board_game", "tsp"] {
        let built = SHIPPED.get(name);
        let input = (0..).find_map(|seed| built.kernel.program().draw(seed, 2)).unwrap().text();
        for save in SAVINGS {
            let saved = crate::support::compile(name, &save(&built.text));
            assert_eq!(saved.plan_names(), built.kernel.plan_names());
            assert_eq!(saved.program().interpret(&input, &[], &bitdp::Options::new()).unwrap(), built.answer(&input));
        }
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let inputs = [
        ("king", ""),
        ("king", "4"),
        ("king", "4 17"),
        ("king", "4 4 4"),
        ("king", "4 four"),
        ("king", "4 2.0"),
        ("king", "4,4"),
        ("king", "99999999999999999999 1"),
        ("corn_fields", "2 3\n111\n1x1\n"),
        ("corn_fields", "2 3\n11\n111\n"),
        ("corn_fields", "2 3\r\n111\r\n1111\r\n"),
        ("board_game", "2 2 1\n1 2\n"),
    ];
    let refusal = |(name, input): (&str, &str)| {
        let (status, message) = SHIPPED.get(name).agreed(input).unwrap_err();
        format!("{name} on {input:?}\n  status {status}: {message}\n")
    };
    insta::assert_snapshot!(inputs.map(refusal).concat());
}

#[test]
#[cfg(target_os = "linux")]
fn work_past_a_cap_is_refused_at_once() {
    let capped = |name: &str, input: &str| SHIPPED.get(name).capped(2048, input, &[]).unwrap_err();
    let (status, message) = capped("board_game", "3 3 999999999999");
    assert!(status == 3 && message.contains("[0]") && message.contains("is missing"), "{status}: {message}");
    for (name, input) in [("king", "40 400".into()), ("tsp", format!("32 {}", "1 ".repeat(32 * 32)))] {
        let (status, message) = capped(name, &input);
        assert!(status == 5 && message.starts_with("not enough memory: this needs "), "{status}: {message}");
        assert!(message.contains(", and 1.") && message.ends_with(" GiB is available"), "{message}");
    }
}
