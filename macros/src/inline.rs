//! Turns an inline spec's tokens back into text, with each token on the line and column it has in the Rust file.

use proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};

pub(crate) struct Text {
    pub text: String,
    /// Where each token starts in the text.
    spans: Vec<(usize, Span)>,
    line: usize,
    column: usize,
    /// Whether the last token is punctuation that is joined to the next.
    joined: bool,
    /// Whether the last token is punctuation that must not be.
    apart: bool,
}

/// Another macro wraps each fragment that it passes on. A lone token needs no wrapping.
pub(crate) fn without_invisible_groups(tokens: TokenStream) -> Vec<TokenTree> {
    let unwrap = |token: TokenTree| match &token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None && group.stream().into_iter().count() == 1 => {
            without_invisible_groups(group.stream())
        }
        _ => vec![token],
    };
    tokens.into_iter().flat_map(unwrap).collect()
}

impl Text {
    pub fn of(tokens: Vec<TokenTree>) -> Text {
        let mut text = Text { text: String::new(), spans: Vec::new(), line: 1, column: 1, joined: false, apart: false };
        text.tokens(tokens);
        text
    }

    pub fn span_at(&self, offset: usize) -> Span {
        let after = self.spans.partition_point(|&(start, _)| start <= offset);
        after.checked_sub(1).map_or_else(Span::call_site, |token| self.spans[token].1)
    }

    fn tokens(&mut self, tokens: Vec<TokenTree>) {
        let mut rest = &tokens[..];
        while let [token, later @ ..] = rest {
            rest = after_doc_comment(rest).unwrap_or_else(|| {
                self.token(token);
                later
            });
        }
    }

    fn token(&mut self, token: &TokenTree) {
        match token {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                };
                self.write(open, group.span_open());
                self.tokens(without_invisible_groups(group.stream()));
                self.write(close, group.span_close());
            }
            TokenTree::Punct(punct) => {
                self.write(&punct.to_string(), punct.span());
                self.joined = punct.spacing() == Spacing::Joint;
                self.apart = !self.joined;
            }
            other => self.write(&other.to_string(), other.span()),
        }
    }

    fn write(&mut self, token: &str, span: Span) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_operator = |c: char| "<>=!&|-.*/".contains(c);
        let would_merge =
            self.text.ends_with(is_word) && token.starts_with(is_word) || self.apart && token.starts_with(is_operator);
        if !self.joined {
            if span.line() > self.line {
                self.text.push_str(&"\n".repeat(span.line() - self.line));
                (self.line, self.column) = (span.line(), 1);
            }
            let spaces = span.column().saturating_sub(self.column).max(usize::from(would_merge && self.column > 1));
            self.text.push_str(&" ".repeat(spaces));
            self.column += spaces;
        }
        self.spans.push((self.text.len(), span));
        self.text.push_str(token);
        self.column += token.chars().count();
        (self.joined, self.apart) = (false, false);
    }
}

/// `///` and `//!` reach a macro as `#[doc = "..."]` and `#![doc = "..."]`.
fn after_doc_comment(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let is = |token: &TokenTree, mark: char| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
    let is_doc = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.stream().into_iter().next().is_some_and(|first| first.to_string() == "doc"));
    match tokens {
        [hash, doc, rest @ ..] if is(hash, '#') && is_doc(doc) => Some(rest),
        [hash, bang, doc, rest @ ..] if is(hash, '#') && is(bang, '!') && is_doc(doc) => Some(rest),
        _ => None,
    }
}
