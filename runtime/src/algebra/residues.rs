//! An exact count from its residues, by the Chinese remainder theorem.

use crate::value::{big_add, big_mul, big_residue, big_sub, mod_mul, mod_sub, Count};

/// The inverse of `value` modulo `p`, if they have no common factor.
pub fn inverse(value: i64, p: i64) -> Option<i64> {
    let (mut a, mut b) = ((i128::from(value), 1i128), (i128::from(p), 0));
    while b.0 != 0 {
        (a, b) = (b, (a.0 % b.0, a.1 - a.0 / b.0 * b.1));
    }
    (a.0 == 1).then(|| a.1.rem_euclid(p.into()) as i64)
}

/// Coprime moduli just below `2^62`, enough to tell apart all integers of this many bits and their negatives.
pub fn moduli(bits: f64) -> Vec<i64> {
    moduli_below(62, bits)
}

/// The same, just below `2^width`.
pub fn moduli_below(width: u32, bits: f64) -> Vec<i64> {
    let (mut moduli, mut product) = (Vec::new(), Count::from(1));
    for candidate in (1 << (width - 1)..1 << width).rev() {
        if (f64::from(width) - 0.1) * moduli.len() as f64 > bits + 1.0 {
            break;
        }
        if inverse(big_residue(&product, candidate), candidate).is_some() {
            moduli.push(candidate);
            product = big_mul(&product, &candidate.into());
        }
    }
    moduli
}

/// Coprime moduli, each with the product of those before it and the inverse of that.
pub struct Basis {
    places: Vec<(i64, Count, i64)>,
    product: Count,
}

impl Basis {
    pub fn new(moduli: &[i64]) -> Basis {
        let (mut places, mut product) = (Vec::new(), Count::from(1));
        for &p in moduli {
            let (next, inverse) = (big_mul(&product, &p.into()), inverse(big_residue(&product, p), p).unwrap_or(0));
            places.push((p, std::mem::replace(&mut product, next), inverse));
        }
        Basis { places, product }
    }

    /// The integer nearest to zero with these residues.
    pub fn combine(&self, residues: impl Iterator<Item = i64>) -> Count {
        let mut value = Count::default();
        for (residue, (p, below, inverse)) in residues.zip(&self.places) {
            value.add_scaled(below, mod_mul(mod_sub(residue, big_residue(&value, *p), *p), *inverse, *p));
        }
        if value.bits() + 1 >= self.product.bits() && big_add(&value, &value) > self.product {
            return big_sub(&value, &self.product);
        }
        value
    }
}

/// The same for a single integer, from each residue with its modulus.
pub fn combine(residues: &[(i64, i64)]) -> Count {
    let (residues, moduli): (Vec<i64>, Vec<i64>) = residues.iter().copied().unzip();
    Basis::new(&moduli).combine(residues.into_iter())
}
