//! The values that are the same in all of a block's lanes. A short block spends most of its time on them.

use super::calls::Value;
use super::graph::Kind;
use super::loads::Source;
use super::op::{Lane, Op};

/// A bit for each of a block's parameters.
pub(super) type Parameters = u8;

#[derive(Clone, Copy)]
enum Making {
    Compute(Op),
    Parameter(u8),
    Cell(u32),
}

struct Scalar {
    making: Making,
    /// Places among the values.
    args: [u32; 3],
    own: u32,
}

/// By the parameters that they depend on. Those are a subset, and so come earlier, for an operand.
#[derive(Default)]
pub(super) struct Scalars(Vec<(Parameters, Vec<Scalar>)>);

impl Scalars {
    pub fn push(&mut self, parameters: Parameters, kind: Kind, args: [u32; 3], own: u32) {
        let making = match kind {
            Kind::Compute(op) => Making::Compute(op),
            Kind::Parameter(number) => Making::Parameter(number as u8),
            Kind::Cell(source) => Making::Cell(source as u32),
            _ => unreachable!("no other node is a scalar that changes"),
        };
        let group = self.0.binary_search_by_key(&parameters, |group| group.0).unwrap_or_else(|place| {
            self.0.insert(place, (parameters, Vec::new()));
            place
        });
        self.0[group].1.push(Scalar { making, args, own });
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|group| group.1.len()).sum()
    }

    pub fn read_parameters(&self) -> bool {
        self.0.iter().any(|group| group.0 != 0)
    }

    /// Computes those that depend on the parameters which have changed, or with `None` all.
    pub fn compute(
        &self,
        parameters: &[i64],
        changed: Option<Parameters>,
        sources: &[Box<dyn Source + '_>],
        values: &mut [Value],
    ) {
        for (_, scalars) in self.0.iter().filter(|group| changed.map_or(true, |changed| changed & group.0 != 0)) {
            for &Scalar { making, args: [a, b, c], own } in scalars {
                let arg = |place: u32| values[place as usize].1;
                values[own as usize].1 = match making {
                    Making::Compute(op) => i64::apply(op, arg(a), arg(b), arg(c)),
                    Making::Parameter(number) => parameters[usize::from(number)],
                    Making::Cell(source) => sources[source as usize].cell(arg(c)),
                };
            }
        }
    }
}
