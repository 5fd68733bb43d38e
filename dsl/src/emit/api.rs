//! The module's public face: `Input`, `Output`, `solve` and `solve_with`.

use super::access::Access;
use super::{Emitter, number};
use crate::ir::{Declared, Type};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn module(&self) -> TokenStream {
        let plans = self.plan.names();
        let heading = format!(
            " The kernel of `{}`. Plan: {}.",
            self.spec.name,
            if plans.is_empty() { "none".into() } else { plans.join(", ") }
        );
        let inputs = self.struct_fields(self.spec.inputs());
        let records = self.spec.records.iter().zip(&self.names.records).map(|(record, name)| {
            let (doc, fields) = (format!(" A record of `{}`.", record.name), self.struct_fields(record.fields.iter()));
            quote! {
                #[doc = #doc]
                #[derive(Clone, Debug, PartialEq)]
                pub struct #name { #fields }
            }
        });
        let (read, check, output) = (self.read_input(), self.check_input(), self.output());
        let items = self.spec.items.iter().map(|item| self.item(item));
        let answer = self.spec.paths().map(|paths| self.var(paths.answer)).into_iter();
        let values = self.spec.outputs.iter().map(|output| self.value(&output.value));
        let solutions = self.solutions();
        let Access { items: tables, value: kept, announce, .. } = self.access();
        let tuple = self.long_tuple();
        let no_paths = self.spec.paths().is_none().then(|| {
            quote!(if let Some(inquiry) = inquiry {
                return Err(inquiry.refuse());
            })
        });
        quote! {
            #![doc = #heading]
            #![allow(unused, non_snake_case, non_camel_case_types, unreachable_pub, unused_qualifications)]
            #![allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            use rt::{At, Count, EMPTY, Mask, Part as _};

            #[doc = " The spec's inputs. `parse` reads them from text."]
            #[derive(Clone, Debug, PartialEq)]
            pub struct Input { #inputs }
            #(#records)*

            impl ::core::str::FromStr for Input {
                type Err = rt::Error;
                fn from_str(text: &str) -> rt::Result<Self> {
                    __read(&mut rt::Reader::new(text, &[]), &rt::Run::new(&rt::Options::new()))
                }
            }

            #output

            #[doc = " Checks the input's bounds and computes the output."]
            #[doc = ""]
            #[doc = " # Errors"]
            #[doc = " If a value is outside its type, the spec has no value on this input, or memory is too small."]
            pub fn solve(input: &Input) -> rt::Result<Output> {
                solve_with(input, &rt::Options::new())
            }

            #[doc = " [`solve`], with a say over threads, memory, progress and cancelling."]
            #[doc = ""]
            #[doc = " # Errors"]
            #[doc = " Those of [`solve`], and being cancelled."]
            pub fn solve_with(input: &Input, options: &rt::Options) -> rt::Result<Output> {
                __evaluate(input, options, None).map(rt::Reply::output)
            }

            #solutions

            #[doc(hidden)]
            pub fn __evaluate(input: &Input, options: &rt::Options, inquiry: Option<rt::Query>) -> rt::Result<rt::Reply<Output>> {
                let run = &rt::Run::new(options);
                #no_paths
                check(input, run)?;
                #(#items)*
                #announce
                let values = #tuple(#(#values,)*);
                Ok(rt::Reply::Output(Output { values, #kept #(answer: #answer)* }))
            }

            #tables
            #read
            #check
        }
    }

    fn struct_fields<'a>(&self, fields: impl Iterator<Item = &'a Declared>) -> TokenStream {
        let field = |field: &Declared| {
            let doc = format!(" The spec's `{}`.", self.spec.var(field.var).name);
            let (name, ty) = (&self.names.fields[&field.var], self.ty(&field.shape.ty()));
            quote!(#[doc = #doc] pub #name: #ty,)
        };
        fields.map(field).collect()
    }

    fn accessor(&self, name: &TokenStream, doc: &str, place: &TokenStream, ty: &Type) -> TokenStream {
        let (borrowed, borrow) = (self.borrowed_ty(ty), (!ty.is_plain()).then(|| quote!(&)));
        quote! {
            #[doc = #doc]
            pub fn #name(&self) -> #borrowed { #borrow #place }
        }
    }

    /// Rust's own tuples have `Debug` and `PartialEq` only up to twelve items.
    fn long_tuple(&self) -> Option<TokenStream> {
        (self.spec.outputs.len() > 12).then(|| quote!(__Values))
    }

    fn output(&self) -> TokenStream {
        let (outputs, kept) = (&self.spec.outputs, self.access().field);
        let answer = self.spec.paths().map(|paths| &self.spec.var(paths.answer).ty);
        let (answer_ty, types) =
            (answer.map(|ty| self.ty(ty)).into_iter(), outputs.iter().map(|output| self.ty(&output.value.ty)));
        let answer =
            answer.map(|ty| self.accessor(&quote!(answer), " The aggregate's `answer`.", &quote!(self.answer), ty));
        let value = (outputs.len() == 1).then(|| {
            self.accessor(&quote!(value), " The value that is printed.", &quote!(self.values.0), &outputs[0].value.ty)
        });
        let lines = outputs.iter().enumerate().map(|(index, output)| {
            let (index, method) = (number(index), if output.lines { quote!(lines) } else { quote!(line) });
            quote!(lines.#method(&self.values.#index)?;)
        });
        let (values, tuple) = match self.long_tuple() {
            Some(name) => (quote!(#name), quote!(#[derive(Clone, Debug, PartialEq)] struct #name(#(#types),*);)),
            None => (quote!((#(#types,)*)), quote!()),
        };
        quote! {
            #tuple
            #[doc = " The result. It displays as the spec's `output`, with no final newline."]
            #[derive(Clone, Debug, PartialEq)]
            pub struct Output {
                values: #values,
                #kept
                #(answer: #answer_ty)*
            }

            impl Output {
                #answer
                #value
            }

            impl ::core::fmt::Display for Output {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    let mut lines = rt::Lines::new(f);
                    #(#lines)*
                    Ok(())
                }
            }
        }
    }
}
