//! Conditions that a block's scalars leave made of fixed ones alone. They are worked out for the whole block, a bit for
//! each lane, and often turn out the same in all.

use super::calls::{Area, Value};
use super::graph::Kind;
use super::op::{Lane, Op, Shortcut};
use super::program::{Program, Step};

#[derive(Default)]
pub(super) struct Conditions {
    /// As `Fixed::bits`.
    pub bits: Vec<u16>,
    /// By step, if it is such a condition: the first of its bits.
    pub firsts: Vec<Option<u32>>,
}

impl Conditions {
    pub fn clear(&mut self, steps: usize) {
        self.bits.clear();
        self.firsts.clear();
        self.firsts.resize(steps, None);
    }

    /// Works out a step if it can, and gives its value if all lanes have the same.
    #[inline(always)]
    pub fn decide(&mut self, program: &Program, (number, step): (usize, &Step), args: [Value; 2]) -> Option<Shortcut> {
        let is_known = |&Value(area, own): &Value| area != Area::Register || self.firsts[own as usize].is_some();
        let op = match step.kind {
            _ if !step.is_logic || !args.iter().all(is_known) => return None,
            Kind::Compute(op) => op,
            _ => Op::First,
        };
        let (first, len) = (self.bits.len(), program.fixed.chunks);
        // Machine code reads a byte past the last.
        self.bits.resize(first + len + 1, 0);
        let (earlier, own) = self.bits.split_at_mut(first);
        let [a, b] = args.map(|Value(area, own)| match area {
            Area::Scalar => &program.fixed.truths[usize::from(own != 0)][..],
            Area::Fixed => &program.fixed.bits[own as usize..],
            Area::Register => &earlier[self.firsts[own as usize].unwrap_or(0) as usize..],
        });
        let [neither, second, one, both] =
            [0, 1, 2, 3].map(|own| (i64::apply(op, own >> 1, own & 1, 0) as u16).wrapping_neg());
        let (of_a, of_b, of_both) = (neither ^ one, neither ^ second, neither ^ second ^ one ^ both);
        let (some, all) = program.vectors.run_scalar(
            #[inline(always)]
            || {
                own[..len].iter_mut().zip(a).zip(b).fold((0, !0), |(some, all), ((own, a), b)| {
                    *own = a & (of_a ^ b & of_both) ^ b & of_b ^ neither;
                    (some | *own, all & *own)
                })
            },
        );
        self.firsts[number] = Some(first as u32);
        (some == 0 || all == !0).then_some(Shortcut::Value((some != 0).into()))
    }
}
