//! Layers that are made from the last backwards and read from the first forwards.
//!
//! All are kept if they fit. Otherwise every `stride`-th is, and reading another makes its whole stretch again, so
//! that `n` layers take the room of about `2 * sqrt(n)`, and a walk through them the time of making them once.

use crate::base::{Result, Run};

pub trait Recompute {
    type Layer;
    /// The layer with this number, from the one after it.
    fn before(&mut self, number: usize, after: &Self::Layer) -> Result<Self::Layer>;
    fn bytes(layer: &Self::Layer) -> usize;
}

pub struct Checkpoints<B: Recompute> {
    pub source: B,
    layers: Vec<Option<B::Layer>>,
    stride: usize,
    /// The checkpoint that starts the one stretch that is kept whole.
    open: usize,
}

impl<B: Recompute> Checkpoints<B> {
    /// `last` has the number `count`.
    pub fn new(mut source: B, last: B::Layer, count: usize, run: &Run) -> Result<Self> {
        let (mut layers, mut stride) = ((0..=count).map(|_| None).collect::<Vec<_>>(), 1);
        let (mut after, mut largest) = (last, 0);
        for number in (0..count).rev() {
            run.tick(Some(1.0 - number as f64 / count as f64))?;
            largest = B::bytes(&after).max(largest);
            // The margin is for the tables between layers, and for the walk.
            if stride == 1 && (run.probes().eager || !run.has_room(largest as u128 * (number as u128 + 4) * 9 / 8)) {
                stride = (count as f64).sqrt().ceil() as usize;
                (0..count).filter(|number| number % stride != 0).for_each(|number| layers[number] = None);
            }
            let before = source.before(number, &after)?;
            let is_kept = (number + 1) % stride == 0 || number + 1 == count || number < stride;
            layers[number + 1] = Some(std::mem::replace(&mut after, before)).filter(|_| is_kept);
        }
        layers[0] = Some(after);
        Ok(Checkpoints { source, layers, stride, open: 0 })
    }

    pub fn get(&mut self, number: usize) -> Result<(&B, &B::Layer)> {
        if self.layers[number].is_none() {
            let (stride, last) = (self.stride, self.layers.len() - 1);
            let stretch = |checkpoint: usize| checkpoint + 1..(checkpoint + stride).min(last);
            stretch(self.open).for_each(|number| self.layers[number] = None);
            self.open = number - number % stride;
            for number in stretch(self.open).rev() {
                let after = self.layers[number + 1].as_ref().expect("a stretch ends at a checkpoint");
                self.layers[number] = Some(self.source.before(number, after)?);
            }
        }
        Ok((&self.source, self.layers[number].as_ref().expect("its stretch is whole")))
    }
}
