//! A spec that is open in an editor, and the answers about it in the language server protocol.

use bitdp_dsl::editor::{BUILT_INS, Survey, SymbolKind};
use bitdp_dsl::{Source, Span};
use serde_json::{Value, json};

/// The protocol's severities, and its kinds of completion.
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;
const FUNCTION: u8 = 3;
const FIELD: u8 = 5;
const VARIABLE: u8 = 6;
const KEYWORD: u8 = 14;

pub struct Document(Survey);

fn name_in(usage: &str) -> &str {
    usage.split(['(', ' ']).next().unwrap_or(usage)
}

impl Document {
    pub fn new(text: &str) -> Document {
        Document(Survey::of(Source::new(text)))
    }

    /// Columns count UTF-16 units.
    fn position(&self, place: usize) -> Value {
        let (line, before) = self.0.source.line_before(place);
        json!({ "line": line, "character": before.encode_utf16().count() })
    }

    fn place(&self, position: &Value) -> Option<usize> {
        let ((start, line), mut left) =
            (self.0.source.line(position["line"].as_u64()? as usize), position["character"].as_u64()?);
        let before = line.chars().map_while(|letter| {
            left = left.checked_sub(letter.len_utf16() as u64)?;
            Some(letter.len_utf8())
        });
        Some(start + before.sum::<usize>())
    }

    fn range(&self, span: Span) -> Value {
        json!({ "start": self.position(span.start), "end": self.position(span.end) })
    }

    fn word(&self, request: &Value) -> Option<Span> {
        Some(self.0.word_at(self.place(&request["position"])?))
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        let marked = |span, severity, message| json!({ "range": self.range(span), "severity": severity, "source": "bitdp", "message": message });
        let mistakes = self.0.diagnostics.iter().map(|own| {
            let message = own.hint.iter().fold(own.message.clone(), |message, hint| format!("{message}\nhelp: {hint}"));
            marked(own.span, if own.is_error { ERROR } else { WARNING }, message)
        });
        let obstacles = self.0.plan.iter().flat_map(|plan| &plan.obstacles);
        mistakes
            .chain(obstacles.map(|(span, reason)| marked(*span, INFORMATION, format!("the plan is {reason}"))))
            .collect()
    }

    /// As plain text, since it quotes the spec.
    pub fn hover(&self, request: &Value) -> Option<Value> {
        let word = self.word(request)?;
        let (name, plan) = (
            self.0.text(word),
            self.0.plan.as_ref().filter(|plan| (plan.span.start..plan.span.end).contains(&word.start)),
        );
        let own = self.0.symbol(word).map(|symbol| format!("{name}: {}", symbol.about));
        let built_in = || {
            BUILT_INS.iter().find(|own| name_in(own.0) == name).map(|(usage, meaning)| format!("{usage}\n{meaning}"))
        };
        let text = own.or_else(|| plan.map(|plan| plan.explanation.clone())).or_else(built_in)?;
        Some(json!({ "contents": { "kind": "plaintext", "value": text }, "range": self.range(word) }))
    }

    pub fn definition(&self, request: &Value) -> Option<Value> {
        let symbol = self.0.symbol(self.word(request)?)?;
        Some(json!({ "uri": request["textDocument"]["uri"], "range": self.range(symbol.span) }))
    }

    pub fn completions(&self, request: &Value) -> Option<Value> {
        let word = self.word(request)?;
        let own = self.0.symbols.iter().filter(|own| own.kind != SymbolKind::Local).map(|own| {
            let kind = match own.kind {
                SymbolKind::Function => FUNCTION,
                SymbolKind::Field => FIELD,
                SymbolKind::Value | SymbolKind::Local => VARIABLE,
            };
            (self.0.text(own.span), kind, &own.about[..])
        });
        let locals = self.0.locals_at(word.start).into_iter().map(|name| (name, VARIABLE, ""));
        let built_ins = BUILT_INS
            .iter()
            .map(|&(usage, meaning)| (name_in(usage), if usage.ends_with(')') { FUNCTION } else { KEYWORD }, meaning));
        let mut seen = std::collections::HashSet::new();
        let fitting = own
            .chain(locals)
            .chain(built_ins)
            .filter(|item| (item.1 == FIELD) == self.0.is_field(word) && seen.insert(item.0));
        Some(fitting.map(|(label, kind, detail)| json!({ "label": label, "kind": kind, "detail": detail })).collect())
    }

    pub fn hints(&self, request: &Value) -> Option<Value> {
        let (plan, range) = (self.0.plan.as_ref()?, &request["range"]);
        let (start, line) = self.0.source.line(self.0.source.line_before(plan.span.end).0);
        let label = format!("plan: {}", plan.names.join(", "));
        let hint = json!({ "position": self.position(start + line.len()), "label": label, "tooltip": plan.explanation, "paddingLeft": true });
        (self.place(&range["start"])? <= start + line.len() && start <= self.place(&range["end"])?)
            .then(|| json!([hint]))
    }
}
