//! A batch's reads of tables and lists: a cell for each lane. What lies outside or has no value yet is `UNKNOWN`.

use super::cells::{by_width, Cell, Slice, Width, UNKNOWN};
use super::dense::{Dense, SEGMENT};
use super::lanes::{cell, row, Lanes, Row, LANES};
use crate::base::Result;

/// How a read's index follows from a lane's own: it is `(own & keep ^ flip) + shift`.
#[derive(Clone, Copy)]
pub struct Along {
    keep: i64,
    flip: i64,
    shift: i64,
}

impl Along {
    /// A bitwise function of a mask, from its values at the empty and at the full one.
    #[inline(always)]
    pub fn bitwise(at_empty: crate::value::Mask, at_full: crate::value::Mask, shift: i64) -> Result<Along> {
        let [keep, flip] = super::cells([at_empty ^ at_full, at_empty])?;
        Ok(Along { keep, flip, shift })
    }

    #[inline(always)]
    pub fn shifted(shift: i64) -> Result<Along> {
        Ok(Along { keep: -1, flip: 0, shift })
    }
}

/// Where the lanes read.
#[derive(Clone, Copy)]
enum Line<'a> {
    List(&'a [i64]),
    /// A plane and a row, of a finished table or else of those being filled.
    Row(Option<&'a Dense<'a>>, usize, usize),
}

impl Lanes<'_> {
    /// `at` has the indices, in which that of `axis` is 0 and stands for the one that `Along` gives.
    #[inline(always)]
    pub fn read<const N: usize>(
        &self,
        table: Option<&Dense>,
        plane: usize,
        axis: usize,
        at: &Result<([i64; N], Along)>,
    ) -> Row<i64> {
        let Ok((mut indices, along)) = *at else { return row(UNKNOWN) };
        let geometry = table.map_or(self.sheet.geometry, |table| &table.geometry);
        indices[axis] = geometry.extents[axis].low;
        match (geometry.locate(&indices), along.shift.checked_sub(indices[axis])) {
            (Some((row, _)), Some(shift)) if axis == geometry.along => {
                self.gather(Line::Row(table, plane, row), geometry.width, Along { shift, ..along })
            }
            _ => self.across(table, plane, &mut indices, axis, along),
        }
    }

    #[inline(always)]
    pub fn items(&self, list: &[i64], along: Along) -> Row<i64> {
        self.gather(Line::List(list), list.len(), along)
    }

    #[inline(always)]
    fn segment<'s>(&'s self, line: Line<'s>, number: usize) -> Option<Slice<'s>> {
        match line {
            Line::List(list) => list.chunks(SEGMENT).nth(number).map(Width::Word),
            Line::Row(Some(table), plane, row) => table.segment(plane, row, number),
            Line::Row(None, plane, row) => self.sheet.segment(&self.pass, plane, row, number),
        }
    }

    /// Reads from a different row in each lane.
    #[inline(never)]
    fn across(&self, table: Option<&Dense>, plane: usize, indices: &mut [i64], axis: usize, along: Along) -> Row<i64> {
        let geometry = table.map_or(self.sheet.geometry, |table| &table.geometry);
        self.singly(along, |index| {
            indices[axis] = index;
            let Some((row, column)) = geometry.locate(indices) else { return UNKNOWN };
            cell(self.segment(Line::Row(table, plane, row), column / SEGMENT), column)
        })
    }

    #[inline(never)]
    fn singly(&self, Along { keep, flip, shift }: Along, mut cell: impl FnMut(i64) -> i64) -> Row<i64> {
        let mut cells = row(UNKNOWN);
        for lane in 0..self.batch.count {
            cells.0[lane] = (self.own(lane) & keep ^ flip).checked_add(shift).map_or(UNKNOWN, &mut cell);
        }
        self.pad(&mut cells);
        cells
    }

    #[inline(never)]
    fn gather(&self, line: Line, len: usize, along: Along) -> Row<i64> {
        const BATCH: i64 = LANES as i64 - 1;
        let (Along { keep, flip, shift }, count) = (along, self.batch.count);
        let is_bitwise = (keep, flip) != (-1, 0);
        // A batch of masks is aligned, so a bitwise rule keeps it within the aligned run where its first lane lands.
        let low = if is_bitwise { (keep | flip) & BATCH } else { count as i64 - 1 };
        let start = if is_bitwise { (self.own(0) & keep ^ flip) & !BATCH } else { self.own(0) };
        let start = start.checked_add(shift).and_then(|start| usize::try_from(start).ok());
        let start = start.filter(|start| start + (low as usize) < len && start % SEGMENT + (low as usize) < SEGMENT);
        if let Some(start) = start {
            let Some(cells) = self.segment(line, start / SEGMENT) else { return row(UNKNOWN) };
            let (places, rule) = (start % SEGMENT..=start % SEGMENT + low as usize, [keep & BATCH, flip & BATCH]);
            return by_width!(cells, cells => self.widened(&cells[places], rule.map(|bits| bits as usize)));
        }
        let mut last = (usize::MAX, None);
        self.singly(along, |index| {
            let Some(index) = usize::try_from(index).ok().filter(|&index| index < len) else { return UNKNOWN };
            if last.0 != index / SEGMENT {
                last = (index / SEGMENT, self.segment(line, index / SEGMENT));
            }
            cell(last.1, index)
        })
    }

    /// Lane `i` gets the cell at `i & keep ^ flip`, and the spare lanes repeat the last.
    #[inline(always)]
    fn widened<C: Cell>(&self, cells: &[C], [keep, flip]: [usize; 2]) -> Row<i64> {
        let count = self.batch.count;
        self.vectors.run(
            #[inline(always)]
            move || {
                let mut moved = [C::default(); LANES];
                let cells: &[C; LANES] = match (cells.try_into(), count) {
                    (Ok(whole), LANES) if (keep, flip) == (LANES - 1, 0) => whole,
                    _ => rearranged(cells, [keep, flip], count, &mut moved),
                };
                let mut wide = row(0);
                for (wide, cell) in wide.0.iter_mut().zip(cells) {
                    *wide = cell.widen();
                }
                wide
            },
        )
    }
}

#[inline(always)]
fn rearranged<'a, C: Cell>(
    cells: &[C],
    [keep, flip]: [usize; 2],
    count: usize,
    to: &'a mut [C; LANES],
) -> &'a [C; LANES] {
    /// Moves runs of `RUN` cells, which the rule leaves in order.
    #[inline(always)]
    fn in_runs<C: Copy, const RUN: usize>(cells: &[C], [keep, flip]: [usize; 2], to: &mut [C]) {
        for (run, to) in to.chunks_exact_mut(RUN).enumerate() {
            to.copy_from_slice(&cells[(run * RUN) & keep ^ flip..][..RUN]);
        }
    }
    match (!keep | flip | count).trailing_zeros() {
        _ if (keep, flip) == (LANES - 1, 0) => to[..count].copy_from_slice(&cells[..count]),
        0 => in_runs::<C, 1>(cells, [keep, flip], &mut to[..count]),
        1 => in_runs::<C, 2>(cells, [keep, flip], &mut to[..count]),
        2 => in_runs::<C, 4>(cells, [keep, flip], &mut to[..count]),
        _ => in_runs::<C, 8>(cells, [keep, flip], &mut to[..count]),
    }
    let last = to[count - 1];
    to[count..].fill(last);
    to
}
