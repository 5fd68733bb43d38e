//! Lanes in memory, and the checks on them. They go in *chunks* of sixteen: one cache line if they are narrow, and two if wide.

use super::op::{Lane, Op};
use super::Bounds;
use crate::base::Zeroed;
use std::mem::size_of;
use std::sync::atomic::{compiler_fence, Ordering::SeqCst};

pub(crate) const CHUNK: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Line([i32; CHUNK]);

// SAFETY: any 64 bytes are sixteen integers, with no padding.
unsafe impl Zeroed for Line {}

pub(super) fn view<T: Zeroed>(lines: &[Line]) -> &[T] {
    // SAFETY: any bytes are a `T`, whose alignment is at most a line's, and the length is rounded down.
    unsafe { std::slice::from_raw_parts(lines.as_ptr().cast(), lines.len() * 64 / size_of::<T>()) }
}

pub(super) fn view_mut<T: Zeroed>(lines: &mut [Line]) -> &mut [T] {
    // SAFETY: as in `view`, and the lines are borrowed mutably.
    unsafe { std::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), lines.len() * 64 / size_of::<T>()) }
}

/// The chunk whose lanes all have one value.
pub(super) fn repeated(value: i64, wide: bool) -> [Line; 2] {
    let mut lines = [Line([value as i32; CHUNK]); 2];
    if wide {
        view_mut(&mut lines).fill(value);
    }
    lines
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub lines: &'a [Line],
    /// 1, or 0 if the first chunk stands for all.
    pub step: usize,
}

impl<'a> Operand<'a> {
    #[inline(always)]
    pub fn chunk<T: Zeroed>(self, number: usize) -> &'a [T; CHUNK] {
        &view(self.lines)[number * self.step]
    }
}

/// Gives `take` each of the first `count` chunks of some operands, with one check for all.
#[inline(always)]
fn each<T: Zeroed, const N: usize>(operands: [Operand; N], count: usize, mut take: impl FnMut(usize, [[T; CHUNK]; N])) {
    let mut chunks = [(view::<[T; CHUNK]>(&[]), 0); N];
    for (chunks, Operand { lines, step }) in chunks.iter_mut().zip(operands) {
        *chunks = (view(lines), step);
        assert!(step <= 1 && chunks.0.len() > count.saturating_sub(1) * step);
    }
    for number in 0..count {
        let mut values = [chunks[0].0[0]; N];
        for (value, (chunks, step)) in values.iter_mut().zip(chunks) {
            // SAFETY: by the assertion, `number * step` is inside the chunks.
            *value = unsafe { *chunks.get_unchecked(number * step) };
        }
        take(number, values);
        // This is no instruction. It keeps the compiler from vectorising across chunks, with gathers.
        compiler_fence(SeqCst);
    }
}

/// The size of the largest value that is outside bounds in a lane that is on, if there is one.
#[inline(always)]
pub(super) fn outlier(wide: bool, operands: [Operand; 2], count: usize, low: i64, high: i64) -> Option<u64> {
    macro_rules! of {
        ($int:ty, $unsigned:ty) => {{
            let (first, last) = (low.max(<$int>::MIN.into()), high.min(<$int>::MAX.into()));
            let mut furthest = [0; CHUNK];
            each(
                operands,
                count,
                #[inline(always)]
                |_, [values, on]: [[$int; CHUNK]; 2]| {
                    for lane in 0..CHUNK {
                        let far = values[lane].wrapping_sub(first as $int) & on[lane].wrapping_neg();
                        furthest[lane] = <$unsigned>::max(furthest[lane], far as $unsigned);
                    }
                },
            );
            if first <= last && u64::from(furthest.into_iter().fold(0, <$unsigned>::max)) <= last.abs_diff(first) {
                return None;
            }
            largest_outside::<$int>(operands, count, low, high)
        }};
    }
    if wide {
        of!(i64, u64)
    } else {
        of!(i32, u32)
    }
}

#[cold]
fn largest_outside<T: Lane + Zeroed>([values, on]: [Operand; 2], count: usize, low: i64, high: i64) -> Option<u64> {
    let lanes = (0..count).flat_map(|chunk| values.chunk::<T>(chunk).iter().zip(on.chunk::<T>(chunk)));
    let values = lanes.filter(|lane| *lane.1 != T::default()).map(|lane| (*lane.0).into());
    values.filter(|value: &i64| !(low..=high).contains(value)).map(i64::unsigned_abs).max()
}

#[inline(always)]
pub(super) fn bounds(wide: bool, lines: &[Line]) -> Bounds {
    #[inline(always)]
    fn of<T: Lane + Zeroed>(lanes: &[T]) -> Bounds {
        let join = |(low, high, ones): (T, T, T), &lane: &T| {
            (low.min(lane), high.max(lane), T::apply(Op::Or, ones, lane, lane))
        };
        let (low, high, ones) = lanes.iter().fold((lanes[0], lanes[0], lanes[0]), join);
        Bounds { low: low.into(), high: high.into(), ones: ones.into() }
    }
    if wide {
        of::<i64>(view(lines))
    } else {
        of::<i32>(view(lines))
    }
}

#[inline(always)]
pub(super) fn hash(words: &[i64]) -> u64 {
    let mut sums = [[0i64; CHUNK / 2]; 2];
    for chunk in words.chunks_exact(CHUNK / 2) {
        for (lane, word) in chunk.iter().enumerate() {
            sums[0][lane] = sums[0][lane].wrapping_add(*word);
            sums[1][lane] = sums[1][lane].wrapping_add(sums[0][lane]);
        }
    }
    sums.iter().flatten().fold(0, |hash, &sum| crate::base::mix(hash, sum as u64))
}

/// For each chunk, the lanes that are not 0.
#[inline(always)]
pub(super) fn bits(wide: bool, lines: &[Line], out: &mut [u16]) {
    #[inline(always)]
    fn of<T: Lane + Zeroed>(chunks: &[[T; CHUNK]], out: &mut [u16]) {
        for (out, lanes) in out.iter_mut().zip(chunks) {
            *out = (0..CHUNK).fold(0, |bits, lane| bits | u16::from(lanes[lane] != T::default()) << lane);
        }
    }
    if wide {
        of::<i64>(view(lines), out)
    } else {
        of::<i32>(view(lines), out)
    }
}

/// Writes those of the first `count` values whose lanes are on, and says how many they are. It may write one more.
pub(super) fn compress<T: Lane + Zeroed>([values, on]: [Operand; 2], count: usize, out: &mut [i64]) -> usize {
    let mut len = 0;
    for chunk in 0..count.div_ceil(CHUNK) {
        for (&value, &on) in values.chunk::<T>(chunk).iter().zip(on.chunk::<T>(chunk)).take(count - chunk * CHUNK) {
            (out[len], len) = (value.into(), len + usize::from(on != T::default()));
        }
    }
    len
}
