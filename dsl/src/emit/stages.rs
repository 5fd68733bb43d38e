//! The fast plan of a group of tables: its stages, and then its recurrence.

use super::tables::Filling;
use super::{Emitter, number, variant};
use crate::analyse::Proved;
use crate::analyse::in_part::InPart;
use crate::analyse::reductions::Reduction;
use crate::analyse::stages::{Join, Make, Pass, Stage, Staged, Transform, guessed_roles};
use crate::analyse::trace::Traced;
use crate::ir::{Declared, Definition, Expr, Op, Type, VarId};
use bitdp_runtime::Role;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

/// About how many operations an expression takes, to tell whether threads are worth starting.
pub(super) fn cost(expr: &Expr) -> f64 {
    let turns = expr.clauses.iter().filter(|clause| clause.var.is_some()).map(|clause| match clause.expr.op {
        Op::Subsets | Op::Masks => 100.0,
        _ => 10.0,
    });
    (1.0 + turns.product::<f64>() * expr.children().map(cost).sum::<f64>()).min(1e6)
}

fn tables_read(expr: &Expr) -> Vec<usize> {
    let mut tables = Vec::new();
    expr.visit(&mut |expr| tables.extend(if let Op::Entry(table) = expr.op { Some(table) } else { None }));
    tables
}

fn order(order: &[(usize, Role)]) -> TokenStream {
    let (axes, roles) = (order.iter().map(|axis| number(axis.0)), order.iter().map(|axis| variant(axis.1)));
    quote!(&[#((#axes, rt::Role::#roles)),*])
}

impl Emitter<'_> {
    /// Binds the name of each table of the spec that some expressions read to its cells, for a reader with these axes.
    pub(super) fn earlier_cells<'e>(
        &self,
        exprs: impl Iterator<Item = &'e Expr>,
        own: &[usize],
        axes: &TokenStream,
    ) -> TokenStream {
        let earlier: BTreeSet<_> = exprs.flat_map(tables_read).collect();
        let earlier = earlier.into_iter().filter(|table| self.plan.tables.contains_key(table) && !own.contains(table));
        let bound = earlier.map(|table| {
            let (name, fill) = (&self.names.tables[table], self.fill_of(table));
            quote!(let #name = #name.cells(#fill, #axes)?;)
        });
        bound.collect()
    }

    /// The cells of a group of the spec's own, unless it only wants some entries. One trace serves both if it can.
    pub(super) fn fast_plans(
        &self,
        group: &[usize],
        staged: Option<&Staged>,
        in_part: Option<&InPart>,
    ) -> Option<TokenStream> {
        let Some(InPart { bodies, traced, masks, .. }) = in_part else {
            return staged.map(|staged| self.staged(group, staged));
        };
        let (name, definition) = (&self.names.groups[group[0]][0], &self.spec.tables[group[0]]);
        let (axes, tables) =
            (self.axes(&definition.parameters), staged.map_or(group, |staged| &staged.schedule.tables));
        let partial = tables.iter().map(|&table| &self.names.tables[table]);
        let partial = quote!(&[#(#partial.partial()),*]);
        let fill = |recurrence| quote!(#name.fill(&#recurrence, #partial)?);
        if let Some(staged) = staged.filter(|staged| staged.stages.is_empty()) {
            return Some(self.staged_with(group, staged, &fill));
        }
        let member = |table: &usize| {
            let (place, indices) =
                (group.iter().position(|own| own == table).unwrap_or(0), &self.spec.tables[*table].parameters);
            self.definition_with(indices, &bodies[place], Some(&traced[place]), quote!(&|_| Err(rt::declined())))
        };
        let roles =
            staged.map_or_else(|| guessed_roles(definition.parameters.len(), *masks), |own| own.schedule.roles.clone());
        let members = self.while_filling(Filling::Own(group.to_vec()), || tables.iter().map(member).collect());
        let (earlier, filled) = (
            self.earlier_cells(bodies.iter(), group, &quote!(&#axes)),
            fill(self.recurrence(&axes, [&roles, &[]], &quote!(None), 0.0, members)),
        );
        let whole = staged.map(|staged| self.staged(group, staged)).into_iter();
        Some(quote!(#(if !#name.wants_part() #whole else)* { #earlier #filled }))
    }

    /// A block whose value is the group's cells.
    pub(super) fn staged(&self, group: &[usize], staged: &Staged) -> TokenStream {
        let is_chosen = self.plan.tables.contains_key(&group[0]) || !staged.stages.is_empty();
        self.staged_with(group, staged, &|recurrence| {
            if is_chosen { quote!(#recurrence.fill(run)?) } else { quote!(filler.fill(&#recurrence, run)?) }
        })
    }

    fn staged_with(&self, group: &[usize], staged: &Staged, fill: &dyn Fn(TokenStream) -> TokenStream) -> TokenStream {
        let (own, definition) = (&self.names.tables[group[0]], &self.spec.tables[group[0]]);
        let bodies = staged.bodies.iter().chain(staged.stages.iter().map(|stage| &self.spec.tables[stage.table].body));
        let (axes, recursion) = (self.axes(&definition.parameters), staged.recursion());
        let earlier = self.earlier_cells(bodies, group, &quote!(&#axes));
        let axes = match self.sliced_axes(group[0]).is_empty() {
            true => axes,
            false => {
                let name = &self.names.groups[group[0]][0];
                quote!(#name.narrowed(#axes))
            }
        };
        let stages = |each_row: bool| {
            let wanted =
                |stage: &&Stage| stage.each_row == each_row && recursion.is_none_or(|last| last.table != stage.table);
            staged.stages.iter().filter(wanted).map(|stage| self.stage(stage, staged)).collect::<TokenStream>()
        };
        let (before, reach) =
            (stages(false), staged.reach.map(number).map_or(quote!(None), |reach| quote!(Some(#reach))));
        let recurrence = || {
            let definition = |table: &usize| {
                let place = group.iter().position(|member| member == table).unwrap_or(0);
                self.definition(&self.spec.tables[*table].parameters, &staged.bodies[place], &staged.traced[place])
            };
            let tables = self.while_filling(Filling::Own(group.to_vec()), || {
                staged.schedule.tables.iter().map(definition).collect()
            });
            self.recurrence(
                &axes,
                [&staged.order, &staged.schedule.second_roles],
                &reach,
                staged.bodies.iter().map(cost).sum(),
                tables,
            )
        };
        let filled = if let Some(stage) = recursion {
            let (folds, splits, value) =
                (&self.names.tables[stage.table], self.splits(stage, staged), self.value(&staged.bodies[0]));
            let (index, ty, blank) =
                (self.var(definition.parameters[0].var), self.ty(&definition.body.ty), self.blank(group[0]));
            quote!(#splits.fill::<#ty>(#blank, |#own, #folds, #index| Ok(#value))?)
        } else if let Some(stage) = staged.whole_stage(self.spec) {
            let stage = &self.names.tables[stage];
            quote!(#stage)
        } else if staged.goes_by_rows() {
            let (bind, each_row) = (self.bind_indices(&definition.parameters, &quote!(indices)), stages(true));
            let (order, planes, recurrence) = (order(&staged.order), number(self.planes(group)), recurrence());
            quote! {
                rt::Recurrence::by_rows(&#axes, #order, #planes, #reach, run)?
                    .fill_rows(|#own, indices| { #bind #each_row #recurrence.fill_row(#own) })?
            }
        } else {
            fill(recurrence())
        };
        quote!({ #earlier #before #filled })
    }

    fn recurrence(
        &self,
        axes: &TokenStream,
        roles: [&[(usize, Role)]; 2],
        reach: &TokenStream,
        cost: f64,
        tables: Vec<TokenStream>,
    ) -> TokenStream {
        let ([order, second], cost) = (roles.map(order), Literal::f64_unsuffixed(cost));
        super::whole(
            quote!(rt::Recurrence { axes: &#axes, order: #order, second_order: #second, reach: #reach, cost: #cost, tables: &[#(#tables),*] }),
        )
    }

    fn definition(&self, indices: &[Declared], body: &Expr, traced: &Proved<Traced>) -> TokenStream {
        let (ty, count, bind, value) =
            (self.ty(&body.ty), number(indices.len()), self.bind_indices(indices, &quote!(indices)), self.value(body));
        // A loop keeps these in registers, where it would read the closure's each time.
        let (mut copied, mut viewed) = (BTreeSet::new(), BTreeSet::new());
        body.visit(&mut |expr| {
            if expr.clauses.iter().any(|clause| clause.var.is_some()) {
                copied.extend(self.plain_globals(expr));
                viewed.extend(tables_read(expr));
            }
        });
        let copied: Vec<_> = copied.into_iter().map(|var| self.var(var)).collect();
        let viewed = viewed.into_iter().filter(|&table| !self.is_filling(table));
        let viewed = viewed.map(|table| &self.names.tables[table]).map(|name| quote!(let #name = #name.view();));
        let each = quote!(&|entries| entries.each::<#ty, #count>(#[inline(always)] |own, indices| { #bind #(let #copied = #copied;)* #(#viewed)* Ok(#value) }));
        self.definition_with(indices, body, traced.as_ref().ok(), each)
    }

    fn definition_with(
        &self,
        indices: &[Declared],
        body: &Expr,
        traced: Option<&Traced>,
        each: TokenStream,
    ) -> TokenStream {
        let scalar = body.ty.present().item().unwrap_or(body.ty.present());
        let most = match scalar {
            Type::Bool => quote!(Some(1)),
            Type::Residue(modulus) => {
                let modulus = self.modulus(modulus);
                quote!(Some(#modulus - 1))
            }
            Type::Mask(Some(width)) if !width.uses(&|var| indices.iter().any(|index| index.var == var)) => {
                let width = self.value(width);
                quote!(Some(rt::mask_index(rt::all(#width)) & i64::MAX))
            }
            _ => quote!(None),
        };
        let traced = traced.filter(|_| self.has_lanes()).map_or(quote!(None), |traced| {
            let (vars, places) = (indices.iter().map(|index| self.var(index.var)), (0..indices.len()).map(number));
            let value = self.traced(traced);
            quote!(rt::traced(&|lanes, own, indices| { #(let #vars = indices[#places];)* Ok(#value) }))
        });
        let ty = self.ty(&body.ty);
        quote!(rt::Definition { storage: <#ty as rt::Stored>::STORAGE, most: #most, traced: #traced, each: #each })
    }

    fn plain_globals(&self, expr: &Expr) -> Vec<VarId> {
        let mut read = Vec::new();
        expr.visit(&mut |expr| read.extend(if let Op::Var(var) = expr.op { Some(var) } else { None }));
        read.retain(|&var| {
            self.spec.var(var).role == crate::ir::Role::Global
                && matches!(self.spec.var(var).ty, Type::Int | Type::Mask(_))
        });
        read
    }

    /// A fold that first tries vector lanes, if it can, and otherwise runs its `plain` loop.
    pub(super) fn reduced(&self, fold: &Expr, plain: TokenStream) -> TokenStream {
        let found = fold.clauses.first().and_then(|first| self.plan.reductions.get(&first.var?));
        let Some(Reduction { join, mask, part, traced }) = found.filter(|_| self.has_lanes() && !self.is_fast()) else {
            return plain;
        };
        let (width, ty, mask) = (self.value(&fold.clauses[0].expr.args[0]), self.ty(&fold.ty), self.var(*mask));
        let earlier = self.earlier_cells([part].into_iter(), &[], &quote!(&[rt::mask_axis(#width)]));
        let (join, traced) = self.while_filling(Filling::Stage, || (self.join(join), self.traced(traced)));
        quote! {
            match rt::reduce::<#ty>(#width, run, &|reduction| { #earlier reduction.of(#join, &|lanes, #mask| Ok(#traced), run) })? {
                Some(element) => element,
                None => #plain,
            }
        }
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
        let (axes, planes) = (self.axes(&self.spec.tables[table].parameters), number(self.planes(&[table])));
        quote!(rt::Dense::new(&#axes, #planes, run)?)
    }

    fn stage(&self, stage: &Stage, staged: &Staged) -> TokenStream {
        let (name, definition, blank) =
            (&self.names.tables[stage.table], &self.spec.tables[stage.table], self.blank(stage.table));
        let made = match &stage.make {
            Make::Later => return TokenStream::new(),
            Make::Operand(traced) => {
                let Definition { parameters, body, .. } = definition;
                let tables = vec![self.definition(parameters, body, traced)];
                let recurrence = self.recurrence(
                    &self.axes(parameters),
                    [&[(0, Role::Free)], &[]],
                    &quote!(None),
                    cost(body),
                    tables,
                );
                quote!(#recurrence.fill(run)?.complete()?)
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
                    Transform::Splits(..) => {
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
        let Make::Transform { transform: Transform::Splits(anchor, worth), join, operands, complemented } = &stage.make
        else {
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
        let (join, anchor, worth) = (self.join(join), variant(anchor), variant(worth));
        quote!(rt::Splits { join: #join, anchor: rt::Anchor::#anchor, worth: rt::Worth::#worth, complemented: [#(#complemented),*], operands: [#(#operands),*] })
    }
}
