//! The least distance so far of each state, by a key of one word, with one cache miss for a look.

use crate::base::{mix, prefetch, select, Buffer, Result, Run, Stack};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Open addressing, at most half full. A slot is a key and its distance.
    Hashed,
    /// A word for each key, once the keys fill much of their range.
    Direct,
}

/// Distances are stored inverted, so that a blank word is `FAR`.
pub(super) struct Distances<'a> {
    words: Buffer<'a, i64>,
    form: Form,
    pub len: usize,
    /// How many times a state's distance has fallen again.
    pub come_back: usize,
    offers: usize,
    /// The bits of all keys.
    ones: u64,
    run: &'a Run<'a>,
}

pub(super) const FAR: i64 = i64::MAX;
/// How many keys ahead a distance is fetched.
pub(super) const AHEAD: usize = 24;
/// What an offer takes, and one that lowers a distance beside that.
const SECONDS: (f64, f64) = (4e-9, 4e-8);

impl<'a> Distances<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Distances {
            words: Buffer::new(64, run)?,
            form: Form::Hashed,
            len: 0,
            come_back: 0,
            offers: 0,
            ones: 0,
            run,
        })
    }

    fn home(&self, key: u64) -> usize {
        home(self.form, &self.words, key)
    }

    #[inline(always)]
    pub fn foresee(&self, key: u64) {
        prefetch(&self.words, self.home(key));
    }

    /// Whether a distance that was the least of a key still is.
    #[inline(always)]
    pub fn is_least(&self, key: u64, distance: i64) -> bool {
        self.words[place(self.form, &self.words, key)] ^ FAR == distance
    }

    /// Gives keys these distances where they are less, and adds those offers to `waiting`.
    pub fn lower(&mut self, offers: &[(i64, u64)], waiting: &mut Stack<(i64, u64)>) -> Result<()> {
        self.ones = offers.iter().fold(self.ones, |ones, offer| ones | offer.1);
        let is_full = match self.form {
            Form::Hashed => 4 * (self.len + offers.len()) > self.words.len(),
            _ => self.home(self.ones) >= self.words.len(),
        };
        if is_full {
            self.rebuild(self.len + offers.len())?;
        }
        let first = waiting.len();
        waiting.fill_to(first + offers.len(), (0, 0))?;
        let (falls, new) = match self.form {
            Form::Hashed => put(Form::Hashed, &mut self.words, offers, &mut waiting[first..]),
            Form::Direct => put(Form::Direct, &mut self.words, offers, &mut waiting[first..]),
        };
        waiting.truncate(first + falls);
        self.offers += offers.len();
        (self.len, self.come_back) = (self.len + new, self.come_back + falls - new);
        Ok(())
    }

    /// What the offers so far have taken, with the memory of their states and the turns that those wait for.
    pub fn seconds(&self) -> f64 {
        self.offers as f64 * SECONDS.0 + (self.len + self.come_back) as f64 * SECONDS.1
    }

    /// Makes room for this many keys.
    #[cold]
    fn rebuild(&mut self, count: usize) -> Result<()> {
        let (hashed, range) =
            ((4 * count as u128).next_power_of_two(), (u128::from(self.ones) + 1).next_power_of_two());
        let (form, len) = if range <= 4 * hashed { (Form::Direct, range) } else { (Form::Hashed, hashed) };
        let (words, old) =
            (std::mem::replace(&mut self.words, Buffer::new(len, self.run)?), std::mem::replace(&mut self.form, form));
        let mut keep = |distance, key| _ = put(form, &mut self.words, &[(distance, key)], &mut [(0, 0)]);
        for (place, &word) in
            words.iter().enumerate().step_by(1 + usize::from(old == Form::Hashed)).filter(|word| *word.1 != 0)
        {
            match old {
                Form::Hashed => keep(word ^ FAR, words[place + 1] as u64),
                Form::Direct => keep(word ^ FAR, place as u64),
            }
        }
        Ok(())
    }
}

/// The first word that a key may have.
#[inline(always)]
fn home(form: Form, words: &[i64], key: u64) -> usize {
    match form {
        Form::Hashed => (mix(0, key) as usize) << 1 & (words.len() - 1),
        Form::Direct => key as usize,
    }
}

/// The word of a key's distance, or where that belongs.
#[inline(always)]
fn place(form: Form, words: &[i64], key: u64) -> usize {
    let mut place = home(form, words, key);
    while form == Form::Hashed && (words[place] != 0) & (words[place + 1] != key as i64) {
        place = (place + 2) & (words.len() - 1);
    }
    place
}

/// Says how many distances fall, and how many of their keys are new. No branch asks whether one does.
#[inline(always)]
fn put(form: Form, words: &mut [i64], offers: &[(i64, u64)], fallen: &mut [(i64, u64)]) -> (usize, usize) {
    let (mut count, mut new) = (0, 0);
    for (number, &(distance, key)) in offers.iter().enumerate() {
        offers.get(number + AHEAD).iter().for_each(|next| prefetch(words, home(form, words, next.1)));
        let place = place(form, words, key);
        let old = words[place];
        let (is_new, falls) = (old == 0, distance < old ^ FAR);
        words[place] = select(falls, distance ^ FAR, old);
        if form == Form::Hashed {
            words[place + 1] = key as i64;
        }
        fallen[count] = (distance, key);
        (count, new) = (count + usize::from(falls), new + usize::from(is_new));
    }
    (count, new)
}
