//! What bitdp's generated kernels call, and what its interpreter shares with them.
//!
//! Only the types that the `bitdp` crate re-exports are stable. This crate uses the standard library alone, so that
//! its source can be pasted into a single-file program.

// `SOURCE`: each file's path under `src`, and its text. Only Cargo's build has it, not the copies made from it.
#[cfg(bitdp_source)]
include!(concat!(env!("OUT_DIR"), "/source.rs"));

mod bounds;
mod checkpoints;
mod count;
#[cfg(not(bitdp_one_thread))]
mod crew;
mod digits;
mod error;
#[cfg(target_os = "linux")]
mod foreign;
mod index;
mod int;
mod lattice;
mod limbs;
mod list;
mod mask;
mod memory;
mod model;
mod numbering;
mod options;
mod packed;
mod power;
mod problem;
mod process;
mod pruned;
mod reader;
mod residues;
mod ring;
mod run;
mod show;
mod simd;
pub mod solutions;
mod sparse;
mod state;
mod sweep;
mod system;
mod table;
mod transfer;
mod zeta;

/// An export for one thread is shorter with this.
#[cfg(bitdp_one_thread)]
mod crew {
    #[derive(Default)]
    pub struct Crew;

    impl Crew {
        pub fn work(&self, _: usize, work: &dyn Fn()) {
            work()
        }
    }
}

pub use bounds::*;
pub use count::*;
pub use error::*;
pub use int::*;
pub use lattice::*;
pub use list::*;
pub use mask::*;
pub use model::*;
pub use options::*;
pub use packed::*;
pub use problem::*;
pub use process::*;
pub use pruned::*;
pub use reader::*;
pub use residues::Basis;
pub use run::*;
pub use show::*;
pub use simd::*;
pub use sparse::*;
pub use state::*;
pub use sweep::*;
pub use table::*;
pub use transfer::*;
pub use zeta::*;
