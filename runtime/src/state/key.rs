//! Packs a state's parts into a key of as few words as their types allow.

use crate::base::{At, Result};
use crate::value::{all, Mask};

/// Hands out the bits of a key, lowest first.
#[derive(Default)]
pub struct Layout {
    bits: usize,
}

/// Up to 64 bits inside one word.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub ones: u64,
}

impl Field {
    #[inline]
    fn get(self, key: &[u64]) -> u64 {
        key[self.word] >> self.shift & self.ones
    }

    #[inline]
    fn put(self, value: u64, key: &mut [u64]) {
        key[self.word] |= value << self.shift;
    }
}

impl Layout {
    fn field(&mut self, bits: usize) -> Field {
        if bits == 0 {
            return Field { word: 0, shift: 0, ones: 0 };
        }
        // A word that is not negative can go in a lane.
        if self.bits % 64 + bits > 63 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let field = Field { word: self.bits / 64, shift: self.bits as u32 % 64, ones: u64::MAX >> (64 - bits) };
        self.bits += bits;
        field
    }

    pub fn int(&mut self, low: i64, high: i64) -> IntPart {
        IntPart { low, high, field: self.field(64 - high.max(low).abs_diff(low).leading_zeros() as usize) }
    }

    pub fn mask(&mut self, width: i64) -> MaskPart {
        let low = width.min(64) as usize;
        MaskPart { all: all(width), low: self.field(low), high: self.field(width as usize - low) }
    }

    pub fn list<P>(&mut self, len: i64, at: At, mut item: impl FnMut(&mut Self) -> Result<P>) -> Result<Vec<P>> {
        let items = (0..crate::value::cell_count(len, at)?).map(|_| item(self)).collect::<Result<Vec<P>>>()?;
        crate::value::cell_count(self.words() as i64, at).map(|_| items)
    }

    pub fn bits(&self) -> usize {
        self.bits
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(64).max(1)
    }
}

/// Where a value lives in a key. Pairs nest to hold any number of parts.
pub trait Part {
    type Value;
    /// Whether the value is inside the part's type.
    fn holds(&self, value: &Self::Value) -> bool;
    fn get(&self, key: &[u64]) -> Self::Value;
    /// Adds a value that the part holds to a key in which the part is still zero.
    fn put(&self, value: &Self::Value, key: &mut [u64]);

    /// What `put` has kept outside keys since this was last asked.
    #[cfg(not(bitdp_export))]
    #[inline(always)]
    fn new_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub struct IntPart {
    low: i64,
    high: i64,
    field: Field,
}

impl IntPart {
    pub(crate) fn bounds(&self) -> (i64, i64) {
        (self.low, self.high)
    }
}

impl Part for IntPart {
    type Value = i64;
    #[inline]
    fn holds(&self, value: &i64) -> bool {
        (self.low..=self.high).contains(value)
    }
    #[inline]
    fn get(&self, key: &[u64]) -> i64 {
        self.low.wrapping_add(self.field.get(key) as i64)
    }
    #[inline]
    fn put(&self, value: &i64, key: &mut [u64]) {
        self.field.put(value.wrapping_sub(self.low) as u64, key);
    }
}

#[derive(Clone)]
pub struct MaskPart {
    all: Mask,
    low: Field,
    high: Field,
}

impl MaskPart {
    pub(crate) fn width(&self) -> u32 {
        self.all.0.count_ones()
    }

    /// Clears the mask in a key, and returns it.
    pub(crate) fn take(&self, key: &mut [u64]) -> Mask {
        let mask = self.get(key);
        [self.low, self.high].into_iter().for_each(|field| key[field.word] &= !(field.ones << field.shift));
        mask
    }
}

impl Part for MaskPart {
    type Value = Mask;
    #[inline]
    fn holds(&self, value: &Mask) -> bool {
        *value & self.all == *value
    }
    #[inline]
    fn get(&self, key: &[u64]) -> Mask {
        Mask(u128::from(self.high.get(key)) << 64 | u128::from(self.low.get(key)))
    }
    #[inline]
    fn put(&self, value: &Mask, key: &mut [u64]) {
        self.low.put(value.0 as u64, key);
        self.high.put((value.0 >> 64) as u64, key);
    }
}

impl<P: Part> Part for Vec<P> {
    type Value = Vec<P::Value>;
    #[inline]
    fn holds(&self, values: &Self::Value) -> bool {
        self.len() == values.len() && self.iter().zip(values).all(|(part, value)| part.holds(value))
    }
    #[inline]
    fn get(&self, key: &[u64]) -> Self::Value {
        self.iter().map(|part| part.get(key)).collect()
    }
    #[inline]
    fn put(&self, values: &Self::Value, key: &mut [u64]) {
        self.iter().zip(values).for_each(|(part, value)| part.put(value, key));
    }
    #[cfg(not(bitdp_export))]
    #[inline(always)]
    fn new_bytes(&self) -> usize {
        self.iter().map(P::new_bytes).sum()
    }
}

impl<A: Part, B: Part> Part for (A, B) {
    type Value = (A::Value, B::Value);
    #[inline]
    fn holds(&self, value: &Self::Value) -> bool {
        self.0.holds(&value.0) && self.1.holds(&value.1)
    }
    #[inline]
    fn get(&self, key: &[u64]) -> Self::Value {
        (self.0.get(key), self.1.get(key))
    }
    #[inline]
    fn put(&self, value: &Self::Value, key: &mut [u64]) {
        self.0.put(&value.0, key);
        self.1.put(&value.1, key);
    }
    #[cfg(not(bitdp_export))]
    #[inline(always)]
    fn new_bytes(&self) -> usize {
        self.0.new_bytes() + self.1.new_bytes()
    }
}

impl super::Form {
    /// The field of a number, with its least and its greatest value; or else a list's items.
    pub(super) fn field(&self) -> std::result::Result<(Field, i64, i64), &[super::Form]> {
        match self {
            super::Form::Int(part) => Ok((part.field, part.low, part.high)),
            super::Form::Mask(part) => Ok((part.low, 0, part.all.0 as i64)),
            super::Form::List(items) => Err(items),
            super::Form::Big(_) => unreachable!("big integers have no vector form"),
        }
    }
}
