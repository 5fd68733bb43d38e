//! The plan of an aggregate, and the reasons for it.

use super::Choice;
use crate::analyse::growth::{one_way_mask, others_are_small};
use crate::analyse::labels::{Labels, labels};
use crate::analyse::listing::{Listing, listing};
use crate::analyse::local::{self, Rule, Sweep};
use crate::analyse::normal::Normaliser;
use crate::analyse::recurrence::{Tabled, tabled};
use crate::analyse::stages::MAX_NODES;
use crate::analyse::steps::{periods, step_reads};
use crate::analyse::trace::{TracedMoves, traced_moves};
use crate::analyse::{Obstacle, Proved};
use crate::ir::{Declared, Expr, Goal, Move, Op, Paths, Shape, Spec, VarId};

/// A declared bound on `steps` past this is taken to mean that they are meant to be many.
const HUGE_STEPS: i64 = 1 << 32;

#[derive(Debug)]
pub(crate) struct Transfer {
    /// What the moves read of the step.
    pub step_reads: Vec<Expr>,
    pub labels: Option<Labels>,
    /// Numbers after whose product the moves repeat.
    pub periods: Option<Vec<Expr>>,
    /// Whether the steps repeat, and may be far too many to take one by one.
    pub huge: bool,
}

#[derive(Debug)]
pub(crate) struct Lattice {
    /// The number of the part that only grows or only shrinks.
    pub part: usize,
    pub listing: Option<Listing>,
    pub packed: bool,
}

#[derive(Debug)]
pub(crate) enum PathPlan {
    /// With the plan for the inputs that a sweep does not take.
    Sweep(Box<Sweep>, Transfer),
    Transfer(Transfer),
    Lattice(Box<Lattice>),
    Sparse,
}

/// The two plans that need no proof about the problem. A sweep goes without them.
#[derive(Debug)]
pub(crate) struct General {
    pub tabled: Proved<Tabled>,
    pub traced: Proved<TracedMoves>,
}

/// `is_pruned` says that a loop of some move skips most of its turns, which a trace would take.
pub(super) fn general(paths: &Paths, is_pruned: bool, spec: &mut Spec) -> General {
    // A trace unrolls loops anyway, and needs room for what a table adds.
    let is_short =
        |own: &Paths| own.transitions.iter().flat_map(Move::exprs).map(Expr::size).sum::<usize>() <= MAX_NODES / 4;
    let unrolled = Normaliser::new(spec).paths(paths).ok().filter(is_short);
    let normal = unrolled.map_or_else(|| Normaliser::keeping_loops(spec).paths(paths), Ok);
    let tabled = normal.clone().and_then(|normal| tabled(&normal, spec));
    let traced = match is_pruned {
        true => crate::analyse::obstacle(paths.span, "its loops skip bindings, which differ from state to state"),
        false => normal.and_then(|normal| traced_moves(&normal, spec)),
    };
    General { tabled, traced }
}

impl General {
    /// Each plan, with what it does or else what stands in its way.
    pub(super) fn choices(&self, spec: &Spec) -> [Choice<Option<String>>; 2] {
        let tabled = self.tabled.as_ref().map(|Tabled { table, staged, .. }| {
            let filled =
                super::tables::filled(staged, &|axis| &spec.var(spec.tables[*table].parameters[axis].var).name);
            format!("where it is quicker, all states make {filled}")
        });
        let traced = self
            .traced
            .as_ref()
            .map(|_| "a search finds the moves of many states at once, in vector lanes".to_string());
        let lanes = self.tabled.as_ref().ok().and_then(|tabled| tabled.staged.traced[0].as_ref().err().cloned());
        [("table", tabled, lanes), ("searched in vector lanes", traced, None)].map(|(name, outcome, lanes)| Choice {
            missed: outcome
                .as_ref()
                .err()
                .map(|&obstacle| (name, obstacle.clone()))
                .or(lanes.map(|obstacle| ("a table in vector lanes", obstacle))),
            plan: outcome.ok(),
        })
    }
}

pub(super) fn for_paths(paths: &Paths, spec: &mut Spec) -> Choice<PathPlan> {
    let normal = Normaliser::new(spec).paths(paths);
    let mask = normal.as_ref().map_err(Obstacle::clone).and_then(one_way_mask);
    if let Some(steps) = &paths.steps {
        let step_reads = step_reads(normal.as_ref().unwrap_or(paths), spec);
        let periods = periods(normal.as_ref().unwrap_or(paths), spec);
        let huge = periods.is_some() && may_be_huge(steps, spec);
        let transfer = Transfer { huge, step_reads, periods, labels: labels(paths, spec) };
        match normal.clone().and_then(|normal| local::sweep(&normal, spec)) {
            Ok(sweep) => return Choice { plan: PathPlan::Sweep(sweep.into(), transfer), missed: None },
            Err(obstacle) if mask.is_err() || transfer.huge => {
                return Choice { plan: PathPlan::Transfer(transfer), missed: Some(("sweep", obstacle)) };
            }
            Err(_) => {}
        }
    }
    let dense = normal.and_then(|normal| lattice(&normal, mask?, spec));
    dense.unwrap_or_else(|obstacle| Choice { plan: PathPlan::Sparse, missed: Some(("lattice", obstacle)) })
}

fn lattice(paths: &Paths, part: usize, spec: &mut Spec) -> Proved<Choice<PathPlan>> {
    others_are_small(paths, part, spec)?;
    let choice =
        |listing, packed, missed| Choice { plan: PathPlan::Lattice(Lattice { part, listing, packed }.into()), missed };
    let truths =
        matches!(paths.goal, Goal::Game | Goal::Grundy | Goal::Any) && paths.parts.len() == 1 && paths.steps.is_none();
    let missed = match truths.then(|| listing(paths, part, true, spec)) {
        Some(Ok(listed)) => return Ok(choice(Some(listed), true, None)),
        packed => packed.and_then(Result::err).map(|obstacle| ("packed", obstacle)),
    };
    Ok(match listing(paths, part, false, spec) {
        Ok(listed) => choice(Some(listed), false, missed),
        Err(obstacle) => choice(None, false, missed.or(Some(("in vector lanes", obstacle)))),
    })
}

fn may_be_huge(steps: &Expr, spec: &Spec) -> bool {
    let is_huge = |bound: &Expr| match (&bound.op, &bound.args[..]) {
        (Op::Pow, [base, exponent]) => (spec.constant(base).zip(spec.constant(exponent)))
            .is_some_and(|(base, exponent)| (base as f64).powf(exponent as f64) > HUGE_STEPS as f64),
        // A range with no end says nothing of its size.
        (op, _) => {
            matches!(op, Op::Big(_))
                || spec.constant(bound).is_some_and(|bound| (HUGE_STEPS..i64::MAX).contains(&bound))
        }
    };
    let mut inputs = spec.inputs().filter(|input| steps.uses(&|var| var == input.var));
    let is_unbounded = |input: &Declared| match &input.shape {
        Shape::Int(bounds) | Shape::Big(Some(bounds)) => bounds[1].find(&is_huge).is_some(),
        other => matches!(other, Shape::Big(None)),
    };
    steps.find(&is_huge).is_some() || inputs.any(is_unbounded)
}

impl PathPlan {
    pub(super) fn name(&self) -> &'static str {
        match self {
            PathPlan::Sweep(_, transfer) | PathPlan::Transfer(transfer) if transfer.huge => "power",
            PathPlan::Sweep(..) => "sweep",
            PathPlan::Transfer(_) => "transfer",
            PathPlan::Lattice(lattice) if lattice.packed => "packed",
            PathPlan::Lattice(_) => "lattice",
            PathPlan::Sparse => "sparse",
        }
    }

    pub(super) fn reasons(&self, spec: &Spec) -> Vec<String> {
        const POWER: &str = "the steps repeat, so many are taken at once, by a linear recurrence or by squaring";
        match self {
            PathPlan::Sweep(sweep, transfer) if transfer.huge => {
                [vec![POWER.into(), "an input with few steps is swept:".into()], sweep_reasons(sweep, spec)].concat()
            }
            PathPlan::Sweep(sweep, _) => sweep_reasons(sweep, spec),
            PathPlan::Transfer(transfer) if transfer.huge => {
                vec![POWER.into(), "an input with few steps takes them one by one".into()]
            }
            PathPlan::Transfer(_) => {
                vec!["each state's moves are found once for each kind of step, and a step is a sparse product".into()]
            }
            PathPlan::Lattice(lattice) => lattice_reasons(lattice, spec),
            PathPlan::Sparse => vec!["only the reachable states, in a hash table".into()],
        }
    }
}

fn lattice_reasons(lattice: &Lattice, spec: &Spec) -> Vec<String> {
    let mask = names(spec.paths().map(|paths| paths.parts[lattice.part].var).into_iter(), spec);
    let how = match &lattice.listing {
        Some(_) if lattice.packed => {
            "its conditions are patterns or sums of cells, and its values truths: one bit for each position"
        }
        Some(_) => "its moves are listed once for all masks, and run in vector lanes",
        None => "its moves cannot be listed for all masks at once",
    };
    vec![
        format!("each cell of `{mask}` changes at most once, so a dense table is filled in order"),
        how.into(),
        "an input with few reachable states, or on which a cell can change back, goes to sparse".into(),
    ]
}

fn names(vars: impl Iterator<Item = VarId>, spec: &Spec) -> String {
    vars.map(|var| spec.var(var).name.as_str()).collect::<Vec<_>>().join(", ")
}

fn sweep_reasons(sweep: &Sweep, spec: &Spec) -> Vec<String> {
    let size = |rule: &Rule| {
        format!("a move's automaton: {} states, {} edges", rule.automaton.ends.len(), rule.automaton.edges.len())
    };
    let mut reasons = vec![
        "every condition is local, so a step is taken one column at a time".into(),
        format!("rows: {}", names(sweep.frame.rows.iter().map(|row| row.var), spec)),
    ];
    let counters = sweep.frame.counters.iter().map(|counter| counter.var);
    reasons.extend((counters.len() > 0).then(|| format!("counters: {}", names(counters, spec))));
    reasons.extend(sweep.moves.iter().map(size));
    reasons
}
