//! Reads cells through windows, with AVX-512's permutations.
#![allow(clippy::incompatible_msrv)]

use super::cells::Cell;
use super::gather::Gather;
use super::kernel::{view_mut, Line, CHUNK};
use super::windows::{Window, Windows};
use std::arch::x86_64::*;
use std::mem::{size_of, transmute};

/// The cells of a window for a whole chunk.
const WINDOW: usize = 2 * CHUNK;

/// The lines of a chunk, of which narrow lanes use the first. Each method needs a processor with AVX-512.
#[derive(Clone, Copy)]
struct Chunk([__m512i; 2]);

#[inline(always)]
fn vector(lanes: &[i32; CHUNK]) -> __m512i {
    // SAFETY: any 64 bytes are a vector.
    unsafe { transmute(*lanes) }
}

impl Chunk {
    #[inline(always)]
    unsafe fn each<C: Cell>(cell: C) -> Chunk {
        let value: i64 = cell.into();
        // SAFETY: the caller vouches for the processor.
        unsafe {
            Chunk([if size_of::<C>() < 8 { _mm512_set1_epi32(value as i32) } else { _mm512_set1_epi64(value) }; 2])
        }
    }

    /// Gives the lanes that are `on` those of `other`.
    #[inline(always)]
    unsafe fn with<C>(self, on: u16, other: Chunk) -> Chunk {
        // SAFETY: the caller vouches for the processor.
        unsafe {
            let half = |half: usize| _mm512_mask_mov_epi64(self.0[half], (on >> (8 * half)) as u8, other.0[half]);
            Chunk(if size_of::<C>() < 8 {
                [_mm512_mask_mov_epi32(self.0[0], on, other.0[0]); 2]
            } else {
                [half(0), half(1)]
            })
        }
    }

    #[inline(always)]
    unsafe fn of_window<C>(window: &[C; WINDOW], places: __m512i) -> Chunk {
        // SAFETY: each load is inside the window, and the caller vouches for the processor.
        unsafe {
            let load = |first: usize| match size_of::<C>() {
                1 => _mm512_cvtepi8_epi32(_mm_loadu_si128(window.as_ptr().add(first).cast())),
                _ => _mm512_loadu_si512(window.as_ptr().add(first).cast()),
            };
            if size_of::<C>() < 8 {
                return Chunk([_mm512_permutex2var_epi32(load(0), places, load(16)); 2]);
            }
            let half = |places: __m256i| {
                let places = _mm512_cvtepu32_epi64(places);
                let [low, high] = [
                    _mm512_permutex2var_epi64(load(0), places, load(8)),
                    _mm512_permutex2var_epi64(load(16), places, load(24)),
                ];
                _mm512_mask_mov_epi64(low, _mm512_test_epi64_mask(places, _mm512_set1_epi64(16)), high)
            };
            Chunk([half(_mm512_castsi512_si256(places)), half(_mm512_extracti64x4_epi64(places, 1))])
        }
    }

    /// Gives some bits if a lane's cell is not known.
    #[inline(always)]
    unsafe fn store<C: Cell>(self, out: &mut [C::Lane; CHUNK]) -> u16 {
        // SAFETY: as many vectors are stored as the lanes take, and the caller vouches for the processor.
        unsafe {
            let (out, Chunk([unknown, _])) = (out.as_mut_ptr().cast::<__m512i>(), Chunk::each(C::wrap(C::LEAST + 1)));
            out.write_unaligned(self.0[0]);
            if size_of::<C::Lane>() < 8 {
                return _mm512_cmpeq_epi32_mask(self.0[0], unknown);
            }
            out.add(1).write_unaligned(self.0[1]);
            (_mm512_cmpeq_epi64_mask(self.0[0], unknown) | _mm512_cmpeq_epi64_mask(self.0[1], unknown)).into()
        }
    }
}

/// Says whether every cell was known. `cells` are those of the span, and `is_settled` as for `Gather::by_windows`.
///
/// # Safety
/// The processor must have AVX-512.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2")]
pub unsafe fn by_windows<C: Cell>(
    job: &Gather,
    cells: &[C],
    windows: &Windows,
    is_settled: bool,
    out: &mut [Line],
) -> bool {
    let (out, per_line) = (view_mut::<[i32; CHUNK]>(out), if size_of::<C>() < 8 { CHUNK } else { CHUNK / 2 });
    let last = cells.len().checked_sub(2 * per_line).expect("a span has room for a window");
    // SAFETY: the caller vouches for the processor. A window starts at `last` or before, so its two lines are inside
    // the cells. The other loads and stores are of whole arrays.
    unsafe {
        let ([off, unknown], mut nearest) =
            ([job.fill::<C>(), C::wrap(C::LEAST + 1)].map(|cell| Chunk::each(cell).0[0]), _mm512_set1_epi32(-1));
        let line = |first: usize| match size_of::<C>() {
            1 => _mm512_cvtepi8_epi32(_mm_loadu_si128(cells.as_ptr().add(first).cast())),
            _ => _mm512_loadu_si512(cells.as_ptr().add(first).cast()),
        };
        let read = |window: &Window, lanes: u16, old: __m512i| {
            let (start, places) = (last.min(window.start as usize), _mm_loadu_si128(window.places.as_ptr().cast()));
            _mm512_mask_mov_epi32(
                old,
                lanes,
                _mm512_permutex2var_epi32(line(start), _mm512_cvtepu8_epi32(places), line(start + per_line)),
            )
        };
        let mut keep = |values: __m512i, out: &mut [i32; CHUNK]| {
            nearest = match size_of::<C>() {
                8 => _mm512_min_epu64(nearest, _mm512_xor_si512(values, unknown)),
                _ => _mm512_min_epu32(nearest, _mm512_xor_si512(values, unknown)),
            };
            _mm512_storeu_si512(out.as_mut_ptr().cast(), values);
        };
        let on = |window: &Window| {
            let (line, halves) = (usize::from(window.line), CHUNK / per_line);
            let on = vector(job.on.chunk(line / halves));
            let on = _mm512_test_epi32_mask(on, on);
            window.lanes
                & if halves == 1 { on } else { (3 * _pdep_u32(u32::from(on) >> (8 * (line % 2)), 0x5555)) as u16 }
        };
        let mut done = 0;
        if let (Some(first), true) = (windows.consecutive, is_settled) {
            let first = (first - windows.span.start) as usize;
            done = (windows.count.min(cells.len().saturating_sub(first)) / per_line).min(out.len());
            out[..done].iter_mut().enumerate().for_each(|(number, out)| keep(line(first + number * per_line), out));
        }
        let firsts = windows.firsts.iter().zip(&mut *out).skip(done);
        match is_settled {
            true => firsts.for_each(|(window, out)| keep(read(window, window.lanes, off), out)),
            false => firsts.for_each(|(window, out)| keep(read(window, on(window), off), out)),
        }
        for window in &windows.others {
            let out = &mut out[usize::from(window.line)];
            keep(read(window, if is_settled { window.lanes } else { on(window) }, vector(out)), out);
        }
        match size_of::<C>() {
            8 => _mm512_testn_epi64_mask(nearest, nearest) == 0,
            _ => _mm512_testn_epi32_mask(nearest, nearest) == 0,
        }
    }
}

/// # Safety
/// The processor must have AVX-512.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2")]
pub unsafe fn inside<C: Cell>(
    job: &Gather,
    cells: &[C],
    shift: i32,
    first: usize,
    out: &mut [Line],
    is_known: &mut bool,
) -> usize {
    let (out, each) = (view_mut::<[C::Lane; CHUNK]>(out), _mm512_set1_epi32);
    for (chunk, out) in out.iter_mut().enumerate().skip(first) {
        let (offsets, on) = (job.offsets.chunk::<i32>(chunk), vector(job.on.chunk(chunk)));
        let (places, on) = (_mm512_add_epi32(vector(offsets), each(shift)), _mm512_test_epi32_mask(on, on));
        let own = offsets[(u32::from(on) | 1 << 15).trailing_zeros() as usize].wrapping_add(shift);
        // Cells that are toggled lie on both sides of the first lane's, and others after it.
        let start = crate::base::select(_mm512_mask_cmplt_epi32_mask(on, places, each(own)) == 0, own, own & -16);
        let start = (start as u32 as usize).min(cells.len().saturating_sub(WINDOW));
        let near = _mm512_sub_epi32(places, each(start as i32));
        *is_known &= match cells.get(start..start + WINDOW).map(TryInto::try_into) {
            // SAFETY: the caller vouches for the processor.
            Some(Ok(window)) if _mm512_mask_cmpge_epu32_mask(on, near, each(WINDOW as i32)) == 0 => unsafe {
                Chunk::each(job.fill::<C>()).with::<C>(on, Chunk::of_window::<C>(window, near)).store::<C>(out) == 0
            },
            _ => match job.one_chunk(cells, shift, chunk, out) {
                Some(found) => found,
                None => return chunk,
            },
        };
    }
    out.len()
}
