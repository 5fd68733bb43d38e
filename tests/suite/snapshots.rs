//! The shipped specs' plans and generated code, for review. `cargo insta review` accepts a change.

use crate::support::{compile, review, root, specs_in};

/// The flagships, and one spec for each further plan and rule.
const REVIEWED: [&str; 10] = [
    "king",
    "board_game",
    "nice_patterns",
    "tsp",
    "queens",
    "grouping",
    "subset_convolution",
    "compatible_numbers",
    "last_survivor",
    "corner_paths",
];

#[test]
fn summaries() {
    let summary = |(name, text): (String, String)| {
        let kernel = compile(&name, &text);
        let (explained, code) = (kernel.explain(), kernel.module_body());
        let parts = [("rt::Tabled", ", as a table"), ("lanes.", ", traced")]
            .map(|(mark, part)| if code.contains(mark) { part } else { "" });
        let missed = explained.lines().filter_map(|line| line.strip_prefix("  not ")?.split(',').next());
        format!(
            "{name}: {}{}{}",
            kernel.plan_names().join(" and "),
            parts.concat(),
            missed.fold(String::new(), |all, plan| all + "; not " + plan)
        )
    };
    insta::assert_snapshot!(specs_in("specs").into_iter().map(summary).collect::<Vec<_>>().join("\n"));
}

/// The reader and the public items, which are much the same for every spec.
#[test]
fn module() {
    let kernel = compile(
        "king",
        "problem small; input n: 1..=9; state row: bits(n); transition where row == 0 -> row = 1; steps 1; aggregate any;",
    );
    let mut module = review::module(&kernel);
    module.items.retain(|item| !matches!(item, syn::Item::Fn(function) if function.sig.ident == "__evaluate"));
    insta::assert_snapshot!(prettyplease::unparse(&module));
}

#[test]
fn kernels() {
    let specs = specs_in("specs");
    for name in REVIEWED {
        let kernel = compile(name, &specs.iter().find(|spec| spec.0 == name).unwrap().1);
        let plan: String =
            kernel.explain().lines().map(|line| format!("// {}\n", line.split(": line ").next().unwrap())).collect();
        insta::assert_snapshot!(name, plan + &review::statements(&kernel), "the generated code");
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
