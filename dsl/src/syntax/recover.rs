//! Goes on after a mistake in the syntax: its statement is blanked, and the text is parsed again.

use super::ast::Statement;
use super::{STATEMENTS, statements};
use crate::diagnostic::{Diagnostic, Span};

const MAX_MISTAKES: usize = 20;

#[derive(Default)]
pub(crate) struct Parsed {
    pub statements: Vec<Statement>,
    /// Each with the text that was left out for it.
    pub mistakes: Vec<(Diagnostic, Span)>,
}

/// Where statements seem to start: at their words, after a `;` or in the first column. Brackets may not match here.
fn starts(text: &str) -> Vec<usize> {
    let (mut starts, mut offset, mut is_closed) = (Vec::new(), 0, true);
    for line in text.split_inclusive('\n') {
        let mut column = 0;
        for piece in line.split("//").next().unwrap_or(line).split_inclusive(';') {
            let code = piece.trim_start();
            let code =
                code.strip_prefix("/*").and_then(|rest| rest.split_once("*/")).map_or(code, |own| own.1.trim_start());
            let (word, indent) =
                (code.split(|c: char| !c.is_alphanumeric() && c != '_').next(), piece.len() - code.len());
            if (is_closed || column + indent == 0) && word.is_some_and(|word| STATEMENTS.contains(&word)) {
                starts.push(offset + column + indent);
            }
            (is_closed, column) = (if code.is_empty() { is_closed } else { code.ends_with(';') }, column + piece.len());
        }
        offset += line.len();
    }
    starts
}

pub(crate) fn parse(text: &str) -> Parsed {
    let (mut parsed, mut text) = (Parsed::default(), text.to_string());
    while parsed.mistakes.len() < MAX_MISTAKES {
        let mistake = match statements(&text) {
            Ok(statements) => return Parsed { statements, ..parsed },
            Err(mistake) => mistake,
        };
        let (starts, at) = (starts(&text), mistake.span.start);
        let next = starts.partition_point(|&start| start <= at);
        let left_out = Span {
            start: starts[..next].last().map_or(0, |&own| own),
            end: starts.get(next).map_or(text.len(), |&own| own),
        };
        let is_last = mistake.is_last;
        let blanks: String =
            text[left_out.start..left_out.end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(left_out.start..left_out.end, &blanks);
        parsed.mistakes.push((mistake, left_out));
        if is_last {
            break;
        }
    }
    parsed
}
