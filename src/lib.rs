//! Write the naive recurrence of a bitmask dynamic program, and get an exact, tuned kernel.
//!
//! ```
//! bitdp::bitdp!("specs/king.bdp");
//!
//! let output = king::solve(&king::Input { n: 9, m: 20 })?;
//! assert_eq!(output.to_string(), "29275410");
//! # Ok::<(), bitdp::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use bitdp_runtime::solutions::{Path, Paths, Position, State, Tally, Value};
pub use bitdp_runtime::{Count, Entries, Error, ErrorKind, Mask, Options, Printed};

#[doc(hidden)]
pub use {bitdp_macros::expand as __expand, bitdp_runtime as __runtime};

/// Compiles a spec into a module that is named by the spec's `problem` statement.
///
/// The argument is the spec's path, relative to the calling crate's `Cargo.toml`, or the spec itself. The module
/// holds `Input`, `Output`, `solve` and `solve_with`. To show solutions it has `list` and `by`, for a count `sample`
/// too, and for a game `position`.
///
/// ```
/// bitdp::bitdp! {
///     problem no_neighbours;
///     input n: 0..=64;
///     output sum(1 for s in bits(n) where s & s << 1 == 0);
/// }
///
/// assert_eq!(no_neighbours::solve(&"10".parse()?)?.value(), 144);
/// # Ok::<(), bitdp::Error>(())
/// ```
#[macro_export]
macro_rules! bitdp {
    // `$crate` is what lets a user rename the dependency.
    ($($spec:tt)*) => {
        $crate::__expand! { $crate $($spec)* }
    };
}
