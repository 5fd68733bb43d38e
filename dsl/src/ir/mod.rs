//! The typed form of a spec, which the interpreter runs and the analyses read.
//!
//! Every name is resolved to a number, every conversion is explicit, and every default is filled in.

mod choices;
mod expr;
mod op;
mod polynomial;
mod types;

pub(crate) use choices::{Choose, OnGraph, Property, Rule, Rules, Subgraph};
pub(crate) use expr::{Clause, Expr};
pub(crate) use op::{Binary, Fold, Op};
pub(crate) use polynomial::Polynomial;
pub(crate) use types::{Length, Shape, Type};

use crate::diagnostic::Span;
use bitdp_runtime::{Coding, Valuation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VarId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An input, a `let` or `answer`.
    Global,
    Part,
    Step,
    /// A loop variable, a parameter, a table's index or a record's field.
    Local,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub ty: Type,
    pub role: Role,
    /// For a part, an index or a loop variable: what its integers stand for. The analyses see only integers.
    pub coding: Option<Coding>,
    /// For a `let`: what it stands for.
    pub definition: Option<Expr>,
    /// For an integer `let`: its definition in normal form.
    pub polynomial: Option<Polynomial>,
}

/// A name with a declared type: an input, a record's field, a state part, a parameter or an index.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub var: VarId,
    pub shape: Shape,
}

#[derive(Debug)]
pub(crate) struct Record {
    /// The input or field whose type it is.
    pub name: String,
    pub fields: Vec<Declared>,
}

/// A function or a table.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub parameters: Vec<Declared>,
    pub body: Expr,
}

/// What a spec does, in order.
#[derive(Debug)]
pub(crate) enum Item {
    Input(Declared),
    /// All items after it are for each case.
    Cases(Cases),
    Let(VarId),
    Function(usize),
    /// Tables that refer to each other, or one table.
    Tables(Vec<usize>),
    Aggregate(Box<Paths>),
    Choose(usize),
    /// The aggregate of a spec with choices.
    Rules(Box<Rules>),
}

#[derive(Debug)]
pub(crate) struct Cases {
    /// The number of the case.
    pub var: VarId,
    pub end: End,
}

#[derive(Debug)]
pub(crate) enum End {
    Count(Expr),
    Input,
    Mark(String),
}

/// A `transition` or a `start`.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub clauses: Vec<Clause>,
    /// The new value of every part.
    pub values: Vec<Expr>,
    pub weight: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Count,
    CountMod(Expr),
    Min,
    Max,
    Any,
    Game,
    Grundy,
    Valued(Valuation),
}

#[derive(Clone, Debug)]
pub(crate) struct Paths {
    pub parts: Vec<Declared>,
    pub valid: Vec<Expr>,
    /// A big integer.
    pub steps: Option<Expr>,
    pub step: VarId,
    pub starts: Vec<Move>,
    pub transitions: Vec<Move>,
    pub accept: Expr,
    pub accept_weight: Expr,
    pub goal: Goal,
    pub answer: VarId,
    /// The `aggregate` statement.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Output {
    pub value: Expr,
    /// Whether `value` is a list with a line for each item.
    pub lines: bool,
    pub in_case: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Spec {
    pub name: String,
    pub vars: Vec<Variable>,
    pub records: Vec<Record>,
    pub functions: Vec<Definition>,
    pub tables: Vec<Definition>,
    pub choices: Vec<Choose>,
    /// The functions that read choices, each with whether it was written as a `let`.
    pub choice_readers: std::collections::BTreeMap<usize, bool>,
    pub items: Vec<Item>,
    pub outputs: Vec<Output>,
    /// The characters that it mentions.
    pub letters: std::collections::BTreeSet<char>,
}

pub(crate) fn inputs(items: &[Item]) -> impl Iterator<Item = &Declared> + Clone {
    items.iter().filter_map(|item| if let Item::Input(input) = item { Some(input) } else { None })
}

impl Spec {
    pub fn var(&self, var: VarId) -> &Variable {
        &self.vars[var.0]
    }

    pub fn add_var(&mut self, name: &str, ty: Type, role: Role) -> VarId {
        self.vars.push(Variable { name: name.into(), ty, role, coding: None, definition: None, polynomial: None });
        VarId(self.vars.len() - 1)
    }

    /// The expression that reads a variable.
    pub fn read(&self, var: VarId, span: Span) -> Expr {
        Expr::new(Op::Var(var), [], self.var(var).ty.clone(), span)
    }

    /// The clause `let name = value`, and the expression that reads the name.
    pub fn named(&mut self, name: &str, value: Expr) -> (Clause, Expr) {
        let (var, span) = (self.add_var(name, value.ty.clone(), Role::Local), value.span);
        (Clause::naming(var, value), self.read(var, span))
    }

    /// The items before `cases`; and if there is that statement, it and the items after it.
    pub fn sections(&self) -> (&[Item], Option<(&Cases, &[Item])>) {
        let cases = self.items.iter().enumerate().find_map(|(place, item)| match item {
            Item::Cases(cases) => Some((place, cases)),
            _ => None,
        });
        cases.map_or((&self.items, None), |(place, cases)| {
            (&self.items[..place], Some((cases, &self.items[place + 1..])))
        })
    }

    pub fn has_cases(&self) -> bool {
        self.sections().1.is_some()
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Declared> {
        inputs(&self.items)
    }

    /// The items up to the last input, which are all that reading needs.
    pub fn reading_items(&self) -> &[Item] {
        let last = self.items.iter().rposition(|item| matches!(item, Item::Input(_) | Item::Cases(_)));
        &self.items[..last.map_or(0, |last| last + 1)]
    }

    pub fn last_input_name(&self) -> &str {
        self.inputs().last().map_or("", |last| &self.var(last.var).name)
    }

    /// The tables, in groups that refer to each other.
    pub fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.items.iter().filter_map(|item| if let Item::Tables(group) = item { Some(&group[..]) } else { None })
    }

    /// The goal, the answer and the place of the aggregate, over paths or over choices.
    pub fn aggregate(&self) -> Option<(&Goal, VarId, Span)> {
        self.items.iter().find_map(|item| match item {
            Item::Aggregate(paths) => Some((&paths.goal, paths.answer, paths.span)),
            Item::Rules(rules) => Some((&rules.goal, rules.answer, rules.span)),
            _ => None,
        })
    }

    pub fn paths(&self) -> Option<&Paths> {
        self.items.iter().find_map(|item| if let Item::Aggregate(paths) = item { Some(&**paths) } else { None })
    }
}

impl Goal {
    pub fn counts(&self) -> bool {
        matches!(self, Goal::Count | Goal::CountMod(_))
    }

    pub fn valuation(&self) -> Option<Valuation> {
        if let Goal::Valued(valuation) = self { Some(*valuation) } else { None }
    }

    /// The weight of a move that is given none.
    pub fn unit_amount(&self) -> i64 {
        self.valuation().map_or(self.counts().into(), Valuation::unit)
    }

    pub fn unit(&self, span: Span) -> Expr {
        Expr::int(self.unit_amount(), span)
    }

    pub fn allows_cycles(&self) -> bool {
        matches!(self, Goal::Min | Goal::Any) || self.valuation().is_some_and(Valuation::allows_cycles)
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Goal::Game | Goal::Grundy)
    }
}

impl Move {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().map(|clause| &clause.expr).chain(&self.values).chain([&self.weight])
    }

    pub fn replace(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Move {
        let clause = |clause: &Clause| Clause { var: clause.var, expr: clause.expr.replace(change) };
        Move {
            clauses: self.clauses.iter().map(clause).collect(),
            values: self.values.iter().map(|value| value.replace(change)).collect(),
            weight: self.weight.replace(change),
        }
    }
}
