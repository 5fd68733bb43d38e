//! What each name stands for.

use crate::diagnostic::{Checked, Span};
use crate::ir::{Expr, VarId};
use crate::syntax::ast::Name;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(super) enum Binding {
    Var(VarId),
    Function(usize),
    Table(usize),
    Choice(usize),
    /// A `let` that reads choices, as the function that it has become.
    OfChoices(usize),
    /// A `let` such as `!bit(0)`, which has a value only where it is given a width.
    Unsized(Expr),
    /// A name whose own statement has a mistake.
    Broken,
}

#[derive(Default)]
pub(super) struct Scope {
    globals: BTreeMap<String, Binding>,
    pub locals: Vec<(String, VarId)>,
    /// Where each name is defined, and where each local one is read.
    pub definitions: Vec<(Span, Binding)>,
    pub reads: Vec<(VarId, Span)>,
    /// `step`, `case` and `answer` where they exist. The spec's own names hide them.
    pub step: Option<VarId>,
    pub case: Option<VarId>,
    pub answer: Option<Binding>,
    pub sees_state: bool,
    pub sees_choices: bool,
    /// Whether some type so far is `big`.
    pub names_big: bool,
    /// The variables of the folds that decode a list.
    pub decoding: BTreeMap<VarId, bitdp_runtime::Coding>,
    /// The `let`s whose `!` or `<<` would stay inside a width, were they given one.
    pub width_dependent: BTreeSet<VarId>,
}

impl Scope {
    pub fn declare(&mut self, name: &Name, binding: Binding) -> Checked<()> {
        if self.globals.contains_key(&name.text) {
            return Err(name.span.error(format!("`{}` is already defined", name.text)));
        }
        self.definitions.push((name.span, binding.clone()));
        self.globals.insert(name.text.clone(), binding);
        Ok(())
    }

    pub fn global(&self, name: &str) -> Option<Binding> {
        self.globals.get(name).cloned()
    }

    pub fn lookup(&self, name: &str) -> Option<Binding> {
        let local = self.locals.iter().rfind(|(local, _)| local == name).map(|&(_, var)| Binding::Var(var));
        local.or_else(|| self.global(name)).or_else(|| match name {
            "step" => self.step.map(Binding::Var),
            "case" => self.case.map(Binding::Var),
            "answer" => self.answer.clone(),
            _ => None,
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = [self.step.map(|_| "step"), self.answer.as_ref().map(|_| "answer"), Some("none")];
        let own = self.locals.iter().map(|(name, _)| name).chain(self.globals.keys());
        // Suggestions cost time for each name, so a huge spec gets them from its first names only.
        own.map(String::as_str).take(1000).chain(built_in.into_iter().flatten())
    }

    pub fn leave_statement(&mut self) {
        self.locals.clear();
        (self.step, self.sees_state, self.sees_choices) = (None, false, false);
    }
}
