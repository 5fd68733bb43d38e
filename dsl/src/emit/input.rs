//! Reads the input from text, and checks an input that was built by hand.

use super::{Emitter, expr::integer};
use crate::ir::{Cases, Declared, End, Expr, Item, Length, Op, Shape, VarId, inputs};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

/// Something that an item defines, or that an expression reads.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Var(VarId),
    Function(usize),
    Table(usize),
}

fn note_reads(expr: &Expr, reads: &mut BTreeSet<Name>) {
    expr.visit(&mut |expr| {
        expr.ty.width().into_iter().for_each(|width| note_reads(width, reads));
        if let crate::ir::Type::Residue(modulus) = expr.ty.present() {
            note_reads(modulus, reads);
        }
        reads.extend(match expr.op {
            Op::Var(var) => Some(Name::Var(var)),
            Op::Call(function) => Some(Name::Function(function)),
            Op::Entry(table) | Op::Entries(table) => Some(Name::Table(table)),
            _ => None,
        });
    });
}

impl Emitter<'_> {
    /// The inputs, and the definitions that their types use.
    fn input_items(&self) -> Vec<&Item> {
        let (spec, mut reads) = (self.spec, BTreeSet::new());
        let fields = spec.inputs().chain(spec.records.iter().flat_map(|record| &record.fields));
        fields.flat_map(|field| field.shape.exprs()).for_each(|expr| note_reads(expr, &mut reads));
        if let Some((Cases { end: End::Count(count), .. }, _)) = spec.sections().1 {
            note_reads(count, &mut reads);
        }
        let mut needed: Vec<&Item> = Vec::new();
        for item in spec.items.iter().rev() {
            let exprs: Vec<&Expr> = match item {
                Item::Input(_) | Item::Cases(_) => Vec::new(),
                Item::Let(var) if reads.contains(&Name::Var(*var)) => spec.var(*var).definition.iter().collect(),
                Item::Function(function) if reads.contains(&Name::Function(*function)) => {
                    vec![&spec.functions[*function].body]
                }
                Item::Tables(group) if group.iter().any(|table| reads.contains(&Name::Table(*table))) => {
                    let tables = group.iter().map(|&table| &spec.tables[table]);
                    tables
                        .flat_map(|table| {
                            table.parameters.iter().flat_map(|index| index.shape.exprs()).chain([&table.body])
                        })
                        .collect()
                }
                _ => continue,
            };
            exprs.into_iter().for_each(|expr| note_reads(expr, &mut reads));
            needed.push(item);
        }
        needed.reverse();
        needed
    }

    /// The statements before `cases`, and those after it. Each input has the one that `of_input` gives.
    fn statements(&self, of_input: impl Fn(&Declared) -> TokenStream) -> [TokenStream; 2] {
        let statement = |item: &&Item| if let Item::Input(input) = item { of_input(input) } else { self.item(item) };
        let items = self.input_items();
        let mut sections = items.split(|item| matches!(item, Item::Cases(_)));
        [(); 2].map(|()| sections.next().unwrap_or_default().iter().map(statement).collect())
    }

    pub(super) fn read_input(&self) -> TokenStream {
        let ([mut statements, of_case], (first, cases)) =
            (self.statements(|input| self.read_field(input)), self.spec.sections());
        let (last, mut fields) = (self.spec.last_input_name(), self.filled(inputs(first)));
        if let Some((Cases { var, end }, items)) = cases {
            let end = match end {
                End::Count(count) => {
                    let count = self.value(count);
                    quote!(Count(#count))
                }
                End::Input => quote!(Input),
                End::Mark(mark) => quote!(Mark(#mark)),
            };
            let (name, case, own) = (&self.names.cases, self.var(*var), self.filled(inputs(items)));
            statements.extend(
                quote!(let so_far = reader.cases(rt::End::#end, |reader, #case| { #of_case Ok(Case { #own }) })?;),
            );
            fields.extend(quote!(#name: so_far));
        }
        quote! {
            #[doc(hidden)]
            pub fn __read(reader: &mut rt::Reader<'_>, run: &rt::Run<'_>) -> rt::Result<Input> {
                #statements
                reader.end(#last)?;
                Ok(Input { #fields })
            }
        }
    }

    fn filled<'a>(&self, fields: impl Iterator<Item = &'a Declared>) -> TokenStream {
        let filled = fields.map(|field| match (&self.names.fields[&field.var], self.var(field.var)) {
            (name, var) if *name == var => quote!(#name,),
            (name, var) => quote!(#name: #var,),
        });
        filled.collect()
    }

    fn read_field(&self, field: &Declared) -> TokenStream {
        let (var, name, read) = (self.var(field.var), &self.spec.var(field.var).name, self.read(&field.shape));
        quote!(let #var = reader.field(#name, |reader| #read)?;)
    }

    /// A closure that gives the least and the greatest value of an integer or a residue.
    fn int_bounds(&self, shape: &Shape) -> Option<TokenStream> {
        let values = shape.exprs().into_iter().map(|expr| self.value(expr));
        match shape {
            Shape::Int(_) => Some(quote!(|| Ok([#(#values),*]))),
            Shape::Residue(_) => Some(quote!(|| Ok([0, #(#values)* - 1]))),
            _ => None,
        }
    }

    fn read(&self, shape: &Shape) -> TokenStream {
        let values: Vec<TokenStream> = shape.exprs().into_iter().map(|expr| self.value(expr)).collect();
        match shape {
            Shape::Int(_) => quote!(reader.int(#(#values),*)),
            Shape::Big(Some(_)) => quote!(reader.big(#(&#values),*)),
            Shape::Big(None) => quote!(reader.any_big()),
            Shape::Bool => quote!(reader.truth()),
            Shape::Char([low, high]) => quote!(reader.letter(#low, #high)),
            Shape::Word => quote!(reader.word()),
            Shape::List(item, Length::Given(_)) if let Shape::Char([low, high]) = **item => {
                quote!(reader.letters(#(#values)*, #low, #high))
            }
            Shape::Real => quote!(reader.real()),
            Shape::Residue(_) => quote!(reader.int(0, #(#values)* - 1)),
            Shape::Bits(_, [zero, one]) => quote!(reader.mask(#(#values)*, [#zero, #one])),
            Shape::List(item, Length::Given(len)) if let Some(bounds) = self.int_bounds(item) => {
                let len = self.value(len);
                quote!(reader.ints(#len, #bounds))
            }
            Shape::List(item, Length::Given(len)) => {
                let (len, item) = (self.value(len), self.read(item));
                quote!(reader.list(#len, |reader| #item))
            }
            Shape::List(_, Length::Until(mark)) => {
                let mark = integer(*mark);
                quote!(reader.until(#mark, #(#values),*))
            }
            Shape::Record(record) => {
                let (name, fields) = (&self.names.records[*record], &self.spec.records[*record].fields);
                let (reads, filled) = (fields.iter().map(|field| self.read_field(field)), self.filled(fields.iter()));
                quote!({ #(#reads)* Ok(#name { #filled }) })
            }
        }
    }

    pub(super) fn check_input(&self) -> TokenStream {
        let [statements, of_case] = self.statements(|input| self.check_field(input, &quote!(input)));
        let cases = self.spec.sections().1.map(|(Cases { var, end }, _)| {
            let (name, case) = (&self.names.cases, self.var(*var));
            let count = if let End::Count(count) = end { Some(self.value(count)) } else { None }.into_iter();
            quote! {
                #(rt::check_cases(input.#name.len(), #count)?;)*
                for (#case, input) in (1i64..).zip(&input.#name) {
                    rt::in_case(#case, || { #of_case Ok(()) })?;
                }
            }
        });
        quote! {
            fn check(input: &Input, run: &rt::Run<'_>) -> rt::Result<()> {
                #statements
                #cases
                Ok(())
            }
        }
    }

    fn check_field(&self, field: &Declared, holder: &TokenStream) -> TokenStream {
        let (bind, var, name) = (self.bind_field(field, holder), self.var(field.var), &self.spec.var(field.var).name);
        let check = self.check(&field.shape, &quote!(#var));
        quote!(#bind rt::check_field(#name, || #check)?;)
    }

    /// `value` is a plain value, or else a reference.
    fn check(&self, shape: &Shape, value: &TokenStream) -> TokenStream {
        let values: Vec<TokenStream> = shape.exprs().into_iter().map(|expr| self.value(expr)).collect();
        match shape {
            Shape::Int(_) => quote!(rt::check_int(#value, #(#values),*)),
            Shape::Big(Some(_)) => quote!(rt::check_big(#value, #(&#values),*)),
            Shape::Big(None) | Shape::Bool | Shape::Word => quote!(Ok(())),
            Shape::Char([low, high]) => quote!(rt::check_char(#value, #low, #high)),
            Shape::Real => quote!(rt::check_real(#value)),
            Shape::Residue(_) => quote!(rt::check_int(#value, 0, #(#values)* - 1)),
            Shape::Bits(..) => quote!(rt::check_mask(#value, #(#values)*)),
            Shape::List(item, length) => {
                let (copy, check) = (item.ty().is_plain().then(|| quote!(&)), self.check(item, &quote!(element)));
                let len = match (length, values.last()) {
                    (Length::Given(_), Some(len)) => quote!(Some(#len)),
                    _ => quote!(None),
                };
                match self.int_bounds(item) {
                    Some(bounds) => quote!(rt::check_ints(#value, #len, #bounds)),
                    None => quote!(rt::check_list(#value, #len, |#copy element| #check)),
                }
            }
            Shape::Record(record) => {
                let checks = self.spec.records[*record].fields.iter().map(|field| self.check_field(field, value));
                quote!({ #(#checks)* Ok(()) })
            }
        }
    }
}
