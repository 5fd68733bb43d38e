//! Step functions of the integers from 0.

/// Each value, after the first integer that has it. The first is at 0, and neighbours differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Steps(pub Vec<(i64, i64)>);

impl Steps {
    /// From points that rise. Of those at one place, or at 0 or below, the last counts.
    pub fn of(points: impl IntoIterator<Item = (i64, i64)>) -> Steps {
        let mut steps: Vec<(i64, i64)> = Vec::new();
        for (from, value) in points {
            if steps.last().is_some_and(|last| last.0 >= from) {
                steps.pop();
            }
            if steps.last().map(|last| last.1) != Some(value) {
                steps.push((if steps.is_empty() { 0 } else { from }, value));
            }
        }
        Steps(steps)
    }

    pub fn level(value: i64) -> Steps {
        Steps(vec![(0, value)])
    }

    pub fn is_level(&self) -> bool {
        self.0.len() == 1
    }

    pub fn at(&self, place: i64) -> i64 {
        self.0[self.0.partition_point(|step| step.0 <= place).max(1) - 1].1
    }

    pub fn then(&self, mut change: impl FnMut(i64) -> i64) -> Steps {
        Steps::of(self.0.iter().map(|step| (step.0, change(step.1))))
    }

    pub fn zipped(&self, other: &Steps, mut join: impl FnMut(i64, i64) -> i64) -> Steps {
        let places = distinct(self.0.iter().chain(&other.0).map(|step| step.0));
        Steps::of(places.into_iter().map(|place| (place, join(self.at(place), other.at(place)))))
    }

    /// The function of `0..=most` whose 0 is this one's `from`.
    pub fn window(&self, from: i64, most: i64) -> Steps {
        Steps::of(self.0.iter().map(|step| (step.0.saturating_sub(from), step.1)).filter(|step| step.0 <= most))
    }

    pub fn levels(&self) -> Vec<i64> {
        distinct(self.0.iter().map(|step| step.1))
    }

    /// Its least value and its greatest.
    pub fn extremes(&self) -> (i64, i64) {
        self.0.iter().fold((i64::MAX, i64::MIN), |(least, most), step| (least.min(step.1), most.max(step.1)))
    }
}

/// Each once, rising.
pub fn distinct(values: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.dedup();
    values
}

/// The place of a value among distinct ones.
pub fn rank(values: &[i64], value: i64) -> i64 {
    values.partition_point(|&other| other < value) as i64
}
