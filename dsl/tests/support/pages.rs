//! The README and the pages under `docs/`, as their fenced blocks.

use std::path::{Path, PathBuf};

pub struct Block {
    /// The page and the line, as `docs/language.md:12`.
    pub place: String,
    pub tag: String,
    /// With no final newline.
    pub body: String,
}

/// The blocks of each page of the repository at `root`.
pub fn pages(root: &Path) -> Vec<Vec<Block>> {
    let docs = std::fs::read_dir(root.join("docs")).expect("the repository has docs/");
    let mut pages: Vec<PathBuf> = docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name())).collect();
    pages.push("README.md".into());
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md") && root.join(page).exists());
    pages.sort();
    pages.iter().map(|page| blocks(page, &std::fs::read_to_string(root.join(page)).unwrap())).collect()
}

fn blocks(page: &Path, text: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), text.lines().zip(1..));
    while let Some((tag, line)) = lines.find_map(|(text, line)| Some((text.trim().strip_prefix("```")?, line))) {
        let body: Vec<&str> = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```").collect();
        blocks.push(Block { place: format!("{}:{line}", page.display()), tag: tag.into(), body: body.join("\n") });
    }
    blocks
}

/// The files that a page's Rust and commands may use: `specs/`, and each of its own specs, named after its problem.
#[allow(dead_code, reason = "only some of the tests that include this file call it")]
pub fn files(root: &Path, page: &[Block]) -> Vec<(String, String)> {
    let shipped = root.join("specs").read_dir().unwrap().map(|entry| entry.unwrap()).map(|entry| {
        (format!("specs/{}", entry.file_name().display()), std::fs::read_to_string(entry.path()).unwrap())
    });
    let own = page.iter().filter(|block| block.tag == "bdp").filter_map(|block| {
        let name = block.body.lines().find_map(|line| line.strip_prefix("problem "))?.split(';').next()?;
        Some((format!("{name}.bdp"), block.body.clone() + "\n"))
    });
    shipped.chain(own).collect()
}
