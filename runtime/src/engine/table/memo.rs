//! The cells of a table that have been computed on demand, by a key of one word.

use crate::base::{mix, prefetch, select, Buffer, Result, Run};
use crate::batch::{by_width, raw, Cell, Cells, Width, UNKNOWN};

/// A cell for every key may take four times the room of the slots, or else this many cells for each, up to a size.
const SMALL_DIRECT: (u128, u128) = (32, 128 << 20);

/// The slots of a bucket, which are searched at once and with no branch.
const BUCKET: usize = 8;
/// How many keys ahead a bucket is fetched.
const AHEAD: usize = 16;

/// Open addressing. A bucket has keys, and then their cells less `UNKNOWN`, so that a blank one is zeros.
struct Slots<'r, C>(Buffer<'r, [[C; BUCKET]; 2]>);

enum Form<'r> {
    Narrow(Slots<'r, i32>),
    Wide(Slots<'r, i64>),
    Direct(Cells<'r>),
}

pub(super) struct Memo<'r> {
    form: Form<'r>,
    /// Keys are below this.
    range: u128,
    /// A value that is as wide as any cell.
    widest: i64,
    pub count: usize,
    run: &'r Run<'r>,
}

impl<'r, C: Cell> Slots<'r, C> {
    fn new(len: u128, run: &'r Run) -> Result<Self> {
        Buffer::new(len / BUCKET as u128, run).map(Slots)
    }

    fn is_full(&self, count: usize) -> bool {
        3 * count >= 2 * BUCKET * self.0.len()
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        mix(0, key) as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        let (home, lines) = (self.home(key), std::mem::size_of::<C>() / 4);
        (0..lines).for_each(|line| prefetch(self.0.get(home).map_or(&[], |bucket| &bucket[..]), line));
    }

    /// The bucket that has the key or else room for it, and the key's cell as it is stored.
    #[inline(always)]
    fn find(&self, key: u64) -> (usize, C) {
        let (mut bucket, key, blank) = (self.home(key), C::wrap(key as i64), C::default());
        loop {
            let [keys, cells] = &self.0[bucket];
            let cell = (0..BUCKET).fold(blank, |cell, slot| cell.plus(select(keys[slot] == key, cells[slot], blank)));
            if cells[BUCKET - 1] == blank || cell != blank {
                return (bucket, cell);
            }
            bucket = (bucket + 1) & (self.0.len() - 1);
        }
    }

    #[inline(always)]
    fn cell(&self, key: u64) -> i64 {
        self.find(key).1.plus(C::narrow(UNKNOWN)).widen()
    }

    /// Whether the key is new.
    #[inline(always)]
    fn set(&mut self, key: u64, cell: i64) -> bool {
        let (bucket, old) = self.find(key);
        let [keys, cells] = &mut self.0[bucket];
        if old == C::default() {
            let slot = cells.iter().fold(0, |used, &cell| used + u32::from(cell != old)) as usize % BUCKET;
            (keys[slot], cells[slot]) = (C::wrap(key as i64), C::narrow(cell).plus(C::wrap(!C::LEAST)));
        }
        old == C::default()
    }

    #[inline(always)]
    fn cells(&self, keys: &[i64], cells: &mut [i64]) {
        keys.iter().take(AHEAD).for_each(|&key| self.prefetch(key as u64));
        for (place, cell) in cells.iter_mut().enumerate().take(keys.len()) {
            self.prefetch(keys[(place + AHEAD).min(keys.len() - 1)] as u64);
            *cell = self.cell(keys[place] as u64);
        }
    }

    #[inline(always)]
    fn each(&self, mut take: impl FnMut(u64, i64) -> Result<bool>) -> Result<()> {
        for [keys, cells] in self.0.iter() {
            for (&key, &cell) in keys.iter().zip(cells).take_while(|slot| *slot.1 != C::default()) {
                take((raw(key) & !(C::LEAST << 1)) as u64, cell.plus(C::narrow(UNKNOWN)).widen())?;
            }
        }
        Ok(())
    }
}

impl<'r> Form<'r> {
    /// Whether the key is new. Slots must be wide enough.
    #[inline(always)]
    fn set(&mut self, key: u64, cell: i64, run: &'r Run) -> Result<bool> {
        match self {
            Form::Narrow(slots) => Ok(slots.set(key, cell)),
            Form::Wide(slots) => Ok(slots.set(key, cell)),
            Form::Direct(cells) => {
                let is_new = cells.get(key as usize) == UNKNOWN;
                cells.set(key as usize, cell, run).map(|()| is_new)
            }
        }
    }

    /// With this many slots, unless a cell for every key is better.
    fn new(len: u128, range: u128, widest: i64, run: &'r Run) -> Result<Self> {
        let width =
            [(i8::holds(widest), 1), (i32::holds(widest), 4)].into_iter().find(|own| own.0).map_or(8, |own| own.1);
        let (bytes, is_narrow) = (range.saturating_mul(width), width < 8 && range <= 1 << 32);
        let is_small =
            bytes <= (64 * len) >> u8::from(is_narrow) || range <= SMALL_DIRECT.0 * len && bytes <= SMALL_DIRECT.1;
        let mut cells = match width {
            _ if !is_small && is_narrow => return Ok(Form::Narrow(Slots::new(len, run)?)),
            _ if !is_small || !run.has_room(2 * bytes) => return Ok(Form::Wide(Slots::new(len, run)?)),
            1 => Width::Byte(Buffer::new(range, run)?),
            4 => Width::Half(Buffer::new(range, run)?),
            _ => Width::Word(Buffer::new(range, run)?),
        };
        cells.mark(UNKNOWN);
        Ok(Form::Direct(cells))
    }
}

impl<'r> Memo<'r> {
    pub fn new(range: u128, run: &'r Run) -> Result<Self> {
        Ok(Memo { form: Form::new(16, range, 0, run)?, range, widest: 0, count: 0, run })
    }

    /// `UNKNOWN` if it has none.
    #[inline(always)]
    pub fn cell(&self, key: u64) -> i64 {
        match &self.form {
            Form::Narrow(slots) => slots.cell(key),
            Form::Wide(slots) => slots.cell(key),
            Form::Direct(cells) => {
                by_width!(cells, cells => cells.get(key as usize).map_or(UNKNOWN, |cell| cell.widen()))
            }
        }
    }

    /// `cell`, of many keys.
    #[inline(always)]
    pub fn cells(&self, keys: &[i64], out: &mut [i64]) {
        match &self.form {
            Form::Narrow(slots) => slots.cells(keys, out),
            Form::Wide(slots) => slots.cells(keys, out),
            Form::Direct(cells) => by_width!(cells, cells => for (out, &key) in out.iter_mut().zip(keys) {
                *out = cells.get(key as usize).map_or(UNKNOWN, |cell| cell.widen());
            }),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        match &self.form {
            Form::Narrow(slots) => slots.prefetch(key),
            Form::Wide(slots) => slots.prefetch(key),
            Form::Direct(cells) => by_width!(cells, cells => prefetch(cells, key as usize)),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64, cell: i64) -> Result<()> {
        if !i8::holds(cell) && i32::holds(self.widest) {
            self.widest = cell;
        }
        match &self.form {
            Form::Narrow(slots) if slots.is_full(self.count) || !i32::holds(cell) => self.grow()?,
            Form::Wide(slots) if slots.is_full(self.count) => self.grow()?,
            _ => {}
        }
        self.form.set(key, cell, self.run).map(|is_new| self.count += usize::from(is_new))
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let len = (2 * self.count as u128 + 16).next_power_of_two();
        let (mut form, run) = (Form::new(len, self.range, self.widest, self.run)?, self.run);
        run.vectors().run_scalar(
            #[inline(always)]
            || match &self.form {
                Form::Narrow(slots) => slots.each(
                    #[inline(always)]
                    |key, cell| form.set(key, cell, run),
                ),
                Form::Wide(slots) => slots.each(
                    #[inline(always)]
                    |key, cell| form.set(key, cell, run),
                ),
                Form::Direct(_) => unreachable!("it has room for every key"),
            },
        )?;
        self.form = form;
        Ok(())
    }
}
