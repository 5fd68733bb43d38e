//! Drawn inputs fit their types, vary, and shrink.

use bitdp_dsl::{Drawn, Program, Source};
use bitdp_runtime::Options;
use std::collections::BTreeSet;

fn program(inputs: &str) -> Program {
    bitdp_dsl::check(&Source::new(&format!("problem drawn; {inputs} output 0;"))).unwrap()
}

fn draws(program: &Program) -> impl Iterator<Item = Drawn> {
    (0..200).filter_map(|seed| program.draw(seed, seed % 7))
}

#[test]
fn every_kind_of_input_is_drawn_inside_its_type() {
    let specs = [
        "input a: int; input b: a..=a + 2; input c: -9..-5; input d: -1..; input e: -100..=1;",
        "input p: 1..; input r: [int mod p; 3]; input x: [real; 2]; input far: pow(10, 20)..=pow(10, 30);",
        "input h: 0..; let w = 2 * h; input rows: [bits(w, \".#\"); h]; input last: bits(3);",
        "input k: 0..; input shapes: [{ w: 1..=8, cells: [bits(w); w], id: 0..w }; k];",
        "input tail: [-2..; until 0]; input n: 3..=5; input m: n..4; input after: [[int; n]; m];",
    ];
    for inputs in specs {
        let program = program(inputs);
        let texts: BTreeSet<_> = draws(&program).flat_map(|drawn| [drawn.text(), drawn.spaced_text()]).collect();
        assert!(texts.len() > 50, "{inputs} has only {} draws", texts.len());
        for text in texts {
            assert_eq!(program.interpret(&text, &[], &Options::new()), Ok("0".into()), "{inputs}\n{text}");
        }
    }
}

#[test]
fn numbers_spread_from_zero_to_both_sides() {
    let values: BTreeSet<i64> =
        draws(&program("input a: -2..=9;")).map(|drawn| drawn.text().trim().parse().unwrap()).collect();
    assert_eq!(values, (-2..=4).collect());
}

#[test]
fn an_empty_type_and_a_huge_list_give_no_input() {
    assert_eq!(draws(&program("input n: 1..1;")).count(), 0);
    assert_eq!(draws(&program("input xs: [int; 1 << 40];")).count(), 0);
}

#[test]
fn shrinking_finds_the_smallest_failure() {
    let program = program("input n: 0..; input xs: [0..; n];");
    let fails = |drawn: &Drawn| drawn.text().split_whitespace().skip(1).filter(|x| x.len() > 1).count() >= 2;
    let failures: Vec<_> = draws(&program).filter(fails).take(5).collect();
    assert_eq!(failures.len(), 5);
    for drawn in failures {
        assert_eq!(program.shrink(drawn, fails).text(), "2\n10 10\n");
    }
}
