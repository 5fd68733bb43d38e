//! Table reads and calls that are made, or begun, ahead of the code that uses them.

use super::Emitter;
use crate::ir::{Expr, Op, VarId};
use proc_macro2::{Ident, TokenStream};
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

    /// Makes the calls of an `if`'s condition first, if it surely makes them and the `if` repeats them.
    pub(super) fn calling_once(&self, choice: &Expr, write: impl FnOnce() -> TokenStream) -> TokenStream {
        let (outer, mut first, mut repeats) = (self.early.borrow().len(), &choice.args[0], 0);
        while matches!(first.op, Op::Binary(_) | Op::Not | Op::Convert) {
            first = &first.args[0];
        }
        if matches!(first.op, Op::Call(_)) && first.ty.is_plain() && self.made_early(first).is_none() {
            choice.visit(&mut |expr| repeats += usize::from(expr.op == first.op && expr.key() == first.key()));
        }
        if repeats < 2 {
            return write();
        }
        let (name, value) = (self.names.fresh("early"), self.value(first));
        self.early.borrow_mut().push((first.key(), name.clone()));
        let code = write();
        self.early.borrow_mut().truncate(outer);
        quote!({ let #name = #value; #code })
    }

    pub(super) fn made_early(&self, expr: &Expr) -> Option<Ident> {
        self.early.borrow().iter().find(|early| early.0 == expr.key()).map(|early| early.1.clone())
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
            if steady && self.made_early(expr).is_none() {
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
