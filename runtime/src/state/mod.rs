//! A spec's states: keys, their index, and the model that lists their moves.

mod form;
mod index;
mod key;
mod model;
mod value;

pub use form::{Form, Parts};
pub use index::Index;
pub use key::{IntPart, Layout, MaskPart, Part};
pub use model::{cycle, describe, invalid_start, step_count, Expand, Model, Moves};
pub use value::{joined, Repr, Value};
