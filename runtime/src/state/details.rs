//! What queries need to know of a spec's states, beyond the model.

use super::big::BigPart;
use super::key::{IntPart, MaskPart};
use crate::base::Result;

/// `Model::accept`, without the conditions that read only the part with this number.
pub type AcceptAny<'a> = &'a dyn Fn(&[u64], usize) -> Result<Option<i64>>;

pub struct Details<'a> {
    /// Whether the moves are the same at every step.
    pub steady: bool,
    /// Whether some weight is known only modulo the count's modulus.
    pub residue_weights: bool,
    pub names: &'a [&'a str],
    /// The parts whose integers stand for something else, by their numbers.
    pub codings: &'a [(usize, Coding)],
    pub parts: &'a dyn Parts,
    pub valid: &'a dyn Fn(&[u64]) -> Result<bool>,
    pub accept_any: AcceptAny<'a>,
    /// The parts that some condition of `accept` reads alone.
    pub pinned: &'a [usize],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coding {
    Bool,
    Char,
}

/// A state part's type, and its place in a key.
pub enum Form {
    Int(IntPart),
    Mask(MaskPart),
    Big(BigPart),
    List(Vec<Form>),
}

pub trait Parts {
    fn forms(&self) -> Vec<Form>;
}

impl Parts for IntPart {
    fn forms(&self) -> Vec<Form> {
        vec![Form::Int(self.clone())]
    }
}

impl Parts for BigPart {
    fn forms(&self) -> Vec<Form> {
        vec![Form::Big(self.clone())]
    }
}

impl Parts for MaskPart {
    fn forms(&self) -> Vec<Form> {
        vec![Form::Mask(self.clone())]
    }
}

impl<P: Parts> Parts for Vec<P> {
    fn forms(&self) -> Vec<Form> {
        vec![Form::List(self.iter().flat_map(P::forms).collect())]
    }
}

impl<A: Parts, B: Parts> Parts for (A, B) {
    fn forms(&self) -> Vec<Form> {
        self.0.forms().into_iter().chain(self.1.forms()).collect()
    }
}
