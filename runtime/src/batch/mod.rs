//! Evaluates a spec's expressions for thousands of states at once, in vector lanes.
//!
//! Generated code runs an expression once on symbolic states, with the input known: a *trace*. Loops unroll, and what
//! does not read the state becomes a constant. The result is a `graph` of operations with the range of every value,
//! so most checks vanish and most lanes take 32 bits. A `program` then runs the graph on one *block* of states after
//! another. What is the same in all lanes is computed once for a block, and what is the same in all blocks only once.
//!
//! Nothing here reports an error. Where an expression fails, or has no vector form, scalar code takes over.

#[cfg(test)]
mod agreement;
mod bounds;
mod calls;
mod cases;
mod cells;
mod checks;
mod conditions;
mod extremes;
mod faults;
mod fixed;
mod folds;
mod gather;
mod graph;
mod interpret;
mod kernel;
#[cfg(test)]
mod laws;
mod loads;
mod lookup;
#[cfg(all(target_arch = "x86_64", target_os = "linux", not(bitdp_old_compiler)))]
mod native;
mod needs;
mod numbers;
mod op;
mod patterns;
mod pins;
mod program;
mod scalars;
mod schedule;
mod split;
mod stored;
mod trace;
mod work;

pub(crate) use bounds::Bounds;
pub(crate) use cells::{by_width, least, raw, return_at, Cells, SliceMut, Spread};
pub use cells::{Cell, Slice, Width, NONE, UNKNOWN};
pub(crate) use faults::failed_cell;
pub use folds::Fold;
pub(crate) use graph::Graph;
pub(crate) use loads::{Source, HOST};
pub(crate) use lookup::{survey, Readable};
pub(crate) use numbers::SAFE_REALS;
pub(crate) use pins::{Pinning, Pins};
pub(crate) use program::{Host, Program, Stop, Worker};
pub use stored::{cells, Storage, Stored};
pub use trace::{Term, Tracer};

/// Elsewhere every block is interpreted.
#[cfg(not(all(target_arch = "x86_64", target_os = "linux", not(bitdp_old_compiler))))]
mod native {
    use super::{Host, Program, Worker};

    #[derive(Default)]
    pub struct Scratch;

    impl Scratch {
        pub fn forget(&mut self) {}
    }

    pub fn is_available(_: crate::base::Vectors) -> bool {
        false
    }

    pub fn run(_: &Program, _: usize, _: &mut Worker, _: &mut dyn Host) -> Option<Option<usize>> {
        None
    }
}
