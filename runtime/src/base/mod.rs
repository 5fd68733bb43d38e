//! Errors, options, memory, threads and vector instructions.

mod error;
#[cfg(target_os = "linux")]
mod foreign;
mod machine;
mod memory;
mod numbering;
mod options;
#[cfg(all(target_arch = "x86_64", target_os = "linux", not(all(bitdp_export, bitdp_without = "lanes"))))]
mod pages;
mod run;
#[cfg(not(bitdp_one_thread))]
mod threads;
mod vectors;

pub use error::{attempt, declined, error, line_and_column, At, Error, ErrorKind, Result};
pub use memory::{advise_huge_pages, heap_bytes, prefetch, reserve, Buffer, Stack, Zeroed};
pub use numbering::{mix, Map, Numbering};
pub use options::{with_probes, Options, Probes};
#[cfg(all(target_arch = "x86_64", target_os = "linux", not(all(bitdp_export, bitdp_without = "lanes"))))]
pub use pages::Pages;
pub use run::{size_text, Lease, Run};
pub use vectors::words::{with_words, WithWords, Words};
pub use vectors::{select, Vectors};

/// An export for one thread is shorter with this.
#[cfg(bitdp_one_thread)]
mod threads {
    #[derive(Default)]
    pub struct Pool;

    impl Pool {
        pub fn work(&self, _: usize, work: &dyn Fn()) {
            work()
        }
    }
}
