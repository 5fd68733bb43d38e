//! The tracks of one rule, and the vocabulary of positions that its translations share.
//!
//! A mask is translated to the function that gives its cell at offset 0. Every track is 0 beyond the row's ends.

use super::{Frame, MAX_REACH};
use crate::analyse::automaton::{Global, Track};
use crate::analyse::bdd::{Bdd, Diagrams, FALSE, TRUE, Variable};
use crate::analyse::{Proved, obstacle};
use crate::diagnostic::Span;
use crate::ir::{Expr, Role, Spec, Type, VarId};
use std::collections::BTreeMap;

const MAX_GIVEN: usize = 8;
const MAX_TRACKS: usize = 40;
const MAX_GLOBALS: usize = 200;

/// A small integer: each value that it can take, with when it does.
pub(super) type Cases = Vec<(i64, Bdd)>;

#[derive(Clone)]
pub(super) enum Cells {
    Mask(Bdd),
    /// The item at offset 0, and how many columns short of the row's width the list is.
    List(Cases, i64),
}

/// A column at a constant distance from one end of the row.
#[derive(Clone, Copy)]
pub(super) enum Position {
    FromLeft(i64),
    FromRight(i64),
}

/// The loop over columns that an expression is inside.
#[derive(Clone)]
pub(super) struct Cursor {
    pub var: VarId,
    /// A range of columns that holds all those of the loop.
    pub range: Expr,
}

pub(super) struct Row<'a> {
    pub spec: &'a Spec,
    pub frame: &'a Frame,
    pub bdd: Diagrams,
    pub tracks: Vec<Track>,
    pub globals: Vec<Global>,
    pub given: Vec<Expr>,
    pub vars: BTreeMap<VarId, Cells>,
    pub cursor: Option<Cursor>,
    /// What is known to hold where the expression in hand is evaluated.
    pub known: Bdd,
    pub least_width: i64,
}

impl<'a> Row<'a> {
    pub fn new(frame: &'a Frame, spec: &'a Spec) -> Row<'a> {
        let (tracks, globals, given, vars) = (vec![Track::Inside], Vec::new(), Vec::new(), BTreeMap::new());
        Row {
            spec,
            frame,
            bdd: Diagrams::new(),
            tracks,
            globals,
            given,
            vars,
            cursor: None,
            known: TRUE,
            least_width: 1,
        }
    }

    /// Whether an expression reads neither the state nor a `for` variable of the move. It may read the cursor.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        !expr.uses(&|var| self.vars.contains_key(&var) || self.spec.var(var).role == Role::Part)
    }

    pub fn reads_cursor(&self, expr: &Expr) -> bool {
        self.cursor.as_ref().is_some_and(|cursor| expr.uses(&|var| var == cursor.var))
    }

    pub fn track(&mut self, kind: Track) -> Bdd {
        let known = self.tracks.iter().position(|&track| track == kind && kind != Track::Hidden);
        self.tracks.extend(known.is_none().then_some(kind));
        self.bdd.variable(Variable::Cell { offset: 0, track: known.unwrap_or(self.tracks.len() - 1) as u32 })
    }

    pub fn is_too_large(&self) -> bool {
        self.tracks.len() > MAX_TRACKS || self.globals.len() > MAX_GLOBALS || self.bdd.exhausted()
    }

    /// A fixed mask, which the runtime evaluates at each step.
    pub fn give(&mut self, mask: &Expr) -> Proved<Bdd> {
        let known = self.given.iter().position(|given| given.key() == mask.key());
        self.given.extend(known.is_none().then(|| mask.clone()));
        if self.given.len() > MAX_GIVEN {
            return obstacle(mask.span, "the move reads more than 8 masks from the input");
        }
        Ok(self.track(Track::Given(known.unwrap_or(self.given.len() - 1) as u32)))
    }

    /// Whether the column at this offset is in the row.
    pub fn inside(&mut self, offset: i64) -> Bdd {
        self.bdd.variable(Variable::Cell { offset: offset as i32, track: 0 })
    }

    /// The columns from `first` on, but for the last `short`.
    pub fn between(&mut self, first: i64, short: i64) -> Bdd {
        let [before, here, after] = [-first, 0, short].map(|offset| self.inside(offset));
        let ends = self.bdd.and(before, after);
        self.bdd.and(ends, here)
    }

    pub fn shortfall(&self, width: &Expr) -> Option<i64> {
        self.spec.difference(&self.frame.width, width).filter(|short| (0..=MAX_REACH).contains(short))
    }

    /// The positions that a mask of this type can have.
    pub fn positions(&mut self, ty: &Type, span: Span) -> Proved<Bdd> {
        match ty.width().map(|width| self.shortfall(width)) {
            None => Ok(TRUE),
            Some(Some(short)) => Ok(self.between(0, short)),
            Some(None) => obstacle(span, "a mask's width is not the row's"),
        }
    }

    pub fn position(&self, index: &Expr) -> Option<Position> {
        let from_left = self.spec.constant(index).filter(|index| (0..=MAX_REACH).contains(index));
        let from_right =
            || self.shortfall(index).filter(|&short| short > 0).map(|short| Position::FromRight(short - 1));
        from_left.map(Position::FromLeft).or_else(from_right)
    }

    /// The mask of one column. The row is then taken to be wide enough to have it.
    pub fn only(&mut self, position: Position) -> Bdd {
        let (distance, side) = match position {
            Position::FromLeft(distance) => (distance, -1),
            Position::FromRight(distance) => (distance, 1),
        };
        self.least_width = self.least_width.max(distance + 1);
        let [here, end, beyond] = [0, distance, distance + 1].map(|offset| self.inside(side * offset));
        let at_distance = self.bdd.and_not(end, beyond);
        self.bdd.and(here, at_distance)
    }

    fn global(&mut self, global: Global) -> Bdd {
        let known = self.globals.iter().position(|&other| other == global);
        self.globals.extend(known.is_none().then_some(global));
        self.bdd.variable(Variable::Global(known.unwrap_or(self.globals.len() - 1) as u32))
    }

    /// The condition that a mask is empty.
    pub fn nowhere(&mut self, mask: Bdd) -> Bdd {
        let (first, _) = self.bdd.reach(mask);
        let aligned = self.bdd.shift(mask, -first);
        let rule = self.bdd.not(aligned);
        if mask == FALSE { TRUE } else { self.global(Global::Everywhere(rule)) }
    }

    pub fn somewhere(&mut self, mask: Bdd) -> Bdd {
        let empty = self.nowhere(mask);
        self.bdd.not(empty)
    }

    /// A condition on the whole row, in a form that a single column can read.
    pub fn guess(&mut self, condition: Bdd) -> Bdd {
        if condition == TRUE || condition == FALSE { condition } else { self.global(Global::Guess(condition)) }
    }

    /// The condition that a mask has one position.
    pub fn has(&mut self, mask: Bdd, position: Position) -> Bdd {
        let only = self.only(position);
        let there = self.bdd.and(mask, only);
        self.somewhere(there)
    }

    /// Whether a function is 0 wherever `known` holds, given that the row's columns are consecutive.
    pub fn never(&mut self, function: Bdd) -> bool {
        let mut possible = self.bdd.and(function, self.known);
        let (first, last) = self.bdd.reach(possible);
        let (mut begun, mut ended) = (FALSE, FALSE);
        for offset in first..=last {
            let inside = self.inside(offset.into());
            let gap = self.bdd.and(ended, inside);
            possible = self.bdd.and_not(possible, gap);
            ended = self.bdd.choose(inside, ended, begun);
            begun = self.bdd.or(begun, inside);
        }
        possible == FALSE
    }

    /// Translates something that is evaluated only where `condition` holds.
    pub fn assuming<T>(&mut self, condition: Bdd, translate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.known;
        self.known = self.bdd.and(outer, condition);
        let result = translate(self);
        self.known = outer;
        result
    }

    /// Translates something that speaks of the whole row, even from inside a loop over columns.
    pub fn apart<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.cursor.take(), std::mem::replace(&mut self.known, TRUE));
        let result = translate(self);
        (self.cursor, self.known) = outer;
        result
    }
}
