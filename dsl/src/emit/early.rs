//! Table reads that are made, or begun, ahead of the code that uses them.

use super::Emitter;
use crate::ir::{Expr, Op, VarId};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

impl Emitter<'_> {
    /// Makes the reads of finished tables that a fold does not change before its loops, which `write` gives.
    /// One that fails declines only if the fold uses it.
    pub(super) fn reading_early(&self, fold: &Expr, write: impl FnOnce() -> TokenStream) -> TokenStream {
        self.reading(fold, &|table| self.is_fast() && !self.is_filling(table), write)
    }

    /// Makes each read of an expression once, however often a function that was written out repeats it.
    pub(super) fn reading_once(&self, expr: &Expr, write: impl FnOnce() -> TokenStream) -> TokenStream {
        self.reading(expr, &|_| true, write)
    }

    /// For a loop over a list: statements that start to fetch the entries that `body` will read for an item, where
    /// that item alone gives a table's one index. Such reads fall anywhere, and each would wait for memory.
    pub(super) fn foreseen(&self, item: VarId, body: &Expr) -> TokenStream {
        let is_costly = |expr: &Expr| matches!(expr.op, Op::Entry(_) | Op::Entries(_) | Op::Call(_) | Op::Fold(_));
        let (mut inner, mut indices) = (Vec::new(), BTreeMap::new());
        body.visit(&mut |expr| {
            inner.extend(expr.binds());
            if let (Op::Entry(table), [index]) = (&expr.op, &expr.args[..])
                && !self.is_fast()
                && !self.is_filling(*table)
                && index.uses(&|var| var == item)
                && !index.uses(&|var| inner.contains(&var))
                && index.find(&is_costly).is_none()
            {
                indices.insert(expr.key(), (&self.names.tables[*table], self.narrow_index(index)));
            }
        });
        indices.values().map(|(table, index)| quote!(rt::attempt(|| Ok(#table.foresee(#index)));)).collect()
    }

    fn reading(
        &self,
        whole: &Expr,
        wanted: &dyn Fn(usize) -> bool,
        write: impl FnOnce() -> TokenStream,
    ) -> TokenStream {
        let (outer, mut inner, mut reads) = (self.early.borrow().len(), Vec::new(), TokenStream::new());
        whole.visit(&mut |expr| {
            inner.extend(expr.binds());
            let steady =
                matches!(expr.op, Op::Entry(table) if wanted(table)) && !expr.uses(&|var| inner.contains(&var));
            if steady && self.early.borrow().iter().all(|early| early.0 != expr.key()) {
                let (name, value) = (self.names.fresh("early"), self.value(expr));
                reads.extend(match whole.op {
                    Op::Fold(_) => quote!(let #name = rt::attempt(#[inline(always)] || Ok(#value));),
                    _ => quote!(let #name = Some(#value);),
                });
                self.early.borrow_mut().push((expr.key(), name));
            }
        });
        let code = write();
        self.early.borrow_mut().truncate(outer);
        if reads.is_empty() { code } else { quote!({ #reads #code }) }
    }
}
