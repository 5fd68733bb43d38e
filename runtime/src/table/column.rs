//! The filled entries of a dense table, in 32 bits each for as long as all of them fit.

use crate::error::Result;
use crate::run::{Lease, Run};
use crate::{Count, Mask};
use std::mem::size_of;

/// A value that a table can hold.
pub trait Stored: Clone {
    /// Makes a value from its 32-bit form, for the types that have one.
    const WIDEN: Option<fn(i32) -> Self> = None;

    fn narrow(&self) -> Option<i32> {
        None
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Stored for i64 {
    const WIDEN: Option<fn(i32) -> Self> = Some(i64::from);
    #[inline]
    fn narrow(&self) -> Option<i32> {
        i32::try_from(*self).ok().filter(|&narrow| narrow != i32::MIN)
    }
}

impl Stored for Mask {
    const WIDEN: Option<fn(i32) -> Self> = Some(|narrow| Mask(narrow as u32 as u128));
    #[inline]
    fn narrow(&self) -> Option<i32> {
        i32::try_from(self.0).ok()
    }
}

/// `none` is `i32::MIN`, which no other value narrows to.
impl<T: Stored> Stored for Option<T> {
    const WIDEN: Option<fn(i32) -> Self> = match T::WIDEN {
        Some(_) => Some(|narrow| T::WIDEN.filter(|_| narrow != i32::MIN).map(|widen| widen(narrow))),
        None => None,
    };
    #[inline]
    fn narrow(&self) -> Option<i32> {
        self.as_ref().map_or(Some(i32::MIN), T::narrow)
    }
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn heap_bytes(&self) -> usize {
        16 + self.capacity() * size_of::<T>() + self.iter().map(T::heap_bytes).sum::<usize>()
    }
}

impl Stored for bool {}
impl Stored for f64 {}
impl Stored for &'static str {}
impl Stored for Count {}
impl<T: Clone, const N: usize> Stored for [T; N] {}

pub(super) struct Column<'a, T> {
    narrow: Vec<i32>,
    wide: Vec<T>,
    lease: Lease<'a>,
}

impl<'a, T: Stored> Column<'a, T> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Column { narrow: Vec::new(), wide: Vec::new(), lease: run.lease(0)? })
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn reserve(&mut self, len: u128) -> Result<()> {
        match T::WIDEN {
            _ if self.narrow.capacity() + self.wide.capacity() > 0 => Ok(()),
            Some(_) => crate::memory::reserve(&mut self.narrow, len, &mut self.lease),
            None => crate::memory::reserve(&mut self.wide, len, &mut self.lease),
        }
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<T> {
        match (T::WIDEN, self.narrow.get(place)) {
            (Some(widen), Some(&narrow)) => Some(widen(narrow)),
            _ => self.wide.get(place).cloned(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        if let (Some(widen), 0) = (T::WIDEN, self.wide.capacity()) {
            if let Some(narrow) = value.narrow() {
                self.narrow.push(narrow);
                return Ok(());
            }
            crate::memory::reserve(&mut self.wide, self.narrow.capacity() as u128, &mut self.lease)?;
            self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(widen));
        }
        if value.heap_bytes() > 0 {
            self.lease.grow(value.heap_bytes() as u128)?;
        }
        self.wide.push(value);
        Ok(())
    }
}
