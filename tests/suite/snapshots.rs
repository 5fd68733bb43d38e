//! Each shipped spec's plan and generated code, for review. `cargo insta review` accepts a change.

use crate::support::{compile, specs_in};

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
