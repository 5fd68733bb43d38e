//! Exact counts as totals.

use super::stretch::Stretch;
use super::table::{unrolled, Table};
use super::totals::{Arrivals, Factor, Numbers};
use crate::algebra::Answer;
use crate::value::Count;

/// Exact counts in two's complement. A table has just the words that its stage could need, so none overflows.
pub struct Limbs;

#[inline(always)]
fn sign(limbs: &[u64]) -> u64 {
    (limbs[limbs.len() - 1] as i64 >> 63) as u64
}

/// The bits that hold the size of every total.
fn bits(table: &Table) -> usize {
    let totals = || table.shards.iter().flat_map(|shard| shard.totals.chunks_exact(table.width).take(shard.count));
    let mut limbs =
        (0..table.width).rev().map(|limb| (limb, totals().fold(0, |all, total| all | total[limb] ^ sign(total))));
    limbs.find(|own| own.1 != 0).map_or(1, |(limb, all)| 64 * limb + 65 - all.leading_zeros() as usize)
}

/// `total += limbs * factor`
#[inline(always)]
fn add_product(total: &mut [u64], limbs: &[u64], factor: u64) {
    let mut carry = 0;
    for (place, word) in total.iter_mut().enumerate() {
        let limb = limbs.get(place).copied().unwrap_or(sign(limbs));
        let sum = u128::from(*word) + u128::from(limb) * u128::from(factor) + carry;
        (*word, carry) = (sum as u64, sum >> 64);
    }
}

#[inline(always)]
fn multiply_add(total: &mut [u64], a: &[u64], b: &[u64]) {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    for place in 0..if sign(short) == 0 { short.len().min(total.len()) } else { total.len() } {
        add_product(&mut total[place..], long, short.get(place).copied().unwrap_or(u64::MAX));
    }
}

#[inline(always)]
fn add_limbs(totals: &mut [u64], [width, before]: [usize; 2], arrivals: Arrivals, left: &Table, factor: Factor) {
    for [target, state, other] in arrivals.each() {
        let (total, own) = (&mut totals[target as usize * width..][..width], left.total_of(state, before));
        match factor {
            Factor::One => add_product(total, own, 1),
            Factor::Amounts(amounts) => multiply_add(total, own, &[amounts[other as usize] as u64]),
            Factor::Totals(right) => multiply_add(total, own, right.total_of(other, right.width)),
        }
    }
}

impl Numbers for Limbs {
    fn unit_words(&self) -> Vec<u64> {
        vec![1]
    }

    fn width_after(&self, left: &Table, factor: Factor, moves: f64) -> usize {
        let more = match factor {
            Factor::One => 0,
            Factor::Amounts(amounts) => {
                64 - amounts.iter().fold(0, |all, own| all | own.unsigned_abs()).leading_zeros() as usize
            }
            Factor::Totals(right) => bits(right),
        };
        (bits(left) + more + moves.log2() as usize + 2).div_ceil(64)
    }

    fn add_moves(&self, totals: &mut [u64], width: usize, arrivals: Arrivals, left: &Table, factor: Factor) {
        match factor {
            #[cfg(not(bitdp_without = "refinements"))]
            Factor::One if width == left.width => unrolled(
                width,
                #[inline(always)]
                |width| add_limbs(totals, [width; 2], arrivals, left, Factor::One),
            ),
            _ => add_limbs(totals, [width, left.width], arrivals, left, factor),
        }
    }

    fn add_runs(&self, totals: &mut [u64], width: usize, stretch: Stretch, left: &Table, right: Option<&Table>) {
        let (own, widths) = (
            [&left.shards[0].totals[..], right.map_or(&[], |right| &right.shards[0].totals[..])],
            [width, left.width, right.map_or(0, |right| right.width)],
        );
        for &(places, amount) in stretch.moves {
            match amount.filter(|&amount| amount != 1) {
                _ if right.is_some() => stretch.each_total(places, totals, own, widths, multiply_add),
                Some(amount) => stretch
                    .each_total(places, totals, own, widths, |total, a, _| multiply_add(total, a, &[amount as u64])),
                None if width != left.width => {
                    stretch.each_total(places, totals, own, widths, |total, a, _| add_product(total, a, 1))
                }
                None => unrolled(
                    width,
                    #[inline(always)]
                    |width| {
                        stretch.each_total(
                            places,
                            totals,
                            own,
                            [width, width, 0],
                            #[inline(always)]
                            |total, a, _| add_product(total, a, 1),
                        )
                    },
                ),
            }
        }
    }

    #[cfg(not(bitdp_without = "refinements"))]
    fn row_ring(&self) -> Option<&dyn super::halves::RowRing> {
        Some(&super::InRing(crate::algebra::Wrapping::<i64>(std::marker::PhantomData)))
    }

    #[cfg(not(bitdp_without = "refinements"))]
    fn exact_bits(&self, table: &Table) -> Option<usize> {
        Some(bits(table))
    }

    fn answer_of(&self, total: &[u64]) -> Answer {
        let mut size = vec![0; total.len()];
        multiply_add(&mut size, total, &[sign(total) | 1]);
        Answer::of(Count::from_parts(sign(total) != 0, size))
    }
}
