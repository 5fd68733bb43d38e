//! One folder for each way to compute an aggregate or a table.

mod backward;
mod checkpoints;
pub mod lattice;
pub mod packed;
pub mod power;
mod problem;
pub mod sparse;
pub mod sweep;
pub mod table;
pub mod transfer;
pub mod zeta;

pub use backward::{Guide, Guided, Measure, Rows};
pub use checkpoints::{Backwards, Checkpoints};
pub use problem::{Inquiry, Method, Problem};
