//! One crossing of half the columns, and the layout of the table before and after it.
//!
//! The table holds exactly the reachable pairs of halves. Passive halves that pair with the same active halves
//! form a group: a dense block with one program. A phase writes each block passive by passive, with the
//! outputs ordered so that the next phase's passives lie side by side.

use super::columns::{Columns, Shift};
use super::program::{Half, Op, Program, SCALE};
use super::MAX_COUNTERS;
use crate::base::{heap_bytes, Numbering, Result, Run};
use std::ops::Range;

/// The most that the lists of `Phase::new` take for each group, and for each output of a program.
const GROUP_BYTES: usize = 1024;
const OUTPUT_BYTES: usize = 192;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub passives: Vec<u64>,
    pub inputs: Vec<Half>,
    /// For each input, the table entry of its first passive.
    pub sources: Vec<usize>,
}

pub(super) type Layout = Vec<Group>;

/// The table with one entry, the row of zeros.
pub(super) fn origin() -> Layout {
    vec![Group { passives: vec![0], inputs: vec![Half { word: 0, state: 0 }], sources: vec![0] }]
}

pub(super) fn layout_bytes(layout: &Layout) -> usize {
    let of_group = |group: &Group| heap_bytes(&group.passives) + heap_bytes(&group.inputs) + heap_bytes(&group.sources);
    heap_bytes(layout) + layout.iter().map(of_group).sum::<usize>()
}

/// Adds a slot, moved along the counters by `Phase::shifts[shift]`, to one entry of each passive.
pub(super) struct Store {
    pub entry: u32,
    pub slot: u32,
    pub shift: u32,
}

pub(super) struct Block {
    pub passives: usize,
    /// Entries written for each passive.
    pub entries: usize,
    pub slots: usize,
    /// The table entry of the first passive, and the slot that it goes to.
    pub loads: Vec<(usize, u32)>,
    pub ops: Vec<Op>,
    /// Sorted by entry.
    pub stores: Vec<Store>,
}

pub(super) struct Phase {
    pub blocks: Vec<Block>,
    pub shifts: Vec<Shift>,
    /// The least and the most that a counter gains.
    pub gains: [(i64, i64); MAX_COUNTERS],
}

impl Phase {
    pub fn new(
        layout: &Layout,
        columns: &Columns,
        span: Range<usize>,
        letter_bits: u32,
        run: &Run,
    ) -> Result<(Phase, Layout)> {
        let (mut programs, mut room) = (Vec::new(), run.lease(0)?);
        for group in layout {
            let program = Program::new(&group.inputs, columns, span.clone(), letter_bits, run)?;
            let own = heap_bytes(&program.ops) + 2 * heap_bytes(&program.loads);
            room.grow((own + GROUP_BYTES + OUTPUT_BYTES * program.outputs.len()) as u128)?;
            programs.push(program);
        }
        let classes = classify(&programs);
        // Where each program's outputs go: class by class, state by state, passive by passive.
        let mut entries: Vec<Vec<(Half, u32)>> = programs.iter().map(|_| Vec::new()).collect();
        let mut firsts = Vec::new();
        for (pairings, words) in &classes {
            for &(group, state) in pairings {
                let first = entries[group].len();
                firsts.push(first);
                entries[group]
                    .extend(words.iter().zip(first as u32..).map(|(&word, entry)| (Half { word, state }, entry)));
            }
        }
        let mut bases = vec![0];
        for (group, entries) in layout.iter().zip(&entries) {
            bases.push(bases[bases.len() - 1] + group.passives.len() * entries.len());
        }
        let mut firsts = firsts.into_iter();
        let mut next = Layout::new();
        for (pairings, passives) in classes {
            let (mut inputs, mut sources) = (Vec::new(), Vec::new());
            for ((group, state), first) in pairings.into_iter().zip(&mut firsts) {
                let words = &layout[group].passives;
                room.grow(48 * words.len() as u128)?;
                inputs.extend(words.iter().map(|&word| Half { word, state }));
                sources.extend((0..words.len()).map(|rank| bases[group] + rank * entries[group].len() + first));
            }
            next.push(Group { passives, inputs, sources });
        }
        let mut shifts = Numbering::default();
        let parts = layout.iter().zip(programs).zip(entries);
        let blocks =
            parts.map(|((group, program), entries)| Block::new(group, program, entries, &mut shifts)).collect();
        let gains = std::array::from_fn(|counter| {
            let gains = shifts.items.iter().map(|shift| i64::from(shift[counter]));
            (gains.clone().min().unwrap_or(0), gains.max().unwrap_or(0))
        });
        Ok((Phase { blocks, shifts: shifts.items, gains }, next))
    }

    pub fn bytes(&self) -> usize {
        let of_block = |block: &Block| heap_bytes(&block.loads) + heap_bytes(&block.ops) + heap_bytes(&block.stores);
        heap_bytes(&self.blocks) + self.blocks.iter().map(of_block).sum::<usize>()
    }

    /// Entries in the table that this phase writes.
    pub fn entries(&self) -> usize {
        self.blocks.iter().map(|block| block.passives * block.entries).sum()
    }

    /// Operations for each lane of an entry.
    pub fn work(&self) -> f64 {
        self.blocks.iter().map(|block| block.passives as f64 * block.steps() as f64).sum()
    }

    /// How many times larger than the largest input an output can be.
    pub fn growth(&self, weights: &[f64]) -> f64 {
        let of_block = |block: &Block| {
            let (mut slots, mut entries) = (vec![1.0; block.slots], vec![0.0; block.entries]);
            for &Op { to, a, b } in &block.ops {
                let a = slots[a as usize];
                slots[to as usize] =
                    if b & SCALE == 0 { a + slots[b as usize] } else { a * weights[(b ^ SCALE) as usize] };
            }
            block.stores.iter().for_each(|store| entries[store.entry as usize] += slots[store.slot as usize]);
            entries.into_iter().fold(1.0, f64::max)
        };
        self.blocks.iter().map(of_block).fold(1.0, f64::max)
    }
}

/// The groups and automaton states that some new halves come out of, and those halves.
type Class = (Vec<(usize, u32)>, Vec<u64>);

/// Sorts the new halves into the next phase's groups.
fn classify(programs: &[Program]) -> Vec<Class> {
    let of_group = |(group, program): (usize, &Program)| {
        program.outputs.iter().map(|output| (output.half.word, group, output.half.state)).collect::<Vec<_>>()
    };
    let mut outputs: Vec<_> = programs.iter().enumerate().flat_map(of_group).collect();
    outputs.sort_unstable();
    outputs.dedup();
    let (mut pairings, mut words, mut rest) = (Numbering::default(), Vec::<Vec<u64>>::new(), &outputs[..]);
    while let Some(&(word, ..)) = rest.first() {
        let (same, later) = rest.split_at(rest.iter().take_while(|output| output.0 == word).count());
        let class = pairings.number(same.iter().map(|&(_, group, state)| (group, state)).collect::<Vec<_>>()) as usize;
        words.resize(words.len().max(class + 1), Vec::new());
        words[class].push(word);
        rest = later;
    }
    pairings.items.into_iter().zip(words).collect()
}

impl Block {
    fn new(group: &Group, program: Program, mut entries: Vec<(Half, u32)>, shifts: &mut Numbering<Shift>) -> Block {
        entries.sort_unstable();
        let stores = program.outputs.iter().map(|output| Store {
            entry: entries[entries.partition_point(|(half, _)| *half < output.half)].1,
            slot: output.slot,
            shift: shifts.number(output.shift),
        });
        let mut stores: Vec<Store> = stores.collect();
        stores.sort_unstable_by_key(|store| store.entry);
        let loads = program.loads.iter().map(|&(input, slot)| (group.sources[input], slot)).collect();
        let (passives, slots) = (group.passives.len(), program.slots);
        Block { passives, entries: entries.len(), slots, loads, ops: program.ops, stores }
    }

    pub fn steps(&self) -> usize {
        self.loads.len() + self.ops.len() + self.stores.len()
    }
}
