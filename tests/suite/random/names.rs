//! Renames a spec's values to Rust's keywords and to the names that its own generated code uses.

use crate::support::compile;
use std::collections::{BTreeMap, BTreeSet};

const RUST_WORDS: &str = "self Self super crate type async gen try dyn box yield union static _ r u8 f64 std core";
const RESERVED: &str = "if else for in where as or true false";
const DECLARING: [&str; 7] = ["choose", "input", "let", "state", "table", "fn", "for"];

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter| !is_word(letter)).filter(|word| word.starts_with(|first: char| !first.is_numeric())).collect()
}

/// Only one spec in four is renamed, since that makes it hard to read.
pub fn sometimes_clashing(spec: String, seed: u64) -> String {
    if seed % 4 != 3 && seed % 32 != 6 {
        return spec;
    }
    let (own, code) = (words(&spec), compile("random", &spec).module_body());
    let evaluation = &code[code.find("fn __evaluate").unwrap()..];
    let unused: BTreeSet<&str> = words(evaluation).into_iter().chain(words(RUST_WORDS)).collect();
    let mut unused: Vec<&str> =
        unused.into_iter().filter(|word| !own.contains(word) && !words(RESERVED).contains(word)).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut unused);
    let declared = own.windows(2).filter(|pair| DECLARING.contains(&pair[0])).map(|pair| pair[1]);
    let renamed: BTreeMap<&str, &str> = declared.zip(unused).collect();
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(|letter| !is_word(letter));
        format!("{}{}", renamed.get(word).unwrap_or(&word), &piece[word.len()..])
    };
    spec.split_inclusive(|letter| !is_word(letter)).map(piece).collect()
}
