//! Looks for a cheap elimination order, for as long as it is told to. Effort is counted and not timed, so that every
//! run finds the same.

use super::elimination::{Elimination, Simulation, MAX_WIDTH};
use super::orders::{Neighbours, Random};
use super::plan::Plan;
use super::structure::{Groups, Hypergraph};
use crate::algebra::Goal;
use crate::base::{error, ErrorKind, Result};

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
            let order = near.greedy(false, &mut || 0.0, &mut search.simulation.effort);
            search.views.push((graph, near));
            search.consider(2 * view + 1, order);
            if !search.is_done() {
                search.sweep(view, 0);
            }
            known.push(locals);
        }
        search
    }

    /// For the tests: any order of a small hypergraph, since all must give one answer.
    #[cfg(not(bitdp_export))]
    pub fn shuffled(groups: &Groups, seed: usize) -> Option<Search> {
        let (of_unknowns, most) = LOCALS[seed % LOCALS.len()];
        let graph = Some(groups.hypergraph(&groups.locals(of_unknowns, most)))
            .filter(|graph| graph.nodes.len() + graph.items.len() <= 48)?;
        let (near, mut random) = (Neighbours::new(&graph), Random((seed * graph.items.len()) as u64));
        let mut order = near.ranked.clone();
        (1..order.len()).for_each(|place| order.swap(place, random.below(place + 1)));
        let (mut simulation, view) = (Simulation::default(), 0);
        let best = Candidate { view, work: simulation.work(&graph, &order, f64::INFINITY), order };
        Some(Search { views: vec![(graph, near)], candidates: vec![best; 2], simulation, random, round: 0 })
    }

    /// Whether the best order would take less time than the search has.
    fn is_done(&self) -> bool {
        self.best().work < self.simulation.effort
    }

    pub fn best(&self) -> &Candidate {
        self.candidates.iter().fold(&self.candidates[0], |best, own| if own.work < best.work { own } else { best })
    }

    pub fn best_steps(&self) -> Vec<Elimination> {
        let (best, mut simulation) = (self.best(), Simulation::default());
        simulation.work(&self.views[best.view].0, &best.order, f64::INFINITY);
        simulation.steps
    }

    pub fn best_plan(&self, groups: &Groups, goal: Goal) -> Result<(Plan, Vec<Elimination>)> {
        let (best, steps) = (self.best(), self.best_steps());
        if best.work.is_infinite() {
            return Err(error(
                ErrorKind::Memory,
                format!("this is too wide: every order found has a width over {}", { MAX_WIDTH }),
            ));
        }
        Ok((Plan::new(groups, &self.views[best.view].0, &best.order, &steps, goal), steps))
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
                #[cfg(not(bitdp_without = "refinements"))]
                Some(start) => near.grown(start, 0.0, &mut self.random),
                _ => near.sweep(from, to),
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
                    (_, kind) => {
                        near.greedy(kind > 2, &mut || noise / 2.0 * random.share(), &mut self.simulation.effort)
                    }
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
