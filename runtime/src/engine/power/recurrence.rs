//! A far term of the totals modulo p, from a linear recurrence that they follow.
//!
//! A recurrence is a monic polynomial, lowest coefficient first, whose product with the terms is zero.

use super::Chain;
use crate::algebra::{Answer, Lanes, Modular, Semiring};
use crate::base::{Result, Run};
use crate::engine::Estimate;
use crate::state::Edge;
use crate::value::inverse;
use crate::value::{mod_add, mod_mul, mod_sub};

fn dot<'a>(a: impl IntoIterator<Item = &'a i64>, b: impl IntoIterator<Item = &'a i64>, p: i64) -> i64 {
    let ring = Modular(p);
    ring.finish(a.into_iter().zip(b).fold(0, |sum, (&a, &b)| ring.trim(ring.add_product(sum, a, b))))
}

/// `from -= factor * less`
fn subtract(from: &mut [i64], factor: i64, less: &[i64], p: i64) {
    from.iter_mut().zip(less).for_each(|(from, &less)| *from = mod_sub(*from, mod_mul(factor, less, p), p));
}

pub(super) fn estimate(chain: &Chain, digits: &[bool]) -> Estimate {
    let states = chain.moves.len() as f64;
    let products = 2.0 * states * (chain.edges() + states * digits.len() as f64) * chain.rows() as f64;
    Estimate { states, seconds: 1.5e-9 * products, bytes: 16.0 * chain.edges() }
}

/// The answer of each row of the endings. `digits` are those of the number of steps, highest first.
pub(super) fn terms(chain: &Chain, p: i64, digits: &[bool], run: &Run) -> Result<Vec<Answer>> {
    (0..chain.rows()).map(|row| term(chain, row, p, digits, run).map(Answer::of)).collect()
}

fn term(chain: &Chain, row: usize, p: i64, digits: &[bool], run: &Run) -> Result<i64> {
    let tick = |done: f64| run.tick(Some((row as f64 + done) / chain.rows() as f64));
    let terms = first_terms(chain, row, p, &tick)?;
    let recurrence = shortest(&terms, p).map_or_else(|| characteristic(chain, p, run), Ok)?;
    let degree = recurrence.len() - 1;
    // x to the power of the digits so far, modulo the recurrence.
    let mut power = vec![1 % p];
    for (done, &digit) in digits.iter().enumerate() {
        tick(0.5 + 0.5 * done as f64 / digits.len() as f64)?;
        let square = (0..(2 * power.len()).saturating_sub(1)).map(|place| {
            let overlap = &power[(place + 1).saturating_sub(power.len())..power.len().min(place + 1)];
            dot(overlap, overlap.iter().rev(), p)
        });
        power = remainder(&digit.then_some(0).into_iter().chain(square).collect::<Vec<_>>(), &recurrence, p);
    }
    Ok(dot(&power, &terms[..degree], p))
}

fn remainder(dividend: &[i64], divisor: &[i64], p: i64) -> Vec<i64> {
    let degree = divisor.len() - 1;
    let mut quotient = vec![0; dividend.len().saturating_sub(degree)];
    for place in (0..quotient.len()).rev() {
        let taken = dot(&quotient[place + 1..], divisor[..degree].iter().rev(), p);
        quotient[place] = mod_sub(dividend[place + degree], taken, p);
    }
    let rest = |place: usize| mod_sub(dividend[place], dot(&quotient, divisor[..=place].iter().rev(), p), p);
    (0..degree.min(dividend.len())).map(rest).collect()
}

/// Twice as many totals as there are states, which settles the recurrence.
fn first_terms(chain: &Chain, row: usize, p: i64, tick: &dyn Fn(f64) -> Result<()>) -> Result<Vec<i64>> {
    let endings = chain.endings.iter().map(|ending| ending.filter(|ending| ending.0 == row));
    let mut totals: Vec<i64> = endings.map(|ending| ending.map_or(0, |ending| ending.1.rem_euclid(p))).collect();
    let (mut terms, count) = (Vec::new(), 2 * totals.len());
    while terms.len() < count {
        tick(0.5 * terms.len() as f64 / count as f64)?;
        let through = |edges: &Vec<Edge>| {
            let mut total = 0;
            edges.iter().for_each(|edge| Modular(p).extend(&mut total, &totals[edge.0 as usize], edge.1));
            total
        };
        terms.push(through(&chain.starts));
        totals = chain.moves.iter().map(through).collect();
    }
    Ok(terms)
}

/// The method of Berlekamp and Massey. `None` if it would divide by a number that shares a factor with p.
pub fn shortest(terms: &[i64], p: i64) -> Option<Vec<i64>> {
    let (mut current, mut degree) = (vec![1 % p], 0);
    let (mut previous, mut scale, mut gap) = (current.clone(), 1 % p, 1);
    for known in 0..terms.len() {
        let error = dot(&current, terms[..=known].iter().rev(), p);
        if error != 0 {
            let before = current.clone();
            current.resize(current.len().max(previous.len() + gap), 0);
            subtract(&mut current[gap..], mod_mul(error, scale, p), &previous, p);
            if 2 * degree <= known {
                (degree, previous, scale, gap) = (known + 1 - degree, before, inverse(error, p)?, 0);
            }
        }
        gap += 1;
    }
    current.resize(degree + 1, 0);
    current.reverse();
    (2 * degree <= terms.len()).then_some(current)
}

/// The characteristic polynomial, for any p: Euclid's steps take the matrix to Hessenberg form without division.
fn characteristic(chain: &Chain, p: i64, run: &Run) -> Result<Vec<i64>> {
    let len = chain.moves.len();
    let _room = run.lease(16 * (len as u128).pow(2))?;
    let mut matrix = vec![vec![0; len]; len];
    for (row, moves) in matrix.iter_mut().zip(&chain.moves) {
        moves.iter().for_each(|edge| Modular(p).extend(&mut row[edge.0 as usize], &(1 % p), edge.1));
    }
    for pivot in 1..len {
        run.tick(None)?;
        for other in pivot + 1..len {
            while matrix[other][pivot - 1] != 0 {
                if let Some(factor) = matrix[other][pivot - 1].checked_div(matrix[pivot][pivot - 1]) {
                    let (above, below) = matrix.split_at_mut(other);
                    subtract(&mut below[0][pivot - 1..], factor, &above[pivot][pivot - 1..], p);
                    matrix
                        .iter_mut()
                        .for_each(|row| row[pivot] = mod_add(row[pivot], mod_mul(factor, row[other], p), p));
                }
                if matrix[other][pivot - 1] != 0 {
                    matrix.swap(pivot, other);
                    matrix.iter_mut().for_each(|row| row.swap(pivot, other));
                }
            }
        }
    }
    // The polynomial of each leading square of the matrix.
    let mut leading = vec![vec![1 % p]];
    for last in 0..len {
        let (mut next, mut chained) = ([&[0], &leading[last][..]].concat(), 1 % p);
        for row in (0..=last).rev() {
            subtract(&mut next, mod_mul(chained, matrix[row][last], p), &leading[row], p);
            chained = mod_mul(chained, matrix[row][row.saturating_sub(1)], p);
        }
        leading.push(next);
    }
    Ok(leading.swap_remove(len))
}
