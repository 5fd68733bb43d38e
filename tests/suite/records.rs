//! The files in `records/`, against all that is known of them. `cargo bench -- records` makes the rows of kings again.

use crate::support::{SHIPPED, published, root};
use num_bigint::BigInt;

/// For 0 to 5 kings on a board of side at least 4: a polynomial's coefficients, highest first, and its divisor.
const POLYNOMIALS: [(&[i64], i64); 6] = [
    (&[1], 1),
    (&[1, 0, 0], 1),
    (&[1, 0, -9, 12, -4], 2),
    (&[1, 0, -27, 36, 182, -456, 264], 6),
    (&[1, 0, -54, 72, 995, -2472, -5094, 21480, -17112], 24),
    (&[1, 0, -90, 120, 3115, -7800, -45570, 171720, 160744, -1262400, 1265280], 120),
];

fn first_terms(n: usize) -> Vec<BigInt> {
    let value =
        |(terms, divisor): (&[i64], i64)| terms.iter().fold(BigInt::from(0), |sum, term| sum * n + term) / divisor;
    POLYNOMIALS.map(value).into()
}

#[test]
fn the_polynomials_give_the_published_rows() {
    for n in 5..=9 {
        let row = published("A193580").into_iter().filter(|line| line[0] == n.to_string());
        assert_eq!(row.take(6).map(|line| line[2].parse().unwrap()).collect::<Vec<BigInt>>(), first_terms(n));
    }
}

#[test]
fn the_rows_have_the_known_terms_and_sums() {
    for n in [26usize, 27] {
        let text = std::fs::read_to_string(root().join(format!("records/kings_{n}.txt"))).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#')).enumerate();
        let row: Vec<BigInt> =
            lines.map(|(k, line)| line.strip_prefix(&format!("{k} ")).unwrap().parse().unwrap()).collect();
        assert_eq!((row.len(), &row[..6]), (n.div_ceil(2).pow(2) + 1, &first_terms(n)[..]));
        assert_eq!(row.iter().sum::<BigInt>().to_string(), SHIPPED.get("all_kings").answer(&n.to_string()));
        // An odd board has one fullest placement.
        let fullest = if n % 2 == 1 { "1".into() } else { published("A018807")[n / 2][1].clone() };
        assert_eq!(row[row.len() - 1].to_string(), fullest);
    }
}

#[test]
fn the_sequences_start_as_published_and_grow_evenly() {
    for (number, last) in [("063443", 41), ("006506", 40), ("059525", 17), ("080691", 16)] {
        let text = std::fs::read_to_string(root().join(format!("records/b{number}.txt"))).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let terms = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split(' ').map(String::from))));
        assert!(terms.starts_with(&published(&format!("A{number}"))) && terms[terms.len() - 1][0] == last.to_string());
        // The logarithm of such a count is nearly a quadratic in the side.
        let logs = Vec::from_iter(terms.iter().rev().take(4).map(|term| term[1].parse::<f64>().unwrap().ln()));
        assert!((logs[0] - 3.0 * logs[1] + 3.0 * logs[2] - logs[3]).abs() < 0.02, "{number}: {logs:?}");
    }
}
