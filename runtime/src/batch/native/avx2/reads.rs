//! The machine code of loads. Each way gives the cells of the lanes that are on, and anything in the others.

use super::conditions::Condition;
use super::opcodes::{
    VBLENDV, VBROADCASTI128, VMOVDQU, VMOVDQU_STORE, VMOVD_R, VMOVMSKPS, VPADD, VPAND, VPBROADCAST, VPCMPEQ, VPCMPGT,
    VPERMD, VPGATHERD, VPMASKMOV, VPMOVSXBD, VPMOVSXDQ, VPMOVZXBD, VPSHIFT, VPSHUFB, VPSUB, VPTEST, VPXOR, VTESTPS,
};
use super::registers::BYTES;
use super::{Compiler, Lanes, SAVED, TURN};
use crate::batch::native::assembler::Place::{Memory, Register};
use crate::batch::native::assembler::{
    Assembler, Jump, Place, ADD, CMP, LEA, MOV, MOVZX, MOV_STORE, R10, R11, R12, R15, R8, R9, RAX, RCX, RDI, RDX, RSI,
    SUB, TEST,
};
use crate::batch::native::bind::{Access, Action, Instruction, Operand, CONTEXT};
use crate::batch::native::{fetch, word};
use crate::batch::patterns::{Tidiness, Window};

/// Where they start. Each takes the lanes that are on in `eax`, and keeps every vector's register.
#[derive(Clone, Copy)]
pub(super) struct Subroutines {
    /// Calls `fetch` for the reach at `r10`.
    fetch: usize,
    /// Copies the bytes at `r10` to the frame, and points `r10` there.
    copy: usize,
}

impl Subroutines {
    pub fn write(out: &mut Assembler) -> Subroutines {
        let start = out.0.len();
        let each = |out: &mut Assembler, vectors: super::Vex, general| {
            (0..16).for_each(|own| vectors.write(out, own, 0, Memory(RSI, None, SAVED + BYTES * usize::from(own))));
            for (place, own) in [RDI, RDX, RCX, R8, R9].into_iter().enumerate() {
                out.general(general, true, own, Memory(RSI, None, SAVED + 16 * BYTES + 8 * place));
            }
        };
        each(out, VMOVDQU_STORE, MOV_STORE);
        let arguments = [(R12, Register(RSI)), (RCX, Register(RAX)), (RDX, Register(RSI)), (RSI, Register(R10))];
        arguments
            .into_iter()
            .chain([(RDI, word(CONTEXT as u32))])
            .for_each(|(to, from)| out.general(MOV, true, to, from));
        out.bytes(&[0xc5, 0xf8, 0x77, 0x48, 0xb8]); // vzeroupper; mov rax, fetch
        out.bytes(&(fetch as *const () as usize).to_le_bytes());
        out.bytes(&[0xff, 0xd0]); // call rax
        out.general(MOV, true, RSI, Register(R12));
        each(out, VMOVDQU, MOV);
        out.bytes(&[0xc3]); // ret

        let again = out.0.len();
        out.general(&[0x0f, 0xbc], false, R11, Register(RAX)); // bsf
        out.general(MOVZX, false, R12, Memory(R10, Some((R11, 1)), 0));
        out.general(&[0x88], false, R12, Memory(RSI, Some((R11, 1)), 0)); // mov, of a byte
        out.general(&[0x0f, 0xb3], false, R11, Register(RAX)); // btr
        let copy = out.0.len();
        out.general(TEST, false, RAX, Register(RAX));
        out.jump_back(Jump::IfNotZero, again);
        out.general(MOV, true, R10, Register(RSI));
        out.bytes(&[0xc3]); // ret
        Subroutines { fetch: start, copy }
    }
}

fn call(out: &mut Assembler, subroutine: usize, on: u8) {
    VMOVMSKPS.write(out, RAX, 0, Register(on));
    let call = out.call();
    out.aim(call, subroutine);
}

/// Gives `to` the cells of a window, which start `rax` units after `r10`, by permutations.
fn window_cells(out: &mut Assembler, window: impl Fn(usize) -> Place, unit: usize, are_short: bool, own: [u8; 3]) {
    let ([to, places, high], cells) = (own, |skipped| Memory(R10, Some((RAX, unit)), skipped));
    out.general(MOV, false, RAX, window(Window::START));
    if unit == 1 {
        VMOVDQU.xmm().write(out, to, 0, cells(0));
        VPSHUFB.xmm().write(out, to, to, window(0));
        return VPMOVSXBD.write(out, to, 0, Register(to));
    }
    VPMOVSXBD.write(out, places, 0, window(0));
    VPERMD.write(out, to, places, cells(0));
    if !are_short {
        VPERMD.write(out, high, places, cells(BYTES));
        blend(out, to, to, high, places);
    }
}

/// Adds to `all` the cells of the windows that follow the one at `r11`, the first of them by `rax` bytes.
fn further_windows(out: &mut Assembler, unit: usize, [all, places, high]: [u8; 3]) {
    let (window, kept, again) = (|field| Memory(R11, None, field), Memory(RSI, None, 0), out.0.len());
    out.general(ADD, true, R11, Register(RAX));
    VMOVDQU_STORE.write(out, all, 0, kept);
    window_cells(out, window, unit, false, [all, places, high]);
    VMOVDQU.write(out, high, 0, kept);
    VPMOVSXBD.write(out, places, 0, window(Window::TRUTHS));
    blend(out, all, high, all, places);
    out.general(MOV, false, RAX, window(Window::NEXT));
    out.general(TEST, false, RAX, Register(RAX));
    out.jump_back(Jump::IfNotZero, again);
}

/// Reads the lanes that are on with no gather, if their places lie among the eight from the first lane's, and in turn
/// if they are wide. Narrow ones may also lie in its aligned eight, as after an exclusive or. Otherwise it takes one of the jumps that it gives.
fn near_cells(out: &mut Assembler, bytes: usize, len: Place, cells: &[u8], own: [u8; 4]) -> [usize; 2] {
    let ([spare, near, places, on], first) = (own, |half| Memory(R10, Some((RAX, bytes)), half * BYTES));
    VMOVD_R.write(out, places, 0, Register(RAX));
    out.general(LEA, true, R11, Memory(RAX, None, TURN));
    out.general(CMP, true, R11, len);
    let is_at_end = out.jump(Jump::IfAbove);
    VPBROADCAST[0].write(out, spare, 0, Register(places));
    VPSUB[0].write(out, near, places, Register(spare));
    if bytes == 8 {
        VPMOVZXBD.write(out, spare, 0, Memory(R15, None, std::mem::size_of_val(&super::TABLES) - TURN));
        VPXOR.write(out, spare, spare, Register(near));
    } else {
        VPSHIFT[0].write(out, 2, spare, Register(near));
        out.bytes(&[TURN.ilog2() as u8]);
    }
    VPTEST.write(out, spare, 0, Register(on));
    let is_near = (bytes < 8).then(|| out.jump(Jump::IfZero));
    if bytes < 8 {
        VPBROADCAST[0].write(out, spare, 0, Register(places));
        VPXOR.write(out, spare, spare, Register(places));
        VPSHIFT[0].write(out, 2, spare, Register(spare));
        out.bytes(&[TURN.ilog2() as u8, 0x83, 0xe0, TURN.wrapping_neg() as u8]); // ...; and eax, -8
        VMOVDQU.write(out, near, 0, Register(places));
        VPTEST.write(out, spare, 0, Register(on));
    }
    let is_far = out.jump(Jump::IfNotZero);
    is_near.into_iter().for_each(|jump| out.land(jump));
    if let [to] = *cells {
        (if bytes == 1 { VPMOVSXBD } else { VMOVDQU }).write(out, to, 0, first(0));
        VPERMD.write(out, to, near, Register(to));
        VPAND.write(out, to, to, Register(on));
    } else {
        super::VEXTRACTI128.write(out, on, 0, Register(near));
        out.bytes(&[1]);
        for (half, on) in [on, near].into_iter().enumerate() {
            VPMOVSXDQ.write(out, spare, 0, Register(on));
            VPAND.write(out, cells[half], spare, first(half));
        }
    }
    [is_at_end, is_far]
}

/// `to` gets `then` where the sign of `on` is set.
fn blend(out: &mut Assembler, to: u8, otherwise: u8, then: u8, on: u8) {
    VBLENDV[0].write(out, to, otherwise, Register(then));
    out.bytes(&[on << 4]);
}

impl Compiler {
    pub(super) fn load(
        &mut self,
        &Instruction { action, wide, args: [offsets, on, _], words, .. }: &Instruction,
    ) -> Lanes {
        let Action::Load { access, bytes, fills_none, is_checked } = action else { unreachable!("it is a load") };
        let (bytes, least) = (usize::from(bytes), i64::MIN >> (64 - 8 * bytes));
        let fill = self.constant(if fills_none { least } else { 0 }, wide);
        let mut on = self.condition(on, wide && matches!(access, Access::Consecutive { .. } | Access::Windows(_)));
        let (cells, is_zeroed) = match access {
            Access::Consecutive { has_lanes } => {
                if has_lanes {
                    let lanes = self.condition(Operand::Fixed(words + 3), wide);
                    on = self.both(on, lanes);
                }
                let live = self.live(on, wide);
                (if bytes == 1 { self.bytes(live, words) } else { self.consecutive(live, words) }, bytes > 1)
            }
            Access::Windows(tidiness) => (self.by_windows(bytes, fill, words, tidiness), false),
            Access::Small(_) | Access::Gather => {
                let [offsets, shift] = [self.number(offsets, false), self.scalar(words + 3, false)];
                let places = self.either(VPADD, offsets, shift);
                match access {
                    Access::Small(count) => (self.small(bytes, places, count.into(), words), false),
                    _ => {
                        let live = self.live(on, false);
                        (self.gather(bytes, [offsets, places, live], words), true)
                    }
                }
            }
        };
        let cells = match (fills_none, is_zeroed) {
            (true, _) => {
                let on = self.sized(on, wide);
                self.select(on, cells, fill)
            }
            (false, false) => self.zero_unless(on, cells),
            (false, true) => cells,
        };
        if is_checked {
            let is_unknown = self.with_constant(cells.suiting(VPCMPEQ), cells, least + 1);
            self.fail_where(Condition::of(is_unknown));
        }
        cells
    }

    fn consecutive(&mut self, on: Lanes, words: u32) -> Lanes {
        Lanes::new(on.wide, |half| {
            self.turn.compound::<1>(&[on.halves[half]], None, move |out, own, _| {
                out.general(MOV, true, R10, word(words + 2));
                let cells = Memory(R10, Some((RCX, 4 << usize::from(on.wide))), half * BYTES);
                on.suiting(VPMASKMOV).write(out, own[0], own[1], cells);
            })[0]
        })
    }

    /// No load of bytes takes a mask, so a turn at the edge of its cells copies them one by one.
    fn bytes(&mut self, on: Lanes, words: u32) -> Lanes {
        let copy = self.subroutines.copy;
        let [cells] = self.turn.compound(&on.halves[..1], None, move |out, own, _| {
            out.general(MOV, true, R10, word(words + 2));
            out.general(ADD, true, R10, Register(RCX));
            out.general(MOV, true, RAX, Register(RCX));
            out.general(SUB, true, RAX, word(words + 4));
            out.general(CMP, true, RAX, word(words + 5));
            let is_inside = out.jump(Jump::IfBelow);
            call(out, copy, own[1]);
            out.land(is_inside);
            VPMOVSXBD.write(out, own[0], 0, Memory(R10, None, 0));
        });
        Lanes::narrow(cells)
    }

    /// Wide cells are read as pairs of narrow ones, so each half of their turn has its own windows.
    fn by_windows(&mut self, bytes: usize, fill: Lanes, words: u32, tidiness: Tidiness) -> Lanes {
        const SIZE: usize = std::mem::size_of::<Window>();
        let (Tidiness { are_single, are_whole, are_short }, unit) = (tidiness, bytes.min(4));
        Lanes::new(bytes == 8, |half| {
            let fill = &fill.halves[..usize::from(!are_whole)];
            self.turn.compound::<3>(fill, None, move |out, own, _| {
                let [all, places, high] = [own[0], own[1], own[2]];
                let first = move |field| Memory(R11, Some((RDX, SIZE / TURN * bytes / unit)), half * SIZE + field);
                out.general(MOV, true, R10, word(words + 2));
                out.general(MOV, true, R11, word(words + 3));
                window_cells(out, first, unit, are_short, [all, places, high]);
                if !are_whole {
                    VPMOVSXBD.write(out, places, 0, first(Window::TRUTHS));
                    blend(out, all, own[3], all, places);
                }
                if !are_single {
                    out.general(MOV, false, RAX, first(Window::NEXT));
                    out.general(TEST, false, RAX, Register(RAX));
                    out.aside(Jump::IfNotZero, move |out| {
                        out.general(LEA, true, R11, first(0));
                        further_windows(out, unit, [all, places, high]);
                    });
                }
            })[0]
        })
    }

    /// From this many windows, by a permutation of each vector of cells in them.
    fn small(&mut self, bytes: usize, places: Lanes, windows: usize, words: u32) -> Lanes {
        let each = if bytes == 1 { 2 * TURN } else { TURN };
        let all = (0..windows * 2 * TURN).step_by(each).fold(None, |earlier, first| {
            let [cells] = self.turn.compound(&places.halves[..1], None, move |out, own, _| {
                out.general(MOV, true, R10, word(words + 2));
                let cells = Memory(R10, None, first * bytes);
                if bytes == 1 {
                    VBROADCASTI128.write(out, own[0], 0, cells);
                    return VPSHUFB.write(out, own[0], own[0], Register(own[1]));
                }
                VPERMD.write(out, own[0], own[1], cells);
            });
            Some(earlier.map_or(Lanes::narrow(cells), |earlier| {
                let is_here = self.with_constant(VPCMPGT[0], places, first as i64 - 1);
                self.select(Condition::of(is_here), Lanes::narrow(cells), earlier)
            }))
        });
        self.extended(bytes, all.unwrap_or(places))
    }

    /// Cells that are bytes fill their lanes.
    fn extended(&mut self, bytes: usize, cells: Lanes) -> Lanes {
        [24, -24].into_iter().filter(|_| bytes == 1).fold(cells, |cells, by| self.shift(cells, by, true))
    }

    /// By the processor's gather if the lanes are in reach, and otherwise by a call. Lanes that are off get 0.
    fn gather(&mut self, bytes: usize, [offsets, places, on]: [Lanes; 3], words: u32) -> Lanes {
        let (len, fetch, wide) = (self.scalar(words + 4, false), self.subroutines.fetch, bytes == 8);
        let is_inside = self.is_above(len, places);
        let outside = self.mask(!is_inside, false);
        let inputs = [offsets, places, on, outside].map(|own| own.halves[0]);
        let [low, high, ..] = self.turn.compound::<4>(&inputs, None, move |out, own, _| {
            let (cells, [mask, upper, offsets, places, on, outside]) =
                (&own[..1 + usize::from(wide)], std::array::from_fn(|place| own[2 + place]));
            let in_frame = |half: usize| Memory(RSI, None, 64 + half * BYTES);
            cells.iter().for_each(|&to| VPXOR.write(out, to, to, Register(to)));
            VTESTPS.write(out, on, 0, Register(on));
            let is_idle = out.jump(Jump::IfZero);
            VTESTPS.write(out, on, 0, Register(outside));
            let is_in_reach = out.jump(Jump::IfZero);
            VMOVDQU_STORE.write(out, offsets, 0, Memory(RSI, None, 0));
            cells.iter().enumerate().for_each(|(half, &to)| VMOVDQU_STORE.write(out, to, 0, in_frame(half)));
            out.general(LEA, true, R10, word(words + 2));
            call(out, fetch, on);
            cells.iter().enumerate().for_each(|(half, &to)| VMOVDQU.write(out, to, 0, in_frame(half)));
            let has_called = out.jump(Jump::Always);
            out.land(is_in_reach);
            out.general(MOV, true, R10, word(words + 2));
            let are_far = near_cells(out, bytes, word(words + 4), cells, [mask, upper, places, on]);
            let were_near = out.jump(Jump::Always);
            are_far.into_iter().for_each(|jump| out.land(jump));
            for (half, &to) in cells.iter().enumerate() {
                for (to, from) in [(mask, on), (upper, places)].into_iter().filter(|_| half > 0) {
                    super::VEXTRACTI128.write(out, from, 0, Register(to));
                    out.bytes(&[1]);
                }
                [VMOVDQU, VPMOVSXDQ][usize::from(wide)].write(out, mask, 0, Register([on, mask][half]));
                VPGATHERD[usize::from(wide)].write(out, to, mask, Memory(R10, Some(([places, upper][half], bytes)), 0));
            }
            [is_idle, has_called, were_near].into_iter().for_each(|jump| out.land(jump));
        });
        self.extended(bytes, Lanes { halves: [low, if wide { high } else { low }], wide })
    }
}
