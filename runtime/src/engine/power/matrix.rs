//! The totals after many steps by repeated squaring, for exact counts and for best paths.

use super::Chain;
use crate::algebra::{Answer, Semiring};
use crate::base::{Result, Run};
use crate::engine::Estimate;
use crate::state::Edge;

/// What a product takes: for each pair of its factors' words, and however short they are.
const WORDS_SECONDS: f64 = 1.2e-9;
const PRODUCT_SECONDS: f64 = 2e-8;
/// What printing takes for the square of a count's words.
const PRINTING_SECONDS: f64 = 3e-9;

fn product_seconds(a_words: f64, b_words: f64) -> f64 {
    PRODUCT_SECONDS + WORDS_SECONDS * a_words * b_words
}

/// How fast an exact count grows, or 0 if that is slower than any exponential. The second and the fourth quarter of
/// some steps add the same bits to an exponential, and the fourth far fewer to a polynomial.
pub(super) fn bits_per_step(chain: &Chain) -> f64 {
    const QUARTER: usize = 256;
    let (mut totals, mut bits) = (vec![1.0; chain.moves.len()], [0.0; 4]);
    for step in 0..4 * QUARTER {
        let through = |edges: &Vec<Edge>| edges.iter().map(|edge| totals[edge.0 as usize] * edge.1 as f64).sum();
        totals = chain.moves.iter().map(through).collect();
        let largest = totals.iter().fold(f64::MIN_POSITIVE, |largest, total| total.abs().max(largest));
        totals.iter_mut().for_each(|total| *total /= largest);
        bits[step / QUARTER] += largest.log2();
    }
    if bits[3] < 4.0 || bits[3] < 0.8 * bits[1] {
        return 0.0;
    }
    bits[3] / QUARTER as f64
}

/// `digits` are those of the number of steps, highest first.
pub(super) fn estimate(chain: &Chain, digits: &[bool], words_per_step: f64) -> Estimate {
    let (states, mut words, mut path_words, mut seconds) = (chain.moves.len() as f64, words_per_step, 0.0, 0.0);
    for (left, &digit) in digits.iter().enumerate().rev() {
        if digit {
            seconds += states.powi(2) * product_seconds(words, path_words);
            path_words += words;
        }
        if left > 0 {
            seconds += states.powi(3) * product_seconds(words, words);
            words *= 2.0;
        }
    }
    seconds += PRINTING_SECONDS * path_words * path_words * chain.rows() as f64;
    Estimate { states, seconds, bytes: states * states * (64.0 + 12.0 * words) + 40.0 * path_words }
}

pub(super) struct Squaring<'a> {
    pub digits: &'a [bool],
    pub run: &'a Run<'a>,
    /// The estimate of the whole, and of what is done.
    pub seconds: f64,
    pub spent: f64,
}

impl Squaring<'_> {
    fn product<S: Semiring>(&mut self, ring: S, row: &[S::Value], matrix: &[Vec<S::Value>]) -> Result<Vec<S::Value>> {
        let (zero, words) = (ring.zero(), |value| S::heap_bytes(value) as f64 / 8.0);
        let mut product = vec![ring.zero(); matrix.len()];
        for (first, seconds) in row.iter().zip(matrix).filter(|(first, _)| **first != zero) {
            for (total, second) in product.iter_mut().zip(seconds).filter(|(_, second)| **second != zero) {
                *total = ring.add(total, &ring.mul(first, second));
                self.spent += product_seconds(words(first), words(second));
            }
            self.run.tick(Some(self.spent / self.seconds))?;
        }
        Ok(product)
    }

    /// The answer of each row of the endings.
    pub fn totals<S: Semiring>(&mut self, ring: S, chain: &Chain) -> Result<Vec<Answer>> {
        let len = chain.moves.len();
        let _matrices = self.run.lease(64 * (len as u128).pow(2))?;
        let row = |edges: &Vec<Edge>| {
            let mut row = vec![ring.zero(); len];
            edges.iter().for_each(|&(target, weight)| ring.extend(&mut row[target as usize], &ring.one(), weight));
            row
        };
        let (mut matrix, mut paths) = (chain.moves.iter().map(row).collect::<Vec<_>>(), row(&chain.starts));
        for (left, &digit) in self.digits.iter().enumerate().rev() {
            if digit {
                paths = self.product(ring, &paths, &matrix)?;
            }
            let _entries = self.run.lease(3 * matrix.iter().flatten().map(S::heap_bytes).sum::<usize>() as u128)?;
            if left > 0 {
                matrix = matrix.iter().map(|row| self.product(ring, row, &matrix)).collect::<Result<_>>()?;
            }
        }
        let mut totals = vec![ring.zero(); chain.rows()];
        for (paths, ending) in paths.iter().zip(&chain.endings) {
            ending.iter().for_each(|&(row, weight)| ring.extend(&mut totals[row], paths, weight));
        }
        Ok(totals.iter().map(|total| ring.answer(total)).collect())
    }
}
