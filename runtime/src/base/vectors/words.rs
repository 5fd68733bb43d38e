//! Eight 64-bit lanes, for the loops whose totals must stay in registers, which a compiler does not manage alone.

use super::Vectors;

/// A value exists only if the processor has the instructions, since the vector types are private to this file, and
/// only `with_words` names them.
pub trait Words: Copy {
    fn load(words: &[i64; 8]) -> Self;
    /// Without sign.
    fn widen(halves: &[i32; 8]) -> Self;
    fn splat(word: i64) -> Self;
    fn lanes(self) -> [i64; 8];
    fn add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// The products of the low halves, without sign.
    fn mul_halves(self, other: Self) -> Self;
    /// Subtracts `ceiling` where that leaves no less than 0. The lanes are below `ceiling + 2^63`, without sign.
    fn below(self, ceiling: Self) -> Self;
    /// The lesser of this and `a + b`, with each lane the bits of a real.
    fn min_real_sum(self, a: Self, b: Self) -> Self;
}

/// Work that is written once for every type of `Words`. `run` must be `#[inline(always)]`.
pub trait WithWords {
    fn run<W: Words>(self);
}

#[inline(always)]
pub fn with_words(vectors: Vectors, work: impl WithWords) {
    match vectors.available() {
        #[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
        // SAFETY: `available` has found these vectors.
        Vectors::Avx512 => unsafe {
            super::with_avx512(
                #[inline(always)]
                || work.run::<x86::Avx512>(),
            )
        },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `available` has found these vectors.
        Vectors::Avx2 => unsafe {
            super::with_avx2(
                #[inline(always)]
                || work.run::<x86::Avx2>(),
            )
        },
        _ => work.run::<[i64; 8]>(),
    }
}

macro_rules! words {
    ($kind:ty, $($name:ident($($argument:ident: $argument_kind:ty),*) -> $result:ty = $body:expr;)*) => {
        impl Words for $kind {$(
            #[inline(always)]
            #[allow(unused_unsafe, clippy::incompatible_msrv)]
            fn $name($($argument: $argument_kind),*) -> $result {
                // SAFETY: see the trait. Each load is of a whole array, and the vectors are 64 plain bytes.
                unsafe { $body }
            }
        )*}
    };
}

#[inline(always)]
fn zipped(mut a: [i64; 8], b: [i64; 8], join: impl Fn(i64, i64) -> i64) -> [i64; 8] {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = join(*a, b));
    a
}

words! { [i64; 8],
    load(words: &[i64; 8]) -> Self = *words;
    widen(halves: &[i32; 8]) -> Self = halves.map(|half| i64::from(half as u32));
    splat(word: i64) -> Self = [word; 8];
    lanes(self: Self) -> [i64; 8] = self;
    add(self: Self, other: Self) -> Self = zipped(self, other, i64::wrapping_add);
    min(self: Self, other: Self) -> Self = zipped(self, other, Ord::min);
    max(self: Self, other: Self) -> Self = zipped(self, other, Ord::max);
    mul(self: Self, other: Self) -> Self = zipped(self, other, i64::wrapping_mul);
    mul_halves(self: Self, other: Self) -> Self = zipped(self, other, |a, b| (a & 0xffff_ffff).wrapping_mul(b & 0xffff_ffff));
    below(self: Self, ceiling: Self) -> Self =
        zipped(self, ceiling, |a, b| a.wrapping_sub(b).wrapping_add(b & a.wrapping_sub(b) >> 63));
    min_real_sum(self: Self, a: Self, b: Self) -> Self = {
        let (real, bits) = (|bits: i64| f64::from_bits(bits as u64), |real: f64| real.to_bits() as i64);
        zipped(self, zipped(a, b, |a, b| bits(real(a) + real(b))), |old, new| if real(old) < real(new) { old } else { new })
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::Words;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[cfg(not(bitdp_old_compiler))]
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct Avx512(__m512i);

    #[cfg(not(bitdp_old_compiler))]
    words! { Avx512,
        load(words: &[i64; 8]) -> Self = transmute::<[i64; 8], Self>(*words);
        widen(halves: &[i32; 8]) -> Self = Self(_mm512_cvtepu32_epi64(transmute::<[i32; 8], __m256i>(*halves)));
        splat(word: i64) -> Self = Self(_mm512_set1_epi64(word));
        lanes(self: Self) -> [i64; 8] = transmute::<Self, [i64; 8]>(self);
        add(self: Self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        min(self: Self, other: Self) -> Self = Self(_mm512_min_epi64(self.0, other.0));
        max(self: Self, other: Self) -> Self = Self(_mm512_max_epi64(self.0, other.0));
        mul(self: Self, other: Self) -> Self = Self(_mm512_mullo_epi64(self.0, other.0));
        mul_halves(self: Self, other: Self) -> Self = Self(_mm512_mul_epu32(self.0, other.0));
        below(self: Self, ceiling: Self) -> Self = Self(_mm512_min_epu64(self.0, _mm512_sub_epi64(self.0, ceiling.0)));
        min_real_sum(self: Self, a: Self, b: Self) -> Self = {
            let [old, a, b] = transmute::<[Self; 3], [__m512d; 3]>([self, a, b]);
            Self(_mm512_castpd_si512(_mm512_min_pd(old, _mm512_add_pd(a, b))))
        };
    }

    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct Avx2([__m256i; 2]);

    macro_rules! both {
        ($operation:path, $($pair:expr),*) => {
            Avx2([$operation($($pair.0[0]),*), $operation($($pair.0[1]),*)])
        };
    }

    /// `then` where `sign` is negative.
    #[inline(always)]
    unsafe fn blend(sign: __m256i, then: __m256i, otherwise: __m256i) -> __m256i {
        // SAFETY: the caller has AVX2, and any bytes are a vector.
        unsafe {
            let [sign, then, otherwise] = transmute::<[__m256i; 3], [__m256d; 3]>([sign, then, otherwise]);
            _mm256_castpd_si256(_mm256_blendv_pd(otherwise, then, sign))
        }
    }

    words! { Avx2,
        load(words: &[i64; 8]) -> Self = transmute::<[i64; 8], Self>(*words);
        widen(halves: &[i32; 8]) -> Self = both!(_mm256_cvtepu32_epi64, (transmute::<[i32; 8], [__m128i; 2]>(*halves),));
        splat(word: i64) -> Self = Self([_mm256_set1_epi64x(word); 2]);
        lanes(self: Self) -> [i64; 8] = transmute::<Self, [i64; 8]>(self);
        add(self: Self, other: Self) -> Self = both!(_mm256_add_epi64, self, other);
        min(self: Self, other: Self) -> Self = both!(blend, both!(_mm256_cmpgt_epi64, self, other), other, self);
        max(self: Self, other: Self) -> Self = both!(_mm256_blendv_epi8, self, other, both!(_mm256_cmpgt_epi64, other, self));
        mul(self: Self, other: Self) -> Self = Self::load(&Words::mul(self.lanes(), other.lanes()));
        mul_halves(self: Self, other: Self) -> Self = both!(_mm256_mul_epu32, self, other);
        below(self: Self, ceiling: Self) -> Self = {
            let less = both!(_mm256_sub_epi64, self, ceiling);
            both!(blend, less, self, less)
        };
        min_real_sum(self: Self, a: Self, b: Self) -> Self = {
            let [old, a, b] = transmute::<[Self; 3], [[__m256d; 2]; 3]>([self, a, b]);
            let halves = [_mm256_min_pd(old[0], _mm256_add_pd(a[0], b[0])), _mm256_min_pd(old[1], _mm256_add_pd(a[1], b[1]))];
            transmute::<[__m256d; 2], Self>(halves)
        };
    }

    #[cfg(test)]
    #[test]
    fn the_vectors_that_anyone_can_name_are_not_words() {
        struct Asked<T>(T);
        // An inherent constant, where it applies, hides the trait's.
        impl<T: Words> Asked<T> {
            const IS_WORDS: bool = true;
        }
        trait Otherwise {
            const IS_WORDS: bool = false;
        }
        impl<T> Otherwise for T {}
        let found = [Asked::<Avx2>::IS_WORDS, Asked::<__m512i>::IS_WORDS, Asked::<[__m256i; 2]>::IS_WORDS];
        assert_eq!(found, [true, false, false]);
    }
}
