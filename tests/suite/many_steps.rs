//! `transfer` and `power`.

use crate::support::{Kernels, SHIPPED};

const SPECS: [(&str, &str); 4] = [
    (
        "sparse_rows",
        "input w: 1..=60; state row: bits(w); valid popcount(row) * popcount(row) <= 4; steps 2;
         transition for next in bits(w) where next & row == 0 && next > row -> row = next; aggregate count;",
    ),
    (
        "walks",
        "input n: 0..=pow(10, 100); input p: 1..; state at: 0..7; steps n;
         transition for by in 1..=3 -> at = (at * by + 1) % 7 weight 2 * by + at; accept at < 3; aggregate count mod p;",
    ),
    (
        "cheapest_walk",
        "input n: 0..=pow(10, 100); state at: 0..3; steps n;
         transition for to in 0..3 where to != at -> at = to weight to * to - 1; aggregate min;",
    ),
    ("rising", "input n: 0..=pow(10, 18); state at: 0..3; steps n; transition for to in at..3 -> at = to; aggregate count;"),
];

#[test]
fn pruned_moves_and_powers() {
    let kernels =
        Kernels::build("many_steps", SPECS.map(|(name, body)| (name.into(), format!("problem {name}; {body}"))));
    let [sparse_rows, walks, cheapest, rising] = SPECS.map(|(name, _)| kernels.get(name));
    assert_eq!(
        [sparse_rows.plan(), walks.plan(), cheapest.plan(), rising.plan()],
        ["transfer", "power", "power", "power"]
    );

    // Unordered pairs of disjoint sets of one or two cells. Trying all 2^50 rows would never end.
    let pairs = |w: u64| w * (w - 1) / 2 + w * (w - 1) * (w - 2) / 2 + w * (w - 1) * (w - 2) * (w - 3) / 8;
    sparse_rows.expect("6", pairs(6));
    assert_eq!(sparse_rows.answer("50"), pairs(50).to_string());

    for (n, p) in [0, 1, 13, 14, 300].into_iter().flat_map(|n| [1, 2, 8, 360, 1_000_000_007, i64::MAX].map(|p| (n, p)))
    {
        walks.agreed(&format!("{n} {p}")).unwrap();
    }
    let far = |p: i64| walks.answer(&format!("1{} {p}", "0".repeat(100))).parse::<i64>().unwrap();
    assert_eq!([far(8 * 9 * 1009) % 8, far(8 * 9 * 1009) % 1009], [far(8), far(1009)]);

    cheapest.expect("301", -150);
    assert_eq!(cheapest.answer("1000000000000000000"), "-500000000000000000");
    assert!(cheapest.run(&format!("1{}", "0".repeat(30)), &[]).unwrap_err().1.contains("overflow"));
    let n = 10u128.pow(18);
    assert_eq!(rising.answer(&n.to_string()), ((n + 1) * (n + 2) / 2).to_string());
}

#[test]
fn the_plan_follows_the_input() {
    let tilings = SHIPPED.get("counting_tilings");
    assert_eq!(tilings.runs_as("8 100"), "sweep");
    assert_eq!(tilings.runs_as("8 1000000000000000000"), "power");
    // The Fibonacci numbers modulo this prime repeat after 2,000,000,016 terms.
    assert_eq!(tilings.answer("2 2000000026"), "89");
}
