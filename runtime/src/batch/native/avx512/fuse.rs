//! Joins instructions that AVX-512 does as one. Its comparisons take a mask, and have every opposite and mirror image.

use crate::batch::native::assembler::Test;
use crate::batch::native::bind::{Action, Compared, Instruction, Operand};
use crate::batch::op::Op;

const ALL: Operand = Operand::Truth(true);

struct Fused {
    /// The instruction that makes each name, and how many read it.
    makers: Vec<Option<Instruction>>,
    uses: Vec<u32>,
}

fn uses(code: &[Instruction]) -> Vec<u32> {
    let mut uses = vec![0; code.len()];
    code.iter().flat_map(|own| own.args).filter_map(Operand::name).for_each(|name| uses[name] += 1);
    uses
}

/// An operand may have been skipped where its reader now stands, but only in turns that ignore the reader too.
pub(super) fn fused(code: &[Instruction]) -> Vec<Instruction> {
    let mut fused = Fused { makers: vec![None; code.len()], uses: uses(code) };
    let mut code: Vec<_> = code.iter().map(|&own| fused.next(own)).collect();
    let mut is_needed = vec![false; code.len()];
    code.reverse();
    code.retain(|own| {
        let is_kept = *is_needed.get(own.name as usize).unwrap_or(&true);
        own.args.into_iter().filter_map(Operand::name).for_each(|name| is_needed[name] |= is_kept);
        is_kept
    });
    code.reverse();
    code
}

impl Fused {
    fn maker(&self, operand: Operand) -> Option<Instruction> {
        self.makers[operand.name()?]
    }

    /// A comparison in all lanes that nothing else reads.
    fn comparison(&self, operand: Operand) -> Option<(Instruction, Compared, Test)> {
        match self.maker(operand).filter(|own| self.uses[own.name as usize] == 1)? {
            own @ Instruction { action: Action::Compare(of, test), args: [_, _, ALL], .. } => Some((own, of, test)),
            _ => None,
        }
    }

    /// A mask has no width, so one that is resized is itself.
    fn unresized(&self, operand: Operand) -> Operand {
        let is_mask = |own| self.maker(own).is_some_and(|own| own.action.makes_mask());
        match self.maker(operand) {
            Some(Instruction { action: Action::Resize, args: [from, ..], .. }) if is_mask(from) => from,
            _ => operand,
        }
    }

    fn negated(&self, operand: Operand) -> Option<Operand> {
        match self.maker(operand)? {
            Instruction { action: Action::Logic(Op::Xor), args: [own, ALL, _], .. } => Some(own),
            _ => None,
        }
    }

    fn next(&mut self, written: Instruction) -> Instruction {
        let own = Instruction { args: written.args.map(|arg| self.unresized(arg)), ..written };
        let own = Instruction { name: own.name, ..self.joined(own).unwrap_or(own) };
        self.makers.get_mut(own.name as usize).into_iter().for_each(|maker| *maker = Some(own));
        if let (Action::Resize, Some(from)) = (own.action, own.args[0].name()) {
            self.uses[from] += self.uses[own.name as usize] - 1;
        }
        own
    }

    fn joined(&self, own: Instruction) -> Option<Instruction> {
        let ([a, b, c], with) = (own.args, |action, args| Instruction { action, args, ..own });
        // Only the second operand can be in memory.
        let is_turned = a.name().is_none() && b.name().is_some();
        let (of, test) = match own.action {
            Action::Compute(Op::Eq) => (Compared::Integers, Test::Equal),
            Action::Compute(Op::Ne) => (Compared::Integers, Test::Unequal),
            Action::Compute(Op::Lt) => (Compared::Integers, Test::Less),
            Action::Compute(Op::Le) => (Compared::Integers, Test::LessOrEqual),
            Action::Compute(Op::RealLt) => (Compared::Reals, Test::Less),
            Action::Compute(Op::RealLe) => (Compared::Reals, Test::LessOrEqual),
            Action::Compute(op) => {
                let commutes = op.commutes() || matches!(op, Op::RealAdd | Op::RealMul);
                return (is_turned && commutes).then(|| with(own.action, [b, a, c]));
            }
            Action::Logic(Op::Xor) if a == ALL && b != ALL => {
                let turned = with(own.action, [b, a, c]);
                return self.joined(turned).or(Some(turned));
            }
            Action::Logic(Op::Xor) if b == ALL => {
                let (own, of, test) = self.comparison(a)?;
                return Some(Instruction { action: Action::Compare(of, test.opposite()), ..own });
            }
            Action::Logic(Op::And) => {
                // The later comparison takes the mask, so that its operands do not wait long.
                let sides = if a.name() < b.name() { [(a, b), (b, a)] } else { [(b, a), (a, b)] };
                let masked = |(own, on)| {
                    let own = self.comparison(own)?.0;
                    Some(Instruction { args: [own.args[0], own.args[1], on], ..own })
                };
                let without = |(own, on)| Some(with(Action::Logic(Op::Lt), [self.negated(own)?, on, ALL]));
                return sides.into_iter().find_map(masked).or_else(|| sides.into_iter().find_map(without));
            }
            _ => return None,
        };
        Some(match (self.maker(a), test) {
            (Some(Instruction { action: Action::Compute(Op::And), args, .. }), Test::Equal | Test::Unequal)
                if own.meets_zero =>
            {
                with(Action::Compare(Compared::Bits, test), args)
            }
            _ if is_turned => with(Action::Compare(of, test.mirrored()), [b, a, ALL]),
            _ => with(Action::Compare(of, test), [a, b, ALL]),
        })
    }
}
