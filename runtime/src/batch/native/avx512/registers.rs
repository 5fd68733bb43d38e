//! Gives each value one home for its whole life: a register if one is free, and otherwise a line of the frame.

use crate::batch::native::assembler::{Place, RSI};
use crate::batch::native::bind::{Action, Instruction, Operand};
use crate::batch::op::Op;

/// The vector registers below this hold values, and the others are for one instruction's own use.
pub(super) const SPARE: u8 = 26;
/// The frame starts with two lines for a call's lanes, and then room to save the registers.
pub(super) const FIRST_LINE: usize = 2 + SPARE as usize + 2;

#[derive(Clone, Copy)]
pub(super) struct Home {
    pub place: Place,
    /// Whether it is a condition, with one bit for each lane.
    pub is_mask: bool,
    pub wide: bool,
}

pub(super) struct Homes {
    /// By name.
    pub of: Vec<Home>,
    pub lines: usize,
}

fn names(instruction: &Instruction) -> impl Iterator<Item = usize> + '_ {
    instruction.args.iter().filter_map(|arg| arg.name())
}

pub(super) fn allocate(code: &[Instruction]) -> Homes {
    let count = code.iter().flat_map(names).max().map_or(0, |last| last + 1);
    let (mut ends, mut of) =
        (vec![0; count], vec![Home { place: Place::Register(0), is_mask: false, wide: false }; count]);
    for (time, instruction) in code.iter().enumerate() {
        names(instruction).for_each(|name| ends[name] = time);
    }
    let (mut free, mut lines): ([Vec<Place>; 3], _) =
        ([(0..SPARE).map(Place::Register).collect(), (1..5).map(Place::Register).collect(), Vec::new()], FIRST_LINE);
    for (time, instruction) in code.iter().enumerate() {
        let (name, mut taken) = (instruction.name as usize, None);
        if name < count {
            let is_mask = instruction.action.makes_mask();
            // A running total stays where it is.
            let keeps_total = matches!(instruction.action, Action::Compute(op) if op.accumulates() || op == Op::AddMod);
            if let (true, Operand::Made(total)) = (keeps_total, instruction.args[1]) {
                let home = of[total as usize];
                taken = Some(total as usize)
                    .filter(|&total| ends[total] == time && !home.is_mask && matches!(home.place, Place::Register(_)));
            }
            // Values that live long leave some registers to those that do not.
            let (brief, kept) = if is_mask { (8, 2) } else { (24, 6) };
            let (own, kept) = (&mut free[usize::from(is_mask)], if ends[name] - time > brief { kept } else { 0 });
            let place = taken.map(|total| of[total].place).or_else(|| (own.len() > kept).then(|| own.pop()).flatten());
            let place =
                place.or_else(|| free[2].pop()).unwrap_or_else(|| (Place::Memory(RSI, None, 64 * lines), lines += 1).0);
            of[name] = Home { place, is_mask, wide: instruction.wide };
        }
        for name in names(instruction).filter(|&name| Some(name) != taken) {
            if ends[name] == time {
                ends[name] = usize::MAX;
                let Home { place, is_mask, .. } = of[name];
                free[if matches!(place, Place::Register(_)) { usize::from(is_mask) } else { 2 }].push(place);
            }
        }
    }
    Homes { of, lines }
}
