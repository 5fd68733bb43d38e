//! The counter values that a table holds. They are an entry's lanes, the last counter fastest.

use super::columns::Shift;

/// The least and the greatest value of each counter.
pub(super) type Window = [(i64, i64)];

/// Lanes `from..from + len` of an entry go to lanes `to..to + len` of another.
pub(super) struct Stretch {
    pub from: usize,
    pub to: usize,
    pub len: usize,
}

pub(super) fn lanes(window: &Window) -> u128 {
    window.iter().fold(1, |lanes, &(low, high)| lanes.saturating_mul((high - low + 1).max(0) as u128))
}

/// The counter values of each lane.
pub(super) fn values(window: &Window) -> impl Iterator<Item = Vec<i64>> + '_ {
    (0..lanes(window) as i64).map(move |mut lane| {
        let mut values = vec![0; window.len()];
        for (value, &(low, high)) in values.iter_mut().zip(window).rev() {
            *value = low + lane % (high - low + 1);
            lane /= high - low + 1;
        }
        values
    })
}

/// Where a shift takes the lanes of `from` that land inside `to` on a lane that is not `barred`.
pub(super) fn stretches(from: &Window, shift: Shift, to: &Window, barred: &[usize]) -> Vec<Stretch> {
    let mut stretches = vec![Stretch { from: 0, to: 0, len: 1 }];
    for ((&(from_low, from_high), &(to_low, to_high)), gain) in from.iter().zip(to).zip(shift.map(i64::from)) {
        let (low, high) = (to_low.max(from_low + gain), to_high.min(from_high + gain));
        let outer = stretches.iter().flat_map(|outer| (0..outer.len).map(|lane| (outer.from + lane, outer.to + lane)));
        let inner = outer.filter(|_| low <= high).map(|(from, to)| Stretch {
            from: from * (from_high - from_low + 1) as usize + (low - gain - from_low) as usize,
            to: to * (to_high - to_low + 1) as usize + (low - to_low) as usize,
            len: (high - low + 1) as usize,
        });
        stretches = inner.collect();
    }
    let mut open = Vec::new();
    for Stretch { from, to, len } in stretches {
        let mut first = to;
        let inside = barred[barred.partition_point(|&lane| lane < to)..].iter().take_while(|&&lane| lane < to + len);
        for end in inside.copied().chain([to + len]) {
            open.extend((end > first).then(|| Stretch { from: from + first - to, to: first, len: end - first }));
            first = end + 1;
        }
    }
    open
}
