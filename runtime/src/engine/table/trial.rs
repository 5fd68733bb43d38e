//! A large table is first read on demand. Its first entries then decide how the others are computed.

use super::Pair;
use crate::base::Run;

/// Tables up to this size are filled at once. A larger one is first read on demand, at least once for this many of its
/// entries, in case that is all that the spec needs.
const SMALL: u128 = 1 << 16;
const TRIAL_SHARE: u128 = 1 << 9;
/// The longest trial where there is a quicker way to go on with it.
const BRIEF_READS: u64 = 1 << 14;
/// The trial of a transform, whose entries are each about as costly as the whole.
const TRANSFORM_READS: u64 = 8;
/// More reads from outside than this are likely those of a loop over the table.
const FEW_CALLERS: u64 = 64;
/// No such loop is likely to read all of a table that has more entries than this.
const HUGE: u128 = 1 << 29;
/// The operations that a read takes, and an entry beside its definition: on demand, in loops, and in batches.
const READ_WORK: [f64; 3] = [16.0, 6.0, 80.0];
const ENTRY_WORK: [f64; 3] = [120.0, 6.0, 150.0];
/// By how much vector lanes are quicker than loops: in blocks, which skip what their scalars rule out, and in batches.
const LANES_GAIN: f64 = 24.0;
const BATCHES_GAIN: f64 = 8.0;
/// By how much cache misses slow entries that are computed one by one.
const MISSES: f64 = 4.0;
/// By how much a sample that is in doubt is taken to be out.
const DOUBT: f64 = 6.0;
/// A costlier definition over two masks mostly scores full boards, which few blocks have.
const MOST_OF_A_PAIR: f64 = 300.0;
/// A sample may overstate the needed entries many times, so a way that seems k times as slow as the table still gets
/// this share of its operations, over k.
const HOPE: f64 = 0.25;
/// Before a table takes more operations than this, its needed entries get at least a share of them.
const COSTLY: (f64, f64) = (2e9, 1.0 / 32.0);

/// How a group of tables can be filled whole, with about how many operations an entry's definition takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    Never,
    InLoops(f64),
    InLanes(f64),
    /// All at once, for about the cost of a few entries.
    Transform,
}

/// How traced tables can be filled in part.
#[derive(Clone, Copy)]
pub struct InPart {
    /// Whether an entry is one cell, and no entry's value decides if another is read.
    pub has_batches: bool,
    /// The axes of two masks of one width.
    pub masks: Option<[usize; 2]>,
    /// About how many operations an entry's definition takes.
    pub cost: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    OneByOne,
    /// Up to this many entries.
    Batches(f64),
    Pair(Pair),
    Whole,
}

/// What a table's sample shows.
pub(super) struct Outlook {
    /// Its entries: those so far, those that it seems to need, and all.
    pub count: usize,
    pub needed: f64,
    pub len: u128,
    /// Those whose masks have the sizes that it has met.
    pub possible: f64,
    pub pair: Option<(Pair, f64)>,
}

/// What the group's calls have been.
pub(super) struct Calls {
    pub reads: u64,
    pub from_outside: u64,
    pub pending: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub approach: Approach,
    pub in_part: InPart,
    /// The way that was last chosen.
    pub way: Way,
    /// Whether batches have given up, which most often shows that the sample understates the entries that are needed.
    pub is_doubted: bool,
}

impl Trial {
    pub const OVER: Trial = Trial {
        approach: Approach::Never,
        in_part: InPart { has_batches: false, masks: None, cost: 0.0 },
        way: Way::Whole,
        is_doubted: false,
    };

    /// The reads before the first choice, for a table with this many entries.
    pub fn reads(self, len: u128, run: &Run) -> u64 {
        let has_parts = self.in_part.has_batches || self.in_part.masks.is_some();
        match self.approach {
            _ if has_parts && run.probes().in_part => self.in_part.masks.map_or(0, |_| 24),
            Approach::Never if !has_parts => u64::MAX,
            Approach::Never => BRIEF_READS,
            _ if len <= SMALL => 0,
            Approach::Transform => TRANSFORM_READS,
            _ => (len / TRIAL_SHARE).min(if has_parts { BRIEF_READS } else { u64::MAX }.into()) as u64,
        }
    }

    pub fn choice(self, Outlook { count, needed, len, possible, pair }: Outlook, calls: Calls, run: &Run) -> Way {
        let (cost, gain) = match self.approach {
            _ if run.probes().in_part && pair.is_some() => return pair.map_or(Way::Whole, |own| Way::Pair(own.0)),
            _ if run.probes().in_part && self.in_part.has_batches => return Way::Batches(f64::INFINITY),
            _ if calls.from_outside > FEW_CALLERS && len > HUGE => {
                return pair.map_or(Way::Whole, |own| Way::Pair(own.0))
            }
            _ if calls.from_outside > FEW_CALLERS || run.probes().eager => return Way::Whole,
            // They have finished an entry, and may well do so again.
            _ if matches!(self.way, Way::Batches(_)) => return self.way,
            Approach::Never => (self.in_part.cost, 0.0),
            _ if len <= SMALL || calls.pending > count => return Way::Whole,
            Approach::InLoops(cost) => (cost, 1.0),
            Approach::InLanes(cost) => (cost, LANES_GAIN),
            Approach::Transform => return Way::Whole,
        };
        let cost = if pair.is_some() { cost.min(MOST_OF_A_PAIR) } else { cost };
        let (count, len) = (count as f64 + 1.0, len as f64);
        // A sample that the entries so far have overtaken tells only that they are not all.
        let needed = needed.max(count) * if self.is_doubted || needed <= count { DOUBT } else { 1.0 };
        let needed = if possible < len { needed.min(possible).max(count) } else { needed };
        let each = |way: usize, gain: f64| cost / gain + ENTRY_WORK[way] + READ_WORK[way] * calls.reads as f64 / count;
        let (dense, work) = match pair {
            Some((pair, share)) => (Way::Pair(pair), share * len * each(1, 1.0) / LANES_GAIN),
            None => (Way::Whole, len * each(1, 1.0) / gain),
        };
        // A memo that rivals a table in lanes is far larger than the caches.
        let rival = if gain > 1.0 { work / MISSES } else { work };
        let (in_batches, share) = (each(2, BATCHES_GAIN), if work > COSTLY.0 { work * COSTLY.1 } else { 0.0 });
        let hope = if needed < len { (HOPE * work / (needed * in_batches)).min(HOPE) } else { 0.0 };
        let hoped = share.max(work * hope);
        // If the estimate is far out, little is lost before lanes fill the table.
        let (least, most) = if gain == 1.0 && pair.is_none() { (work, work) } else { (work / 16.0, work / 2.0) };
        match self.in_part.has_batches {
            true if needed * in_batches < most && possible * in_batches < 2.0 * work => Way::Batches(possible),
            true if needed * in_batches < most => {
                Way::Batches((6.0 * needed * in_batches).clamp(least, most) / in_batches)
            }
            true if 4.0 * count * in_batches < hoped => Way::Batches(hoped / in_batches),
            _ if needed * each(0, 1.0) < rival || count * each(0, 1.0) < share => Way::OneByOne,
            _ => dense,
        }
    }
}
