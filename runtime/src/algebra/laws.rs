//! The laws of `Semiring`, `Lanes` and `Ring`, for every instance.

use super::exact::{by_residues, Range};
use super::*;
use crate::value::{big_add, big_residue, Count, Scaled};
use proptest::prelude::*;

/// A total over up to two moves.
type Amounts = Vec<i64>;

fn total<S: Semiring>(ring: S, amounts: &Amounts) -> S::Value {
    amounts.iter().fold(ring.zero(), |total, &amount| ring.add(&total, &ring.weight(amount)))
}

/// Answers may differ by `slack`.
fn check<S: Semiring>(ring: S, amounts: &[Amounts; 3], amount: i64, slack: i64) {
    let [a, b, c] = &amounts.each_ref().map(|amounts| total(ring, amounts));
    let (add, mul) = (|a: &_, b: &_| ring.add(a, b), |a: &_, b: &_| ring.mul(a, b));
    let mut extended = a.clone();
    ring.extend(&mut extended, b, amount);
    let laws = [
        (add(a, b), add(b, a)),
        (mul(a, b), mul(b, a)),
        (add(&add(a, b), c), add(a, &add(b, c))),
        (add(a, &ring.zero()), a.clone()),
        (mul(a, &ring.one()), a.clone()),
        (mul(a, &ring.zero()), ring.zero()),
        (mul(a, &add(b, c)), add(&mul(a, b), &mul(a, c))),
        (mul(&mul(a, b), &ring.weight(amount)), mul(a, &mul(b, &ring.weight(amount)))),
        (extended, add(a, &mul(b, &ring.weight(amount)))),
    ];
    for (number, (left, right)) in laws.iter().enumerate() {
        let (left, right) = (ring.answer(left).0, ring.answer(right).0);
        let moved = |by: i64| left.as_ref().map(|left| big_add(left, &by.into()));
        assert!((-slack..=slack).any(|by| moved(by) == right), "law {number}: {left:?} and {right:?}");
    }
    assert!(!ring.overflowed());
}

fn check_lanes<L: Lanes>(ring: L, amounts: &[Amounts; 3], amount: i64) {
    check(ring, amounts, amount, 0);
    let (mut sum, mut untrimmed, mut expected) = (ring.empty(), ring.empty(), ring.zero());
    let weights = || amounts.iter().flatten().copied();
    for (cell, weight) in amounts.iter().cycle().map(|amounts| total(ring, amounts)).zip(weights()) {
        sum = ring.trim(ring.add_product(sum, cell, ring.weight(weight)));
        untrimmed =
            if ring.needs_trim(weights()) { sum } else { ring.add_product(untrimmed, cell, ring.weight(weight)) };
        ring.extend(&mut expected, &cell, weight);
    }
    for sum in [sum, untrimmed] {
        assert_eq!(ring.answer(&ring.finish(sum)).0, ring.answer(&expected).0);
    }
}

fn check_ring<R: Ring>(ring: R, amounts: &[Amounts; 3], amount: i64) {
    check_lanes(ring, amounts, amount);
    let (a, b) = (total(ring, &amounts[0]), total(ring, &amounts[1]));
    assert!(ring.sub(ring.add(&a, &b), b) == a);
}

fn totals(amounts: impl Strategy<Value = i64> + Clone) -> impl Strategy<Value = ([Amounts; 3], i64)> {
    (prop::array::uniform3(prop::collection::vec(amounts.clone(), 0..3)), amounts)
}

fn moduli(bits: u32) -> impl Strategy<Value = i64> {
    let most = i64::MAX >> (63 - bits);
    prop_oneof![1..9i64, most - 9..=most, 1..=most]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn narrow_semirings_keep_the_laws_in_their_range((amounts, amount) in totals(-99..99i64), sign in -1..=1i64) {
        check_lanes(Checked::<i64>::new(&false.into()), &amounts, amount);
        check_lanes(Checked::<i128>::new(&false.into()), &amounts, amount);
        check_lanes(Approximate, &amounts, amount);
        check(super::best::ShortBest { sign, overflowed: &false.into() }, &amounts, amount, 0);
        check_lanes(super::Bottleneck { sign: sign | 1 }, &amounts, amount);
        check_lanes(Costs::<i16>::new(sign, 300, 300).unwrap(), &amounts, amount);
        let bits = |amount: &i64| (*amount as f64 / 4.0).to_bits() as i64;
        let reals = amounts.each_ref().map(|amounts| amounts.iter().map(bits).collect());
        check_lanes(RealCosts { sign: (sign | 1) as f64 }, &reals, bits(&amount));
        check_lanes(super::products::RealSum, &reals, bits(&amount));
        let chances = amounts.each_ref().map(|amounts| amounts.iter().map(|amount| bits(&amount.abs())).collect());
        check_lanes(super::products::Likeliest, &chances, bits(&amount.abs()));
        check(ScaledSum { is_chance: false }, &reals, bits(&amount), 0);
        check(Ranked(Goal::Valued(Valuation::Likeliest)), &chances, bits(&amount.abs()), 0);
        check(Ranked(Goal::Valued(Valuation::Cost(sign | 1))), &reals, bits(&amount), 0);
        check(Ranked(Goal::Valued(Valuation::Bottleneck(sign | 1))), &amounts, amount, 0);
        // "No path" has room to be added twice, and the engines add a weight only to a finished cell.
        let amount = -sign * amount.abs();
        let amounts = [amounts[0].iter().copied().chain([7]).collect(), amounts[1].clone(), amounts[2].clone()];
        check_lanes(Costs::<i32>::new(sign, 300, 300).unwrap(), &amounts, amount);
        check_lanes(Costs::<i64>::new(sign, 300, 300).unwrap(), &amounts, amount);
    }

    #[test]
    fn the_others_keep_them_for_any_weights(
        (amounts, amount) in totals(prop_oneof![-2..3i64, any::<i64>()]),
        (sign, small, large) in (-1..=1i64, moduli(31), moduli(63)),
    ) {
        check(Exact, &amounts, amount, 0);
        check_ring(Wrapping::<i64>::default(), &amounts, amount);
        check_ring(Wrapping::<i128>::default(), &amounts, amount);
        check(Best { sign }, &amounts, amount, 0);
        check(BigBest { sign }, &amounts, amount, 0);
        check(Truth, &amounts, amount, 0);
        check(Mass, &amounts, amount, 0);
        check(Bits, &amounts, amount, 1);
        check_ring(SmallModular::new(small).unwrap(), &amounts, amount);
        check_ring(Modular(large), &amounts, amount);
    }

    #[test]
    fn a_best_sum_in_words_is_right_or_says_that_it_is_not(
        steps in prop::collection::vec(prop::collection::vec((any::<i64>(), 0..12u32), 0..3), 0..6),
        sign in -1..=1i64,
    ) {
        fn after<S: Semiring>(ring: S, steps: &[Vec<(i64, u32)>]) -> Option<Count> {
            let step = |paths, moves: &Vec<(i64, u32)>| ring.weighted_sum(moves.iter().map(|own| (&paths, own.0 >> own.1)));
            ring.answer(&steps.iter().fold(ring.one(), step)).0
        }
        let short = super::best::ShortBest { sign, overflowed: &false.into() };
        let is_right = after(short, &steps) == after(Best { sign }, &steps);
        prop_assert!(is_right || short.overflowed());
    }

    #[test]
    fn a_product_in_lanes_is_that_of_scaled_reals_or_is_lost(
        steps in prop::collection::vec(prop::collection::vec((0..4i32, -400..400i32), 1..3), 0..6),
    ) {
        fn after<S: Semiring>(ring: S, steps: &[Vec<(i32, i32)>]) -> Option<Count> {
            let amount = |&(digit, power): &(i32, i32)| (f64::from(digit) * 2f64.powi(power)).to_bits() as i64;
            let step = |paths, moves: &Vec<_>| ring.weighted_sum(moves.iter().map(|own| (&paths, amount(own))));
            ring.answer(&steps.iter().fold(ring.one(), step)).0
        }
        let sums = [after(super::products::RealSum, &steps), after(ScaledSum { is_chance: false }, &steps)];
        let best = [after(super::products::Likeliest, &steps), after(Ranked(Goal::Valued(Valuation::Likeliest)), &steps)];
        for [narrow, wide] in [sums, best].map(|both| both.map(|code| code.map(|code| Scaled::of_answer(&code)))) {
            prop_assert!(narrow == wide || narrow.is_some_and(Scaled::is_lost));
        }
    }

    #[test]
    fn both_drivers_give_the_exact_count(
        steps in prop::collection::vec(prop::collection::vec((any::<i64>(), 0..64u32), 1..3), 0..6),
        signed in any::<bool>(),
    ) {
        struct Steps(Vec<Amounts>, usize);
        impl Pass for Steps {
            type Output = Count;
            const STARTS_NARROW: bool = true;
            fn evaluate<S: Semiring>(&mut self, ring: S) -> Count {
                self.1 += 1;
                ring.answer(&self.0.iter().fold(ring.one(), |all, step| ring.mul(&all, &total(ring, step)))).count()
            }
        }
        let amount = |&(amount, shift): &(i64, u32)| (if signed { amount } else { amount & i64::MAX }) >> shift;
        let mut steps = Steps(steps.iter().map(|step| step.iter().map(amount).collect()).collect(), 0);
        let (exact, approximate) = (steps.evaluate(Exact), steps.evaluate(Approximate));
        let is_narrow = approximate.bits() < 63 && !steps.0.iter().flatten().any(|&amount| amount == 0);
        prop_assert_eq!(&Goal::Count.evaluate(&mut steps), &exact);
        prop_assert!(!is_narrow || steps.1 == 3, "a count that fits 64 bits takes one pass");
        let mut passes = 0;
        let found = by_residues(Range::near(approximate, 24.0, signed), 1, 31, |p, _| {
            passes += 1;
            Ok(vec![big_residue(&exact, p)])
        });
        prop_assert!(signed || passes <= exact.bits().saturating_sub(47).div_ceil(30));
        prop_assert_eq!(found, Ok(vec![exact]));
    }
}
