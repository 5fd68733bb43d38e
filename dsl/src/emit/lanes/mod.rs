//! A definition as vector code: a batch of entries that differ in one index goes through it together.
//!
//! What does not depend on that index is ordinary code, run once for the batch. The rest becomes loops over the lanes
//! with no branch in them, which Rust's compiler turns into vector instructions: both sides of an `if` are computed,
//! and a fold's loop goes outside the lanes' with a row of totals. What has no such form is computed lane by lane.

mod folds;
mod reads;
mod scalars;
mod sharing;
mod values;

use super::{Emitter, number, whole};
use crate::analyse::stages::{cell_count, varies_in_batch};
use crate::ir::{Declared, Expr, Type, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

/// Code for one lane's value. It has no effect but on `checks`, so it may be written into several loops.
#[derive(Clone)]
struct Value {
    /// For a type that may be `none`.
    present: Option<TokenStream>,
    parts: Vec<TokenStream>,
}

impl Value {
    fn plain(part: TokenStream) -> Value {
        Value { present: None, parts: vec![part] }
    }

    fn is_present(&self) -> TokenStream {
        self.present.clone().unwrap_or(quote!(true))
    }
}

/// A block of the generated code.
#[derive(Default)]
struct Scope {
    code: TokenStream,
    /// If the block is the body of a loop, its variable.
    looping: Option<VarId>,
    /// The rows that hold table reads, by the key of the read.
    reads: BTreeMap<String, Vec<Ident>>,
}

struct Batch<'a> {
    emitter: &'a Emitter<'a>,
    /// The index that differs from lane to lane.
    along: &'a Declared,
    scopes: Vec<Scope>,
    /// Whether the lane would evaluate the expression in hand.
    on: TokenStream,
    /// Values that every lane that is on has computed, by key.
    known: Vec<(String, Value)>,
    shared: Vec<TokenStream>,
}

impl Emitter<'_> {
    /// The closure that computes a batch of a table's entries and stores them from `plane` on.
    pub(super) fn batch(&self, indices: &[Declared], along: usize, body: &Expr, plane: usize) -> TokenStream {
        self.in_lanes(indices, along, &[body], |rows| {
            let (rows, planes) = (&rows[0], (plane..).map(number));
            quote!(#(lanes.store(#planes, &#rows)?;)* Ok(()))
        })
    }

    /// A closure that computes some values in each lane. `finish` is given the rows of cells that hold each.
    pub(super) fn in_lanes(
        &self,
        indices: &[Declared],
        along: usize,
        values: &[&Expr],
        finish: impl FnOnce(&[Vec<Ident>]) -> TokenStream,
    ) -> TokenStream {
        let mut batch = Batch {
            emitter: self,
            along: &indices[along],
            scopes: vec![Scope::default()],
            on: quote!(true),
            known: Vec::new(),
            shared: Vec::new(),
        };
        let bind = self.bind_indices(indices, &quote!(lanes.indices()));
        let in_rows = |expr: &&Expr| {
            let (value, rows) = (batch.lower(expr), batch.declare(&expr.ty, 0));
            let cells = batch.encode(&value, &expr.ty, true);
            batch.each_lane(quote!(#(#rows.0[lane] = #cells;)*));
            rows
        };
        let (finish, code) = (finish(&values.iter().map(in_rows).collect::<Vec<_>>()), &batch.scopes[0].code);
        quote! {
            &|lanes| lanes.vectorised(#[inline(always)] |lanes| {
                #bind
                let mut failed = 0;
                #code
                rt::passed(failed)?;
                #finish
            })
        }
    }
}

fn both(a: &TokenStream, b: &TokenStream) -> TokenStream {
    let is_true = |code: &TokenStream| code.to_string() == "true";
    match (is_true(a), is_true(b)) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => whole(quote!(#a & #b)),
    }
}

impl Batch<'_> {
    fn varies(&self, expr: &Expr) -> bool {
        varies_in_batch(expr, self.along.var)
    }

    fn fresh(&self, name: &str) -> Ident {
        self.emitter.names.fresh(name)
    }

    fn emit(&mut self, code: TokenStream) {
        self.scopes.last_mut().into_iter().for_each(|scope| scope.code.extend(code.clone()));
    }

    /// Works in the lanes that are on and meet a condition.
    fn narrowed<T>(&mut self, condition: &TokenStream, work: impl FnOnce(&mut Self) -> T) -> T {
        let on = self.share(both(&self.on, condition));
        let (outer, known) = (std::mem::replace(&mut self.on, on), self.known.len());
        let result = work(self);
        self.known.truncate(known);
        self.on = outer;
        result
    }

    /// The code that `work` emits, as a block.
    fn block(&mut self, looping: Option<VarId>, work: impl FnOnce(&mut Self)) -> TokenStream {
        self.scopes.push(Scope { looping, ..Scope::default() });
        self.narrowed(&quote!(true), work);
        let code = self.scopes.pop().unwrap_or_default().code;
        quote!({ #code })
    }

    /// Like `narrowed`, but the work is skipped if no lane is left.
    fn guarded(&mut self, condition: &TokenStream, work: impl FnOnce(&mut Self)) {
        let (row, any, on) = (self.fresh("on"), self.fresh("any"), both(&self.on, condition));
        self.emit(quote!(let (mut #row, mut #any) = (rt::row(0i64), 0);));
        self.each_lane(quote!(#row.0[lane] = i64::from(#on); #any |= #row.0[lane];));
        let outer = std::mem::replace(&mut self.on, whole(quote!(#row.0[lane] != 0)));
        let block = self.block(None, work);
        self.on = outer;
        self.emit(quote!(if #any != 0 #block));
    }

    /// Rows for the cells of a type, each filled with `cell`.
    fn declare(&mut self, ty: &Type, cell: i64) -> Vec<Ident> {
        let rows: Vec<Ident> = (0..cell_count(ty).unwrap_or(1)).map(|_| self.fresh("row")).collect();
        let cell = if cell == bitdp_runtime::NONE { quote!(rt::NONE) } else { scalars::integer(cell) };
        self.emit(quote!(#(let mut #rows = rt::row(#cell);)*));
        rows
    }

    /// A value's cells. Those that go into a table must not be mistaken for marks.
    fn encode(&mut self, value: &Value, ty: &Type, for_table: bool) -> Vec<TokenStream> {
        let (scalar, present) = (ty.present().item().unwrap_or(ty.present()), both(&self.on, &value.is_present()));
        let cell = |(number, part): (usize, &TokenStream)| {
            let cell = match scalar {
                Type::Bool => quote!(i64::from(#part)),
                Type::Real => quote!(rt::real_cell(#part)),
                _ => part.clone(),
            };
            if for_table || number == 0 && ty.is_maybe() { quote!(checks.cell(#cell, #present)) } else { cell }
        };
        value.parts.iter().enumerate().map(cell).collect()
    }

    fn decode(&mut self, cells: Vec<TokenStream>, ty: &Type) -> Value {
        let cells: Vec<TokenStream> = cells.into_iter().map(|cell| self.share(cell)).collect();
        let part = |cell: &TokenStream| match ty.present().item().unwrap_or(ty.present()) {
            Type::Bool => whole(quote!(#cell != 0)),
            Type::Real => quote!(rt::cell_real(#cell)),
            _ => cell.clone(),
        };
        let first = &cells[0];
        Value {
            present: ty.is_maybe().then(|| whole(quote!(#first != rt::NONE))),
            parts: cells.iter().map(part).collect(),
        }
    }

    fn load(&mut self, rows: &[Ident], ty: &Type) -> Value {
        self.decode(rows.iter().map(|row| quote!(#row.0[lane])).collect(), ty)
    }

    /// Sets rows to cells in the lanes where a condition holds.
    fn update(&mut self, rows: &[Ident], cells: &[TokenStream], condition: TokenStream) {
        let condition = self.share(condition);
        let cells = cells.iter().zip(rows).map(|(cell, row)| match condition.to_string().as_str() {
            "true" => cell.clone(),
            _ => quote!(rt::pick(#condition, #cell, #row.0[lane])),
        });
        let statement = match rows {
            [row] => quote!(#row.0[lane] = #(#cells)*;),
            _ => quote!([#(#rows.0[lane]),*] = [#(#cells),*];),
        };
        self.each_lane(statement);
    }
}
