//! Conditions, as lanes of all ones or all zeros. A negation is only noted, since most uses can take it in.

use super::opcodes::{VBLENDV, VMOVDQU, VPADD, VPAND, VPANDN, VPCMPEQ, VPMOVSXDQ, VPOR, VPXOR, VTESTPS};
use super::registers::{BYTES, FAILED};
use super::{Compiler, Lanes, Made};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{Assembler, Jump, Place, MOV, MOVZX, R15, RAX, RBX};
use crate::batch::native::bind::Operand;
use crate::batch::native::word;
use crate::batch::op::Op;

#[derive(Clone, Copy)]
pub(super) struct Condition {
    /// With none, it holds in all lanes.
    lanes: Option<Lanes>,
    is_negated: bool,
}

impl Condition {
    pub fn of(lanes: Lanes) -> Condition {
        Condition { lanes: Some(lanes), is_negated: false }
    }
}

impl std::ops::Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition { is_negated: !self.is_negated, ..self }
    }
}

/// Where the condition of the bits in `eax` is, after some bytes of it.
pub(super) fn of_bits(out: &mut Assembler) -> fn(usize) -> Place {
    out.bytes(&[0xc1, 0xe0, BYTES.ilog2() as u8]); // shl eax
    |skipped| Memory(R15, Some((RAX, 1)), skipped)
}

impl Compiler {
    pub(super) fn condition(&mut self, operand: Operand, wide: bool) -> Condition {
        let own = match operand {
            Operand::Truth(holds) => Condition { lanes: None, is_negated: !holds },
            Operand::Fixed(place) | Operand::Scalar(place) => Condition::of(self.loaded(wide, move |out, to| {
                out.general(MOV, true, RAX, word(place));
                out.general(MOVZX, false, RAX, Memory(RAX, Some((RBX, 1)), 0));
                let (lanes, opcode) = (of_bits(out), if wide { VPMOVSXDQ } else { VMOVDQU });
                to.iter().enumerate().for_each(|(half, &to)| opcode.write(out, to, 0, lanes(16 * half)));
            })),
            Operand::Made(name) => match self.made[name as usize].expect("an operand is made before its use") {
                Made::Number(lanes) => !Condition::of(self.with_constant(lanes.suiting(VPCMPEQ), lanes, 0)),
                Made::Condition(condition) => condition,
            },
        };
        self.sized(own, wide)
    }

    /// Whether a condition is wide, unless it can be had either way at one cost.
    pub(super) fn width_of(&self, operand: Operand) -> Option<bool> {
        let Operand::Made(name) = operand else { return None };
        match self.made[name as usize]? {
            Made::Number(lanes) => Some(lanes.wide),
            Made::Condition(condition) => Some(condition.lanes?.wide),
        }
    }

    pub(super) fn sized(&mut self, condition: Condition, wide: bool) -> Condition {
        Condition { lanes: condition.lanes.map(|lanes| self.resized(lanes, wide)), ..condition }
    }

    /// With no negation left.
    pub(super) fn mask(&mut self, condition: Condition, wide: bool) -> Lanes {
        match condition {
            Condition { lanes: None, is_negated } => self.constant(i64::from(is_negated) - 1, wide),
            Condition { lanes: Some(lanes), is_negated: true } => self.with_constant(VPXOR, lanes, -1),
            Condition { lanes: Some(lanes), .. } => lanes,
        }
    }

    /// The mask of those lanes of a condition that the strip has.
    pub(super) fn live(&mut self, condition: Condition, wide: bool) -> Lanes {
        self.zero_unless(condition, self.live[usize::from(wide)])
    }

    /// As 0 or 1.
    pub(super) fn spelt_out(&mut self, condition: Condition, wide: bool) -> Lanes {
        match (self.sized(condition, wide), self.constant(1, wide)) {
            (Condition { lanes: Some(lanes), is_negated: true }, one) => self.either(VPADD, lanes, one),
            (condition, one) => self.zero_unless(condition, one),
        }
    }

    pub(super) fn zero_unless(&mut self, condition: Condition, value: Lanes) -> Lanes {
        match condition {
            Condition { lanes: Some(lanes), is_negated } => {
                self.apply(if is_negated { VPANDN } else { VPAND }, lanes, value)
            }
            Condition { is_negated: true, .. } => self.constant(0, value.wide),
            _ => value,
        }
    }

    /// Only the sign of each of the condition's lanes counts.
    pub(super) fn select(&mut self, condition: Condition, then: Lanes, otherwise: Lanes) -> Lanes {
        let [then, otherwise] = if condition.is_negated { [otherwise, then] } else { [then, otherwise] };
        condition.lanes.map_or(then, |on| {
            Lanes::new(then.wide, |half| {
                let inputs = [otherwise.halves[half], on.halves[half]];
                self.turn.simple(then.suiting(VBLENDV), &inputs, then.halves[half], None)
            })
        })
    }

    pub(super) fn both(&mut self, a: Condition, b: Condition) -> Condition {
        match (a.lanes, b.lanes) {
            (None, _) => [b, a][usize::from(a.is_negated)],
            (_, None) => self.both(b, a),
            (Some(one), Some(other)) if a.is_negated && b.is_negated => !Condition::of(self.apply(VPOR, one, other)),
            (Some(one), _) if b.is_negated => Condition::of(self.zero_unless(b, one)),
            (_, Some(other)) => Condition::of(self.zero_unless(a, other)),
        }
    }

    pub(super) fn logic(&mut self, op: Op, a: Condition, b: Condition) -> Condition {
        let differ = a.is_negated != b.is_negated;
        match (op, a.lanes, b.lanes) {
            (Op::And, ..) => self.both(a, b),
            (Op::Or, ..) => !self.both(!a, !b),
            (_, Some(one), Some(other)) => Condition { lanes: Some(self.apply(VPXOR, one, other)), is_negated: differ },
            (_, one, other) => Condition { lanes: one.or(other), is_negated: !differ },
        }
    }

    /// Starts a skip, which is taken if a narrow condition holds in none of the strip's lanes.
    pub(super) fn skip_unless(&mut self, condition: Condition) {
        let lanes = self.mask(Condition { is_negated: false, ..condition }, false);
        let test = |out: &mut Assembler, own: &[u8], live| VTESTPS.write(out, own[0], 0, live);
        self.turn.compound::<0>(&lanes.halves[..1], Some(self.live[0].halves[0]), test);
        self.turn.skip(if condition.is_negated { Jump::IfBelow } else { Jump::IfZero });
    }

    pub(super) fn fail_where(&mut self, condition: Condition) {
        let lanes = self.mask(condition, false);
        let lanes = self.narrowed(lanes, self.fails_wide);
        self.turn.compound::<0>(&[lanes], None, |out, own, _| VPOR.write(out, FAILED, FAILED, Register(own[0])));
    }
}
