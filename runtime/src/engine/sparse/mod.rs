//! The `sparse` plan: only reachable states, in a hash table, with no recursion on the call stack.

mod layers;
mod search;
mod shortest;

pub(crate) use layers::arrivals;
pub use layers::stepped;
pub use search::{game, paths};
