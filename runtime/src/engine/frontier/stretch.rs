//! The innermost loop over arrays.

use crate::base::Vectors;

/// Moves between arrays, each of which adds a run of totals. All is by the target, the left and the right table.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    /// Each one's places from the starts, and its amount if it has one.
    pub moves: &'a [([usize; 3], Option<i64>)],
    pub starts: [usize; 3],
    pub strides: [usize; 3],
    pub len: usize,
    pub vectors: Vectors,
}

impl Stretch<'_> {
    /// Gives `add` the words of each total of a run, with those on the left and on the right.
    #[inline(always)]
    pub(super) fn each_total(
        self,
        places: [usize; 3],
        totals: &mut [u64],
        [left, right]: [&[u64]; 2],
        widths: [usize; 3],
        add: impl Fn(&mut [u64], &[u64], &[u64]),
    ) {
        let start = |side: usize| self.starts[side].wrapping_add(places[side]) * widths[side];
        let [to, a, b] = [start(0), start(1), start(2)];
        let (totals, left, right, len) = (&mut totals[to..], &left[a..], &right[b..], self.len);
        // The first two are constants to the compiler, which then uses vectors.
        match (self.strides, widths[2]) {
            ([1, 1, _], 0) | ([1, 1, 0], _) => strided(totals, left, right, len, widths, [1, 1, 0], add),
            ([1, 1, 1], _) => strided(totals, left, right, len, widths, [1; 3], add),
            (strides, _) => strided(totals, left, right, len, widths, strides, add),
        }
    }
}

#[inline(always)]
fn strided(
    totals: &mut [u64],
    left: &[u64],
    right: &[u64],
    len: usize,
    widths: [usize; 3],
    strides: [usize; 3],
    add: impl Fn(&mut [u64], &[u64], &[u64]),
) {
    let [to, a, b] = [strides[0] * widths[0], strides[1] * widths[1], strides[2] * widths[2]];
    let end = |step: usize, width: usize| len.saturating_sub(1).saturating_mul(step).saturating_add(width);
    let (totals, left, right) =
        (&mut totals[..end(to, widths[0])], &left[..end(a, widths[1])], &right[..end(b, widths[2])]);
    for n in 0..len {
        // SAFETY: each range ends no later than that of the last turn, to which the slices have just been cut.
        unsafe {
            add(
                totals.get_unchecked_mut(n * to..n * to + widths[0]),
                left.get_unchecked(n * a..n * a + widths[1]),
                right.get_unchecked(n * b..n * b + widths[2]),
            )
        }
    }
}
