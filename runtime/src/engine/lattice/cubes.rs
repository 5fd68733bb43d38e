//! Sets of positions, in the forms that a listed move's conditions take.

use crate::value::Mask;

/// The positions that have all of `ones` and none of `zeros`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cube {
    pub ones: u128,
    pub zeros: u128,
}

impl Cube {
    #[inline(always)]
    pub fn holds(self, position: u128) -> bool {
        position & self.ones == self.ones && position & self.zeros == 0
    }

    pub fn meet(self, other: Cube) -> Option<Cube> {
        let (ones, zeros) = (self.ones | other.ones, self.zeros | other.zeros);
        (ones & zeros == 0).then_some(Cube { ones, zeros })
    }

    pub fn cells(self) -> u128 {
        self.ones | self.zeros
    }
}

/// The positions where the sum of the amounts of their cells is one of those `allowed`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tally {
    /// The index into `allowed` of the empty position.
    pub empty: i64,
    pub amounts: Vec<i64>,
    pub allowed: Vec<bool>,
}

impl Tally {
    pub fn sum(&self, position: u128) -> i64 {
        Mask(position).positions().map(|cell| self.amounts.get(cell as usize).unwrap_or(&0)).sum()
    }
}

/// A condition that is more than one cube.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Guard {
    /// The positions inside some of the cubes, or else those inside none.
    Union {
        cubes: Vec<Cube>,
        inside: bool,
    },
    Tally(Tally),
}

impl Guard {
    pub fn holds(&self, position: u128) -> bool {
        match self {
            Guard::Union { cubes, inside } => cubes.iter().any(|cube| cube.holds(position)) == *inside,
            Guard::Tally(tally) => tally.allowed[(tally.empty + tally.sum(position)) as usize],
        }
    }
}
