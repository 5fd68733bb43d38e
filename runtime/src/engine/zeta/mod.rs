//! Folds over the subsets of every mask at once, and convolutions. Each takes and gives tables of one mask index.
//!
//! Supersets need no code of their own: reversing a table puts each entry at its index's complement.

mod butterfly;
mod convolve;
mod partitions;
mod products;
mod ranked;
mod splits;

pub use convolve::Combine;
pub use splits::{Anchor, Operand, Splits, Worth};

use crate::base::{declined, Buffer, Result, Run};
use crate::engine::table::{by_width, Cell, Dense, Join, Width, NONE, UNKNOWN};

fn fold_subsets<C: Cell>(cells: &mut [C], join: Join, run: &Run) -> Result<()> {
    match join {
        Join::Sum => butterfly::shared(cells, &|low: C, high| (low, low.plus(high)), run),
        Join::SumMod(p) => butterfly::shared(cells, &move |low: C, high| (low, low.plus_mod(high, C::wrap(p))), run),
        Join::Min => butterfly::shared(cells, &|low: C, high| (low, low.lesser(high)), run),
        Join::Max => butterfly::shared(cells, &|low: C, high| (low, low.max(high)), run),
    }
}

fn run_along<C: Cell>(cells: &mut [C], join: impl Fn(C, C) -> C) {
    cells.iter_mut().reduce(|total, cell| {
        *cell = join(*total, *cell);
        cell
    });
}

/// The sums of the negative and of the positive cells, between which every sum of some of them lies.
fn extremes<C: Cell>(cells: &[C], run: &Run) -> [i128; 2] {
    let mut sums = [0; 2];
    run.vectors().run(
        #[inline(always)]
        || {
            // The halves of this many cells cannot overflow.
            for cells in cells.chunks(1 << 30) {
                let mut halves = [0i64; 4];
                for &cell in cells {
                    let (less, more): (i64, i64) = (cell.into().min(0), cell.into().max(0));
                    let parts = [less >> 32, less & 0xffff_ffff, more >> 32, more & 0xffff_ffff];
                    halves = std::array::from_fn(|half| halves[half].wrapping_add(parts[half]));
                }
                sums = [0, 1]
                    .map(|sign| sums[sign] + (i128::from(halves[2 * sign]) << 32) + i128::from(halves[2 * sign + 1]));
            }
        },
    );
    sums
}

fn best_two<'r, C: Cell>(cells: &[C], least: bool, run: &'r Run) -> Result<Buffer<'r, i64>> {
    // Toggling every bit reverses the order of the values. None becomes the least cell, so that stands for `none`.
    let toggle = |value: i64| if least { !value } else { value };
    let mut pairs = Buffer::<[C; 2]>::new(cells.len() as u128, run)?;
    let none = C::narrow(NONE);
    for (pair, &cell) in pairs.iter_mut().zip(cells) {
        *pair = [if cell == none { none } else { C::wrap(toggle(cell.into())) }, none];
        if pair[0] == none && cell != none {
            return Err(declined());
        }
    }
    let merge = |low: [C; 2], high: [C; 2]| (low, [low[0].max(high[0]), low[0].min(high[0]).max(low[1]).max(high[1])]);
    butterfly::shared(&mut pairs, &merge, run)?;
    let mut sums = Buffer::new(cells.len() as u128, run)?;
    for (sum, &[first, second]) in sums.iter_mut().zip(pairs.iter()) {
        let both = toggle(first.into()).checked_add(toggle(second.into())).filter(|&sum| sum > UNKNOWN);
        *sum = if second == none { NONE } else { both.ok_or_else(declined)? };
    }
    Ok(sums)
}

impl Dense<'_> {
    /// Moves each entry to the complement of its index.
    pub fn complemented(mut self) -> Self {
        self.run.vectors().run(
            #[inline(always)]
            || by_width!(&mut self.cells, cells => cells.reverse()),
        );
        self
    }

    /// Widens the cells until they hold the fold of any of them.
    fn make_room_for_folds(&mut self, join: Join) -> Result<()> {
        let bounds = match join {
            Join::Sum => by_width!(&self.cells, cells => extremes(cells, self.run)),
            Join::SumMod(p) => [0, p.into()],
            Join::Min | Join::Max => [0, 0],
        };
        for bound in bounds {
            let bound = i64::try_from(bound).ok().filter(|&bound| bound > UNKNOWN).ok_or_else(declined)?;
            self.cells.make_room(bound, self.run)?;
        }
        Ok(())
    }

    /// Joins each entry of a table of one index with all before it.
    pub fn running(mut self, join: Join) -> Result<Self> {
        self.make_room_for_folds(join)?;
        by_width!(&mut self.cells, cells => match join {
            Join::Sum => run_along(cells, Cell::plus),
            Join::SumMod(p) => run_along(cells, |a, b| a.plus_mod(b, Cell::wrap(p))),
            Join::Min => run_along(cells, Cell::lesser),
            Join::Max => run_along(cells, Ord::max),
        });
        Ok(self)
    }

    /// Replaces each entry by the fold of those at its subsets.
    pub fn over_subsets(mut self, join: Join) -> Result<Self> {
        self.make_room_for_folds(join)?;
        by_width!(&mut self.cells, cells => fold_subsets(cells, join, self.run)).map(|()| self)
    }

    /// For each mask, the best sum of the entries at two different subsets.
    pub fn best_pairs(self, join: Join) -> Result<Self> {
        let (mut cells, run) = (self.cells, self.run);
        if join == Join::Min {
            // The greatest value of a width has no toggled form in it.
            let greatest = by_width!(&cells, cells => cells.iter().map(|cell| cell.widen()).max());
            cells.make_room(greatest.unwrap_or(0).max(0).saturating_add(1), run)?;
        }
        let sums = by_width!(&cells, cells => best_two(cells, join == Join::Min, run))?;
        Ok(Dense::of_cells(Width::Word(sums), run))
    }
}
