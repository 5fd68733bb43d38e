//! The published tables that shipped specs reproduce. The tests check their small terms, and the benchmark the rest.

use num_bigint::BigUint;

pub struct Table {
    /// A file of `tests/data`, whose header gives its credit and its indices.
    pub name: &'static str,
    pub spec: &'static str,
    /// The first index, and the last for the interpreter, for the tests and for the benchmark.
    pub indices: [usize; 4],
    /// The input for the numbers before a line's value. With two, the index is their product.
    input: fn(&[usize]) -> String,
    /// The spec's answer is this many times the table's.
    times: u32,
}

fn grid(rows: usize, columns: usize) -> String {
    format!("{rows} {columns}\n{}", (".".repeat(columns) + "\n").repeat(rows))
}

const fn table(name: &'static str, spec: &'static str, indices: [usize; 4], input: fn(&[usize]) -> String) -> Table {
    Table { name, spec, indices, input, times: 1 }
}

fn same(n: &[usize]) -> String {
    n[0].to_string()
}

pub const TABLES: [Table; 22] = [
    table("A063443", "all_kings", [1, 6, 17, 17], |n| same(&[n[0] - 1])),
    table("A201513", "king", [1, 5, 14, 18], |n| format!("{0} {0}", n[0])),
    table("A004003", "domino_tilings", [1, 3, 8, 10], |n| same(&[2 * n[0]])),
    Table { times: 3, ..table("A068253", "grid_colourings", [1, 4, 12, 14], same) },
    table("A006506", "hard_squares", [1, 6, 18, 22], same),
    table("A018807", "king", [1, 2, 7, 10], |n| format!("{} {}", 2 * n[0], n[0] * n[0])),
    table("A133515", "dominating_sets", [1, 4, 10, 12], same),
    table("A219994", "mixed_tilings", [1, 4, 10, 12], same),
    table("A104519", "domination_number", [3, 6, 12, 16], |n| same(&[n[0] - 2])),
    table("A027683", "torus_hard_squares", [1, 5, 10, 12], same),
    table("A067958", "torus_kings", [1, 5, 10, 12], same),
    table("A233807", "tromino_tilings", [1, 3, 10, 12], same),
    table("A002186", "kayles", [0, 9, 22, 24], same),
    table("cram", "cram_grundy", [1, 10, 22, 25], |sides| grid(sides[0], sides[1])),
    table("A046873", "linear_extensions", [0, 4, 5, 5], same),
    table("A000170", "queens", [0, 6, 9, 13], same),
    table("A003763", "single_loop", [1, 2, 4, 6], |n| grid(2 * n[0], 2 * n[0])),
    table("A003763", "hamiltonian_cycles", [1, 2, 6, 7], |n| format!("{0} {0}", 2 * n[0])),
    table("A007764", "corner_paths", [2, 4, 11, 13], same),
    table("A080691", "spanning_forests", [1, 3, 10, 11], same),
    table("A059525", "connected_sets", [1, 3, 11, 12], same),
    table("A201513", "king_cells", [1, 4, 12, 14], |n| format!("{0} {0}", n[0])),
];

/// The lines of a file of `tests/data`, split into words.
pub fn published(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/tests/data/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#') && !line.is_empty());
    rows.map(|line| line.split_whitespace().map(String::from).collect()).collect()
}

impl Table {
    /// Each term's index, input and answer, up to an index.
    pub fn terms(&self, last: usize) -> Vec<(usize, String, String)> {
        let terms = published(self.name).into_iter().filter_map(|mut line| {
            let answer = line.pop().unwrap().parse::<BigUint>().unwrap() * self.times;
            let numbers: Vec<usize> = line.iter().map(|number| number.parse().unwrap()).collect();
            let index = numbers.iter().product();
            (self.indices[0]..=last).contains(&index).then(|| (index, (self.input)(&numbers), answer.to_string()))
        });
        terms.collect()
    }
}
