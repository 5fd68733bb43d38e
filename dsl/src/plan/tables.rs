//! The plan of a table, and the reasons for it.

use super::{Choice, choose};
use crate::analyse::normal::Normaliser;
use crate::analyse::order::{self, Order};
use crate::ir::Spec;

#[derive(Debug)]
pub(crate) enum TablePlan {
    Lattice(Order),
    Sparse,
}

pub(super) fn for_table(table: usize, group: &[usize], spec: &mut Spec) -> Choice<TablePlan> {
    let body = spec.tables[table].body.clone();
    let body = Normaliser::new(spec).expr(&body);
    choose("lattice", order::order(table, &body, group, spec).map(TablePlan::Lattice), || TablePlan::Sparse)
}

impl TablePlan {
    pub(super) fn name(&self) -> &'static str {
        match self {
            TablePlan::Lattice(_) => "lattice",
            TablePlan::Sparse => "sparse",
        }
    }

    pub(super) fn reasons(&self, table: usize, spec: &Spec) -> Vec<String> {
        let axis = |&(axis, down): &(usize, bool)| {
            format!(
                "{} {}",
                spec.var(spec.tables[table].parameters[axis].var).name,
                if down { "falling" } else { "rising" }
            )
        };
        vec![match self {
            TablePlan::Lattice(order) => {
                format!("a dense table, filled with {}", order.iter().map(axis).collect::<Vec<_>>().join(", then "))
            }
            TablePlan::Sparse => "only the entries that are needed, in a hash table".into(),
        }]
    }
}
