//! Ways of writing a spec that must not change what it means.

use bitdp_dsl::Source;
use bitdp_runtime::Options;

fn run(spec: &str, input: &str) -> String {
    let program = bitdp_dsl::check(&Source::new(spec)).unwrap_or_else(|errors| panic!("{spec}\ngives {errors:#?}"));
    program.interpret(input, &[], &Options::new()).unwrap()
}

#[test]
fn line_ends_tabs_comments_and_a_byte_order_mark_are_ignored() {
    let spec = "/// Doubles.\nproblem p;\ninput n: 0.. /* é /* ( */ */; // \"\noutput 2 * n; //";
    let variants = [spec.replace('\n', "\r\n"), spec.replace('\n', "\r"), spec.replace(' ', "\t")];
    for spec in variants.into_iter().chain([format!("\u{feff}{spec}")]) {
        assert_eq!(run(&spec, "\u{feff}\t21\r\n"), "42", "{spec:?}");
    }
}

#[test]
fn words_that_are_not_reserved_are_names() {
    let as_input = "problem X; input X: 0..; input xs: [0..X; X]; state s: 0..=X; steps X;
        transition for i in 0..X where xs[i] < X -> s = X weight X; aggregate count mod X + 97; output answer + X;";
    let as_part = "problem p; state X: 0..9; steps 2; transition where X < 9 -> X = X + 2 weight X; aggregate max;";
    let names = "count weight steps self type mod until state input output let fn int bits sum min none step order";
    for name in names.split(' ') {
        // Two steps of two moves of weight 2 make 16.
        assert_eq!(run(&as_input.replace('X', name), "2 0 1"), "18", "{name}");
        assert_eq!(run(&as_part.replace('X', name), ""), "2", "{name}");
    }
}

#[test]
fn lists_of_empty_lists_cannot_fill_memory() {
    let program = bitdp_dsl::check(&Source::new("problem p; input n: 0..; input xs: [[bits(0); n]; n]; output n;"));
    let read = |input: &str| program.as_ref().unwrap().interpret(input, &[], &Options::new());
    assert_eq!(read("1000").unwrap(), "1000");
    assert!(
        read("1000000").unwrap_err().to_string().ends_with("`xs[1]` has more empty items than the limit of 1048576")
    );
}
