//! Each `console` block of the README and the docs does what it shows.
//!
//! A line that starts with `$ ` is a command, and the lines below it are all that it prints, where `...` stands for
//! any text. The blocks of a page run in order, in one folder.

#[path = "../../../dsl/tests/support/pages.rs"]
mod pages;

use crate::support::{Desk, root};

fn fits(shown: &str, printed: &str) -> bool {
    match shown.split_once("...") {
        None => shown == printed,
        Some((first, rest)) => printed.strip_prefix(first).is_some_and(|after| {
            (0..=after.len()).any(|skipped| after.get(skipped..).is_some_and(|after| fits(rest, after)))
        }),
    }
}

#[test]
fn the_commands_in_the_docs_print_what_is_shown() {
    let (mut commands, mut wrong) = (0, Vec::new());
    for page in pages::pages(root()) {
        let desk = Desk::new();
        pages::files(root(), &page).iter().for_each(|(path, text)| desk.write(path, text));
        for block in page.iter().filter(|block| block.tag == "console") {
            for exchange in format!("\n{}", block.body).split("\n$ ").skip(1) {
                let (line, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let ended = desk.run(&format!("exec 2>&1; {line}"));
                if !fits(shown.trim_end(), ended.output.trim_end()) || (ended.status != 0) != shown.contains("error") {
                    wrong.push(format!("{}: $ {line}\n{}(status {})", block.place, ended.output, ended.status));
                }
                commands += 1;
            }
        }
    }
    assert!(commands >= 20 && wrong.is_empty(), "of {commands} commands:\n{}", wrong.join("\n\n"));
}
