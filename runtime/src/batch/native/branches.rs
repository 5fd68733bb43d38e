//! Lets a turn skip the instructions that none of its lanes needs, such as the other player's side of an `if`.
//!
//! An instruction's *scope* is the conditions that all its uses are under. A skipped one leaves anything in its
//! register, and those uses then ignore it.

use super::bind::{Access, Action, Instruction, Operand};
use crate::base::Map;
use crate::batch::op::Op;

/// Fewer operations than this take less time than a branch that is mispredicted now and then.
const WORTH_SKIPPING: usize = 12;
const MAX_DEPTH: usize = 4;

/// The place of a condition's instruction, and whether it holds.
type Literal = (usize, bool);

/// The first few literals that are added, each once.
#[derive(Clone, Copy, Default)]
struct Scope {
    literals: [Literal; MAX_DEPTH],
    len: usize,
}

impl Scope {
    fn all(&self) -> &[Literal] {
        &self.literals[..self.len]
    }

    fn add(&mut self, literal: Literal) {
        if self.len < MAX_DEPTH && !self.all().contains(&literal) {
            (self.literals[self.len], self.len) = (literal, self.len + 1);
        }
    }

    fn keeping(self, test: impl Fn(&Literal) -> bool) -> Scope {
        let mut kept = Scope::default();
        self.all().iter().filter(|literal| test(literal)).for_each(|&literal| kept.add(literal));
        kept
    }
}

struct Branches<'a> {
    code: &'a [Instruction],
    /// By name.
    places: Vec<usize>,
    scopes: Vec<Option<Scope>>,
    out: Vec<Instruction>,
}

/// Takes instructions last first, and gives them first first, with skips.
pub(super) fn with_skips(code: &[Instruction]) -> Vec<Instruction> {
    let code: Vec<_> = code.iter().rev().copied().collect();
    let mut places = vec![0; code.len()];
    for (place, instruction) in code.iter().enumerate() {
        places.get_mut(instruction.name as usize).into_iter().for_each(|own| *own = place);
    }
    let mut branches = Branches { code: &code, places, scopes: vec![None; code.len()], out: Vec::new() };
    (0..code.len()).rev().for_each(|place| branches.pass_scope(place));
    branches.write(&branches.order(), 0);
    branches.out
}

impl Branches<'_> {
    fn place(&self, operand: Operand) -> Option<usize> {
        Some(self.places[operand.name()?])
    }

    /// Adds some of what follows from a condition's holding, or from its not holding.
    fn literals(&self, condition: Operand, holds: bool, depth: usize, literals: &mut Scope) {
        let Some(place) = self.place(condition) else { return };
        match (self.code[place].action, self.code[place].args, depth < 8) {
            (Action::Resize, [from, ..], true) => self.literals(from, holds, depth + 1, literals),
            (Action::Logic(Op::Xor), [own, Operand::Truth(true), _] | [Operand::Truth(true), own, _], true) => {
                self.literals(own, !holds, depth + 1, literals)
            }
            (Action::Logic(Op::And), [a, b, _], true) if holds => {
                [a, b].into_iter().for_each(|own| self.literals(own, true, depth + 1, literals))
            }
            _ => literals.add((place, holds)),
        }
    }

    /// Narrows the scopes of an instruction's operands.
    fn pass_scope(&mut self, place: usize) {
        let (Instruction { action, args, .. }, own) = (self.code[place], self.scopes[place].unwrap_or_default());
        for (arg, operand) in args.into_iter().enumerate() {
            let Some(made) = self.place(operand) else { continue };
            let mut literals = Scope::default();
            match (action, arg) {
                (Action::Compute(Op::Select), 1 | 2) => self.literals(args[0], arg == 1, 0, &mut literals),
                (Action::Compute(op), 2) if op.accumulates() => self.literals(args[0], true, 0, &mut literals),
                (Action::Check | Action::Append { .. }, 0) => self.literals(args[1], true, 0, &mut literals),
                (Action::Logic(Op::And), 0 | 1) if self.place(args[1 - arg]) < Some(made) => {
                    self.literals(args[1 - arg], true, 0, &mut literals)
                }
                _ => {}
            }
            literals.literals[..literals.len].sort_unstable();
            let mut scope = own;
            literals.all().iter().for_each(|&literal| scope.add(literal));
            let is_kept = |literal: &Literal| literal.0 < made && scope.all().contains(literal);
            self.scopes[made] = Some(self.scopes[made].unwrap_or(scope).keeping(is_kept));
        }
    }

    fn literal(&self, place: usize, depth: usize) -> Option<Literal> {
        self.scopes[place].as_ref()?.all().get(depth).copied()
    }

    fn weight(&self, place: usize, literal: Literal) -> usize {
        let Instruction { action, args, .. } = self.code[place];
        let may_be_skipped = |&arg: &Operand| {
            self.place(arg).is_some_and(|made| self.scopes[made].is_some_and(|own| own.all().contains(&literal)))
        };
        match action {
            // With operands that were skipped it could read any cell, and fail.
            Action::Load { .. } if args.iter().any(may_be_skipped) => WORTH_SKIPPING,
            Action::Load { access: Access::Gather, .. } | Action::Compute(Op::Div | Op::MulMod | Op::RealDiv) => 10,
            Action::Load { .. } => 4,
            _ => 1,
        }
    }

    /// Puts off each instruction that has a condition until one outside that condition needs it, and then takes all
    /// that wait under it, so that they lie together.
    fn order(&self) -> Vec<usize> {
        let (mut order, mut waiting) = (Vec::new(), Map::<Literal, Vec<usize>>::default());
        for (place, instruction) in self.code.iter().enumerate() {
            let own = self.literal(place, 0);
            let conditions = self.scopes[place].iter().flat_map(Scope::all).map(|literal| literal.0);
            let needed = instruction.args.iter().filter_map(|&arg| self.place(arg)).chain(conditions);
            let needed = needed.filter_map(|made| self.literal(made, 0));
            needed
                .filter(|&literal| Some(literal) != own)
                .for_each(|literal| order.extend(waiting.remove(&literal).into_iter().flatten()));
            own.map_or(&mut order, |own| waiting.entry(own).or_default()).push(place);
        }
        order
    }

    /// Writes instructions whose scopes start with the same `depth` literals, each run with one more inside a skip.
    fn write(&mut self, mut rest: &[usize], depth: usize) {
        while let Some(&first) = rest.first() {
            let literal = self.literal(first, depth);
            let (run, after) =
                rest.split_at(rest.iter().take_while(|&&place| self.literal(place, depth) == literal).count());
            match literal.filter(|&literal| {
                run.iter().map(|&place| self.weight(place, literal)).sum::<usize>() >= WORTH_SKIPPING
            }) {
                Some((condition, holds)) => {
                    let args = [Operand::Made(self.code[condition].name), Operand::Truth(true), Operand::Truth(true)];
                    let mark = |action, args| Instruction {
                        action,
                        wide: false,
                        are_small: false,
                        meets_zero: false,
                        name: u32::MAX,
                        args,
                        words: 0,
                    };
                    self.out.push(mark(Action::SkipUnless(holds), args));
                    self.write(run, depth + 1);
                    self.out.push(mark(Action::Land, [Operand::Truth(true); 3]));
                }
                None if literal.is_some() => self.write(run, depth + 1),
                None => self.out.extend(run.iter().map(|&place| self.code[place])),
            }
            rest = after;
        }
    }
}
