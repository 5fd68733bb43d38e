//! Totals over paths that only inquiries take.

use crate::algebra::{Answer, Ring};
use crate::value::Count;

/// Whether there is a path with no weight of 0.
#[derive(Clone, Copy)]
pub(super) struct Reach;

impl Ring for Reach {
    type Value = bool;
    fn zero(self) -> bool {
        false
    }
    fn one(self) -> bool {
        true
    }
    fn extend(self, total: &mut bool, paths: &bool, weight: i64) {
        *total |= *paths && weight != 0;
    }
    fn answer(self, total: bool) -> Answer {
        Answer::from_truth(total)
    }
}

/// The exact count, or -1 once a negative weight has had a part in it.
#[derive(Clone, Copy)]
pub(super) struct Mass;

impl Ring for Mass {
    type Value = Count;
    fn zero(self) -> Count {
        0.into()
    }
    fn one(self) -> Count {
        1.into()
    }
    fn extend(self, total: &mut Count, paths: &Count, weight: i64) {
        match (total.to_i64(), paths.to_i64(), weight) {
            (Some(-1), ..) | (_, Some(0), _) | (.., 0) => {}
            (_, Some(-1), _) | (.., ..=-1) => *total = (-1).into(),
            _ => total.add_scaled(paths, weight),
        }
    }
    fn answer(self, total: Count) -> Answer {
        Answer(Some(total).filter(|total| *total != self.zero()))
    }
    fn heap_bytes(value: &Count) -> usize {
        value.heap_bytes()
    }
}

/// A bound on the logarithm of the count with every weight's sign dropped. Its answer is that many whole bits.
#[derive(Clone, Copy)]
pub(super) struct Bits;

impl Ring for Bits {
    type Value = f64;
    fn zero(self) -> f64 {
        f64::NEG_INFINITY
    }
    fn one(self) -> f64 {
        0.0
    }
    fn extend(self, total: &mut f64, paths: &f64, weight: i64) {
        let more = paths + (weight as f64).abs().log2();
        if more.is_finite() {
            let (low, high) = (total.min(more), total.max(more));
            // The last term is more than all that rounding can have lost.
            *total = high + (1.0 + (low - high).exp2()).log2() + (high + 1.0) * 1e-14;
        }
    }
    fn answer(self, total: f64) -> Answer {
        Answer(Some((total.max(0.0) as i64 + 1).into()))
    }
}
