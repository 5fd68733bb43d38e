//! The plan of a table, and the reasons for it.

use super::Choice;
use crate::analyse::normal::Normaliser;
use crate::analyse::order::{self, Order};
use crate::analyse::stages::{self, Make, Stage, Staged, Transform};
use crate::ir::{Expr, Spec};
use bitdp_runtime::{Combine, Turns};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct TablePlan {
    /// The order of the general plan; with none, it computes entries on demand.
    pub order: Option<Order>,
    /// The fast plan of the table's group.
    pub staged: Option<Arc<Staged>>,
}

/// The plans of tables that refer to each other.
pub(super) fn for_group(group: &[usize], spec: &mut Spec) -> Vec<Choice<TablePlan>> {
    let written: Vec<Expr> = group.iter().map(|&table| spec.tables[table].body.clone()).collect();
    let bodies: Vec<Expr> = written.iter().map(|body| Normaliser::new(spec).expr(body)).collect();
    let orders: Vec<_> =
        group.iter().zip(&bodies).map(|(&table, body)| order::order(table, body, group, spec)).collect();
    let staged = match orders.iter().find_map(|order| order.as_ref().err()) {
        Some(obstacle) => Err(("lattice", obstacle.clone())),
        None => stages::staged(group, &bodies, spec).map(Arc::new).map_err(|obstacle| ("in batches", obstacle)),
    };
    let choice = |(&table, order): (&usize, &Result<Order, _>)| Choice {
        missed: match &staged {
            Ok(staged) => {
                staged.missed.iter().find(|missed| missed.0 == table).map(|missed| ("zeta", missed.1.clone()))
            }
            Err(missed) => Some(missed.clone()),
        },
        plan: TablePlan {
            order: order.clone().ok().filter(|_| orders.iter().all(Result::is_ok)),
            staged: staged.clone().ok(),
        },
    };
    group.iter().zip(&orders).map(choice).collect()
}

impl TablePlan {
    fn stages(&self, table: usize) -> impl Iterator<Item = &Stage> {
        self.staged.iter().flat_map(|staged| &staged.stages).filter(move |stage| stage.owner == table)
    }

    pub(super) fn name(&self, table: usize) -> &'static str {
        let is_zeta = |stage: &Stage| matches!(stage.make, Make::Transform { transform, .. } if !matches!(transform, Transform::Splits(_) | Transform::Running));
        match self.order {
            None => "sparse",
            Some(_) if self.stages(table).any(is_zeta) => "zeta",
            Some(_) => "lattice",
        }
    }

    pub(super) fn reasons(&self, table: usize, spec: &Spec) -> Vec<String> {
        let name = |axis: usize| &spec.var(spec.tables[table].parameters[axis].var).name;
        let axis =
            |&(axis, down): &(usize, bool)| format!("{} {}", name(axis), if down { "falling" } else { "rising" });
        let filled = |order: &Order| {
            format!("a dense table, filled with {}", order.iter().map(axis).collect::<Vec<_>>().join(", then "))
        };
        let (Some(order), staged) = (&self.order, &self.staged) else {
            return vec!["only the entries that are needed, in a hash table".into()];
        };
        let Some(staged) = staged else { return vec![filled(order) + ", one entry at a time"] };
        let (schedule, along) = (&staged.schedule, name(staged.schedule.along()));
        let batches = match staged.turns() {
            _ if staged.recursion().is_some() || staged.whole_stage(spec).is_some() => String::new(),
            Turns::BySize => format!(", taking each size of {along} together"),
            Turns::ByRuns => format!(", in batches along {along} but for its lowest positions"),
            Turns::Free => format!(", in batches along {along}"),
        };
        let ring = schedule
            .reach
            .map(|reach| format!("only the last {} values of {} are kept", reach + 2, name(schedule.order[0].0)));
        let mut reasons = vec![filled(&schedule.order) + &batches];
        reasons.extend(ring.into_iter().chain(self.stages(table).filter_map(describe)));
        reasons.dedup();
        reasons
    }
}

fn describe(stage: &Stage) -> Option<String> {
    let text = match stage.make {
        Make::Operand | Make::Later => return None,
        Make::Half => "a fold over positions, from a small table for each half of the mask",
        Make::Scatter { .. } => "a fold by key, in one pass",
        Make::Transform { transform, complemented, .. } => match transform {
            Transform::Running => "a fold over a range, as a running total",
            Transform::Subsets if complemented == [true, true, false] => "a fold over supersets, in n 2^n steps",
            Transform::Subsets => "a fold over subsets, in n 2^n steps",
            Transform::BestPairs => "the best two entries at subsets, in n 2^n steps",
            Transform::Convolve(Combine::Or) if complemented[0] => "an and-convolution, in n 2^n steps",
            Transform::Convolve(Combine::Or) => "an or-convolution, in n 2^n steps",
            Transform::Convolve(Combine::Xor) => "a xor-convolution, in n 2^n steps",
            Transform::Convolve(Combine::Disjoint) => "a subset convolution, in n^2 2^n steps",
            Transform::Splits(_) => "a fold over the splits of a mask, in 3^n steps as products of vectors",
        },
    };
    Some(format!("{text}{}", if stage.each_row { ", for each row" } else { "" }))
}
