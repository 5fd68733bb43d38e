//! Translates between a state's key and its lane in a table that lies between two steps.

use super::phase::Layout;
use super::window::Window;
use super::Sweep;
use crate::base::{Result, Run};
use crate::state::{Form, Index, IntPart, Part};
use crate::value::Mask;

/// A row's letters, in its left half and its right.
pub(super) type Halves = [u64; 2];

pub(super) struct Spelling {
    /// The parts that run along the row, each with the first of its bits in a letter.
    rows: Vec<(Form, u32)>,
    counters: Vec<IntPart>,
    middle: u32,
    letter_bits: u32,
}

impl Spelling {
    pub fn new(sweep: &Sweep, forms: Vec<Form>) -> Spelling {
        let (mut rows, mut counters) = (Vec::new(), Vec::new());
        for form in forms {
            match form {
                Form::Int(counter) => counters.push(counter),
                row => rows.push((row, sweep.first_bits[rows.len()])),
            }
        }
        Spelling { rows, counters, middle: sweep.width as u32 / 2, letter_bits: sweep.letter_bits }
    }

    /// The half that a column is in, and the first of its bits there.
    fn place(&self, column: u32) -> (usize, u32) {
        match column.checked_sub(self.middle) {
            Some(offset) => (1, offset * self.letter_bits),
            None => (0, column * self.letter_bits),
        }
    }

    pub fn halves(&self, key: &[u64]) -> Halves {
        let mut halves = [0; 2];
        for (row, first_bit) in &self.rows {
            let mut spell = |column: u32, code: u64| {
                let (half, bit) = self.place(column);
                halves[half] |= code.wrapping_shl(bit + first_bit);
            };
            match row {
                Form::Mask(mask) => mask.get(key).positions().for_each(|column| spell(column as u32, 1)),
                _ => cells(row).for_each(|(column, cell)| spell(column, cell.get(key).abs_diff(cell.bounds().0))),
            }
        }
        halves
    }

    /// `None` if the window does not have the key's counter values.
    pub fn lane(&self, key: &[u64], window: &Window) -> Option<usize> {
        self.counters.iter().zip(window).try_fold(0, |lane, (counter, &(low, high))| {
            let value = Some(counter.get(key)).filter(|value| (low..=high).contains(value))?;
            Some(lane * (high - low + 1) as usize + (value - low) as usize)
        })
    }

    pub fn write_key(&self, halves: Halves, counters: &[i64], key: &mut [u64]) {
        key.fill(0);
        self.counters.iter().zip(counters).for_each(|(counter, value)| counter.put(value, key));
        for (number, (row, first_bit)) in self.rows.iter().enumerate() {
            let bits = self.rows.get(number + 1).map_or(self.letter_bits, |next| next.1) - first_bit;
            let code = |column: u32| {
                let (half, bit) = self.place(column);
                halves[half].wrapping_shr(bit + first_bit) & ((1 << bits) - 1)
            };
            match row {
                Form::Mask(mask) => {
                    let cells = (0..mask.width()).map(|column| u128::from(code(column)) << column);
                    mask.put(&Mask(cells.sum()), key);
                }
                _ => cells(row).for_each(|(column, cell)| cell.put(&(cell.bounds().0 + code(column) as i64), key)),
            }
        }
    }
}

/// The items of a list of integers, each with its column.
fn cells(row: &Form) -> impl Iterator<Item = (u32, &IntPart)> {
    let items = if let Form::List(items) = row { &items[..] } else { &[] };
    (0..).zip(items).filter_map(|(column, item)| if let Form::Int(cell) = item { Some((column, cell)) } else { None })
}

/// Every row of a layout, with its entry.
pub(super) fn entries(layout: &Layout) -> impl Iterator<Item = (Halves, usize)> + '_ {
    layout.iter().flat_map(|group| {
        group.inputs.iter().zip(&group.sources).flat_map(move |(left, &first)| {
            group.passives.iter().zip(first..).map(move |(&right, entry)| ([left.word, right], entry))
        })
    })
}

/// Finds a row's entry in a layout.
pub(super) struct Directory<'a> {
    rights: Index<'a>,
    /// For each right half: its group, and its rank there.
    passives: Vec<(u64, usize)>,
    /// A group and a left half.
    lefts: Index<'a>,
    sources: Vec<usize>,
}

impl<'a> Directory<'a> {
    pub fn new(layout: &Layout, run: &'a Run) -> Result<Self> {
        let (mut rights, mut lefts) = (Index::new(1, run)?, Index::new(2, run)?);
        let (mut passives, mut sources) = (Vec::new(), Vec::new());
        for (number, group) in (0..).zip(layout) {
            group.passives.iter().try_for_each(|&right| rights.insert(&[right]).map(drop))?;
            passives.extend((0..group.passives.len()).map(|rank| (number, rank)));
            group.inputs.iter().try_for_each(|left| lefts.insert(&[number, left.word]).map(drop))?;
            sources.extend(&group.sources);
        }
        Ok(Directory { rights, passives, lefts, sources })
    }

    pub fn entry(&self, [left, right]: Halves) -> Option<usize> {
        let (group, rank) = self.passives[self.rights.find(&[right])?];
        Some(self.sources[self.lefts.find(&[group, left])?] + rank)
    }
}
