//! Finds what a path leads to, through modules and imports. The runtime has globs only of `std`.

use super::mentions::Mentions;
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// A module's number, and an item's place in it.
pub type Place = (usize, usize);

/// One leaf of a `use`.
#[derive(Clone)]
pub struct Import {
    pub path: Vec<String>,
    /// `None` for a glob.
    pub name: Option<String>,
}

#[derive(Default)]
pub struct Module<'a> {
    parent: usize,
    /// The `cfg`s of the module and of those around it.
    pub attributes: Vec<syn::Attribute>,
    pub items: &'a [Item],
    /// Those inside functions too, if they are of our own items.
    pub imports: Vec<Import>,
    children: Vec<(String, usize)>,
    names: Vec<Vec<String>>,
}

/// The root is the first.
pub struct Scopes<'a>(pub Vec<Module<'a>>);

/// What a name may stand for. It can be both a module and a function.
#[derive(Default)]
pub struct Found {
    pub module: Option<usize>,
    /// Each with its own name, which an import may have changed.
    pub items: Vec<(Place, String)>,
    /// The path of a variant, or of something in `std`, and the module that imports it.
    pub imported: Option<(usize, Vec<String>)>,
}

pub fn imports(tree: &UseTree, before: &[String]) -> Vec<Import> {
    let to = |name: &syn::Ident| {
        if name == "self" && !before.is_empty() { before.to_vec() } else { [before, &[name.to_string()]].concat() }
    };
    match tree {
        UseTree::Path(path) => imports(&path.tree, &to(&path.ident)),
        UseTree::Name(leaf) => vec![Import { name: to(&leaf.ident).pop(), path: to(&leaf.ident) }],
        UseTree::Rename(leaf) => vec![Import { name: Some(leaf.rename.to_string()), path: to(&leaf.ident) }],
        UseTree::Glob(_) => vec![Import { name: None, path: before.to_vec() }],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, before)).collect(),
    }
}

pub fn is_from_crate(import: &syn::ItemUse) -> bool {
    matches!(&import.tree, UseTree::Path(path) if path.ident == "crate" || path.ident == "super")
}

/// What an item defines. A macro's call may define any name that it is given.
pub fn names(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        Item::Macro(call) => return Mentions::of(call.mac.tokens.clone()).paths.concat(),
        _ => return Vec::new(),
    };
    if name == "_" { Vec::new() } else { vec![name.to_string()] }
}

impl Visit<'_> for Module<'_> {
    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        match statement {
            syn::Stmt::Item(Item::Use(import)) if is_from_crate(import) => {
                self.imports.extend(imports(&import.tree, &[]))
            }
            _ => visit::visit_stmt(self, statement),
        }
    }
}

impl<'a> Scopes<'a> {
    pub fn of(file: &'a syn::File) -> Self {
        let mut scopes = Scopes(Vec::new());
        scopes.add(Module { items: &file.items, ..Module::default() });
        scopes
    }

    fn add(&mut self, module: Module<'a>) -> usize {
        let (number, items) = (self.0.len(), module.items);
        self.0.push(Module { names: items.iter().map(names).collect(), ..module });
        for item in items {
            match item {
                Item::Use(import) => self.0[number].imports.extend(imports(&import.tree, &[])),
                Item::Mod(syn::ItemMod { attrs, ident, content: Some((_, items)), .. }) => {
                    let conditions = attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
                    let attributes = self.0[number].attributes.iter().chain(conditions).cloned().collect();
                    let child = self.add(Module { parent: number, attributes, items, ..Module::default() });
                    self.0[number].children.push((ident.to_string(), child));
                }
                _ => self.0[number].visit_item(item),
            }
        }
        number
    }

    pub fn item(&self, (module, number): Place) -> &'a Item {
        &self.0[module].items[number]
    }

    /// Follows a path for as long as it names modules. Gives what the next name is, and that name's place in the path.
    pub fn find(&self, from: usize, path: &[String]) -> (Found, usize) {
        self.walk(from, path, &mut Vec::new())
    }

    fn walk(&self, mut module: usize, path: &[String], open: &mut Vec<(usize, String)>) -> (Found, usize) {
        for (place, name) in path.iter().enumerate() {
            let (mut found, is_last) =
                (Found { module: self.near(module, name), ..Found::default() }, place + 1 == path.len());
            if is_last || found.module.is_none() {
                self.look_up(module, name, open, &mut found);
            }
            match found.module {
                Some(inner) if !is_last => module = inner,
                _ => return (found, place),
            }
        }
        (Found::default(), 0)
    }

    /// The module that a name means with no help from imports.
    fn near(&self, module: usize, name: &str) -> Option<usize> {
        match name {
            "crate" => Some(0),
            "self" => Some(module),
            "super" => Some(self.0[module].parent),
            _ => self.0[module].children.iter().find(|child| child.0 == name).map(|child| child.1),
        }
    }

    /// `open` are the look-ups under way, since imports can lead in a circle.
    fn look_up(&self, number: usize, name: &str, open: &mut Vec<(usize, String)>, found: &mut Found) {
        let (module, this) = (&self.0[number], (number, name.to_string()));
        let defines = |place: &usize| module.names[*place].iter().any(|own| own == name);
        found.items.extend((0..module.items.len()).filter(defines).map(|place| ((number, place), name.into())));
        found.module = found.module.or(self.near(number, name));
        if open.contains(&this) {
            return;
        }
        open.push(this);
        let named: Vec<_> = module.imports.iter().filter(|import| import.name.as_deref() == Some(name)).collect();
        for import in &named {
            let (target, place) = self.walk(number, &import.path, open);
            if place + 1 < import.path.len() {
                found.imported = Some((number, import.path.clone()));
            } else {
                (found.module, found.imported) = (found.module.or(target.module), target.imported);
                found.items.extend(target.items);
            }
        }
        open.pop();
    }
}

pub fn is_item_macro(item: &Item) -> bool {
    matches!(item, Item::Macro(syn::ItemMacro { ident: None, .. }))
}
