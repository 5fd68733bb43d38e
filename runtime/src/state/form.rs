//! The types of a state's parts, as data.

use super::key::{IntPart, MaskPart};

/// A state part's type, and its place in a key.
pub enum Form {
    Int(IntPart),
    Mask(MaskPart),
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
