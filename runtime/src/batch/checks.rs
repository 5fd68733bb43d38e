//! The nodes that stop a block. The turns of a loop often check one value, each in its own lanes, and share a node.

use super::graph::{Class, Graph, Id, Kind, ONE, ZERO};
use super::loads::covers;
use super::op::Op;
use super::Bounds;
use crate::base::Map;

/// How many of a value's earlier checks are looked through for one that covers a new one.
const MAX_COMPARED: usize = 64;

/// A kind of check, and the value that it is made of.
type Check = (Kind, Id);

#[derive(Default)]
pub(super) struct Checks {
    /// The conditions of the first times that a check was asked for, and its place among those that wait.
    earlier: Map<Check, (Vec<Vec<Id>>, usize)>,
    /// Each has the lanes that it is wanted in, by class.
    waiting: Vec<(Check, [Id; 3])>,
}

impl Graph<'_> {
    pub fn fail_where(&mut self, condition: Id, on: Id) {
        let on = self.without_faults(on);
        let failing = self.both(on, condition);
        self.risks += usize::from(condition != ZERO);
        if failing != ZERO {
            self.root(Kind::Check { low: 0, high: 0, is_guess: false }, [ONE, failing], false);
        }
    }

    /// The value, once it is checked in the lanes that are on. Bounds that are only a guess stop a block in another way.
    pub fn check(&mut self, id: Id, [low, high]: [i64; 2], on: Id, is_guess: bool) -> Id {
        if self.bounds(id).is_within(low, high) {
            return id;
        } else if self.class(id) != Class::Fixed && self.value(id).is_none() || is_guess {
            let on = self.without_faults(on);
            self.check_once(Kind::Check { low, high, is_guess }, id, on);
        } else {
            let outside = self.outside(id, [low, high]);
            self.fail_where(outside, on);
        }
        self.assume(id, Bounds::new(low, high.max(low)))
    }

    fn check_once(&mut self, kind: Kind, id: Id, on: Id) {
        self.risks += 1;
        // Lanes that follow from the data would have to stay in registers while their check waits.
        let (own, may_wait) = (self.loads.conditions(on), self.parts(Op::And, on)[Class::Mixed as usize] == ONE);
        let Checks { earlier, waiting } = &mut self.checks;
        let (scopes, place) = earlier.entry((kind, id)).or_default();
        if scopes.iter().any(|scope| covers(scope, &own)) {
            return;
        }
        scopes.extend((scopes.len() < MAX_COMPARED).then_some(own));
        if scopes.len() == 1 || !may_wait {
            return self.root(kind, [id, on], !self.bounds(id).is_narrow());
        } else if waiting.get(*place).map(|check| check.0) != Some((kind, id)) {
            *place = waiting.len();
            waiting.push(((kind, id), [ZERO; 3]));
        }
        let (place, class) = (*place, self.class(on) as usize);
        self.checks.waiting[place].1[class] = self.compute(Op::Or, self.checks.waiting[place].1[class], on);
    }

    /// Makes the checks that wait. This comes before any result.
    pub(super) fn settle_checks(&mut self) {
        for ((kind, id), lanes) in std::mem::take(&mut self.checks.waiting) {
            let on = lanes.into_iter().fold(ZERO, |all, own| self.compute(Op::Or, all, own));
            self.root(kind, [id, on], !self.bounds(id).is_narrow());
        }
    }
}
