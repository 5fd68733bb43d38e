//! One folder for each way to compute an aggregate or a table.
//!
//! The engines of an aggregate make an `offer` for a `task`, and the `chooser` picks one.

mod backward;
mod chain;
mod checkpoints;
mod chooser;
#[cfg(not(bitdp_export))]
mod explain;
mod forward;
#[cfg(not(bitdp_without = "choices"))]
pub mod frontier;
#[cfg(not(bitdp_without = "lattice"))]
pub mod lattice;
mod layers;
mod offer;
#[cfg(not(bitdp_without = "lattice"))]
pub mod packed;
mod plays;
#[cfg(not(bitdp_without = "transfer"))]
pub mod power;
pub mod sparse;
#[cfg(not(bitdp_without = "sweep"))]
pub mod sweep;
#[cfg(not(bitdp_without = "table"))]
pub mod table;
#[cfg(not(bitdp_without = "table"))]
pub mod tabled;
mod task;
#[cfg(not(bitdp_export))]
pub mod terms;
#[cfg(not(bitdp_without = "transfer"))]
pub mod transfer;
#[cfg(not(bitdp_without = "table"))]
pub mod zeta;

pub use crate::state::MOVE_SECONDS;
pub use backward::{Backward, BackwardValues, Measure};
pub use checkpoints::{Checkpoints, Recompute};
pub use chooser::{choose, solve};
pub use forward::{Arrive, Endings, Forward};
pub use layers::{binomial, by_layers, by_size, most_live};
pub use offer::{kept_in_range, require, Attempt, Ending, Engine, Estimate, Offer, Reason, Rows, Stop};
pub use plays::offer_table;
pub use task::{Problem, Reach, Task, BRIEF_SECONDS};
