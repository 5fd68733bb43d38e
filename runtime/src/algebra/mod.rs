//! How totals over paths are added up, and how an exact count is put together.

mod goal;
pub mod residues;
mod semiring;

pub use goal::{Answer, Goal};
pub use residues::{inverse, Basis};
pub(crate) use semiring::with_ring;
pub use semiring::{Arrive, Best, Exact, Fitting, Modular, Ring, NO_PATH};
