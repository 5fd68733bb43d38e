//! The AVX2 instructions that compiled blocks use. A pair has the one for narrow lanes, and then the one for wide.

use crate::batch::native::assembler::{Assembler, Opcode, Place};

/// An opcode, with its prefix's bits W and L.
#[derive(Clone, Copy)]
pub(super) struct Vex(Opcode, [bool; 2]);

const fn ymm(map: u8, prefix: u8, code: u8) -> Vex {
    Vex(Opcode(map, prefix, code), [false, true])
}

impl Vex {
    const fn w(self) -> Vex {
        Vex(self.0, [true, self.1[1]])
    }

    /// On the low 128 bits.
    pub const fn xmm(self) -> Vex {
        Vex(self.0, [self.1[0], false])
    }

    /// `second` is 0 for an instruction that has none.
    pub fn write(self, out: &mut Assembler, first: u8, second: u8, last: Place) {
        out.vex(self.0, self.1, first, second, last);
    }
}

pub(super) const VPADD: [Vex; 2] = [ymm(1, 1, 0xfe), ymm(1, 1, 0xd4)];
pub(super) const VPSUB: [Vex; 2] = [ymm(1, 1, 0xfa), ymm(1, 1, 0xfb)];
pub(super) const VPCMPEQ: [Vex; 2] = [ymm(1, 1, 0x76), ymm(2, 1, 0x29)];
pub(super) const VPCMPGT: [Vex; 2] = [ymm(1, 1, 0x66), ymm(2, 1, 0x37)];
pub(super) const VPSLLV: [Vex; 2] = [ymm(2, 1, 0x47), ymm(2, 1, 0x47).w()];
pub(super) const VPSHIFT: [Vex; 2] = [ymm(1, 1, 0x72), ymm(1, 1, 0x73)];
pub(super) const VBLENDV: [Vex; 2] = [ymm(3, 1, 0x4a), ymm(3, 1, 0x4b)];
pub(super) const VPBROADCAST: [Vex; 2] = [ymm(2, 1, 0x58), ymm(2, 1, 0x59)];
pub(super) const VPMASKMOV: [Vex; 2] = [ymm(2, 1, 0x8c), ymm(2, 1, 0x8c).w()];
pub(super) const VPMASKMOV_STORE: [Vex; 2] = [ymm(2, 1, 0x8e), ymm(2, 1, 0x8e).w()];
pub(super) const VPGATHERD: [Vex; 2] = [ymm(2, 1, 0x90), ymm(2, 1, 0x90).w()];

pub(super) const VPAND: Vex = ymm(1, 1, 0xdb);
pub(super) const VPANDN: Vex = ymm(1, 1, 0xdf);
pub(super) const VPOR: Vex = ymm(1, 1, 0xeb);
pub(super) const VPXOR: Vex = ymm(1, 1, 0xef);
pub(super) const VPADDB: Vex = ymm(1, 1, 0xfc);
pub(super) const VPMULLD: Vex = ymm(2, 1, 0x40);
pub(super) const VPMULDQ: Vex = ymm(2, 1, 0x28);
pub(super) const VPMULUDQ: Vex = ymm(1, 1, 0xf4);
pub(super) const VPMADDUBSW: Vex = ymm(2, 1, 0x04);
pub(super) const VPMADDWD: Vex = ymm(1, 1, 0xf5);
pub(super) const VPSADBW: Vex = ymm(1, 1, 0xf6);
pub(super) const VPSRAVD: Vex = ymm(2, 1, 0x46);
pub(super) const VPSRLVQ: Vex = ymm(2, 1, 0x45).w();
pub(super) const VPMINSD: Vex = ymm(2, 1, 0x39);
pub(super) const VPMAXSD: Vex = ymm(2, 1, 0x3d);
pub(super) const VPMINUD: Vex = ymm(2, 1, 0x3b);
pub(super) const VPMAXUD: Vex = ymm(2, 1, 0x3f);
pub(super) const VPBLENDD: Vex = ymm(3, 1, 0x02);
pub(super) const VPSHUFB: Vex = ymm(2, 1, 0x00);
pub(super) const VSHUFPS: Vex = ymm(1, 0, 0xc6);
pub(super) const VPERMD: Vex = ymm(2, 1, 0x36);
pub(super) const VPERMQ: Vex = ymm(3, 1, 0x00).w();
pub(super) const VEXTRACTI128: Vex = ymm(3, 1, 0x39);
pub(super) const VINSERTI128: Vex = ymm(3, 1, 0x38);
pub(super) const VBROADCASTI128: Vex = ymm(2, 1, 0x5a);
pub(super) const VPMOVSXBD: Vex = ymm(2, 1, 0x21);
pub(super) const VPMOVSXDQ: Vex = ymm(2, 1, 0x25);
pub(super) const VPMOVZXBD: Vex = ymm(2, 1, 0x31);
pub(super) const VMOVDQU: Vex = ymm(1, 2, 0x6f);
pub(super) const VMOVDQU_STORE: Vex = ymm(1, 2, 0x7f);
pub(super) const VMOVD_R: Vex = ymm(1, 1, 0x7e).xmm();
pub(super) const VMOVQ_R: Vex = VMOVD_R.w();
pub(super) const VPTEST: Vex = ymm(2, 1, 0x17);
pub(super) const VMOVMSKPS: Vex = ymm(1, 0, 0x50);
pub(super) const VTESTPS: Vex = ymm(2, 1, 0x0e);
pub(super) const VADDPD: Vex = ymm(1, 1, 0x58);
pub(super) const VMULPD: Vex = ymm(1, 1, 0x59);
pub(super) const VSUBPD: Vex = ymm(1, 1, 0x5c);
pub(super) const VMINPD: Vex = ymm(1, 1, 0x5d);
pub(super) const VMAXPD: Vex = ymm(1, 1, 0x5f);
pub(super) const VDIVPD: Vex = ymm(1, 1, 0x5e);
pub(super) const VCMPPD: Vex = ymm(1, 1, 0xc2);
pub(super) const VCVTDQ2PD: Vex = ymm(1, 2, 0xe6);
pub(super) const VCVTPD2DQ: Vex = ymm(1, 3, 0xe6);
pub(super) const VCVTTPD2DQ: Vex = ymm(1, 1, 0xe6);
