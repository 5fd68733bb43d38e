//! Keeps sums and conjunctions apart by class. A mask is its block's cells plus its lane's, so a sum over its cells is
//! one scalar plus one fixed vector, and a test of one cell either skips a whole block or costs nothing.

use super::graph::{Class, Graph, Id, Kind, ONE, ZERO};
use super::op::Op;
use super::Bounds;

impl Graph<'_> {
    /// The scalar, the fixed and the mixed part of a sum or of a conjunction.
    pub(super) fn parts(&self, joint: Op, id: Id) -> [Id; 3] {
        let mut parts = [if joint == Op::And { ONE } else { ZERO }; 3];
        parts[self.class(id) as usize] = id;
        self.nodes[id].parts.filter(|own| own.0 == joint).map_or(parts, |own| own.1)
    }

    /// A condition that stands for `on` within the `outer` lanes, if it and a value can be of one class that is not mixed.
    pub(super) fn alike(&self, on: Id, outer: Id, value: Id) -> Option<(Class, Id)> {
        let [own, outer] = [on, outer].map(|id| self.parts(Op::And, id));
        let serves = |class: Class| {
            (self.class(value) == class || self.value(value).is_some())
                && (0..3).all(|part| part == class as usize || own[part] == outer[part] || own[part] == ONE)
        };
        [Class::Scalar, Class::Fixed].into_iter().find(|&class| serves(class)).map(|class| (class, own[class as usize]))
    }

    fn join(&mut self, joint: Op, parts: [Id; 3]) -> Id {
        let known = self.compute(joint, parts[0], parts[1]);
        let whole = self.compute(joint, known, parts[2]);
        let node = &mut self.nodes[whole];
        if node.kind == Kind::Compute(joint) && node.class == Class::Mixed && !parts.contains(&whole) {
            node.parts.get_or_insert((joint, parts));
        }
        whole
    }

    fn by_parts(&mut self, joint: Op, op: Op, a: [Id; 3], b: [Id; 3]) -> Id {
        let parts = [0, 1, 2].map(|part| self.compute(op, a[part], b[part]));
        self.join(joint, parts)
    }

    pub fn fits(&self, op: Op, a: Id, b: Id) -> bool {
        Bounds::of(op, [a, b, b].map(|id| self.bounds(id))).is_some()
    }

    /// The parts of two values, if no bit is scalar in one and fixed in one.
    fn by_bits(&mut self, both: [Id; 2]) -> Option<[[Id; 3]; 2]> {
        let parts = both.map(|id| self.parts(Op::Add, id));
        let lanes = self.bounds(parts[0][1]).ones | self.bounds(parts[1][1]).ones;
        let is_split = lanes > 0 && both.iter().any(|&id| self.class(id) != Class::Fixed && self.value(id).is_none());
        let mut split = |[scalar, fixed, mixed]: [Id; 3]| match self.value(scalar) {
            _ if !is_split || mixed != ZERO => None,
            Some(value) if fixed == ZERO => Some([self.constant(value & !lanes), self.constant(value & lanes), ZERO]),
            _ => (self.bounds(scalar).ones & lanes == 0).then_some([scalar, fixed, ZERO]),
        };
        Some([split(parts[0])?, split(parts[1])?])
    }

    /// `compute`, by parts where that gives the same. The result must not overflow.
    pub fn apply(&mut self, op: Op, a: Id, b: Id) -> Id {
        if self.class(a) == Class::Scalar && self.class(b) == Class::Scalar {
            return self.compute(op, a, b);
        }
        let (a, b) = if op == Op::Mul && self.value(a).is_some() { (b, a) } else { (a, b) };
        let is_bitwise = matches!(op, Op::And | Op::Or | Op::Xor | Op::Shl | Op::Shr);
        let meets_lanes = [a, b].iter().any(|&id| matches!(self.parts(Op::Add, id), [_, fixed, ZERO] if fixed != ZERO));
        let [a, b] = [a, b].map(|id| if is_bitwise && meets_lanes { self.pinned(id) } else { id });
        let by_constant = self.value(b).is_some();
        match op {
            // The other operand stays whole, so that it is computed once for all the loads that it is added to.
            Op::Add if self.is_loaded(a) || self.is_loaded(b) => self.compute(op, a, b),
            Op::Add | Op::Sub => self.by_parts(Op::Add, op, self.parts(Op::Add, a), self.parts(Op::Add, b)),
            Op::Mul | Op::Shl if by_constant => self.by_parts(Op::Add, op, self.parts(Op::Add, a), [b; 3]),
            Op::Shr | Op::Popcount if by_constant => match self.by_bits([a, ZERO]) {
                Some([a, _]) => self.by_parts(Op::Add, op, a, [b; 3]),
                None => self.compute(op, a, b),
            },
            Op::Lt | Op::Le => self.compare(op, a, b),
            Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne => match (self.by_bits([a, b]), op) {
                (Some([a, b]), Op::Eq) => self.by_parts(Op::And, op, a, b),
                (Some([a, b]), Op::Ne) => {
                    let [scalar, fixed] = [0, 1].map(|part| self.compute(op, a[part], b[part]));
                    self.compute(Op::Or, scalar, fixed)
                }
                (Some([a, b]), _) => self.by_parts(Op::Add, op, a, b),
                (None, Op::Eq | Op::Ne) => self.compare(op, a, b),
                (None, _) => self.compute(op, a, b),
            },
            _ => self.compute(op, a, b),
        }
    }

    /// Moves a scalar part to the side that is scalar, where a block may decide the comparison for all its lanes.
    fn compare(&mut self, op: Op, a: Id, b: Id) -> Id {
        let (mut sides, own) = ([a, b], usize::from(self.class(a) == Class::Scalar));
        let [scalar, fixed, mixed] = self.parts(Op::Add, sides[own]);
        if self.class(sides[1 - own]) == Class::Scalar
            && self.fits(Op::Sub, sides[1 - own], scalar)
            && self.fits(Op::Add, fixed, mixed)
        {
            let rest = self.compute(Op::Add, fixed, mixed);
            if self.fits(Op::Add, scalar, rest) {
                (sides[own], sides[1 - own]) = (rest, self.compute(Op::Sub, sides[1 - own], scalar));
            }
        }
        self.compute(op, sides[0], sides[1])
    }

    pub fn both(&mut self, a: Id, b: Id) -> Id {
        let [a, b] = [a, b].map(|id| self.settled(id));
        if a == ZERO || b == ZERO {
            return ZERO;
        } else if self.lanes_of_found(b) == Some(a) {
            return b;
        }
        self.by_parts(Op::And, Op::And, self.parts(Op::And, a), self.parts(Op::And, b))
    }

    pub fn not(&mut self, condition: Id) -> Id {
        let [a, b, _] = self.nodes[condition].args;
        match self.nodes[condition].kind {
            Kind::Compute(Op::Xor) if b == ONE && self.bounds(a).is_within(0, 1) => a,
            // Machine code can then tell that the two are opposites.
            _ if self.class(condition) == Class::Mixed => self.compute(Op::Xor, condition, ONE),
            Kind::Compute(Op::Eq) => self.compute(Op::Ne, a, b),
            Kind::Compute(Op::Ne) => self.compute(Op::Eq, a, b),
            Kind::Compute(Op::Lt) => self.compute(Op::Le, b, a),
            Kind::Compute(Op::Le) => self.compute(Op::Lt, b, a),
            _ => self.compute(Op::Xor, condition, ONE),
        }
    }

    pub fn select(&mut self, condition: Id, then: Id, otherwise: Id) -> Id {
        let condition = self.settled(condition);
        let are_truths = [then, otherwise].iter().all(|&id| self.bounds(id).is_within(0, 1));
        let ([a, b], class) = ([then, otherwise].map(|id| self.parts(Op::Add, id)), self.class(condition) as usize);
        let condition = if a[1] != b[1] && !are_truths && a[2] == b[2] { self.pinned(condition) } else { condition };
        match (then, otherwise) {
            _ if self.value(condition).is_some() => self.compute3(Op::Select, [condition, then, otherwise]),
            (_, ZERO) if are_truths => self.both(condition, then),
            (ONE, _) if are_truths => self.compute(Op::Or, condition, otherwise),
            (ZERO, _) | (_, ONE) if are_truths => {
                let opposite = self.not(condition);
                self.select(opposite, otherwise, then)
            }
            _ if (0..3).all(|part| part == class || a[part] == b[part]) => {
                let parts = [0, 1, 2].map(|part| self.compute3(Op::Select, [condition, a[part], b[part]]));
                self.join(Op::Add, parts)
            }
            _ => self.compute3(Op::Select, [condition, then, otherwise]),
        }
    }

    /// `total`, plus `more` where the condition holds. The result must not overflow.
    pub(super) fn add_if(&mut self, total: Id, condition: Id, more: Id) -> Id {
        let mut rest = self.parts(Op::Add, more);
        let own = match self.class(condition) {
            _ if condition == ONE => return self.apply(Op::Add, total, more),
            Class::Mixed => ZERO,
            Class::Fixed if self.value(rest[0]).is_some() => {
                let own = self.compute(Op::Add, rest[0], rest[1]);
                rest[..2].fill(ZERO);
                own
            }
            class => std::mem::replace(&mut rest[class as usize], ZERO),
        };
        let (own, rest) = (self.compute3(Op::Select, [condition, own, ZERO]), self.join(Op::Add, rest));
        let (mut parts, own) = (self.parts(Op::Add, total), self.parts(Op::Add, own));
        parts[2] = self.compute3(Op::AddIf, [condition, parts[2], rest]);
        self.by_parts(Op::Add, Op::Add, parts, own)
    }
}
