//! Checks a run of consecutive `table` statements, which may refer to each other, and groups them by dependence.

use super::scope::Binding;
use super::shapes::Use;
use super::{Checker, calls, is_unknown, unknown, widths};
use crate::diagnostic::{Checked, Span};
use crate::ir::{Definition, Expr, Item, Op, Type};
use crate::limits::{MAX_CLAUSES, MAX_TABLES};
use crate::syntax::ast::{self, Form, Statement};
use std::collections::BTreeSet;

/// Settles what nothing else has: the unknown parts of a type become integers.
pub(super) fn with_integers(ty: &Type) -> Type {
    match ty {
        Type::Unknown => Type::Int,
        Type::List(item) => Type::List(with_integers(item).into()),
        Type::Tuple(item, len) => Type::Tuple(with_integers(item).into(), *len),
        Type::Maybe(inner) => with_integers(inner).maybe(),
        other => other.clone(),
    }
}

impl Checker<'_> {
    pub(super) fn tables(&mut self, run: &[Statement]) {
        let written = run
            .iter()
            .filter_map(|statement| if let Form::Table(table) = &statement.form { Some(table) } else { None });
        let first = self.spec.tables.len();
        // No index may use a table of this run, so all are checked before any is named.
        let headed: Vec<_> = written.map(|table| (table, self.attempt(|this| this.table_head(table)))).collect();
        for (table, number) in &headed {
            self.attempt(|this| this.scope.declare(&table.name, number.map_or(Binding::Broken, Binding::Table)));
        }
        for (table, number) in headed.into_iter().filter_map(|(table, number)| Some((table, number?))) {
            self.bind_all(&self.spec.tables[number].parameters.clone());
            let body = |this: &mut Self| match widths::settled(this.expr(&table.body)?)? {
                body if body.ty.contains(&|ty| matches!(ty, Type::Graph)) => {
                    Err(body.span.error("a table cannot hold graphs"))
                }
                body => Ok(body),
            };
            if let Some(body) = self.attempt(body) {
                self.spec.tables[number].body = body;
            }
        }
        self.group_tables(first);
    }

    fn table_head(&mut self, table: &ast::Definition) -> Checked<usize> {
        if self.spec.tables.len() == MAX_TABLES {
            return Err(table.name.span.last_error(format!("more tables than the limit of {MAX_TABLES}")));
        }
        if !(1..=MAX_CLAUSES).contains(&table.parameters.len()) {
            return Err(table.name.span.error(format!("a table has from 1 to {MAX_CLAUSES} indices")));
        }
        let parameters = self.parameters(&table.parameters, Use::Index)?;
        self.spec.tables.push(Definition { name: table.name.text.clone(), parameters, body: unknown(table.body.span) });
        Ok(self.spec.tables.len() - 1)
    }

    fn own_type(&self, table: usize) -> Type {
        let table = &self.spec.tables[table];
        calls::outside(&table.body.ty, &table.parameters.iter().map(|index| index.var).collect::<Vec<_>>())
    }

    /// What this round has found if it has, and else what the round before found.
    pub(super) fn table_type(&self, table: usize) -> Type {
        match self.table_types.get(table) {
            Some(earlier) if is_unknown(&self.spec.tables[table].body) => earlier.clone(),
            _ => self.own_type(table),
        }
    }

    /// The types for another round, and a table whose type has changed; or `None` if this round's stand.
    pub(super) fn next_table_types(&self) -> Option<(Vec<Type>, Span)> {
        let found: Vec<Type> = (0..self.spec.tables.len()).map(|table| self.table_type(table)).collect();
        let changed = |types: &[Type]| {
            (0..types.len())
                .find(|&table| self.table_types.get(table).is_none_or(|earlier| !self.same(earlier, &types[table])))
        };
        let settled = if self.failed() { found.clone() } else { found.iter().map(with_integers).collect() };
        [found, settled]
            .into_iter()
            .find_map(|types| Some((changed(&types)?, types)))
            .map(|(table, types)| (types, self.spec.tables[table].body.span))
    }

    /// Adds the tables from `first` on as items, each group after those that it reads.
    fn group_tables(&mut self, first: usize) {
        let tables = first..self.spec.tables.len();
        let reads = tables.clone().map(|table| {
            let mut read = Vec::new();
            self.spec.tables[table].body.visit(&mut |expr| match expr.op {
                Op::Entry(other) | Op::Entries(other) if other >= first => read.push(other),
                _ => {}
            });
            read
        });
        let reads: Vec<Vec<usize>> = reads.collect();
        let reach = tables.clone().map(|table| {
            let (mut reached, mut waiting) = (BTreeSet::from([table]), vec![table]);
            while let Some(next) = waiting.pop() {
                waiting.extend(reads[next - first].iter().filter(|&&other| reached.insert(other)));
            }
            reached
        });
        // Tables reach the same set exactly when they reach each other, and a reader's set is the larger.
        let mut groups: Vec<_> = reach.zip(tables).map(|(reached, table)| (reached.len(), reached, table)).collect();
        groups.sort();
        for group in groups.chunk_by(|a, b| a.1 == b.1) {
            let members: Vec<usize> = group.iter().map(|member| member.2).collect();
            let whole = |expr: &Expr| matches!(expr.op, Op::Entries(other) if members.contains(&other));
            if let Some(read) = members.iter().find_map(|&table| self.spec.tables[table].body.find(&whole)) {
                let error = read.span.error("a table cannot be used whole by one that it depends on");
                self.diagnostics.push(error.hint("read one entry with `[...]`"));
            }
            self.spec.items.push(Item::Tables(members));
        }
    }
}
