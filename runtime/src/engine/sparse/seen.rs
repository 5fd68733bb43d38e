//! The keys of one word that a search has met, with one cache miss for a look.

use crate::base::{mix, prefetch, Buffer, Result, Run, Stack};
use crate::value::short_positions;

/// How many keys ahead a word is fetched.
const AHEAD: usize = 24;
/// So many words stay in the cache, and need no fetching.
const CACHED: usize = 1 << 15;
/// While fewer than one key in this many is new, a branch that passes over the others is predicted.
const FEW_NEW: usize = 24;

pub(super) struct Seen<'a> {
    /// Open addressing, at most half full, with each key plus one; or a bit for each key, once they fill much of their range.
    words: Buffer<'a, i64>,
    is_direct: bool,
    pub len: usize,
    /// Whether few of the latest keys were new.
    are_few_new: bool,
    /// The bits of all keys.
    ones: i64,
    run: &'a Run<'a>,
}

/// Writes the keys that are new, and says how many they are. No branch asks whether one is, unless few are.
#[inline(always)]
fn add([is_direct, are_few_new, is_cached]: [bool; 3], words: &mut [i64], keys: &[i64], new: &mut [u64]) -> usize {
    let (last, mut count) = (words.len() - 1, 0);
    let home = |key: i64| if is_direct { key as usize / 64 } else { mix(0, key as u64) as usize } & last;
    for (number, &key) in keys.iter().enumerate() {
        keys.get(number + AHEAD).filter(|_| !is_cached).into_iter().for_each(|&next| prefetch(words, home(next)));
        let mut place = home(key);
        while !is_direct && (words[place] != 0) & (words[place] != key + 1) {
            place = (place + 1) & last;
        }
        let old = words[place];
        let word = if is_direct { old | 1 << (key & 63) } else { key + 1 };
        if !are_few_new || word != old {
            (words[place], new[count], count) = (word, key as u64, count + usize::from(word != old));
        }
    }
    count
}

impl<'a> Seen<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Seen { words: Buffer::new(64, run)?, is_direct: false, len: 0, are_few_new: false, ones: 0, run })
    }

    /// Appends the keys that are new to `new`. `None` if one takes 63 bits or more.
    pub fn add(&mut self, keys: &[i64], new: &mut Stack<u64>) -> Result<Option<()>> {
        self.ones |= self.run.vectors().run_scalar(
            #[inline(always)]
            || keys.iter().fold(0, |ones, key| ones | key),
        );
        if self.ones >> 62 != 0 {
            return Ok(None);
        } else if self.words.len() <= if self.is_direct { self.ones as usize / 64 } else { 2 * (self.len + keys.len()) }
        {
            self.rebuild(self.len + keys.len())?;
        }
        let first = new.len();
        new.fill_to(first + keys.len(), 0)?;
        let (words, room) = (&mut self.words[..], &mut new[first..]);
        let count = self.run.vectors().run_scalar(
            #[inline(always)]
            || match (self.is_direct, self.are_few_new) {
                (true, true) if words.len() <= CACHED => add([true; 3], words, keys, room),
                (true, true) => add([true, true, false], words, keys, room),
                (true, false) => add([true, false, false], words, keys, room),
                (false, are_few_new) => add([false, are_few_new, false], words, keys, room),
            },
        );
        new.truncate(first + count);
        (self.len, self.are_few_new) = (self.len + count, FEW_NEW * count < keys.len());
        Ok(Some(()))
    }

    /// Makes room for this many keys.
    #[cold]
    fn rebuild(&mut self, count: usize) -> Result<()> {
        let (hashed, direct) =
            ((2 * count as u128 + 1).next_power_of_two(), (self.ones as u128 / 64 + 1).next_power_of_two());
        let was_direct = std::mem::replace(&mut self.is_direct, direct <= 8 * hashed);
        let old =
            std::mem::replace(&mut self.words, Buffer::new(if self.is_direct { direct } else { hashed }, self.run)?);
        if was_direct && self.is_direct {
            self.words[..old.len()].copy_from_slice(&old);
            return Ok(());
        }
        let (mut keys, mut new) = (Vec::new(), Vec::new());
        for (first, words) in (0..).step_by(1 << 12).zip(old.chunks(1 << 12)) {
            keys.clear();
            for (place, &word) in (first..).zip(words).filter(|word| *word.1 != 0) {
                match was_direct {
                    true => keys.extend(short_positions(u128::from(word as u64).into()).map(|bit| 64 * place + bit)),
                    false => keys.push(word - 1),
                }
            }
            new.resize(keys.len(), 0);
            add([self.is_direct, false, false], &mut self.words, &keys, &mut new);
        }
        Ok(())
    }
}
