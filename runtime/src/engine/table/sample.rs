//! What the first entries of a table tell of those that the spec needs.

use super::{Axis, Pair};

/// An index with fewer bits may well be a range.
const NARROWEST_MASK: u32 = 10;

pub(super) struct Sample<const N: usize> {
    count: usize,
    /// The indices of the first entry, and the bits in which others have differed from them.
    first: Option<[i128; N]>,
    varied: [u128; N],
    /// The count when they came to differ in each number of bits, from one.
    growth: Vec<usize>,
    /// Of two masks: the positions that some entry has had in both, only in the first, and only in the second.
    overlaps: [i128; 3],
    /// Of each index, a bit for each number of bits that it has had, in unfinished entries too.
    sizes: [u128; N],
}

impl<const N: usize> Sample<N> {
    pub fn new() -> Self {
        Sample { count: 0, first: None, varied: [0; N], growth: Vec::new(), overlaps: [0; 3], sizes: [0; N] }
    }

    #[inline(always)]
    pub fn begin(&mut self, indices: [i128; N]) {
        self.sizes.iter_mut().zip(indices).for_each(|(sizes, index)| *sizes |= 1 << index.count_ones().min(127));
    }

    /// The share of the entries whose masks have sizes like those so far. A recursion's first descent passes them all.
    pub fn share_of_sizes(&self, axes: &[Axis]) -> f64 {
        let share = |(axis, &sizes): (&Axis, &u128)| {
            let width = axis.last.count_ones();
            let shares = (0..=width.min(127)).scan(0.5f64.powi(width as i32), |share, size| {
                Some(
                    std::mem::replace(share, *share * f64::from(width - size) / f64::from(size + 1))
                        * (sizes >> size & 1) as f64,
                )
            });
            let is_mask = axis.low == 0 && axis.last.trailing_ones() == width && width >= NARROWEST_MASK;
            if is_mask && sizes.count_ones() > 1 {
                shares.sum()
            } else {
                1.0
            }
        };
        axes.iter().zip(&self.sizes).map(share).product()
    }

    #[inline(always)]
    pub fn add(&mut self, indices: [i128; N], masks: Option<[usize; 2]>) {
        let first = self.first.get_or_insert(indices);
        let varied = std::array::from_fn(|axis| self.varied[axis] | (first[axis] ^ indices[axis]) as u128);
        if (0..N).any(|axis| varied[axis] != self.varied[axis]) {
            self.growth.resize(varied.into_iter().map(u128::count_ones).sum::<u32>() as usize, self.count);
        }
        (self.varied, self.count) = (varied, self.count + 1);
        if let Some([a, b]) = masks.filter(|_| N > 1).map(|axes| axes.map(|axis| indices[axis])) {
            let [both, first, second] = self.overlaps;
            self.overlaps = [both | a & b, first | a & !b, second | b & !a];
        }
    }

    /// The first entries that a recursion finishes lie in a corner of the table, which grows bit by bit. Their number is
    /// taken to grow with the bits that are left as it has with the last few.
    pub fn needed(&self, len: f64) -> f64 {
        let (bits, log) = (self.growth.len(), |bits: usize| (self.growth[bits - 1] as f64).log2());
        let earlier = bits.saturating_sub(6).max(1);
        let rate = if bits > earlier { (log(bits) - log(earlier)) / (bits - earlier) as f64 } else { return len };
        let left = (len.log2() - bits as f64 + 1.0).max(0.0);
        (log(bits) + rate * left).exp2().min(len)
    }

    /// How two masks have stood to each other so far, with the share of all entries that is so.
    pub fn pair(&self, [first, second]: [usize; 2], axes: &[Axis]) -> Option<(Pair, f64)> {
        let relation = self.overlaps.iter().position(|&positions| positions == 0)?;
        let pair =
            Pair { axes: if relation == 2 { [second, first] } else { [first, second] }, is_nested: relation > 0 };
        Some((pair, pair.share(axes)?))
    }
}

#[cfg(test)]
#[test]
fn the_sizes_of_masks_bound_the_entries_and_those_of_ranges_do_not() {
    let (mut sample, axes) = (Sample::new(), [super::mask_axis(10), super::int_axis(0, 999)]);
    [[0, 0], [0b1, 512], [0b1101, 3]].into_iter().for_each(|indices| sample.begin(indices));
    assert_eq!((sample.share_of_sizes(&axes) * 1024.0).round(), 1.0 + 10.0 + 120.0);
}
