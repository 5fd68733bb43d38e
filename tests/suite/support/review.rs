//! Generated code as people review it: the kernel alone, with no positions and no tables of numbers.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Stmt, parse_quote};

struct Plain;

fn is_position(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(call) if matches!(&*call.func, Expr::Path(name) if name.path.is_ident("At")))
}

fn is_numbers(expr: &Expr) -> bool {
    match expr {
        Expr::Array(list) => list.elems.iter().all(is_numbers),
        Expr::Tuple(list) => list.elems.iter().all(is_numbers),
        Expr::Reference(inner) => is_numbers(&inner.expr),
        Expr::Unary(inner) => is_numbers(&inner.expr),
        _ => matches!(expr, Expr::Lit(_)),
    }
}

impl VisitMut for Plain {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_table = is_numbers(expr);
        match expr {
            Expr::Call(syn::ExprCall { args, .. }) | Expr::MethodCall(syn::ExprMethodCall { args, .. }) => {
                *args = std::mem::take(args).into_iter().filter(|arg| !is_position(arg)).collect();
            }
            Expr::Struct(syn::ExprStruct { fields, .. }) => {
                let is_shown = |field: &syn::FieldValue| {
                    !is_position(&field.expr)
                        && !matches!(&field.member, syn::Member::Named(name) if name == "describe")
                };
                *fields = std::mem::take(fields).into_iter().filter(is_shown).collect();
            }
            Expr::Array(list) if is_table && list.elems.len() > 3 => *expr = parse_quote!([..]),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    /// The hook for queries is the same for every spec.
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let is_hook = |test: &Expr| matches!(test, Expr::Let(test) if matches!(&*test.expr, Expr::Path(name) if name.path.is_ident("query")));
        block.stmts.retain(|statement| !matches!(statement, Stmt::Expr(Expr::If(test), _) if is_hook(&test.cond)));
        visit_mut::visit_block_mut(self, block);
    }
}

/// The whole module.
pub fn module(kernel: &bitdp_dsl::Kernel) -> syn::File {
    let mut file = syn::parse_file(&kernel.module_body()).unwrap();
    Plain.visit_file_mut(&mut file);
    file
}

/// The statements that compute the spec's values.
pub fn statements(kernel: &bitdp_dsl::Kernel) -> String {
    let solver = |item| {
        if let Item::Fn(function) = item { Some(function).filter(|own| own.sig.ident == "__evaluate") } else { None }
    };
    let all = module(kernel).items.into_iter().find_map(solver).unwrap().block.stmts;
    let own = &all[2..all.len() - 1];
    prettyplease::unparse(&parse_quote!(fn kernel() { #(#own)* }))
}
