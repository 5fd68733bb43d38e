//! Ways to guess a good elimination order. None reads the numbers of the nodes, but to break ties that symmetry leaves.

use super::hypergraph::Hypergraph;
use crate::base::mix;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A node with more neighbours than this is not worth a count of its fill, and no table is narrow once all have.
const MAX_DEGREE: usize = 64;
pub const FAR: i64 = 1 << 40;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 += 1;
        (mix(mix(0, self.0), 0) % end as u64) as usize
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.below(1 << 20) as f32 / (1 << 20) as f32
    }
}

/// The nodes that share an item.
pub struct Neighbours {
    /// Rising.
    pub lists: Vec<Vec<usize>>,
    bits: Vec<f32>,
    /// The nodes, in an order that does not depend on how they are numbered, and each one's place in it.
    pub ranked: Vec<usize>,
    ranks: Vec<usize>,
    /// A node with more neighbours, such as a sum of all choices, is no way from one of them to another.
    hub: usize,
}

impl Neighbours {
    pub fn new(graph: &Hypergraph) -> Neighbours {
        let (mut lists, mut bits) = (Vec::new(), Vec::new());
        for (number, node) in graph.nodes.iter().enumerate() {
            let mut list: Vec<usize> = node.items.iter().flat_map(|&item| &graph.items[item].nodes).copied().collect();
            list.sort_unstable();
            list.dedup();
            list.retain(|&other| other != number);
            lists.push(list);
            bits.push(node.bits[node.bits.len() / 2] + 0.01);
        }
        let hub = 4 + 3 * lists.iter().map(Vec::len).sum::<usize>() / lists.len().max(1);
        let numbers = Vec::from_iter(0..lists.len());
        let mut own = Neighbours { lists, bits, ranked: numbers.clone(), ranks: numbers, hub };
        #[cfg(not(bitdp_without = "refinements"))]
        own.rank_by_shape();
        own
    }

    /// Colour refinement. When that stalls, one node of a colour is singled out by the distances from it.
    fn rank_by_shape(&mut self) {
        let mut colours: Vec<u64> = self.bits.iter().map(|bits| bits.to_bits().into()).collect();
        let (mut known, mut singled) = (0, 0);
        for _ in 0..(1 << 21) / (self.lists.len() * self.hub + 1) + 2 {
            let around =
                |list: &Vec<usize>| list.iter().fold(0u64, |sum, &other| sum.wrapping_add(mix(1, colours[other])));
            colours = self.lists.iter().zip(&colours).map(|(list, &own)| mix(mix(2, own), around(list))).collect();
            self.ranked = sorted_by(&self.ranked, &|node| colours[node] as i64);
            let twins: Vec<usize> = self
                .ranked
                .windows(2)
                .filter(|pair| colours[pair[0]] == colours[pair[1]])
                .map(|pair| pair[0])
                .collect();
            if twins.is_empty() || singled == 4 {
                break;
            } else if std::mem::replace(&mut known, twins.len()) == twins.len() {
                colours
                    .iter_mut()
                    .zip(self.distances(twins[0]))
                    .for_each(|(colour, far)| *colour = mix(*colour, far as u64));
                singled += 1;
            }
        }
        self.ranked.iter().enumerate().for_each(|(rank, &node)| self.ranks[node] = rank);
    }

    fn distances(&self, from: usize) -> Vec<i64> {
        let (mut distances, mut queue, mut done) = (vec![FAR; self.lists.len()], vec![from], 0);
        distances[from] = 0;
        while let Some(&node) = queue.get(done) {
            for &other in self.lists[node].iter().filter(|&&other| self.lists[other].len() <= self.hub) {
                if distances[other] == FAR {
                    distances[other] = distances[node] + 1;
                    queue.push(other);
                }
            }
            done += 1;
        }
        distances
    }

    /// The distances from some nodes that are far apart, such as the corners of a grid.
    pub fn landmarks(&self, start: usize) -> Vec<Vec<i64>> {
        let (mut nearest, mut found) = (self.distances(start), Vec::new());
        for _ in 0..4 {
            let reached = self.ranked.iter().filter(|&&node| nearest[node] < FAR);
            let far = reached.max_by_key(|&&node| (nearest[node], Reverse(self.lists[node].len())));
            let distances = self.distances(far.map_or(start, |&node| node));
            nearest
                .iter_mut()
                .zip(&distances)
                .for_each(|(own, &new)| *own = if found.is_empty() { new } else { new.min(*own) });
            found.push(distances);
        }
        found
    }

    /// From one landmark to another. Between two corners on one side of a grid, that is row by row. Between opposite ones it
    /// is diagonal by diagonal, each from the side of a third landmark.
    pub fn sweep(&self, from: &[i64], to: &[i64], side: &[i64]) -> Vec<usize> {
        sorted_by(&self.ranked, &|node| {
            if from[node] == FAR {
                i64::MAX
            } else {
                ((from[node] - to[node]) << 40) + (from[node] << 20) + side[node]
            }
        })
    }

    /// Moves each node towards the mean place of its neighbours, again and again, which straightens a long band.
    pub fn smoothed(&self, mut order: Vec<usize>) -> Vec<usize> {
        let mut places = vec![0.0; order.len()];
        for _ in 0..8 {
            order.iter().enumerate().for_each(|(place, &node)| places[node] = place as f64);
            for _ in 0..4 {
                let mean = |(node, list): (usize, &Vec<usize>)| {
                    let near = list.iter().filter(|&&other| self.lists[other].len() <= self.hub).chain([&node]);
                    near.clone().map(|&other| places[other]).sum::<f64>() / near.count() as f64
                };
                places = self.lists.iter().enumerate().map(mean).collect();
            }
            order = sorted_by(&order, &|node| {
                if self.lists[node].len() > self.hub {
                    i64::MAX
                } else {
                    (256.0 * places[node]).round() as i64
                }
            });
        }
        order
    }

    /// Grows one frontier, each time by the node that widens it least. Of equals the oldest is taken, but for noise.
    pub fn grown(&self, start: usize, noise: f32, random: &mut Random) -> Vec<usize> {
        let count = self.lists.len();
        let mut opens: Vec<f32> =
            self.lists.iter().map(|list| list.iter().map(|&other| self.bits[other]).sum()).collect();
        let (mut is_seen, mut frontier, mut order) = (vec![false; count], Vec::new(), Vec::new());
        let mut starts = [start].into_iter().chain(self.ranked.iter().copied());
        let mut found = Vec::new();
        while order.len() < count {
            if found.is_empty() && frontier.iter().all(|&node: &usize| self.lists[node].len() > self.hub) {
                found.extend(starts.find(|&node| !is_seen[node]));
            }
            for node in sorted_by(&std::mem::take(&mut found), &|node| self.ranks[node] as i64) {
                is_seen[node] = true;
                self.lists[node].iter().for_each(|&other| opens[other] -= self.bits[node]);
                frontier.push(node);
            }
            let cost = |&node: &usize| ((opens[node] - self.bits[node] + noise * random.share()) * 16.0).round() as i64;
            let (place, _) =
                frontier.iter().take(4 * MAX_DEGREE).map(cost).enumerate().min_by_key(|own| own.1).unwrap_or_default();
            let node = frontier.remove(place);
            found.extend(self.lists[node].iter().filter(|&&other| !is_seen[other]));
            order.push(node);
        }
        order
    }

    /// A tree: each time the node whose table is the smallest, or with `by_fill`, which makes the fewest new neighbours.
    pub fn greedy(&self, by_fill: bool, noise: &mut dyn FnMut() -> f32, effort: &mut f64) -> Vec<usize> {
        let (mut lists, mut order, mut heap) = (self.lists.clone(), Vec::new(), BinaryHeap::new());
        let (mut scores, mut changed) = (vec![0; lists.len()], self.ranked.clone());
        loop {
            for &node in &changed {
                let list = &lists[node];
                let mut score =
                    if list.len() > MAX_DEGREE { 1e6 } else { list.iter().map(|&other| self.bits[other]).sum::<f32>() };
                #[cfg(not(bitdp_without = "refinements"))]
                if by_fill && list.len() <= MAX_DEGREE {
                    let apart = |a: usize| {
                        list.iter()
                            .filter(|&&b| b < a && lists[a].binary_search(&b).is_err())
                            .map(|&b| self.bits[b])
                            .sum::<f32>()
                    };
                    score = score / 8.0 + list.iter().map(|&a| apart(a) * self.bits[a]).sum::<f32>();
                    *effort += (2 * list.len() * list.len()) as f64;
                }
                *effort += (32 + 4 * list.len().min(MAX_DEGREE)) as f64;
                scores[node] = (64.0 * score * (1.0 + noise())).round() as usize;
                heap.push(Reverse((scores[node], self.ranks[node])));
            }
            let mut waiting =
                std::iter::from_fn(|| heap.pop()).map(|Reverse((score, rank))| (score, self.ranked[rank]));
            let Some((_, node)) = waiting.find(|&(score, node)| score == scores[node]) else { return order };
            (scores[node], changed) = (usize::MAX, std::mem::take(&mut lists[node]));
            order.push(node);
            for &a in &changed {
                let own = lists[a].binary_search(&node).unwrap_or(0);
                lists[a].remove(own);
                for &b in
                    changed.iter().take(if changed.len() > MAX_DEGREE { 0 } else { MAX_DEGREE }).filter(|&&b| b != a)
                {
                    lists[a].binary_search(&b).err().into_iter().for_each(|place| lists[a].insert(place, b));
                }
            }
            changed = sorted_by(&changed, &|node| self.ranks[node] as i64);
        }
    }
}

/// Equals keep their order.
fn sorted_by(nodes: &[usize], key: &dyn Fn(usize) -> i64) -> Vec<usize> {
    let mut keyed: Vec<(i64, usize)> = nodes.iter().enumerate().map(|(place, &node)| (key(node), place)).collect();
    keyed.sort_unstable();
    keyed.iter().map(|own| nodes[own.1]).collect()
}
