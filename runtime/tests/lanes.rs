//! The arithmetic of a lane. One that is off may hold anything, and must not panic in a debug build.

use bitdp_runtime::{lane_mod_mul, mod_add, mod_sub, Checks};
use proptest::prelude::*;

/// The ends of the range, which are also the marks of cells, and both sides of each power of two.
fn integers() -> impl Strategy<Value = i64> {
    let near_power = (0..64u32, -2..=2i64, prop::sample::select(&[1, -1][..]));
    prop_oneof![
        any::<i64>(),
        near_power.prop_map(|(bits, more, sign)| (1i64 << bits).wrapping_add(more).wrapping_mul(sign))
    ]
}

type Operation = fn(&Checks, i64, i64, bool) -> i64;
type Exact = fn(i64, i64) -> Option<i64>;

const OPERATIONS: [(Operation, Exact); 8] = [
    (Checks::add, i64::checked_add),
    (Checks::sub, i64::checked_sub),
    (Checks::mul, i64::checked_mul),
    (Checks::div, i64::checked_div),
    (Checks::rem, i64::checked_rem),
    (Checks::shl, |a, by| bitdp_runtime::shl(a, by, Default::default()).ok()),
    (Checks::shr, |a, by| bitdp_runtime::shr(a, by, Default::default()).ok()),
    (|checks, a, p, on| checks.residue(a, p.max(1), on), |a, p| Some(a.rem_euclid(p.max(1)))),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_result_is_exact_or_marked(a in integers(), b in integers()) {
        for (operation, exact) in OPERATIONS {
            let [on, off] = [Checks::default(), Checks::default()];
            let found = operation(&on, a, b, true);
            prop_assert!(on.failed() != 0 || Some(found) == exact(a, b));
            prop_assert_eq!((operation(&off, a, b, false), off.failed()), (found, 0));
        }
    }

    #[test]
    fn residues_are_exact_and_other_values_are_harmless(a in integers(), b in integers(), p in integers()) {
        let p = p.saturating_abs().max(1);
        let results = |a, b| [mod_add(a, b, p), mod_sub(a, b, p), lane_mod_mul(a, b, p)].map(i128::from);
        results(a, b);
        let (a, b) = (a.rem_euclid(p), b.rem_euclid(p));
        let (x, y) = (i128::from(a), i128::from(b));
        prop_assert_eq!(results(a, b), [x + y, x - y, x * y].map(|exact| exact.rem_euclid(p.into())));
    }
}
