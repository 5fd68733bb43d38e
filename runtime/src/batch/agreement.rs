//! Random programs give the same as machine code, by the interpreter, and lane by lane.

use super::{by_width, Graph, Host, Program, Slice, SliceMut, Term, Tracer, Width, Worker};
use crate::base::{mix, with_probes, Options, Probes, Run, Vectors};

const LANES: usize = 83;
const MODULUS: i64 = 2_147_483_629;

struct Columns([Vec<i64>; 2]);

impl Host for Columns {
    fn around(&self, _: usize) -> Option<(usize, Slice<'_>)> {
        None
    }

    fn cells(&mut self, slot: usize) -> SliceMut<'_> {
        Width::Word(&mut self.0[slot])
    }
}

/// An expression of the lane's number and the block's, with its value in each lane of block 5, or `None` if it fails.
struct Writer<'t, 'a> {
    lanes: &'t Tracer<'a>,
    list: &'a [i64],
    leaves: [Term; 2],
    /// Whether some values take 64 bits, which halves the lanes of a turn.
    is_wide: bool,
}

type Values = Vec<Option<i64>>;

impl Writer<'_, '_> {
    fn write(&self, seed: u64, depth: u32) -> (Term, Values) {
        let (lanes, pick) = (self.lanes, |salt: u64, count: u64| mix(seed, salt) % count);
        let all = |value: &dyn Fn(usize) -> Option<i64>| (0..LANES).map(value).collect::<Values>();
        if depth == 0 {
            let constant = [1, 7, -3, 100, if self.is_wide { 1 << 40 } else { 31 }][pick(1, 5) as usize];
            return match pick(2, 4) {
                0 => (lanes.of(constant), all(&|_| Some(constant))),
                1 => (self.leaves[0], all(&|lane| Some(lane as i64))),
                _ => (lanes.xor(self.leaves[0], self.leaves[1]), all(&|lane| Some(lane as i64 ^ 5))),
            };
        }
        let operand = |salt: u64| self.write(mix(seed, 100 + salt), depth - 1);
        let ((a, x), choice) = (operand(0), pick(3, 18));
        if choice >= 14 {
            let (condition, sides) = (lanes.lt(a, lanes.of(40)), std::cell::RefCell::new([Vec::new(), Vec::new()]));
            let side = |side: usize| {
                let (term, values) = operand(1 + side as u64);
                sides.borrow_mut()[side] = values;
                Ok(term)
            };
            let chosen = lanes.choose(condition, &|| side(0), &|| side(1));
            return (chosen, all(&|lane| *sides.borrow()[usize::from(x[lane]? >= 40)].get(lane)?));
        }
        let (b, y) = operand(1);
        let both = |apply: &dyn Fn(i64, i64) -> Option<i64>| all(&|lane| apply(x[lane]?, y[lane]?));
        let (low, len) =
            (|term: Term, ones: i64| lanes.and(term, lanes.of(ones)), [15, 127, 8191][pick(4, 3) as usize]);
        match choice {
            0 => (lanes.add(a, b), both(&i64::checked_add)),
            1 => (lanes.sub(a, b), both(&i64::checked_sub)),
            2 => (lanes.mul(a, low(b, 63)), both(&|a, b| a.checked_mul(b & 63))),
            3 => (lanes.div(a, lanes.or(b, lanes.of(1))), both(&|a, b| a.checked_div(b | 1))),
            4 => (lanes.shr(a, low(b, 7)), both(&|a, b| Some(a >> (b & 7)))),
            5 => (
                lanes.add(lanes.popcount(low(a, 0xffff)), lanes.le(a, b)),
                both(&|a, b| Some(i64::from((a & 0xffff).count_ones()) + i64::from(a <= b))),
            ),
            6 => (lanes.present(lanes.better(true, a, b)), both(&|a, b| Some(a.min(b)))),
            7 => (
                lanes.and(lanes.ne(a, b), lanes.not(lanes.lt(b, lanes.of(9)))),
                both(&|a, b| Some((a != b && b >= 9).into())),
            ),
            8 if self.is_wide => {
                let product = lanes.mod_mul(lanes.residue(a, MODULUS), lanes.residue(b, MODULUS), MODULUS);
                (product, both(&|a, b| Some(a.rem_euclid(MODULUS) * b.rem_euclid(MODULUS) % MODULUS)))
            }
            8 => (lanes.mod_mul(low(a, 1023), low(b, 1023), 1031), both(&|a, b| Some((a & 1023) * (b & 1023) % 1031))),
            9 if self.is_wide => {
                let is_least = pick(5, 2) == 0;
                let best = lanes.present(lanes.better(is_least, lanes.real(a), lanes.real(b)));
                let holds = |a: i64, b: i64| if is_least { a.min(b) <= 20 } else { a.max(b) <= 20 };
                (lanes.le(best, lanes.of(20.0)), both(&|a, b| Some(holds(a, b).into())))
            }
            9 | 10 => {
                let is_apart = lanes.eq(lanes.and(a, b), lanes.of(0));
                let meets = lanes.and(lanes.not(is_apart), lanes.le(a, lanes.of(50)));
                (
                    lanes.add(meets, lanes.mul(is_apart, lanes.of(2))),
                    both(&|a, b| Some(if a & b == 0 { 2 } else { (a <= 50).into() })),
                )
            }
            11 => {
                let give =
                    |own: i64| lanes.when(lanes.lt(lanes.of(own), a), &|| lanes.give(lanes.and(b, lanes.of(own))));
                let union = lanes.fold(super::Fold::Union, false, &|| {
                    [1, 6, 16, 5][..3 + pick(5, 2) as usize].iter().try_for_each(|&own| give(own))
                });
                let given = |a: i64| {
                    [1, 6, 16, 5][..3 + pick(5, 2) as usize]
                        .iter()
                        .filter(|&&own| own < a)
                        .fold(0, |all, own| all | own)
                };
                (union, both(&|a, b| Some(b & given(a))))
            }
            _ => (
                lanes.item_of(&self.list[..=len as usize], low(lanes.add(a, b), len)),
                both(&|a, b| Some(self.list[(a.checked_add(b)? & len) as usize])),
            ),
        }
    }
}

#[test]
fn random_programs_give_the_values_of_their_expressions() {
    let (list, mut checked): (Vec<i64>, _) = ((0..8192).map(|place| (mix(7, place) % 201) as i64 - 100).collect(), 0);
    for (seed, vectors) in
        (0..1500).flat_map(|seed| [Vectors::Portable, Vectors::Avx2, Vectors::Avx512].map(|vectors| (seed, vectors)))
    {
        let options = with_probes(Options::new(), Probes { eager: true, vectors: Some(vectors), ..Probes::default() });
        let run = Run::new(&options);
        let lanes =
            Tracer::new(Graph::new([0..35, 35..LANES].into_iter(), (seed as usize % 2) << 20, &run).unwrap(), 1 << 20);
        let lane = Term::int(lanes.graph().by_lane(|lane| lane as i32));
        let block = Term::int(lanes.graph().parameter(0, 0, 127));
        let writer = Writer { lanes: &lanes, list: &list, leaves: [lane, block], is_wide: seed % 3 == 0 };
        let (term, values) = writer.write(mix(1, seed), 1 + seed as u32 % 5);
        let is_odd = lanes.and(term, lanes.of(1));
        lanes.graph().append(&[Some(lane.id()), Some(term.id())], is_odd.id());
        let Some(values) =
            values.into_iter().collect::<Option<Vec<_>>>().filter(|all| all.iter().all(|value| value.abs() < 1 << 60))
        else {
            continue;
        };
        let program = lanes.finish().and_then(Program::new).unwrap();
        let mut columns = Columns([(); 2].map(|()| vec![0; program.room(LANES)]));
        let Ok(rows) = program.run(&[5], LANES, &mut Worker::default(), &mut columns) else {
            panic!("seed {seed} stops with {vectors:?}")
        };
        let found: Vec<_> = (0..rows)
            .map(|row| [0, 1].map(|slot| by_width!(columns.cells(slot), cells => super::cells::raw(cells[row]))))
            .collect();
        let wanted: Vec<_> =
            (0..).zip(values).filter(|own| own.1 & 1 != 0).map(|(lane, value)| [lane, value]).collect();
        assert_eq!(found, wanted, "seed {seed} with {vectors:?}");
        checked += rows;
    }
    assert!(checked > 50_000);
}
