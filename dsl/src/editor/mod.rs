//! What an editor shows of a spec, which may have mistakes.

mod built_ins;

pub use built_ins::BUILT_INS;

use crate::{Diagnostic, Program, Source, Span, check, on_deep_stack, syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Value,
    Function,
    Field,
    /// A loop's variable, a parameter or an index.
    Local,
}

pub struct Symbol {
    /// Its name, where it is defined.
    pub span: Span,
    pub kind: SymbolKind,
    /// Its type, in words.
    pub about: String,
    /// For a local one. The others are known by their names.
    pub(crate) reads: Vec<Span>,
}

pub struct PlanHint {
    /// The `aggregate` statement, or else the first table's name.
    pub span: Span,
    pub names: Vec<&'static str>,
    pub explanation: String,
    /// What stands in the way of a faster plan.
    pub obstacles: Vec<(Span, String)>,
}

pub struct Survey {
    pub source: Source,
    pub diagnostics: Vec<Diagnostic>,
    pub symbols: Vec<Symbol>,
    pub plan: Option<PlanHint>,
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Survey {
    pub fn of(source: Source) -> Survey {
        on_deep_stack(|| {
            let (parsed, mut symbols) = (syntax::parse(source.text()), Vec::new());
            let outcome = check::check(&parsed, &source, Some(&mut symbols));
            let diagnostics = outcome.diagnostics.clone();
            let table = parsed.statements.iter().find_map(|own| {
                if let syntax::ast::Form::Table(table) = &own.form { Some(table.name.span) } else { None }
            });
            let plan = Program::of(&source, outcome).ok().and_then(|program| {
                let (span, kernel) = (program.spec.aggregate().map(|own| own.2).or(table)?, program.plan());
                Some(PlanHint {
                    span,
                    names: kernel.plan_names(),
                    explanation: kernel.explain(),
                    obstacles: kernel.plan.obstacles(),
                })
            });
            Survey { source, diagnostics, symbols, plan }
        })
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source.text()[span.start..span.end]
    }

    /// The name that a place is in or just after, which may be empty.
    pub fn word_at(&self, place: usize) -> Span {
        let (before, after) = self.source.text().split_at(place);
        Span {
            start: before.trim_end_matches(is_in_name).len(),
            end: place + after.len() - after.trim_start_matches(is_in_name).len(),
        }
    }

    /// Whether a word follows a record and its dot.
    pub fn is_field(&self, word: Span) -> bool {
        let before = &self.source.text()[..word.start];
        before.ends_with('.') && !before.ends_with("..")
    }

    pub fn symbol(&self, word: Span) -> Option<&Symbol> {
        let kinds =
            if self.is_field(word) { &[SymbolKind::Field][..] } else { &[SymbolKind::Value, SymbolKind::Function] };
        let by_name =
            || self.symbols.iter().find(|own| kinds.contains(&own.kind) && self.text(own.span) == self.text(word));
        self.symbols.iter().find(|own| own.span == word || own.reads.contains(&word)).or_else(by_name)
    }

    /// The variables of the statement around a place. They are read from its words, since it is being typed.
    pub fn locals_at(&self, place: usize) -> Vec<&str> {
        let (before, after) = self.source.text().split_at(place);
        let (start, end) = (before.rfind(";\n").unwrap_or(0), place + after.find(";\n").unwrap_or(after.len()));
        let words = self.source.text()[start..end]
            .split_inclusive(|letter| !is_in_name(letter))
            .filter(|word| !word.trim().is_empty());
        let pairs = words.clone().zip(words.skip(1));
        let bound = pairs.filter(|(before, word)| ["for", "let"].contains(&before.trim()) || word.ends_with(':'));
        bound
            .map(|(_, word)| word.trim_end_matches(|letter| !is_in_name(letter)))
            .filter(|name| !name.is_empty())
            .collect()
    }
}
