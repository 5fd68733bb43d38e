//! Takes a scalar for a constant, where that keeps the lanes that it meets fixed.
//!
//! A step's column is such a scalar: with it known, the places that a cell-by-cell recurrence reads are known too.
//! The program then serves only the layers in which the scalar has that value.

use super::graph::{Class, Graph, Id, Kind, Node};
use super::loads::Source;
use super::op::Lane;

/// A deeper scalar is not worked out.
const MAX_DEPTH: u32 = 12;

/// Which scalars are pinned.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Pinning {
    /// Those that the trace cannot do without.
    #[default]
    Needed,
    /// Also those that keep lanes fixed.
    Useful,
    /// The layer's own parameters, so that its loops and weights are constants too.
    All,
}

#[derive(Default)]
pub(crate) struct Pins {
    layer: Vec<Option<i64>>,
    pub(super) pinning: Pinning,
    pub(super) values: Vec<(Id, i64)>,
}

impl Pins {
    /// For the layer with these parameters. Those that differ between its blocks are `None`.
    pub fn new(layer: &[Option<i64>], pinning: Pinning) -> Pins {
        Pins { layer: layer.into(), pinning, values: Vec::new() }
    }
}

pub(super) fn evaluate(id: Id, nodes: &[Node], sources: &[Box<dyn Source + '_>], layer: &[Option<i64>]) -> Option<i64> {
    let arg = |arg: usize| evaluate(nodes[id].args[arg], nodes, sources, layer);
    match nodes[id].kind {
        Kind::Constant(value) => Some(value),
        Kind::Parameter(number) => *layer.get(number)?,
        Kind::Compute(op) => Some(i64::apply(op, arg(0)?, arg(1)?, arg(2)?)),
        Kind::Cell(source) => Some(sources[source].cell(arg(2)?)),
        _ => arg(0),
    }
}

impl Graph<'_> {
    /// The value, if it is one for the whole layer. The program then serves only layers that have it.
    pub(super) fn value_in_layer(&mut self, id: Id) -> Option<i64> {
        let Node { class, depth, .. } = self.nodes[id];
        if self.pins.layer.is_empty() || class != Class::Scalar || depth > MAX_DEPTH || self.value(id).is_some() {
            return self.value(id);
        }
        let value = evaluate(id, &self.nodes, &self.sources, &self.pins.layer)?;
        if !self.pins.values.contains(&(id, value)) {
            self.pins.values.push((id, value));
        }
        Some(value)
    }

    /// A constant, if the value is one for the whole layer and a further program is worth that.
    pub(super) fn pinned(&mut self, id: Id) -> Id {
        (self.pins.pinning != Pinning::Needed)
            .then(|| self.value_in_layer(id))
            .flatten()
            .map_or(id, |value| self.constant(value))
    }

    fn follows_from_pins(&self, id: Id, depth: u32) -> bool {
        let Node { kind, args, .. } = self.nodes[id];
        let is_derived = || {
            matches!(kind, Kind::Compute(_) | Kind::Same(_))
                && args.iter().all(|&arg| self.follows_from_pins(arg, depth - 1))
        };
        self.value(id).is_some() || self.pins.values.iter().any(|pin| pin.0 == id) || depth > 0 && is_derived()
    }

    /// `pinned`, for a condition that makes no further programs.
    pub(super) fn settled(&mut self, id: Id) -> Id {
        let is_open =
            !self.pins.values.is_empty() && self.class(id) == Class::Scalar && self.bounds(id).is_within(0, 1);
        if is_open && self.follows_from_pins(id, 3) {
            self.pinned(id)
        } else {
            id
        }
    }
}
