//! The other shipped specs against brute force.

use crate::support::brute::boards;
use crate::support::{SHIPPED, matrix};
use fastrand::Rng;

fn random_matrix(n: usize, rng: &mut Rng) -> (Vec<Vec<i64>>, String) {
    let values: Vec<Vec<i64>> = (0..n).map(|_| (0..n).map(|_| rng.i64(-50..100)).collect()).collect();
    let text = format!("{n}\n{}", matrix(n, n, |i, j| values[i][j]));
    (values, text)
}

/// Every list of `len` digits below `base`.
fn words(base: usize, len: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..base.pow(len as u32)).map(move |code| (0..len).map(|place| code / base.pow(place as u32) % base).collect())
}

#[test]
fn corn_fields() {
    let mut rng = Rng::with_seed(3);
    for (h, w) in [(1, 1), (1, 6), (5, 1), (3, 4), (4, 4)] {
        let usable = rng.u64(..) | rng.u64(..);
        let count =
            boards(h, w).filter(|board| board.marks & !usable == 0 && board.peaceful(&[(0, 1), (1, 0)])).count();
        let field = matrix(h as usize, w as usize, |r, c| usable >> (r * w as usize + c) & 1);
        SHIPPED.get("corn_fields").expect(&format!("{h} {w}\n{field}"), count);
    }
}

#[test]
fn tsp() {
    for n in 1..=6 {
        let (dist, text) = random_matrix(n, &mut Rng::with_seed(n as u64));
        let tours = words(n, n).filter(|tour| (0..n).all(|city| tour.contains(&city)));
        let length = |tour: Vec<usize>| (0..n).map(|leg| dist[tour[leg]][tour[(leg + 1) % n]]).sum::<i64>();
        SHIPPED.get("tsp").expect(&text, tours.map(length).min().unwrap());
    }
}

#[test]
fn grouping() {
    for n in 1..=6 {
        let (score, text) = random_matrix(n, &mut Rng::with_seed(n as u64));
        let pairs = || (0..n).flat_map(|j| (0..j).map(move |i| (i, j)));
        let total =
            |group: Vec<usize>| pairs().filter(|&(i, j)| group[i] == group[j]).map(|(i, j)| score[i][j]).sum::<i64>();
        SHIPPED.get("grouping").expect(&text, words(n, n).map(total).max().unwrap());
    }
}

#[test]
fn subset_convolution() {
    const P: u64 = 998_244_353;
    for n in 0..=7 {
        let mut rng = Rng::with_seed(n);
        let lists: [Vec<u64>; 2] = [0, 1].map(|_| (0..1 << n).map(|_| rng.u64(0..P)).collect());
        let mut sums = vec![0; 1 << n];
        for pair in words(1 << n, 2).filter(|pair| pair[0] & pair[1] == 0) {
            sums[pair[0] | pair[1]] += lists[0][pair[0]] * lists[1][pair[1]] % P;
        }
        let input = format!("{n}\n{}", matrix(2, 1 << n, |list, set| lists[list][set]));
        SHIPPED.get("subset_convolution").expect(&input, matrix(1, 1 << n, |_, set| sums[set] % P).trim_end());
    }
}
