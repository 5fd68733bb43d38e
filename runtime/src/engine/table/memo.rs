//! The entries of a table that have been computed on demand, by a key of one word.

use crate::base::{mix, Buffer, Map, Result, Run};
use crate::batch::{by_width, Cell, Cells, Stored, Width, UNKNOWN};

/// A cell for every key may take four times the room of the slots, or else this many cells for each, up to a size.
const SMALL_DIRECT: (u128, u128) = (64, 256 << 20);

enum Form<'r> {
    /// Open addressing, at most half full. A slot is its key plus one, or 0, and the cell.
    Hashed(Buffer<'r, [i64; 2]>),
    Direct(Cells<'r>),
}

pub(super) struct Memo<'r, T> {
    form: Form<'r>,
    /// The values that are not one cell.
    others: Map<u64, T>,
    room: crate::base::Lease<'r>,
    /// Keys are below this.
    range: u128,
    pub count: usize,
}

#[inline(always)]
fn slot(slots: &[[i64; 2]], key: u64) -> usize {
    let mut slot = mix(0, key) as usize & (slots.len() - 1);
    while (slots[slot][0] != key as i64 + 1) & (slots[slot][0] != 0) {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

impl<'r, T: Stored> Memo<'r, T> {
    pub fn new(range: u128, run: &'r Run) -> Result<Self> {
        let (form, room) = (Form::Hashed(Buffer::new(16, run)?), run.lease(0)?);
        Ok(Memo { form, others: Map::default(), room, range, count: 0 })
    }

    /// Finds only values that are one cell.
    #[inline(always)]
    pub fn cell(&self, key: u64) -> Option<T> {
        match &self.form {
            _ if T::STORAGE.cells != 1 => None,
            Form::Direct(cells) => {
                by_width!(cells, cells => { let cell = *cells.get(key as usize)?; T::from_cells(#[inline(always)] |_| cell) })
            }
            Form::Hashed(slots) => match slots[slot(slots, key)] {
                [0, _] => None,
                [_, cell] => T::from_cells(
                    #[inline(always)]
                    |_| cell,
                ),
            },
        }
    }

    #[inline(always)]
    pub fn other(&self, key: u64) -> Option<T> {
        (!self.others.is_empty()).then(|| self.others.get(&key).cloned()).flatten()
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64, value: &T) -> Result<()> {
        self.count += 1;
        match if T::STORAGE.cells == 1 { value.cell(0) } else { UNKNOWN } {
            UNKNOWN => {
                self.room.grow((3 * std::mem::size_of::<(u64, T)>() + value.heap_bytes()) as u128)?;
                self.others.insert(key, value.clone());
                Ok(())
            }
            cell => self.form.insert(key, cell, (self.count, self.range), self.room.run),
        }
    }
}

impl<'r> Form<'r> {
    #[inline]
    fn insert(&mut self, key: u64, cell: i64, (count, range): (usize, u128), run: &'r Run) -> Result<()> {
        match self {
            Form::Direct(cells) => cells.set(key as usize, cell, run),
            Form::Hashed(slots) => {
                let own = slot(slots, key);
                slots[own] = [key as i64 + 1, cell];
                if 2 * count > slots.len() {
                    *self = Form::grown(slots, range, run)?;
                }
                Ok(())
            }
        }
    }

    #[cold]
    fn grown(old: &[[i64; 2]], range: u128, run: &'r Run) -> Result<Self> {
        let (used, len) = (|| old.iter().filter(|slot| slot[0] != 0), 2 * old.len() as u128);
        let width = used()
            .map(|slot| {
                if i8::holds(slot[1]) {
                    1
                } else if i32::holds(slot[1]) {
                    4
                } else {
                    8
                }
            })
            .max()
            .unwrap_or(1);
        let bytes = range.saturating_mul(width);
        if bytes > 4 * 16 * len && (range > SMALL_DIRECT.0 * len || bytes > SMALL_DIRECT.1) || !run.has_room(2 * bytes)
        {
            let mut slots = Buffer::new(len, run)?;
            used().for_each(|&own| {
                let place = slot(&slots, own[0] as u64 - 1);
                slots[place] = own;
            });
            return Ok(Form::Hashed(slots));
        }
        let mut cells = match width {
            1 => Width::Byte(Buffer::new(range, run)?),
            4 => Width::Half(Buffer::new(range, run)?),
            _ => Width::Word(Buffer::new(range, run)?),
        };
        cells.mark(UNKNOWN);
        used().try_for_each(|own| cells.set(own[0] as usize - 1, own[1], run))?;
        Ok(Form::Direct(cells))
    }
}
