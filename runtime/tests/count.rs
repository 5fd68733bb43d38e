//! `Count` against num-bigint.

use bitdp_runtime::{big_add, big_div_rem, big_mul, big_residue, big_sub, At, Count};
use num_bigint::BigInt;
use proptest::prelude::*;

/// Limbs of all zeros and all ones are where carries go wrong.
fn integers() -> impl Strategy<Value = BigInt> {
    let limb = prop_oneof![Just(0), Just(1), Just(1 << 63), Just(u64::MAX), any::<u64>()];
    (any::<bool>(), prop::collection::vec(limb, 0..5)).prop_map(|(negative, limbs)| {
        limbs.iter().fold(BigInt::ZERO, |high, &low| (high << 64) + low) * if negative { -1 } else { 1 }
    })
}

fn count(value: &BigInt) -> Count {
    value.to_string().parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arithmetic_is_exact(a in integers(), b in integers(), p in 1..=i64::MAX) {
        let (x, y) = (count(&a), count(&b));
        prop_assert_eq!(x.to_string(), a.to_string());
        prop_assert_eq!(x.to_i64(), i64::try_from(&a).ok());
        prop_assert_eq!(x.to_u128(), u128::try_from(&a).ok());
        prop_assert_eq!(x.cmp(&y), a.cmp(&b));
        prop_assert_eq!(big_add(&x, &y), count(&(&a + &b)));
        prop_assert_eq!(big_sub(&x, &y), count(&(&a - &b)));
        prop_assert_eq!(big_mul(&x, &y), count(&(&a * &b)));
        prop_assert_eq!(BigInt::from(big_residue(&x, p)), (&a % p + p) % p);
        let divided = (b != BigInt::ZERO).then(|| (count(&(&a / &b)), count(&(&a % &b))));
        prop_assert_eq!(big_div_rem(&x, &y, At(1, 1)).ok(), divided);
    }
}
