//! The machine code that stores lanes and appends rows.

use super::opcodes::{
    VEXTRACTI128, VMOVDQU_STORE, VMOVMSKPS, VMOVQ_R, VPERMD, VPMASKMOV_STORE, VPMOVSXDQ, VPMOVZXBD, VPSHUFB,
};
use super::registers::BYTES;
use super::{Compiler, Lanes, TABLES, TURN};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{Jump, ADD, MOV, MOV_STORE, R10, R11, R15, R8, R9, RAX, RCX};
use crate::batch::native::bind::Instruction;
use crate::batch::native::word;

impl Compiler {
    /// A masked store is slow on some processors, so only a short turn takes one.
    pub(super) fn store(&mut self, &Instruction { wide, args: [value, ..], words, .. }: &Instruction, bytes: usize) {
        let value = self.number(value, wide);
        if bytes == 1 {
            return self.store_bytes(value, words);
        }
        for half in 0..=usize::from(wide) {
            let live = self.live[usize::from(wide)].halves[half];
            self.turn.compound::<1>(&[value.halves[half]], Some(live), move |out, own, live| {
                let cells = Memory(RAX, Some((RCX, bytes)), half * BYTES);
                out.general(MOV, true, RAX, word(words));
                out.constant(7, R8, TURN as i8);
                let is_whole = out.jump(Jump::IfAboveOrEqual);
                super::VMOVDQU.write(out, own[0], 0, live);
                value.suiting(VPMASKMOV_STORE).write(out, own[1], own[0], cells);
                let is_done = out.jump(Jump::Always);
                out.land(is_whole);
                VMOVDQU_STORE.write(out, own[1], 0, cells);
                out.land(is_done);
            });
        }
    }

    fn store_bytes(&mut self, value: Lanes, words: u32) {
        let (packed, halves) = (self.with_constant(VPSHUFB, value, 0x0c08_0400), self.words([4 << 32; 4]));
        let packed = self.turn.simple(VPERMD, &[halves], packed.halves[0], None);
        self.turn.compound::<0>(&[packed], None, move |out, own, _| {
            VMOVQ_R.write(out, own[0], 0, Register(RAX));
            out.general(MOV, true, R10, word(words));
            out.general(ADD, true, R10, Register(RCX));
            out.constant(7, R8, TURN as i8);
            let is_whole = out.jump(Jump::IfAboveOrEqual);
            out.general(MOV, true, R11, Register(R8));
            let again = out.0.len();
            out.general(&[0x88], false, RAX, Memory(R10, None, 0)); // mov, of a byte
            out.bytes(&[0x48, 0xc1, 0xe8, 8]); // shr rax, 8
            [(0, R10), (5, R11)].into_iter().for_each(|(operation, own)| out.constant(operation, own, 1));
            out.jump_back(Jump::IfNotZero, again);
            let is_done = out.jump(Jump::Always);
            out.land(is_whole);
            out.general(MOV_STORE, true, RAX, Memory(R10, None, 0));
            out.land(is_done);
        });
    }

    /// Writes a whole turn's words, of which those of the lanes that are on come first and count.
    pub(super) fn append(
        &mut self,
        &Instruction { wide, args: [value, on, _], words, .. }: &Instruction,
        is_last: bool,
    ) {
        let (value, on) = (self.number(value, wide), self.condition(on, wide));
        let on = self.live(on, wide);
        self.turn.compound::<2>(&[value.halves, on.halves].concat(), None, move |out, own, _| {
            let ([packed, widened], rows) = ([own[0], own[1]], |skipped| Memory(R10, Some((R11, 8)), skipped));
            let compression = Memory(R15, Some((RAX, TURN)), std::mem::size_of_val(&TABLES.conditions));
            out.general(MOV, true, R10, word(words));
            out.general(MOV, true, R11, Register(R9));
            for half in 0..=usize::from(wide) {
                // A wide lane is moved as two narrow ones.
                VMOVMSKPS.write(out, RAX, 0, Register(own[4 + half]));
                VPMOVZXBD.write(out, packed, 0, compression);
                VPERMD.write(out, packed, packed, Register(own[2 + half]));
                if wide {
                    VMOVDQU_STORE.write(out, packed, 0, rows(0));
                } else {
                    VPMOVSXDQ.write(out, widened, 0, Register(packed));
                    VEXTRACTI128.write(out, packed, 0, Register(packed));
                    out.bytes(&[1]);
                    VPMOVSXDQ.write(out, packed, 0, Register(packed));
                    [(widened, 0), (packed, BYTES)]
                        .into_iter()
                        .for_each(|(own, skipped)| VMOVDQU_STORE.write(out, own, 0, rows(skipped)));
                }
                if is_last || wide && half == 0 {
                    out.bytes(&[0xf3, 0x0f, 0xb8, 0xc0]); // popcnt eax, eax
                    out.bytes(if wide { &[0xd1, 0xe8] } else { &[] }); // shr eax, 1
                    out.general(ADD, true, R11, Register(RAX));
                }
            }
            if is_last {
                out.general(MOV, true, R9, Register(R11));
            }
        });
    }
}
