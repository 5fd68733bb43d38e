//! Mistakes in a spec, each tied to a range of its text.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A range of bytes in the spec's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: true, span: self, message: message.into(), hint: None, is_last: false }
    }

    pub(crate) fn last_error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_last: true, ..self.error(message) }
    }

    pub(crate) fn warning(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: false, ..self.error(message) }
    }
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// Whether what follows it could only repeat it, as after a broken limit or a comment that is never closed.
    pub(crate) is_last: bool,
}

pub(crate) type Checked<T> = Result<T, Diagnostic>;

impl Diagnostic {
    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    /// Suggests the candidate that is nearest to a misspelt name, if one is near.
    pub(crate) fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let distance = |candidate: &str| strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase());
        let similar = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= 3);
        match similar.map(|candidate| (distance(candidate), candidate)).min() {
            Some((distance, near)) if distance <= name.len().div_ceil(3) && distance < name.len() => {
                self.hint(format!("did you mean `{near}`?"))
            }
            _ => self,
        }
    }

    /// The message with its source line, a caret and its hint.
    pub fn render(&self, source: &Source, path: &str, colour: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let marked = AnnotationKind::Primary.span(self.span.start..self.span.end);
        let snippet = Snippet::source(source.text()).path(path).annotation(marked);
        let hints = self.hint.iter().map(|hint| Level::HELP.message(hint));
        let report = [level.primary_title(&self.message).element(snippet).elements(hints)];
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&report)
    }
}

/// A spec's text, without a byte-order mark and with every line ending in LF.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: &str) -> Source {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Source { text, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a span starts. Lines and columns count from 1.
    pub fn at(&self, span: Span) -> bitdp_runtime::At {
        let (line, before) = self.line_before(span.start);
        bitdp_runtime::At(line as u32 + 1, before.chars().count() as u32 + 1)
    }

    /// The line of a place, and the text before it there. Lines count from 0.
    pub fn line_before(&self, place: usize) -> (usize, &str) {
        let line = self.line_starts.partition_point(|&start| start <= place) - 1;
        (line, &self.text[self.line_starts[line]..place])
    }

    /// Where a line starts, and its text. One past the last is empty.
    pub fn line(&self, line: usize) -> (usize, &str) {
        let start = self.line_starts.get(line).map_or(self.text.len(), |&start| start);
        (start, self.text[start..].split('\n').next().unwrap_or_default())
    }

    /// The text of a span, on one line.
    pub(crate) fn quote(&self, span: Span) -> String {
        let lines = self.text[span.start..span.end].lines().map(|line| line.split("//").next().unwrap_or(line));
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}
