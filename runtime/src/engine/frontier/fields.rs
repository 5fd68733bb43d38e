//! Gives each entity a place in the key, which it has in every table. Those that never meet may share one.
//!
//! A vertex's field is its *label*: 0 if it is in no piece, and else 1 more than the first slot of its piece. So a
//! partition has one key, and a change renames only the pieces that it touches.

use super::groups::{Entity, Groups};

#[derive(Clone, Copy, Default)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub ones: u64,
    /// For a vertex: its partition, and its place among that one's labels.
    pub partition: usize,
    pub slot: usize,
}

/// The labels of a partition.
pub struct Labels {
    pub bits: u32,
    /// The bit of a label that says that its piece does not count, if some do not.
    pub idle: u64,
    pub words: Vec<LabelWord>,
}

#[derive(Clone, Copy)]
pub struct LabelWord {
    /// Those of a label.
    pub bits: u32,
    pub word: usize,
    /// The lowest bit of each label.
    pub ones: u64,
    /// Its first label's slot.
    pub first: u64,
    /// Times the lowest bit of a label, this has 1 more than that one's slot at `top`.
    pub slots: u64,
    pub top: u32,
}

pub struct Fields {
    pub words: usize,
    pub of: Vec<Field>,
    pub labels: Vec<Labels>,
}

fn bit_length(most: u64) -> u32 {
    64 - most.leading_zeros()
}

impl Fields {
    /// An entity meets no other that leaves later, unless that is still there when it leaves itself.
    pub fn new(groups: &Groups, departures: &[(usize, Vec<usize>)]) -> Fields {
        let (factors, mut of) = (groups.factors, vec![Field::default(); groups.entities.len()]);
        let mut counts = vec![0; factors.partitions.len()];
        for (entity, others) in departures.iter().rev() {
            let Entity::Vertex(partition, _) = groups.entities[*entity] else { continue };
            let mut is_free = vec![true; others.len().max(counts[partition]) + 1];
            let rivals = others
                .iter()
                .filter(|&&other| matches!(groups.entities[other], Entity::Vertex(own, _) if own == partition));
            rivals.for_each(|&other| is_free[of[other].slot] = false);
            let slot = is_free.iter().position(|&is_free| is_free).unwrap_or(0);
            (of[*entity].partition, of[*entity].slot, counts[partition]) =
                (partition, slot, counts[partition].max(slot + 1));
        }
        let (mut labels, mut taken) = (Vec::new(), Vec::new());
        for (partition, count) in factors.partitions.iter().zip(counts) {
            let has_idle = partition.terminals.as_ref().is_some_and(|own| own.len() < partition.graph.incident.len());
            let bits = bit_length(count as u64 | 2) + u32::from(has_idle);
            let (mut words, each) = (Vec::new(), 64 / bits as usize);
            for first in (0..count).step_by(each) {
                let len = each.min(count - first) as u32;
                let ones = (0..len).fold(0, |all, _| all << bits | 1);
                let slots = (0..len).fold(0, |all, place| all << bits | (first as u64 + u64::from(place) + 1));
                words.push(LabelWord {
                    bits,
                    word: taken.len(),
                    ones,
                    first: first as u64,
                    slots,
                    top: (len - 1) * bits,
                });
                taken.push(u64::MAX >> (64 - len * bits));
            }
            labels.push(Labels { bits, idle: u64::from(has_idle) << (bits - 1), words });
        }

        let mut words = taken.len().max(1);
        for (entity, others) in departures.iter().rev() {
            let bits = match groups.entities[*entity] {
                Entity::Unknown(unknown) => bit_length(factors.unknowns[unknown].values.len() as u64 - 1),

                Entity::Counter(own) => bit_length(factors.counters[own].top() as u64),
                Entity::Vertex(partition, _) => {
                    let (Labels { bits, words, .. }, field) = (&labels[partition], &mut of[*entity]);
                    let own = &words[field.slot / (64 / *bits as usize)];
                    (field.word, field.shift, field.ones) =
                        (own.word, (field.slot as u32 - own.first as u32) * bits, (1 << bits) - 1);
                    continue;
                }
            };
            let (mut taken, ones) = (taken.clone(), (1u64 << bits) - 1);
            taken.resize(words + 1, 0);
            others.iter().for_each(|&other| taken[of[other].word] |= of[other].ones << of[other].shift);
            let mut places = (0..=words)
                .filter(|&word| bits == 0 || taken[word] != u64::MAX)
                .flat_map(|word| (0..=64 - bits.max(1)).map(move |shift| (word, shift)));
            let (word, shift) = places.find(|&(word, shift)| taken[word] & ones << shift == 0).unwrap_or_default();
            (of[*entity], words) = (Field { word, shift, ones, partition: 0, slot: 0 }, words.max(word + 1));
        }
        Fields { words, of, labels }
    }
}
