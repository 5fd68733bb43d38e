//! The true greatest value of a scalar that follows from one parameter. Bounds miss that two values move together, as
//! the ends of `max(r - 1, 0)..=r + 1` do.

use super::graph::{Class, Graph, Id, Kind, Node};
use super::op::Lane;
use crate::base::Map;
use std::rc::Rc;

/// The most values of a parameter that are gone through, the most in all, and the deepest node.
const MAX_VALUES: i64 = 1 << 14;
const MAX_WORK: usize = 1 << 22;
const MAX_DEPTH: u32 = 64;

/// A scalar's parameter, and its value at each of that one's. A constant has `None` and one value.
type Values = (Option<usize>, Rc<[i64]>);

#[derive(Default)]
pub(super) struct Tabulated {
    known: Map<Id, Option<Values>>,
    work: usize,
}

impl Graph<'_> {
    fn values(&mut self, id: Id) -> Option<Values> {
        if let Some(known) = self.tabulated.known.get(&id) {
            return known.clone();
        }
        let values = self.tabulate(id).filter(|_| self.tabulated.work < MAX_WORK);
        self.tabulated.work += values.as_ref().map_or(0, |own| own.1.len());
        self.tabulated.known.entry(id).or_insert(values).clone()
    }

    fn tabulate(&mut self, id: Id) -> Option<Values> {
        let Node { kind, args, bounds, .. } = self.nodes[id];
        match kind {
            Kind::Constant(value) => Some((None, [value].into())),
            Kind::Parameter(number) => (bounds.high.abs_diff(bounds.low) < MAX_VALUES as u64)
                .then(|| (Some(number), (bounds.low..=bounds.high).collect())),
            Kind::Compute(_) | Kind::Cell(_) => {
                let args = [self.values(args[0])?, self.values(args[1])?, self.values(args[2])?];
                let (parameter, longest) = args.iter().max_by_key(|own| own.0)?;
                args.iter().all(|own| own.0.is_none() || own.0 == *parameter).then_some(())?;
                let at = |place: usize| match (kind, [0, 1, 2].map(|arg| args[arg].1[place.min(args[arg].1.len() - 1)]))
                {
                    (Kind::Compute(op), [a, b, c]) => i64::apply(op, a, b, c),
                    (Kind::Cell(source), [.., place]) => self.sources[source].cell(place),
                    _ => unreachable!("it is one of these"),
                };
                Some((*parameter, (0..longest.len()).map(at).collect()))
            }
            _ => self.values(args[0]),
        }
    }

    fn scalar_values(&mut self, id: Id) -> Option<Values> {
        let Node { class, depth, .. } = self.nodes[id];
        (class == Class::Scalar && depth <= MAX_DEPTH).then(|| self.values(id)).flatten()
    }

    /// No lane that is `on` has a greater value.
    pub(super) fn greatest(&mut self, id: Id, on: Id) -> i64 {
        let high = self.bounds(id).high;
        let Some((parameter, all)) = self.scalar_values(id) else { return high };
        let conditions = self.loads.conditions(on).into_iter().filter_map(|condition| self.scalar_values(condition));
        let conditions: Vec<_> = conditions.filter(|own| own.0 == parameter).collect();
        // One outside the bounds is of a block whose lanes are off.
        let is_on = |place: &usize| all[*place] <= high && conditions.iter().all(|own| own.1[*place] != 0);
        (0..all.len()).filter(is_on).map(|place| all[place]).max().unwrap_or(high)
    }
}
