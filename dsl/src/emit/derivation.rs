//! The code that says where an output comes from, for `--list` on a spec with no paths.
//!
//! It evaluates each `min` and `max` again, and tells `reasons` of the bindings that tie and the entries that they read.

use super::{Emitter, number};
use crate::analyse::choices::{Source, ingredients, is_choice};
use crate::ir::{Expr, Op, Type, VarId};
use crate::limits::MAX_EXPANDED_NODES;
use bitdp_runtime::Coding;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

#[derive(Default)]
struct Derivation {
    /// The tables that are reached, each with its code once that is written.
    tables: BTreeMap<usize, Option<TokenStream>>,
    /// The nodes of the functions and `let`s that have been written out. Past a limit, they are shown no further.
    inlined: usize,
}

impl Emitter<'_> {
    /// Those of a case, in a spec that has cases.
    pub(super) fn chosen_outputs(&self) -> Vec<&Expr> {
        let is_shown = !self.is_export && self.spec.aggregate().is_none();
        let outputs = self.spec.outputs.iter().filter(|output| is_shown && output.in_case == self.spec.has_cases());
        outputs.map(|output| &output.value).filter(|value| self.choices.chooses(value)).collect()
    }

    /// Replies to `query`, if some output is chosen.
    pub(super) fn derivation(&self) -> Option<TokenStream> {
        let (outputs, mut derivation) = (self.chosen_outputs(), Derivation::default());
        let value = self.value(outputs.first()?);
        let first: TokenStream = outputs.iter().map(|output| self.reasons(output, &mut derivation)).collect();
        while let Some((&table, _)) = derivation.tables.iter().find(|(_, code)| code.is_none()) {
            let definition = &self.spec.tables[table];
            let indices = definition.parameters.iter().zip((0..).map(number)).map(|(index, place)| {
                let var = self.var(index.var);
                match index.shape.ty() {
                    Type::Mask(_) => quote!(let #var = Mask::new(indices[#place] as u128);),
                    _ => quote!(let #var = indices[#place] as i64;),
                }
            });
            let reasons = self.reasons(&definition.body, &mut derivation);
            derivation.tables.insert(table, Some(quote!(#(#indices)* #reasons)));
        }
        let (tables, code) = (derivation.tables.keys().copied().map(number), derivation.tables.values());
        Some(quote! {
            if let Some(query) = query {
                return query.derive(&#value, &|task, indices, reasons| {
                    match task { #(Some(#tables) => { #code })* _ => { #first } }
                    Ok(())
                }, run).map(rt::Reply::Reported);
            }
        })
    }

    /// A variable's name with a value of it, as the spec wrote them. A record gives its fields.
    fn shown(&self, name: &str, var: VarId, value: Expr) -> TokenStream {
        let (variable, span) = (self.spec.var(var), value.span);
        let value = match (&value.ty, variable.coding) {
            (Type::Record(record), _) => {
                let fields = self.spec.records[*record].fields.iter().enumerate().map(|(place, field)| {
                    let own = self.spec.var(field.var);
                    self.shown(
                        &format!("{name}.{}", own.name),
                        field.var,
                        value.clone().wrap(Op::Field(place), own.ty.clone()),
                    )
                });
                return fields.collect();
            }
            (ty, _) if ty.contains(&|ty| matches!(ty, Type::Record(_))) => return quote!(),
            (Type::Int, Some(Coding::Bool)) => value.binary(crate::ir::Binary::Ne, Expr::int(0, span)),
            (Type::Int, Some(Coding::Char)) => value.wrap(Op::Convert, Type::Char),
            _ => value,
        };
        let value = self.value(&value);
        quote!((#name, &#value),)
    }

    fn entry_reason(&self, table: usize, read: &Expr, derivation: &mut Derivation) -> TokenStream {
        let (definition, value) = (&self.spec.tables[table], self.value(read));
        let indices = definition.parameters.iter().zip(&read.args);
        let shown = indices.map(|(index, value)| self.shown(&self.spec.var(index.var).name, index.var, value.clone()));
        let (name, mut place) = (&definition.name, quote!(None));
        if self.choices.has(Source::Table(table)) {
            let (number, indices) = (number(table), read.args.iter().map(|index| self.wide_index(index)));
            derivation.tables.entry(table).or_default();
            place = quote!(Some((#number, &[#(#indices),*])));
        }
        quote!(reasons.entry(&[(#name, &#value), #(#shown)*], #place)?;)
    }

    /// The ways of a `min` or a `max`.
    fn ways(&self, choice: &Expr, derivation: &mut Derivation) -> TokenStream {
        let way = |value: &Expr, shown: TokenStream, reasons: TokenStream| {
            let value = self.value(value);
            quote!(if element.is_some() && element == #value { reasons.open(&[#shown])?; #reasons reasons.close(); })
        };
        let ways = if let Op::Fold(_) = choice.op {
            let vars = choice.clauses.iter().filter(|clause| !clause.only_names()).filter_map(|clause| clause.var);
            let shown = vars.map(|var| self.shown(&self.spec.var(var).name, var, self.spec.read(var, choice.span)));
            self.each(&choice.clauses, way(&choice.args[0], shown.collect(), self.parts_reasons(choice, derivation)))
        } else {
            choice.args.iter().map(|side| way(side, quote!(), self.reasons(side, derivation))).collect()
        };
        let best = self.value(choice);
        quote!({ let element = #best; reasons.choice(); #ways })
    }

    fn parts_reasons(&self, expr: &Expr, derivation: &mut Derivation) -> TokenStream {
        ingredients(expr).into_iter().map(|part| self.reasons(part, derivation)).collect()
    }

    fn reasons(&self, expr: &Expr, derivation: &mut Derivation) -> TokenStream {
        let has_entry = expr.find(&|part| matches!(part.op, Op::Entry(_))).is_some();
        let is_record = expr.ty.contains(&|ty| matches!(ty, Type::Record(_)));
        let chooses = self.choices.chooses(expr);
        if matches!(expr.ty.present(), Type::Bool) || !chooses && !has_entry {
            return quote!();
        }
        let mut of = |part: usize| self.reasons(&expr.args[part], derivation);
        match expr.op {
            Op::Entry(table) if !is_record => self.entry_reason(table, expr, derivation),
            _ if is_choice(expr) => self.ways(expr, derivation),
            Op::Fold(_) if chooses && !expr.ty.is_maybe() => {
                self.each(&expr.clauses, self.parts_reasons(expr, derivation))
            }
            Op::Fold(_) if chooses => {
                let (total, each) = (self.value(expr), self.each(&expr.clauses, self.parts_reasons(expr, derivation)));
                quote!(if #total.is_some() { #each })
            }
            Op::Fold(_) => quote!(),
            Op::If => {
                let (condition, then, otherwise) = (self.value(&expr.args[0]), of(1), of(2));
                quote!(if #condition { #then } else { #otherwise })
            }
            Op::Otherwise => {
                let (value, own, default) = (self.value(&expr.args[0]), of(0), of(1));
                quote!(if #value.is_some() { #own } else { #default })
            }
            Op::Present(var) => {
                let (var, value, own, body) = (self.var(var), self.value(&expr.args[0]), of(0), of(1));
                quote!(if let Some(#var) = #value { #own #body })
            }
            _ => {
                let (parts, own) = (self.parts_reasons(expr, derivation), self.inlined(expr, derivation));
                quote!(#parts #own)
            }
        }
    }

    /// The reasons inside a function or a `let` that chooses.
    fn inlined(&self, expr: &Expr, derivation: &mut Derivation) -> Option<TokenStream> {
        let source =
            Source::of(expr).filter(|&source| self.choices.has(source) && !matches!(source, Source::Table(_)))?;
        let body = source.body(self.spec).filter(|_| derivation.inlined < MAX_EXPANDED_NODES)?;
        derivation.inlined += body.size();
        let reasons = self.reasons(body, derivation);
        let Source::Function(function) = source else { return Some(reasons) };
        let (vars, values) = (
            self.spec.functions[function].parameters.iter().map(|own| self.var(own.var)),
            expr.args.iter().map(|arg| self.value(arg)),
        );
        let types = expr.args.iter().map(|arg| self.ty(&arg.ty));
        Some(quote!({ let (#(#vars,)*): (#(#types,)*) = (#(#values,)*); #reasons }))
    }
}
