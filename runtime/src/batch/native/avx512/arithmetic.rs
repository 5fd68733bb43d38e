//! The machine code of each operation. It gives what `Lane::apply` gives, in the lanes that are on.

use super::registers::SPARE;
use super::{scalar, Compiler};
use crate::batch::native::assembler::Place::Register;
use crate::batch::native::assembler::{
    Place, Shape, Test, VADDPD, VCMPPD, VCVT2PD, VCVTPD2DQ, VCVTPD2QQ, VCVTTPD2DQ, VDIVPD, VEXTRACTI32X8, VINSERTI32X8,
    VMAXPD, VMINPD, VMULPD, VPABSQ, VPADDD, VPADDQ, VPAND, VPBLENDM, VPCMP, VPMAXS, VPMINS, VPMINU, VPMULL, VPOPCNT,
    VPOR, VPSHIFT, VPSLLV, VPSRAV, VPSUBD, VPSUBQ, VPTESTM, VPTESTNM, VPXOR, VSUBPD,
};
use crate::batch::native::bind::{Compared, Instruction, Operand};
use crate::batch::op::Op;

const T: [u8; 5] = [SPARE, SPARE + 1, SPARE + 2, SPARE + 3, SPARE + 4];

const REALS: Shape = Shape { bytes: 64, wide: true, mask: 0, zeroes: false };

impl Compiler {
    pub fn add(&mut self, shape: Shape, to: u8, a: u8, b: Place) {
        self.out.vector(if shape.wide { VPADDQ } else { VPADDD }, shape, to, a, b);
    }

    pub fn subtract(&mut self, shape: Shape, to: u8, a: u8, b: Place) {
        self.out.vector(if shape.wide { VPSUBQ } else { VPSUBD }, shape, to, a, b);
    }

    /// Upwards, or downwards with the sign.
    pub fn shift(&mut self, shape: Shape, to: u8, from: u8, by: i8) {
        self.out.vector(VPSHIFT, shape, if by > 0 { 6 } else { 4 }, to, Register(from));
        self.out.bytes(&[by.unsigned_abs()]);
    }

    fn real(&mut self, to: u8, from: u8) {
        self.out.vector(VCVT2PD, REALS, to, 0, Register(from));
    }

    /// Two values, and the mask of a condition.
    fn masked(&mut self, [a, b, on]: [Operand; 3], wide: bool) -> (u8, Place, u8) {
        let a = self.register(a, wide, T[0]);
        // A value that is a condition uses the mask's register, and finding the mask loses an address.
        if let Operand::Fixed(_) = b {
            let on = self.lanes(on);
            return (a, self.place(b, wide, T[1]), on);
        }
        (a, self.place(b, wide, T[1]), self.lanes(on))
    }

    pub fn comparison(&mut self, of: Compared, test: Test, &Instruction { wide, args, .. }: &Instruction, to: u8) {
        let (a, b, on) = self.masked(args, wide);
        let shape = self.shape(wide).merging(on);
        match of {
            Compared::Integers => self.compare((VPCMP, test), shape, to, a, b),
            Compared::Reals => self.compare((VCMPPD, test), shape, to, a, b),
            Compared::Bits => self.out.vector(if test == Test::Equal { VPTESTNM } else { VPTESTM }, shape, to, a, b),
        }
    }

    pub fn compute(&mut self, op: Op, &Instruction { wide, args: [a, b, c], words, .. }: &Instruction, to: u8) {
        let shape = self.shape(wide);
        let add = if wide { VPADDQ } else { VPADDD };
        if op == Op::Select || op.accumulates() {
            let (own, other, on) = self.masked(if op == Op::Select { [c, b, a] } else { [b, c, a] }, wide);
            if op != Op::Select && on != 0 {
                self.copy(shape, to, Register(own));
            }
            let opcode = match op {
                Op::Select => VPBLENDM,
                Op::AddIf => add,
                Op::MinIf => VPMINS,
                Op::MaxIf => VPMAXS,
                Op::RealMinIf => VMINPD,
                _ => VMAXPD,
            };
            return self.out.vector(opcode, shape.merging(on), to, own, other);
        }
        let a = self.register(a, wide, T[0]);
        match op {
            Op::Popcount => return self.out.vector(VPOPCNT, shape, to, 0, Register(a)),
            Op::ToReal => return self.real(to, a),
            Op::Div | Op::MulMod => {
                let b = self.register(b, wide, T[1]);
                return match op {
                    Op::Div => self.divide(wide, to, a, b),
                    _ => self.multiply_residues(to, [a, b], c, scalar(words)),
                };
            }
            _ => {}
        }
        let b = self.place(b, wide, T[1]);
        let opcode = match op {
            Op::AddMod => {
                self.add(shape, T[0], a, b);
                let modulus = self.place(c, wide, T[1]);
                self.subtract(shape, T[1], T[0], modulus);
                return self.out.vector(VPMINU, shape, to, T[0], Register(T[1]));
            }
            Op::Sub => return self.subtract(shape, to, a, b),
            Op::Add => add,
            Op::Mul => VPMULL,
            Op::And => VPAND,
            Op::Or => VPOR,
            Op::Xor => VPXOR,
            Op::Shl => VPSLLV,
            Op::Shr => VPSRAV,
            Op::RealAdd => VADDPD,
            Op::RealSub => VSUBPD,
            Op::RealMul => VMULPD,
            Op::RealDiv => VDIVPD,
            _ => unreachable!("no step is `First`, and comparisons are fused"),
        };
        self.out.vector(opcode, shape, to, a, b);
    }

    /// Gives `T[2]` the integers that `then` makes, in `T[3]`, of each eight narrow lanes of two values as reals.
    fn in_reals(&mut self, [a, b]: [u8; 2], then: impl Fn(&mut Self)) {
        let whole = Shape { bytes: 64, ..self.shape(false) };
        for half in 0..self.turn / 8 {
            for (to, from) in [(T[3], a), (T[4], b)] {
                if half > 0 {
                    self.out.vector(VEXTRACTI32X8, whole, from, 0, Register(to));
                    self.out.bytes(&[1]);
                }
                self.out.vector(VCVT2PD, whole, to, 0, Register(if half > 0 { to } else { from }));
            }
            then(self);
            self.out.vector(VINSERTI32X8, whole, T[2], if half > 0 { T[2] } else { T[3] }, Register(T[3]));
            self.out.bytes(&[half as u8]);
        }
    }

    /// The quotient is estimated in reals, and is at most one too large.
    fn multiply_residues(&mut self, to: u8, [a, b]: [u8; 2], modulus: Operand, inverse: Place) {
        let narrow = self.shape(false);
        self.in_reals([a, b], |this| {
            this.out.vector(VMULPD, REALS, T[3], T[3], Register(T[4]));
            this.out.vector(VMULPD, REALS, T[3], T[3], inverse);
            this.out.vector(VCVTPD2DQ, REALS, T[3], 0, Register(T[3]));
        });
        let modulus = self.register(modulus, false, T[4]);
        self.out.vector(VPMULL, narrow, T[2], T[2], Register(modulus));
        self.out.vector(VPMULL, narrow, T[3], a, Register(b));
        self.subtract(narrow, T[2], T[3], Register(T[2]));
        self.add(narrow, T[3], T[2], Register(modulus));
        self.out.vector(VPMINU, narrow, to, T[2], Register(T[3]));
    }

    fn divide(&mut self, wide: bool, to: u8, a: u8, b: u8) {
        let shape = REALS;
        if !wide {
            self.in_reals([a, b], |this| {
                this.out.vector(VDIVPD, REALS, T[3], T[3], Register(T[4]));
                this.out.vector(VCVTTPD2DQ, REALS, T[3], 0, Register(T[3]));
            });
            return self.copy(self.shape(false), to, Register(T[2]));
        }
        // `to` adds up two estimates, the second of what the first one left, and then -1 if their sum is too large.
        let [rest, by, sign, real, part] = T;
        self.out.vector(VPXOR, shape, sign, a, Register(b));
        self.shift(shape, sign, sign, -63);
        self.out.vector(VPABSQ, shape, rest, 0, Register(a));
        self.out.vector(VPABSQ, shape, by, 0, Register(b));
        self.real(real, by);
        self.out.vector(VPXOR, shape, to, to, Register(to));
        for _ in 0..2 {
            self.real(part, rest);
            self.out.vector(VDIVPD, shape, part, part, Register(real));
            self.out.vector(VCVTPD2QQ, shape, part, 0, Register(part));
            self.add(shape, to, to, Register(part));
            self.out.vector(VPMULL, shape, part, part, Register(by));
            self.subtract(shape, rest, rest, Register(part));
        }
        self.shift(shape, rest, rest, -63);
        self.add(shape, to, to, Register(rest));
        self.out.vector(VPXOR, shape, to, to, Register(sign));
        self.subtract(shape, to, to, Register(sign));
    }
}
