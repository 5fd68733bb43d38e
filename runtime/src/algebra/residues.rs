//! An exact count from its residues, by the Chinese remainder theorem.

use crate::value::{big_add, big_mul, big_residue, big_sub, inverse, mod_mul, mod_sub, Count};

/// Coprime moduli, each with the product of those before it and the inverse of that.
pub struct Basis {
    places: Vec<(i64, Count, i64)>,
    product: Count,
}

impl Basis {
    pub fn new(moduli: &[i64]) -> Basis {
        let mut basis = Basis { places: Vec::new(), product: 1.into() };
        moduli.iter().for_each(|&p| basis.push(p, inverse(big_residue(&basis.product, p), p).unwrap_or(0)));
        basis
    }

    /// Moduli just below `2^width`, enough to tell apart all integers of this many bits and their negatives.
    pub(crate) fn covering(width: u32, bits: f64) -> Basis {
        let (mut basis, mut candidate) = (Basis::new(&[]), 1 << width);
        while (f64::from(width) - 0.1) * basis.places.len() as f64 <= bits + 1.0 {
            candidate -= 1;
            inverse(big_residue(&basis.product, candidate), candidate)
                .into_iter()
                .for_each(|by| basis.push(candidate, by));
        }
        basis
    }

    fn push(&mut self, p: i64, inverse: i64) {
        let product = big_mul(&self.product, &p.into());
        self.places.push((p, std::mem::replace(&mut self.product, product), inverse));
    }

    pub(crate) fn moduli(&self) -> impl ExactSizeIterator<Item = i64> + '_ {
        self.places.iter().map(|place| place.0)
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
