//! Memory that holds machine code. It is never writable and executable at once.

use std::ffi::c_void;

crate::base::foreign! { _,
    fn mmap(start: *mut c_void, len: usize, protection: i32, flags: i32, file: i32, offset: i64) -> *mut c_void;
    fn mprotect(start: *mut c_void, len: usize, protection: i32) -> i32;
    fn munmap(start: *mut c_void, len: usize) -> i32;
}

const READ_WRITE: i32 = 3;
const READ_EXECUTE: i32 = 5;
const PRIVATE_ANONYMOUS: i32 = 0x22;

pub(super) struct Pages {
    start: *mut c_void,
    len: usize,
}

// SAFETY: the pages are only read once they are made, and any thread may unmap them.
unsafe impl Send for Pages {}
// SAFETY: the same.
unsafe impl Sync for Pages {}

impl Pages {
    /// `None` if the system forbids it.
    pub fn new(code: &[u8]) -> Option<Pages> {
        // SAFETY: the mapping is new, so nothing else uses it, and it has room for the code.
        unsafe {
            let start = mmap(std::ptr::null_mut(), code.len(), READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
            let pages = (start as isize != -1).then(|| Pages { start, len: code.len() })?;
            std::ptr::copy_nonoverlapping(code.as_ptr(), start.cast(), code.len());
            (mprotect(start, code.len(), READ_EXECUTE) == 0).then_some(pages)
        }
    }

    pub fn start(&self) -> *const u8 {
        self.start.cast()
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: `new` made this mapping, and nothing else owns it.
        unsafe { munmap(self.start, self.len) };
    }
}
