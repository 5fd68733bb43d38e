//! What a kernel hands to an inquiry in place of solving: its paths, as plain data and closures.

use crate::algebra::Answer;
use crate::base::{Error, Result, Run};
use crate::engine::lattice::Lattice;
use crate::engine::sweep::Sweep;
use crate::state::{Model, Parts};
use crate::value::Count;

/// Works on a spec's paths, and gives the error that ends the evaluation. `None` is a spec that has no aggregate.
pub type Inquiry<'a> = &'a mut dyn FnMut(Option<&Problem>, &Run) -> Error;

/// `Model::accept`, without the conditions that read only the part with this number.
pub type AcceptAny<'a> = &'a dyn Fn(&[u64], usize) -> Result<Option<i64>>;

pub struct Problem<'a> {
    pub model: &'a Model<'a>,
    pub steps: Option<&'a Count>,
    /// Whether the moves are the same at every step.
    pub steady: bool,
    /// Whether some weight is known only modulo the count's modulus.
    pub residue_weights: bool,
    pub names: &'a [&'a str],
    pub parts: &'a dyn Parts,
    pub valid: &'a dyn Fn(&[u64]) -> Result<bool>,
    pub accept_any: AcceptAny<'a>,
    /// The parts that some condition of `accept` reads alone.
    pub pinned: &'a [usize],
    pub method: Method<'a>,
    /// The fastest plan that takes its starts and its goal from the model. If it is not a lattice, its endings too.
    pub solve: &'a dyn Fn(&Model) -> Result<Answer>,
}

/// What the plan offers beyond `Problem::solve`.
pub enum Method<'a> {
    /// Nothing: it follows the model's moves, as an inquiry can itself.
    Sparse,
    Lattice(&'a Lattice<'a>),
    Sweep(&'a Sweep<'a>),
}
