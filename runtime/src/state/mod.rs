//! A spec's states: keys, their index, and the model that lists their moves.

mod big;
mod details;
mod graph;
mod index;
mod key;
mod lister;
mod model;
#[cfg(not(bitdp_without = "lanes"))]
mod traced;
mod value;

pub use details::{Coding, Details, Form};
pub use graph::{Edge, Graph};
pub use index::Index;
pub use key::{IntPart, Layout, MaskPart, Part};
pub use lister::{Lister, MOVE_SECONDS};
pub use model::{cycle, describe, invalid_start, step_count, Expand, Model, Moves};
#[cfg(not(bitdp_without = "lanes"))]
pub use traced::{Compile, TracedMoves};
pub use value::{joined, Repr, Value};
