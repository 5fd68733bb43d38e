//! Two mask indices that never meet, or of which one is within the other, as 3^n entries and not 4^n.
//!
//! In the table, the first index is replaced by a number for both masks' high positions, and the second by one for
//! their low positions. The numbers go by how many positions the masks have.
//!
//! Players may trade masks with each move. So if entries of a layer read each other, the second half of the high
//! numbers are the first with the masks swapped, and a block has a row of each.

use super::{int_axis, Axis, Role};
use crate::batch::{Term, Tracer};

/// The low positions, which are a block's lanes; and the most positions.
const LOW_BITS: u32 = 8;
const MAX_BITS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub axes: [usize; 2],
    /// Whether the first mask is within the second. What only the second has then stands for it.
    pub is_nested: bool,
}

/// What puts pairs in order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    /// Nothing needs to.
    Free,
    /// The positions that either mask has.
    Union,
    /// The same, with those of the first counted twice, since a position may pass from one mask to the other.
    Weighted,
}

/// The pairs of masks over some positions.
struct Half {
    /// By mask: its positions as digits of three.
    digits: Vec<i32>,
    /// By the first mask's digits plus twice the second's. Masks that meet find any number.
    numbers: Vec<i32>,
    /// By number.
    masks: [Vec<i32>; 2],
    /// The numbers of each size.
    sizes: Vec<Vec<usize>>,
}

pub(super) struct Numbered {
    pub pair: Pair,
    /// Those that the high numbers make.
    pub rows: usize,
    low_bits: u32,
    /// The high positions, and the low.
    halves: [Half; 2],
}

impl Pair {
    /// The share of a table's entries that have such masks, unless they are too wide.
    pub(crate) fn share(self, axes: &[Axis]) -> Option<f64> {
        Some(axes[self.axes[0]].bits()).filter(|&bits| bits <= MAX_BITS.into()).map(|bits| 0.75f64.powf(bits))
    }

    /// The orders that its entries may need each other in, from the likeliest.
    pub(super) fn orders(self) -> impl Iterator<Item = (Pair, (Size, Role))> {
        let swapped = Pair { axes: [self.axes[1], self.axes[0]], ..self };
        let sizes = match self.is_nested {
            true => vec![(self, Size::Weighted), (self, Size::Union)],
            false => vec![(self, Size::Union), (self, Size::Weighted), (swapped, Size::Weighted)],
        };
        sizes.into_iter().flat_map(|(pair, size)| [Role::Shrinking, Role::Growing].map(|role| (pair, (size, role))))
    }
}

impl Half {
    fn new(bits: u32, size: Size, is_mirrored: bool) -> Half {
        let extra = u32::from(size == Size::Weighted);
        let size = |first: i32, second: i32| ((first | second).count_ones() + extra * first.count_ones()) as usize;
        let ternary = |mask: usize| (0..bits).rev().fold(0, |digits, bit| 3 * digits + (mask >> bit & 1) as i32);
        let (digits, all): (Vec<_>, _) = ((0..1 << bits).map(ternary).collect(), (1 << bits) - 1);
        // Pairs whose masks are as large lie together, and mostly take the same side of an `if`.
        let sizes = vec![Vec::new(); size(all as i32, 0) + 1];
        let mut classes = vec![Vec::new(); sizes.len() * (bits as usize + 1)];
        for first in 0..=all {
            for second in crate::value::subsets(crate::value::Mask(all ^ first))
                .map(|second| second.0)
                .filter(|&second| second <= first || !is_mirrored)
            {
                let class = size(first as i32, second as i32) * (bits as usize + 1) + first.count_ones() as usize;
                classes[class].push([first as i32, second as i32]);
            }
        }
        let numbers = vec![0; 3 * digits[all as usize] as usize + 1];
        let mut half = Half { digits, numbers, masks: Default::default(), sizes };
        let pairs = classes.concat();
        pairs.iter().enumerate().for_each(|(number, pair)| half.sizes[size(pair[0], pair[1])].push(number));
        let mirrored = pairs.iter().filter(|_| is_mirrored).map(|&[first, second]| [second, first]);
        for (number, [first, second]) in pairs.iter().copied().chain(mirrored).enumerate() {
            half.numbers[(half.digits[first as usize] + 2 * half.digits[second as usize]) as usize] = number as i32;
            half.masks.iter_mut().zip([first, second]).for_each(|(masks, mask)| masks.push(mask));
        }
        half
    }

    fn number(&self, [first, second]: [i64; 2]) -> Option<i64> {
        let digits = self.digits.get(first as usize)? + 2 * self.digits.get(second as usize)?;
        (first & second == 0).then(|| self.numbers[digits as usize].into())
    }

    fn traced(&self, lanes: &Tracer, masks: [Term; 2]) -> Term {
        let last = self.masks[0].len() as i64 - 1;
        let [first, second] = masks.map(|mask| lanes.listed(&self.digits, self.numbers.len() as i64 / 3, mask));
        let meet = lanes.ne(lanes.and(masks[0], masks[1]), lanes.of(0));
        lanes.graph().fail_where(meet.id(), lanes.on.get());
        lanes.listed(&self.numbers, last, lanes.add(first, lanes.add(second, second)))
    }
}

impl Numbered {
    pub fn new(pair: Pair, axes: &[Axis], size: Size, eager: bool) -> Option<Numbered> {
        let is_mirrored = size == Size::Union;
        let bits = pair.share(axes).map(|_| axes[pair.axes[0]].bits() as u32)?;
        let low_bits = LOW_BITS.min(if eager { bits.div_ceil(2) } else { bits });
        Some(Numbered {
            pair,
            rows: 1 + usize::from(is_mirrored),
            low_bits,
            halves: [Half::new(bits - low_bits, size, is_mirrored), Half::new(low_bits, size, false)],
        })
    }

    /// The table's axes, with the numbers in the masks' places.
    pub fn axes(&self, axes: &[Axis]) -> Vec<Axis> {
        let mut axes = axes.to_vec();
        (0..2).for_each(|half| axes[self.pair.axes[half]] = int_axis(0, self.len(half) as i64 - 1));
        axes
    }

    pub fn len(&self, half: usize) -> usize {
        self.halves[half].masks[0].len()
    }

    pub fn sizes(&self, half: usize) -> Vec<Vec<usize>> {
        self.halves[half].sizes.clone()
    }

    /// Replaces the masks by their numbers, if they have any.
    pub fn number(&self, indices: &mut [i64]) -> Option<()> {
        let [first, second] = self.pair.axes.map(|axis| indices[axis]);
        let masks = [first, if self.pair.is_nested { first ^ second } else { second }];
        let halves = [masks.map(|mask| mask >> self.low_bits), masks.map(|mask| mask & !(!0 << self.low_bits))];
        (0..2).try_for_each(|half| {
            self.halves[half].number(halves[half]).map(|number| indices[self.pair.axes[half]] = number)
        })
    }

    /// `number`, in a trace.
    pub fn traced(&self, lanes: &Tracer, indices: &mut [Term]) {
        let (bits, all) =
            (lanes.of(i64::from(self.low_bits)), (self.halves[0].digits.len() << self.low_bits) as i64 - 1);
        let [first, second] = self.pair.axes.map(|axis| lanes.within(indices[axis], 0, all));
        let masks = [first, if self.pair.is_nested { lanes.xor(first, second) } else { second }];
        let low = lanes.of(!(!0i64 << self.low_bits));
        let halves = [masks.map(|mask| lanes.shr(mask, bits)), masks.map(|mask| lanes.and(mask, low))];
        (0..2).for_each(|half| indices[self.pair.axes[half]] = self.halves[half].traced(lanes, halves[half]));
    }

    /// The inverse of `traced`, in the row of a block whose high numbers start at `row`.
    pub fn masks(&self, lanes: &Tracer, row: &[i64], indices: &mut [Term]) {
        indices[self.pair.axes[0]] = lanes.add(indices[self.pair.axes[0]], lanes.of(row[self.pair.axes[0]]));
        let [first, second] = [0, 1].map(|mask| {
            let [high, low] = [0, 1].map(|half| {
                let Half { masks, digits, .. } = &self.halves[half];
                lanes.listed(&masks[mask], digits.len() as i64 - 1, indices[self.pair.axes[half]])
            });
            lanes.add(lanes.shl(high, lanes.of(i64::from(self.low_bits))), low)
        });
        indices[self.pair.axes[0]] = first;
        indices[self.pair.axes[1]] = if self.pair.is_nested { lanes.or(first, second) } else { second };
    }
}
