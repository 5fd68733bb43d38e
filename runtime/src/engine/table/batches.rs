//! Computes entries on demand as a memoised function does, but thousands at a time, in vector lanes.
//!
//! One program lists the entries that a *batch* reads. Those that the memo lacks make further batches, which are
//! finished first. Another program then computes the batch from their cells. The looks in the memo do not wait for each other.

use super::blocks::{Own, FUEL};
use super::demand::{Field, Partial};
use super::guess::{Guess, GUESSES};
use super::Recurrence;
use crate::base::{declined, mix, select, Result, Run, Stack};
use crate::batch::{
    by_width, least, Bounds, Cell, Graph, Host, Program, Readable, Slice, SliceMut, Stop, Storage, Stored, Term,
    Tracer, Width, Worker, HOST, NONE, UNKNOWN,
};
use std::cell::RefCell;

/// The most entries of a batch. A *site* is a read in the trace, and has a row of cells, one for each lane.
const LANES: usize = 2048;
const ROW: usize = LANES + 16;
const MAX_SITES: usize = 1 << 12;
/// A read's place is below this, and its table is the multiple.
const PLACES: usize = MAX_SITES * ROW.next_power_of_two();
/// The reads that are looked up together.
const CHUNK: usize = 512;
/// How many entries ahead a slot is fetched.
const AHEAD: usize = 16;
/// What a batch takes beside its lanes, as a number of entries.
const BATCH_WORK: usize = 64;
/// The work that any input may take, and what each entry that is found adds. A deep and narrow recursion takes more.
const PATIENCE: (usize, usize) = (1 << 15, 6);

type Lanes = Width<Vec<i8>, Vec<i32>, Vec<i64>>;

fn lanes(len: usize, is_wide: bool) -> Lanes {
    if is_wide {
        Width::Word(vec![0; len])
    } else {
        Width::Half(vec![0; len])
    }
}

/// What both programs read and write. The keys are the first row, and the sites' rows follow.
struct Rows {
    keys: Lanes,
    cells: Lanes,
    /// The places and the keys of the reads.
    listed: [Vec<i64>; 2],
    values: Lanes,
    is_listing: bool,
}

impl Host for Rows {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        let (first, cells) = if place < ROW { (0, &self.keys) } else { (ROW, &self.cells) };
        (place - first < by_width!(cells, cells => cells.len()))
            .then(|| (first, by_width!(cells, cells =>> &cells[..])))
    }

    fn cells(&mut self, slot: usize) -> SliceMut<'_> {
        match self.is_listing {
            true => Width::Word(&mut self.listed[slot]),
            false => by_width!(&mut self.values, values =>> &mut values[..]),
        }
    }
}

/// The programs of one table.
struct Programs<'a> {
    listing: (Program<'a>, Worker),
    computing: (Program<'a>, Worker),
    cells: Readable,
    is_real: bool,
}

/// A batch that waits. It has the keys and the reads from these on, and the reads before `next` have their cells.
#[derive(Clone, Copy)]
struct Frame {
    table: usize,
    keys: usize,
    reads: usize,
    next: usize,
}

struct Search<'a, 'p, 'r> {
    tables: &'p [Partial<'p, 'r>],
    programs: Vec<Programs<'a>>,
    rows: Rows,
    keys: Stack<'a, u64>,
    /// Of each read: its table and its place among the sites' rows; and its key, until the cell replaces it.
    sites: Stack<'a, u32>,
    words: Stack<'a, i64>,
    frames: Stack<'a, Frame>,
    /// By a key's hash, where the batch in hand may have it already. A repeat that is missed only costs time.
    places: Vec<u16>,
    run: &'a Run<'a>,
}

/// The program that computes a table's batch, or else the one that lists its reads.
fn program<'a>(
    recurrence: &Recurrence<'a>,
    (table, fields): (usize, &[Field]),
    keys: Readable,
    planes: &[Readable],
    is_listing: bool,
    run: &'a Run,
) -> Result<Program<'a>> {
    let (lanes, sites) = (Tracer::new(Graph::new(std::iter::once(0..LANES), 0, run)?, FUEL), RefCell::new(Vec::new()));
    // The reads of a default are then listed only where it is taken.
    lanes.keeps_conditions.set(true);
    let lane = Term::int(lanes.graph().by_lane(|lane| lane as i32));
    let key = lanes.read(keys, i64::STORAGE, lane, 0);
    let index = |&Field { low, len, stride }: &Field| {
        lanes.add(lanes.rem(lanes.div(key, lanes.of(stride as i64)), lanes.of(len as i64)), lanes.of(low))
    };
    let read = |lanes: &Tracer, plane: usize, storage: Storage, indices: &[Term]| {
        let key = indices.iter().zip(fields).fold(lanes.of(0), |key, (&index, &Field { low, len, stride })| {
            let offset = lanes.sub(lanes.within(index, low, low + (len as i64 - 1)), lanes.of(low));
            lanes.add(key, lanes.mul(offset, lanes.of(stride as i64)))
        });
        let (sites, own) = (&mut *sites.borrow_mut(), (plane, key.id(), lanes.on.get()));
        let site = sites
            .iter()
            .take(MAX_SITES)
            .position(|&site| site == own)
            .unwrap_or_else(|| (sites.len(), sites.push(own)).0);
        lanes.read(planes[plane], storage, lanes.add(lane, lanes.of(((site + 1) * ROW) as i64)), 0)
    };
    let (definition, indices) = (&recurrence.tables[table], fields.iter().map(index).collect::<Vec<_>>());
    let value = definition.traced.ok_or_else(declined)?(&lanes, &Own(&read), &indices)?;
    let (cell, sites) = (lanes.cells_of(value, definition.storage, planes[table])[0], sites.take());
    (sites.len() <= MAX_SITES && planes.len() * PLACES < 1 << 31).then_some(()).ok_or_else(declined)?;
    if is_listing {
        let row = |(site, (plane, key, on))| {
            let place = lanes.add(lane, lanes.of((site * ROW) as i64));
            ([lanes.add(place, lanes.of((plane * PLACES) as i64)).id(), key], on)
        };
        let rows: Vec<_> = sites.into_iter().enumerate().map(row).collect();
        lanes.graph().append_instead(key.id(), &rows).ok_or_else(declined)?;
    } else {
        lanes.graph().store(0, cell, planes[table].least == NONE);
    }
    lanes.finish().and_then(Program::new)
}

impl<'a, 'p, 'r> Search<'a, 'p, 'r> {
    fn new(recurrence: &Recurrence<'a>, tables: &'p [Partial<'p, 'r>], size: i64, run: &'a Run) -> Result<Self> {
        let (fields, is_guessed) = (tables[0].fields, recurrence.is_guessed());
        let last = fields.iter().map(|field| field.len as i64).product::<i64>() - 1;
        let is_wide = !i32::holds(recurrence.widest()) || is_guessed && !i32::holds(size + 1);
        let (keys, values) = (lanes(ROW, !i32::holds(last)), lanes(ROW, is_wide));
        let planes =
            Guess { least: least(&values), size, has_none: true, shares: false, has_failed: false }.planes(recurrence);
        let readable = Readable::plain(HOST, least(&keys), Bounds::new(0, last));
        let programs = (0..tables.len()).map(|table| {
            let made = |is_listing| program(recurrence, (table, fields), readable, &planes, is_listing, run);
            let (cells, is_real) = (planes[table], recurrence.tables[table].storage.is_real);
            Ok(Programs {
                listing: (made(true)?, Worker::default()),
                computing: (made(false)?, Worker::default()),
                cells,
                is_real,
            })
        });
        let programs = programs.collect::<Result<Vec<_>>>()?;
        let sites = programs.iter().map(|own| own.listing.0.rows).max().unwrap_or(0) + 1;
        let (cells, listed) = (lanes(sites * ROW, is_wide), [(); 2].map(|()| vec![0; sites * ROW]));
        let (rows, places) = (Rows { keys, cells, listed, values, is_listing: true }, vec![0; 8 * LANES]);
        let mut search = Search {
            tables,
            programs,
            rows,
            keys: Stack::new(run)?,
            sites: Stack::new(run)?,
            words: Stack::new(run)?,
            frames: Stack::new(run)?,
            places,
            run,
        };
        search.keys.lease.grow((24 * sites * ROW) as u128).map(|()| search)
    }

    /// Runs a program of a table on the keys from `first` on.
    fn run(&mut self, table: usize, first: usize, is_listing: bool) -> std::result::Result<usize, Stop> {
        let (keys, Programs { listing, computing, .. }) = (&self.keys[first..], &mut self.programs[table]);
        by_width!(&mut self.rows.keys, cells => cells.iter_mut().zip(keys).for_each(|(cell, &key)| *cell = Cell::wrap(key as i64)));
        let (program, worker) = if is_listing { listing } else { computing };
        self.rows.is_listing = is_listing;
        program.run(&[], keys.len(), worker, &mut self.rows)
    }

    /// Makes a batch of the keys from `first` on.
    #[inline(always)]
    fn enter(&mut self, table: usize, first: usize) -> Result<()> {
        let (count, reads) = (self.run(table, first, true).map_err(|_| declined())?, self.words.len());
        self.sites.fill_to(reads + count, 0).and(self.words.fill_to(reads + count, 0))?;
        self.sites[reads..].iter_mut().zip(&self.rows.listed[0]).for_each(|(site, &listed)| *site = listed as u32);
        self.words[reads..].copy_from_slice(&self.rows.listed[1][..count]);
        self.frames.push(Frame { table, keys: first, reads, next: reads })
    }

    /// Gives the reads from `next` on their cells, until those that lack one fill a batch. Says which table that is of.
    #[inline(always)]
    fn look_up(&mut self, next: &mut usize) -> Result<Option<usize>> {
        let (first, mut count, mut wanted, mut done) = (self.keys.len(), 0, None, *next);
        self.keys.fill_to(first + LANES + CHUNK, 0)?;
        let (sites, words, keys) = (&mut self.sites[..], &mut self.words[..], &mut self.keys[first..]);
        let (mut cells, mut lacking, mut start) = ([0; CHUNK], [0; CHUNK], *next);
        while start < words.len() && count < LANES {
            // A chunk is of one table.
            let (table, end) = (sites[start] as usize / PLACES, words.len().min(start + CHUNK));
            let is_own = |&&site: &&u32| site as usize / PLACES == table;
            let end =
                if self.tables.len() > 1 { start + sites[start..end].iter().take_while(is_own).count() } else { end };
            self.tables[table].memo.borrow().cells(&words[start..end], &mut cells);
            let mut len = 0;
            for (place, &cell) in (start..end).zip(&cells) {
                let (key, is_known) = (words[place], cell != UNKNOWN);
                (words[place], words[done]) = (words[done], select(is_known, cell, key));
                sites.swap(place, done);
                (lacking[len % CHUNK], len, done) =
                    (key as u64, len + usize::from(!is_known), done + usize::from(is_known));
            }
            for &key in lacking[..len].iter().filter(|_| *wanted.get_or_insert(table) == table) {
                let known = &mut self.places[mix(0, key) as usize % (8 * LANES)];
                let is_new = (keys[usize::from(*known)] != key) | (usize::from(*known) >= count);
                (keys[count], *known) = (key, select(is_new, count as u16, *known));
                count += usize::from(is_new);
            }
            start = end;
        }
        *next = done;
        self.keys.truncate(first + count.min(LANES));
        Ok(wanted)
    }

    /// Computes a batch whose reads all have their cells.
    #[inline(always)]
    fn finish(&mut self, frame: Frame) -> Result<Option<Stop>> {
        let mut outside = 0;
        let limits: Vec<_> =
            self.programs.iter().map(|own| (own.cells.bounds, if own.is_real { i64::MAX } else { -1 })).collect();
        by_width!(&mut self.rows.cells, cells => for (&site, &word) in self.sites[frame.reads..].iter().zip(&self.words[frame.reads..]) {
            // Scalar code may have found a value that the programs have no room for.
            let (bounds, kept) = limits[site as usize / PLACES];
            if (word != NONE) & !(bounds.low..=bounds.high).contains(&(word & kept)) {
                outside = word.unsigned_abs().max(outside);
            }
            cells[site as usize % PLACES] = Cell::narrow(word);
        });
        if let Some(stop) =
            (outside > 0).then_some(Stop::Outgrown(outside)).or_else(|| self.run(frame.table, frame.keys, false).err())
        {
            return Ok(Some(stop));
        }
        let (mut memo, keys) = (self.tables[frame.table].memo.borrow_mut(), &self.keys[frame.keys..]);
        for (lane, &key) in keys.iter().enumerate() {
            keys.get(lane + AHEAD).into_iter().for_each(|&far| memo.prefetch(far));
            memo.insert(key, by_width!(&self.rows.values, values => values[lane].widen()))?;
        }
        self.keys.truncate(frame.keys);
        self.sites.truncate(frame.reads);
        self.words.truncate(frame.reads);
        Ok(None)
    }

    /// Declines once the memos have `most` entries, or as many wait.
    #[inline(always)]
    fn solve(&mut self, (table, key): (usize, u64), most: f64) -> Result<Option<Stop>> {
        let count = |tables: &[Partial]| tables.iter().map(|table| table.memo.borrow().count).sum::<usize>();
        let (before, mut work) = (count(self.tables), 0);
        let range = self.tables[0].fields.iter().map(|field| field.len).product::<u64>();
        self.keys.push(key)?;
        self.enter(table, 0)?;
        while let Some(mut frame) = self.frames.pop() {
            let first = self.keys.len();
            if let Some(table) = self.look_up(&mut frame.next)? {
                let are_inside = self.keys[first..].iter().fold(true, |all, &key| all & (key < range));
                let is_hopeful = self.frames.len() < PATIENCE.0 / BATCH_WORK && first as f64 <= most;
                (are_inside && is_hopeful).then_some(()).ok_or_else(declined)?;
                self.frames.push(frame)?;
                self.enter(table, first)?;
                continue;
            } else if let Some(stop) = self.finish(frame)? {
                return Ok(Some(stop));
            }
            work += first - frame.keys + BATCH_WORK;
            let found = count(self.tables);
            (work <= PATIENCE.0 + PATIENCE.1 * (found - before) && found as f64 <= most)
                .then_some(())
                .ok_or_else(declined)?;
            self.run.tick(None)?;
        }
        Ok(None)
    }
}

/// Puts an entry in its memo, with all that it needs. The tables are in the recurrence's order.
pub(super) fn solve<'a>(
    recurrence: &Recurrence<'a>,
    tables: &[Partial],
    entry: (usize, u64),
    most: f64,
    run: &'a Run,
) -> Result<()> {
    let mut size = GUESSES[2];
    loop {
        let mut search = Search::new(recurrence, tables, size, run)?;
        match run.vectors().run_scalar(
            #[inline(always)]
            || search.solve(entry, most),
        )? {
            None => return Ok(()),
            Some(Stop::Outgrown(found)) if found > size as u64 && recurrence.is_guessed() => {
                size = Guess::size_for(found)?
            }
            Some(_) => return Err(declined()),
        }
    }
}
