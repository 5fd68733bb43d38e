//! What a stage does to a state. Operations name entities, whose places in a key `fields` finds afterwards.

use crate::rules::{Counter, Steps, REJECTED};

/// The largest sum that `Limits::classes` covers. One more stands for a sum that is rejected.
pub const SMALL: u64 = 14;

/// An entity's value, in the state or in the other state of a join.
#[derive(Clone, Copy)]
pub struct Operand {
    pub entity: usize,
    pub is_right: bool,
}

impl From<usize> for Operand {
    fn from(entity: usize) -> Operand {
        Operand { entity, is_right: false }
    }
}

/// That an operand lies in a range.
pub type Test = (Operand, [u64; 2]);

#[derive(Clone)]
pub enum Amount {
    /// By the value of an unknown.
    Of(usize, Vec<i64>),
    /// The counter's own sum on the right of a join.
    Right,
    /// 1 if the last operation has closed a piece or a cycle.
    Event,
}

/// What is done with the class of a counter's last sum.
#[derive(Clone, Copy)]
pub enum Class {
    /// The state is dropped unless this unknown has it as its value.
    Is(usize),
    /// It is added so many times to the pick.
    Picks(u64),
}

/// What becomes of a counter's sum, in this order.
#[derive(Clone, Copy)]
pub struct Limits {
    pub modulus: u64,
    /// Outside these the state is dropped.
    pub alive: [u64; 2],
    /// The sums beyond one of these have its future.
    pub kept: [u64; 2],
    /// For a small sum, in four bits each: the greatest with the same future.
    pub classes: Option<u64>,
}

impl Limits {
    /// What is kept of a sum that has no classes, and whether its state is dropped.
    #[inline(always)]
    pub fn applied(self, sum: u64) -> (u64, bool) {
        let sum = sum.min(sum.wrapping_sub(self.modulus));
        (sum.max(self.kept[0]).min(self.kept[1]), (sum < self.alive[0]) | (sum > self.alive[1]))
    }
}

#[derive(Clone)]
pub enum Op {
    /// Goes on once for each value of an unknown, given their number and what each adds to the pick.
    Branch(usize, usize, u64),
    /// Skips so many operations unless the branch at this depth took this value.
    #[cfg(not(bitdp_without = "refinements"))]
    SkipUnless {
        depth: usize,
        value: usize,
        count: usize,
    },
    Count(usize, Amount, Limits),
    /// Drops the state if a counter's sum is rejected.
    Check(usize, Steps, Class),
    Clear(usize),
    /// Takes an entity from the right. If both sides have it, they must agree.
    Take {
        entity: usize,
        is_shared: bool,
    },
    /// Makes a vertex a piece of its own, which may or may not count.
    Open {
        vertex: usize,
        counts: bool,
        when: Vec<Test>,
    },
    /// With `opens`, an end that is in no piece first gets one.
    Unite {
        ends: [usize; 2],
        opens: bool,
        when: Vec<Test>,
    },
    /// Joins a vertex to the first of its piece on the right.
    Merge(usize),
    Remove(usize, Vec<Test>),
    /// Takes out a vertex that is alone, with no event.
    #[cfg(not(bitdp_without = "guards"))]
    Forget(Operand, Vec<Test>),
    /// Drops the state if a counter has reached this sum, and a piece that counts is open or, with `is_sure`, to come.
    #[cfg(not(bitdp_without = "refinements"))]
    Spare {
        partition: usize,
        counter: usize,
        full: u64,
        is_sure: bool,
    },
}

#[cfg(not(bitdp_without = "refinements"))]
impl Op {
    /// Adds those that it reads or writes, but for what a join only carries over.
    pub fn name_entities(&self, named: &mut Vec<usize>) {
        match self {
            Op::Count(entity, Amount::Of(other, _), _) | Op::Check(entity, _, Class::Is(other)) => {
                named.extend([entity, other])
            }
            Op::Count(entity, ..)
            | Op::Check(entity, ..)
            | Op::Clear(entity)
            | Op::Branch(entity, ..)
            | Op::Spare { counter: entity, .. } => named.push(*entity),
            Op::Open { vertex, when, .. } | Op::Remove(vertex, when) => {
                named.extend(when.iter().map(|test| &test.0.entity).chain([vertex]))
            }
            Op::Unite { ends, when, .. } => named.extend(when.iter().map(|test| &test.0.entity).chain(ends)),
            _ => {}
        }
    }
}

impl Limits {
    /// Whether a sum that is kept stays as it is, when 0 is added to it.
    pub fn change_nothing(&self) -> bool {
        let is_same = |classes: u64| (0..=self.kept[1]).all(|sum| classes >> (4 * sum) & 15 == sum);
        self.classes.map_or(self.alive[0] == 0 && self.kept[0] == 0, is_same)
    }

    /// For a sum of at most `inside`, to which at most `outside` will be added.
    pub fn new(counter: &Counter, inside: i64, outside: i64) -> Limits {
        let (steps, top, modulus) = (&counter.classes.0, counter.top(), counter.modulus as u64);
        let mut limits = Limits { modulus, alive: [0, u64::MAX >> 1], kept: [0, u64::MAX >> 1], classes: None };
        if counter.is_kept || modulus > 0 {
            return limits;
        }
        // Below this, a sum is sure to end in the first class.
        let low = (steps.get(1).map_or(0, |second| second.0) - outside).max(0);
        limits.alive = [
            if steps[0].1 == REJECTED { low as u64 } else { 0 },
            counter.ceiling().map_or(limits.alive[1], |own| own as u64),
        ];
        limits.kept = [(low - 1).clamp(0, inside.min(top)) as u64, top as u64];

        #[cfg(not(bitdp_without = "refinements"))]
        if top as u64 <= SMALL {
            let classes: Vec<i64> = (0..=2 * top + 1).map(|sum| counter.classes.at(sum)).collect();
            let future = |sum: i64| &classes[sum as usize..=(sum + outside.min(top + 1)) as usize];
            let class = |sum: i64| match future(sum).iter().all(|&class| class == REJECTED) {
                true => SMALL as i64 + 1,
                false => (sum..=inside.min(top)).rev().find(|&other| future(other) == future(sum)).unwrap_or(sum),
            };
            limits.classes = Some((0..=top).fold(0, |all, sum| all | (class(sum) as u64) << (4 * sum)));
        }
        limits
    }
}
