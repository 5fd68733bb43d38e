//! The machine code of each operation. It gives what `Lane::apply` gives, in the lanes that are on.

use super::conditions::Condition;
use super::opcodes::{
    Vex, VADDPD, VCMPPD, VCVTDQ2PD, VCVTPD2DQ, VCVTTPD2DQ, VDIVPD, VINSERTI128, VMAXPD, VMINPD, VMULPD, VPADD, VPADDB,
    VPAND, VPBLENDD, VPCMPEQ, VPCMPGT, VPMADDUBSW, VPMADDWD, VPMAXSD, VPMINSD, VPMINUD, VPMULDQ, VPMULLD, VPMULUDQ,
    VPOR, VPSADBW, VPSHUFB, VPSLLV, VPSRAVD, VPSRLVQ, VPSUB, VPXOR, VSUBPD,
};
use super::{Compiler, Lanes, Made};
use crate::batch::native::assembler::Test;
use crate::batch::native::bind::Instruction;
use crate::batch::op::{Op, BIAS};

fn bits(real: f64) -> i64 {
    real.to_bits() as i64
}

impl Compiler {
    pub(super) fn compute(&mut self, op: Op, instruction: &Instruction) -> Made {
        let &Instruction { wide, are_small, args: [a, b, c], words, .. } = instruction;
        if op == Op::Select || op.accumulates() {
            let (on, b, c) = (self.condition(a, wide), self.number(b, wide), self.number(c, wide));
            return Made::Number(self.conditional(op, on, b, c));
        }
        let a = self.number(a, wide);
        let b = if let Op::Popcount | Op::ToReal = op { a } else { self.number(b, wide) };
        let mut reals = |test: Test| {
            Lanes::new(true, |half| self.turn.simple(VCMPPD, &[a.halves[half]], b.halves[half], Some(test as u8)))
        };
        Made::Condition(match op {
            Op::RealLt => Condition::of(reals(Test::Less)),
            Op::RealLe => Condition::of(reals(Test::LessOrEqual)),
            Op::Eq => Condition::of(self.either(VPCMPEQ, a, b)),
            Op::Ne => !Condition::of(self.either(VPCMPEQ, a, b)),
            Op::Lt => Condition::of(self.either(VPCMPGT, b, a)),
            Op::Le => !Condition::of(self.either(VPCMPGT, a, b)),
            Op::AddMod | Op::MulMod => {
                let modulus = self.number(c, wide);
                let sum =
                    if op == Op::AddMod { self.either(VPADD, a, b) } else { self.near_residue([a, b], modulus, words) };
                let less = self.either(VPSUB, sum, modulus);
                return Made::Number(match wide {
                    true => self.select(Condition::of(less), sum, less),
                    false => self.apply(VPMINUD, sum, less),
                });
            }
            Op::Mul if wide && are_small => return Made::Number(self.apply(VPMULDQ, a, b)),
            _ => return Made::Number(self.arithmetic(op, a, b)),
        })
    }

    fn conditional(&mut self, op: Op, on: Condition, b: Lanes, c: Lanes) -> Lanes {
        match (op, b.wide) {
            (Op::Select, _) => self.select(on, b, c),
            (Op::AddIf, _) => {
                let more = self.zero_unless(on, c);
                self.either(VPADD, b, more)
            }
            (Op::RealMinIf | Op::RealMaxIf, _) => {
                let better = self.apply(if op == Op::RealMinIf { VMINPD } else { VMAXPD }, b, c);
                self.select(on, better, b)
            }
            (_, false) => {
                let better = self.apply(if op == Op::MinIf { VPMINSD } else { VPMAXSD }, b, c);
                self.select(on, better, b)
            }
            (_, true) => {
                let beats = if op == Op::MinIf { self.either(VPCMPGT, b, c) } else { self.either(VPCMPGT, c, b) };
                let is_taken = self.both(on, Condition::of(beats));
                self.select(is_taken, c, b)
            }
        }
    }

    fn arithmetic(&mut self, op: Op, a: Lanes, b: Lanes) -> Lanes {
        let opcode = match (op, a.wide) {
            (Op::Add, _) => a.suiting(VPADD),
            (Op::Sub, _) => a.suiting(VPSUB),
            (Op::And, _) => VPAND,
            (Op::Or, _) => VPOR,
            (Op::Xor, _) => VPXOR,
            (Op::Shl, _) => a.suiting(VPSLLV),
            (Op::Shr, false) => VPSRAVD,
            (Op::Shr, true) => {
                let sign = self.sign(a);
                let size = self.apply(VPXOR, a, sign);
                let shifted = self.apply(VPSRLVQ, size, b);
                return self.apply(VPXOR, shifted, sign);
            }
            (Op::Mul, false) => VPMULLD,
            (Op::Mul, true) => return self.multiply(a, b),
            (Op::Div, false) => {
                let [a, b] = [a, b].map(|own| self.widened(VCVTDQ2PD, own));
                let quotient = self.apply(VDIVPD, a, b);
                return self.integers(VCVTTPD2DQ, quotient);
            }
            (Op::Div, true) => return self.divide(a, b),
            (Op::Popcount, _) => return self.popcount(a),
            (Op::ToReal, _) => return self.real(a),
            (Op::RealAdd, _) => VADDPD,
            (Op::RealSub, _) => VSUBPD,
            (Op::RealMul, _) => VMULPD,
            (Op::RealDiv, _) => VDIVPD,
            _ => unreachable!("no step of a program is `First`"),
        };
        self.apply(opcode, a, b)
    }

    /// -1 in the lanes that are negative.
    fn sign(&mut self, value: Lanes) -> Lanes {
        let zero = self.constant(0, value.wide);
        self.either(VPCMPGT, zero, value)
    }

    fn negated_by(&mut self, sign: Lanes, value: Lanes) -> Lanes {
        let flipped = self.apply(VPXOR, value, sign);
        self.either(VPSUB, flipped, sign)
    }

    /// From products of 32 bits.
    fn multiply(&mut self, a: Lanes, b: Lanes) -> Lanes {
        let [one, other] = [(a, b), (b, a)].map(|(high, low)| {
            let high = self.shift(high, -32, false);
            self.apply(VPMULUDQ, high, low)
        });
        let (middle, low) = (self.either(VPADD, one, other), self.apply(VPMULUDQ, a, b));
        let high = self.shift(middle, 32, false);
        self.either(VPADD, high, low)
    }

    /// Each four bits are looked up.
    fn popcount(&mut self, value: Lanes) -> Lanes {
        let counts =
            self.words([0x0302_0201_0201_0100, 0x0403_0302_0302_0201, 0x0302_0201_0201_0100, 0x0403_0302_0302_0201]);
        let [low, high] = [value, self.shift(value, -4, false)].map(|own| {
            let nibbles = self.with_constant(VPAND, own, 0x0f0f_0f0f_0f0f_0f0f);
            self.apply(VPSHUFB, Lanes { halves: [counts; 2], ..value }, nibbles)
        });
        let bytes = self.apply(VPADDB, low, high);
        if value.wide {
            return self.with_constant(VPSADBW, bytes, 0);
        }
        let pairs = self.with_constant(VPMADDUBSW, bytes, 0x0101_0101);
        self.with_constant(VPMADDWD, pairs, 0x0001_0001)
    }

    /// Narrow lanes, as an instruction makes them of reals.
    fn integers(&mut self, opcode: Vex, reals: Lanes) -> Lanes {
        let [low, high] = reals.halves.map(|half| self.turn.simple(opcode, &[], half, None));
        Lanes::narrow(self.turn.simple(VINSERTI128, &[low], high, Some(1)))
    }

    /// A product less a multiple of the modulus, in `0..2 * modulus`. The quotient is estimated in reals.
    fn near_residue(&mut self, factors: [Lanes; 2], modulus: Lanes, inverse: u32) -> Lanes {
        let ([a, b], inverse) = (factors.map(|own| self.widened(VCVTDQ2PD, own)), self.scalar(inverse, true));
        let product = self.apply(VMULPD, a, b);
        let quotient = self.apply(VMULPD, product, inverse);
        let quotient = self.integers(VCVTPD2DQ, quotient);
        let (product, taken) = (self.apply(VPMULLD, factors[0], factors[1]), self.apply(VPMULLD, quotient, modulus));
        let raised = self.either(VPADD, product, modulus);
        self.either(VPSUB, raised, taken)
    }

    /// Each half of a word becomes the last digits of a large real. Their sum is rounded once.
    fn real(&mut self, int: Lanes) -> Lanes {
        let (large, high) = (self.constant(0x4330 << 48, true), self.shift(int, -32, false));
        let low =
            Lanes::new(true, |half| self.turn.simple(VPBLENDD, &[int.halves[half]], large.halves[half], Some(0xaa)));
        let high = self.with_constant(VPXOR, high, 0x4530_0000_8000_0000);
        let high = self.with_constant(VSUBPD, high, 0x4530_0000_8010_0000);
        self.apply(VADDPD, high, low)
    }

    /// As `op::quotient`.
    fn divide(&mut self, a: Lanes, b: Lanes) -> Lanes {
        let signs = [a, b].map(|own| self.sign(own));
        let (mut rest, by) = (self.negated_by(signs[0], a), self.negated_by(signs[1], b));
        let (one, real) = (self.constant(bits(1.0), true), self.real(by));
        let inverse = self.apply(VDIVPD, one, real);
        let coarse = self.with_constant(VMULPD, inverse, bits(1.0 / 65536.0));
        let [rough, fine] = [(coarse, true), (inverse, false)].map(|(inverse, is_coarse)| {
            let real = self.real(rest);
            let estimate = self.apply(VMULPD, real, inverse);
            let biased = self.with_constant(VADDPD, estimate, bits(BIAS));
            let part = self.with_constant(VPSUB[1], biased, bits(BIAS));
            let part = if is_coarse { self.shift(part, 16, false) } else { part };
            let taken = self.multiply(part, by);
            rest = self.either(VPSUB, rest, taken);
            part
        });
        let (near, excess) = (self.either(VPADD, rough, fine), self.sign(rest));
        let (quotient, sign) = (self.either(VPADD, near, excess), self.apply(VPXOR, signs[0], signs[1]));
        self.negated_by(sign, quotient)
    }
}
