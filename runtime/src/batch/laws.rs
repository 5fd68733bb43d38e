//! A lane's arithmetic against exact integers.

use super::op::{Lane, Op, MAX_DIVIDED};
use super::Bounds;
use proptest::prelude::*;

/// The ends of the range, which are also the marks of cells, and both sides of each power of two.
fn integers() -> impl Strategy<Value = i64> {
    let near_power = (0..64u32, -2..=2i64, prop::sample::select(&[1, -1][..]));
    prop_oneof![
        any::<i64>(),
        any::<i32>().prop_map(i64::from),
        near_power.prop_map(|(bits, more, sign)| (1i64 << bits).wrapping_add(more).wrapping_mul(sign))
    ]
}

/// `None` where the tracer never asks for the operation.
fn exact(op: Op, [a, b, c]: [i128; 3]) -> Option<i128> {
    let are_residues = (0..c).contains(&a) && (0..c).contains(&b);
    match op {
        Op::Add => Some(a + b),
        Op::Sub => Some(a - b),
        Op::Mul => Some(a * b),
        Op::Div => a.checked_div(b).filter(|_| a.abs().max(b.abs()) <= MAX_DIVIDED.into()),
        Op::And => Some(a & b),
        Op::Or => Some(a | b),
        Op::Xor => Some(a ^ b),
        Op::Shl => (0..64).contains(&b).then(|| a << b),
        Op::Shr => (b >= 0).then(|| a >> b.min(127)),
        Op::AddMod => are_residues.then(|| (a + b) % c),
        _ => are_residues.then(|| a * b % c),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_result_with_bounds_is_exact_and_within_them(lane in [integers(), integers(), integers()], other in integers()) {
        use Op::*;
        for op in [Add, Sub, Mul, Div, And, Or, Xor, Shl, Shr, AddMod, MulMod] {
            // A lane that is off may hold anything, and must not panic.
            let [a, b, c] = lane;
            let (wide, narrow) = (i64::apply(op, a, b, c), i32::apply(op, a as i32, b as i32, c as i32));
            let Some(exact) = exact(op, lane.map(i128::from)) else { continue };
            let operands = [Bounds::new(a.min(other), a.max(other)), Bounds::new(b, b), Bounds::new(c, c)];
            let Some(bounds) = Bounds::of(op, operands) else { continue };
            prop_assert_eq!(i128::from(wide), exact);
            prop_assert!(bounds.low <= wide && wide <= bounds.high && wide & !bounds.ones == 0);
            if operands.iter().all(|operand| operand.is_narrow()) && bounds.is_narrow() {
                prop_assert_eq!(i128::from(narrow), exact);
            }
        }
    }
}
