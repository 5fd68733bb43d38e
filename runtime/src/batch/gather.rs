//! Reads a cell for each lane.

use super::cells::{by_width, raw, Cell, Slice};
use super::kernel::{view_mut, Line, Operand, CHUNK};
use crate::base::Vectors;

/// Gives known cells that include a place, and the place of the first.
pub(super) type Around<'a> = &'a dyn Fn(usize) -> Option<(usize, Slice<'a>)>;

/// Offsets are less than this in size, so that their sums with places in a slice cannot wrap.
pub(super) const MAX_OFFSET: i64 = 1 << 30;

/// Each lane that is on reads the cell at `base` plus its offset. The others get 0, or with `fills_none` that.
pub(super) struct Gather<'a> {
    pub around: Around<'a>,
    pub base: i64,
    pub offsets: Operand<'a>,
    pub on: Operand<'a>,
    pub fills_none: bool,
    pub vectors: Vectors,
}

/// Whether the cells are known. The lanes after them repeat the last.
#[inline(always)]
fn copy<C: Cell>(cells: &[C], out: &mut [Line]) -> bool {
    let (out, unknown, mut missing) = (view_mut::<C::Lane>(out), C::wrap(C::LEAST + 1), false);
    for (out, &cell) in out.iter_mut().zip(cells) {
        (*out, missing) = (C::Lane::from(cell), missing | (cell == unknown));
    }
    out[cells.len()..].fill(C::Lane::from(cells[cells.len() - 1]));
    !missing
}

impl Gather<'_> {
    fn fill<C: Cell>(&self) -> C {
        C::wrap(if self.fills_none { C::LEAST } else { 0 })
    }

    /// Reads this many cells from an offset on, if they lie together, and says whether all were known.
    #[inline(always)]
    pub fn consecutive(&self, offset: i64, count: usize, out: &mut [Line]) -> Option<bool> {
        let first = usize::try_from(self.base.wrapping_add(offset)).ok()?;
        let (start, cells) = (self.around)(first)?;
        by_width!(cells, cells => cells[first - start..].get(..count).map(|cells| self.vectors.run_scalar(#[inline(always)] || copy(cells, out))))
    }

    /// Fills `count` chunks, and says whether every cell was known. A lane that finds none gets the mark of that.
    #[inline(never)]
    pub fn run(&self, count: usize, least: i64, out: &mut [Line]) -> bool {
        let (lines, mut chunk, mut is_known) = (out.len() / count, 0, true);
        let off = super::kernel::repeated(if self.fills_none { least } else { 0 }, lines > 1);
        while chunk < count {
            let (offsets, on) = (self.offsets.chunk::<i32>(chunk), self.on.chunk::<i32>(chunk));
            let find = |lane: usize| {
                let place = usize::try_from(self.base.wrapping_add(offsets[lane].into())).ok()?;
                (self.around)(place).map(|(start, cells)| (place - start, cells))
            };
            out[chunk * lines..][..lines].copy_from_slice(&off[..lines]);
            let Some(first) = on.iter().position(|&on| on != 0) else {
                chunk += 1;
                continue;
            };
            let end = find(first).map_or(chunk, |(place, cells)| {
                let skipped = place.saturating_sub(MAX_OFFSET as usize / 2);
                let cells = by_width!(cells, cells =>> &cells[skipped..cells.len().min(skipped + MAX_OFFSET as usize)]);
                self.inside(cells, ((place - skipped) as i32).wrapping_sub(offsets[first]), chunk, out, &mut is_known)
            });
            for lane in (first..CHUNK).filter(|&lane| end == chunk && on[lane] != 0) {
                let cell = find(lane).map_or(least + 1, |(place, cells)| by_width!(cells, cells => raw(cells[place])));
                is_known &= cell != least + 1;
                match lines {
                    1 => view_mut(out)[chunk * CHUNK + lane] = cell as i32,
                    _ => view_mut(out)[chunk * CHUNK + lane] = cell,
                }
            }
            chunk = end.max(chunk + 1);
        }
        is_known
    }

    /// Reads chunks from `first` on, for as long as their offsets plus `shift` are inside the cells, and says how far.
    fn inside(&self, cells: Slice, shift: i32, first: usize, out: &mut [Line], is_known: &mut bool) -> usize {
        self.vectors.run_scalar(
            #[inline(always)]
            || by_width!(cells, cells => self.lane_by_lane(cells, shift, first, view_mut(out), is_known)),
        )
    }

    #[inline(always)]
    fn lane_by_lane<C: Cell>(
        &self,
        cells: &[C],
        shift: i32,
        first: usize,
        out: &mut [[C::Lane; CHUNK]],
        is_known: &mut bool,
    ) -> usize {
        for (chunk, out) in out.iter_mut().enumerate().skip(first) {
            let Some(found) = self.one_chunk(cells, shift, chunk, out) else { return chunk };
            *is_known &= found;
        }
        out.len()
    }

    /// Whether its cells are known, unless one is outside these.
    #[inline(always)]
    fn one_chunk<C: Cell>(&self, cells: &[C], shift: i32, chunk: usize, out: &mut [C::Lane; CHUNK]) -> Option<bool> {
        let [unknown, off] = [C::wrap(C::LEAST + 1), self.fill()].map(C::Lane::from);
        let (offsets, on) = (self.offsets.chunk::<i32>(chunk), self.on.chunk::<i32>(chunk));
        let (mut places, mut highest, mut missing) = ([0; CHUNK], 0, false);
        for lane in 0..CHUNK {
            places[lane] = (offsets[lane].wrapping_add(shift) & -i32::from(on[lane] != 0)) as u32;
            highest = highest.max(places[lane]);
        }
        ((highest as usize) < cells.len()).then_some(())?;
        for lane in 0..CHUNK {
            // SAFETY: no place is above the highest, which is inside the cells.
            let read = C::Lane::from(unsafe { *cells.get_unchecked(places[lane] as usize) });
            out[lane] = if on[lane] != 0 { read } else { off };
            missing |= out[lane] == unknown;
        }
        Some(!missing)
    }
}
