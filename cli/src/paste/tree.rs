//! The runtime as one syntax tree, less its comments and what its `cfg`s leave out.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Item, Meta, Token};

pub fn load(more: &str, mut target: Target) -> syn::Result<syn::File> {
    let mut file = syn::parse_file(more)?;
    file.items.extend(module("lib")?);
    inline(&mut file.items, "", &target)?;
    target.visit_file_mut(&mut file);
    Ok(file)
}

fn module(path: &str) -> syn::Result<Vec<Item>> {
    let files = [format!("{path}.rs"), format!("{path}/mod.rs")];
    let found = bitdp_runtime::SOURCE.iter().find(|(name, _)| files.iter().any(|file| file == name));
    let (_, text) = found.ok_or_else(|| syn::Error::new_spanned(path, format!("the runtime has no module {path}")))?;
    syn::parse_file(text).map(|file| file.items)
}

fn inline(items: &mut Vec<Item>, folder: &str, target: &Target) -> syn::Result<()> {
    items.retain(|item| target.needs(item));
    for item in items {
        if let Item::Mod(inner) = item {
            let path = format!("{folder}{}", inner.ident);
            if inner.semi.take().is_some() {
                inner.content = Some((Default::default(), module(&path)?));
            }
            inner.content.iter_mut().try_for_each(|(_, items)| inline(items, &format!("{path}/"), target))?;
        }
    }
    Ok(())
}

/// What the pasted program is to be able to do.
#[derive(Clone, Copy)]
pub struct Target {
    pub avx512: bool,
    pub one_thread: bool,
    /// Whether the kernel has traces for vector lanes.
    pub lanes: bool,
    /// Whether it fills some table whole.
    pub dense: bool,
    /// Whether the frontier keeps what only makes it quicker, which is much of its text.
    pub refinements: bool,
    /// Whether a sum may bound the edges at a vertex, which then leaves a partition early.
    pub guards: bool,
    /// Formatted, with its names, in place of minified.
    pub readable: bool,
}

impl Target {
    /// `None` if only the judge's compiler can tell.
    fn holds(&self, condition: &Meta) -> Option<bool> {
        let name = condition.path().get_ident()?.to_string();
        let Meta::List(list) = condition else {
            return match name.as_str() {
                "bitdp_old_compiler" => Some(!self.avx512),
                "bitdp_one_thread" => Some(self.one_thread),
                "bitdp_export" => Some(true),
                "bitdp_without" => {
                    let is_named = |group| condition.to_token_stream().to_string().contains(group);
                    let groups = [
                        (self.lanes, "lanes"),
                        (self.dense, "dense"),
                        (self.refinements, "refinements"),
                        (self.guards, "guards"),
                    ];
                    Some(groups.into_iter().any(|(is_kept, group)| !is_kept && is_named(group)))
                }
                "bitdp_source" | "test" => Some(false),
                _ => None,
            };
        };
        let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
        let parts: Vec<_> = parts.iter().map(|part| self.holds(part)).collect();
        let deciding = name == "any";
        match name.as_str() {
            "not" => parts.first()?.map(|holds| !holds),
            _ if parts.contains(&Some(deciding)) => Some(deciding),
            _ => (!parts.contains(&None)).then_some(!deciding),
        }
    }

    /// Nothing in an export prints a value for debugging, boxes an error, or parses one of our types.
    fn needs(&self, item: &Item) -> bool {
        let is_idle = |path: &syn::Path| {
            path.segments.last().is_some_and(|last| ["Debug", "Error", "FromStr"].iter().any(|idle| last.ident == idle))
        };
        self.keeps(item) && !matches!(item, Item::Impl(syn::ItemImpl { trait_: Some((path, _)), .. }) if is_idle(path))
    }

    fn keeps(&self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0);
        let attributes = leading.parse2(node.to_token_stream()).unwrap_or_default();
        !attributes
            .iter()
            .any(|attribute| attribute.path().is_ident("cfg") && self.holds(&attribute.meta) == Some(false))
    }
}

impl VisitMut for Target {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        // An export takes no query, so it never describes its states for one.
        let is_for_queries = |statement: &syn::Stmt| matches!(statement, syn::Stmt::Expr(syn::Expr::If(test), _) if test.then_branch.to_token_stream().to_string().contains("rt :: Details"));
        block.stmts.retain(|statement| self.keeps(statement) && !is_for_queries(statement));
        // These have no value, so the last needs no semicolon.
        use syn::Expr::{Assign, Break, Continue, Return};
        if let Some(syn::Stmt::Expr(Assign(_) | Break(_) | Continue(_) | Return(_), semicolon)) = block.stmts.last_mut()
        {
            *semicolon = None;
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_match_mut(&mut self, choice: &mut syn::ExprMatch) {
        choice.arms.retain(|arm| self.keeps(arm));
        visit_mut::visit_expr_match_mut(self, choice);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        fields.named = std::mem::take(&mut fields.named).into_iter().filter(|field| self.keeps(field)).collect();
        visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_expr_struct_mut(&mut self, value: &mut syn::ExprStruct) {
        value.fields = std::mem::take(&mut value.fields).into_iter().filter(|field| self.keeps(field)).collect();
        if value.rest.is_some() && !value.fields.empty_or_trailing() {
            value.fields.push_punct(Default::default());
        }
        visit_mut::visit_expr_struct_mut(self, value);
    }

    /// Only `explain` shows why an engine gives up.
    fn visit_expr_call_mut(&mut self, call: &mut syn::ExprCall) {
        let gives_reason = ["require", "Reason :: Unfit"].contains(&&*call.func.to_token_stream().to_string());
        if let Some(reason @ syn::Expr::Lit(_)) = call.args.last_mut().filter(|_| gives_reason) {
            *reason = syn::parse_quote!("");
        }
        visit_mut::visit_expr_call_mut(self, call);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if call.path.is_ident("unreachable") {
            call.tokens = TokenStream::new();
        }
    }

    /// A panic's line says enough.
    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        if call.method == "expect" {
            call.args = syn::parse_quote!("");
        }
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_item_enum_mut(&mut self, declared: &mut syn::ItemEnum) {
        declared.variants =
            std::mem::take(&mut declared.variants).into_iter().filter(|variant| self.keeps(variant)).collect();
        visit_mut::visit_item_enum_mut(self, declared);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(|item| self.keeps(item));
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, declared: &mut syn::ItemTrait) {
        declared.items.retain(|item| self.keeps(item));
        visit_mut::visit_item_trait_mut(self, declared);
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let idle = ["doc", "allow", "expect", "must_use", "non_exhaustive"];
        attributes.retain(|attribute| !idle.iter().any(|name| attribute.path().is_ident(name)));
        for derived in attributes.iter_mut().filter(|attribute| attribute.path().is_ident("derive")) {
            let traits =
                derived.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).into_iter().flatten();
            let traits = traits.filter(|path| !path.is_ident("Debug"));
            derived.meta = syn::parse_quote!(derive(#(#traits),*));
        }
        // In one crate, the compiler can inline without being told.
        attributes.retain(|attribute| !matches!(&attribute.meta, Meta::Path(path) if path.is_ident("inline")));
        attributes.retain(|attribute| !attribute.path().is_ident("cfg") || self.holds(&attribute.meta) != Some(true));
    }
}
