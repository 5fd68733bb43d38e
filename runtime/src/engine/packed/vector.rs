//! 512 positions that differ in their lowest nine cells: six index a word's bits, and three the words.

use crate::engine::lattice::cubes::Cube;
use crate::value::WITHOUT;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) const CELLS: u32 = 9;
pub(super) const WORDS: usize = 8;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Vector(pub [u64; WORDS]);

// SAFETY: any 64 bytes are eight words, with no padding.
unsafe impl crate::base::Zeroed for Vector {}

pub(super) const NONE: Vector = Vector([0; WORDS]);
pub(super) const ALL: Vector = Vector([!0; WORDS]);

impl Vector {
    /// The positions that agree with a cube on the lowest nine cells.
    pub fn of(cube: Cube) -> Vector {
        let side = |cells: u128, cell: usize, bits: u64| if cells >> cell & 1 != 0 { bits } else { !0 };
        let bits = (0..6).fold(!0, |bits, c| bits & side(cube.ones, c, !WITHOUT[c]) & side(cube.zeros, c, WITHOUT[c]));
        let words = Cube { ones: cube.ones >> 6 & 7, zeros: cube.zeros >> 6 & 7 };
        Vector(from_fn(|word| if words.holds(word as u128) { bits } else { 0 }))
    }

    /// Stores a vector from inside a loop over vectors. Without the fence, which is no instruction, the compiler would
    /// vectorise that loop once more, with gathers, and take several times as long.
    #[inline(always)]
    pub fn set(&mut self, value: Vector) {
        *self = value;
        std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn words_swapped<const CELL: usize>(self) -> Vector {
        Vector(from_fn(|word| self.0[word ^ CELL]))
    }

    /// Gives each position that lacks these cells the bit of the position that has them. Other bits are arbitrary.
    #[inline(always)]
    pub fn before(mut self, cells: u32) -> Vector {
        if cells & 64 != 0 {
            self = self.words_swapped::<1>();
        }
        if cells & 128 != 0 {
            self = self.words_swapped::<2>();
        }
        if cells & 256 != 0 {
            self = self.words_swapped::<4>();
        }
        Vector(from_fn(|word| self.0[word] >> (cells & 63)))
    }

    /// The positions from which playing any one of the nine cells leads into this set. `lacking` has the positions
    /// that lack each cell: were they constants, the compiler would treat each word in its own way.
    #[inline(always)]
    pub fn before_any_cell(self, lacking: &[Vector; CELLS as usize]) -> Vector {
        let mut found = NONE;
        for (cell, &lacking) in lacking.iter().enumerate() {
            found = found | self.before(1 << cell) & lacking;
        }
        found
    }
}

macro_rules! by_words {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Vector {
            type Output = Vector;
            #[inline(always)]
            fn $method(self, other: Vector) -> Vector {
                Vector(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
by_words!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Vector {
    type Output = Vector;
    #[inline(always)]
    fn not(self) -> Vector {
        Vector(from_fn(|word| !self.0[word]))
    }
}
