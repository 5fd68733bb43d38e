//! Large allocations. Each is charged to the run first, so that running out is an error and not a kill.

use super::error::Result;
use super::run::{Lease, Run};
use std::alloc::{alloc_zeroed, Layout};
use std::marker::PhantomData;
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

/// Pages that are never written are never touched. That holds only for a small alignment, hence the words.
fn zeroed_words(len: usize) -> Option<Vec<u64>> {
    let layout = Layout::array::<u64>(len).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty, and the block comes zeroed from the global allocator with room for `len` words.
    unsafe {
        let block = alloc_zeroed(layout).cast::<u64>();
        (!block.is_null()).then(|| Vec::from_raw_parts(block, len, len))
    }
}

#[cfg(target_os = "linux")]
pub fn advise_huge_pages<T>(items: &mut [T]) {
    super::foreign::foreign! { _,
        fn madvise(start: *mut std::ffi::c_void, len: usize, advice: i32) -> i32;
    }
    const MADV_HUGEPAGE: i32 = 14;
    let (start, len) = (items.as_mut_ptr().cast::<u8>(), std::mem::size_of_val(items));
    let skipped = start.align_offset(HUGE_PAGE);
    if len > skipped {
        // SAFETY: the range is inside one slice that we hold, and this advice changes neither contents nor addresses.
        unsafe { madvise(start.add(skipped).cast(), len - skipped, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise_huge_pages<T>(_: &mut [T]) {}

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
    /// From `first` on, these are aligned to a cache line and hold at least `len` items.
    words: Vec<u64>,
    first: usize,
    len: usize,
    _lease: Lease<'a>,
    _items: PhantomData<T>,
}

impl<'a, T: Zeroed> Buffer<'a, T> {
    pub fn new(len: u128, run: &'a Run) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>() as u128);
        let _lease = run.lease(bytes)?;
        let align = if bytes >= HUGE_PAGE as u128 { HUGE_PAGE } else { CACHE_LINE };
        let words = usize::try_from((bytes + align as u128).div_ceil(8)).ok().and_then(zeroed_words);
        let mut words = words.ok_or_else(|| run.refusal("needs", 0.0))?;
        let first = (words.as_ptr() as usize).wrapping_neg() % align / 8;
        advise_huge_pages(&mut words[first..]);
        Ok(Buffer { words, first, len: len as usize, _lease, _items: PhantomData })
    }
}

impl<T: Zeroed> Deref for Buffer<'_, T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the words have the alignment and the room (see the field), and any bytes are a `T`.
        unsafe { std::slice::from_raw_parts(self.words.as_ptr().add(self.first).cast(), self.len) }
    }
}

impl<T: Zeroed> DerefMut for Buffer<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the words are borrowed mutably.
        unsafe { std::slice::from_raw_parts_mut(self.words.as_mut_ptr().add(self.first).cast(), self.len) }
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
    advise_huge_pages(items.spare_capacity_mut());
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

    /// With room for this many items, of which none is touched yet.
    pub fn with_room(len: usize, run: &'a Run) -> Result<Self> {
        let mut stack = Stack::new(run)?;
        reserve(&mut stack.items, len as u128, &mut stack.lease).map(|()| stack)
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
        if more * size_of::<T>() >= HUGE_PAGE {
            advise_huge_pages(self.items.spare_capacity_mut());
        }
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
