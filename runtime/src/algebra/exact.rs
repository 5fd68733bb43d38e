//! Exact counts, at the cost of the narrowest numbers that hold them.
//!
//! Scalar code can check each sum, and takes `widening`. Vector lanes cannot, and take `by_residues`, with as few
//! moduli as a `Range` allows.

use super::counts::{Checked, Exact};
use super::residues::Basis;
use super::semiring::{Pass, Semiring};
use crate::base::Result;
use crate::value::{big_add, big_residue, mod_sub, Count};

pub(super) fn fitting<P: Pass>(pass: &mut P, ring: impl Semiring) -> Option<P::Output> {
    P::STARTS_NARROW.then(|| pass.evaluate(ring)).filter(|_| !ring.overflowed())
}

/// Runs a pass in 64 bits, then in 128, then with no limit, until one does not overflow.
pub(super) fn widening<P: Pass>(pass: &mut P) -> P::Output {
    fitting(pass, Checked::<i64>::new(&false.into()))
        .or_else(|| fitting(pass, Checked::<i128>::new(&false.into())))
        .unwrap_or_else(|| pass.evaluate(Exact))
}

/// The integers within `2^bits` of `centre`. With negative `bits`, that one alone.
pub struct Range {
    centre: Count,
    bits: f64,
}

impl Range {
    pub fn within(bits: f64) -> Range {
        Range { centre: Count::default(), bits }
    }

    /// Where a count lies, from its `Approximate` value, whose longest chain of sums and products had this many links.
    pub fn near(approximate: Count, roundings: f64, has_negative_weight: bool) -> Range {
        let bits = approximate.bits() as f64;
        match approximate.bits() {
            _ if has_negative_weight => Range::within(bits + 1.0),
            // No part of such a total was large enough to be rounded.
            ..=53 => Range { centre: approximate, bits: -2.0 },
            _ => Range { centre: approximate, bits: bits - 52.0 + roundings.log2() },
        }
    }
}

/// Some counts in one range, from their residues modulo numbers of `width` bits. `modulo` is given a modulus, and its
/// place among how many.
pub fn by_residues(
    range: Range,
    counts: usize,
    width: u32,
    mut modulo: impl FnMut(i64, (usize, usize)) -> Result<Vec<i64>>,
) -> Result<Vec<Count>> {
    let (basis, mut found) = (Basis::covering(width, range.bits), Vec::new());
    for p in basis.moduli() {
        found.push((p, modulo(p, (found.len(), basis.moduli().len()))?));
    }
    let offsets = |row: usize| {
        basis.combine(found.iter().map(|(p, residues)| mod_sub(residues[row], big_residue(&range.centre, *p), *p)))
    };
    Ok((0..counts).map(|row| big_add(&range.centre, &offsets(row))).collect())
}
