//! Writes a spec and its plan as the body of a Rust module. The checker has found every mistake, so this cannot fail.
//!
//! The code refers to the runtime as `rt`, which the caller brings into scope. A spec's values are local variables
//! of one function, and its functions are closures.

mod access;
mod api;
mod choices;
mod convert;
mod derivation;
mod early;
mod expr;
mod facts;
mod folds;
mod general;
mod goal;
mod input;
mod lattice;
mod names;
mod output;
mod paths;
mod problem;
mod solutions;
mod stages;
mod sweep;
mod tables;
mod trace;

use crate::analyse::choices::Choices;
use crate::diagnostic::{Source, Span};
use crate::ir::{Declared, Item, Spec, Type, VarId};
use crate::plan::Plan;
use names::Names;
use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream};
use quote::quote;
use std::cell::RefCell;
use syn::visit_mut::VisitMut;

const MAX_NESTED_CLOSURES: usize = 12;

/// How much of a plan is written. Each gives the same answers.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Whole,
    /// No traces, which need much of the runtime.
    Scalar,
    /// Nor the engines beside the plan's own, but for `power` and the last.
    Lean,
    /// Nor the rules of a sweep or of a lattice: only plain loops.
    Loops,
}

struct Emitter<'a> {
    spec: &'a Spec,
    plan: &'a Plan,
    source: &'a Source,
    detail: Detail,
    /// Whether the module gives only the printed output.
    is_export: bool,
    choices: Choices,
    names: Names,
    filling: RefCell<tables::Filling>,
    /// The table reads that are made before the loops in hand, by key.
    early: RefCell<Vec<(String, Ident)>>,
    /// What the variable of each fold so far loops over.
    domains: RefCell<std::collections::BTreeMap<VarId, crate::ir::Expr>>,
}

pub(crate) fn emit(spec: &Spec, plan: &Plan, source: &Source, export: Option<Detail>) -> String {
    let tokens = Emitter {
        spec,
        plan,
        source,
        detail: export.unwrap_or(Detail::Whole),
        is_export: export.is_some(),
        choices: Choices::new(spec),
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

/// A variant as Rust writes it.
fn variant(value: impl std::fmt::Debug) -> TokenStream {
    format!("{value:?}").parse().unwrap_or_default()
}

impl Emitter<'_> {
    fn has_lanes(&self) -> bool {
        self.detail == Detail::Whole
    }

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
            Type::Char => quote!(char),
            Type::Text => quote!(&'static str),
            Type::Printed => quote!(rt::Printed),
            Type::Graph => quote!(rt::Multigraph),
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

    fn function(&self, number: usize) -> TokenStream {
        let (name, function) = (&self.names.functions[number], &self.spec.functions[number]);
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| self.var(parameter.var)).collect();
        let types: Vec<_> =
            function.parameters.iter().map(|parameter| self.borrowed_ty(&self.spec.var(parameter.var).ty)).collect();
        let closure = |name: &Ident, last: Option<(TokenStream, TokenStream)>, ty: TokenStream, body: TokenStream| {
            let (last, of_last): (Vec<_>, Vec<_>) = last.into_iter().unzip();
            let (parameters, types) =
                (parameters.iter().map(|own| quote!(#own)).chain(last), [&types[..], &of_last].concat());
            let closure = quote!(|#(#parameters: #types),*| -> rt::Result<#ty> { #body });
            // A closure's type holds those of all that it calls, and rustc's time grows with the square of that.
            if number % MAX_NESTED_CLOSURES + 1 < MAX_NESTED_CLOSURES {
                return quote!(let #name = #closure;);
            }
            let shared = (self.plan.tables.is_empty() && !self.plan.has_frontier).then(|| quote!(+ Sync));
            quote!(let #name: &(dyn Fn(#(#types),*) -> rt::Result<#ty> #shared) = &#closure;)
        };
        let body = self.value(&function.body);
        let mut code = closure(name, None, self.ty(&function.body.ty), quote!(Ok(#body)));
        if let Some(name) = self.names.terms.get(&number) {
            let terms = self.terms(&function.body);
            code.extend(closure(name, Some((quote!(so_far), quote!(&mut rt::Sum))), quote!(()), quote!(#terms Ok(()))));
        }
        code
    }

    fn item(&self, item: &Item) -> TokenStream {
        match item {
            Item::Input(input) => self.bind_field(input, &quote!(input)),
            Item::Cases(_) => quote!(),
            Item::Let(var) => {
                let variable = self.spec.var(*var);
                let (name, ty, value) = (
                    self.var(*var),
                    self.ty(&variable.ty),
                    variable.definition.as_ref().map(|value| self.value(value)),
                );
                quote!(let #name: #ty = #value;)
            }
            Item::Function(function) => self.function(*function),
            Item::Tables(group) => self.tables(group),
            Item::Aggregate(paths) => self.aggregate(paths),
            Item::Choose(choice) => self.choose(*choice),
            Item::Rules(rules) => self.aggregate_choices(rules),
        }
    }
}
