//! Each `rust` block of the README and the docs builds and runs in a user's crate. One with no `main` is the body of a
//! `main`, and may use `?`. The `bdp` blocks are run in `dsl/tests`, and the `console` blocks in `cli/tests`.

#[path = "../../dsl/tests/support/pages.rs"]
mod pages;

use crate::support::{root, scratch_crate, spawn};
use std::process::Command;

#[test]
fn the_rust_in_the_docs_runs() {
    let mut blocks_run = 0;
    for (number, page) in pages::pages(root()).iter().enumerate() {
        let blocks: Vec<_> = page.iter().filter(|block| block.tag == "rust").collect();
        if blocks.is_empty() {
            continue;
        }
        let (mut modules, mut calls) = (String::new(), String::new());
        for (number, pages::Block { place, body, .. }) in blocks.iter().enumerate() {
            let wrapped = format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}\nOk(())\n}}");
            let program = if body.contains("fn main(") { body } else { &wrapped };
            modules += &format!(
                "mod block{number} {{\n{program}\npub fn run() -> impl std::process::Termination {{ main() }}\n}}\n"
            );
            calls +=
                &format!("assert_eq!(block{number}::run().report(), std::process::ExitCode::SUCCESS, {place:?});\n");
        }
        let main = format!("{modules}fn main() {{\nuse std::process::Termination;\n{calls}}}\n");
        let files = pages::files(root(), page);
        let files: Vec<_> =
            files.iter().map(|(path, text)| (&**path, &**text)).chain([("src/main.rs", &*main)]).collect();
        let built =
            scratch_crate(&format!("page{number}"), "2024", &format!("bitdp = {{ path = {:?} }}", root()), &files)
                .build();
        let (program, _) = built.unwrap_or_else(|log| panic!("the page of {} does not build:\n{log}", blocks[0].place));
        let outcome = spawn(&mut Command::new(program), "");
        assert!(outcome.is_ok(), "{outcome:?}");
        blocks_run += blocks.len();
    }
    assert!(blocks_run > 0);
}
