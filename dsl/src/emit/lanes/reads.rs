//! Reads of tables and lists whose index follows from the lane's own by a rule that the runtime can apply.
//!
//! Such a read never fails: it marks the lanes that have no value, and a lane that uses a mark declines. So it may be
//! made early, outside the loops that it does not depend on.

use super::{Batch, Value};
use crate::analyse::stages::{cell_count, is_bitwise_in};
use crate::emit::number;
use crate::ir::{Binary, Expr, Op, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// An index as a bitwise function of the lane's, or the lane's own integer, plus a shift.
struct Rule<'a> {
    bitwise: Option<&'a Expr>,
    shift: Expr,
}

impl Batch<'_> {
    fn rule<'e>(&self, index: &'e Expr) -> Option<Rule<'e>> {
        let (own, zero) = (self.along.var, Expr::int(0, index.span));
        let shifted = |inner: &'e Expr, binary, by: &Expr| {
            let rule = self.rule(inner)?;
            Some(Rule { shift: rule.shift.binary(binary, by.clone()), ..rule })
        };
        match (&index.op, &index.args[..]) {
            _ if matches!(self.along.shape.ty(), Type::Mask(_)) && is_bitwise_in(index, own) => {
                Some(Rule { bitwise: Some(index), shift: zero })
            }
            (Op::Var(_), _) => Some(Rule { bitwise: None, shift: zero }),
            (Op::Convert, [inner]) if inner.ty.is_mask() && matches!(index.ty, Type::Int) => self.rule(inner),
            (Op::Convert, [inner]) if index.ty.is_mask() && matches!(inner.ty, Type::Int | Type::Mask(None)) => {
                self.rule(inner)
            }
            (Op::Binary(Binary::Add), [inner, by] | [by, inner]) if !self.varies(by) => shifted(inner, Binary::Add, by),
            (Op::Binary(Binary::Sub), [inner, by]) if !self.varies(by) => shifted(inner, Binary::Sub, by),
            _ => None,
        }
    }

    /// The argument that varies, and its rule.
    fn varying<'e>(&self, read: &'e Expr) -> Option<(usize, Rule<'e>)> {
        let mut varying = read.args.iter().enumerate().filter(|(_, arg)| self.varies(arg));
        let (Some((axis, index)), None) = (varying.next(), varying.next()) else { return None };
        let from_list = read.op == Op::Item && axis == 1 && matches!(read.ty, Type::Int | Type::Residue(_));
        (from_list || matches!(read.op, Op::Entry(_))).then(|| Some((axis, self.rule(index)?)))?
    }

    pub(super) fn is_read(&self, expr: &Expr) -> bool {
        self.varying(expr).is_some()
    }

    pub(super) fn has_read(&self, key: &str) -> bool {
        self.scopes.iter().any(|scope| scope.reads.contains_key(key))
    }

    fn along_code(&self, rule: &Rule) -> TokenStream {
        let shift = self.emitter.value(&rule.shift);
        let Some(index) = rule.bitwise else { return quote!(rt::Along::shifted(#shift)) };
        let empty = Expr::empty_mask(self.along.shape.ty(), index.span);
        let [at_empty, at_full] =
            [empty.clone(), empty.not()].map(|own| self.emitter.value(&index.substitute(self.along.var, &own)));
        quote!(rt::Along::bitwise(#at_empty, #at_full, #shift))
    }

    fn rows_of(&mut self, read: &Expr) -> Option<Vec<Ident>> {
        let ((axis, rule), key) = (self.varying(read)?, read.key());
        if let Some(rows) = self.scopes.iter().find_map(|scope| scope.reads.get(&key)) {
            return Some(rows.clone());
        }
        let rows: Vec<Ident> = (0..cell_count(&read.ty)?).map(|_| self.fresh("read")).collect();
        let along = self.along_code(&rule);
        let code = if let Op::Entry(table) = read.op {
            let index = |(place, index)| if place == axis { quote!(0) } else { self.emitter.narrow_index(index) };
            let indices = read.args.iter().enumerate().map(index);
            let ((cells, plane), axis) = (self.emitter.cells_of(table), number(axis));
            let (cells, planes) = (cells.map_or(quote!(None), |cells| quote!(Some(&#cells))), (plane..).map(number));
            quote! {
                let element = (|| Ok(([#(#indices),*], #along?)))();
                #(let #rows = lanes.read(#cells, #planes, #axis, &element);)*
            }
        } else {
            let list = self.emitter.place(&read.args[0]);
            quote!(let #(#rows)* = (|| Ok::<_, rt::Error>(lanes.items(&#list, #along?)))().unwrap_or(rt::row(rt::UNKNOWN));)
        };
        let inner = self
            .scopes
            .iter()
            .rev()
            .take_while(|scope| scope.looping.is_some_and(|var| !read.uses(&|used| used == var)));
        let outermost = self.scopes.len() - 1 - inner.count();
        self.scopes[outermost].code.extend(code);
        self.scopes[outermost].reads.insert(key, rows.clone());
        Some(rows)
    }

    pub(super) fn read(&mut self, read: &Expr) -> Option<Value> {
        let (rows, on) = (self.rows_of(read)?, self.on.clone());
        Some(self.decode(rows.iter().map(|row| quote!(checks.known(#row.0[lane], #on))).collect(), &read.ty))
    }

    /// Makes the reads that both sides of a choice have.
    pub(super) fn read_common(&mut self, [then, otherwise]: [&Expr; 2]) {
        let (mut reads, mut inner) = (Vec::new(), Vec::new());
        then.visit(&mut |expr| {
            inner.extend(expr.binds());
            reads.extend(Some(expr).filter(|expr| self.is_read(expr) && !expr.uses(&|var| inner.contains(&var))));
        });
        for read in reads {
            if otherwise.find(&|other| other.op == read.op && other.key() == read.key()).is_some() {
                self.rows_of(read);
            }
        }
    }
}
