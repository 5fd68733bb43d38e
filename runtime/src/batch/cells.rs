//! Whole tables keep values as integers, in the narrowest of three widths that has held them all so far.

use crate::base::{Buffer, Result, Run, Zeroed};

/// The cell of `none`. The two least values of each width stand for this and for `UNKNOWN`.
pub const NONE: i64 = i64::MIN;
/// The cell of an entry that has no value yet, or lies outside its table.
pub const UNKNOWN: i64 = i64::MIN + 1;

pub trait Cell: Zeroed + Ord + Default + Into<i64> {
    const LEAST: i64;
    /// The integer of a lane that holds it.
    type Lane: Zeroed + Default + PartialEq + From<Self>;
    fn slice(cells: &[Self]) -> Slice<'_>;
    fn wrap(value: i64) -> Self;
    /// This wraps.
    fn plus(self, other: Self) -> Self;
    fn plus_mod(self, other: Self, p: Self) -> Self;

    /// `min`, skipping `none`. That is the least cell, so less one it wraps round to the greatest.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.plus(Self::wrap(-1)).min(other.plus(Self::wrap(-1))).plus(Self::wrap(1))
    }

    #[inline(always)]
    fn widen(self) -> i64 {
        let value: i64 = self.into();
        value.wrapping_add((NONE - Self::LEAST) & -i64::from(value <= Self::LEAST + 1))
    }

    #[inline(always)]
    fn holds(value: i64) -> bool {
        (value <= UNKNOWN) | (Self::LEAST + 1 < value) & (value <= !Self::LEAST)
    }

    /// The cell of a value that it holds.
    #[inline(always)]
    fn narrow(value: i64) -> Self {
        Self::wrap(value | (Self::LEAST & -i64::from(value <= UNKNOWN)))
    }
}

macro_rules! cell {
    ($($width:ident $kind:ty: $unsigned:ty, $lane:ty;)*) => {$(
        impl Cell for $kind {
            const LEAST: i64 = <$kind>::MIN as i64;
            type Lane = $lane;
            fn slice(cells: &[Self]) -> Slice<'_> {
                Width::$width(cells)
            }
            #[inline(always)]
            fn wrap(value: i64) -> Self {
                value as $kind
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn plus_mod(self, other: Self, p: Self) -> Self {
                let sum = self.wrapping_add(other) as $unsigned;
                sum.min(sum.wrapping_sub(p as $unsigned)) as $kind
            }
        }
    )*};
}
cell!(Byte i8: u8, i32; Half i32: u32, i32; Word i64: u64, i64;);

/// A cell as an integer, in which its two marks stay the least values of their own width.
#[inline(always)]
pub(crate) fn raw(cell: impl Cell) -> i64 {
    cell.into()
}

/// The cell of `none` in this width.
pub(crate) fn least<A, B, C>(cells: &Width<A, B, C>) -> i64 {
    match cells {
        Width::Byte(_) => i8::LEAST,
        Width::Half(_) => i32::LEAST,
        Width::Word(_) => NONE,
    }
}

/// The bytes of a cell of the width in which this is `none`.
pub(super) fn bytes_of(least: i64) -> usize {
    (65 - (!least).leading_zeros() as usize) / 8
}

/// One of three things, by the width of its cells.
#[derive(Clone, Copy)]
pub enum Width<A, B, C> {
    Byte(A),
    Half(B),
    Word(C),
}

pub(crate) type Cells<'r> = Width<Buffer<'r, i8>, Buffer<'r, i32>, Buffer<'r, i64>>;
pub type Slice<'a> = Width<&'a [i8], &'a [i32], &'a [i64]>;
pub(crate) type SliceMut<'a> = Width<&'a mut [i8], &'a mut [i32], &'a mut [i64]>;

/// Evaluates `$work` for whichever width it is. With `=>>`, the result keeps the width.
macro_rules! by_width {
    ($cells:expr, $name:ident => $work:expr) => {
        match $cells {
            $crate::batch::Width::Byte($name) => $work,
            $crate::batch::Width::Half($name) => $work,
            $crate::batch::Width::Word($name) => $work,
        }
    };
    ($cells:expr, $name:ident =>> $work:expr) => {
        match $cells {
            $crate::batch::Width::Byte($name) => $crate::batch::Width::Byte($work),
            $crate::batch::Width::Half($name) => $crate::batch::Width::Half($work),
            $crate::batch::Width::Word($name) => $crate::batch::Width::Word($work),
        }
    };
}
pub(crate) use by_width;

/// Cells as three slices, of which two are empty. One test of a place then checks it and finds their width too.
pub(crate) type Spread<'a, A, B, C> = (&'a [A], &'a [B], &'a [C]);

impl<'a, A, B, C> Width<&'a [A], &'a [B], &'a [C]> {
    #[inline(always)]
    pub(crate) fn spread(self) -> Spread<'a, A, B, C> {
        match self {
            Width::Byte(cells) => (cells, &[], &[]),
            Width::Half(cells) => (&[], cells, &[]),
            Width::Word(cells) => (&[], &[], cells),
        }
    }
}

/// Returns `$work` of whichever of the `Spread` cells have a place, if any do.
macro_rules! return_at {
    ($place:expr, $cells:expr, $name:ident => $work:expr) => {
        match $cells {
            (_, $name, _) if $place < $name.len() => return $work,
            (_, _, $name) if $place < $name.len() => return $work,
            ($name, _, _) if $place < $name.len() => return $work,
            _ => {}
        }
    };
}
pub(crate) use return_at;

fn converted<'r, A: Cell, B: Cell>(from: &[A], run: &'r Run) -> Result<Buffer<'r, B>> {
    let mut to = Buffer::new(from.len() as u128, run)?;
    run.vectors().run(
        #[inline(always)]
        || {
            for (to, from) in to.chunks_mut(4096).zip(from.chunks(4096)) {
                // Pages that are still blank stay untouched.
                if from.iter().fold(false, |used, &cell| used | (cell != A::default())) {
                    to.iter_mut().zip(from).for_each(|(to, from)| *to = B::narrow(from.widen()));
                }
            }
        },
    );
    Ok(to)
}

impl<'r> Cells<'r> {
    /// Widens the cells until they hold this value.
    #[cold]
    pub fn make_room(&mut self, value: i64, run: &'r Run) -> Result<()> {
        *self = match &*self {
            Width::Byte(cells) if !i32::holds(value) => Width::Word(converted(cells, run)?),
            Width::Byte(cells) if !i8::holds(value) => Width::Half(converted(cells, run)?),
            Width::Half(cells) if !i32::holds(value) => Width::Word(converted(cells, run)?),
            _ => return Ok(()),
        };
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> i64 {
        by_width!(self, cells => cells[place].widen())
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, value: i64, run: &'r Run) -> Result<()> {
        #[inline(always)]
        fn put<C: Cell>(cell: &mut C, value: i64) -> bool {
            C::holds(value).then(|| *cell = C::narrow(value)).is_some()
        }
        while !by_width!(&mut *self, cells => put(&mut cells[place], value)) {
            self.make_room(value, run)?;
        }
        Ok(())
    }

    /// Sets every cell to `NONE` or `UNKNOWN`.
    pub fn mark(&mut self, mark: i64) {
        by_width!(self, cells => cells.fill(Cell::narrow(mark)));
    }
}
