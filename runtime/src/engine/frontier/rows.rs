//! Runs a stage's operations on a batch of states. Each operation is one pass with no branch, in vector lanes.

use super::fields::{Field, Fields, LabelWord, Labels};
use super::ops::{Amount, Class, Op, Operand, Test, SMALL};
use crate::base::select;

pub const BATCH: usize = 256;

pub type Column = [u64; BATCH];

/// States in columns: the words of the key, then where each comes from, then in a join the words of the right key.
pub struct Rows {
    pub columns: Vec<Column>,
    /// Not 0 for a row that is dropped.
    pub dead: Column,
    pub len: usize,
}

/// What one operation hands to the next, and its working columns.
pub struct Scratch {
    event: Column,
    spare: [Column; 3],
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch { event: [0; BATCH], spare: [[0; BATCH]; 3] }
    }
}

impl Field {
    #[inline(always)]
    pub fn read(self, word: u64) -> u64 {
        word >> self.shift & self.ones
    }

    #[inline(always)]
    pub fn written(self, word: u64, value: u64) -> u64 {
        word & !(self.ones << self.shift) | (value & self.ones) << self.shift
    }
}

impl LabelWord {
    /// The lowest bit of each label in a word that is this one.
    #[inline(always)]
    fn equal_labels(self, word: u64, label: u64) -> u64 {
        let (differs, high) = (word ^ label.wrapping_mul(self.ones), self.ones << (self.bits - 1));
        let low = high - self.ones;
        (!(((differs & low) + low) | differs) & high) >> (self.bits - 1)
    }
}

/// All ones, or none.
#[inline(always)]
fn spread(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

impl Rows {
    pub fn new(columns: usize) -> Rows {
        Rows { columns: vec![[0; BATCH]; columns], dead: [0; BATCH], len: 0 }
    }

    /// The rows to pass over, which are whole vectors.
    #[inline(always)]
    fn span(&self) -> usize {
        (self.len.div_ceil(8) * 8).min(BATCH)
    }

    #[inline(always)]
    pub fn is_half_dead(&self) -> bool {
        let mut count = 0;
        for row in 0..self.len.min(BATCH) {
            count += usize::from(self.dead[row] != 0);
        }
        2 * count > self.len
    }

    /// Takes the dropped rows out of the first columns.
    pub fn compact(&mut self, columns: usize) {
        let (dead, mut kept, mut len) = (&mut self.dead[..self.len], [0u8; BATCH], 0);
        for (row, dead) in dead.iter_mut().enumerate() {
            kept[len % BATCH] = row as u8;
            len += usize::from(std::mem::take(dead) == 0);
        }
        for column in self.columns[..columns].iter_mut().filter(|_| len < self.len) {
            (0..len.min(BATCH)).for_each(|row| column[row] = column[usize::from(kept[row])]);
        }
        self.len = len;
    }

    /// Sets an entity in every row.
    #[inline(always)]
    pub fn assign(&mut self, field: Field, value: u64) {
        let span = self.span();
        self.columns[field.word][..span].iter_mut().for_each(|word| *word = field.written(*word, value));
    }

    #[inline(always)]
    fn load(&self, operand: Operand, fields: &Fields, values: &mut Column) {
        let field = fields.of[operand.entity];
        let column = &self.columns[field.word + if operand.is_right { fields.words + 1 } else { 0 }];
        (0..self.span()).for_each(|row| values[row] = field.read(column[row]));
    }

    /// All ones in the rows that pass.
    #[inline(always)]
    fn passing(&self, tests: &[Test], fields: &Fields, mask: &mut Column, values: &mut Column) {
        mask[..self.span()].fill(u64::MAX);
        for &(operand, [low, high]) in tests {
            self.load(operand, fields, values);
            (0..self.span()).for_each(|row| mask[row] &= spread((values[row] >= low) & (values[row] <= high)));
        }
    }

    /// Gives the labels `old` the name `new`.
    #[inline(always)]
    fn rename(&mut self, labels: &Labels, old: &Column, new: &Column) {
        let span = self.span();
        for &own in &labels.words {
            let column = &mut self.columns[own.word];
            for row in 0..span {
                column[row] ^= own.equal_labels(column[row], old[row]).wrapping_mul(old[row] ^ new[row]);
            }
        }
    }

    /// Joins the pieces `a` and `b`, unless one is 0. `new` has the bit that may make the whole idle.
    #[inline(always)]
    fn unite(&mut self, labels: &Labels, [a, b, new]: &mut [Column; 3]) {
        let idle = labels.idle;
        for row in 0..self.span() {
            let (x, y, both) = (a[row], b[row], spread((a[row] != 0) & (b[row] != 0)));
            let is_first = x & !idle < y & !idle;
            (a[row], b[row]) = (select(is_first, y, x) & both, select(is_first, x, y) & both);
            new[row] = b[row] & !idle | a[row] & b[row] & new[row] & idle;
        }
        self.rename(labels, a, new);
        if idle != 0 {
            self.rename(labels, b, new);
        }
    }

    #[inline(always)]
    fn open(&mut self, field: Field, label: u64, mask: &Column) {
        let span = self.span();
        let column = &mut self.columns[field.word];
        (0..span)
            .for_each(|row| column[row] |= (label << field.shift) & mask[row] & spread(field.read(column[row]) == 0));
    }

    #[inline(always)]
    pub fn apply(&mut self, op: &Op, fields: &Fields, Scratch { event, spare }: &mut Scratch) {
        let (span, [a, b, c]) = (self.span(), &mut *spare);
        let place = |vertex: usize| {
            let labels = &fields.labels[fields.of[vertex].partition];
            (fields.of[vertex], labels, labels.idle)
        };
        match op {
            Op::Count(entity, amount, limits) => {
                match amount {
                    Amount::Event => a[..span].copy_from_slice(&event[..span]),
                    Amount::Right => self.load(Operand { entity: *entity, is_right: true }, fields, a),
                    Amount::Of(unknown, amounts) => {
                        self.load((*unknown).into(), fields, a);
                        match amounts[..] {
                            #[cfg(not(bitdp_without = "refinements"))]
                            [no, yes] => (0..span).for_each(|row| a[row] = select(a[row] == 0, no, yes) as u64),
                            _ => (0..span)
                                .for_each(|row| a[row] = amounts.get(a[row] as usize).map_or(0, |&own| own as u64)),
                        }
                    }
                }
                let (field, limits) = (fields.of[*entity], *limits);
                let (column, dead) = (&mut self.columns[field.word], &mut self.dead);
                #[cfg(not(bitdp_without = "refinements"))]
                if let Some(classes) = limits.classes {
                    for row in 0..span {
                        let sum = field.read(column[row]) + a[row];
                        let class = classes >> (4 * sum.min(limits.kept[1]) % 64) & 15;
                        dead[row] |= u64::from((sum > limits.alive[1]) | (class > SMALL));
                        column[row] = field.written(column[row], class);
                    }
                    return;
                }
                for row in 0..span {
                    let (sum, dies) = limits.applied(field.read(column[row]) + a[row]);
                    dead[row] |= u64::from(dies);
                    column[row] = field.written(column[row], sum);
                }
            }
            Op::Check(entity, classes, class) => {
                self.load((*entity).into(), fields, a);
                match &classes.0[..] {
                    #[cfg(not(bitdp_without = "refinements"))]
                    few if few.len() <= 8 => {
                        for &(from, class) in few {
                            (0..span).for_each(|row| c[row] = select(a[row] >= from as u64, class as u64, c[row]));
                        }
                    }
                    _ => (0..span).for_each(|row| c[row] = classes.at(a[row] as i64) as u64),
                }
                match *class {
                    Class::Is(result) => {
                        self.load(result.into(), fields, b);
                        (0..span).for_each(|row| self.dead[row] |= b[row] ^ c[row]);
                    }
                    Class::Picks(stride) => {
                        let (origins, dead) = (&mut self.columns[fields.words], &mut self.dead);
                        (0..span).for_each(|row| {
                            (origins[row], dead[row]) =
                                (origins[row].wrapping_add(c[row].wrapping_mul(stride)), dead[row] | c[row] >> 63)
                        });
                    }
                }
            }
            Op::Clear(entity) => self.assign(fields.of[*entity], 0),
            Op::Take { entity, is_shared } => {
                self.load(Operand { entity: *entity, is_right: true }, fields, a);
                let (field, agree) = (fields.of[*entity], spread(*is_shared));
                let column = &mut self.columns[field.word];
                for row in 0..span {
                    self.dead[row] |= (field.read(column[row]) ^ a[row]) & agree;
                    column[row] |= a[row] << field.shift;
                }
            }
            Op::Open { vertex, counts, when } => {
                let (field, _, idle) = place(*vertex);
                self.passing(when, fields, a, b);
                self.open(field, field.slot as u64 + 1 + if *counts { 0 } else { idle }, a);
            }
            Op::Unite { ends, opens, when } => {
                self.passing(when, fields, c, a);
                for field in ends.iter().filter(|_| *opens).map(|&end| fields.of[end]) {
                    self.open(field, field.slot as u64 + 1, c);
                }
                self.load(ends[0].into(), fields, a);
                self.load(ends[1].into(), fields, b);
                for row in 0..span {
                    a[row] &= c[row];
                    event[row] = u64::from((a[row] == b[row]) & (a[row] != 0));
                }
                self.unite(place(ends[0]).1, spare);
            }
            Op::Merge(vertex) => {
                let (field, labels, idle) = place(*vertex);
                self.load(Operand { entity: *vertex, is_right: true }, fields, c);
                self.load((*vertex).into(), fields, a);
                b[..span].fill(0);
                for &own in &labels.words {
                    let column = &self.columns[own.word];
                    for row in 0..span {
                        let shift = (c[row] & !idle).wrapping_sub(own.first + 1).wrapping_mul(own.bits.into());
                        b[row] |= column[row] >> (shift % 64) & field.ones & spread(shift <= own.top.into());
                    }
                }
                let is_other = |label: u64| label & !idle != field.slot as u64 + 1;
                (0..span).for_each(|row| event[row] = u64::from((a[row] == b[row]) & (b[row] != 0) & is_other(c[row])));
                self.unite(labels, spare);
            }
            Op::Remove(vertex, when) => {
                let (field, labels, idle) = place(*vertex);
                self.passing(when, fields, a, b);
                let column = &mut self.columns[field.word];
                for row in 0..span {
                    (a[row], b[row]) = (a[row] & field.read(column[row]), 0);
                    column[row] ^= a[row] << field.shift;
                }
                for &own in labels.words.iter().rev() {
                    let column = &self.columns[own.word];
                    for row in 0..span {
                        let found = own.equal_labels(column[row], a[row]) & spread(a[row] != 0);
                        let first = (found & found.wrapping_neg()).wrapping_mul(own.slots) >> own.top & field.ones;
                        b[row] = select(found == 0, b[row], first | a[row] & idle);
                    }
                }
                (0..span).for_each(|row| event[row] = u64::from((a[row] != 0) & (b[row] | a[row] & idle == 0)));
                self.rename(labels, a, b);
            }
            #[cfg(not(bitdp_without = "guards"))]
            Op::Forget(operand, when) => {
                self.passing(when, fields, a, b);
                let field = fields.of[operand.entity];
                let column = &mut self.columns[field.word + if operand.is_right { fields.words + 1 } else { 0 }];
                (0..span).for_each(|row| column[row] &= !(a[row] & field.ones << field.shift));
            }
            #[cfg(not(bitdp_without = "refinements"))]
            &Op::Spare { partition, counter, full, is_sure } => {
                let labels = &fields.labels[partition];
                self.load(counter.into(), fields, a);
                b[..span].fill(u64::from(is_sure));
                for &own in &labels.words {
                    let (column, idle) = (&self.columns[own.word], own.ones * labels.idle);
                    (0..span).for_each(|row| {
                        b[row] |=
                            own.ones & !own.equal_labels(column[row], 0) & !((column[row] & idle) >> (own.bits - 1))
                    });
                }
                (0..span).for_each(|row| self.dead[row] |= b[row] & spread(a[row] >= full));
            }
            // `Expansion` takes those that choose which operation comes next.
            _ => {}
        }
    }
}
