//! Looks for a cheap elimination order, for as long as it is told to. Effort is counted and not timed, so that every
//! run finds the same.

use super::elimination::Simulation;
use super::orders::{Neighbours, Random};
use super::structure::{Groups, Hypergraph};

/// Which kind of group is local, and with how many neighbours at most.
const LOCALS: [(bool, usize); 4] = [(true, 2), (false, 2), (true, 64), (false, 8)];
/// An order that costs this many times the best is not improved on.
const OUTCLASSED: f64 = 64.0;

/// The best order of one kind, a frontier or a tree, of one hypergraph.
#[derive(Clone)]
pub struct Candidate {
    pub view: usize,
    pub order: Vec<usize>,
    pub work: f64,
}

pub struct Search {
    pub views: Vec<(Hypergraph, Neighbours)>,
    /// Two for each view, the frontier first.
    candidates: Vec<Candidate>,
    simulation: Simulation,
    random: Random,
    round: usize,
}

impl Search {
    /// Makes the first guesses, and the fewer of them the smaller the problem is.
    pub fn new(groups: &Groups) -> Search {
        let (views, candidates, simulation) = Default::default();
        let (mut search, mut known) =
            (Search { views, candidates, simulation, random: Random(0), round: 0 }, Vec::new());
        for (of_unknowns, most) in LOCALS {
            let locals = groups.locals(of_unknowns, most);
            if known.contains(&locals) || !known.is_empty() && search.is_done() {
                continue;
            }
            let (graph, view) = (groups.hypergraph(&locals), known.len());
            let near = Neighbours::new(&graph);
            search.candidates.resize(2 * view + 2, Candidate { view, order: near.ranked.clone(), work: f64::INFINITY });
            let order = near.greedy(false, 0.0, &mut search.random, &mut search.simulation.effort);
            search.views.push((graph, near));
            search.consider(2 * view + 1, order);
            if !search.is_done() {
                search.sweep(view, 0);
            }
            known.push(locals);
        }
        search
    }

    /// Whether the best order would take less time than the search has.
    fn is_done(&self) -> bool {
        self.best().work < self.simulation.effort
    }

    pub fn best(&self) -> &Candidate {
        self.candidates.iter().fold(&self.candidates[0], |best, own| if own.work < best.work { own } else { best })
    }

    fn consider(&mut self, place: usize, order: Vec<usize>) {
        let Candidate { view, work, .. } = self.candidates[place];
        let own = self.simulation.work(&self.views[view].0, &order, work);
        if own < work {
            self.candidates[place] = Candidate { view, order, work: own };
        }
    }

    /// Tries the frontiers between landmarks, and from each. The first landmark is far from the node of this rank.
    fn sweep(&mut self, view: usize, rank: usize) {
        let Some(&start) = self.views[view].1.ranked.get(rank) else { return };
        let landmarks = self.views[view].1.landmarks(start);
        for (from, to) in (0..16).map(|pair| (&landmarks[pair / 4], &landmarks[pair % 4])) {
            let near = &self.views[view].1;
            let order = match from.iter().position(|&far| far == 0).filter(|_| from == to) {
                Some(start) => near.grown(start, 0.0, &mut self.random),
                None => near.sweep(from, to),
            };
            self.simulation.effort += 16.0 * order.len() as f64;
            self.consider(2 * view, order);
        }
    }

    /// Goes on for about this many looks at a node.
    pub fn improve(&mut self, effort: f64) {
        let end = self.simulation.effort + effort;
        while self.simulation.effort < end {
            let (place, turn) = (self.round % self.candidates.len(), self.round / self.candidates.len());
            let Candidate { view, work, ref order } = self.candidates[place];
            let (count, until) = (order.len(), self.simulation.effort + effort / 8.0);
            (self.round, self.simulation.effort) = (self.round + 1, self.simulation.effort + 16.0 + effort / 1024.0);
            if count < 2 || work > OUTCLASSED * self.best().work && turn > 0 {
                continue;
            } else if turn % 2 == 1 && work.is_finite() {
                self.anneal(place, effort / 4.0);
            }
            while turn % 2 == 0 && self.simulation.effort < until {
                let (near, random) = (&self.views[view].1, &mut self.random);
                let (rank, noise) = (random.below(count), random.share());
                self.simulation.effort += 16.0 * count as f64;
                let order = match (place % 2, random.below(16)) {
                    (0, 0) => {
                        self.sweep(view, rank);
                        continue;
                    }
                    (0, _) => near.grown(near.ranked[rank], 2.0 * noise, random),
                    (_, kind) => near.greedy(kind > 2, noise / 2.0, random, &mut self.simulation.effort),
                };
                self.consider(place, order);
            }
        }
    }

    /// Moves one node at a time, and keeps a worse order ever more rarely.
    fn anneal(&mut self, place: usize, effort: f64) {
        let Candidate { view, mut order, mut work } = self.candidates[place].clone();
        let ((graph, near), random, end) = (&self.views[view], &mut self.random, self.simulation.effort + effort);
        while self.simulation.effort < end {
            let (from, count) = (random.below(order.len()), order.len());
            let (node, reach) = (order[from], 2 << random.below(count.ilog2() as usize + 1));
            let list = &near.lists[node];
            let to = match list.get(random.below(2 * list.len() + 1)) {
                Some(other) => order.iter().position(|own| own == other).unwrap_or(from),
                None => (from + random.below(2 * reach)).saturating_sub(reach).min(count - 1),
            };
            order.remove(from);
            order.insert(to, node);
            let heat = 0.05 * (end - self.simulation.effort) / effort;
            let own = self.simulation.work(graph, &order, work * (1.0 - heat * f64::from(random.share() + 1e-6).ln()));
            if own.is_finite() {
                work = own;
            } else {
                order.remove(to);
                order.insert(from, node);
            }
            if work < self.candidates[place].work {
                self.candidates[place] = Candidate { view, order: order.clone(), work };
            }
        }
    }
}
