//! King through the library.

use super::{ask, chi_squared};
use crate::support::brute::boards;
use crate::support::{SHIPPED, published};
use bitdp::{ErrorKind, Options, Path};
use std::collections::BTreeMap;

bitdp::bitdp!("specs/king.bdp");

fn list(n: i64, m: i64, most: usize) -> Vec<Path> {
    king::list(&king::Input { n, m }, &Options::new()).unwrap().take(most).map(Result::unwrap).collect()
}

fn sample(n: i64, m: i64, seed: u64, count: usize, options: &Options) -> Vec<Path> {
    king::sample(&king::Input { n, m }, seed, options).unwrap().take(count).map(Result::unwrap).collect()
}

fn rows(path: &Path) -> Vec<u128> {
    path.states()[1..].iter().map(|state| state.get("row").unwrap().as_mask().unwrap().bits()).collect()
}

fn is_placement(path: &Path, n: usize, m: u32) -> bool {
    let rows = rows(path);
    let apart = rows.windows(2).all(|pair| pair[0] & (pair[1] | pair[1] << 1 | pair[1] >> 1) == 0);
    let kings: u32 = rows.iter().map(|row| row.count_ones()).sum();
    apart && rows.iter().all(|row| row & row << 1 == 0 && row >> n == 0) && (rows.len(), kings) == (n, m)
}

#[test]
fn each_placement_is_listed_once_and_in_order() {
    let listed: Vec<_> = list(4, 4, 1000).iter().map(rows).collect();
    let peaceful = boards(4, 4)
        .filter(|board| board.marks.count_ones() == 4 && board.peaceful(&[(0, 1), (1, -1), (1, 0), (1, 1)]));
    let mut expected: Vec<Vec<u128>> =
        peaceful.map(|board| (0..4).map(|row| u128::from(board.marks >> (4 * row) & 15)).collect()).collect();
    expected.sort();
    assert_eq!((listed.len(), listed), (79, expected));
    assert_eq!(list(3, 0, 9).iter().map(rows).collect::<Vec<_>>(), [[0, 0, 0]]);
    assert_eq!((list(3, 5, 9), sample(3, 5, 0, 9, &Options::new())), (vec![], vec![]));
}

#[test]
fn samples_are_uniform() {
    let mut seen: BTreeMap<_, usize> = list(4, 4, 1000).iter().map(|path| (rows(path), 0)).collect();
    sample(4, 4, 1, 15_800, &Options::new()).iter().for_each(|path| *seen.get_mut(&rows(path)).unwrap() += 1);
    let statistic = chi_squared(&seen.values().map(|&times| (times, 1.0)).collect::<Vec<_>>());
    // The 0.1% and 99.9% points, with 78 degrees of freedom.
    assert!((45.0..122.4).contains(&statistic), "{statistic}");
}

#[test]
fn draws_past_128_bits_are_uniform_too() {
    let (drawn, input) = (sample(19, 50, 2, 400, &Options::new()), king::Input { n: 19, m: 50 });
    assert!(drawn.iter().all(|path| is_placement(path, 19, 50)));
    assert!(king::solve(&input).unwrap().answer().to_u128().is_none());
    // The first row takes a draw's highest bits and the last row its lowest, and by symmetry the two are alike.
    let corners = [0, 18].map(|row| drawn.iter().filter(|path| rows(path)[row] & 1 == 1).count());
    assert!(
        corners.iter().all(|count| (60..140).contains(count)) && corners[0].abs_diff(corners[1]) < 40,
        "{corners:?}"
    );
}

#[test]
fn a_seed_repeats_its_draws_for_ever() {
    let drawn = sample(4, 4, 1, 2, &Options::new());
    // The top 7 bits of SplitMix64's words from the seed 1 are 72, 95, 124 and 56, of which two are below 79.
    assert_eq!(drawn, [72, 56].map(|rank| list(4, 4, 79).remove(rank)));
    assert_ne!(drawn, sample(4, 4, 2, 2, &Options::new()));
    let by_process = ask(SHIPPED.get("king"), "7 9", &["sample=100", "seed=3"]).unwrap();
    let by_library = sample(7, 9, 3, 100, &Options::new());
    assert!(by_process.iter().map(ToString::to_string).eq(by_library.iter().map(Path::to_json)));
}

#[test]
fn with_no_room_for_every_layer_the_paths_are_the_same() {
    let (input, tight) = (king::Input { n: 16, m: 30 }, Options::new().memory_limit(13 << 20));
    let drawn = sample(16, 30, 5, 10, &tight);
    assert_eq!(drawn, sample(16, 30, 5, 10, &Options::new()));
    assert!(drawn.iter().chain(&list(16, 30, 3)).all(|path| is_placement(path, 16, 30)));
    let refused = king::sample(&input, 5, &Options::new().memory_limit(1 << 20)).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Memory);
}

#[test]
fn by_kings_is_a_row_of_the_triangle() {
    let published = published("A193580");
    for n in 1..=9 {
        let row = king::by(&king::Input { n, m: n * n }, "kings", &Options::new()).unwrap();
        let expected = published.iter().filter(|line| line[0] == n.to_string()).map(|line| line[1..].join(" "));
        assert_eq!(row.iter().map(ToString::to_string).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_large_count_loses_no_digit() {
    let row = king::by(&king::Input { n: 14, m: 40 }, "kings", &Options::new()).unwrap();
    assert_eq!(row[1].to_json(), r#"{"by":{"kings":1},"answer":196}"#);
    assert_eq!(row[40].to_json(), r#"{"by":{"kings":40},"answer":"38808196316215335909928"}"#);
    let by_moduli = king::by(&king::Input { n: 14, m: 40 }, "kings", &Options::new().memory_limit(3 << 19));
    assert_eq!(by_moduli.unwrap(), row);
}

#[test]
fn a_bad_input_is_an_error_before_any_path() {
    let error = king::list(&king::Input { n: 3, m: 10 }, &Options::new()).unwrap_err();
    assert_eq!(error.to_string(), "`m` is 10, outside 0..=9");
    let error = king::by(&king::Input { n: 3, m: 1 }, "queens", &Options::new()).unwrap_err();
    assert_eq!(
        (error.kind(), error.to_string()),
        (ErrorKind::Request, "the state has no part `queens`; it has `row`, `kings`".into())
    );
}

#[test]
fn a_board_has_a_line_for_each_row() {
    let paths = list(3, 4, 1);
    assert_eq!(paths[0].to_board(), "row     kings\n# . #   2\n. . .   2\n# . #   4");
    let picture = Path::svg(&paths);
    let document = roxmltree::Document::parse(&picture).unwrap();
    let cells = document.descendants().filter(|node| node.has_tag_name("rect") && node.has_attribute("stroke"));
    let drawn: String = cells.map(|cell| if cell.attribute("fill") == Some("#ffffff") { '.' } else { '#' }).collect();
    assert_eq!(drawn, "#.#...#.#");
}
