//! One folder for each way to compute an aggregate or a table.
//!
//! The engines of an aggregate make an `offer` for a `task`, and the `chooser` picks one.

mod backward;
mod checkpoints;
mod chooser;
#[cfg(not(bitdp_export))]
mod explain;
mod forward;
pub mod lattice;
mod offer;
pub mod packed;
mod plays;
pub mod power;
pub mod sparse;
pub mod sweep;
pub mod table;
mod task;
pub mod transfer;
pub mod zeta;

pub use backward::{Backward, BackwardValues, Measure};
pub use checkpoints::{Checkpoints, Recompute};
pub use chooser::{choose, solve};
pub use forward::{Arrive, Endings, Forward};
pub use offer::{require, Attempt, Ending, Engine, Estimate, Offer, Reason, Rows, Stop};
pub use plays::offer_table;
pub use task::{Problem, Reach, Task, BRIEF_SECONDS, MOVE_SECONDS};
