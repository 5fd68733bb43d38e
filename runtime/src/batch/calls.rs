//! The loops that compute lanes. A strip is short, so each is a small function with little to do before it starts.
//!
//! One loop may also do the operations that give its first and its third operand, which saves their passes.

use super::graph::Kind;
use super::kernel::{Line, CHUNK};
use super::op::{Lane, Op};
use crate::base::{Vectors, Zeroed};
use std::marker::PhantomData;
use std::mem::size_of;
use std::sync::atomic::{compiler_fence, Ordering::SeqCst};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Area {
    /// One chunk stands for all.
    Scalar,
    /// It has the chunks of all strips.
    Fixed,
    Register,
}

/// An operand's first line.
#[derive(Clone, Copy)]
pub(super) struct Value(pub Area, pub i64);

/// The first line and the length of each area. Only the registers are written.
pub(super) struct Areas<'a>([(*const Line, usize); 3], PhantomData<&'a mut Line>);

impl<'a> Areas<'a> {
    #[inline(always)]
    pub fn new(scalars: &'a [Line], fixed: &'a [Line], registers: &'a mut [Line]) -> Self {
        let registers = (registers.as_mut_ptr().cast_const(), registers.len());
        Areas([(scalars.as_ptr(), scalars.len()), (fixed.as_ptr(), fixed.len()), registers], PhantomData)
    }

    /// The first of `count` chunks that are inside their area, and the step from one to the next.
    #[inline(always)]
    fn chunks<T>(&self, Value(area, first): Value, chunk: u16, count: u16) -> (*const [T; CHUNK], usize) {
        let (lines, (start, len), step) =
            (size_of::<T>() / 4, self.0[area as usize], usize::from(area != Area::Scalar));
        let first = first as u32 as u64 + u64::from(if area == Area::Fixed { chunk } else { 0 }) * lines as u64;
        assert!(first + (u64::from(count - 1) * step as u64 + 1) * lines as u64 <= len as u64);
        (start.wrapping_add(first as usize).cast(), step)
    }
}

/// An operation, with the two that it takes in. `First` leaves an operand as it is.
pub(super) type Form = [Op; 3];

/// Made only by `Routine::of`, so the processor has the instructions that it uses.
#[derive(Clone, Copy)]
pub(super) struct Routine(unsafe fn(&Call, &mut Areas, u16, u16));

pub(super) struct Call {
    /// The first inner operation's two, the second operand, and the other inner operation's two.
    pub args: [Value; 5],
    /// A register's first line. It may be an operand's too, unless the lanes change their width.
    pub out: usize,
}

trait Loop {
    type In: Zeroed;
    type Out: Zeroed;
    /// Which operands it reads.
    const READS: [bool; 5];
    fn lane(values: [Self::In; 5]) -> Self::Out;
}

struct Compute<L, const OUTER: u8, const FIRST: u8, const THIRD: u8>(L);

impl<L: Lane + Zeroed, const OUTER: u8, const FIRST: u8, const THIRD: u8> Loop for Compute<L, OUTER, FIRST, THIRD> {
    type In = L;
    type Out = L;
    const READS: [bool; 5] =
        [true, FIRST != Op::First as u8, true, Op::ALL[OUTER as usize].has_third(), THIRD != Op::First as u8];
    #[inline(always)]
    fn lane([a, b, c, d, e]: [L; 5]) -> L {
        let inner = (L::apply(Op::ALL[FIRST as usize], a, b, a), L::apply(Op::ALL[THIRD as usize], d, e, d));
        L::apply(Op::ALL[OUTER as usize], inner.0, c, inner.1)
    }
}

struct Resize<A, B>(A, B);

macro_rules! resize {
    ($from:ty, $to:ty) => {
        impl Loop for Resize<$from, $to> {
            type In = $from;
            type Out = $to;
            const READS: [bool; 5] = [true, false, false, false, false];
            #[inline(always)]
            fn lane(values: [$from; 5]) -> $to {
                values[0] as $to
            }
        }
    };
}
resize!(i32, i64);
resize!(i64, i32);

/// Runs on `count` chunks, of which the fixed operands' are those from `chunk` on.
#[inline(always)]
fn portable<L: Loop>(call: &Call, areas: &mut Areas, chunk: u16, count: u16) {
    assert!(count > 0);
    let operand = |arg: usize| areas.chunks::<L::In>(call.args[if L::READS[arg] { arg } else { 0 }], chunk, count);
    let [a, b, c, d, e] = [operand(0), operand(1), operand(2), operand(3), operand(4)];
    let out = areas.chunks::<L::Out>(Value(Area::Register, call.out as i64), chunk, count).0.cast_mut();
    for number in 0..usize::from(count) {
        // SAFETY: `chunks` has checked that each of these is inside its area, and any bytes are a lane. The registers
        // are borrowed mutably, and no reference into them is made.
        unsafe {
            let read = |(first, step): (*const [L::In; CHUNK], usize)| first.add(number * step).read();
            let (a, b, c, d, e) = (read(a), read(b), read(c), read(d), read(e));
            let mut lanes: [L::Out; CHUNK] = std::mem::zeroed();
            for lane in 0..CHUNK {
                lanes[lane] = L::lane([a[lane], b[lane], c[lane], d[lane], e[lane]]);
            }
            out.add(number).write(lanes);
        }
        // This is no instruction. It keeps the compiler from vectorising across chunks, with gathers.
        compiler_fence(SeqCst);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn avx2<L: Loop>(call: &Call, areas: &mut Areas, chunk: u16, count: u16) {
    portable::<L>(call, areas, chunk, count)
}

macro_rules! forms {
    ($([$($op:ident)*])*; $($real:ident)*) => {
        /// `None` unless there is a loop for the form. There is one for every operation alone.
        pub fn computing(form: Form, wide: bool, vectors: Vectors) -> Option<Routine> {
            let vectors = vectors.available();
            Some(match (form, wide) {
                $(([$(Op::$op),*], true) => Routine::of::<Compute<i64, $({ Op::$op as u8 }),*>>(vectors),)*
                $(([$(Op::$op),*], false) => Routine::of::<Compute<i32, $({ Op::$op as u8 }),*>>(vectors),)*
                $(([Op::$real, Op::First, Op::First], _) => {
                    Routine::of::<Compute<i64, { Op::$real as u8 }, { Op::First as u8 }, { Op::First as u8 }>>(vectors)
                })*
                _ => return None,
            })
        }
    };
}

impl Routine {
    /// `vectors` are available.
    #[inline(always)]
    fn of<L: Loop>(vectors: Vectors) -> Routine {
        match vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 | Vectors::Avx512 => Routine(avx2::<L>),
            _ => Routine(portable::<L>),
        }
    }

    forms! {
        [Add First First] [Sub First First] [Mul First First] [Div First First] [And First First] [Or First First]
        [Xor First First] [Shl First First] [Shr First First] [Eq First First] [Ne First First] [Lt First First]
        [Le First First] [Popcount First First] [Select First First] [AddIf First First] [MinIf First First]
        [MaxIf First First] [AddMod First First] [MulMod First First]
        [MinIf Ne Add] [MinIf Ne First] [MinIf First Add] [MinIf First Sub]
        [MaxIf Ne Add] [MaxIf Ne First] [MaxIf First Add] [MaxIf First Sub]
        [Select Lt First] [Select Le First] [Select Ne First]
        [And Lt First] [And Le First] [And Ne First] [And Eq First] [Add Add First] [Or And First];
        RealAdd RealSub RealMul RealDiv RealLt RealLe ToReal RealMinIf RealMaxIf
    }

    /// `None` for a step that does more than compute.
    pub fn of_step(kind: Kind, wide: bool, vectors: Vectors) -> Option<Routine> {
        match kind {
            Kind::Compute(op) => Routine::computing([op, Op::First, Op::First], wide, vectors),
            Kind::Resize if wide => Some(Routine::of::<Resize<i32, i64>>(vectors.available())),
            Kind::Resize => Some(Routine::of::<Resize<i64, i32>>(vectors.available())),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn run(self, call: &Call, areas: &mut Areas, chunk: usize, count: usize) {
        // SAFETY: the processor has the instructions; see `Routine`.
        unsafe { self.0(call, areas, chunk as u16, count as u16) }
    }
}
