//! The names that a spec defines, as an editor shows them.

use super::Checker;
use super::scope::Binding;
use crate::diagnostic::Span;
use crate::editor::{Symbol, SymbolKind};
use crate::ir::{Role, Type, VarId};
use bitdp_runtime::Coding;
use std::collections::BTreeMap;

impl Checker<'_> {
    fn type_of(&self, var: VarId) -> String {
        match self.spec.var(var).coding {
            Some(Coding::Bool) if matches!(self.spec.var(var).ty, Type::Int) => self.describe(&Type::Bool),
            Some(Coding::Char) if matches!(self.spec.var(var).ty, Type::Int) => self.describe(&Type::Char),
            _ => self.describe(&self.spec.var(var).ty),
        }
    }

    pub(super) fn symbols(&self) -> Vec<Symbol> {
        let mut reads = BTreeMap::<VarId, Vec<Span>>::new();
        self.scope.reads.iter().for_each(|&(var, span)| reads.entry(var).or_default().push(span));
        let is_field = |var| self.spec.records.iter().flat_map(|record| &record.fields).any(|field| field.var == var);
        let symbol = |(span, binding): &(Span, Binding)| {
            let (kind, about) = match *binding {
                Binding::Var(var) if self.spec.var(var).role != Role::Local => (SymbolKind::Value, self.type_of(var)),
                Binding::Var(var) if is_field(var) => (SymbolKind::Field, self.type_of(var)),
                Binding::Var(var) => (SymbolKind::Local, self.type_of(var)),
                Binding::Function(own) => {
                    let gives = self.spec.functions.get(own).map_or(&Type::Unknown, |own| &own.body.ty);
                    (SymbolKind::Function, format!("a function that gives {}", self.describe(gives)))
                }
                Binding::Table(own) => {
                    (SymbolKind::Value, format!("a table, each entry {}", self.describe(&self.table_type(own))))
                }
                Binding::Choice(own) => {
                    (SymbolKind::Value, format!("a choice, each unknown {}", self.type_of(self.spec.choices[own].var)))
                }
                Binding::OfChoices(own) => (
                    SymbolKind::Value,
                    format!("{}, from the choices", self.describe(&self.spec.functions[own].body.ty)),
                ),
                Binding::Unsized(_) => (SymbolKind::Value, "a mask that takes a width at each use".into()),
                Binding::Broken => (SymbolKind::Value, "of no type, since its statement has a mistake".into()),
            };
            let reads =
                if let Binding::Var(var) = binding { reads.remove(var).unwrap_or_default() } else { Vec::new() };
            Symbol { span: *span, kind, about, reads }
        };
        self.scope.definitions.iter().map(symbol).collect()
    }
}

#[cfg(test)]
#[test]
fn every_built_in_has_its_line() {
    let (functions, folds) = (super::calls::FUNCTIONS.map(|own| own.0), super::folds::FOLDS.map(|own| own.0));
    for name in
        [&functions[..], &folds, &super::graphs::OF_GRAPHS.map(|own| own.0), &crate::syntax::STATEMENTS].concat()
    {
        assert!(crate::editor::BUILT_INS.iter().any(|own| own.0.split(['(', ' ']).next() == Some(name)), "{name}");
    }
}
