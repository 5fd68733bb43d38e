//! What a program costs, for the choice of an engine and of threads.

use super::calls::Area;
use super::graph::Kind;
use super::loads::HOST;
use super::op::Op;
use super::patterns::Form;
use super::program::{Program, Step, Worker};

impl Program<'_> {
    /// About how many operations a block of this many lanes takes at most.
    pub fn work(&self, lanes: usize) -> f64 {
        self.work_of(self.steps.iter(), lanes)
    }

    /// How many of its gathers read the host's cells further apart than this.
    pub(crate) fn far_reads(&self, distance: usize) -> usize {
        let is_gather =
            |step: &&Step| matches!((step.kind, step.pattern), (Kind::Load(own), None) if own.source == HOST);
        let is_far = |step: &&Step| step.bounds[0].high.abs_diff(step.bounds[0].low) > distance as u64;
        self.steps.iter().filter(is_gather).filter(is_far).count()
    }

    /// About how many operations its trace has taken.
    pub(crate) fn work_to_make(&self) -> f64 {
        let fixed = self.nodes.iter().filter(|node| matches!(node.kind, Kind::Fixed(_))).count();
        3e5 + 1500.0 * self.nodes.len() as f64 + (fixed + 12 * self.fixed.patterns.len()) as f64 * self.lanes() as f64
    }

    /// `work`, of the block that has these parameters.
    pub(crate) fn work_at(&self, parameters: &[i64], lanes: usize, worker: &mut Worker) -> f64 {
        self.decide(parameters, worker);
        let mut is_needed = vec![false; self.steps.len()];
        let needed = worker.left.iter().rev().filter_map(|&number| {
            let step = Some(&self.steps[number]).filter(|step| is_needed[number] || step.kind.is_root())?;
            worker.conditions.firsts[number].is_none().then_some(())?;
            let made = step.args.iter().map(|&arg| worker.values[arg as usize]).filter(|arg| arg.0 == Area::Register);
            made.for_each(|arg| is_needed[arg.1 as usize] = true);
            Some(step)
        });
        self.work_of(needed, lanes)
    }

    fn work_of<'s>(&self, steps: impl Iterator<Item = &'s Step>, lanes: usize) -> f64 {
        let each = |step: &Step| match (step.kind, step.pattern.map(|pattern| &self.fixed.patterns[pattern].form)) {
            (Kind::Load(_), Some(Form::Consecutive(_))) | (Kind::Store(_) | Kind::Append { .. }, _) => 4.0,
            (Kind::Load(_), Some(Form::Windows { windows, .. })) => {
                7.0 * (windows.len() * self.turn) as f64 / self.lanes() as f64
            }
            (Kind::Load(_), None) if step.bounds[0].high.abs_diff(step.bounds[0].low) < 128 => 6.0,
            (Kind::Load(_), None) => 4.0 * self.turn as f64,
            (Kind::Compute(Op::Div | Op::MulMod | Op::RealDiv), _) => self.turn as f64,
            _ => 1.0,
        };
        let turns = lanes as f64 / self.turn as f64 * if self.is_native { 1.0 } else { 5.0 };
        500.0
            + 6.0 * self.scalars.len() as f64
            + 12.0 * self.steps.len() as f64
            + steps.map(|step| 60.0 + turns * each(step)).sum::<f64>()
    }

    pub(super) fn lanes(&self) -> usize {
        self.strips.iter().map(|strip| strip.lanes.len()).sum()
    }
}
