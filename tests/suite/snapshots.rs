//! Each shipped spec's plan and generated code, for review. `cargo insta review` accepts a change.

use crate::support::{compile, root, specs_in};

#[test]
fn plans() {
    let plan = |(name, text): (String, String)| format!("# {name}\n{}\n", compile(&name, &text).explain());
    insta::assert_snapshot!(specs_in("specs").into_iter().map(plan).collect::<Vec<_>>().join("\n"));
}

/// The text before the lines from `first` to the brace that closes it, those lines, and the text after them.
fn block<'a>(code: &'a str, first: &str) -> Option<[&'a str; 3]> {
    let (start, indent) = (code.find(first)?, &first[..first.len() - first.trim_start().len()]);
    let end = start + code[start..].find(&format!("\n{indent}}}\n"))? + indent.len() + 3;
    Some([&code[..start], &code[start..end], &code[end..]])
}

/// The reader, the public items and the hook for listing are much the same for every spec, so only the flagships'
/// are shown.
#[test]
fn code() {
    for (name, text) in specs_in("specs") {
        let mut code = compile(&name, &text).module_body();
        if !["king", "board_game"].contains(&name.as_str()) {
            let solver = block(&code, "pub fn __evaluate").unwrap()[1];
            let hook = block(solver, "        if let Some(inquiry)");
            code = hook.map_or(solver.into(), |[before, _, after]| format!("{before}{after}"));
        }
        insta::assert_snapshot!(name.as_str(), code, "the generated code");
    }
}

#[test]
fn the_gallery_names_each_shipped_spec_with_its_plans() {
    let gallery = std::fs::read_to_string(root().join("docs/gallery.md")).unwrap();
    for (name, text) in specs_in("specs") {
        let row = gallery.lines().find(|row| row.starts_with(&format!("| [`{name}`](../specs/{name}.bdp)")));
        let plans = row.and_then(|row| row.split(" | ").nth(2));
        assert_eq!(plans, Some(compile(&name, &text).plan_names().join(", ").as_str()), "{name}");
    }
}
