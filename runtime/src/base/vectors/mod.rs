//! Run-time choice of vector instructions. A loop is written once, over small arrays, and compiled for each set.

pub mod words;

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
        if self.available() == Vectors::Avx512 {
            // SAFETY: the processor has every feature that the function enables.
            return unsafe { with_avx512(work) };
        }
        self.run_scalar(work)
    }

    /// `run`, for work that gains only from the newer instructions on single words, and so is compiled one time less.
    #[inline]
    pub(crate) fn run_scalar<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.available() >= Vectors::Avx2 {
            // SAFETY: the processor has every feature that the function enables.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// The widest vectors up to `self` that the processor has.
    #[inline(always)]
    pub(crate) fn available(self) -> Vectors {
        static WIDEST: std::sync::OnceLock<Vectors> = std::sync::OnceLock::new();
        self.min(*WIDEST.get_or_init(detect))
    }
}

fn detect() -> Vectors {
    #[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
    if has_avx512() {
        return Vectors::Avx512;
    }
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        return Vectors::Avx2;
    }
    Vectors::Portable
}

/// A choice with no branch, for conditions that follow the data.
#[inline(always)]
#[allow(clippy::incompatible_msrv)]
pub fn select<T: Copy>(condition: bool, then: T, otherwise: T) -> T {
    #[cfg(not(bitdp_old_compiler))]
    return std::hint::select_unpredictable(condition, then, otherwise);
    #[cfg(bitdp_old_compiler)]
    return [otherwise, then][usize::from(condition)];
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::is_x86_feature_detected as detected;
    detected!("avx2") && detected!("bmi1") && detected!("bmi2") && detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
fn has_avx512() -> bool {
    use std::is_x86_feature_detected as detected;
    has_avx2() && detected!("avx512f") && detected!("avx512bw") && detected!("avx512dq") && detected!("avx512vl")
}

#[cfg(all(target_arch = "x86_64", not(bitdp_old_compiler)))]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
unsafe fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
