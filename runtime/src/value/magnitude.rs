//! Schoolbook arithmetic on magnitudes: 64-bit limbs, lowest first, with no zero on top.

use std::cmp::Ordering;

pub fn trim(limbs: &mut Vec<u64>) {
    while limbs.last() == Some(&0) {
        limbs.pop();
    }
}

pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// `sum += more * factor * 2^(64 * offset)`.
pub fn add_scaled(sum: &mut Vec<u64>, more: &[u64], factor: u64, offset: usize) {
    sum.resize(sum.len().max(more.len() + offset), 0);
    let mut carry = 0;
    for (index, limb) in sum[offset..].iter_mut().enumerate() {
        carry += u128::from(*limb) + u128::from(more.get(index).copied().unwrap_or(0)) * u128::from(factor);
        *limb = carry as u64;
        carry >>= 64;
    }
    if carry != 0 {
        sum.push(carry as u64);
    }
    trim(sum);
}

/// `from -= less`, where `less` is no larger.
pub fn subtract(from: &mut Vec<u64>, less: &[u64]) {
    let mut borrow = 0;
    for (index, limb) in from.iter_mut().enumerate() {
        borrow += i128::from(*limb) - i128::from(less.get(index).copied().unwrap_or(0));
        *limb = borrow as u64;
        borrow >>= 64;
    }
    trim(from);
}

/// Leaves the quotient in `value` and returns the remainder.
pub fn divide_small(value: &mut Vec<u64>, divisor: u64) -> u64 {
    let mut rest = 0;
    for limb in value.iter_mut().rev() {
        let current = rest << 64 | u128::from(*limb);
        *limb = (current / u128::from(divisor)) as u64;
        rest = current % u128::from(divisor);
    }
    trim(value);
    rest as u64
}

/// Leaves the quotient in `value` and returns the remainder. One bit at a time, since only outputs divide.
pub fn divide(value: &mut [u64], divisor: &[u64]) -> Vec<u64> {
    let mut rest = Vec::new();
    for limb in value.iter_mut().rev() {
        for _ in 0..64 {
            let mut doubled = vec![*limb >> 63];
            add_scaled(&mut doubled, &rest, 2, 0);
            rest = doubled;
            *limb <<= 1;
            if compare(&rest, divisor).is_ge() {
                subtract(&mut rest, divisor);
                *limb |= 1;
            }
        }
    }
    rest
}
