//! Rust names for a spec's names. Each is the spec's own where it can be, and no two variables share one.

use crate::ir::{Declared, Role, Spec, Type, VarId};
use proc_macro2::{Ident, Span};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// Rust has no raw form of these.
const NEVER_RAW: [&str; 5] = ["self", "Self", "super", "crate", "_"];
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";
/// What a pattern would not bind, and the variables of generated code that are in scope around a spec's expressions.
const TAKEN_VARIABLES: &str = "None Some Ok Err At Mask Count EMPTY START MOVE ACCEPT input options run reader settings \
    layout parts is_valid state key moves target model step_count so_far element task rules setup counters moved \
    solve query values lifted open cubes lanes own indices entries reduction filler traced tabled passing reasons";
const TAKEN_TYPES: &str =
    "Input Output Tables At Mask Count Vec Option Result String None Some Ok Err Self Default From Clone";

/// A name that is part of the generated API: the spec's own, raw if it is a keyword.
pub(crate) fn module_name(name: &str) -> String {
    match () {
        () if NEVER_RAW.contains(&name) => format!("{name}_"),
        () if KEYWORDS.split(' ').any(|keyword| keyword == name) => format!("r#{name}"),
        () => name.into(),
    }
}

fn ident(name: &str) -> Ident {
    name.strip_prefix("r#")
        .map_or_else(|| Ident::new(name, Span::call_site()), |raw| Ident::new_raw(raw, Span::call_site()))
}

/// The names in use in one namespace, each with the last number that was tried after it.
struct Pool(BTreeMap<String, usize>);

impl Pool {
    fn new(taken: &[&str]) -> Pool {
        Pool(taken.iter().flat_map(|words| words.split(' ')).map(|word| (word.into(), 1)).collect())
    }

    fn claim(&mut self, name: &str, separator: &str) -> Ident {
        let mut candidate = name.to_string();
        while self.0.contains_key(&candidate) {
            let number = self.0.entry(name.into()).or_insert(1);
            *number += 1;
            candidate = format!("{name}{separator}{number}");
        }
        self.0.insert(candidate.clone(), 1);
        ident(&candidate)
    }
}

pub(super) struct Names {
    /// Local variables get their names as they are written, so the ones that analyses drop use none up.
    vars: RefCell<(Pool, BTreeMap<VarId, Ident>)>,
    pub fields: BTreeMap<VarId, Ident>,
    /// The field of `Input` that has the cases.
    pub cases: Ident,
    pub records: Vec<Ident>,
    pub functions: Vec<Ident>,
    /// For each integer function that reads choices, the one that gives it as the terms of a sum.
    pub terms: BTreeMap<usize, Ident>,
    pub tables: Vec<Ident>,
    /// For each table, the group that it leads, and the function that fills it.
    pub groups: Vec<[Ident; 2]>,
}

/// The name of a struct's field. One that Rust makes us change stays clear of the others.
pub(super) fn field_name(written: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let mut name = module_name(written);
    while name != written && is_taken(&name) {
        name.push('_');
    }
    ident(&name)
}

fn fields<'a>(declared: impl Iterator<Item = &'a Declared> + Clone, spec: &Spec) -> Vec<(VarId, Ident)> {
    let own: BTreeSet<&str> = declared.clone().map(|field| spec.var(field.var).name.as_str()).collect();
    declared.map(|field| (field.var, field_name(&spec.var(field.var).name, |name| own.contains(name)))).collect()
}

fn upper_camel(name: &str) -> String {
    let words: String =
        name.split('_').filter(|word| !word.is_empty()).map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    if words.starts_with(char::is_alphabetic) { words } else { format!("Record{words}") }
}

impl Names {
    pub fn new(spec: &Spec) -> Names {
        let (mut pool, mut types) = (
            Pool::new(&[&NEVER_RAW.join(" "), KEYWORDS, TAKEN_VARIABLES]),
            Pool::new(&[TAKEN_TYPES, if spec.has_cases() { "Case CaseOutput" } else { "" }]),
        );
        let wide = (0..).map(VarId).zip(&spec.vars).filter(|(_, variable)| variable.role != Role::Local);
        let vars = wide.map(|(var, variable)| (var, pool.claim(&variable.name, "_"))).collect();
        let functions = spec.functions.iter().map(|function| pool.claim(&function.name, "_")).collect();
        let sums = spec
            .choice_readers
            .keys()
            .map(|&number| (number, &spec.functions[number]))
            .filter(|own| matches!(own.1.body.ty, Type::Int));
        let terms = sums.map(|(number, own)| (number, pool.claim(&format!("{}_terms", own.name), "_"))).collect();
        let tables = spec.tables.iter().map(|table| pool.claim(&table.name, "_")).collect();
        let groups = spec
            .tables
            .iter()
            .map(|table| ["group", "fill"].map(|role| pool.claim(&format!("{}_{role}", table.name), "_")))
            .collect();
        let inputs: Vec<&Declared> = spec.inputs().collect();
        let inner = spec.records.iter().flat_map(|record| fields(record.fields.iter(), spec));
        let mut cases = String::from("cases");
        while inputs.iter().any(|input| spec.var(input.var).name == cases) {
            cases.push('_');
        }
        Names {
            cases: ident(&cases),
            vars: RefCell::new((pool, vars)),
            fields: fields(inputs.into_iter(), spec).into_iter().chain(inner).collect(),
            records: spec.records.iter().map(|record| types.claim(&upper_camel(&record.name), "")).collect(),
            functions,
            terms,
            tables,
            groups,
        }
    }

    /// A name for a variable of the generated code.
    pub fn fresh(&self, name: &str) -> Ident {
        self.vars.borrow_mut().0.claim(name, "")
    }

    pub fn var(&self, var: VarId, spec: &Spec) -> Ident {
        let (pool, vars) = &mut *self.vars.borrow_mut();
        vars.entry(var).or_insert_with(|| pool.claim(&spec.var(var).name, "_")).clone()
    }
}
