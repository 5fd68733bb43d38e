//! A spec's tables. Each is filled whole by a fast plan if it has one, and otherwise by the general plan: densely, in
//! the order that the compiler proposed, or entry by entry on demand.
//!
//! A fast plan reports no errors. Where it meets one, or a value that it has no room for, it declines.

mod agenda;
mod cells;
mod checks;
mod column;
mod dense;
mod entries;
mod fill;
mod gather;
mod general;
mod grid;
mod lanes;
mod runs;
mod scatter;
mod sheet;
mod singles;
mod stored;

pub use agenda::{Agenda, Approach, Fill, Task, WHOLE_GROUP};
pub(crate) use cells::{by_width, Cell, Width};
pub use cells::{NONE, UNKNOWN};
pub use checks::{lane_has, lane_mod_mul, lane_width, passed, pick, Checks};
pub use dense::{index_mask, mask_index, Dense, MAX_AXES, SEGMENT_BITS};
pub use entries::{announce_tables, keeping_tables, keeps_tables, Entries};
pub use fill::{Schedule, Turns};
pub use gather::Along;
pub use general::{depends_on_itself, Table, AHEAD};
pub use grid::{int_axis, mask_axis, outside, Axis};
pub use lanes::{row, Lanes, LANES};
pub use scatter::{Join, Scatter};
pub use stored::{cell_real, cells, from_cells, real_cell, Stored};

use crate::base::{declined, Result};

#[inline(always)]
pub fn attempt<T>(read: impl FnOnce() -> Result<T>) -> Option<T> {
    read().ok()
}
