//! Expressions in lanes: choices, `none` and short lists.

use super::{Batch, Value, both, scalars};
use crate::analyse::stages::cell_count;
use crate::emit::whole;
use crate::ir::{Binary, Expr, Op, Type};
use bitdp_runtime::NONE;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

fn pick(condition: &TokenStream, then: &Value, otherwise: &Value) -> Value {
    let one = |a: &TokenStream, b: &TokenStream| quote!(rt::pick(#condition, #a, #b));
    let present = (then.present.is_some() || otherwise.present.is_some())
        .then(|| one(&then.is_present(), &otherwise.is_present()));
    Value { present, parts: then.parts.iter().zip(&otherwise.parts).map(|(a, b)| one(a, b)).collect() }
}

/// Compares like words in a dictionary. The two have as many parts.
pub(super) fn compare(comparison: Binary, a: &Value, b: &Value) -> TokenStream {
    let test = |comparison: Binary, (a, b): (&TokenStream, &TokenStream)| {
        let symbol = crate::emit::expr::symbol(comparison);
        whole(quote!(#a #symbol #b))
    };
    let mut pairs = a.parts.iter().zip(&b.parts).rev();
    let last = pairs.next().map(|pair| test(comparison, pair)).unwrap_or_default();
    pairs.fold(last, |rest, pair| {
        let (equal, less) = (test(Binary::Eq, pair), matches!(comparison, Binary::Lt | Binary::Le));
        let decided = match comparison {
            Binary::Eq => return both(&equal, &rest),
            Binary::Ne => test(Binary::Ne, pair),
            _ => test(if less { Binary::Lt } else { Binary::Gt }, pair),
        };
        whole(quote!(#decided | #equal & #rest))
    })
}

/// Whether `new` replaces `old` as the least or the greatest.
pub(super) fn is_better(new: &Value, old: &Value, least: bool) -> TokenStream {
    let better = compare(if least { Binary::Lt } else { Binary::Gt }, new, old);
    both(&new.is_present(), &old.present.as_ref().map_or(better.clone(), |present| whole(quote!(!#present | #better))))
}

impl Batch<'_> {
    pub(super) fn lower(&mut self, expr: &Expr) -> Value {
        if let Op::Int(value) = expr.op {
            return Value::plain(scalars::integer(value));
        }
        let (key, varies) = (expr.key(), self.varies(expr));
        // A key leaves out most types, which tell constants such as `none` apart.
        let reusable = varies || expr.find(&|part| matches!(part.op, Op::Var(_))).is_some();
        if let Some((_, value)) = self.known.iter().find(|known| reusable && known.0 == key) {
            return value.clone();
        }
        let value =
            if varies { self.vector(expr).unwrap_or_else(|| self.lane_by_lane(expr)) } else { self.uniform(expr) };
        let present = value.present.map(|present| self.share(present));
        let value = Value { present, parts: value.parts.into_iter().map(|part| self.share(part)).collect() };
        self.known.push((key, value.clone()));
        value
    }

    /// The one part of a scalar.
    pub(super) fn part(&mut self, expr: &Expr) -> TokenStream {
        self.lower(expr).parts.remove(0)
    }

    /// Names a value that is the same in every lane.
    pub(super) fn bind(&mut self, ty: &TokenStream, code: &TokenStream) -> TokenStream {
        let name = self.fresh("same");
        self.emit(quote!(let #name: #ty = #code;));
        quote!(#name)
    }

    fn uniform(&mut self, expr: &Expr) -> Value {
        let (code, ty) = (self.emitter.value(expr), self.emitter.ty(&expr.ty));
        match (&expr.op, &expr.ty) {
            (Op::Convert, Type::Maybe(_)) => self.lower(&expr.args[0]),
            (Op::Mask(0), _) => Value::plain(scalars::integer(0)),
            (Op::Var(_) | Op::Bool(_) | Op::Real(_), Type::Int | Type::Residue(_) | Type::Bool | Type::Real) => {
                Value::plain(code)
            }
            (_, Type::Int | Type::Residue(_) | Type::Bool | Type::Real) => Value::plain(self.bind(&ty, &code)),
            _ => {
                let cells: Vec<Ident> = (0..cell_count(&expr.ty).unwrap_or(1)).map(|_| self.fresh("same")).collect();
                let count = crate::emit::number(cells.len());
                self.emit(quote!(let [#(#cells),*] = rt::cells::<#ty, #count>(#code)?;));
                self.decode(cells.iter().map(|cell| quote!(#cell)).collect(), &expr.ty)
            }
        }
    }

    /// `None`, with nothing emitted, if the outermost operation has no vector form.
    fn vector(&mut self, expr: &Expr) -> Option<Value> {
        let args = &expr.args;
        if let Some(read) = self.read(expr) {
            return Some(read);
        }
        let sized =
            |expr: &Expr| cell_count(&expr.ty).is_some() && !expr.ty.width().is_some_and(|width| self.varies(width));
        if !sized(expr) || !args.iter().all(sized) {
            return None;
        }
        Some(match (&expr.op, &args[..]) {
            (Op::Var(_), _) => Value::plain(quote!(lanes.own(lane))),
            (Op::Fold(fold), _) => return self.fold(*fold, expr),
            (Op::If, [condition, then, otherwise]) => self.choice(condition, [then, otherwise], &expr.ty),
            (Op::Binary(Binary::Both), [a, b]) => self.choice(a, [b, &Expr::truth(false, expr.span)], &expr.ty),
            (Op::Binary(Binary::Either), [a, b]) => self.choice(a, [&Expr::truth(true, expr.span), b], &expr.ty),
            (Op::Binary(comparison), [a, b]) if comparison.compares() => {
                Value::plain(compare(*comparison, &self.lower(a), &self.lower(b)))
            }
            (Op::Otherwise, [value, default]) => {
                let value = self.lower(value);
                let present = value.is_present();
                let default = self.arm(&whole(quote!(!#present)), default);
                pick(&present, &Value { present: None, ..value }, &default)
            }
            (Op::Present(var), [value, body]) if !self.varies(value) => {
                let (rows, name, value) =
                    (self.declare(&expr.ty, NONE), self.emitter.var(*var), self.emitter.value(value));
                let block = self.block(None, |this| this.assign(&rows, body));
                self.emit(quote!(if let Some(#name) = (#value) #block));
                self.load(&rows, &expr.ty)
            }
            (Op::Present(var), [value, body]) => {
                let body = body.substitute(*var, &value.clone().wrap(Op::Convert, value.ty.present().clone()));
                let present = self.lower(value).is_present();
                let body = self.arm(&present, &body);
                Value { present: Some(both(&present, &body.is_present())), ..body }
            }
            (Op::Convert, [value]) if expr.ty.is_maybe() => self.lower(value),
            (Op::Convert, [value]) if value.ty.is_maybe() => {
                let (mut value, on) = (self.lower(value), self.on.clone());
                if let Some(present) = value.present.take() {
                    value.parts.iter_mut().for_each(|part| *part = quote!(checks.need(#part, #present, #on)));
                }
                value
            }
            (Op::Least | Op::Greatest, [a, b]) => {
                let (a, b) = (self.lower(a), self.lower(b));
                let present = a.present.as_ref().zip(b.present.as_ref()).map(|(a, b)| whole(quote!(#a | #b)));
                Value { present, ..pick(&self.share(is_better(&b, &a, expr.op == Op::Least)), &b, &a) }
            }
            (Op::List, items) => Value { present: None, parts: items.iter().map(|item| self.part(item)).collect() },
            (Op::Item, [list, Expr { op: Op::Int(item), .. }]) => {
                let item = usize::try_from(*item).ok().filter(|&item| Some(item) < cell_count(&list.ty))?;
                Value::plain(self.lower(list).parts.remove(item))
            }
            _ => Value::plain(self.scalar(expr)?),
        })
    }

    /// Whether an expression is worth a test for being wanted at all: it loops, or it may wait or fail.
    pub(super) fn is_heavy(&self, expr: &Expr) -> bool {
        let key = expr.key();
        if self.known.iter().any(|known| known.0 == key) || self.has_read(&key) {
            return false;
        }
        match expr.op {
            Op::Fold(_) => true,
            Op::Entry(table) if self.emitter.is_filling(table) => true,
            // An index that is a bare variable is seldom what a condition guards.
            Op::Item if matches!(expr.args[0].ty, Type::Tuple(..)) || matches!(expr.args[1].op, Op::Var(_)) => {
                self.is_heavy(&expr.args[0])
            }
            Op::Entry(_) | Op::Item | Op::Has | Op::Bit | Op::Within | Op::Binary(Binary::Div | Binary::Rem)
                if !self.varies(expr) =>
            {
                true
            }
            _ => !self.is_read(expr) && expr.children().any(|child| self.is_heavy(child)),
        }
    }

    /// The value of an expression in the lanes that meet a condition.
    fn arm(&mut self, condition: &TokenStream, expr: &Expr) -> Value {
        if !self.is_heavy(expr) {
            return self.narrowed(condition, |this| this.lower(expr));
        }
        let rows = self.declare(&expr.ty, 0);
        self.guarded(condition, |this| this.assign(&rows, expr));
        self.load(&rows, &expr.ty)
    }

    fn assign(&mut self, rows: &[Ident], expr: &Expr) {
        let value = self.lower(expr);
        let cells = self.encode(&value, &expr.ty, false);
        self.update(rows, &cells, quote!(true));
    }

    fn choice(&mut self, condition: &Expr, arms: [&Expr; 2], ty: &Type) -> Value {
        self.read_common(arms);
        if !self.varies(condition) && arms.iter().any(|arm| self.is_heavy(arm)) {
            let (rows, condition) = (self.declare(ty, 0), self.emitter.value(condition));
            let [then, otherwise] = arms.map(|arm| self.block(None, |this| this.assign(&rows, arm)));
            self.emit(quote!(if #condition #then else #otherwise));
            return self.load(&rows, ty);
        }
        let condition = self.part(condition);
        let (then, otherwise) = (self.arm(&condition, arms[0]), self.arm(&whole(quote!(!#condition)), arms[1]));
        pick(&condition, &then, &otherwise)
    }

    fn lane_by_lane(&mut self, expr: &Expr) -> Value {
        let rows: Vec<Ident> = (0..cell_count(&expr.ty).unwrap_or(1)).map(|_| self.fresh("row")).collect();
        let (wanted, on) = (self.declare(&Type::Bool, 0), self.on.clone());
        self.update(&wanted, &[quote!(i64::from(#on))], quote!(true));
        let bind = self.emitter.bind_indices(std::slice::from_ref(self.along), &quote!([element]));
        let (ty, value, count) = (self.emitter.ty(&expr.ty), self.emitter.value(expr), crate::emit::number(rows.len()));
        self.emit(quote! {
            rt::passed(failed)?;
            let [#(#rows),*] = lanes.each::<#ty, #count>(&#(#wanted)*, |element| { #bind Ok(#value) })?;
        });
        self.load(&rows, &expr.ty)
    }
}
