//! Memory straight from the system. It starts as zeros, and is never writable and executable at once.

use std::ffi::c_void;

super::foreign::foreign! { _,
    fn mmap(start: *mut c_void, len: usize, protection: i32, flags: i32, file: i32, offset: i64) -> *mut c_void;
    fn mprotect(start: *mut c_void, len: usize, protection: i32) -> i32;
    fn munmap(start: *mut c_void, len: usize) -> i32;
}

const READ_WRITE: i32 = 3;
const READ_EXECUTE: i32 = 5;
const PRIVATE_ANONYMOUS: i32 = 0x22;

pub struct Pages {
    start: *mut c_void,
    len: usize,
}

// SAFETY: this only owns the mapping, and any thread may unmap it.
unsafe impl Send for Pages {}
// SAFETY: the same.
unsafe impl Sync for Pages {}

impl Pages {
    pub fn new(len: usize) -> Option<Pages> {
        // SAFETY: the mapping is new, so nothing else uses it.
        let start = unsafe { mmap(std::ptr::null_mut(), len, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0) };
        (start as isize != -1).then(|| Pages { start, len })
    }

    /// `None` if the system forbids it.
    pub fn executable(code: &[u8]) -> Option<Pages> {
        let pages = Pages::new(code.len())?;
        // SAFETY: nothing else has the mapping yet, and it has room for the code.
        unsafe {
            std::ptr::copy_nonoverlapping(code.as_ptr(), pages.start(), code.len());
            (mprotect(pages.start, code.len(), READ_EXECUTE) == 0).then_some(pages)
        }
    }

    pub fn start(&self) -> *mut u8 {
        self.start.cast()
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: `new` made this mapping, and nothing else owns it.
        unsafe { munmap(self.start, self.len) };
    }
}
