//! What a spec made of tables adds to its module: `Tables` and `tables`, and the estimate of a run.

use super::stages::cost;
use super::{Emitter, names::field_name, number};
use crate::analyse::stages::{Make, Transform};
use crate::ir::{Expr, Op};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// The pieces, each empty for a spec with paths, with cases or with no table.
#[derive(Default)]
pub(super) struct Access {
    pub items: TokenStream,
    /// The field of `Output` that carries the tables, when they are asked for, and its value.
    pub field: TokenStream,
    pub value: TokenStream,
    pub announce: TokenStream,
}

/// By how much an entry's work grows with each position of its mask.
fn growth(expr: &Expr) -> f64 {
    let own = expr.clauses.iter().map(|clause| match clause.expr.op {
        Op::Subsets => 1.5,
        Op::Masks => 2.0,
        _ => 1.0,
    });
    own.product::<f64>() * expr.children().map(growth).fold(1.0, f64::max)
}

impl Emitter<'_> {
    fn field_name(&self, table: usize) -> Ident {
        let tables = &self.spec.tables;
        field_name(&tables[table].name, |name| self.plan.tables.keys().any(|&other| tables[other].name == name))
    }

    fn size(&self, table: usize) -> TokenStream {
        let (name, staged) = (&self.names.tables[table], &self.plan.tables[&table].plan.staged);
        let place = self.group_of(table).iter().position(|&member| member == table).unwrap_or(0);
        let body = staged.as_ref().map_or(&self.spec.tables[table].body, |staged| &staged.bodies[place]);
        let stages = staged.iter().flat_map(|staged| &staged.stages).filter(|stage| stage.owner == table);
        let (cost, growth) = stages.fold((cost(body), growth(body)), |(cost, growth), stage| match stage.make {
            Make::Transform { transform: Transform::Splits(..), .. } => (cost, growth.max(1.5)),
            Make::Transform { .. } => (cost + 60.0, growth),
            _ => (cost, growth),
        });
        let [cost, growth] = [cost, growth.min(1e9)].map(Literal::f64_unsuffixed);
        quote!(#name.size(#cost, #growth))
    }

    pub(super) fn access(&self) -> Access {
        let tables = || self.plan.tables.keys().copied();
        if self.spec.aggregate().is_some() || self.spec.has_cases() || tables().next().is_none() {
            return Access::default();
        }
        let fields = tables().map(|table| {
            let definition = &self.spec.tables[table];
            let (doc, name) = (format!(" The spec's `{}`.", definition.name), self.field_name(table));
            let (ty, count) = (self.ty(&definition.body.ty), number(definition.parameters.len()));
            quote!(#[doc = #doc] pub #name: rt::Entries<#ty, #count>,)
        });
        let values = tables().map(|table| {
            let (field, name, fill) = (self.field_name(table), &self.names.tables[table], self.fill_of(table));
            let at = self.at(self.spec.tables[table].body.span);
            quote!(#field: #name.entries(#fill, #at)?,)
        });
        let (plan, sizes) = (self.plan.names().join(", "), tables().map(|table| self.size(table)));
        Access {
            items: quote! {
                #[doc = " The spec's tables."]
                #[derive(Clone, Debug, PartialEq)]
                pub struct Tables { #(#fields)* }

                #[doc = " Computes every entry of every table."]
                #[doc = ""]
                #[doc = " # Errors"]
                #[doc = " Those of [`solve_with`]."]
                pub fn tables(input: &Input, options: &rt::Options) -> rt::Result<Tables> {
                    solve_with(input, &rt::keeping_tables(options))?.tables.ok_or_else(rt::declined)
                }
            },
            field: quote!(tables: Option<Tables>,),
            value: quote!(tables: if rt::keeps_tables(run) { Some(Tables { #(#values)* }) } else { None },),
            announce: quote!(rt::announce_tables(#plan, &[#(#sizes),*], run)?;),
        }
    }
}
