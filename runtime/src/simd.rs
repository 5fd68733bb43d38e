//! Run-time choice of vector instructions. A loop is written once, over small arrays, and compiled for each set.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    Portable,
    Avx2,
    Avx512,
}

impl Vectors {
    pub(crate) fn widest(limit: Option<Vectors>) -> Vectors {
        limit.unwrap_or(Vectors::Avx512)
    }

    /// Runs `work`, compiled for the widest vectors up to `self` that the processor has.
    /// `work` and what it calls must be `#[inline(always)]`, or they stay portable.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
        if self >= Vectors::Avx512 && has_avx512() {
            // SAFETY: the processor has every feature that the function enables.
            return unsafe { with_avx512(work) };
        }
        #[cfg(target_arch = "x86_64")]
        if self >= Vectors::Avx2 && has_avx2() {
            // SAFETY: the processor has every feature that the function enables.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
fn has_avx512() -> bool {
    use std::is_x86_feature_detected as has;
    has_avx2() && has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl")
}

#[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
unsafe fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
