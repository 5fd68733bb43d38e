//! Tables: their declarations, the function that fills a group, and reads.

use super::{Detail, Emitter, number};
use crate::analyse::in_part::InPart;
use crate::analyse::stages::{Make, Staged, cell_count};
use crate::ir::{Declared, Expr, Op, Shape};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// What the code that is being written is a part of, which decides how it reads a table.
#[derive(Clone, Default)]
pub(super) enum Filling {
    #[default]
    Nothing,
    /// The general plan of a group.
    General(Vec<usize>),
    /// A fast plan, where a table's name stands for its cells.
    Stage,
    /// The same, in the definitions of a group, which reads itself through `own`.
    Own(Vec<usize>),
}

fn two_axes(axes: Option<[usize; 2]>) -> TokenStream {
    axes.map(|axes| axes.map(number)).map_or(quote!(None), |[first, second]| quote!(Some([#first, #second])))
}

impl Emitter<'_> {
    /// Empty for a stage.
    pub(super) fn group_of(&self, table: usize) -> &[usize] {
        self.spec.groups().find(|group| group.contains(&table)).unwrap_or_default()
    }

    pub(super) fn fill_of(&self, table: usize) -> &Ident {
        &self.names.groups[self.group_of(table)[0]][1]
    }

    /// The planes of some tables' cells.
    pub(super) fn planes(&self, tables: &[usize]) -> usize {
        tables.iter().filter_map(|&table| cell_count(&self.spec.tables[table].body.ty)).sum()
    }

    pub(super) fn plane(&self, table: usize) -> usize {
        let staged = self.plan.tables.get(&table).and_then(|table| table.plan.staged.as_ref());
        let order = staged.map_or(self.group_of(table), |staged| &staged.schedule.tables);
        self.planes(order.split(|&other| other == table).next().unwrap_or_default())
    }

    pub(super) fn while_filling<T>(&self, filling: Filling, write: impl FnOnce() -> T) -> T {
        let outer = self.filling.replace(filling);
        let written = write();
        self.filling.replace(outer);
        written
    }

    pub(super) fn is_fast(&self) -> bool {
        matches!(*self.filling.borrow(), Filling::Stage | Filling::Own(_))
    }

    /// The widths of the masks that index the dense table in hand.
    pub(super) fn filled_widths(&self) -> Vec<&Expr> {
        let Filling::Own(group) = &*self.filling.borrow() else { return Vec::new() };
        self.spec.tables[group[0]].parameters.iter().filter_map(|index| self.spec.var(index.var).ty.width()).collect()
    }

    pub(super) fn is_filling(&self, table: usize) -> bool {
        matches!(&*self.filling.borrow(), Filling::General(group) | Filling::Own(group) if group.contains(&table))
    }

    pub(super) fn tables(&self, group: &[usize]) -> TokenStream {
        let ([name, fill], plan) = (&self.names.groups[group[0]], &self.plan.tables[&group[0]].plan);
        let whole = |make: &Make| matches!(make, Make::Scatter { .. } | Make::Transform { .. });
        // Beside paths, tables are mostly small.
        let staged = plan.staged.as_ref().filter(|_| self.detail != Detail::Lean || self.spec.aggregate().is_none());
        // Where entries read each other by single positions, a fold's transform leaves most of the work.
        let reads_own =
            |body: &Expr| body.find(&|expr| matches!(expr.op, Op::Entry(table) if group.contains(&table))).is_some();
        let is_transform = |staged: &Staged| {
            staged.stages.iter().any(|stage| whole(&stage.make))
                && !(staged.goes_by_rows() && staged.schedule.by_size && staged.bodies.iter().any(reads_own))
        };
        let approach = match staged {
            Some(staged) if is_transform(staged) => quote!(Transform),
            Some(staged) => {
                let cost = Literal::f64_unsuffixed(staged.bodies.iter().map(super::stages::cost).sum());
                if staged.has_lanes() && self.has_lanes() { quote!(InLanes(#cost)) } else { quote!(InLoops(#cost)) }
            }
            None => quote!(Never),
        };
        let in_part =
            plan.in_part.as_deref().filter(|_| self.has_lanes() && !staged.is_some_and(|own| is_transform(own)));
        let parts = in_part.map(|InPart { bodies, has_batches, masks, .. }| {
            let (masks, cost) =
                (two_axes(*masks), Literal::f64_unsuffixed(bodies.iter().map(super::stages::cost).sum()));
            quote!(.in_part(rt::InPart { has_batches: #has_batches, masks: #masks, cost: #cost }))
        });
        let apart = Vec::from_iter(self.sliced_axes(group[0]).into_iter().map(number));
        let apart = (!apart.is_empty()).then(|| quote!(.apart(&[#(#apart),*])));
        let declarations = group.iter().enumerate().map(|(member, &table)| self.declare(table, name, member));
        let mut fills: Vec<TokenStream> = self
            .while_filling(Filling::General(group.to_vec()), || group.iter().map(|&table| self.fill(table)).collect());
        let fast = self
            .while_filling(Filling::Stage, || self.fast_plans(group, staged.map(|own| &**own), in_part))
            .into_iter();
        let (last, members) = (fills.pop(), (0..fills.len()).map(number));
        quote! {
            let #name = rt::Group::new(rt::Approach::#approach, run)? #parts #apart;
            #(#declarations)*
            let #fill = rt::Fill {
                run: &|task, #fill| match task.table {
                    #(rt::WHOLE_GROUP => #name.settle(#fast),)*
                    #(#members => #fills,)*
                    _ => #last,
                },
            };
        }
    }

    /// The axes by which a table of the spec may be filled a slice at a time.
    pub(super) fn sliced_axes(&self, table: usize) -> Vec<usize> {
        let staged = self.plan.tables.get(&table).and_then(|table| table.plan.staged.as_ref());
        staged.filter(|_| self.has_lanes()).map(|staged| staged.apart()).unwrap_or_default()
    }

    pub(super) fn axes(&self, indices: &[Declared]) -> TokenStream {
        let axes = indices.iter().map(|index| {
            let values = index.shape.exprs().into_iter().map(|expr| self.value(expr));
            if matches!(index.shape, Shape::Bits(..)) {
                quote!(rt::mask_axis(#(#values)*))
            } else {
                quote!(rt::int_axis(#(#values),*))
            }
        });
        quote!([#(#axes),*])
    }

    fn declare(&self, table: usize, group: &Ident, member: usize) -> TokenStream {
        let (definition, name) = (&self.spec.tables[table], &self.names.tables[table]);
        let (member, plane, count) = (number(member), number(self.plane(table)), number(definition.parameters.len()));
        let goes_over_masks = definition.body.find(&|expr| matches!(expr.op, Op::Subsets | Op::Masks)).is_some();
        let (text, ty, axes) = (&definition.name, self.ty(&definition.body.ty), self.axes(&definition.parameters));
        quote!(let #name = rt::Table::<#ty, #count>::new(#text, #axes, (&#group, #member, #plane), #goes_over_masks)?;)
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

    /// Binds a table's indices to an array of integers, as the fast plans give them.
    pub(super) fn bind_indices(&self, indices: &[Declared], array: &TokenStream) -> TokenStream {
        let vars = indices.iter().map(|index| self.var(index.var));
        let masks = indices.iter().filter(|index| index.shape.ty().is_mask()).map(|index| self.var(index.var));
        quote!(let [#(#vars),*] = #array; #(let #masks = rt::index_mask(#masks);)*)
    }

    pub(super) fn narrow_index(&self, index: &Expr) -> TokenStream {
        let value = self.value(index);
        if index.ty.is_mask() { quote!(rt::mask_index(#value)) } else { value }
    }

    pub(super) fn wide_index(&self, index: &Expr) -> TokenStream {
        let value = self.value(index);
        if index.ty.is_mask() { quote!(#value.bits() as i128) } else { quote!(i128::from(#value)) }
    }

    /// In a fast plan, the cells that hold a table.
    pub(super) fn cells_of(&self, table: usize) -> TokenStream {
        let name = &self.names.tables[table];
        if self.is_filling(table) { quote!(own) } else { quote!(#name) }
    }

    pub(super) fn entry(&self, table: usize, read: &Expr) -> TokenStream {
        if let Some(early) = self.made_early(read).filter(|_| self.is_fast()) {
            return quote!(#early.ok_or_else(rt::declined)?);
        }
        if self.is_fast() {
            let (cells, plane, ty) = (self.cells_of(table), number(self.plane(table)), self.ty(&read.ty));
            let indices = read.args.iter().map(|index| self.narrow_index(index));
            let count = number(read.args.len());
            return quote!(#cells.entry::<#ty, #count>(#plane, [#(#indices),*])?);
        }
        let indices = read.args.iter().map(|index| self.wide_index(index));
        let (name, fill, at) = (&self.names.tables[table], self.fill_of(table), self.at(read.span));
        let method = if self.is_filling(table) { quote!(call) } else { quote!(get) };
        quote!(#name.#method([#(#indices),*], #fill, #at)?)
    }

    pub(super) fn entries(&self, table: usize, read: &Expr) -> TokenStream {
        let (name, fill, at) = (&self.names.tables[table], self.fill_of(table), self.at(read.span));
        quote!(#name.all_values(#fill, #at)?)
    }
}
