//! The totals of a layout: one array, or for an exact count one for each digit.
//!
//! Digits have spare bits, so they add with no carries, in vector lanes. Carries move up only once those bits are used. The
//! digits take their sums in turn, so only one array more is needed.

use super::sums::{Beside, RowRing, Sums};
use crate::base::{Buffer, Result, Run};
use crate::engine::frontier::table::Table;

/// Of a word, but for its sign and a carry.
const MOST_BITS: f64 = 62.0;
/// With a carry of at most `2^(63 - bits)`, a digit of at least this many bits stays below `2^(bits + 1)`.
const LEAST_DIGIT_BITS: u32 = 32;
/// Those of a digit if no move has a weight.
const DIGIT_BITS: u32 = 48;
/// The top digit may have more, which often saves an array.
const TOP_BITS: u32 = 54;
const CARRIED_CELLS: usize = 1 << 12;
const SAMPLES: usize = 1 << 9;

pub struct Arrays<'a, 'n> {
    pub ring: &'n dyn RowRing,
    digits: Vec<Buffer<'a, i64>>,
    spare: Buffer<'a, i64>,
    /// The totals in use.
    len: usize,
    /// For an exact count: the bits of a digit, and a bound on those of any word.
    bits: Option<(u32, f64)>,
    run: &'a Run<'a>,
}

/// The bits of a digit that leave room for weights of this size.
pub fn digit_bits(weight: u64) -> Option<u32> {
    DIGIT_BITS.checked_sub(weight.max(1).ilog2()).filter(|&bits| bits >= LEAST_DIGIT_BITS)
}

impl<'a, 'n> Arrays<'a, 'n> {
    /// With `bits`, the table's totals are exact counts, of at most `size` bits.
    pub fn new(ring: &'n dyn RowRing, table: &Table, bits: Option<(u32, usize)>, run: &'a Run) -> Result<Self> {
        let (len, count) = (table.state_count(), bits.map_or(1, |(bits, size)| size.div_ceil(bits as usize).max(1)));
        let mut digits = (0..count).map(|_| Buffer::new(len as u128, run)).collect::<Result<Vec<_>>>()?;
        for (cell, state) in table.states().enumerate() {
            let total = table.total_of(state, table.width);
            let limb = |place: usize| total.get(place).copied().unwrap_or((total[total.len() - 1] as i64 >> 63) as u64);
            for (place, digit) in digits.iter_mut().enumerate() {
                let first = place * bits.map_or(0, |own| own.0 as usize);
                let word =
                    ((u128::from(limb(first / 64 + 1)) << 64 | u128::from(limb(first / 64))) >> (first % 64)) as i64;
                digit[cell] = bits.filter(|_| place + 1 < count).map_or(word, |(bits, _)| word & ((1 << bits) - 1));
            }
        }
        let bits = bits.map(|(bits, size)| (bits, size.min(bits as usize) as f64));
        Ok(Arrays { ring, digits, spare: Buffer::new(0, run)?, len, bits, run })
    }

    pub fn digit_count(&self) -> usize {
        self.digits.len()
    }

    /// What a table of so many cells takes.
    pub fn bytes(&self, cells: usize) -> f64 {
        8.0 * (cells * (self.digits.len() + 1)) as f64
    }

    /// How many bits some sums may add to a digit.
    fn growth(&self, sums: &Sums) -> f64 {
        self.bits.map_or(0.0, |_| sums.growth)
    }

    /// Whether there is room for their cells and their bits.
    pub fn admit(&self, sums: &Sums) -> bool {
        let (cells, growth) = (sums.cell_count(), self.growth(sums));
        let missing = |own: &Buffer<i64>| 8 * cells.saturating_sub(own.len()) as u128;
        f64::from(self.bits.map_or(0, |own| own.0 + 1)) + growth <= MOST_BITS
            && self.run.has_room(self.digits.iter().chain([&self.spare]).map(missing).sum())
    }

    /// Takes some sums that it admits.
    pub fn add(&mut self, sums: &Sums, beside: Beside) -> Result<()> {
        let (cells, growth) = (sums.cell_count(), self.growth(sums));
        if let Some((bits, used)) = self.bits {
            let used = if used + growth > MOST_BITS { self.carry(bits, growth)? } else { used };
            self.bits = Some((bits, used + growth));
        }
        // Fresh pages cost more than a pass over them, and those that are never written cost nothing.
        let ample = if self.run.has_room(3 * self.bytes(cells) as u128) { 2 * cells } else { cells };
        let mut beside = Some(beside);
        for digit in &mut self.digits {
            if self.spare.len() < cells {
                self.spare = Buffer::new(0, self.run)?;
                self.spare = Buffer::new(ample as u128, self.run)?;
            }
            match beside.take() {
                Some(beside) => sums.run(self.ring, digit, &mut self.spare, beside, self.run),
                None => sums.run(self.ring, digit, &mut self.spare, &mut || {}, self.run),
            }?;
            std::mem::swap(digit, &mut self.spare);
        }
        self.len = cells;
        Ok(())
    }

    /// Makes room for `growth`, and gives the bits that a word then has at most.
    fn carry(&mut self, bits: u32, growth: f64) -> Result<f64> {
        let (len, vectors, last) = (self.len, self.run.vectors(), self.digits.len() - 1);
        let workers = &mut vec![0; self.run.threads_for(8.0 * len as f64)];
        self.run.share(self.digits[last][..len].chunks(8 * CARRIED_CELLS), workers, |all, words| {
            *all |= vectors.run(
                #[inline(always)]
                || words.iter().fold(0, |all, word| all | word ^ word >> 63),
            )
        })?;
        let mut size = 64 - workers.iter().fold(0, |all, own| all | own).leading_zeros();
        if size > TOP_BITS || f64::from(size + 1) + growth > MOST_BITS {
            size = 0;
            self.digits.push(Buffer::new(self.digits[last].len() as u128, self.run)?);
        } else if last == 0 {
            return Ok(size.into());
        }
        let mut chunks = Vec::from_iter(self.digits.iter_mut().map(|digit| digit[..len].chunks_mut(CARRIED_CELLS)));
        let jobs = std::iter::from_fn(|| chunks.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>());
        self.run.share(jobs, workers, |_, mut digits| {
            vectors.run(
                #[inline(always)]
                || {
                    // From the top down, so that each digit is cut before it takes a carry, which then cannot overflow.
                    for place in (1..digits.len()).rev() {
                        let (lower, higher) = digits.split_at_mut(place);
                        for (low, high) in lower[place - 1].iter_mut().zip(higher[0].iter_mut()) {
                            (*low, *high) = (*low & ((1 << bits) - 1), *high + (*low >> bits));
                        }
                    }
                },
            )
        })?;
        Ok(f64::from(bits.max(size) + 1))
    }

    /// Whether some path leads to a cell.
    pub fn is_reached(&self, cell: usize) -> bool {
        self.digits.iter().any(|digit| !self.ring.is_zero(digit[cell]))
    }

    /// About how many are.
    pub fn state_count(&self) -> f64 {
        let cells = (0..SAMPLES.min(self.len)).map(|sample| match self.len > SAMPLES {
            true => crate::base::mix(crate::base::mix(0, sample as u64), 0) as usize % self.len,
            false => sample,
        });
        cells.filter(|&cell| self.is_reached(cell)).count() as f64 * (self.len as f64 / SAMPLES as f64).max(1.0)
    }

    /// The words of a total in a hashed table.
    pub fn width(&self) -> usize {
        self.bits.map_or(1, |(bits, _)| ((self.digits.len() - 1) * bits as usize + 64).div_ceil(64))
    }

    pub fn write_total(&self, cell: usize, total: &mut [u64]) {
        total.fill(0);
        for digit in self.digits.iter().rev() {
            // `total = (total << bits) + digit`, in two's complement.
            let (mut carry, shift) = (i128::from(digit[cell]), self.bits.map_or(0, |own| own.0));
            for limb in total.iter_mut() {
                carry += i128::from(*limb) << shift;
                (*limb, carry) = (carry as u64, carry >> 64);
            }
        }
    }
}
