//! A spec's states: keys, their index, and the model that lists their moves.

mod details;
mod graph;
mod index;
mod key;
mod model;
mod value;

pub use details::{Details, Form};
pub use graph::{Edge, Graph};
pub use index::Index;
pub use key::{IntPart, Layout, MaskPart, Part};
pub use model::{cycle, describe, invalid_start, step_count, Expand, Model, Moves};
pub use value::{joined, Repr, Value};
