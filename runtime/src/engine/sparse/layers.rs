//! Paths of a fixed length: one layer of states for each step.

use crate::algebra::{with_ring, Answer, Arrive, Ring};
use crate::base::{Result, Run, Stack};
use crate::state::{Index, Model, Moves};
use crate::value::{big_to_int, Count};

struct Layer<'a, R: Ring> {
    states: Index<'a>,
    totals: Stack<'a, R::Value>,
}

impl<'a, R: Ring> Layer<'a, R> {
    fn new(model: &Model, run: &'a Run) -> Result<Self> {
        Ok(Layer { states: Index::new(model.words, run)?, totals: Stack::new(run)? })
    }

    fn receive(&mut self, ring: R, paths: &R::Value, moves: &Moves) -> Result<()> {
        for (key, weight) in moves.iter() {
            let (number, new) = self.states.insert(key)?;
            if new {
                self.totals.push(ring.zero())?;
                if R::heap_bytes(paths) > 0 {
                    self.totals.lease.grow(2 * R::heap_bytes(paths) as u128)?;
                }
            }
            ring.extend(&mut self.totals[number], paths, weight);
        }
        Ok(())
    }
}

pub fn stepped(model: &Model, steps: &Count, run: &Run) -> Result<Answer> {
    run.announce("sparse", None)?;
    let steps = big_to_int(steps, model.at)?;
    with_ring!(model.goal, ring => walk(ring, model, steps, run))
}

fn walk<R: Ring>(ring: R, model: &Model, steps: i64, run: &Run) -> Result<Answer> {
    let mut total = ring.zero();
    arrivals(ring, model, steps, run, &mut |key, paths| model.finish(ring, key, paths, &mut total))?;
    Ok(ring.answer(total))
}

pub(crate) fn arrivals<R: Ring>(ring: R, model: &Model, steps: i64, run: &Run, arrive: Arrive<R>) -> Result<()> {
    let mut moves = model.start_moves(run)?;
    let mut layer = Layer::new(model, run)?;
    layer.receive(ring, &ring.one(), &moves)?;
    for step in 0..steps {
        if layer.totals.is_empty() {
            break;
        }
        let mut next = Layer::new(model, run)?;
        for (number, paths) in layer.totals.iter().enumerate() {
            if number % 256 == 0 {
                run.tick(Some((step as f64 + number as f64 / layer.totals.len() as f64) / steps as f64))?;
            }
            model.expand(layer.states.key(number), step, &mut moves)?;
            next.receive(ring, paths, &moves)?;
        }
        layer = next;
    }
    layer.totals.iter().enumerate().try_for_each(|(number, paths)| arrive(layer.states.key(number), paths))
}
