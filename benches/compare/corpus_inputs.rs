//! A random input at the judge's limit for each problem of the corpus.

use fastrand::Rng;
use std::fmt::{Display, Write};

/// `rows` lines of `columns` values, with `gap` between them.
fn grid<T: Display>(rows: usize, columns: usize, gap: &str, mut cell: impl FnMut(usize, usize) -> T) -> String {
    let mut text = String::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        write!(text, "{}{}", cell(row, column), if column + 1 == columns { "\n" } else { gap }).unwrap();
    }
    text
}

/// A size, and then a square of that size.
pub fn square<T: Display>(n: usize, cell: impl FnMut(usize, usize) -> T) -> String {
    format!("{n}\n{}", grid(n, n, " ", cell))
}

fn numbers(rows: usize, columns: usize, values: std::ops::RangeInclusive<i64>, rng: &mut Rng) -> String {
    grid(rows, columns, " ", |_, _| rng.i64(values.clone()))
}

fn flags(rows: usize, columns: usize, share: f64, rng: &mut Rng) -> String {
    grid(rows, columns, " ", |_, _| u8::from(rng.f64() < share))
}

fn shuffled(n: usize, rng: &mut Rng) -> Vec<usize> {
    let mut items: Vec<usize> = (1..=n).collect();
    rng.shuffle(&mut items);
    items
}

fn convolution(rng: &mut Rng) -> String {
    format!("20\n{}", numbers(2, 1 << 20, 0..=998_244_352, rng))
}

/// A square of values that `cell` makes from one draw for each pair.
fn paired<T: Display>(n: usize, rng: &mut Rng, cell: impl Fn(usize, usize, i64) -> T) -> String {
    let draws: Vec<i64> = (0..n * n).map(|_| rng.i64(0..=2_000_000_000)).collect();
    square(n, |i, j| cell(i, j, draws[i.min(j) * n + i.max(j)]))
}

fn chromatic_number(rng: &mut Rng) -> String {
    let pairs = (0..20).flat_map(|v| (0..v).map(move |u| format!("{u} {v}\n")));
    let edges: Vec<String> = pairs.filter(|_| rng.f64() < 0.65).collect();
    format!("20 {}\n{}", edges.len(), edges.concat())
}

fn expected_bonus(rng: &mut Rng) -> String {
    let order = shuffled(15, rng);
    let item = |item, _| {
        let earlier = order.iter().take_while(|&&other| other != item + 1);
        let needs: String = earlier.filter(|_| rng.f64() < 0.25).map(|need| format!("{need} ")).collect();
        format!("{} {needs}0", rng.i64(-500_000..=1_000_000))
    };
    format!("100 15\n{}", grid(15, 1, "", item))
}

fn gems_fight(rng: &mut Rng) -> String {
    let bag = |_| {
        let size = rng.usize(1..=10);
        format!("{size} {}", numbers(1, size, 1..=8, rng))
    };
    format!("8 21 7\n{}", (0..21).map(bag).collect::<String>())
}

fn last_survivor(rng: &mut Rng) -> String {
    paired(18, rng, |i, j, draw| {
        let millionths = [draw / 2000, 0, 1_000_000 - draw / 2000][(i.cmp(&j) as i8 + 1) as usize];
        format!("{:.6}", millionths as f64 / 1e6)
    })
}

fn set_cover(rng: &mut Rng) -> String {
    let offer = |_| {
        let (size, mut members) = (rng.usize(1..=6), shuffled(12, rng));
        members[..size].sort_unstable();
        format!("{} {size}\n{}", size * rng.usize(2000..=16_000), grid(1, size, " ", |_, place| members[place]))
    };
    format!("12 1000\n{}", (0..1000).map(offer).collect::<String>())
}

/// The first edges are a tree, so that the graph is connected.
fn steiner_tree(rng: &mut Rng) -> String {
    let ends = shuffled(100, rng);
    let edge = |edge: usize, _| {
        let (u, v) =
            if edge < 99 { (edge + 2, rng.usize(1..=edge + 1)) } else { (rng.usize(1..=100), rng.usize(1..=100)) };
        format!("{u} {v} {}", rng.i64(1..=1_000_000))
    };
    format!("100 500 10\n{}{}", grid(500, 1, "", edge), grid(1, 10, " ", |_, end| ends[end]))
}

type Generate = fn(&mut Rng) -> String;

pub const PROBLEMS: [(&str, Generate); 28] = [
    ("artillery", |rng| format!("100 10\n{}", grid(100, 10, "", |_, _| if rng.f64() < 0.93 { 'P' } else { 'H' }))),
    ("bit_problem", |rng| format!("200000\n{}", numbers(1, 200_000, 1..=1_000_000, rng))),
    ("can_i_win", |_| "20 150\n".into()),
    ("chromatic_number", chromatic_number),
    ("circular_garden", |_| "1000000000000000 5 3\n".into()),
    ("compatible_numbers", |rng| format!("1000000\n{}", numbers(1, 1_000_000, 1..=4_000_000, rng))),
    ("corn_fields", |rng| format!("12 12\n{}", flags(12, 12, 0.97, rng))),
    ("counting_tilings", |_| "10 1000\n".into()),
    ("cram_grundy", |_| format!("5 5\n{}", grid(5, 5, "", |_, _| '.'))),
    ("elevator_rides", |rng| format!("20 1000000000\n{}", numbers(1, 20, 1..=666_666_666, rng))),
    ("expected_bonus", expected_bonus),
    ("gems_fight", gems_fight),
    ("grid_independent_set", |rng| format!("20\n{}", numbers(20, 20, 0..=1_000_000, rng))),
    ("grouping", |rng| paired(16, rng, |i, j, draw| if i == j { 0 } else { draw - 1_000_000_000 })),
    ("hamiltonian_flights", |rng| format!("20 400\n{}", numbers(400, 2, 1..=20, rng))),
    ("last_survivor", last_survivor),
    ("matching_count", |rng| format!("21\n{}", flags(21, 21, 0.85, rng))),
    ("misere_fill", |_| format!("4 6\n{}", grid(4, 6, "", |_, _| 'O'))),
    ("nice_patterns", |_| format!("1{} 5 9973\n", "0".repeat(100))),
    ("or_plus_max", |rng| {
        format!("18\n{}", grid(1, 1 << 18, " ", |_, i| rng.usize(1..=(1_000_000_000 * (i + 1)) >> 18)))
    }),
    ("remove_pairs", |rng| format!("18\n{}", numbers(18, 2, 1..=4, rng))),
    ("set_cover", set_cover),
    ("single_loop", |_| format!("12 12\n{}", grid(12, 12, "", |_, _| '.'))),
    ("steiner_tree", steiner_tree),
    ("subset_convolution", convolution),
    ("three_colour_grid", |_| "5 1000\n".into()),
    ("tsp_3d", |rng| format!("17\n{}", numbers(17, 3, -1_000_000..=1_000_000, rng))),
    ("xor_convolution", convolution),
];
