//! The entries that the general plan has filled, in 32 bits each for as long as all of them fit.

use super::cells::{Cell, UNKNOWN};
use super::Stored;
use crate::base::{Lease, Result, Run};
use std::mem::size_of;

pub(super) struct Column<'a, T> {
    narrow: Vec<i32>,
    wide: Vec<T>,
    lease: Lease<'a>,
}

impl<'a, T: Stored> Column<'a, T> {
    const NARROWS: bool = T::CELLS == 1 && size_of::<T>() > size_of::<i32>();

    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Column { narrow: Vec::new(), wide: Vec::new(), lease: run.lease(0)? })
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn reserve(&mut self, len: u128) -> Result<()> {
        match Self::NARROWS {
            _ if self.narrow.capacity() + self.wide.capacity() > 0 => Ok(()),
            true => crate::base::reserve(&mut self.narrow, len, &mut self.lease),
            false => crate::base::reserve(&mut self.wide, len, &mut self.lease),
        }
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<T> {
        match self.narrow.get(place) {
            Some(cell) if Self::NARROWS => T::from_cells(|_| *cell),
            _ => self.wide.get(place).cloned(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        if Self::NARROWS && self.wide.capacity() == 0 {
            let cell = value.cell(0);
            if cell != UNKNOWN && i32::holds(cell) {
                self.narrow.push(i32::narrow(cell));
                return Ok(());
            }
            self.widen()?;
        }
        if value.heap_bytes() > 0 {
            self.lease.grow(value.heap_bytes() as u128)?;
        }
        self.wide.push(value);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self) -> Result<()> {
        crate::base::reserve(&mut self.wide, self.narrow.capacity() as u128, &mut self.lease)?;
        let narrow = std::mem::take(&mut self.narrow);
        self.wide.extend(narrow.into_iter().filter_map(|cell| T::from_cells(|_| cell)));
        Ok(())
    }
}
