//! The spec's own errors, in a table whose failing entries may be ones that nothing needs.
//!
//! As a rule a *fault* stops its block. Where faults are tolerated, it only switches its lane off, and the entry gets a
//! mark that is a fault to read. What lanes cannot do, such as hold a sum past 64 bits, always stops the block.

use super::graph::{Graph, Id, ONE};
use super::op::Op;
use super::Bounds;

/// The mark of a failed entry among cells with this least value. An entry that equals it is only taken to have failed.
pub(crate) fn failed_cell(least: i64) -> i64 {
    least.max(i32::MIN.into()) + 2
}

impl Graph<'_> {
    /// Starts an entry whose faults are tolerated.
    pub fn tolerate_faults(&mut self) {
        self.sound = Some(ONE);
    }

    /// Those of some lanes that have met no fault. The values of the others may be outside their bounds.
    pub(super) fn without_faults(&mut self, on: Id) -> Id {
        self.sound.map_or(on, |sound| self.under(on, sound))
    }

    pub(super) fn fault_where(&mut self, condition: Id, on: Id) {
        let Some(sound) = self.sound else { return self.fail_where(condition, on) };
        let failing = self.both(on, condition);
        let others = self.not(failing);
        self.risks += usize::from(self.value(condition) != Some(0));
        self.sound = Some(self.under(sound, others));
    }

    /// The value, for which it is a fault to be outside these bounds.
    pub(super) fn within(&mut self, id: Id, [low, high]: [i64; 2], on: Id) -> Id {
        if self.sound.is_none() || self.bounds(id).is_within(low, high) {
            return self.check(id, [low, high], on, false);
        }
        let outside = self.outside(id, [low, high]);
        self.fault_where(outside, on);
        self.assume(id, Bounds::new(low, high.max(low)))
    }

    pub(super) fn outside(&mut self, id: Id, bounds: [i64; 2]) -> Id {
        let [least, most] = bounds.map(|end| self.constant(end));
        let [below, above] = [self.compute(Op::Lt, id, least), self.compute(Op::Lt, most, id)];
        self.compute(Op::Or, below, above)
    }

    /// A cell of the entry in hand, or the mark if that has failed.
    pub(super) fn unless_failed(&mut self, cell: Id, least: i64) -> Id {
        let Some(sound) = self.sound else { return cell };
        let mark = self.constant(failed_cell(least));
        self.select(sound, cell, mark)
    }
}
