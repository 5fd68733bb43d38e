//! The nodes that read cells.

use super::cells::{by_width, least, raw, Cell, Slice, UNKNOWN};
use super::gather::MAX_OFFSET;
use super::graph::{Class, Graph, Id, Kind, Node, ONE, ZERO};
use super::op::Op;
use super::Bounds;
use crate::base::Map;

/// Cells that are read by their place.
pub(crate) trait Source: Sync {
    /// Known cells that include a place, and the place of the first.
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)>;

    /// `UNKNOWN` if it has no value, whatever the width.
    fn cell(&self, place: i64) -> i64 {
        let found = usize::try_from(place).ok().and_then(|place| self.around(place));
        let Some((start, cells)) = found else { return UNKNOWN };
        let cell = by_width!(cells, cells => raw(cells[place as usize - start]));
        if cell == least(&cells) + 1 {
            UNKNOWN
        } else {
            cell
        }
    }
}

impl<C: Cell> Source for Vec<C> {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        (place < self.len()).then(|| (0, C::slice(self)))
    }
}

impl<S: Source + ?Sized> Source for &S {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        (**self).around(place)
    }
}

/// The number of the source that the program's host provides.
pub(crate) const HOST: usize = usize::MAX;

/// The most cells that are looked through to share a load.
const MAX_SURVEYED: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reading {
    pub source: usize,
    /// The cell of `none`, and whether lanes that are off get it in place of 0.
    pub least: i64,
    pub fills_none: bool,
    /// The first line of the fixed lanes that may be on, unless all may.
    pub lanes: Option<usize>,
}

#[derive(Default)]
pub(super) struct Loads {
    /// By source and place: the last load, and the lanes that it serves.
    latest: Map<(usize, Id), (Id, Id)>,
    /// For lanes that code has run in: those around that code, and its own condition.
    scopes: Map<Id, [Id; 2]>,
    /// Whether code under several conditions may share a load, under those that they have in common. That may read an
    /// unknown cell which none of them would, and so fail.
    may_share: bool,
    /// The nodes before this one were made for all lanes.
    first_conditional: Option<Id>,
}

/// Whether the lanes under the `wider` conditions are sure to include those under the `own` ones.
pub(super) fn covers(wider: &[Id], own: &[Id]) -> bool {
    wider.iter().all(|condition| own.contains(condition))
}

impl Loads {
    /// Conditions that all hold in just these lanes, from the innermost.
    pub fn conditions(&self, mut on: Id) -> Vec<Id> {
        let mut conditions = Vec::new();
        while let Some(&[outer, own]) = self.scopes.get(&on) {
            (on, _) = (outer, conditions.push(own));
        }
        conditions.extend((on != ONE).then_some(on));
        conditions
    }
}

impl<'a> Graph<'a> {
    pub fn source(&mut self, source: impl Source + 'a) -> usize {
        self.sources.push(Box::new(source));
        self.sources.len() - 1
    }

    /// The cell at a place, in a source whose least cell is `least`. `None` if the places lie too far apart.
    pub fn load(&mut self, source: usize, least: i64, fills_none: bool, place: Id, on: Id) -> Option<Id> {
        let ([base, fixed, mixed], on) = (self.parts(Op::Add, place), self.without_faults(on));
        let offset = self.compute(Op::Add, fixed, mixed);
        self.bounds(offset).is_within(-MAX_OFFSET, MAX_OFFSET).then_some(())?;
        let offset = self.resized(offset, false);
        let reading = Reading { source, least, fills_none, lanes: None };
        // Where room is short, the offset of a fixed place may be mixed.
        let is_fixed = [place, offset].iter().all(|&id| self.class(id) == Class::Fixed) && self.has_room(true);
        if source != HOST && (offset == ZERO || is_fixed) {
            let cell = match self.value(place) {
                Some(place) => self.constant(self.sources[source].cell(place)),
                None => self.node(Kind::Cell(source), [offset, ONE, base], true, Bounds::ANY),
            };
            let unknown = self.constant(UNKNOWN);
            let is_known = self.compute(Op::Ne, cell, unknown);
            self.check(is_known, [1, 1], on, false);
            return Some(self.assume(cell, Bounds::new(least, !least)));
        }
        let mut lanes = on;
        let earlier = self.loads.latest.get(&(source, place)).copied();
        if let Some((load, served)) = earlier {
            let (own, mut common) = (self.loads.conditions(on), self.loads.conditions(served));
            if served == on || covers(&common, &own) {
                self.risks += 1;
                return Some(load);
            } else if self.is_known_everywhere(source, place) {
                lanes = ONE;
            } else if self.loads.may_share && mixed == ZERO {
                common.retain(|condition| own.contains(condition));
                lanes = common.into_iter().rev().fold(ONE, |outer, condition| self.under(outer, condition));
            }
        }
        let load = self.in_lanes(reading, [offset, lanes, base]);
        self.loads.latest.insert((source, place), (load, lanes));
        // The earlier load becomes a choice from the shared one.
        if let Some((first, served)) = earlier.filter(|earlier| lanes != on && earlier.0 != load) {
            if let Node { kind: Kind::Load(Reading { fills_none, .. }), wide, .. } = self.nodes[first] {
                let args = [self.resized(served, wide), load, self.constant(if fills_none { least } else { 0 })];
                self.nodes[first] = Node { kind: Kind::Compute(Op::Select), args, ..self.nodes[first] };
            }
        }
        Some(load)
    }

    /// Whether every lane has a cell to read at a place, whichever are on.
    fn is_known_everywhere(&self, source: usize, place: Id) -> bool {
        let Bounds { low, high, .. } = self.bounds(place);
        let is_short = source != HOST && high.abs_diff(low) < MAX_SURVEYED;
        is_short
            && self.is_unconditional(place, 6)
            && (low..=high).all(|place| self.sources[source].cell(place) != UNKNOWN)
    }

    /// Whether a value is sure to have its bounds in all lanes.
    fn is_unconditional(&self, id: Id, depth: u32) -> bool {
        let Node { kind, args, .. } = self.nodes[id];
        match kind {
            _ if self.loads.first_conditional.map_or(true, |first| id < first) => true,
            Kind::Constant(_) | Kind::Fixed(_) => true,
            Kind::Compute(_) | Kind::Resize => {
                depth > 0 && args.iter().all(|&arg| self.is_unconditional(arg, depth - 1))
            }
            _ => false,
        }
    }

    /// Those of the `outer` lanes in which a condition holds.
    pub(super) fn under(&mut self, outer: Id, condition: Id) -> Id {
        let on = self.both(outer, condition);
        if on != ONE {
            self.loads.first_conditional.get_or_insert(self.nodes.len());
        }
        if on > outer {
            self.loads.scopes.entry(on).or_insert([outer, condition]);
        }
        on
    }

    /// A condition that, in the `outer` lanes, holds in just those that are `on`. A fold that takes it is spared an
    /// operation for each term, and is the same under any condition.
    pub(super) fn beside(&mut self, mut on: Id, outer: Id) -> Id {
        // Conditions with no mixed part cost nothing, and let blocks skip terms.
        if self.parts(Op::And, outer)[Class::Mixed as usize] == ONE {
            return on;
        }
        let mut own = Vec::new();
        while on != outer {
            let Some(&[around, condition]) = self.loads.scopes.get(&on).filter(|scope| scope[1] != on) else { break };
            (on, _) = (around, own.push(condition));
        }
        own.into_iter().rev().fold(if on == outer { ONE } else { on }, |all, one| self.both(all, one))
    }

    pub fn share_loads(&mut self) {
        self.loads.may_share = true;
    }

    fn in_lanes(&mut self, reading: Reading, [offset, on, base]: [Id; 3]) -> Id {
        let ([_, fixed, _], wide) = (self.parts(Op::And, on), reading.least == i64::MIN);
        self.risks += 1;
        let [fixed, on] = [fixed, on].map(|lanes| self.resized(lanes, false));
        let kind = Kind::Load(Reading { lanes: self.first_line(fixed), ..reading });
        self.push(kind, [offset, on, base], Class::Mixed, wide, Bounds::new(reading.least, !reading.least))
    }

    /// If a condition is that a load has found a value: the lanes that it is on in, and so may find one in.
    pub(super) fn lanes_of_found(&self, condition: Id) -> Option<Id> {
        let Node { kind: Kind::Compute(Op::Ne), args: [a, b, _], .. } = self.nodes[condition] else { return None };
        [(a, b), (b, a)].into_iter().find_map(|(load, none)| match self.nodes[load] {
            Node { kind: Kind::Load(reading), args, class: Class::Mixed, .. } => {
                (reading.fills_none && self.value(none) == Some(reading.least)).then_some(args[1])
            }
            _ => None,
        })
    }

    /// Whether a value is sure to be 0 in the lanes that are not `on`.
    pub(super) fn is_zero_unless(&self, id: Id, on: Id) -> bool {
        match self.nodes[id] {
            Node { kind: Kind::Same(_), args, bounds, .. } => {
                bounds.low <= 0 && 0 <= bounds.high && self.is_zero_unless(args[0], on)
            }
            Node { kind: Kind::Compute(Op::MulMod), args, .. } => {
                args[..2].iter().any(|&arg| self.is_zero_unless(arg, on))
            }
            Node { kind, args, .. } => matches!(kind, Kind::Load(Reading { fills_none: false, .. })) && args[1] == on,
        }
    }

    /// Whether a value is as a load has given it, and so has no parts.
    pub(super) fn is_loaded(&self, id: Id) -> bool {
        match self.nodes[id] {
            Node { kind: Kind::Same(_), args, .. } => self.is_loaded(args[0]),
            Node { kind, .. } => matches!(kind, Kind::Load(_)),
        }
    }
}
