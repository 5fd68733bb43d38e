//! Cuts a state in two: an active half, which the next stages change, and a passive half, which they do not name.
//!
//! A piece may have vertices in both. The active half then keeps one passive slot for it, its *port*, and so is a key that
//! stages can run on. The passive half says only which of its pieces have ports. Those are matched in order, so where
//! pieces do not cross, any two halves with as many ports make a state.

use super::counters::SplitCounter;
use crate::engine::frontier::fields::Fields;
use crate::engine::frontier::plan::Plan;

/// The slots of all partitions together.
pub const MAX_SLOTS: usize = 64;
/// The bit of an unpacked label that says that its piece does not count.
const IDLE: u8 = 128;
/// A counter whose field holds less stays whole.
const LEAST_SPLIT: u64 = 15;

/// The labels of one partition.
struct Slots {
    /// The word and the shift of each.
    places: Vec<(usize, u32)>,
    ones: u64,
    idle: u64,
    active: Vec<usize>,
    /// In the order in which they leave, which on a plane is their order along the frontier.
    passive: Vec<usize>,
}

pub struct Cut {
    pub passive: Vec<usize>,
    /// The first stage that names a passive entity.
    pub end: usize,
    pub counters: Vec<SplitCounter>,
    /// The passive bits of a key.
    mask: Vec<u64>,
    partitions: Vec<Slots>,
}

impl Slots {
    #[inline]
    fn read(&self, key: &[u64], slot: usize) -> u8 {
        let label = key[self.places[slot].0] >> self.places[slot].1 & self.ones;
        (label & !self.idle) as u8 | if label & self.idle == 0 { 0 } else { IDLE }
    }

    #[inline]
    fn write(&self, key: &mut [u64], slot: usize, label: u8) {
        let ((word, shift), idle) = (self.places[slot], if label & IDLE == 0 { 0 } else { self.idle });
        key[word] = key[word] & !(self.ones << shift) | (u64::from(label & !IDLE) | idle) << shift;
    }

    /// Writes labels under any names, each as 1 more than the first slot of its piece.
    fn write_all(&self, key: &mut [u64], labels: &[u8; MAX_SLOTS]) {
        let (labels, mut names) = (&labels[..self.places.len()], [0; 256]);
        for (slot, &label) in labels.iter().enumerate().rev() {
            names[usize::from(label)] = (slot as u8 + 1) | label & IDLE;
        }
        names[0] = 0;
        labels.iter().enumerate().for_each(|(slot, &label)| self.write(key, slot, names[usize::from(label)]));
    }

    /// A bit for the name of each.
    #[inline]
    fn active_pieces(&self, key: &[u64]) -> u64 {
        let names = self.ones & !self.idle;
        self.active
            .iter()
            .map(|&slot| self.places[slot])
            .fold(0, |all, (word, shift)| all | 1 << (key[word] >> shift & names))
    }

    /// Gives the passive places at which a piece with a port is first met.
    #[inline]
    fn split(&self, key: &[u64], active: &mut [u64], passive: &mut [u64]) -> u64 {
        let in_active = self.active_pieces(key);
        let (mut firsts, mut labels) = ([0; MAX_SLOTS], [0; MAX_SLOTS]);
        let (mut ported, mut ports, mut is_moved) = (0, 0, false);
        for (place, &slot) in self.passive.iter().enumerate() {
            let label = self.read(key, slot);
            if label == 0 {
                continue;
            }
            let (first, has_port) = (&mut firsts[usize::from(label % 64)], in_active >> (label % 64) & 1 != 0);
            if *first == 0 {
                *first = (place as u8 + 1) | if has_port { 0 } else { label & IDLE };
                if has_port {
                    (labels[self.passive[ports]], ports, ported) = (label, ports + 1, ported | 1 << place);
                }
            }
            is_moved |= ports != place + 1;
            self.write(passive, slot, *first);
        }
        if is_moved {
            self.active.iter().for_each(|&slot| labels[slot] = self.read(key, slot));
            self.write_all(active, &labels);
        } else {
            self.passive[..ports].iter().for_each(|&slot| self.write(active, slot, labels[slot]));
        }
        ported
    }

    fn join(&self, active: &[u64], passive: &[u64], ported: u64, key: &mut [u64]) {
        let mut labels = [0; MAX_SLOTS];
        self.active.iter().for_each(|&slot| labels[slot] = self.read(active, slot));
        for &slot in &self.passive {
            let label = self.read(passive, slot);
            let Some(first) = (label & !IDLE).checked_sub(1) else { continue };
            labels[slot] = match ported >> first & 1 {
                0 => label + MAX_SLOTS as u8 - 1,
                _ => self.read(active, self.passive[(ported & ((1 << first) - 1)).count_ones() as usize]),
            };
        }
        self.write_all(key, &labels);
    }
}

impl Cut {
    /// `passive` is in the order of leaving.
    pub fn new(fields: &Fields, passive: Vec<usize>, end: usize) -> Cut {
        let mut mask = vec![0; fields.words];
        passive.iter().map(|&entity| fields.of[entity]).for_each(|field| mask[field.word] |= field.ones << field.shift);
        let slots = fields.labels.iter().map(|labels| {
            let places: Vec<_> = labels
                .words
                .iter()
                .flat_map(|own| (0..=own.top).step_by(own.bits as usize).map(|shift| (own.word, shift)))
                .collect();
            let slot_of = |&entity: &usize| {
                let field = fields.of[entity];
                places.iter().position(|&place| place == (field.word, field.shift))
            };
            let passive: Vec<usize> = passive.iter().filter_map(slot_of).collect();
            let active = (0..places.len()).filter(|slot| !passive.contains(slot)).collect();
            Slots { places, ones: (1 << labels.bits) - 1, idle: labels.idle, active, passive }
        });
        Cut {
            partitions: slots.filter(|slots| !slots.passive.is_empty()).collect(),
            passive,
            end,
            counters: Vec::new(),
            mask,
        }
    }

    /// The cut for the first of some stages. Its passive entities stay unnamed the longest, and are at most this share of
    /// those that could be.
    pub fn next(&self, plan: &Plan, stages: std::ops::Range<usize>, share: f64) -> Cut {
        let (present, mut end) = (&plan.stages[stages.start - 1].sizes, stages.start);
        let is_free =
            |entity: &usize| plan.fields.of[*entity].ones != 0 && self.counters.iter().all(|own| own.entity != *entity);
        let mut passive = Vec::from_iter(present.iter().map(|own| own.0).filter(is_free));
        passive.retain(|entity| plan.stages.get(end).is_some_and(|first| !first.read.contains(entity)));
        // Those that stay passive must come first.
        passive.sort_by_key(|entity| (!self.passive.contains(entity), plan.leaving[*entity]));
        let most = (passive.len() as f64 * share).ceil() as usize;
        for stage in &plan.stages[stages.clone()] {
            if passive.len() <= most && stage.read.iter().any(|own| passive.contains(own)) {
                break;
            }
            passive.retain(|entity| !stage.read.contains(entity));
            end += 1;
            if passive.is_empty() {
                break;
            }
        }
        let wide = present.iter().filter(|own| own.1 > 1 && plan.fields.of[own.0].ones >= LEAST_SPLIT);
        let counters = wide.filter_map(|own| SplitCounter::new(own.0, plan, stages.start..end)).collect();
        Cut { counters, ..Cut::new(&plan.fields, passive, end) }
    }

    /// Whether an active half is still one after some stages, which then have joined no ports and closed none.
    #[inline]
    pub fn keeps_ports(&self, key: &[u64]) -> bool {
        self.partitions.iter().all(|slots| {
            let mut names = slots.passive.iter().map(|&slot| slots.read(key, slot) % 64).take_while(|&name| name != 0);
            names
                .try_fold(slots.active_pieces(key), |left, name| (left >> name & 1 != 0).then(|| left ^ 1 << name))
                .is_some()
        })
    }

    /// That whose passive entities are those of this one that are active in an earlier one.
    pub fn without(&self, earlier: &Cut, fields: &Fields) -> Cut {
        Cut::new(fields, self.passive.iter().copied().filter(|entity| !earlier.passive.contains(entity)).collect(), 0)
    }

    /// The active half has the words of a key, and the passive half one more.
    #[inline]
    pub fn split(&self, key: &[u64], active: &mut [u64], passive: &mut [u64]) {
        for (word, (&own, &mask)) in key.iter().zip(&self.mask).enumerate() {
            (active[word], passive[word]) = (own & !mask, own & mask);
        }
        let ported = |all: u64, slots: &Slots| all << slots.passive.len() | slots.split(key, active, passive);
        passive[key.len()] = self.partitions.iter().fold(0, ported);
    }

    /// Both leave a split counter in the active half.
    pub fn join(&self, active: &[u64], passive: &[u64], key: &mut [u64]) {
        for (word, (own, &mask)) in key.iter_mut().zip(&self.mask).enumerate() {
            *own = active[word] & !mask | passive[word] & mask;
        }
        let mut ported = passive[key.len()];
        for slots in self.partitions.iter().rev() {
            slots.join(active, passive, ported, key);
            ported >>= slots.passive.len();
        }
    }
}
