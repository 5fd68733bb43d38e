//! A pass run backwards: from the total of the ways to finish after it, the total of those before it.
//!
//! A pass is linear, so this is its transpose. Stores become loads, and each addition hands its total to both operands.

use super::kernel::{batch, Kernel};
use super::phase::Block;
use super::program::{Op, SCALE};
use crate::algebra::Semiring;
use crate::base::{Buffer, Result, Run};

impl<L: Semiring<Value = i64>> Kernel<'_, L> {
    /// `len` is the number of lanes in the table before the pass.
    pub fn run_backwards<'r>(&self, after: &[i64], len: u128, run: &'r Run) -> Result<Buffer<'r, i64>> {
        let (mut before, mut rest) = (Buffer::new(len, run)?, after);
        before.fill(self.ring.zero());
        for block in self.blocks.iter().filter(|block| block.entries > 0) {
            let (each, batch) = (block.entries * self.lanes.1, batch(block, self.lanes.0));
            let own;
            (own, rest) = rest.split_at(block.passives * each);
            // One slot more holds the total that is being handed on.
            let mut slots = Buffer::new((block.slots as u128 + 1) * (batch * self.lanes.0) as u128, run)?;
            for (number, totals) in own.chunks(batch * each).enumerate() {
                run.tick(None)?;
                let stride = totals.len() / each * self.lanes.0;
                let (spare, slots) = slots[..(block.slots + 1) * stride].split_at_mut(stride);
                run.vectors().run(
                    #[inline(always)]
                    || {
                        self.gather(block, totals, slots, stride);
                        self.hand_back(&block.ops, slots, spare);
                    },
                );
                for &(entry, slot) in &block.loads {
                    before[(entry + number * batch) * self.lanes.0..][..stride]
                        .copy_from_slice(&slots[slot as usize * stride..][..stride]);
                }
            }
        }
        Ok(before)
    }

    #[inline(always)]
    fn gather(&self, block: &Block, totals: &[i64], slots: &mut [i64], stride: usize) {
        let (before, after) = self.lanes;
        slots.fill(self.ring.zero());
        for (passive, totals) in totals.chunks_exact(block.entries * after).enumerate() {
            for store in &block.stores {
                for stretch in &self.stretches[store.shift as usize] {
                    let slot = &mut slots[store.slot as usize * stride + passive * before + stretch.from..];
                    self.add_to(slot, &totals[store.entry as usize * after + stretch.to..][..stretch.len]);
                }
            }
        }
    }

    #[inline(always)]
    fn hand_back(&self, ops: &[Op], slots: &mut [i64], total: &mut [i64]) {
        let stride = total.len();
        for &Op { to, a, b } in ops.iter().rev() {
            for (total, slot) in total.iter_mut().zip(&mut slots[to as usize * stride..]) {
                *total = std::mem::replace(slot, self.ring.zero());
            }
            if b & SCALE == 0 {
                self.add_to(&mut slots[b as usize * stride..], total);
            } else {
                let weight = self.weights[(b ^ SCALE) as usize];
                total.iter_mut().for_each(|total| *total = self.ring.mul(total, &weight));
            }
            self.add_to(&mut slots[a as usize * stride..], total);
        }
    }

    #[inline(always)]
    fn add_to(&self, sums: &mut [i64], more: &[i64]) {
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum = self.ring.add(sum, more));
    }
}
