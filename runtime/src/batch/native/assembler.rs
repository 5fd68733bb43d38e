//! The encodings of the x86-64 instructions that compiled blocks use.

pub(super) const RAX: u8 = 0;
pub(super) const RCX: u8 = 1;
pub(super) const RDX: u8 = 2;
pub(super) const RBX: u8 = 3;
pub(super) const RBP: u8 = 5;
pub(super) const RSI: u8 = 6;
pub(super) const RDI: u8 = 7;
pub(super) const R8: u8 = 8;
pub(super) const R9: u8 = 9;
pub(super) const R10: u8 = 10;
pub(super) const R11: u8 = 11;
pub(super) const R12: u8 = 12;
pub(super) const R13: u8 = 13;
pub(super) const R14: u8 = 14;
pub(super) const R15: u8 = 15;

/// An instruction's last operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Register(u8),
    /// A base, an index with the bytes of its unit, and a displacement.
    Memory(u8, Option<(u8, usize)>, usize),
    /// One value in memory, for all lanes.
    Broadcast(u8, usize),
}

/// The opcode map, the implied prefix and the opcode.
#[derive(Clone, Copy)]
pub(super) struct Opcode(pub u8, pub u8, pub u8);

// Where a name has no width, that of the lanes chooses it.
pub(super) const VPADDD: Opcode = Opcode(1, 1, 0xfe);
pub(super) const VPADDQ: Opcode = Opcode(1, 1, 0xd4);
pub(super) const VPSUBD: Opcode = Opcode(1, 1, 0xfa);
pub(super) const VPSUBQ: Opcode = Opcode(1, 1, 0xfb);
pub(super) const VPMULL: Opcode = Opcode(2, 1, 0x40);
pub(super) const VPABSQ: Opcode = Opcode(2, 1, 0x1f);
pub(super) const VPAND: Opcode = Opcode(1, 1, 0xdb);
pub(super) const VPOR: Opcode = Opcode(1, 1, 0xeb);
pub(super) const VPXOR: Opcode = Opcode(1, 1, 0xef);
pub(super) const VPSLLV: Opcode = Opcode(2, 1, 0x47);
pub(super) const VPSRAV: Opcode = Opcode(2, 1, 0x46);
pub(super) const VPSHIFT: Opcode = Opcode(1, 1, 0x72);
pub(super) const VPMINS: Opcode = Opcode(2, 1, 0x39);
pub(super) const VPMAXS: Opcode = Opcode(2, 1, 0x3d);
pub(super) const VPMINU: Opcode = Opcode(2, 1, 0x3b);
pub(super) const VPOPCNT: Opcode = Opcode(2, 1, 0x55);
pub(super) const VPBLENDM: Opcode = Opcode(2, 1, 0x64);
pub(super) const VPCMP: Opcode = Opcode(3, 1, 0x1f);
pub(super) const VPCMPU: Opcode = Opcode(3, 1, 0x1e);
pub(super) const VPTESTM: Opcode = Opcode(2, 1, 0x27);
pub(super) const VPTESTNM: Opcode = Opcode(2, 2, 0x27);
pub(super) const VCMPPD: Opcode = Opcode(1, 1, 0xc2);
pub(super) const VPBROADCASTD: Opcode = Opcode(2, 1, 0x58);
pub(super) const VPBROADCASTQ: Opcode = Opcode(2, 1, 0x59);
pub(super) const VPBROADCAST_R: Opcode = Opcode(2, 1, 0x7c);
pub(super) const VMOVD_R: Opcode = Opcode(1, 1, 0x7e);
pub(super) const VMOVDQU: Opcode = Opcode(1, 2, 0x6f);
pub(super) const VMOVDQU_STORE: Opcode = Opcode(1, 2, 0x7f);
pub(super) const VPMOVDB: Opcode = Opcode(2, 2, 0x31);
pub(super) const VPMOVQD: Opcode = Opcode(2, 2, 0x35);
pub(super) const VEXTRACTI32X8: Opcode = Opcode(3, 1, 0x3b);
pub(super) const VINSERTI32X8: Opcode = Opcode(3, 1, 0x3a);
pub(super) const VPMOVSXBD: Opcode = Opcode(2, 1, 0x21);
pub(super) const VPMOVSXDQ: Opcode = Opcode(2, 1, 0x25);
pub(super) const VPMOVZXBD: Opcode = Opcode(2, 1, 0x31);
pub(super) const VPMOVZXBQ: Opcode = Opcode(2, 1, 0x32);
pub(super) const VPERM: Opcode = Opcode(2, 1, 0x36);
pub(super) const VPERMT2: Opcode = Opcode(2, 1, 0x7e);
pub(super) const VPCOMPRESS: Opcode = Opcode(2, 1, 0x8b);
pub(super) const VPGATHERD: Opcode = Opcode(2, 1, 0x90);
pub(super) const VADDPD: Opcode = Opcode(1, 1, 0x58);
pub(super) const VMULPD: Opcode = Opcode(1, 1, 0x59);
pub(super) const VSUBPD: Opcode = Opcode(1, 1, 0x5c);
pub(super) const VMINPD: Opcode = Opcode(1, 1, 0x5d);
pub(super) const VMAXPD: Opcode = Opcode(1, 1, 0x5f);
pub(super) const VDIVPD: Opcode = Opcode(1, 1, 0x5e);
pub(super) const VCVT2PD: Opcode = Opcode(1, 2, 0xe6);
pub(super) const VCVTPD2QQ: Opcode = Opcode(1, 1, 0x7b);
pub(super) const VCVTPD2DQ: Opcode = Opcode(1, 3, 0xe6);
pub(super) const VCVTTPD2DQ: Opcode = Opcode(1, 1, 0xe6);

// The instructions on masks of 16 bits.
pub(super) const KAND: u8 = 0x41;
pub(super) const KANDN: u8 = 0x42;
pub(super) const KOR: u8 = 0x45;
pub(super) const KXOR: u8 = 0x47;
pub(super) const KMOV: u8 = 0x90;
pub(super) const KMOV_STORE: u8 = 0x91;
pub(super) const KMOV_FROM_R: u8 = 0x92;
pub(super) const KMOV_TO_R: u8 = 0x93;
pub(super) const KORTEST: u8 = 0x98;
pub(super) const KTEST: u8 = 0x99;

// The instructions on general registers, with the register as their first operand.
pub(super) const ADD: &[u8] = &[0x03];
pub(super) const SUB: &[u8] = &[0x2b];
pub(super) const CMP: &[u8] = &[0x3b];
pub(super) const TEST: &[u8] = &[0x85];
pub(super) const MOV: &[u8] = &[0x8b];
pub(super) const MOVZX: &[u8] = &[0x0f, 0xb6];
pub(super) const MOV_STORE: &[u8] = &[0x89];
pub(super) const LEA: &[u8] = &[0x8d];

/// What a comparison of lanes asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Equal = 0,
    Less = 1,
    LessOrEqual = 2,
    Unequal = 4,
    GreaterOrEqual = 5,
    Greater = 6,
}

impl Test {
    pub fn opposite(self) -> Test {
        match self {
            Test::Equal => Test::Unequal,
            Test::Unequal => Test::Equal,
            Test::Less => Test::GreaterOrEqual,
            Test::GreaterOrEqual => Test::Less,
            Test::LessOrEqual => Test::Greater,
            Test::Greater => Test::LessOrEqual,
        }
    }

    /// For operands that change places.
    pub fn mirrored(self) -> Test {
        match self {
            Test::Less => Test::Greater,
            Test::Greater => Test::Less,
            Test::LessOrEqual => Test::GreaterOrEqual,
            Test::GreaterOrEqual => Test::LessOrEqual,
            same => same,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Jump {
    Always = 0,
    IfBelow = 0x82,
    IfAboveOrEqual = 0x83,
    IfZero = 0x84,
    IfNotZero = 0x85,
    IfAbove = 0x87,
    IfGreater = 0x8f,
}

/// The form of a vector instruction.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub bytes: usize,
    pub wide: bool,
    /// The lanes that are written, unless it is 0, and whether the others become 0.
    pub mask: u8,
    pub zeroes: bool,
}

impl Shape {
    pub fn merging(self, mask: u8) -> Shape {
        Shape { mask, zeroes: false, ..self }
    }

    pub fn zeroing(self, mask: u8) -> Shape {
        Shape { mask, zeroes: mask != 0, ..self }
    }
}

/// Code that seldom runs, and so is written after the rest.
type Aside = Box<dyn FnOnce(&mut Assembler)>;

#[derive(Default)]
pub(super) struct Assembler(pub Vec<u8>, Vec<Aside>);

impl Place {
    /// The bits of its index and its base that go into a prefix. A vector register's fifth stands for the index's.
    fn extensions(self) -> u8 {
        match self {
            Place::Register(number) => number >> 3,
            Place::Memory(base, index, _) => index.map_or(0, |index| index.0 >> 2 & 2) | base >> 3,
            Place::Broadcast(base, _) => base >> 3,
        }
    }
}

impl Assembler {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    /// A short displacement would be scaled by the instruction's size, so only long ones are used.
    fn operands(&mut self, register: u8, place: Place) {
        let register = (register & 7) << 3;
        let (base, index, displacement) = match place {
            Place::Register(number) => return self.0.push(0xc0 | register | number & 7),
            Place::Memory(base, index, displacement) => (base & 7, index, displacement),
            Place::Broadcast(base, displacement) => (base & 7, None, displacement),
        };
        let mode = register | if displacement == 0 { 0 } else { 0x80 };
        match index {
            Some((index, unit)) => self.bytes(&[mode | 4, (unit.ilog2() as u8) << 6 | (index & 7) << 3 | base]),
            None => self.0.push(mode | base),
        }
        if displacement != 0 {
            self.bytes(&(displacement as u32).to_le_bytes());
        }
    }

    /// `second` is 0 for an instruction that has none.
    pub fn vector(&mut self, Opcode(map, prefix, code): Opcode, shape: Shape, first: u8, second: u8, last: Place) {
        let (is_broadcast, length) = (u8::from(matches!(last, Place::Broadcast(..))), shape.bytes as u8 / 32);
        // A gather's index is a vector, whose fifth bit lies where the second operand's does.
        let high = if let Place::Memory(_, Some((index, _)), _) = last { index | second } else { second } >> 4;
        self.bytes(&[
            0x62,
            !((first & 8) << 4 | last.extensions() << 5 | first & 16) & 0xf0 | map,
            u8::from(shape.wide) << 7 | (!second & 15) << 3 | 4 | prefix,
            u8::from(shape.zeroes) << 7 | length << 5 | is_broadcast << 4 | (high ^ 1) << 3 | shape.mask,
            code,
        ]);
        self.operands(first, last);
    }

    /// An instruction with the VEX prefix, and with its bits W and L.
    pub fn vex(&mut self, Opcode(map, prefix, code): Opcode, [w, l]: [bool; 2], first: u8, second: u8, last: Place) {
        self.bytes(&[0xc4, !((first & 8) << 4 | last.extensions() << 5) & 0xe0 | map]);
        self.bytes(&[u8::from(w) << 7 | (!second & 15) << 3 | u8::from(l) << 2 | prefix, code]);
        self.operands(first, last);
    }

    pub fn masks(&mut self, code: u8, first: u8, second: u8, last: Place) {
        self.vex(Opcode(1, 0, code), [false, code < KMOV], first, second, last);
    }

    pub fn general(&mut self, code: &[u8], wide: bool, register: u8, place: Place) {
        self.0.push(0x40 | u8::from(wide) << 3 | register >> 3 << 2 | place.extensions());
        self.bytes(code);
        self.operands(register, place);
    }

    /// `add`, `and`, `sub` or `cmp`, by its number, of 64 bits and a small constant.
    pub fn constant(&mut self, operation: u8, register: u8, value: i8) {
        self.general(&[0x83], true, operation, Place::Register(register));
        self.0.push(value as u8);
    }

    pub fn set_eax(&mut self, value: u32) {
        self.0.push(0xb8);
        self.bytes(&value.to_le_bytes());
    }

    /// A jump whose target `land` or `aim` gives.
    pub fn jump(&mut self, jump: Jump) -> usize {
        match jump {
            Jump::Always => self.bytes(&[0xe9, 0, 0, 0, 0]),
            _ => self.bytes(&[0x0f, jump as u8, 0, 0, 0, 0]),
        }
        self.0.len()
    }

    /// If the flags are so, runs code that `write_asides` puts elsewhere.
    pub fn aside(&mut self, jump: Jump, write: impl FnOnce(&mut Assembler) + 'static) {
        let from = self.jump(jump);
        self.1.push(Box::new(move |out| {
            out.land(from);
            write(out);
            out.jump_back(Jump::Always, from);
        }));
    }

    pub fn write_asides(&mut self) {
        std::mem::take(&mut self.1).into_iter().for_each(|write| write(self));
    }

    pub fn call(&mut self) -> usize {
        self.bytes(&[0xe8, 0, 0, 0, 0]);
        self.0.len()
    }

    pub fn aim(&mut self, jump: usize, target: usize) {
        self.0[jump - 4..jump].copy_from_slice(&(target.wrapping_sub(jump) as u32).to_le_bytes());
    }

    pub fn land(&mut self, jump: usize) {
        self.aim(jump, self.0.len());
    }

    pub fn jump_back(&mut self, jump: Jump, target: usize) {
        let jump = self.jump(jump);
        self.aim(jump, target);
    }
}
