//! Large allocations. Each is charged to the run first, so that running out is an error and not a kill.

use super::error::Result;
use super::run::{Lease, Run};
use std::alloc::{alloc_zeroed, Layout};
use std::mem::size_of;
use std::ops::{Deref, DerefMut};

const HUGE_PAGE: usize = 2 << 20;
const CACHE_LINE: usize = 64;

/// # Safety
/// Any bytes must be a value of the type, which must have no padding and an alignment of at most 64.
pub unsafe trait Zeroed: Copy + Send + Sync {}

macro_rules! zeroed {
    ($($number:ty),*) => {$(
        // SAFETY: any bytes are a number.
        unsafe impl Zeroed for $number {}
    )*};
}
zeroed!(u8, i8, i16, u32, i32, i64, i128, f64);

// SAFETY: an array has its items' alignment, and no padding of its own.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// Zeroed bytes and their owner. Pages that are never written are never touched.
fn zeroed_block(len: usize) -> Option<(*mut u8, Box<dyn Send + Sync>)> {
    // The allocator would clear all of a block that it has had before.
    #[cfg(all(target_arch = "x86_64", target_os = "linux", not(all(bitdp_export, bitdp_without = "lanes"))))]
    if len >= HUGE_PAGE {
        return super::Pages::new(len).map(|pages| (pages.start(), Box::new(pages) as _));
    }
    // The allocator clears nothing only for a small alignment, hence the words.
    let layout = Layout::array::<u64>(len / 8 + 1).ok()?;
    // SAFETY: the layout is not empty, and the block comes from the global allocator with room for these words.
    unsafe {
        let block = alloc_zeroed(layout);
        (!block.is_null()).then(|| (block, Box::new(Vec::from_raw_parts(block.cast::<u64>(), 0, len / 8 + 1)) as _))
    }
}

/// It takes in the first and the last page whole. A block with advice on only a part would be copied when it grows.
#[cfg(target_os = "linux")]
pub fn advise_huge_pages<T>(start: *const T, len: usize) {
    super::foreign::foreign! { _,
        fn madvise(start: usize, len: usize, advice: i32) -> i32;
    }
    const MADV_HUGEPAGE: i32 = 14;
    let (start, len) = (start as usize, len * size_of::<T>());
    if len >= HUGE_PAGE {
        // SAFETY: this advice changes neither contents nor addresses, whatever the range is.
        unsafe { madvise(start & !4095, len + start % 4096, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise_huge_pages<T>(_: *const T, _: usize) {}

/// Starts to bring an item into the cache. The place may be outside the items.
#[inline(always)]
pub fn prefetch<T>(items: &[T], place: usize) {
    let _address = items.as_ptr().wrapping_add(place);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it is only a hint, which no address makes fail.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast())
    };
}

/// A zeroed table, aligned to a cache line, and on huge pages if it is large.
pub struct Buffer<'a, T> {
    /// Aligned to a cache line, with room in the block for `len` items.
    start: *mut T,
    len: usize,
    _block: Box<dyn Send + Sync>,
    _lease: Lease<'a>,
}

// SAFETY: it owns its items, as a vector does.
unsafe impl<T: Send> Send for Buffer<'_, T> {}
// SAFETY: the same.
unsafe impl<T: Sync> Sync for Buffer<'_, T> {}

impl<'a, T: Zeroed> Buffer<'a, T> {
    pub fn new(len: u128, run: &'a Run) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>() as u128);
        // What can be leased is at most `isize::MAX`.
        let (_lease, bytes) = (run.lease(bytes)?, bytes as usize);
        let align = if bytes >= HUGE_PAGE / 2 { HUGE_PAGE } else { CACHE_LINE };
        let bytes = bytes.max((bytes + align / 2) / align * align);
        let (block, _block) = zeroed_block(bytes + align).ok_or_else(|| run.refusal("needs", 0.0))?;
        let start = block.wrapping_add((block as usize).wrapping_neg() % align);
        advise_huge_pages(start, bytes);
        Ok(Buffer { start: start.cast(), len: len as usize, _block, _lease })
    }
}

impl<T: Zeroed> Deref for Buffer<'_, T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the block has the alignment and the room (see the field), and any bytes are a `T`.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T: Zeroed> DerefMut for Buffer<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the buffer is borrowed mutably.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

/// What a vector holds of the heap, with the allocator's own share, which is most of a short one's.
pub fn heap_bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>() + 24
}

/// Makes room for `len` more items.
pub fn reserve<T>(items: &mut Vec<T>, len: u128, lease: &mut Lease) -> Result<()> {
    lease.grow(len.saturating_mul(size_of::<T>() as u128))?;
    items.try_reserve_exact(len as usize).map_err(|_| lease.run.refusal("needs", 0.0))?;
    advise_huge_pages(items.as_ptr(), items.capacity());
    Ok(())
}

/// A vector whose final size is not known, charged as it grows.
pub struct Stack<'a, T> {
    items: Vec<T>,
    pub(crate) lease: Lease<'a>,
}

impl<'a, T> Stack<'a, T> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Stack { items: Vec::new(), lease: run.lease(0)? })
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let more = self.items.capacity() / 2 + 16;
        self.lease.run.tick(None)?;
        self.lease.grow((more * size_of::<T>()) as u128)?;
        let spare = self.items.capacity() - self.items.len();
        self.items.try_reserve_exact(spare + more).map_err(|_| self.lease.run.refusal("needs", 0.0))?;
        advise_huge_pages(self.items.as_ptr(), self.items.capacity());
        Ok(())
    }

    /// Grows to at least `len` items.
    #[inline]
    pub fn fill_to(&mut self, len: usize, item: T) -> Result<()>
    where
        T: Clone,
    {
        while self.items.capacity() < len {
            self.grow()?;
        }
        self.items.resize(len.max(self.items.len()), item);
        Ok(())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

impl<T> Deref for Stack<'_, T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Stack<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
