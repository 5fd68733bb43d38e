//! Offsets that are known while tracing. Neighbouring states mostly read neighbouring cells, so a turn's lanes are
//! consecutive cells, or one permutation of twice as many: a *window*.

use super::graph::Strip;
use super::kernel::CHUNK;
use std::ops::Range;

/// With more windows than this for a turn, on average, its lanes are gathered.
const MAX_WINDOWS: usize = 4;

/// What windows are made for: the lanes of a turn, the code that reads them, and the bytes of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub turn: usize,
    pub is_avx2: bool,
    pub bytes: usize,
}

/// Some lanes of a turn, laid out for machine code.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Window {
    /// For AVX2, the second eight say which of the first are on, as the lanes' signs.
    places: [u8; CHUNK],
    /// In cells, from the start of the span.
    start: u32,
    lanes: u32,
    /// The bytes from here to the turn's next window, if it has one.
    next: u32,
}

impl Window {
    pub const TRUTHS: usize = 8;
    pub const START: usize = 16;
    pub const LANES: usize = 20;
    pub const NEXT: usize = 24;
}

/// What holds of all the windows of a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tidiness {
    /// Each turn has one; it has all the turn's lanes; and those read only its first half.
    pub are_single: bool,
    pub are_whole: bool,
    pub are_short: bool,
}

pub(super) enum Form {
    /// The offset of the block's first lane.
    Consecutive(i64),
    /// One for each turn, and then any more that some turns need.
    Windows { windows: Vec<Window>, tidiness: Tidiness },
}

pub(super) struct Pattern {
    /// The offsets that it reads.
    pub span: Range<i64>,
    pub form: Form,
}

/// The offset of a lane that is off. True ones are at most `MAX_OFFSET`.
const OFF: i32 = i32::MAX;

impl Pattern {
    /// `on` has the lanes that may be on, unless all may.
    pub fn new(offsets: &[i32], on: Option<&[i32]>, strips: &[Strip], cut: Option<Cut>) -> Option<Pattern> {
        let (mut all, mut low, mut high, mut firsts) = (Vec::new(), OFF, i32::MIN, (i32::MAX, i32::MIN));
        for Strip { lanes, chunk } in strips {
            for (place, lane) in (CHUNK * chunk..).zip(lanes.start as i32..lanes.end as i32) {
                let (own, is_on) = (offsets[place], on.map_or(true, |on| on[place] != 0));
                if is_on {
                    (low, high, firsts) =
                        (low.min(own), high.max(own), (firsts.0.min(own - lane), firsts.1.max(own - lane)));
                }
                all.push(if is_on { own } else { OFF });
            }
            all.resize(all.len().next_multiple_of(CHUNK), OFF);
        }
        if firsts.0 == firsts.1 {
            return Some(Pattern { span: low.into()..i64::from(high) + 1, form: Form::Consecutive(firsts.0.into()) });
        }
        let Cut { turn, is_avx2, bytes } = cut.filter(|_| low != OFF)?;
        // AVX2 permutes only narrow cells, so it takes a wide one for two.
        let parts = if is_avx2 && bytes == 8 { 2 } else { 1 };
        if parts == 2 {
            (low > -OFF / 2 && high < OFF / 2 - 64).then_some(())?;
            all = all.into_iter().flat_map(|own| if own == OFF { [OFF; 2] } else { [2 * own, 2 * own + 1] }).collect();
            (low, high) = (2 * low, 2 * high + 1);
        }
        let len = 2 * turn as i32;
        // A short span is widened downwards, but stays inside a block.
        let first = low.min((high + 1 - len).max(0));
        let first = first - first.max(0) % turn as i32;
        let (end, turns) = ((high + 1).max(first + len), all.len() / turn);
        let mut windows = vec![Window::default(); turns];
        for (mut last, waiting) in all.chunks_mut(turn).enumerate() {
            let mut least = waiting.iter().fold(OFF, |least, &own| least.min(own));
            while least != OFF {
                let (start, window) = (std::mem::replace(&mut least, OFF).min(end - len), &mut windows[last]);
                // A load that crosses a cache line takes two, so a window is aligned unless that loses or lengthens it.
                let furthest =
                    waiting.iter().fold(start, |most, &own| if own < start + len { most.max(own) } else { most });
                let aligned = start - start.max(0) % turn as i32;
                let start = if (furthest - aligned) / turn as i32 == (furthest - start) / turn as i32 {
                    aligned
                } else {
                    start
                };
                window.start = start.abs_diff(first);
                for (lane, offset) in waiting.iter_mut().enumerate() {
                    if *offset < start + len {
                        window.places[lane] = (std::mem::replace(offset, OFF) - start) as u8;
                        window.lanes |= 1 << lane;
                    }
                    least = least.min(*offset);
                }
                if least != OFF {
                    windows[last].next = ((windows.len() - last) * std::mem::size_of::<Window>()) as u32;
                    last = windows.len();
                    windows.push(Window::default());
                }
            }
            (windows.len() <= MAX_WINDOWS / parts as usize * turns).then_some(())?;
        }
        let tidiness = Tidiness {
            are_single: windows.len() == turns,
            are_whole: windows.iter().all(|window| window.lanes.count_ones() as usize == turn),
            are_short: windows.iter().all(|window| window.places.iter().fold(0, |all, place| all | place) < turn as u8),
        };
        for Window { places, lanes, .. } in windows.iter_mut().filter(|_| is_avx2) {
            for lane in 0..turn {
                // A blend takes the window's second vector where the sign is set.
                places[lane] |= if bytes > 1 { places[lane] >> 3 << 7 } else { 0 };
                places[Window::TRUTHS + lane] = ((*lanes >> lane) << 7) as u8;
            }
        }
        Some(Pattern { span: (first / parts).into()..(end / parts).into(), form: Form::Windows { windows, tidiness } })
    }
}
