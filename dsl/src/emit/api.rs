//! The module's public face: `Input`, `solve` and `solve_with`.

use super::Emitter;
use crate::ir::{Cases, Declared, Item, inputs};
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
        let (first, cases) = self.spec.sections();
        let (mut fields, name) = (self.struct_fields(inputs(first)), &self.names.cases);
        let case = cases.map(|(_, items)| {
            fields.extend(quote!(#[doc = " The cases, in order."] pub #name: Vec<Case>,));
            let fields = self.struct_fields(inputs(items));
            quote! {
                #[doc = " The inputs of one case."]
                #[derive(Clone, Debug, PartialEq)]
                pub struct Case { #fields }
            }
        });
        let records = self.spec.records.iter().zip(&self.names.records).map(|(record, name)| {
            let (doc, fields) = (format!(" A record of `{}`.", record.name), self.struct_fields(record.fields.iter()));
            quote! {
                #[doc = #doc]
                #[derive(Clone, Debug, PartialEq)]
                pub struct #name { #fields }
            }
        });
        let (read, check, output) = (self.read_input(), self.check_input(), self.output(false));
        let (evaluation, solutions, tables) = (self.evaluation(), self.solutions(), self.access().items);
        quote! {
            #![doc = #heading]
            #![allow(unused, non_snake_case, non_camel_case_types, unreachable_pub, unused_qualifications)]
            #![allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            use rt::{At, Count, EMPTY, Mask, Part as _};

            #[doc = " The spec's inputs. `parse` reads them from text."]
            #[derive(Clone, Debug, PartialEq)]
            pub struct Input { #fields }
            #case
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
            pub fn __evaluate(input: &Input, options: &rt::Options, query: Option<rt::Query>) -> rt::Result<rt::Reply<Output>> {
                #evaluation
            }

            #tables
            #read
            #check
        }
    }

    /// The body of `__evaluate`.
    fn evaluation(&self) -> TokenStream {
        let (first, cases) = self.spec.sections();
        let section = |items: &[Item], in_case: bool| {
            let items: TokenStream = items.iter().map(|item| self.item(item)).collect();
            let (announce, derivation) =
                (self.access().announce, (in_case == cases.is_some()).then(|| self.derivation()).flatten());
            let values = self.output_values(in_case);
            quote!(#items #announce #derivation #values)
        };
        let opening = match () {
            () if self.spec.aggregate().is_some() => quote!(let run = &rt::Run::new(options);),
            () if self.chosen_outputs().is_empty() => quote! {
                let run = &rt::Run::new(options);
                if let Some(query) = query {
                    return Err(query.refuse());
                }
            },
            () => quote! {
                let options = &rt::Query::admit_tables(&query, options)?;
                let run = &rt::Run::new(options);
            },
        };
        let (shared, kept, answer) = (section(first, false), self.access().value, self.output_answer(false));
        // An export's input comes only from the reader, which has checked it.
        let check = (!self.is_export).then(|| quote!(check(input, run)?;));
        let Some((Cases { var, .. }, items)) = cases else {
            return quote!(#opening #check #shared Ok(rt::Reply::Output(Output { values, #kept #answer })));
        };
        let (name, case, own, answer) =
            (&self.names.cases, self.var(*var), section(items, true), self.output_answer(true));
        let query = if self.spec.aggregate().is_none() && self.chosen_outputs().is_empty() {
            quote!(None)
        } else {
            quote!(query)
        };
        quote! {
            #opening
            #check
            let mut query = rt::Query::admit_cases(#query, input.#name.len())?;
            #shared
            let mut so_far = Vec::new();
            for (#case, input) in (1i64..).zip(&input.#name) {
                let query: Option<rt::Query> = query.take();
                let solve = || { #own Ok(rt::Reply::Output(CaseOutput { values, #answer })) };
                match rt::in_case(#case, solve)? {
                    rt::Reply::Output(element) => rt::push(&mut so_far, element, run)?,
                    rt::Reply::Reported(element) => return Ok(rt::Reply::Reported(element)),
                }
            }
            Ok(rt::Reply::Output(Output { values, cases: so_far }))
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
}
