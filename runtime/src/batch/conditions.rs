//! Conditions that a block's scalars leave made of fixed ones alone. They are worked out for the whole block, a bit for
//! each lane, and often turn out the same in all.

use super::calls::{Area, Value};
use super::graph::Kind;
use super::op::{Lane, Op, Shortcut};
use super::program::{Program, Step};
use super::Bounds;

/// A step that makes a condition of conditions.
#[derive(Clone, Copy)]
pub(super) struct Logic {
    /// Among such steps.
    number: u32,
    /// Its value is the exclusive or of these: a constant, and what `a`, `b` and both add.
    terms: [u16; 4],
}

impl Logic {
    /// `bounds` are those of the first two operands.
    pub fn new(kind: Kind, bounds: [Bounds; 2], numbers: &mut impl Iterator<Item = u32>) -> Option<Logic> {
        let op = match kind {
            _ if !bounds.iter().all(|own| own.is_within(0, 1)) => return None,
            Kind::Resize => Op::First,
            Kind::Compute(op @ (Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne | Op::Lt | Op::Le)) => op,
            _ => return None,
        };
        let [neither, second, one, both] =
            [0, 1, 2, 3].map(|own| (i64::apply(op, own >> 1, own & 1, 0) as u16).wrapping_neg());
        let terms = [neither, neither ^ one, neither ^ second, neither ^ second ^ one ^ both];
        Some(Logic { number: numbers.next()?, terms })
    }
}

#[derive(Default)]
pub(super) struct Conditions {
    /// As `Fixed::bits`.
    pub bits: Vec<u16>,
    /// By step, if it is such a condition: the first of its bits.
    pub firsts: Vec<Option<u32>>,
}

impl Conditions {
    /// Works out a step if it can, and gives its value if all lanes have the same.
    #[inline(never)]
    pub fn decide(&mut self, program: &Program, (number, step): (usize, &Step), args: [Value; 2]) -> Option<Shortcut> {
        let is_known = |&Value(area, own): &Value| area != Area::Register || self.firsts[own as usize].is_some();
        let len = program.fixed.chunks;
        // Machine code reads a byte past the last.
        let Logic { number: own, terms: [neither, of_a, of_b, of_both] } =
            step.logic.filter(|_| args.iter().all(is_known))?;
        let first = own as usize * (len + 1);
        self.bits.resize(self.bits.len().max(first + len + 1), 0);
        let (earlier, own) = self.bits.split_at_mut(first);
        let bits = |Value(area, own)| match area {
            Area::Scalar => &program.fixed.truths[usize::from(own != 0)][..],
            Area::Fixed => &program.fixed.bits[own as usize..],
            Area::Register => &earlier[self.firsts[own as usize].unwrap_or(0) as usize..],
        };
        let (a, b) = (bits(args[0]), bits(args[1]));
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
