//! Looks for a cheap elimination order, for as long as it is told to. Effort is counted and not timed, so that every
//! run finds the same.

use super::elimination::{Elimination, Simulation, MAX_WIDTH};
use super::groups::Groups;
use super::hypergraph::Hypergraph;
use super::orders::{Neighbours, Random};
use super::plan::Plan;
use crate::algebra::Goal;
use crate::base::{error, ErrorKind, Result};

/// Which kind of group is local, and with how many neighbours at most.
const LOCALS: [(bool, usize); 4] = [(true, 2), (false, 2), (true, 64), (false, 8)];
/// An order that costs this many times the best is not improved on.
const OUTCLASSED: f64 = 64.0;
/// And one that costs this many times is not tried.
const FAR_BEHIND: f64 = 1e5;

/// Each hypergraph has so many kinds of order: a frontier, a tree, and one by rows or columns, which is never changed.
const KINDS: usize = 3;

/// The best order of one kind.
#[derive(Clone)]
pub struct Candidate {
    pub kind: usize,
    pub order: Vec<usize>,
    pub work: f64,
}

impl Candidate {
    /// Whether they are orders of one hypergraph.
    pub fn is_like(&self, other: &Candidate) -> bool {
        self.kind / KINDS == other.kind / KINDS
    }
}

pub struct Search {
    pub views: Vec<(Hypergraph, Neighbours)>,

    candidates: Vec<Candidate>,
    simulation: Simulation,
    random: Random,
    round: usize,
    /// The effort that it has been allowed so far. One guess may take more than a review gives.
    allowed: f64,
}

impl Search {
    /// Makes the first guesses, and the fewer of them the smaller the problem is.
    pub fn new(groups: &Groups) -> Search {
        let (views, candidates, simulation) = Default::default();
        let (mut search, mut known) =
            (Search { views, candidates, simulation, random: Random(0), round: 0, allowed: 0.0 }, Vec::new());
        for (of_unknowns, most) in LOCALS {
            let locals = groups.locals(of_unknowns, most);
            if known.contains(&locals) || !known.is_empty() && search.is_done() {
                continue;
            }
            let (graph, view) = (groups.hypergraph(&locals), known.len());
            let near = Neighbours::new(&graph);
            search.candidates.extend((KINDS * view..).take(KINDS).map(|kind| Candidate {
                kind,
                order: near.ranked.clone(),
                work: f64::INFINITY,
            }));
            let order = near.greedy(false, &mut || 0.0, &mut search.simulation.effort);
            search.views.push((graph, near));
            search.consider(KINDS * view + 1, order);
            #[cfg(not(bitdp_without = "refinements"))]
            for turned in [false, true] {
                groups
                    .by_cells(&search.views[view].0, turned)
                    .into_iter()
                    .for_each(|order| search.consider(KINDS * view + 2, order));
            }
            if !search.is_done()
                && search.candidates[KINDS * view..].iter().any(|own| own.work < FAR_BEHIND * search.best().work)
            {
                search.sweep(view, 0);
            }
            known.push(locals);
        }
        search
    }

    /// For the tests: any order of a small hypergraph, since all must give one answer.
    pub fn shuffled(groups: &Groups, seed: usize) -> Option<Search> {
        let (of_unknowns, most) = LOCALS[seed % LOCALS.len()];
        let graph = Some(groups.hypergraph(&groups.locals(of_unknowns, most)))
            .filter(|graph| graph.nodes.len() + graph.items.len() <= 48)?;
        let (near, mut random) = (Neighbours::new(&graph), Random((seed * graph.items.len()) as u64));
        let mut order = near.ranked.clone();
        (1..order.len()).for_each(|place| order.swap(place, random.below(place + 1)));
        let mut simulation = Simulation::default();
        let best = Candidate { kind: 0, work: simulation.work(&graph, &order, f64::INFINITY), order };
        Some(Search { views: vec![(graph, near)], candidates: vec![best], simulation, random, round: 0, allowed: 0.0 })
    }

    /// Whether the best order would take less time than the search has.
    fn is_done(&self) -> bool {
        self.best().work < self.simulation.effort
    }

    pub fn best(&self) -> &Candidate {
        self.candidates.iter().fold(&self.candidates[0], |best, own| if own.work < best.work { own } else { best })
    }

    pub fn of_kind(&self, kind: usize) -> &Candidate {
        &self.candidates[kind]
    }

    /// The candidates that differ from each other and from this one. First come the best of each hypergraph and those by
    /// rows, whose estimates say least about each other.
    pub fn rivals(&self, own: Option<&Candidate>) -> Vec<Candidate> {
        let (mut sorted, mut rivals) = (Vec::from_iter(&self.candidates), Vec::from_iter(own.cloned()));
        sorted.sort_by(|a, b| a.work.total_cmp(&b.work));
        let least = sorted[0].work;
        for is_first in [true, false] {
            for one in sorted.iter().filter(|one| one.work < FAR_BEHIND * least) {
                let mut alike = rivals.iter().filter(|other: &&Candidate| other.is_like(one));
                let is_wanted = !is_first || one.kind % KINDS == 2 || alike.clone().next().is_none();
                if is_wanted && alike.all(|other| (other.work / one.work - 1.0).abs() > 0.02) {
                    rivals.push((*one).clone());
                }
            }
        }
        rivals.split_off(own.iter().count())
    }

    pub fn steps_of(&self, candidate: &Candidate) -> Vec<Elimination> {
        let mut simulation = Simulation::default();
        simulation.work(&self.views[candidate.kind / KINDS].0, &candidate.order, f64::INFINITY);
        simulation.steps
    }

    pub fn plan(
        &self,
        candidate: &Candidate,
        groups: &Groups,
        goal: Goal,
        for_arrays: bool,
    ) -> Result<(Plan, Vec<Elimination>)> {
        if candidate.work.is_infinite() {
            return Err(error(
                ErrorKind::Memory,
                format!("this is too wide: every order found has a width over {}", { MAX_WIDTH }),
            ));
        }
        let (graph, steps) = (&self.views[candidate.kind / KINDS].0, self.steps_of(candidate));
        Ok((Plan::new(groups, graph, (&candidate.order, &steps), goal, for_arrays), steps))
    }

    fn consider(&mut self, kind: usize, order: Vec<usize>) {
        let work = self.simulation.work(&self.views[kind / KINDS].0, &order, self.candidates[kind].work);
        if work < self.candidates[kind].work {
            self.candidates[kind] = Candidate { kind, order, work };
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
                _ => near.sweep(from, to, &landmarks[2]),
            };
            self.simulation.effort += 16.0 * order.len() as f64;
            #[cfg(not(bitdp_without = "refinements"))]
            if std::ptr::eq(from, &landmarks[0]) && std::ptr::eq(to, &landmarks[1]) {
                let mut smoothed = near.smoothed(order.clone());
                self.simulation.effort += 200.0 * order.len() as f64;
                self.consider(KINDS * view, smoothed.clone());
                // A hub stays last.
                let hubs = smoothed.iter().rev().take_while(|&&node| from[node] == super::orders::FAR).count();
                smoothed[..order.len() - hubs].reverse();
                self.consider(KINDS * view, smoothed);
            }
            self.consider(KINDS * view, order);
        }
    }

    /// Goes on for about this many looks at a node. The kind in use has done well, whatever its estimate.
    pub fn improve(&mut self, effort: f64, in_use: usize) {
        self.allowed += effort;
        while self.simulation.effort < self.allowed {
            let (place, turn) = (self.round % self.candidates.len(), self.round / self.candidates.len());
            let (Candidate { work, order, .. }, view) = (&self.candidates[place], place / KINDS);
            let is_outclassed = *work > OUTCLASSED * self.best().work && view != in_use / KINDS;
            let is_finite = work.is_finite();
            let (count, until) = (order.len(), self.simulation.effort + effort / 8.0);
            (self.round, self.simulation.effort) = (self.round + 1, self.simulation.effort + 16.0 + effort / 1024.0);
            if count < 2 || place % KINDS == 2 || is_outclassed && turn > 0 {
                continue;
            } else if turn % 2 == 1 && is_finite {
                self.anneal(place, effort / 4.0);
            }
            while turn % 2 == 0 && self.simulation.effort < until {
                let (near, random) = (&self.views[view].1, &mut self.random);
                let (rank, noise) = (random.below(count), random.share());
                self.simulation.effort += 16.0 * count as f64;
                let order = match (place % KINDS, random.below(16)) {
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
        let Candidate { kind, mut order, mut work } = self.candidates[place].clone();
        let ((graph, near), random, end) =
            (&self.views[kind / KINDS], &mut self.random, self.simulation.effort + effort);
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
                self.candidates[place] = Candidate { kind, order: order.clone(), work };
            }
        }
    }
}
