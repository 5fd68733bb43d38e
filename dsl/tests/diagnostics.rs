//! Each mistaken spec gives one message, and the snapshots pin its place and its words.

use bitdp_dsl::{Diagnostic, Source};

fn only_diagnostic(source: &Source) -> Diagnostic {
    let mut found = bitdp_dsl::check(source).map_or_else(|errors| errors, |program| program.warnings().to_vec());
    assert_eq!(found.len(), 1, "{}\ngives {found:#?}", source.text());
    found.remove(0)
}

/// The message of each mistake, which stands on the line after `prelude`.
fn rendered(prelude: &str, mistakes: &[&str]) -> String {
    let render = |mistake: &&str| {
        let source = Source::new(&format!("{prelude}\n{mistake}"));
        only_diagnostic(&source).render(&source, "spec.bdp", false)
    };
    mistakes.iter().map(render).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn syntax() {
    let mistakes = [
        "let a = 1\noutput a;",
        "output n",
        "output n +;",
        "output n n;",
        "ouput n;",
        "output (n + 1;",
        "output [n, 1);",
        "output 0 < n < 9;",
        "output if n > 0 { 1 };",
        "output if n = 0 { 1 } else { 2 };",
        "input m 1..=9;",
        "let in = 3;",
        "let größe = 3;",
        "output ~n;",
        "output 12ab;",
        "output \"a\\qb\";",
        "output \"open;",
        "output n; /* open",
        "output sum(i for i 0..n);",
        "output sum(i for i in 0..n if i > 1);",
        "output n > 0 and n < 5;",
        "output n ** 2;",
        "let a: int = 3;",
        "state x: 0..n; transition x = 1;",
        "state x: 0..n; transition -> x += 1;",
    ];
    insta::assert_snapshot!(rendered("problem p; input n: 1..=9;", &mistakes));
}

#[test]
fn names_and_types() {
    let mistakes = [
        "let total = sise + 1; let twice = 2 * total; output twice;",
        "let a = b; let b = 1; output a;",
        "let size = 2; output size;",
        "output popcnt(size);",
        "output prodcut(x for x in xs);",
        "output xs[size / 2.0];",
        "table t[i: 0..size, j: 0..=i] = j; output t;",
        "input c: char; output c == \"a\";",
        "output 'ab';",
        "output fixed(size, 2) + 1;",
        "output size in xs == true;",
        "output with(xs, 0);",
        "output case;",
        "cases size; cases until end; output 1;",
        "cases until stop; output 1;",
        "output xs(0);",
        "fn f(a: int) = a; output f(1, 2);",
        "fn f(a: int) = if a == 0 { 1 } else { f(a - 1) }; output f(3);",
        "output sum(xs);",
        "output edge.form;",
        "output edge;",
        "input flag: boolean; output flag;",
        "output if size { 1 } else { 2 };",
        "output if size > 1 { xs } else { 2 };",
        "output size > 1 or size < 0;",
        "output sum(i for i in size);",
        "output xs[1.5];",
        "input a: int mod 7; input b: int mod 9; output a + b;",
        "input a: int mod 7; output a % 2;",
        "output size mod 2;",
        "let big = 10^9; output big;",
        "let unused = 1;",
    ];
    let prelude = "problem p; input size: 1..=9; input xs: [int; size]; input edge: { from: int, to: int };";
    insta::assert_snapshot!(rendered(prelude, &mistakes));
}

#[test]
fn widths_and_tables() {
    let mistakes = [
        "output a | b;",
        "output !bit(2);",
        "let rest = !bit(2); output popcount(rest);",
        "input c: bits(129); output c;",
        "input c: bits(n, \"..\"); output c;",
        "output subsets(a);",
        "table t[s: bits(n)] = 1; output t[b];",
        "table t[i: 0..n] = i; output t[0, 1];",
        "table t[i: 0..n, j: 0..n] = i; output t[0][1];",
        "table t[x: real] = 1; output t[0];",
        "table t[i: 0..n, j: 0..i] = 1; output t;",
        "table t[i: 0..n] = u[i]; let k = 1; table u[i: 0..n] = k; output t;",
        "table t[i: 0..n] = sum(x for x in t); output t;",
        "table t[i: 0..n] = [t[i - 1]]; output t;",
        "table t[i: 0..n] = if i == 0 { 1 } else { t[i - 1] + k }; table u[i: 0..n] = t[i]; output u;",
    ];
    insta::assert_snapshot!(rendered("problem p; input n: 1..=9; input a: bits(n); input b: bits(n + 1);", &mistakes));
}

#[test]
fn choices() {
    let mistakes = [
        "valid x[0];",
        "state row: bits(n); aggregate count;",
        "aggregate game;",
        "valid x; aggregate count;",
        "valid x[0, 1]; aggregate count;",
        "aggregate count; output x[0];",
        "table t[i: 0..2] = x[i]; aggregate count;",
        "let k = x[0] as int; choose y: 0..k; aggregate count;",
        "valid x[i] for i in 0..(x[0] as int); aggregate count;",
        "choose y[i: [1, 2]]: bool; aggregate count;",
        "choose y[i: 0..n]: int; aggregate count;",
        "choose y[i: 0..n]: bool; valid components(y) == 1; aggregate count;",
        "valid degree(x) == 1; aggregate count;",
        "valid conponents(x) == 1; aggregate count;",
        "let h = graph([1, 2], [[1, 2]]); aggregate count;",
        "aggregate count; output g;",
        "input late: int; aggregate count;",
        "weight 2; aggregate any;",
    ];
    insta::assert_snapshot!(rendered(
        "problem p; input n: 1..=9; let g = grid(n, n); choose x[e: edges(g)]: bool;",
        &mistakes
    ));
}

#[test]
fn paths() {
    let mistakes = [
        "steps n; transition -> rwo = 1; aggregate count;",
        "steps n; transition -> row = 1, row = 2; aggregate count;",
        "let free = !row; steps n; transition for i in free; aggregate count;",
        "transition where step < n; accept true; aggregate any;",
        "steps n; accept step == n; aggregate count;",
        "steps n; steps n + 1; aggregate count;",
        "steps n; transition;",
        "transition; aggregate count;",
        "steps n; aggregate game;",
        "transition weight 2; aggregate grundy;",
        "steps n; transition weight 0.5; aggregate count;",
        "steps n; transition weight 2 as (int mod 5); aggregate sum;",
        "steps n; aggregate min of sum;",
        "cases n; steps n; aggregate count;",
        "state name: word; steps n; aggregate count;",
        "steps n; aggregate cuont; output answer;",
        "steps n; aggregate min mod 7;",
        "steps n; aggregate count mod 0;",
        "steps n; output answer; aggregate count;",
        "state x: real; steps n; transition -> x = x + 1; aggregate count;",
        "state at: 1..=n; steps n; aggregate count;",
        "steps n; aggregate count; input late: int; output late;",
        "steps n; transition; weight 2; aggregate count;",
    ];
    insta::assert_snapshot!(rendered("problem p; input n: 1..=9; state row: bits(n);", &mistakes));
}

#[test]
fn the_problem_statement() {
    insta::assert_snapshot!(rendered("// A spec.", &["", "output 1;", "let a = 1; problem p; output a;"]));
}

#[test]
fn limits() {
    let numbered = |count: usize, text: &str| (0..count).map(|i| text.replace('#', &i.to_string())).collect::<String>();
    let mistakes = [
        format!("output {}1{};", "(".repeat(65), ")".repeat(65)),
        format!("output 1{};", " + 1".repeat(300)),
        format!("output {}true;", "!".repeat(100_000)),
        format!("output sum(1{});", " for i in 0..1".repeat(33)),
        format!("let {} = 1;", "a".repeat(201)),
        format!("{} steps 0; aggregate count;", numbered(40, "state s#: 0..2;\n")),
        format!("{} output 1;", numbered(260, "table t#[i: 0..2] = i;\n")),
        "output 1;\n".repeat(5000),
        " ".repeat(1 << 20),
        "input n: 0..=pow(10, 19729); output n;".into(),
        "input n: 0..1 << 9999999999; output n;".into(),
    ];
    // These lines are too long to show.
    let brief = |mistake: &String| {
        let source = Source::new(&format!("problem p;\n{mistake}"));
        let diagnostic = only_diagnostic(&source);
        let at = source.at(diagnostic.span);
        format!("{}:{}: {}", at.0, at.1, diagnostic.message)
    };
    insta::assert_snapshot!(mistakes.iter().map(brief).collect::<Vec<_>>().join("\n"));
}

#[test]
fn parsing_goes_on_at_the_next_statement() {
    let lines = |text: &str| {
        let source = Source::new(text);
        Vec::from_iter(bitdp_dsl::check(&source).err().unwrap().iter().map(|mistake| source.at(mistake.span).0))
    };
    assert_eq!(lines("problem p;\nlet a = 1 +;\nlet b = a;\nlet c = (2;\noutput b c;"), [2, 4, 5]);
    assert_eq!(lines("problem p;\nlet a = 1\nlet b = [a; 2 3];\noutput b;"), [2, 3]);
    assert_eq!(lines("problem p; // a; let\nlet a = nope;\noutput a +;"), [2, 3]);
    // None of these is a mistake of its own: a table, `step`, and the aggregate are missing only for now.
    assert_eq!(lines("problem p;\ntable t[i: 0..2] = u[i];\ntable u[i: 0..2] = ;\noutput t;"), [3]);
    assert_eq!(lines("problem p;\nstate a: 0..9;\ntransition -> a = step;\nsteps ;\naggregate;"), [4, 5]);
    assert_eq!(lines(&format!("problem p;{}", "output ;".repeat(99))).len(), 20);
}
