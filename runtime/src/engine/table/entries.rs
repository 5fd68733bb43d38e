//! A table as a caller gets it.

use super::{Fill, Table};
use crate::base::{At, Options, Probes, Result, Run};
use crate::batch::Stored;
use std::ops::Range;

/// Every entry of a spec's table of `N` indices. A mask index counts as its integer.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries<T, const N: usize> {
    /// The least value of each index, and how many it has.
    extents: [(i64, usize); N],
    values: Vec<T>,
}

impl<T, const N: usize> Entries<T, N> {
    /// The entry at some indices, or `None` if they are outside the table.
    pub fn get(&self, indices: [i64; N]) -> Option<&T> {
        let place = indices.iter().zip(self.extents).try_fold(0, |place: usize, (index, (low, len))| {
            let offset = usize::try_from(index.checked_sub(low)?).ok().filter(|&offset| offset < len)?;
            place.checked_mul(len)?.checked_add(offset)
        });
        self.values.get(place?)
    }

    /// The values of each index.
    pub fn indices(&self) -> [Range<i64>; N] {
        self.extents.map(|(low, len)| low..low.saturating_add(len as i64))
    }

    /// The entries in index order, the last index running fastest.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

/// Options under which a run keeps every entry of every table.
pub fn keeping_tables(options: &Options) -> Options {
    Options { probes: Probes { keep_tables: true, ..options.probes }, ..options.clone() }
}

pub fn keeps_tables(run: &Run) -> bool {
    run.probes().keep_tables
}

/// Gives a spec's estimate, if that is what the run is for. Each table has its entries, their operations and bytes.
pub fn announce_tables(plan: &str, tables: &[[f64; 3]], run: &Run) -> Result<()> {
    run.announce(plan, Some(std::array::from_fn(|figure| tables.iter().map(|table| table[figure]).sum())))
}

#[cfg(not(bitdp_without = "dense"))]
impl<T: Stored, const N: usize> Table<'_, '_, T, N> {
    pub fn entries(&self, fill: Fill, at: At) -> Result<Entries<T, N>> {
        let values = self.all_values(fill, at)?;
        Ok(Entries { extents: self.axes.map(|axis| axis.extent().unwrap_or((0, 0))), values })
    }

    /// The most that it takes, if an entry takes `cost` operations, times `growth` for each position of its mask.
    pub fn size(&self, cost: f64, growth: f64) -> [f64; 3] {
        let (entries, bytes) =
            (self.len as f64, if T::STORAGE.cells > 0 { 8 * T::STORAGE.cells } else { std::mem::size_of::<T>() });
        let bits = self.axes().iter().map(|axis| axis.bits()).fold(0.0, f64::max);
        [entries, entries * cost * growth.powf(bits), entries * bytes as f64]
    }
}
