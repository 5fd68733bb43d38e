//! The fast plan of a group of tables: its stages, and then its batches.

use super::tables::Filling;
use super::{Emitter, number};
use crate::analyse::order::completed;
use crate::analyse::stages::{Far, Join, Make, Pass, Stage, Staged, Transform, cell_count};
use crate::ir::{Declared, Definition, Expr, Op};
use bitdp_runtime::Turns;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// About how many operations an expression takes, to tell whether threads are worth starting.
pub(super) fn cost(expr: &Expr) -> f64 {
    let turns = expr.clauses.iter().filter(|clause| clause.var.is_some()).map(|clause| match clause.expr.op {
        Op::Subsets | Op::Masks => 100.0,
        _ => 10.0,
    });
    (1.0 + turns.product::<f64>() * expr.children().map(cost).sum::<f64>()).min(1e6)
}

/// The name of a variant that holds nothing.
fn variant(value: impl std::fmt::Debug) -> Ident {
    format_ident!("{}", format!("{value:?}"))
}

impl Emitter<'_> {
    /// A block whose value is the group's cells.
    pub(super) fn staged(&self, group: &[usize], staged: &Staged) -> TokenStream {
        let (own, definition, schedule) = (&self.names.tables[group[0]], &self.spec.tables[group[0]], &staged.schedule);
        let mut earlier = BTreeSet::new();
        for body in staged.bodies.iter().chain(staged.stages.iter().map(|stage| &self.spec.tables[stage.table].body)) {
            body.visit(&mut |expr| earlier.extend(if let Op::Entry(table) = expr.op { Some(table) } else { None }));
        }
        let earlier =
            earlier.into_iter().filter(|table| self.plan.tables.contains_key(table) && !group.contains(table));
        let earlier = earlier.map(|table| {
            let (name, fill) = (&self.names.tables[table], self.fill_of(table));
            quote!(let #name = #name.cells(&#fill, #own.axes())?;)
        });
        let recursion = staged.recursion();
        let stages = |each_row: bool| {
            let wanted =
                |stage: &&Stage| stage.each_row == each_row && recursion.is_none_or(|last| last.table != stage.table);
            staged.stages.iter().filter(wanted).map(|stage| self.stage(stage, staged)).collect::<TokenStream>()
        };
        let (before, each_row, order) = (stages(false), stages(true), Self::order(&schedule.order));
        let (planes, reach) =
            (number(self.planes(group)), schedule.reach.map(number).map_or(quote!(None), |reach| quote!(Some(#reach))));
        let blank = quote!(rt::Dense::new(#own.axes(), &#order, #planes, #reach, run)?);
        let only_batches = !schedule.by_size && staged.stages.iter().all(|stage| matches!(stage.make, Make::Half));
        let worth = only_batches.then(|| quote!(.worth_batches()?));
        let filled = if let Some(stage) = recursion {
            let (folds, splits, value) =
                (&self.names.tables[stage.table], self.splits(stage, staged), self.value(&staged.bodies[0]));
            let (index, ty) = (self.var(definition.parameters[0].var), self.ty(&definition.body.ty));
            quote!(#splits.fill::<#ty>(#blank, |#own, #folds, #index| Ok(#value))?)
        } else if let Some(stage) = staged.whole_stage(self.spec) {
            let stage = &self.names.tables[stage];
            quote!(#stage)
        } else if each_row.is_empty() {
            let batches = self.schedule(group, staged);
            quote!(#blank #worth.filled(&#batches)?)
        } else {
            let (bind, batches) = (
                self.bind_indices(&definition.parameters, &quote!(#own.indices(row_number))),
                self.schedule(group, staged),
            );
            quote! {
                let mut #own = #blank #worth;
                for row_number in #own.rows() { #bind #each_row #own.fill(row_number..row_number + 1, &#batches)?; }
                #own
            }
        };
        quote!({ #(#earlier)* #before #filled })
    }

    fn schedule(&self, group: &[usize], staged: &Staged) -> TokenStream {
        let (schedule, turns) = (&staged.schedule, staged.turns());
        let batch = |table: &usize| {
            let (_, body) = group.iter().zip(&staged.bodies).find(|(member, _)| *member == table)?;
            let (indices, along, plane) = (&self.spec.tables[*table].parameters, schedule.along(), self.plane(*table));
            Some(match turns {
                Turns::Free => self.batch(indices, along, body, plane),
                Turns::BySize => self.one_by_one(indices, along, body, plane),
                Turns::ByRuns => self.in_runs(indices, along, body, &staged.far),
            })
        };
        let batches: Vec<_> =
            self.while_filling(Filling::Batches(group.to_vec()), || schedule.tables.iter().filter_map(batch).collect());
        let (fixed, together, turns) = (number(schedule.fixed), number(schedule.together), variant(turns));
        let cost = Literal::f64_unsuffixed(staged.bodies.iter().map(cost).sum());
        quote!(rt::Schedule { fixed: #fixed, together: #together, turns: rt::Turns::#turns, cost: #cost, tables: &[#(#batches),*] })
    }

    /// Like `batch`, for entries that are computed one at a time.
    fn one_by_one(&self, indices: &[Declared], along: usize, body: &Expr, plane: usize) -> TokenStream {
        let (bind, own) = (self.bind_indices(indices, &quote!(lanes.indices())), self.var(indices[along].var));
        let (ty, cells, plane, value) =
            (self.ty(&body.ty), number(cell_count(&body.ty).unwrap_or(1)), number(plane), self.value(body));
        quote! {
            &|lanes| {
                #bind
                lanes.one_by_one::<#ty, #cells>(#plane, #[inline(always)] |lanes, #own| { let #own = rt::index_mask(#own); Ok(#value) })
            }
        }
    }

    /// Like `batch`, for entries that go one at a time once their far parts are known.
    fn in_runs(&self, indices: &[Declared], along: usize, body: &Expr, far: &[Far]) -> TokenStream {
        self.in_lanes(indices, along, &far.iter().map(|far| &far.fold).collect::<Vec<_>>(), |rows| {
            let far = far.iter().zip(rows).map(|(Far { var, fold }, rows)| {
                let (var, ty) = (self.var(*var), self.ty(&fold.ty));
                quote!(let #var: #ty = rt::from_cells([#(#rows.0[lane]),*])?;)
            });
            let (ty, cells) = (self.ty(&body.ty), number(cell_count(&body.ty).unwrap_or(1)));
            let (own, value) = (self.var(indices[along].var), self.value(body));
            quote!(lanes.in_turn::<#ty, #cells>(#[inline(always)] |lanes, lane, #own| {
                let #own = rt::index_mask(#own);
                #(#far)*
                Ok(#value)
            }))
        })
    }

    fn join(&self, join: &Join) -> TokenStream {
        if let Join::SumMod(modulus) = join {
            let modulus = self.modulus(modulus);
            return quote!(rt::Join::SumMod(#modulus));
        }
        let name = variant(join);
        quote!(rt::Join::#name)
    }

    fn blank(&self, table: usize) -> TokenStream {
        let indices = &self.spec.tables[table].parameters;
        let (axes, order) = (self.axes(indices), Self::order(&completed(&Vec::new(), indices.len())));
        let planes = number(self.planes(&[table]));
        quote!(rt::Dense::new(&#axes, &#order, #planes, None, run)?)
    }

    fn stage(&self, stage: &Stage, staged: &Staged) -> TokenStream {
        let (name, definition, blank) =
            (&self.names.tables[stage.table], &self.spec.tables[stage.table], self.blank(stage.table));
        let made = match &stage.make {
            Make::Later => return TokenStream::new(),
            Make::Operand | Make::Half => {
                let Definition { parameters, body, .. } = definition;
                let (batch, axes) = (self.batch(parameters, parameters.len() - 1, body, 0), number(parameters.len()));
                let cost = Literal::f64_unsuffixed(cost(body));
                quote!(#blank.filled(&rt::Schedule::free(#axes, #cost, &[#batch]))?)
            }
            Make::Scatter { join, passes } => {
                let (join, passes) = (self.join(join), passes.iter().map(|pass| self.pass(pass, stage.table)));
                return quote!(let mut #name = rt::Scatter::new(#blank, #join); #(#passes)* let #name = #name.finish()?;);
            }
            Make::Transform { transform, join, operands, complemented } => {
                let turn = |complemented: bool| complemented.then(|| quote!(.complemented()));
                let operand = |side: usize| {
                    let (name, turn) = (&self.names.tables[operands[side]], turn(complemented[side + 1]));
                    quote!(#name #turn)
                };
                let (first, join, turn) = (operand(0), self.join(join), turn(complemented[0]));
                match transform {
                    Transform::Running => quote!(#first.running(#join)? #turn),
                    Transform::Subsets => quote!(#first.over_subsets(#join)? #turn),
                    Transform::BestPairs => quote!(#first.best_pairs(#join)? #turn),
                    Transform::Convolve(combine) => {
                        let (second, combine) = (operand(1), variant(combine));
                        quote!(#first.convolve(#second, rt::Combine::#combine, #join)? #turn)
                    }
                    Transform::Splits(_) => {
                        let splits = self.splits(stage, staged);
                        quote!(#splits.folds(#blank)?)
                    }
                }
            }
        };
        quote!(let #name = #made;)
    }

    fn pass(&self, pass: &Pass, table: usize) -> TokenStream {
        let (name, indices) = (&self.names.tables[table], &self.spec.tables[table].parameters);
        let (keys, bind) =
            (pass.keys.iter().map(|key| self.narrow_index(key)), self.bind_indices(indices, &quote!(key)));
        let (filters, value) = (self.all_of(&pass.filters), self.value(&pass.value));
        let (ty, filters) =
            (self.ty(&pass.value.ty), (!pass.filters.is_empty()).then(|| quote!(#bind if !#filters { continue; })));
        let step = quote! {
            let key = [#(#keys),*];
            let Some(target) = #name.place(key) else { continue };
            #filters
            #name.add(target, rt::cells::<#ty, 1>(#value)?)?;
        };
        self.each(&pass.clauses, step)
    }

    fn splits(&self, stage: &Stage, staged: &Staged) -> TokenStream {
        let Make::Transform { transform: Transform::Splits(anchor), join, operands, complemented } = &stage.make else {
            return TokenStream::new();
        };
        let operands = operands.iter().map(|&operand| {
            let (name, Definition { parameters, body, .. }) = (&self.names.tables[operand], &self.spec.tables[operand]);
            if !staged.stages.iter().any(|other| other.table == operand && matches!(other.make, Make::Later)) {
                return quote!(rt::Operand::Known(#name));
            }
            let (own, part, ty, value) =
                (&self.names.tables[stage.owner], self.var(parameters[0].var), self.ty(&body.ty), self.value(body));
            quote!(rt::Operand::Later(&|#own, #part| rt::cells::<#ty, 1>(#value)))
        });
        let (join, anchor) = (self.join(join), variant(anchor));
        quote!(rt::Splits { join: #join, anchor: rt::Anchor::#anchor, complemented: [#(#complemented),*], operands: [#(#operands),*] })
    }
}
