//! Reduced ordered binary decision diagrams: equal functions are equal numbers.
//!
//! A variable is a *global*, or one *track* of the column at some offset. Globals come first, then columns from left
//! to right, so moving a function along the row keeps its variables in order.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bdd(u32);

pub(crate) const FALSE: Bdd = Bdd(0);
pub(crate) const TRUE: Bdd = Bdd(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Variable {
    Global(u32),
    Cell {
        offset: i32,
        track: u32,
    },
    /// Marks the two constants, and is later than any other.
    End,
}

/// Past this many operations the diagrams give up, and `exhausted` says that their results mean nothing.
const MAX_OPERATIONS: usize = 400_000;

type Node = (Variable, Bdd, Bdd);

pub(crate) struct Diagrams {
    nodes: Vec<Node>,
    numbers: HashMap<Node, Bdd>,
    choices: HashMap<[Bdd; 3], Bdd>,
    shifts: HashMap<(Bdd, i32), Bdd>,
    restrictions: HashMap<(Bdd, Variable, bool), Bdd>,
}

impl Diagrams {
    pub fn new() -> Diagrams {
        let nodes = vec![(Variable::End, FALSE, FALSE), (Variable::End, TRUE, TRUE)];
        Diagrams {
            nodes,
            numbers: HashMap::new(),
            choices: HashMap::new(),
            shifts: HashMap::new(),
            restrictions: HashMap::new(),
        }
    }

    pub fn exhausted(&self) -> bool {
        self.choices.len() + self.shifts.len() + self.restrictions.len() > MAX_OPERATIONS
    }

    fn node(&mut self, variable: Variable, low: Bdd, high: Bdd) -> Bdd {
        if low == high {
            return low;
        }
        *self.numbers.entry((variable, low, high)).or_insert_with_key(|&node| {
            self.nodes.push(node);
            Bdd(self.nodes.len() as u32 - 1)
        })
    }

    pub fn variable(&mut self, variable: Variable) -> Bdd {
        self.node(variable, FALSE, TRUE)
    }

    /// `if condition { then } else { otherwise }`
    pub fn choose(&mut self, condition: Bdd, then: Bdd, otherwise: Bdd) -> Bdd {
        let operands = [condition, then, otherwise];
        match operands {
            [TRUE, ..] => return then,
            [_, TRUE, FALSE] => return condition,
            _ if condition == FALSE || then == otherwise || self.exhausted() => return otherwise,
            _ if self.choices.contains_key(&operands) => return self.choices[&operands],
            _ => {}
        }
        let nodes = operands.map(|operand| (operand, self.nodes[operand.0 as usize]));
        let first = nodes.iter().map(|(_, node)| node.0).min().unwrap_or(Variable::End);
        let [low, high] = [false, true].map(|value| {
            let [a, b, c] = nodes.map(|(whole, (variable, low, high))| {
                if variable != first {
                    whole
                } else if value {
                    high
                } else {
                    low
                }
            });
            self.choose(a, b, c)
        });
        let result = self.node(first, low, high);
        self.choices.insert(operands, result);
        result
    }

    pub fn not(&mut self, a: Bdd) -> Bdd {
        self.choose(a, FALSE, TRUE)
    }

    pub fn and(&mut self, a: Bdd, b: Bdd) -> Bdd {
        self.choose(a, b, FALSE)
    }

    pub fn and_not(&mut self, a: Bdd, b: Bdd) -> Bdd {
        self.choose(b, FALSE, a)
    }

    pub fn or(&mut self, a: Bdd, b: Bdd) -> Bdd {
        self.choose(a, TRUE, b)
    }

    pub fn xor(&mut self, a: Bdd, b: Bdd) -> Bdd {
        let not_b = self.not(b);
        self.choose(a, not_b, b)
    }

    /// The same function of the columns `by` further to the right.
    pub fn shift(&mut self, function: Bdd, by: i32) -> Bdd {
        let (variable, low, high) = self.nodes[function.0 as usize];
        let variable = match variable {
            _ if by == 0 || variable == Variable::End || self.exhausted() => return function,
            _ if self.shifts.contains_key(&(function, by)) => return self.shifts[&(function, by)],
            Variable::Cell { offset, track } => Variable::Cell { offset: offset + by, track },
            global => global,
        };
        let (low, high) = (self.shift(low, by), self.shift(high, by));
        let result = self.node(variable, low, high);
        self.shifts.insert((function, by), result);
        result
    }

    /// The function with one variable fixed.
    pub fn restrict(&mut self, function: Bdd, fixed: Variable, value: bool) -> Bdd {
        let (key, (variable, low, high)) = ((function, fixed, value), self.nodes[function.0 as usize]);
        match () {
            () if variable > fixed || self.exhausted() => return function,
            () if variable == fixed => return if value { high } else { low },
            () if self.restrictions.contains_key(&key) => return self.restrictions[&key],
            () => {}
        }
        let (low, high) = (self.restrict(low, fixed, value), self.restrict(high, fixed, value));
        let result = self.node(variable, low, high);
        self.restrictions.insert(key, result);
        result
    }

    /// The value where every cell is 0 and each global is as given.
    pub fn on_blank(&self, mut function: Bdd, global: impl Fn(u32) -> bool) -> bool {
        loop {
            function = match self.nodes[function.0 as usize] {
                (Variable::End, ..) => return function == TRUE,
                (Variable::Global(number), _, high) if global(number) => high,
                (_, low, _) => low,
            };
        }
    }

    /// The least and the greatest offset that the function reads.
    pub fn reach(&self, function: Bdd) -> (i32, i32) {
        let (mut seen, mut waiting, mut offsets) = (std::collections::HashSet::new(), vec![function], Vec::new());
        while let Some(next) = waiting.pop() {
            let (variable, low, high) = self.nodes[next.0 as usize];
            if let Variable::Cell { offset, .. } = variable {
                offsets.push(offset);
            }
            waiting.extend([low, high].into_iter().filter(|&child| seen.insert(child)));
        }
        (offsets.iter().copied().min().unwrap_or(0), offsets.iter().copied().max().unwrap_or(0))
    }
}
