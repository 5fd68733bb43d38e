//! Finds the runnable examples in the README and under `docs/`.
//!
//! An example is a fenced `bdp` block, then perhaps an `input` block, then perhaps an `output` or `error` block.

use std::path::{Path, PathBuf};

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
    let docs = std::fs::read_dir(root.join("docs")).expect("the repository has docs/");
    let mut pages: Vec<PathBuf> = docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name())).collect();
    pages.push("README.md".into());
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md") && root.join(page).exists());
    pages.sort();
    pages.iter().flat_map(|page| on_page(page, &std::fs::read_to_string(root.join(page)).unwrap())).collect()
}

fn on_page(page: &Path, text: &str) -> Vec<Example> {
    let (mut found, mut blocks) = (Vec::new(), blocks(text).into_iter().peekable());
    while let Some(Block { line, tag, body: spec }) = blocks.next() {
        let place = format!("{}:{line}", page.display());
        // A stray block would look tested, and never be.
        assert!(!matches!(tag, "input" | "output" | "error"), "{place}: this `{tag}` block belongs to no spec");
        if tag != "bdp" {
            continue;
        }
        let mut take = |tag| blocks.next_if(|block| block.tag == tag).map(|block| block.body);
        let input = take("input");
        let expected = take("output").map(Expected::Output).or_else(|| take("error").map(Expected::Error));
        assert!(input.is_none() || expected.is_some(), "{place}: an input needs an `output` or `error` block");
        let (input, expected) = (input.unwrap_or_default(), expected.unwrap_or(Expected::Checks));
        found.push(Example { place, spec, input, expected });
    }
    found
}

struct Block<'a> {
    line: usize,
    tag: &'a str,
    body: String,
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines) = (Vec::new(), text.lines().zip(1..));
    while let Some((tag, line)) = lines.find_map(|(text, line)| Some((text.trim().strip_prefix("```")?, line))) {
        let body: Vec<&str> = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```").collect();
        blocks.push(Block { line, tag, body: body.join("\n") });
    }
    blocks
}
