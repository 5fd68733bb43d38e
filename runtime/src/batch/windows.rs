//! Neighbouring states mostly read neighbouring cells. A line of lanes is then one permutation of two lines of cells, a
//! *window*, which is several times as fast as the processor's own gather.

use super::kernel::{Operand, CHUNK};
use std::ops::Range;

/// With more windows than this for a line, its lanes are read one by one.
const MAX_WINDOWS: usize = 6;

/// Some lanes of a line. A wide lane counts as its two halves.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub places: [u8; CHUNK],
    /// In cells, from the start of the span.
    pub start: u32,
    pub line: u16,
    pub lanes: u16,
}

/// How a strip reads offsets that are known while tracing.
pub(super) struct Windows {
    /// The offsets that the windows cover.
    pub span: Range<i64>,
    /// One for each line, and then any more that some lines need.
    pub firsts: Vec<Window>,
    pub others: Vec<Window>,
    /// The first offset, if all of the `count` lanes are on and each reads the cell after its neighbour's.
    pub consecutive: Option<i64>,
    pub count: usize,
}

impl Windows {
    /// `on` has the lanes that may be on, in as many chunks as `count` lanes take.
    pub fn new(offsets: Operand, on: Operand, count: usize, wide: bool) -> Option<Windows> {
        let (chunks, halves) = (count.div_ceil(CHUNK), 1 + usize::from(wide));
        let (mut all, per_line) = (Vec::with_capacity(chunks * CHUNK), CHUNK / halves);
        for chunk in 0..chunks {
            let lanes = offsets.chunk::<i32>(chunk).iter().zip(on.chunk::<i32>(chunk));
            all.extend(lanes.map(|(&offset, &on)| if on != 0 { offset } else { OFF }));
        }
        let (low, high) = all
            .iter()
            .fold((OFF, i32::MIN), |(low, high), &own| (low.min(own), high.max(if own == OFF { high } else { own })));
        let (low, high, len) = if low == OFF { (0, 0, 2 * per_line as i32) } else { (low, high, 2 * per_line as i32) };
        // A short span is widened downwards, but stays inside a block.
        let first = low.min((high + 1 - len).max(0));
        let end = (high + 1).max(first + len);
        let consecutive = all[..count].iter().zip(low..).all(|(&own, next)| own == next).then_some(low.into());
        let (mut firsts, mut others) = (Vec::with_capacity(chunks * halves), Vec::new());
        for (line, waiting) in all.chunks_mut(per_line).enumerate() {
            let mut least = waiting.iter().fold(OFF, |least, &own| least.min(own));
            while least != OFF || firsts.len() == line {
                let start = std::mem::replace(&mut least, OFF).min(end - len);
                let mut window = Window { start: start.abs_diff(first), line: line as u16, ..Window::default() };
                for (lane, offset) in waiting.iter_mut().enumerate() {
                    if *offset < start + len {
                        let place = (std::mem::replace(offset, OFF) - start) as usize * halves;
                        window.places[lane * halves] = place as u8;
                        window.places[lane * halves + halves - 1] = (place + halves - 1) as u8;
                        window.lanes |= (2 * halves as u16 - 1) << (lane * halves);
                    }
                    least = least.min(*offset);
                }
                (if firsts.len() == line { &mut firsts } else { &mut others }).push(window);
            }
        }
        let is_worth = others.len() < MAX_WINDOWS * firsts.len() / halves;
        is_worth.then_some(Windows { span: first.into()..end.into(), firsts, others, consecutive, count })
    }
}

/// The offset of a lane that is off. True ones are at most `MAX_OFFSET`.
const OFF: i32 = i32::MAX;
