//! Paths of a fixed length: one layer of states for each step.

use crate::algebra::Semiring;
use crate::base::{Result, Run, Stack};
use crate::engine::{Arrive, Attempt, Forward, Task};
use crate::state::{Index, Model, Moves};

struct Layer<'a, S: Semiring> {
    states: Index<'a>,
    totals: Stack<'a, S::Value>,
}

impl<'a, S: Semiring> Layer<'a, S> {
    fn new(model: &Model, run: &'a Run) -> Result<Self> {
        Ok(Layer { states: Index::new(model.words, run)?, totals: Stack::new(run)? })
    }

    fn receive(&mut self, ring: S, paths: &S::Value, moves: &Moves) -> Result<()> {
        for (key, weight) in moves.iter() {
            let (number, new) = self.states.insert(key)?;
            if new {
                self.totals.push(ring.zero())?;
                if S::heap_bytes(paths) > 0 {
                    self.totals.lease.grow(2 * S::heap_bytes(paths) as u128)?;
                }
            }
            ring.extend(&mut self.totals[number], paths, weight);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub task: &'a Task<'a>,
    pub model: &'a Model<'a>,
    pub steps: i64,
}

impl<'a> Layers<'a> {
    pub(super) fn of(task: &'a Task) -> Result<Self> {
        Ok(Layers { task, model: task.model, steps: task.step_count()? })
    }
}

impl Forward for Layers<'_> {
    const STARTS_NARROW: bool = false;

    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()> {
        let (Layers { task, model, steps }, run) = (*self, self.task.run);
        let (mut moves, mut layer) = (model.start_moves(run)?, Layer::new(model, run)?);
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
                task.visit(moves.iter().len())?;
                next.receive(ring, paths, &moves)?;
            }
            layer = next;
        }
        Ok(layer.totals.iter().enumerate().try_for_each(|(number, paths)| arrive(layer.states.key(number), paths))?)
    }
}
