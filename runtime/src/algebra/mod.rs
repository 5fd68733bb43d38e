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
mod products;
mod ranked;
mod real_costs;
mod residues;
mod semiring;
mod valuation;

pub use best::{Best, BigBest, NO_PATH};
pub use bottleneck::{Bottleneck, NO_WEIGHT};
pub use costs::Costs;
pub use counts::{Approximate, Checked, Exact, Wrapping};
pub use goal::{Answer, Goal};
pub use measures::{Bits, Mass, Truth};
pub use modular::{Modular, SmallModular};
pub use products::{RealSum, ScaledSum};
pub use ranked::Ranked;
pub use real_costs::RealCosts;
pub use residues::Basis;
pub use semiring::{Lanes, Pass, Ring, Semiring};
pub use valuation::{LanePass, Valuation};
