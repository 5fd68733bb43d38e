//! Tables: their declarations, the function that fills a group, and reads.

use super::{Emitter, number};
use crate::ir::{Expr, Item, Shape};
use crate::plan::TablePlan;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    fn group_of(&self, table: usize) -> &[usize] {
        let mut groups =
            self.spec.items.iter().filter_map(|item| if let Item::Tables(group) = item { Some(group) } else { None });
        groups.find(|group| group.contains(&table)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn tables(&self, group: &[usize]) -> TokenStream {
        let [agenda, fill] = &self.names.groups[group[0]];
        let ordered = group.iter().all(|table| !matches!(self.plan.tables[table].plan, TablePlan::Sparse));
        let declarations =
            group.iter().enumerate().map(|(member, &table)| self.declare(table, &quote!(#agenda), member));
        let outer = self.filling.replace(group.to_vec());
        let mut fills: Vec<TokenStream> = group.iter().map(|&table| self.fill(table)).collect();
        self.filling.replace(outer);
        let (last, members) = (fills.pop(), (0..fills.len()).map(number));
        let body = if fills.is_empty() {
            quote!(#last)
        } else {
            quote!(match task.table { #(#members => #fills,)* _ => #last })
        };
        quote! {
            let #agenda = rt::Agenda::new(#ordered, run)?;
            #(#declarations)*
            let #fill = |task: rt::Task| #body;
        }
    }

    fn declare(&self, table: usize, agenda: &TokenStream, member: usize) -> TokenStream {
        let (definition, name, member) = (&self.spec.tables[table], &self.names.tables[table], number(member));
        let axes = definition.parameters.iter().map(|index| {
            let values = index.shape.exprs().into_iter().map(|expr| self.value(expr));
            if matches!(index.shape, Shape::Bits(..)) {
                quote!(rt::mask_axis(#(#values)*))
            } else {
                quote!(rt::int_axis(#(#values),*))
            }
        });
        let order = match &self.plan.tables[&table].plan {
            TablePlan::Lattice(order) => order.clone(),
            _ => (0..definition.parameters.len()).map(|axis| (axis, false)).collect(),
        };
        let (slowest_first, down) = (order.iter().map(|axis| number(axis.0)), order.iter().map(|axis| axis.1));
        let (text, ty, count) = (&definition.name, self.ty(&definition.body.ty), number(order.len()));
        quote!(let #name = rt::Table::<#ty, #count>::new(#text, [#(#axes),*], [#((#slowest_first, #down)),*], (&#agenda, #member))?;)
    }

    fn fill(&self, table: usize) -> TokenStream {
        let (definition, name) = (&self.spec.tables[table], &self.names.tables[table]);
        let vars: Vec<_> = definition.parameters.iter().map(|index| self.var(index.var)).collect();
        let typed = definition.parameters.iter().zip(&vars).map(|(index, var)| match index.shape {
            Shape::Bits(..) => quote!(let #var = Mask::new(#var as u128);),
            _ => quote!(let #var = #var as i64;),
        });
        let body = self.value(&definition.body);
        quote!(#name.fill(task, #[inline(always)] |[#(#vars),*]| { #(#typed)* Ok(#body) }))
    }

    pub(super) fn entry(&self, table: usize, read: &Expr) -> TokenStream {
        let indices = read.args.iter().map(|index| {
            let value = self.value(index);
            if index.ty.is_mask() { quote!(#value.bits() as i128) } else { quote!(#value as i128) }
        });
        let (name, [_, fill], at) =
            (&self.names.tables[table], &self.names.groups[self.group_of(table)[0]], self.at(read.span));
        if self.filling.borrow().contains(&table) {
            quote!(#name.peek([#(#indices),*], #at)?)
        } else {
            quote!(#name.get([#(#indices),*], &#fill, #at)?)
        }
    }

    pub(super) fn entries(&self, table: usize, read: &Expr) -> TokenStream {
        let (name, [_, fill], at) =
            (&self.names.tables[table], &self.names.groups[self.group_of(table)[0]], self.at(read.span));
        quote!(#name.list(&#fill, #at)?)
    }
}
