//! The solutions of a spec made of tables: the entries that its output comes from, and the bindings that each `min` and
//! `max` takes. A solution is a tree, which is shown as a path: an entry, and then those that it reads.

use super::path::Path;
use super::{refusal, Query, Report, State, Typed};
use crate::base::{Lease, Map, Result, Run};
use crate::state::Value;
use std::rc::Rc;

/// The most entries in one solution.
const MAX_ENTRIES: usize = 1 << 20;

type Named<'a> = &'a [(&'static str, &'a dyn Typed)];

/// A table's number, and an entry's indices.
type Place = (usize, Vec<i128>);

enum Reason {
    /// With its place, if that table chooses too.
    Entry(State, Option<Place>),
    /// The ways that tie for a best value.
    Choice(Vec<Rc<Way>>),
}

#[derive(Default)]
struct Way {
    bindings: State,
    reasons: Vec<Reason>,
}

/// Takes down where one value comes from.
pub struct Reasons<'a> {
    /// The way in hand is last, and each is one of a choice of the one before.
    open: Vec<Way>,
    room: Lease<'a>,
}

/// Two folds may give their variables one name.
fn extended<'a>(state: State, more: impl Iterator<Item = (&'a str, Value)>) -> State {
    more.fold(state, |state, (name, value)| {
        let mut name = name.to_string();
        while state.get(&name).is_some() {
            name.push('\'');
        }
        state.with(&name, value)
    })
}

/// Whether two entries are of one table and have one value, and neither has bindings.
fn same_but_for_indices(one: &State, other: &State) -> bool {
    one.parts().next() == other.parts().next() && one.parts().count() == other.parts().count()
}

impl Reasons<'_> {
    fn state(&mut self, named: Named) -> Result<State> {
        let state = extended(State::new(), named.iter().map(|(name, value)| (*name, value.typed())));
        self.room.grow(state.parts().map(|part| 64 + part.1.bytes()).sum::<u128>() + 128).map(|()| state)
    }

    fn note(&mut self, reason: Reason) {
        self.open.last_mut().expect("the value's own way is open").reasons.push(reason);
    }

    /// `named` are the table with its entry, and then the indices.
    pub fn entry(&mut self, named: Named, place: Option<(usize, &[i128])>) -> Result<()> {
        let state = self.state(named)?;
        self.note(Reason::Entry(state, place.map(|(table, indices)| (table, indices.to_vec()))));
        Ok(())
    }

    /// Starts a `min` or a `max`.
    pub fn choice(&mut self) {
        self.note(Reason::Choice(Vec::new()));
    }

    /// Starts a way to reach the best value of the latest choice.
    pub fn open(&mut self, bindings: Named) -> Result<()> {
        let bindings = self.state(bindings)?;
        self.open.push(Way { bindings, reasons: Vec::new() });
        Ok(())
    }

    pub fn close(&mut self) {
        let way = self.open.pop().unwrap_or_default();
        if let Some(Reason::Choice(ways)) = self.open.last_mut().and_then(|outer| outer.reasons.last_mut()) {
            ways.push(way.into());
        }
    }
}

/// Gives the reasons for a table's entry or, with no table, for the output.
pub type Explain<'a> = &'a dyn Fn(Option<usize>, &[i128], &mut Reasons) -> Result<()>;

struct Derivations<'a> {
    explain: Explain<'a>,
    reasons: Reasons<'a>,
    known: Map<Option<Place>, Rc<Way>>,
    /// For each choice of the solution in hand, in order: the way that it takes, and how many there are.
    taken: Vec<(usize, usize)>,
}

impl Derivations<'_> {
    fn way(&mut self, place: Option<Place>) -> Result<Rc<Way>> {
        if !self.known.contains_key(&place) {
            self.reasons.open = vec![Way::default()];
            let (table, indices) = place.as_ref().map_or((None, &[][..]), |place| (Some(place.0), &place.1));
            (self.explain)(table, indices, &mut self.reasons)?;
            self.known.insert(place.clone(), self.reasons.open.swap_remove(0).into());
        }
        Ok(self.known[&place].clone())
    }

    /// The solution whose choices start as `taken` says, and then take their first ways.
    fn solution(&mut self) -> Result<Vec<State>> {
        let (mut states, mut choices) = (vec![State::new()], 0);
        // Each way with the reasons that are done, and the state that its bindings join.
        let mut walk = vec![(self.way(None)?, 0, 0)];
        while let Some((way, done, owner)) = walk.pop() {
            let Some(reason) = way.reasons.get(done) else { continue };
            self.reasons.room.run.tick(None)?;
            walk.push((way.clone(), done + 1, owner));
            match reason {
                Reason::Entry(..) if states.len() > MAX_ENTRIES => {
                    return Err(refusal(format!("a solution has more entries than the limit of {MAX_ENTRIES}")));
                }
                Reason::Entry(state, place) => {
                    // An entry that only hands on the value of another of its table gives way to that one.
                    let is_only =
                        walk.iter().rev().take_while(|step| step.2 == owner).all(|step| step.0.reasons.len() == 1);
                    let is_handed_on = owner > 1 && is_only && same_but_for_indices(&states[owner], state);
                    states.truncate(states.len() - usize::from(is_handed_on));
                    states.push(state.clone());
                    if place.is_some() {
                        walk.push((self.way(place.clone())?, 0, states.len() - 1));
                    }
                }
                Reason::Choice(ways) if ways.is_empty() => {}
                Reason::Choice(ways) => {
                    self.taken.extend((choices == self.taken.len()).then_some((0, ways.len())));
                    let way = ways[self.taken[choices].0].clone();
                    let bindings = way.bindings.parts().map(|(name, value)| (name, value.clone()));
                    states[owner] = extended(std::mem::take(&mut states[owner]), bindings);
                    walk.push((way, 0, owner));
                    choices += 1;
                }
            }
        }
        states.retain(|state| *state != State::new());
        Ok(states)
    }

    /// Moves on as a counter does, and says whether there is a next solution.
    fn advance(&mut self) -> bool {
        let last = self.taken.iter().rposition(|(way, ways)| way + 1 < *ways);
        last.map(|last| (self.taken.truncate(last + 1), self.taken[last].0 += 1)).is_some()
    }
}

impl Query<'_> {
    /// The reply of a spec whose output, of this value, is a chain of `min` or `max`.
    pub fn derive(self, value: &dyn Typed, explain: Explain, run: &Run) -> Result<Report> {
        let Query::List { wanted, sink } = self else { return Err(self.refuse()) };
        let reasons = Reasons { open: Vec::new(), room: run.lease(0)? };
        let mut all = Derivations { explain, reasons, known: Map::default(), taken: Vec::new() };
        let mut goes_on = wanted > 0;
        while goes_on {
            let states = all.solution()?;
            goes_on = !states.is_empty() && sink(Path::of_entries(states, value.typed())) && all.advance();
        }
        Ok(Report::Paths)
    }
}
