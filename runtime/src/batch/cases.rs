//! Reads whose place differs from lane to lane only by a few conditions, as with a flag in the state. Each case has a
//! place that is known while tracing, and a read of each is quicker than one gather.

use super::graph::{Class, Graph, Id, Kind, Node, ONE, ZERO};
use super::op::Op;

/// The most conditions of one place, and the most operations between it and them.
const MAX_CONDITIONS: usize = 2;
const MAX_DEPTH: u32 = 12;
/// Fewer cells than this are read by permutations anyway.
const NEAR: u64 = 128;

impl Graph<'_> {
    /// Adds the mixed conditions that a value is made of, unless it reads anything else that is mixed.
    fn conditions(&self, id: Id, depth: u32, found: &mut Vec<Id>) -> Option<()> {
        match self.nodes[id] {
            Node { class: Class::Scalar | Class::Fixed, .. } => Some(()),
            Node { kind: Kind::Same(_) | Kind::Resize, args, .. } => self.conditions(args[0], depth, found),
            Node { bounds, .. } if bounds.is_within(0, 1) => {
                found.extend((!found.contains(&id)).then_some(id));
                (found.len() <= MAX_CONDITIONS).then_some(())
            }
            Node { kind: Kind::Compute(op), args, .. } if depth > 0 && !op.is_real() => {
                args.into_iter().try_for_each(|arg| self.conditions(arg, depth - 1, found))
            }
            _ => None,
        }
    }

    /// A value in the lanes in which one of its `conditions` has a given value. `None` if that might overflow.
    fn given(&mut self, id: Id, case: [Id; 2]) -> Option<Id> {
        match self.nodes[id] {
            _ if id == case[0] => Some(case[1]),
            Node { class: Class::Scalar | Class::Fixed, .. } => Some(id),
            Node { kind: Kind::Same(bounds), args, .. } => {
                self.given(args[0], case).map(|own| self.assume(own, bounds))
            }
            Node { kind: Kind::Resize, args, .. } => self.given(args[0], case),
            Node { bounds, .. } if bounds.is_within(0, 1) => Some(id),
            Node { kind: Kind::Compute(op), args: [a, b, c], .. } => {
                let [a, b, c] = [self.given(a, case)?, self.given(b, case)?, self.given(c, case)?];
                match op {
                    Op::Select => Some(self.select(a, b, c)),
                    Op::AddIf => self.fits(Op::Add, b, c).then(|| self.add_if(b, a, c)),
                    _ if op.has_third() => Some(self.compute3(op, [a, b, c])),
                    _ => self.fits(op, a, b).then(|| self.apply(op, a, b)),
                }
            }
            _ => None,
        }
    }

    fn cases_within(&mut self, place: Id, most: usize) -> Option<(Id, [Id; 2])> {
        let mut found = Vec::new();
        self.conditions(place, MAX_DEPTH, &mut found).filter(|()| most > 0)?;
        let condition = *found.first()?;
        let places = [self.given(place, [condition, ONE])?, self.given(place, [condition, ZERO])?];
        let mut is_known =
            |place| self.parts(Op::Add, place)[2] == ZERO || self.cases_within(place, most - 1).is_some();
        (is_known(places[0]) && is_known(places[1])).then_some((condition, places))
    }

    /// A condition, and the place where it holds and where it does not.
    pub(super) fn cases(&mut self, place: Id) -> Option<(Id, [Id; 2])> {
        let [_, fixed, mixed] = self.parts(Op::Add, place);
        let span = |id| self.bounds(id).high.abs_diff(self.bounds(id).low);
        (mixed != ZERO && span(fixed).saturating_add(span(mixed)) >= NEAR && self.has_room(true)).then_some(())?;
        self.cases_within(place, MAX_CONDITIONS)
    }
}
