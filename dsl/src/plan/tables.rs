//! The plan of a table, and the reasons for it.

use super::Choice;
use crate::analyse::in_part::{InPart, in_part};
use crate::analyse::normal::Normaliser;
use crate::analyse::stages::{self, Make, Stage, Staged, Transform};
use crate::ir::{Expr, Spec};
use bitdp_runtime::{Combine, Role};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct TablePlan {
    /// How the table's group is filled whole; with none, entries are computed on demand.
    pub staged: Option<Arc<Staged>>,
    pub in_part: Option<Arc<InPart>>,
}

/// The plans of tables that refer to each other. `is_read_by_size` says so of a later table.
pub(super) fn for_group(group: &[usize], is_read_by_size: bool, spec: &mut Spec) -> Vec<Choice<TablePlan>> {
    let written: Vec<Expr> = group.iter().map(|&table| spec.tables[table].body.clone()).collect();
    let bodies: Vec<Expr> = written.iter().map(|body| Normaliser::new(spec).expr(body)).collect();
    let staged = stages::staged(group, &bodies, &[], spec).map(|mut staged| {
        let is_mask = |axis: usize| spec.var(spec.tables[group[0]].parameters[axis].var).ty.is_mask();
        if let (true, false, Some((axis, role @ (Role::Apart | Role::Free)))) =
            (is_read_by_size, staged.goes_by_rows(), staged.order.last_mut())
            && is_mask(*axis)
        {
            *role = Role::Sorted;
        }
        Arc::new(staged)
    });
    let in_part = in_part(group, &bodies, spec).map(Arc::new);
    let choice = |(place, &table): (usize, &usize)| Choice {
        missed: match &staged {
            Ok(staged) => match (staged.missed.iter().find(|missed| missed.0 == table), &staged.traced[place]) {
                (Some(missed), _) => Some(("zeta", missed.1.clone())),
                (_, traced) => traced.as_ref().err().map(|obstacle| ("in vector lanes", obstacle.clone())),
            },
            Err(obstacle) => Some(("lattice", obstacle.clone())),
        },
        plan: TablePlan { staged: staged.clone().ok(), in_part: in_part.clone() },
    };
    group.iter().enumerate().map(choice).collect()
}

impl TablePlan {
    fn stages(&self, table: usize) -> impl Iterator<Item = &Stage> {
        self.staged.iter().flat_map(|staged| &staged.stages).filter(move |stage| stage.owner == table)
    }

    pub(super) fn name(&self, table: usize) -> &'static str {
        let is_zeta = |stage: &Stage| matches!(stage.make, Make::Transform { transform, .. } if !matches!(transform, Transform::Splits(..) | Transform::Running));
        match self.staged {
            None => "sparse",
            Some(_) if self.stages(table).any(is_zeta) => "zeta",
            Some(_) => "lattice",
        }
    }

    pub(super) fn reasons(&self, table: usize, spec: &Spec) -> Vec<String> {
        let name = |axis: usize| &spec.var(spec.tables[table].parameters[axis].var).name;
        let Some(staged) = &self.staged else {
            let how = if self.in_part.as_ref().is_some_and(|own| own.has_batches) {
                ", many at a time in vector lanes"
            } else {
                ""
            };
            return vec![format!("only the entries that are needed, in a hash table{how}")];
        };
        let mut reasons = vec![filled(staged, &name)];
        let ring = staged
            .reach
            .map(|reach| format!("only the last {} values of {} are kept", reach + 1, name(staged.order[0].0)));
        reasons.extend(ring.into_iter().chain(self.stages(table).filter_map(describe)));
        reasons.dedup();
        reasons
    }
}

pub(super) fn filled<'a>(staged: &Staged, name: &dyn Fn(usize) -> &'a String) -> String {
    let ordered = staged.order.iter().filter(|axis| !matches!(axis.1, Role::Free | Role::Apart | Role::Sorted));
    let axes: Vec<String> =
        ordered.map(|(axis, role)| format!("{} {}", name(*axis), format!("{role:?}").to_lowercase())).collect();
    let order = if axes.is_empty() { "in any order".into() } else { format!("with {}", axes.join(", then ")) };
    let has_free_axis = staged.order.iter().any(|axis| matches!(axis.1, Role::Free | Role::Apart));
    let how = match staged.traced.iter().filter(|traced| traced.is_ok()).count() {
        _ if staged.has_lanes() => "in vector lanes",
        traced if (1..staged.traced.len()).contains(&traced) && has_free_axis => {
            "in turns of plain loops and vector lanes"
        }
        _ => "one entry at a time",
    };
    format!("a dense table, filled {order}, {how}")
}

fn describe(stage: &Stage) -> Option<String> {
    let text = match stage.make {
        Make::Operand(_) | Make::Later => return None,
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
            Transform::Splits(..) => "a fold over the splits of a mask, in 3^n steps as products of vectors",
        },
    };
    Some(format!("{text}{}", if stage.each_row { ", for each row" } else { "" }))
}
