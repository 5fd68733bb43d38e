//! Each shipped spec's plan and generated code, for review. `cargo insta review` accepts a change.

use crate::support::{compile, root, specs_in};

#[test]
fn plans() {
    let plan = |(name, text): (String, String)| format!("# {name}\n{}\n", compile(&name, &text).explain());
    insta::assert_snapshot!(specs_in("specs").into_iter().map(plan).collect::<Vec<_>>().join("\n"));
}

/// The reader and the public types follow from the inputs alone, so only the flagships' are shown.
#[test]
fn code() {
    for (name, text) in specs_in("specs") {
        let whole = compile(&name, &text).module_body();
        let solver = &whole[whole.find("pub fn solve_with").unwrap()..whole.find("#[doc(hidden)]").unwrap()];
        insta::assert_snapshot!(
            name.as_str(),
            if ["king", "board_game"].contains(&name.as_str()) { &whole } else { solver }
        );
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
