//! Text, cases and the newer types: the shipped specs against brute force, and the generated module.

use crate::support::{SHIPPED, matrix};
use bitdp::{Options, State};
use fastrand::Rng;

fn orders(n: usize) -> Vec<Vec<usize>> {
    (0..n).fold(vec![Vec::new()], |orders, item| {
        orders.iter().flat_map(|order| (0..=item).map(|at| [&order[..at], &[item], &order[at..]].concat())).collect()
    })
}

#[test]
fn cutwidth_keyboard_and_plane_tour() {
    for n in 1..=6 {
        let mut rng = Rng::with_seed(n as u64);
        let links: Vec<[usize; 2]> = (0..2 * n).map(|_| [rng.usize(..n), rng.usize(..n)]).collect();
        let busiest = |at: &Vec<usize>| {
            (0..n).map(|gap| links.iter().filter(|[u, v]| (at[*u] < gap) != (at[*v] < gap)).count()).max()
        };
        let input = format!("{n} {}\n{}", 2 * n, matrix(2 * n, 2, |link, end| links[link][end]));
        SHIPPED.get("cutwidth").expect(&input, orders(n).iter().filter_map(busiest).min().unwrap());

        let keys = links.concat();
        let travel = |at: &Vec<usize>| keys.windows(2).map(|pair| at[pair[0]].abs_diff(at[pair[1]])).sum::<usize>();
        let text: String = keys.iter().map(|&key| (b'a' + key as u8) as char).collect();
        SHIPPED
            .get("keyboard")
            .expect(&format!("{} {n}\n{text}", keys.len()), orders(n).iter().map(travel).min().unwrap());

        let points: Vec<[f64; 2]> = (0..n).map(|_| [rng.f64(), rng.f64()]).collect();
        let leg = |a: usize, b: usize| (points[a][0] - points[b][0]).hypot(points[a][1] - points[b][1]);
        let shortest = orders(n)
            .iter()
            .map(|tour| (0..n).map(|at| leg(tour[at], tour[(at + 1) % n])).sum())
            .fold(f64::MAX, f64::min);
        SHIPPED
            .get("plane_tour")
            .expect(&format!("{n} {}", matrix(n, 2, |point, axis| points[point][axis])), format!("{shortest:.4}"));
    }
}

#[test]
fn homework_maze_keys_and_word_chain() {
    SHIPPED.get("homework").expect("2\n3\n3 3\n20 1\n3 2\n3\n3 3\n6 3\n6 3\n", "Case 1: 2\nCase 2: 3");
    SHIPPED.get("homework").fails_on("2\n1\n3 3\n1\n3 x", "line 5, column 3, case 2: `tasks[0].days` is `x`");
    let maze = SHIPPED.get("maze_keys");
    maze.expect("3 5 2\n@.a..\n###.#\nb.A.B\n", 8);
    maze.expect("3 5 2\r\n@ . a . .\r\n# # # . #\r\nb . A . B", 8);
    maze.expect("1 3 1 @Aa", -1);
    maze.fails_on("2 3 1\n@.\n.a.\n", "line 2, column 1: `maze[0]` has 2 of its 3 characters");
    SHIPPED.get("keyboard").fails_on("3 2 abC", "column 7: `text[2]` is 'C', outside 'a'..='z'");
    SHIPPED.get("word_chain").expect("3 ab bé éa", "First");
    SHIPPED.get("word_chain").expect("2 ab ba", "Second");
}

bitdp::bitdp! {
    problem marks;
    input cases: bool;
    cases until "0 0";
    input n: 0..=9;
    input entries: [{ name: word, grade: 'A'..='F', worth: big }; n];
    state passed: bool;
    state last: 'A'..='F';
    state total: big;
    steps n;
    transition let e = entries[step] -> passed = passed || e.grade < 'D', last = e.grade, total = total + e.worth;
    aggregate count;
    output case, ") ", if cases { entries[0].name } else { "-" };
}

#[test]
fn a_module_has_cases_characters_and_big_parts() {
    let entry = marks::Entries { name: vec!['J', 'o'], grade: 'B', worth: "100000000000000000000".parse().unwrap() };
    let mut input =
        marks::Input { cases: true, cases_: vec![marks::Case { n: 2, entries: vec![entry.clone(), entry] }] };
    assert_eq!("1  2 Jo B 100000000000000000000 Jo B 100000000000000000000  0 0".parse().as_ref(), Ok(&input));
    let output = marks::solve(&input).unwrap();
    assert_eq!((output.cases()[0].value().as_str(), output.cases()[0].answer().to_i64()), ("1) Jo", Some(1)));
    let path = marks::list(&input, &Options::new()).unwrap().next().unwrap().unwrap();
    assert_eq!(path.states()[0].to_string(), "passed=false last=A total=0");
    let total: bitdp::Count = "200000000000000000000".parse().unwrap();
    assert_eq!(path.states()[2], State::new().with("passed", true).with("last", 'B').with("total", total));
    input.cases_.push(input.cases_[0].clone());
    assert_eq!(marks::solve(&input).unwrap().to_string(), "1) Jo\n2) Jo");
    input.cases_[1].entries[1].grade = 'G';
    assert_eq!(marks::solve(&input).unwrap_err().to_string(), "case 2: `entries[1].grade` is 'G', outside 'A'..='F'");
    assert!("1 1 Jo B 5".parse::<marks::Input>().unwrap_err().to_string().contains("no `0 0` after the last case"));
}
