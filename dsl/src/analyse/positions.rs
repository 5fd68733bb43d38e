//! Finds the variables that stand for the same things, such as vertices, so that a file's names can be shown for them.
//!
//! Two are alike if they are compared, assigned or passed to each other, or index the same list. A type alone would not
//! tell a vertex in `1..=n` from a count in it.

use crate::ir::{
    Binary, Choose, Clause, Declared, Expr, Fold, Item, Length, OnGraph, Op, Role, Shape, Spec, Type, VarId,
};
use crate::outline::Holder;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Node {
    /// A variable's integers, or the positions of its masks.
    Values(VarId),
    /// The indices of its list at a depth.
    Index(VarId, usize),
}

pub(crate) struct Classes<'a> {
    spec: &'a Spec,
    /// Each with what is added to this node's value to give the other's.
    links: BTreeMap<Node, Vec<(Node, i64)>>,
    /// The first of a variable's values, where its type or its loop says.
    firsts: BTreeMap<VarId, i64>,
    /// Lengths and upper bounds. They are counts, even where `n` is also the last vertex.
    sizes: BTreeSet<VarId>,
}

impl<'a> Classes<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let mut classes = Classes { spec, links: BTreeMap::new(), firsts: BTreeMap::new(), sizes: BTreeSet::new() };
        let definitions = spec.functions.iter().chain(&spec.tables);
        let fields = spec.records.iter().flat_map(|record| &record.fields);
        let parts = spec.paths().into_iter().flat_map(|paths| &paths.parts);
        let declared =
            spec.inputs().chain(fields).chain(parts).chain(definitions.clone().flat_map(|own| &own.parameters));
        declared.for_each(|declared| classes.declare(declared));
        let mut exprs: Vec<&Expr> =
            definitions.map(|own| &own.body).chain(spec.outputs.iter().map(|output| &output.value)).collect();
        for item in &spec.items {
            match item {
                Item::Let(var) if let Some(value) = &spec.var(*var).definition => {
                    classes.assign(*var, value);
                    exprs.push(value);
                }
                Item::Choose(choice) => classes.choose(&spec.choices[*choice]),
                Item::Rules(rules) => {
                    rules
                        .all()
                        .flat_map(|rule| rule.clauses.iter().chain(&rule.guards))
                        .for_each(|clause| classes.bind(clause));
                    exprs.extend(rules.all().flat_map(|rule| rule.exprs()));
                }
                Item::Aggregate(paths) => {
                    for one in paths.starts.iter().chain(&paths.transitions) {
                        one.clauses.iter().for_each(|clause| classes.bind(clause));
                        paths.parts.iter().zip(&one.values).for_each(|(part, value)| classes.assign(part.var, value));
                        exprs.extend(one.exprs());
                    }
                    exprs.extend(paths.valid.iter().chain([&paths.accept, &paths.accept_weight]));
                }
                _ => {}
            }
        }
        exprs.into_iter().for_each(|expr| expr.visit(&mut |part| classes.note(part)));
        classes
    }

    fn declare(&mut self, declared: &Declared) {
        let mut shape = &declared.shape;
        if let Some(size) = shape.exprs().last() {
            size.visit(&mut |part| self.sizes.extend(if let Op::Var(var) = part.op { Some(var) } else { None }));
        }
        while let Shape::List(item, Length::Given(_) | Length::Until(_)) = shape {
            shape = item;
        }
        let first = match shape {
            Shape::Int(ends) => self.spec.constant(&ends[0]).filter(|first| (0..=1).contains(first)),
            _ => matches!(shape, Shape::Bits(..)).then_some(0),
        };
        self.firsts.extend(first.map(|first| (declared.var, first)));
    }

    /// A choice of conditions is shown as a set of its indices, or by its graph's vertices, so those are its values.
    fn is_set(&self, choice: &Choose) -> bool {
        self.spec.var(choice.var).coding.is_some()
    }

    fn choose(&mut self, choice: &Choose) {
        if let Some((graph, _)) = &choice.over
            && self.is_set(choice)
        {
            self.assign(choice.var, graph);
        }
    }

    /// The variables that a value is taken from, each with what is added to it.
    fn origins(&self, expr: &Expr) -> Vec<(VarId, i64)> {
        let all = |args: &[Expr]| args.iter().flat_map(|arg| self.origins(arg)).collect();
        match (&expr.op, expr.args.first().map(|first| &first.ty)) {
            (Op::Var(var), _) if !self.sizes.contains(var) => vec![(*var, 0)],
            (Op::Field(field), Some(Type::Record(record))) => vec![(self.spec.records[*record].fields[*field].var, 0)],
            (Op::Convert, Some(from)) if from.present().is_mask() != expr.ty.present().is_mask() => Vec::new(),
            (
                Op::Item | Op::Convert | Op::Cut | Op::Within | Op::Sized | Op::Sorted | Op::Bit | Op::Not | Op::Lowest,
                _,
            )
            | (Op::Positions | Op::Subsets | Op::Fold(Fold::Min | Fold::Max | Fold::Union | Fold::Collect), _) => {
                all(&expr.args[..1])
            }
            (Op::If, _) => all(&expr.args[1..]),
            // A graph's values are its vertices.
            (Op::Graph(OnGraph::OfEdges), _) => all(&expr.args[2..]),
            (Op::Graph(OnGraph::FirstVertex | OnGraph::Neighbours | OnGraph::Ends), _) => all(&expr.args[..1]),
            (Op::Range, _) if expr.args[0].op == Op::Graph(OnGraph::FirstVertex) => all(&expr.args[..1]),
            (Op::Chosen(choice), _) if !self.is_set(&self.spec.choices[*choice]) => {
                vec![(self.spec.choices[*choice].var, 0)]
            }
            (Op::List | Op::Otherwise, _) => all(&expr.args),
            (Op::Binary(binary), Some(Type::Mask(_))) if binary.is_bitwise() => all(&expr.args),
            (Op::Binary(binary @ (Binary::Add | Binary::Sub)), _) if expr.args[1].op == Op::Int(1) => {
                let more = if *binary == Binary::Add { 1 } else { -1 };
                self.origins(&expr.args[0]).into_iter().map(|(var, added)| (var, added + more)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Notes that `node + own` may be `value`.
    fn link(&mut self, node: Node, own: i64, value: &Expr) {
        for (other, added) in self.origins(value) {
            self.links.entry(node).or_default().push((Node::Values(other), own - added));
            self.links.entry(Node::Values(other)).or_default().push((node, added - own));
        }
    }

    fn assign(&mut self, var: VarId, value: &Expr) {
        self.link(Node::Values(var), 0, value);
    }

    fn bind(&mut self, Clause { var, expr: domain }: &Clause) {
        let Some(var) = *var else { return };
        self.assign(var, domain);
        let first = match domain.op {
            Op::Range => self.spec.constant(&domain.args[0]).filter(|first| (0..=1).contains(first)),
            Op::Positions | Op::Subsets | Op::Masks => Some(0),
            _ => None,
        };
        self.firsts.extend(first.map(|first| (var, first)));
    }

    fn note(&mut self, expr: &Expr) {
        expr.clauses.iter().for_each(|clause| self.bind(clause));
        let spec = self.spec;
        let mut pass = |parameters: &[Declared]| {
            parameters.iter().zip(&expr.args).for_each(|(own, value)| self.assign(own.var, value))
        };
        match (&expr.op, &expr.args[..]) {
            (Op::Call(function), _) => pass(&spec.functions[*function].parameters),
            (Op::Entry(table), _) => pass(&spec.tables[*table].parameters),
            (Op::Chosen(choice), [index])
                if let own = &spec.choices[*choice]
                    && self.is_set(own)
                    && !matches!(own.over, Some((_, true))) =>
            {
                self.assign(own.var, index)
            }
            (Op::Subgraph(subgraph, _), [vertices]) => self.assign(spec.choices[subgraph.choice].var, vertices),
            (Op::Graph(OnGraph::EdgesAt | OnGraph::Neighbours), [graph, vertex]) => {
                self.origins(graph).into_iter().for_each(|(var, _)| self.assign(var, vertex))
            }
            (Op::Item, [list, index]) => {
                let lists = std::iter::successors(Some(list), |list| list.args.first().filter(|_| list.op == Op::Item));
                let depth = lists.count() - 1;
                self.origins(list).into_iter().for_each(|(var, _)| self.link(Node::Index(var, depth), 0, index));
            }
            (Op::Binary(binary), [a, _])
                if !(matches!(binary, Binary::Eq | Binary::Ne) || binary.is_bitwise() && a.ty.is_mask()) => {}
            (Op::Has | Op::Binary(_), [a, b]) => {
                self.origins(a).into_iter().for_each(|(var, added)| self.link(Node::Values(var), added, b))
            }
            _ => {}
        }
    }

    /// The variables that are alike with a node. A name that also belongs to another kind of variable is left out.
    pub fn holders(&self, node: Node) -> Vec<Holder> {
        let declared = |node| if let Node::Values(var) = node { self.firsts.get(&var).copied() } else { Some(0) };
        let (mut class, mut waiting) = (BTreeMap::new(), VecDeque::from([(node, declared(node).unwrap_or(0))]));
        while let Some((next, first)) = waiting.pop_front() {
            if class.contains_key(&next) {
                continue;
            }
            class.insert(next, first);
            // `i + 1` may be the next vertex as well as another numbering, so a type has the last word on that.
            for &(other, added) in self.links.get(&next).into_iter().flatten() {
                match added {
                    0 => waiting.push_front((other, first)),
                    _ => waiting.push_back((other, declared(other).unwrap_or(first + added))),
                }
            }
        }
        let mut firsts = BTreeMap::<&str, Option<i64>>::new();
        let parameters: BTreeSet<VarId> =
            self.spec.functions.iter().flat_map(|own| &own.parameters).map(|own| own.var).collect();
        for (var, variable) in (0..)
            .map(VarId)
            .zip(&self.spec.vars)
            .filter(|(var, own)| !parameters.contains(var) && own.role != Role::Step)
        {
            let first = class.get(&Node::Values(var)).copied();
            firsts
                .entry(&variable.name)
                .and_modify(|known| *known = known.filter(|_| *known == first))
                .or_insert(first);
        }
        firsts.into_iter().filter_map(|(name, first)| Some(Holder { name: name.into(), first: first? })).collect()
    }
}
