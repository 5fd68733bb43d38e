//! The additions that carry a set of half rows across their columns.
//!
//! A node is a half row, new up to the column in hand and old after it, with an automaton state and what the
//! counters have gained. A node with one source shares that source's value, so only real sums cost anything.

use super::columns::{Columns, Shift};
use crate::base::{Result, Run, Stack};
use crate::state::Index;
use std::ops::Range;

/// Half a row, `letter_bits` to a column, with the automaton's state beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Half {
    pub word: u64,
    pub state: u32,
}

/// `to = a + b`, or with `SCALE` set in `b`, `to = a` times that weight.
#[derive(Clone, Copy)]
pub(super) struct Op {
    pub to: u32,
    pub a: u32,
    pub b: u32,
}

pub(super) const SCALE: u32 = 1 << 31;
const UNUSED: u32 = u32::MAX;

pub(super) struct Output {
    pub half: Half,
    pub shift: Shift,
    pub slot: u32,
}

pub(super) struct Program {
    pub slots: usize,
    /// Each input that matters, with its slot.
    pub loads: Vec<(usize, u32)>,
    pub ops: Vec<Op>,
    pub outputs: Vec<Output>,
}

fn key(half: Half, shift: Shift) -> [u64; 4] {
    let pair = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
    [half.word, half.state.into(), pair(shift[0], shift[1]), pair(shift[2], shift[3])]
}

/// Values in single assignment: the inputs, and then one for each distinct operation.
struct Values<'a> {
    inputs: usize,
    ops: Index<'a>,
}

impl Values<'_> {
    fn of(&mut self, a: u32, b: u32) -> Result<u32> {
        Ok((self.inputs + self.ops.insert(&[u64::from(a) << 32 | u64::from(b)])?.0) as u32)
    }

    fn operands(&self, op: usize) -> (u32, u32) {
        ((self.ops.key(op)[0] >> 32) as u32, self.ops.key(op)[0] as u32)
    }
}

impl Program {
    pub fn new(inputs: &[Half], columns: &Columns, span: Range<usize>, letter_bits: u32, run: &Run) -> Result<Program> {
        let mut values = Values { inputs: inputs.len(), ops: Index::new(1, run)? };
        let mut nodes = Stack::new(run)?;
        for (value, &half) in inputs.iter().enumerate() {
            nodes.push(Output { half, shift: Shift::default(), slot: value as u32 })?;
        }
        let mut seen = Index::new(4, run)?;
        for (offset, column) in span.enumerate() {
            run.tick(None)?;
            let (place, letters) = (offset as u32 * letter_bits, (1u64 << letter_bits) - 1);
            let mut next = Stack::<Output>::new(run)?;
            seen.clear();
            for node in nodes.iter() {
                for edge in columns.from(column, node.half.state, (node.half.word >> place & letters) as u16) {
                    let word = node.half.word ^ u64::from(edge.old ^ edge.new) << place;
                    let half = Half { word, state: edge.to };
                    let shift = std::array::from_fn(|counter| node.shift[counter] + edge.shift[counter]);
                    let slot = edge.weight.map_or(Ok(node.slot), |weight| values.of(node.slot, SCALE | weight))?;
                    match seen.insert(&key(half, shift))? {
                        (_, true) => next.push(Output { half, shift, slot })?,
                        (known, _) => next[known].slot = values.of(next[known].slot, slot)?,
                    }
                }
            }
            nodes = next;
            refuse_if_huge(nodes.len(), run)?;
        }
        let _room = run.lease(24 * (inputs.len() + values.ops.count()) as u128)?;
        Ok(assign_slots(&values, &nodes))
    }
}

/// The other half has about as many rows, so the table would have this many squared: no machine holds that.
fn refuse_if_huge(halves: usize, run: &Run) -> Result<()> {
    if halves <= 1 << 22 {
        return Ok(());
    }
    Err(run.refusal("needs about", (halves as f64).powi(2)))
}

/// Drops what no output needs, and reuses a slot as soon as its value is dead. Works backwards, so that the first
/// use it meets is a value's last.
fn assign_slots(values: &Values, nodes: &[Output]) -> Program {
    let mut slot_of = vec![UNUSED; values.inputs + values.ops.count()];
    let (mut free, mut slots) = (Vec::new(), 0);
    let mut claim = |slot: &mut u32, free: &mut Vec<u32>| {
        if *slot == UNUSED {
            *slot = free.pop().unwrap_or(slots);
            slots = slots.max(*slot + 1);
        }
        *slot
    };
    let placed = |node: &Output| Output { slot: claim(&mut slot_of[node.slot as usize], &mut free), ..*node };
    let outputs = nodes.iter().map(placed).collect();
    let mut ops = Vec::new();
    for op in (0..values.ops.count()).rev() {
        let (to, (a, b)) = (slot_of[values.inputs + op], values.operands(op));
        if to != UNUSED {
            free.push(to);
            let a = claim(&mut slot_of[a as usize], &mut free);
            let b = if b & SCALE == 0 { claim(&mut slot_of[b as usize], &mut free) } else { b };
            ops.push(Op { to, a, b });
        }
    }
    ops.reverse();
    let loads = slot_of[..values.inputs].iter().copied().enumerate().filter(|&(_, slot)| slot != UNUSED).collect();
    Program { slots: slots as usize, loads, ops, outputs }
}
