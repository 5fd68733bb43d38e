//! Prints tokens with only the spaces that keep them apart.

use super::mentions::is_punct;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Lines end at the first `;` or `}` past this length, since judges' pages and editors choke on very long ones.
const LINE: usize = 800;

/// Pairs of marks that would read as one token or as a comment. Rust takes `>>` and `||` apart where it must.
const GLUED: &str = "&& << <- <= >= == != => -> += -= *= /= %= ^= &= |= :: .. .= // /* */";

#[derive(Default)]
struct Printer {
    text: String,
    line_start: usize,
    /// Whether the last mark belongs with the next.
    is_joint: bool,
}

impl Printer {
    fn push(&mut self, piece: &str) {
        if let (Some(last), Some(next)) = (self.text.chars().next_back(), piece.chars().next()) {
            let is_word = |letter: char| letter.is_alphanumeric() || "_\"'#".contains(letter);
            let would_glue =
                is_word(last) && is_word(next) || GLUED.split(' ').any(|pair| pair.chars().eq([last, next]));
            if would_glue && !self.is_joint {
                self.text.push(' ');
            }
        }
        // Only before a word is `1.` not a real.
        if piece == "$"
            && self.text.strip_suffix('.').is_some_and(|before| before.ends_with(|last: char| last.is_ascii_digit()))
        {
            self.text.insert(self.text.len() - 1, ' ');
        }
        self.text += piece;
        self.is_joint = false;
        if matches!(piece, ";" | "}") && self.text.len() - self.line_start > LINE {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn print(&mut self, code: TokenStream) {
        let tokens = Vec::from_iter(code);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => ("", ""),
                    };
                    self.push(open);
                    self.print(group.stream());
                    // In round brackets that are not a call's, a last comma may be what makes a tuple.
                    let is_call =
                        tokens[..at].last().is_some_and(|name| syn::parse2::<syn::Ident>(name.clone().into()).is_ok())
                            && !['\'', '$'].iter().any(|mark| is_punct(tokens[..at].iter().nth_back(1), *mark));
                    if (close != ")" || is_call) && self.text.ends_with(',') {
                        self.text.pop();
                    }
                    self.push(close);
                }
                TokenTree::Punct(mark) => {
                    self.push(&mark.to_string());
                    self.is_joint = mark.spacing() == Spacing::Joint;
                }
                TokenTree::Literal(number) if number.to_string().starts_with("0x") => {
                    self.push(&number.to_string().replace('_', ""))
                }
                TokenTree::Literal(number) if number.to_string().ends_with(".0") && may_end_in_point(&tokens, at) => {
                    self.push(number.to_string().trim_end_matches('0'))
                }
                word => self.push(&word.to_string()),
            }
        }
    }
}

/// Whether the literal here is no pair of fields, as in `x.1.0`, and is not followed by a word or a further point.
fn may_end_in_point(tokens: &[TokenTree], at: usize) -> bool {
    let is_operator = |next: &TokenTree| matches!(next, TokenTree::Punct(mark) if ",;+-*/<>".contains(mark.as_char()));
    !is_punct(tokens[..at].last(), '.') && tokens.get(at + 1).is_none_or(is_operator)
}

pub fn minify(code: TokenStream) -> String {
    let mut printer = Printer::default();
    printer.print(code);
    printer.text.trim_end().into()
}

#[test]
fn a_whole_real_loses_its_zero_only_where_it_stays_a_real() {
    let code = "f(10.0, 2.0 * x.1.0, 3.0.max(4.0), 5.0 as u8, 6.0..7.0, \"8.0\")".parse().unwrap();
    assert_eq!(minify(code), "f(10.,2.*x.1.0,3.0.max(4.),5.0 as u8,6.0..7.0,\"8.0\")");
}
