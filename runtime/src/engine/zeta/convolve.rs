//! Sums of products over the pairs of masks that combine to each mask, for integers and for any modulus.

use super::products::Products;
use super::{butterfly, ranked};
use crate::algebra::{Modular, Ring, SmallModular, Wrapping};
use crate::base::{declined, Buffer, Result, Run, Zeroed};
use crate::engine::table::{by_width, Dense, Join, Width, UNKNOWN};
use crate::value::{mod_add, mod_mul};

/// How two masks combine. `And` is `Or` on complements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Or,
    Xor,
    /// Or, of masks that do not meet.
    Disjoint,
}

/// Under `Xor`, each result comes out multiplied by `scale` and by the length.
fn in_ring<'r, A: Ring + Products>(
    ring: A,
    combine: Combine,
    [mut a, mut b]: [Buffer<'r, A::Cell>; 2],
    scale: A::Cell,
    run: &'r Run,
) -> Result<Buffer<'r, A::Cell>> {
    let transform = |cells: &mut [A::Cell], back: bool| match combine {
        Combine::Xor => butterfly::shared(cells, &move |low, high| (ring.add(&low, &high), ring.sub(low, high)), run),
        _ if back => butterfly::shared(cells, &butterfly::down(ring), run),
        _ => butterfly::shared(cells, &butterfly::up(ring), run),
    };
    if combine == Combine::Disjoint {
        return ranked::convolve(ring, [&a, &b], run);
    }
    transform(&mut a, false)?;
    transform(&mut b, false)?;
    let pairs = a.iter_mut().zip(b.iter());
    run.vectors().run(
        #[inline(always)]
        move || pairs.for_each(|(a, b)| *a = ring.mul(&ring.mul(a, b), &scale)),
    );
    transform(&mut a, true).map(|()| a)
}

fn mapped<'r, A: Copy, B: Zeroed>(from: &[A], map: impl Fn(A) -> B, run: &'r Run) -> Result<Buffer<'r, B>> {
    let mut to = Buffer::new(from.len() as u128, run)?;
    to.iter_mut().zip(from).for_each(|(to, from)| *to = map(*from));
    Ok(to)
}

/// The exact results, each passed through `finish`.
fn exact<'r>(
    combine: Combine,
    [a, b]: [Buffer<'r, i64>; 2],
    finish: &dyn Fn(i128) -> i64,
    run: &'r Run,
) -> Result<Buffer<'r, i64>> {
    let total = |cells: &[i64]| cells.iter().map(|cell| u128::from(cell.unsigned_abs())).sum::<u128>() as f64;
    let greatest = |cells: &[i64]| cells.iter().map(|cell| cell.unsigned_abs()).max().unwrap_or(0) as f64;
    let extra = if combine == Combine::Xor { a.len().ilog2() } else { 0 };
    let bits = (total(&a) * if combine == Combine::Or { total(&b) } else { greatest(&b) }).log2() + f64::from(extra);
    if bits < 62.9 {
        let mut cells = in_ring(Wrapping::<i64>::default(), combine, [a, b], 1, run)?;
        cells.iter_mut().for_each(|cell| *cell = finish((*cell >> extra).into()));
        return Ok(cells);
    }
    if bits > 126.9 {
        return Err(declined());
    }
    let wide = [mapped(&a, i128::from, run)?, mapped(&b, i128::from, run)?];
    drop((a, b));
    mapped(&in_ring(Wrapping::<i128>::default(), combine, wide, 1, run)?, |cell| finish(cell >> extra), run)
}

/// `Xor` divides by the length, which an even modulus cannot. So the residues' halves are convolved exactly.
fn without_division<'r>([a, b]: [Buffer<'r, i64>; 2], p: i64, run: &'r Run) -> Result<Buffer<'r, i64>> {
    let (mut sums, places) =
        (Buffer::<i64>::new(a.len() as u128, run)?, if p >> 32 == 0 { &[0][..] } else { &[0, 32] });
    for (a_place, b_place) in places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b))) {
        let half = |cells: &[i64], place: u32| mapped(cells, |cell| cell >> place & 0xffff_ffff, run);
        let worth = ((1i128 << (a_place + b_place)) % i128::from(p)) as i64;
        let finish = |value: i128| mod_mul((value % i128::from(p)) as i64, worth, p);
        let part = exact(Combine::Xor, [half(&a, a_place)?, half(&b, b_place)?], &finish, run)?;
        sums.iter_mut().zip(part.iter()).for_each(|(sum, part)| *sum = mod_add(*sum, *part, p));
    }
    Ok(sums)
}

impl<'r> Dense<'r> {
    fn into_words(self) -> Result<Buffer<'r, i64>> {
        match self.cells {
            Width::Word(cells) => Ok(cells),
            cells => by_width!(&cells, cells => mapped(cells, Into::into, self.run)),
        }
    }

    /// The cells are residues of a small modulus.
    fn into_halves(self) -> Result<Buffer<'r, i32>> {
        match self.cells {
            Width::Half(cells) => Ok(cells),
            Width::Byte(cells) => mapped(&cells, i32::from, self.run),
            Width::Word(cells) => mapped(&cells, |cell| cell as i32, self.run),
        }
    }

    pub fn convolve(self, other: Self, combine: Combine, join: Join) -> Result<Self> {
        let (run, len) = (self.run, self.width() as i64);
        let Join::SumMod(p) = join else {
            let finish = |value| i64::try_from(value).map_or(UNKNOWN, |value| value.max(UNKNOWN));
            let cells = exact(combine, [self.into_words()?, other.into_words()?], &finish, run)?;
            return if cells.contains(&UNKNOWN) {
                Err(declined())
            } else {
                Ok(Dense::of_cells(Width::Word(cells), run))
            };
        };
        let scale = if combine == Combine::Xor { crate::value::inverse(len % p, p) } else { Some(1 % p) };
        let cells = match (scale, SmallModular::new(p)) {
            (Some(scale), Some(ring)) => {
                Width::Half(in_ring(ring, combine, [self.into_halves()?, other.into_halves()?], scale as i32, run)?)
            }
            (Some(scale), None) => {
                Width::Word(in_ring(Modular(p), combine, [self.into_words()?, other.into_words()?], scale, run)?)
            }
            (None, _) => Width::Word(without_division([self.into_words()?, other.into_words()?], p, run)?),
        };
        Ok(Dense::of_cells(cells, run))
    }
}
