//! Writes a spec and its plan as the body of a Rust module. The checker has found every mistake, so this cannot fail.
//!
//! The code refers to the runtime as `rt`, which the caller brings into scope. A spec's values are local variables
//! of one function, and its functions are closures.

mod access;
mod api;
mod convert;
mod early;
mod expr;
mod facts;
mod folds;
mod input;
mod lanes;
mod lattice;
mod names;
mod paths;
mod problem;
mod solutions;
mod stages;
mod sweep;
mod tables;

use crate::diagnostic::{Source, Span};
use crate::ir::{Declared, Item, Spec, Type, VarId};
use crate::plan::Plan;
use names::Names;
use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream};
use quote::quote;
use std::cell::RefCell;
use syn::visit_mut::VisitMut;

struct Emitter<'a> {
    spec: &'a Spec,
    plan: &'a Plan,
    source: &'a Source,
    names: Names,
    filling: RefCell<tables::Filling>,
    /// The table reads that are made before the loops in hand, by key.
    early: RefCell<Vec<(String, Ident)>>,
    /// What the variable of each fold so far loops over.
    domains: RefCell<std::collections::BTreeMap<VarId, crate::ir::Expr>>,
}

pub(crate) fn emit(spec: &Spec, plan: &Plan, source: &Source) -> String {
    let tokens = Emitter {
        spec,
        plan,
        source,
        names: Names::new(spec),
        filling: RefCell::default(),
        domains: RefCell::default(),
        early: RefCell::default(),
    }
    .module();
    let mut file = syn::parse2(tokens).expect("the emitter writes valid Rust");
    Ungroup.visit_file_mut(&mut file);
    prettyplease::unparse(&file)
}

/// The printer brackets by precedence, but takes a group for an operand that never needs it.
struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        while let syn::Expr::Group(group) = expr {
            *expr = std::mem::replace(&mut *group.expr, syn::Expr::PLACEHOLDER);
        }
        syn::visit_mut::visit_expr_mut(self, expr);
    }
}

pub(crate) use names::module_name;

/// Keeps an expression whole inside another. The printer adds the brackets that this turns out to need.
fn whole(tokens: TokenStream) -> TokenStream {
    let group = Group::new(Delimiter::None, tokens);
    quote!(#group)
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

impl Emitter<'_> {
    fn at(&self, span: Span) -> TokenStream {
        let bitdp_runtime::At(line, column) = self.source.at(span);
        let (line, column) = (Literal::u32_unsuffixed(line), Literal::u32_unsuffixed(column));
        quote!(At(#line, #column))
    }

    fn var(&self, var: VarId) -> Ident {
        self.names.var(var, self.spec)
    }

    fn ty(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Int | Type::Residue(_) | Type::Unknown => quote!(i64),
            Type::Big => quote!(Count),
            Type::Real => quote!(f64),
            Type::Bool => quote!(bool),
            Type::Text => quote!(&'static str),
            Type::Mask(_) => quote!(Mask),
            Type::List(item) => {
                let item = self.ty(item);
                quote!(Vec<#item>)
            }
            Type::Maybe(value) => {
                let value = self.ty(value);
                quote!(Option<#value>)
            }
            Type::Tuple(item, len) => {
                let (item, len) = (self.ty(item), number(*len));
                quote!([#item; #len])
            }
            Type::Record(record) => {
                let name = &self.names.records[*record];
                quote!(#name)
            }
        }
    }

    /// How a value is handed to a function or a caller: lists and big integers by reference.
    fn borrowed_ty(&self, ty: &Type) -> TokenStream {
        let (owned, item) = (self.ty(ty), ty.item().map(|item| self.ty(item)));
        match ty {
            _ if ty.is_plain() => owned,
            Type::List(_) => quote!(&[#item]),
            _ => quote!(&#owned),
        }
    }

    /// Binds a field of `holder` to the variable of the same name.
    fn bind_field(&self, field: &Declared, holder: &TokenStream) -> TokenStream {
        let (var, name) = (self.var(field.var), &self.names.fields[&field.var]);
        let borrow = (!field.shape.ty().is_plain()).then(|| quote!(&));
        quote!(let #var = #borrow #holder.#name;)
    }

    fn item(&self, item: &Item) -> TokenStream {
        match item {
            Item::Input(input) => self.bind_field(input, &quote!(input)),
            Item::Let(var) => {
                let variable = self.spec.var(*var);
                let (name, ty, value) = (
                    self.var(*var),
                    self.ty(&variable.ty),
                    variable.definition.as_ref().map(|value| self.value(value)),
                );
                quote!(let #name: #ty = #value;)
            }
            Item::Function(function) => {
                let (name, function) = (&self.names.functions[*function], &self.spec.functions[*function]);
                let parameters = function.parameters.iter().map(|parameter| self.var(parameter.var));
                let types =
                    function.parameters.iter().map(|parameter| self.borrowed_ty(&self.spec.var(parameter.var).ty));
                let (ty, body) = (self.ty(&function.body.ty), self.value(&function.body));
                quote!(let #name = |#(#parameters: #types),*| -> rt::Result<#ty> { Ok(#body) };)
            }
            Item::Tables(group) => self.tables(group),
            Item::Aggregate(paths) => self.aggregate(paths),
        }
    }
}
