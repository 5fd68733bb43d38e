//! How totals over paths are added up: one `semiring` interface, its instances, and the drivers of `exact` counts.

mod best;
mod bottleneck;
mod costs;
mod counts;
pub mod exact;
mod goal;
#[cfg(test)]
mod laws;
mod measures;
mod modular;
mod real_costs;
mod residues;
mod semiring;

pub use best::{Best, BigBest, NO_PATH};
pub use bottleneck::Bottleneck;
pub use costs::Costs;
pub use counts::{Approximate, Checked, Exact, Wrapping};
pub use goal::{Answer, Goal};
pub use measures::{Bits, Mass, Truth};
pub use modular::{Modular, SmallModular};
pub use real_costs::RealCosts;
pub use residues::{inverse, Basis};
pub use semiring::{Lanes, Pass, Ring, Semiring};
