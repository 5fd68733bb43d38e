//! Shipped specs against published tables, and against the stored answers of the C++ references.

use crate::support::tables::TABLES;
use crate::support::{SHIPPED, root};

#[test]
fn small_terms_of_each_table() {
    for table in TABLES {
        let ([_, interpreted, last, _], spec) = (table.indices, SHIPPED.get(table.spec));
        assert!(table.terms(last).len() >= 4, "{}", table.name);
        for (index, input, expected) in table.terms(last) {
            let found = if index <= interpreted { spec.agreed(&input) } else { spec.run(&input, &[]) };
            assert_eq!(found, Ok(expected), "{}({index})", table.name);
        }
    }
}

/// The tables of these specs have a million entries on any input, which is beyond the interpreter.
const ALWAYS_LARGE: [&str; 2] = ["bit_problem", "compatible_numbers"];

fn same_value(found: &str, expected: &str) -> bool {
    let near = || Some((found.parse::<f64>().ok()? - expected.parse::<f64>().ok()?).abs() <= 1e-6);
    found == expected || expected.contains('.') && near() == Some(true)
}

#[test]
fn stored_cases() {
    let mut cases = 0;
    for folder in root().join("tests/cases").read_dir().unwrap().map(|folder| folder.unwrap().path()) {
        let spec = SHIPPED.get(folder.file_name().unwrap().to_str().unwrap());
        for path in folder
            .read_dir()
            .unwrap()
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension() == Some("in".as_ref()))
        {
            let [input, expected] =
                ["in", "out"].map(|kind| std::fs::read_to_string(path.with_extension(kind)).unwrap());
            let found = if ALWAYS_LARGE.contains(&spec.name.as_str()) {
                spec.answer(&input)
            } else {
                spec.agreed(&input).unwrap()
            };
            let [found, expected] = [&found, &expected].map(|text| text.split_whitespace().collect::<Vec<_>>());
            assert!(
                found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| same_value(a, b)),
                "{path:?}: {found:?}"
            );
            cases += 1;
        }
    }
    assert!(cases >= 3 * 28);
}

#[test]
fn a_bad_grid_is_named_with_its_line_and_column() {
    let cases = [
        ("2 3\nPHP\nPXP\n", "input line 3, column 2: `plain[1]` has the cell `X`, which is neither `H` nor `P`"),
        ("2 3\nPH\nPPP\n", "input line 2, column 3: `plain[0]` is too short: it has 2 of its 3 cells"),
        ("3 3\nPHP\nPPP\n", "input line 3, column 4: `plain[2]` is missing: the input ends here"),
    ];
    for (input, message) in cases {
        assert_eq!(SHIPPED.get("artillery").agreed(input), Err((3, message.into())));
    }
}
