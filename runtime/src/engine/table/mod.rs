//! Recurrences over dense indices: a spec's tables, and its paths where their states fill a table.
//!
//! A `recurrence` is filled whole: in `blocks` of vector lanes if it can be traced, and otherwise in plain `loops`.
//! Neither reports errors. An entry that fails stays unknown, and on a value that they have no room for they decline. The
//! entries that the spec reads are then computed on `demand`, which finds the values or the true error. So are those
//! of a table of which little is needed, if possible in `batches`.

mod axis;
#[cfg(not(bitdp_without = "lanes"))]
mod batches;
mod blocks;
mod demand;
mod dense;
mod entries;
mod geometry;
mod group;
mod guess;
mod loops;
mod memo;
mod pair;
mod programs;
mod recurrence;
mod reduce;
mod sample;
mod scatter;
#[cfg(not(bitdp_without = "lanes"))]
mod slices;
mod trial;
mod waves;

pub(crate) use crate::batch::{by_width, Cell, Stored, Width, NONE, UNKNOWN};
pub use axis::{index_mask, int_axis, mask_axis, mask_index, outside, Axis};
pub use blocks::LANE_BITS;
pub use demand::{depends_on_itself, Table, AHEAD};
pub use dense::Dense;
pub use entries::{announce_tables, keeping_tables, keeps_tables, Entries};
pub use geometry::MAX_AXES;
pub use group::{Fill, Group, WHOLE_GROUP};
pub use pair::Pair;
#[cfg(not(bitdp_without = "lanes"))]
pub use recurrence::traced;
pub(crate) use recurrence::Cost;
pub use recurrence::{Definition, Recurrence, Role};
pub use reduce::reduce;
pub use scatter::{Join, Scatter};
pub use trial::{Approach, InPart};
