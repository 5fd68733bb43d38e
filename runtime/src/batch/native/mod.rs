//! Runs a block as machine code, made while the kernel runs, on x86-64 Linux with AVX2 or AVX-512.
//!
//! The interpreter makes a pass over the lanes for each step. This makes one pass for all, with the values in registers.
//! `bind` states what is left of a program in a block as instructions and a table of their scalars and addresses.
//! Blocks that differ only in that table share their code, which `avx2` or `avx512` writes with the `assembler`.
//!
//! The code is a loop over a strip's lanes, which takes a *turn* of them at a time. Its arguments stay in their
//! registers: the table in `rdi`, the frame in `rsi`, the lane among the fixed values in `rdx`, the lane of the block in
//! `rcx`, the lanes that are left in `r8`, and the rows that have been appended in `r9`. `rbx` is an eighth of `rdx`.
//! It returns the rows, or -1 once a lane fails.

mod assembler;
mod avx2;
mod avx512;
mod bind;
mod branches;

use super::cells::{by_width, raw};
use super::kernel::{view, view_mut, Line};
use super::program::{Host, Program, Worker};
use crate::base::{Map, Pages, Vectors};
use assembler::{Place, RDI};
use bind::{Bound, Listing, Reach};
use std::cell::RefCell;
use std::sync::Arc;

/// Instructions times lanes: interpreting this many takes as long as compiling does, with the lanes of each instruction
/// for AVX-512 and for AVX2.
const WORTH_COMPILING: (usize, [usize; 2]) = (1 << 15, [256, 1500]);
/// Longer code would not stay in the processor's caches.
const MAX_INSTRUCTIONS: usize = 1 << 15;
/// The instructions of all the code that a thread keeps.
const MAX_KEPT: usize = 1 << 17;

struct Code {
    pages: Pages,
    /// The lines of scratch memory that it needs.
    frame: usize,
}

#[derive(Default)]
struct Cache {
    /// Among the codes.
    places: Map<Listing, usize>,
    /// Each is the work that has been interpreted, until that is enough.
    codes: Vec<Result<Arc<Code>, usize>>,
    kept: usize,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Scratch {
    bound: Bound,
    frame: Vec<Line>,
    /// That of the instructions which are bound, for as long as the scalars stay the same.
    code: Option<Arc<Code>>,
}

impl Scratch {
    pub fn forget(&mut self) {
        self.code = None;
    }
}

/// Whether programs are compiled on this processor.
pub(super) fn is_available(vectors: Vectors) -> bool {
    vectors.available() >= Vectors::Avx2
}

/// A word of the table.
fn word(place: u32) -> Place {
    Place::Memory(RDI, None, 8 * place as usize)
}

struct Context<'a> {
    program: &'a Program<'a>,
    host: &'a dyn Host,
}

/// What the code calls where a lane reads outside the cells that its load has in reach. `lines` has the lanes'
/// offsets, and gets their cells. The reach moves to the last one.
extern "sysv64" fn fetch(context: &Context, reach: &mut Reach, lines: &mut [Line; 2], mut on: u32) {
    let (offsets, mut found) = (view::<[i32; 16]>(&lines[..1])[0], None);
    while on != 0 {
        let lane = on.trailing_zeros() as usize;
        let place = reach.base.wrapping_add(offsets[lane].into()) as usize;
        let cell = |found: Option<(usize, super::Slice)>| {
            let (start, cells) = found?;
            by_width!(cells, cells => cells.get(place.wrapping_sub(start)).map(|&cell| raw(cell)))
        };
        if cell(found).is_none() {
            found = context.program.around(reach.source, place, context.host);
        }
        match cell(found).unwrap_or(reach.least + 1) {
            cell if reach.least == i64::MIN => view_mut(&mut lines[1..])[lane] = cell,
            cell => view_mut(&mut lines[1..])[lane] = cell as i32,
        }
        on &= on - 1;
        found.filter(|_| on == 0).into_iter().for_each(|(start, cells)| reach.aim(start, cells, place));
    }
}

/// `None` leaves the block to the interpreter. Otherwise it gives the number of rows that were appended, unless a lane
/// has failed.
pub(super) fn run(program: &Program, count: usize, worker: &mut Worker, host: &mut dyn Host) -> Option<Option<usize>> {
    (program.is_native && worker.left.len() <= MAX_INSTRUCTIONS).then_some(())?;
    let Worker { values, left, conditions, native: Scratch { bound, frame, code }, .. } = worker;
    if code.is_none() || !bound.still_serves(program, count, host) {
        *code = None;
        bound.bind(program, count, (values, conditions), left, host)?;
        *code = CACHE.with_borrow_mut(|cache| {
            cache.code(&bound.code, if program.is_eager { 2 * WORTH_COMPILING.0 } else { count })
        });
    }
    let (code, context, mut rows) = (code.as_ref()?, Context { program, host }, 0);
    frame.resize(frame.len().max(code.frame), Line::default());
    bound.table[bind::CONTEXT] = &context as *const Context as i64;
    for strip in program.strips.iter().filter(|strip| strip.lanes.start < count) {
        let (first, len) = (strip.lanes.start, strip.lanes.end.min(count) - strip.lanes.start);
        type Entry = unsafe extern "sysv64" fn(*mut i64, *mut Line, usize, usize, usize, i64) -> i64;
        // SAFETY: the code was compiled from these instructions, for a processor that has what it uses, and the
        // frame has the room that it asks for. It touches nothing else but what `bind` has put in the table, each
        // address with the cells checked that the first `count` lanes can reach from it. The host and the program,
        // which own those cells, are borrowed until the loop ends.
        rows = unsafe {
            let entry = std::mem::transmute::<*mut u8, Entry>(code.pages.start());
            entry(bound.table.as_mut_ptr(), frame.as_mut_ptr(), 16 * strip.chunk, first, len, rows)
        };
        if rows < 0 {
            return Some(None);
        }
    }
    Some(Some(rows as usize))
}

impl Cache {
    /// Counts a run on this many lanes.
    fn code(&mut self, key: &Listing, lanes: usize) -> Option<Arc<Code>> {
        if self.kept > MAX_KEPT {
            *self = Cache::default();
        }
        let place = self.places.get(key).copied().unwrap_or_else(|| {
            self.kept += key.instructions.len() + 256;
            self.places.insert(key.clone(), self.codes.len());
            (self.codes.len(), self.codes.push(Err(0))).0
        });
        let known = &mut self.codes[place];
        if let Err(work) = known {
            *work += lanes * key.instructions.len();
            if *work >= WORTH_COMPILING.0 + WORTH_COMPILING.1[usize::from(key.is_avx2)] * key.instructions.len() {
                let code = branches::with_skips(&key.instructions);
                let (bytes, frame) = if key.is_avx2 { avx2::compile(&code) } else { avx512::compile(key.turn, &code) };
                *known = Pages::executable(&bytes).map(|pages| Arc::new(Code { pages, frame })).ok_or(0);
            }
        }
        known.clone().ok()
    }
}
