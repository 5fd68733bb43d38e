//! Code that a lane uses more than once is computed once. Until a loop over the lanes is written out, such code stands
//! in it as a byte string: its number in `Batch::shared`.

use super::Batch;
use crate::emit::whole;
use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::quote;
use std::collections::BTreeMap;

fn shared_number(token: &TokenTree) -> Option<usize> {
    let TokenTree::Literal(literal) = token else { return None };
    literal.to_string().strip_prefix("b\"")?.strip_suffix('"')?.parse().ok()
}

impl Batch<'_> {
    pub(super) fn share(&mut self, code: TokenStream) -> TokenStream {
        let mut tokens = code.clone().into_iter();
        if !matches!((tokens.next(), tokens.next()), (Some(TokenTree::Ident(_) | TokenTree::Literal(_)), None)) {
            self.shared.push(code);
            let mark = Literal::byte_string((self.shared.len() - 1).to_string().as_bytes());
            return quote!(#mark);
        }
        code
    }

    fn count_uses(&self, code: TokenStream, uses: &mut BTreeMap<usize, usize>) {
        for token in code {
            match (shared_number(&token), token) {
                (Some(shared), _) if *uses.entry(shared).and_modify(|count| *count += 1).or_insert(1) == 1 => {
                    self.count_uses(self.shared[shared].clone(), uses);
                }
                (_, TokenTree::Group(group)) => self.count_uses(group.stream(), uses),
                _ => {}
            }
        }
    }

    fn written_out(&self, code: TokenStream, names: &BTreeMap<usize, Ident>) -> TokenStream {
        let token = |token: TokenTree| match (shared_number(&token), token) {
            (Some(shared), _) => match names.get(&shared) {
                Some(name) => quote!(#name),
                None => whole(self.written_out(self.shared[shared].clone(), names)),
            },
            (_, TokenTree::Group(group)) => {
                TokenTree::from(Group::new(group.delimiter(), self.written_out(group.stream(), names))).into()
            }
            (_, other) => other.into(),
        };
        code.into_iter().map(token).collect()
    }

    /// Runs statements for each lane, after naming the code that they use more than once.
    pub(super) fn each_lane(&mut self, statements: TokenStream) {
        let mut uses = BTreeMap::new();
        self.count_uses(statements.clone(), &mut uses);
        let names: BTreeMap<usize, Ident> =
            uses.into_iter().filter(|used| used.1 > 1).map(|(shared, _)| (shared, self.fresh("x"))).collect();
        let values = names.keys().map(|&shared| self.written_out(self.shared[shared].clone(), &names));
        let (named, statements) = (names.values(), self.written_out(statements, &names));
        let mut code = quote!(#(let #named = #values;)* #statements);
        if code.to_string().contains("checks .") {
            code = quote!(let checks = rt::Checks::default(); #code failed |= checks.failed(););
        }
        self.emit(quote!(for lane in 0..rt::LANES { #code }));
    }
}
