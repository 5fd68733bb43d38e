//! Small valid inputs for a spec, drawn at random and shrunk, for comparing two ways to solve it.

use crate::interpret::{CELL_GAP, Choice, Choose, draw};
use crate::{Program, on_deep_stack};
use bitdp_runtime::{Options, Run};
use fastrand::Rng;

/// The most that the definitions among the inputs may take.
const MEMORY: u64 = 1 << 24;
/// Draws in which `shrink` looks for a simpler input that no small change leads to.
const FRESH_DRAWS: u64 = 300;

/// An input that fits a spec's input types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawn {
    text: String,
    choices: Vec<u64>,
}

impl Drawn {
    pub fn text(&self) -> String {
        self.text.replace(CELL_GAP, "")
    }

    /// The text with a space between the cells of each mask.
    pub fn spaced_text(&self) -> String {
        self.text.replace(CELL_GAP, " ")
    }

    /// Fewer values are simpler, and then smaller ones.
    fn rank(&self) -> (usize, &[u64]) {
        (self.choices.len(), &self.choices)
    }
}

impl Program {
    fn drawn(&self, choose: Choose) -> Option<Drawn> {
        let (mut choices, options) = (Vec::new(), Options::new().memory_limit(MEMORY));
        let mut noted = |kind, most| *choices.push_mut(choose(kind, most).min(most));
        let text = on_deep_stack(|| draw(&self.spec, &self.source, &Run::new(&options), &mut noted))?;
        Some(Drawn { text, choices })
    }

    /// An input whose named numbers are at most `size` steps from the simplest in their types. The same seed gives the
    /// same input. `None` asks for another seed: this one led to an empty type, or to too long an input.
    pub fn draw(&self, seed: u64, size: u64) -> Option<Drawn> {
        let mut rng = Rng::with_seed(seed);
        let (density, item_size) = ([1, 2, 2, 3][rng.usize(..4)], [size, size, 3 * size, 1000][rng.usize(..4)]);
        self.drawn(&mut |kind, most| match kind {
            Choice::Size => rng.u64(..=most.min(size)),
            // A type that ends this soon was written with its end in mind, so all of it is fair.
            Choice::Item if item_size == 1000 && most <= u32::MAX.into() => rng.u64(..=most),
            Choice::Item => rng.u64(..=most.min(item_size)),
            Choice::Cell => u64::from(rng.u8(..4) < density),
        })
    }

    fn replay(&self, choices: &[u64]) -> Option<Drawn> {
        let mut rest = choices.iter().copied();
        self.drawn(&mut |_, _| rest.next().unwrap_or(0))
    }

    /// The simplest input to be found that still `fails`, which is asked about each input once.
    pub fn shrink(&self, mut best: Drawn, mut fails: impl FnMut(&Drawn) -> bool) -> Drawn {
        let mut tried = std::collections::BTreeSet::new();
        let mut is_better = |best: &Drawn, other: &Drawn| {
            other.rank() < best.rank() && tried.insert(other.text.clone()) && fails(other)
        };
        loop {
            let before = best.clone();
            for place in 0..before.choices.len() {
                while let Some(better) = changes(&best.choices, place)
                    .iter()
                    .filter_map(|choices| self.replay(choices))
                    .find(|other| is_better(&best, other))
                {
                    best = better;
                }
            }
            if best == before {
                let size = best.choices.iter().copied().max().unwrap_or(0).min(12) + 1;
                let mut fresh = (0..FRESH_DRAWS).filter_map(|seed| self.draw(seed, 1 + seed % size));
                match fresh.find(|other| is_better(&best, other)) {
                    Some(better) => best = better,
                    None => return best,
                }
            }
        }
    }
}

/// A smaller choice at one place; a run of choices cut out there; or both, as when a list loses an item.
fn changes(choices: &[u64], place: usize) -> Vec<Vec<u64>> {
    let Some(&choice) = choices.get(place) else { return Vec::new() };
    let with = |value| [&choices[..place], &[value], &choices[place + 1..]].concat();
    let cut = |mut choices: Vec<u64>, from: usize, len: usize| {
        choices.drain(from..choices.len().min(from + len));
        choices
    };
    let steps = (0..u64::BITS).map(|halvings| choice >> halvings).take_while(|step| *step > 0);
    let mut changes: Vec<_> = (0..choice.min(8)).chain(steps.map(|step| choice - step)).map(with).collect();
    for len in (1..=8).rev() {
        changes.push(cut(choices.into(), place, len));
        // Lengths come first, so only the first few choices are tried as one.
        if choice > 0 && place < 4 {
            changes.extend((place + 1..choices.len().min(64)).map(|from| cut(with(choice - 1), from, len)));
        }
    }
    changes
}
