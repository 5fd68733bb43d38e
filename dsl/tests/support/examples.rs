//! Finds the runnable examples in the README and under `docs/`.
//!
//! An example is a fenced `bdp` block, then perhaps an `input` block, then perhaps an `output` or `error` block.

#[path = "pages.rs"]
pub mod pages;

use pages::{Block, pages};
use std::path::Path;

pub struct Example {
    /// The page and the line of the `bdp` block, as `docs/language.md:12`.
    pub place: String,
    pub spec: String,
    /// Empty if there is no `input` block.
    pub input: String,
    pub expected: Expected,
}

#[derive(Debug, PartialEq)]
pub enum Expected {
    /// The spec checks with no warning, and is not run.
    Checks,
    /// The exact output, with no final newline.
    Output(String),
    /// Part of the message, whether checking or running fails.
    Error(String),
}

/// The examples of the repository at `root`, in page order.
pub fn examples(root: &Path) -> Vec<Example> {
    pages(root).into_iter().flat_map(on_page).collect()
}

fn on_page(page: Vec<Block>) -> Vec<Example> {
    let (mut found, mut blocks) = (Vec::new(), page.into_iter().peekable());
    while let Some(Block { place, tag, body: spec }) = blocks.next() {
        // A stray block would look tested, and never be.
        assert!(
            !matches!(tag.as_str(), "input" | "output" | "error"),
            "{place}: this `{tag}` block belongs to no spec"
        );
        if tag != "bdp" {
            continue;
        }
        let mut take = |tag: &str| blocks.next_if(|block| block.tag == tag).map(|block| block.body);
        let input = take("input");
        let expected = take("output").map(Expected::Output).or_else(|| take("error").map(Expected::Error));
        assert!(input.is_none() || expected.is_some(), "{place}: an input needs an `output` or `error` block");
        let (input, expected) = (input.unwrap_or_default(), expected.unwrap_or(Expected::Checks));
        found.push(Example { place, spec, input, expected });
    }
    found
}
