//! Turns the parser's list of rules that it expected into a sentence.

use super::Rule;
use crate::diagnostic::{Diagnostic, Span};
use pest::error::{Error, ErrorVariant, InputLocation};

pub(crate) const STATEMENTS: [&str; 16] = [
    "problem",
    "input",
    "cases",
    "let",
    "fn",
    "table",
    "choose",
    "state",
    "valid",
    "weight",
    "steps",
    "start",
    "transition",
    "accept",
    "aggregate",
    "output",
];

/// How a fixed word or a punctuation mark is written. Words that open a statement give an empty text.
pub(super) fn spelling(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        word_problem | word_input | word_let | word_fn | word_table | word_state | word_valid | word_steps => "",
        word_start | word_transition | word_accept | word_aggregate | word_output | word_cases | word_choose => "",
        word_of => "of",
        word_for => "for",
        word_in => "in",
        word_where => "where",
        word_weight => "weight",
        word_if => "if",
        word_else => "else",
        word_until => "until",
        semicolon => ";",
        colon => ":",
        comma => ",",
        equals => "=",
        arrow => "->",
        open_round => "(",
        close_round => ")",
        open_square => "[",
        close_square => "]",
        open_curly => "{",
        close_curly => "}",
        _ => return None,
    })
}

pub(super) fn explain(error: &Error<Rule>, code: &str) -> Diagnostic {
    let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
    let rest = &code[start..];
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or("");
    let token = &rest[..word.len().max(rest.chars().next().map_or(0, char::len_utf8))];
    let found = if token.is_empty() { "the end of the spec".into() } else { format!("`{}`", token.escape_debug()) };
    let here = Span { start, end: start + token.len() };
    let ErrorVariant::ParsingError { positives: expected, .. } = &error.variant else {
        return here.error("the spec is nested too deeply to parse");
    };
    let wants = |rule| expected.contains(&rule);
    let previous = code[..start].trim_end().len();
    if wants(Rule::semicolon) && (token.is_empty() || STATEMENTS.contains(&token)) {
        return Span { start: previous, end: previous }.error(format!("expected `;` before {found}"));
    }
    if wants(Rule::problem) || wants(Rule::word_problem) {
        let error = here.error(format!("expected a statement, found {found}"));
        return error
            .hint(format!("a statement starts with one of: {}", STATEMENTS.join(", ")))
            .suggest(token, STATEMENTS);
    }
    let starts_operand = wants(Rule::expr) || wants(Rule::integer);
    let mut options: Vec<String> = match () {
        () if starts_operand => vec!["an expression".into()],
        () if wants(Rule::name) || wants(Rule::typed) || wants(Rule::assignment) => vec!["a name".into()],
        () if wants(Rule::term) => vec!["an operator".into()],
        () => Vec::new(),
    };
    let follows_operand = |text: &&str| !(text.is_empty() || wants(Rule::term) && matches!(*text, "(" | "[" | "in"));
    let marks = expected.iter().filter(|_| !starts_operand).filter_map(|&rule| spelling(rule)).filter(follows_operand);
    options.extend(marks.map(|text| format!("`{text}`")));
    let error = here.error(format!("expected {}, found {found}", options.join(" or ")));
    match token {
        "=" if wants(Rule::term) => error.hint("`==` compares; assignments come after `->`"),
        "if" | "else" | "for" | "in" | "where" | "as" | "or" | "true" | "false"
            if wants(Rule::name) && !starts_operand =>
        {
            error.hint(format!("`{token}` is a reserved word"))
        }
        "+" | "-" | "*" | "|" | "&" | "^" if wants(Rule::equals) && rest[1..].starts_with('=') => {
            error.hint(format!("write it out, as in `x = x {token} y`"))
        }
        "~" => error.hint("the complement of a mask is `!`"),
        _ if !token.is_ascii() => error.hint("names and operators are written in ASCII"),
        _ => error,
    }
}
