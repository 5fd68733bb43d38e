//! The one order of every table over masks: its blocks go in *layers*, by how many cells their numbers have.
//!
//! The blocks of a layer do not read each other, so threads share them. A layer is needed only until no move reaches it.

use crate::base::Result;

pub fn binomial(n: u32, k: u32) -> f64 {
    (0..k).fold(1.0, |ways, taken| ways * f64::from(n.saturating_sub(taken)) / f64::from(taken + 1))
}

/// The numbers of `cells` bits that have `size` ones, rising.
fn layer(cells: u32, size: u32) -> Vec<usize> {
    let next = |&last: &usize| {
        let carried = last + (last & last.wrapping_neg());
        (last != 0).then(|| carried | (last ^ carried) >> 2 >> last.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(|number| number >> cells == 0).collect()
}

/// Every layer of the numbers below `len`, a power of two.
pub fn by_size(len: usize, down: bool) -> Vec<Vec<usize>> {
    let cells = len.ilog2();
    (0..=cells).map(|size| layer(cells, if down { cells - size } else { size })).collect()
}

/// Gives `solve` each of these layers with its blocks, and `tick` the share of the work that is done before it. A
/// block's work is `growth` times as much for each further cell.
pub fn by_layers(
    cells: u32,
    sizes: impl Iterator<Item = u32>,
    growth: f64,
    tick: &dyn Fn(f64) -> Result<()>,
    mut solve: impl FnMut(u32, &[usize]) -> Result<()>,
) -> Result<()> {
    let mut done = 0.0;
    for size in sizes {
        tick(done / (1.0 + growth).powi(cells as i32))?;
        done += binomial(cells, size) * growth.powi(size as i32);
        solve(size, &layer(cells, size))?;
    }
    Ok(())
}

/// The most that is in use at once, if a move crosses up to `reach` layers and each holds `amount` of its size.
pub fn most_live(cells: u32, reach: usize, amount: impl Fn(u32) -> f64) -> f64 {
    let layers: Vec<f64> = (0..=cells).map(amount).collect();
    layers.windows(layers.len().min(reach + 1)).map(|live| live.iter().sum()).fold(0.0, f64::max)
}
