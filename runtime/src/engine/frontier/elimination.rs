//! What an elimination order does, and about what it costs.
//!
//! To eliminate a node, the tables that have it are joined, its items are taken, and it is dropped. So an order whose
//! beginnings are all connected is one frontier with no join, and any other is a tree.

use super::hypergraph::Hypergraph;

/// The most nodes in a table.
pub const MAX_WIDTH: usize = 1 << 10;
/// The items of a node that has more are not looked through for those that can be taken early.
const MAX_EAGER: usize = 32;

/// A large table can be cut in halves if each elimination is beside the one before it. So one that is not counts for more.
const JUMP_SHARE: f64 = 0.5;
const LEAST_CUT_BITS: f32 = 12.0;

/// The work of a stage with no states, in pairs.
pub const STAGE_WORK: f64 = 60.0;

/// One node's elimination. The last of an order has no node, and gathers what is left.
#[derive(Clone, Default)]
pub struct Elimination {
    /// The places in the order of those whose tables it joins.
    pub joined: Vec<usize>,
    pub items: Vec<usize>,
    /// The nodes that are left in its table, and the logarithm of their states.
    pub width: usize,
    pub bits: f32,
    /// The unknowns that it decides, of which a large one counts as one.
    pub branches: f32,
    /// In pairs of a state and a move.
    pub work: f64,
    /// The bits that are chosen in it and before it, which bound those of its states.
    decided: f32,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    node: usize,
    /// How many of its items are in the table.
    done: usize,
    /// By the conditions that end when it leaves.
    saved: f32,
}

/// Keeps its vectors from one order to the next.
#[derive(Default)]
pub struct Simulation {
    pub steps: Vec<Elimination>,
    /// The entries that it has looked at, in all.
    pub effort: f64,
    places: Vec<usize>,
    /// Where each node is among the entries in hand, if it is there.
    slots: Vec<usize>,
    is_taken: Vec<bool>,
    /// The place of the latest elimination that has each node among its items.
    #[cfg(not(bitdp_without = "refinements"))]
    named: Vec<usize>,
}

impl Elimination {
    fn measure(&mut self, graph: &Hypergraph) -> f64 {
        let (mut bits, mut saved, mut most) = (0.0, 0.0, self.decided);
        for entry in &self.entries {
            let node = &graph.nodes[entry.node];
            (bits, saved, most) = (bits + node.bits[entry.done], saved + entry.saved, most + node.unknown_bits);
        }
        self.bits = f32::min(bits - f32::min(saved, bits / 2.0), most);
        size(self.bits)
    }

    fn find(&self, node: usize, slots: &[usize]) -> Option<usize> {
        Some(slots[node]).filter(|&slot| self.entries.get(slot).is_some_and(|entry| entry.node == node))
    }

    fn entry(&mut self, node: usize, slots: &mut [usize]) -> &mut Entry {
        if self.find(node, slots).is_none() {
            slots[node] = self.entries.len();
            self.entries.push(Entry { node, done: 0, saved: 0.0 });
        }
        &mut self.entries[slots[node]]
    }
}

/// It stays finite, so that hopeless orders can still be compared.
fn size(bits: f32) -> f64 {
    f64::from(bits.min(100.0).exp2()) * f64::from(1.0 + (bits - 100.0).max(0.0)).powi(16)
}

impl Simulation {
    /// The work of an order, or infinity once that passes `limit` or a table is too wide.
    pub fn work(&mut self, graph: &Hypergraph, order: &[usize], limit: f64) -> f64 {
        let Simulation { steps, effort, places, slots, is_taken, .. } = self;
        let (count, mut work) = (order.len(), 0.0);
        steps.resize_with(count + 1, Elimination::default);
        steps.iter_mut().for_each(|step| step.joined.clear());
        places.resize(count, 0);
        slots.resize(count, 0);
        is_taken.clear();
        is_taken.resize(graph.items.len(), false);
        #[cfg(not(bitdp_without = "refinements"))]
        (self.named = vec![usize::MAX; count]);
        order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        for place in 0..=count {
            let (earlier, rest) = steps.split_at_mut(place);
            let (step, mut states) = (&mut rest[0], 1.0);
            step.entries.clear();
            step.items.clear();
            (step.work, step.bits, step.decided) = (0.0, 0.0, 0.0);
            step.joined.sort_unstable_by(|&a, &b| earlier[a].bits.total_cmp(&earlier[b].bits).then(a.cmp(&b)));
            for number in 0..step.joined.len() {
                let other = &earlier[step.joined[number]];
                let mut pairs = step.bits + other.bits;
                for entry in &other.entries {
                    let own = step.entry(entry.node, slots);
                    pairs -= if own.done > 0 { graph.nodes[entry.node].shared_bits } else { 0.0 };
                    (own.done, own.saved) = (own.done + entry.done, own.saved.max(entry.saved));
                }
                step.decided += other.decided;
                step.work += if number > 0 { STAGE_WORK + size(pairs.max(step.bits).max(other.bits)) } else { 0.0 };
                states = step.measure(graph);
            }
            let (opened, mut branches) = (step.entries.len(), 0.0);
            let mut take = |item: usize, step: &mut Elimination, slots: &mut [usize]| {
                if !std::mem::replace(&mut is_taken[item], true) {
                    graph.items[item].nodes.iter().for_each(|&node| step.entry(node, slots).done += 1);
                    step.decided += graph.items[item].unknown_bits;
                    branches += graph.items[item].unknown_bits.min(1.0);
                    step.items.push(item);
                }
            };
            if let Some(&node) = order.get(place) {
                graph.nodes[node].items.iter().for_each(|&item| take(item, step, slots));
                // An item that chooses nothing can only make the table smaller.
                for slot in opened..step.entries.len() {
                    let (items, before) = (&graph.nodes[step.entries[slot].node].items, step.items.len());
                    for &item in
                        items.iter().filter(|&&item| items.len() <= MAX_EAGER && graph.items[item].unknown_bits == 0.0)
                    {
                        if graph.items[item].nodes.iter().all(|&node| step.find(node, slots).is_some()) {
                            take(item, step, slots);
                        }
                    }
                    #[cfg(not(bitdp_without = "refinements"))]
                    for number in before..step.items.len() {
                        let item = &graph.items[step.items[number]];
                        let first = item.nodes.iter().min_by_key(|&&node| places[node]);
                        first.into_iter().for_each(|&node| step.entry(node, slots).saved += item.saved_bits);
                    }
                }
                step.entry(node, slots);
                branches += step.entries[opened..]
                    .iter()
                    .map(|entry| graph.nodes[entry.node].unknown_bits.min(1.0))
                    .sum::<f32>();
                step.decided += graph.nodes[node].unknown_bits;
                step.entries.swap_remove(slots[node]);
            } else {
                (0..graph.items.len()).for_each(|item| take(item, step, slots));
            }
            step.branches = branches;
            step.work += STAGE_WORK + f64::from(branches + 0.5) * (states + step.measure(graph)) / 2.0;
            (step.width, work) = (step.entries.len(), work + step.work);
            #[cfg(not(bitdp_without = "refinements"))]
            {
                let nodes = || step.items.iter().flat_map(|&item| &graph.items[item].nodes);
                let is_beside = nodes().any(|&node| self.named[node].wrapping_add(1) == place) || step.items.is_empty();
                nodes().for_each(|&node| self.named[node] = place);
                work += if is_beside || step.bits < LEAST_CUT_BITS { 0.0 } else { JUMP_SHARE * step.work };
            }
            *effort += (8 + step.width + 2 * step.items.len()) as f64;
            if work > limit || step.width > MAX_WIDTH {
                return f64::INFINITY;
            }
            let next = step.entries.iter().map(|entry| places[entry.node]).min().unwrap_or(count);
            steps[next].joined.extend((place < count).then_some(place));
        }
        work
    }
}
