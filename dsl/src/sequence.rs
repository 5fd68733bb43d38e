//! Whether an input does nothing but say how many steps there are, so that one run has the answers for a range of it.

use crate::ir::{Expr, Goal, Item, Op, Shape, Spec, Type, VarId};
use crate::{Program, on_deep_stack};

/// What depends on the input: variables, functions and tables.
struct Readers {
    vars: Vec<VarId>,
    functions: Vec<usize>,
    tables: Vec<usize>,
}

impl Readers {
    fn are_in(&self, expr: &Expr) -> bool {
        let reads = |inner: &Expr| match inner.op {
            Op::Call(function) if self.functions.contains(&function) => true,
            Op::Entry(table) if self.tables.contains(&table) => true,
            Op::Var(var) if self.vars.contains(&var) => true,
            _ => {
                inner.ty.contains(&|ty| matches!(ty, Type::Mask(Some(size)) | Type::Residue(size) if self.are_in(size)))
            }
        };
        expr.find(&reads).is_some()
    }

    fn are_in_shape(&self, shape: &Shape, spec: &Spec) -> bool {
        match shape {
            Shape::List(item, _) if self.are_in_shape(item, spec) => true,
            Shape::Record(record) => spec.records[*record].fields.iter().any(|own| self.are_in_shape(&own.shape, spec)),
            _ => shape.exprs().into_iter().any(|expr| self.are_in(expr)),
        }
    }
}

fn first_term(spec: &Spec, name: &str) -> Result<Option<i64>, String> {
    let input = spec.inputs().find(|input| spec.var(input.var).name == name).ok_or("the spec has no such input")?;
    let (paths, steps) =
        spec.paths().and_then(|paths| Some((paths, paths.steps.as_ref()?))).ok_or("the spec has no `steps`")?;
    let mut readers = Readers { vars: vec![input.var], functions: Vec::new(), tables: Vec::new() };
    let defines = |own: &crate::ir::Definition, readers: &Readers| {
        readers.are_in(&own.body) || own.parameters.iter().any(|own| readers.are_in_shape(&own.shape, spec))
    };
    for item in &spec.items {
        match item {
            Item::Input(other) if readers.are_in_shape(&other.shape, spec) => {
                return Err(format!("the type of `{}` reads it", spec.var(other.var).name));
            }
            Item::Cases(_) => return Err("the input has cases".into()),
            Item::Let(var) if spec.var(*var).definition.as_ref().is_none_or(|own| readers.are_in(own)) => {
                readers.vars.push(*var)
            }
            Item::Function(own) if defines(&spec.functions[*own], &readers) => readers.functions.push(*own),
            Item::Tables(group) if group.iter().any(|&own| defines(&spec.tables[own], &readers)) => {
                readers.tables.extend(group)
            }
            _ => {}
        }
    }
    let modulus = if let Goal::CountMod(modulus) = &paths.goal { Some(modulus) } else { None };
    let reading = [
        ("the type of a `state`", paths.parts.iter().any(|part| readers.are_in_shape(&part.shape, spec))),
        ("a `valid`", paths.valid.iter().any(|own| readers.are_in(own))),
        ("the start", paths.starts.iter().flat_map(|one| one.exprs()).any(|own| readers.are_in(own))),
        ("a `transition`", paths.transitions.iter().flat_map(|one| one.exprs()).any(|own| readers.are_in(own))),
        ("`accept`", readers.are_in(&paths.accept) || readers.are_in(&paths.accept_weight)),
        ("the modulus", modulus.is_some_and(|own| readers.are_in(own))),
    ];
    if let Some((place, _)) = reading.iter().find(|own| own.1) {
        return Err(format!("{place} reads it too, so each term is of another problem"));
    }
    let steps = if steps.op == Op::Convert { &steps.args[0] } else { steps };
    let offset =
        spec.difference(steps, &spec.read(input.var, steps.span)).ok_or("`steps` is not that input plus a constant")?;
    let least = input
        .shape
        .exprs()
        .first()
        .map_or(Some(i64::MIN), |low| spec.constant(if low.op == Op::Convert { &low.args[0] } else { low }));
    Ok(least.map(|least| least.max(offset.saturating_neg())))
}

impl Program {
    /// If the input of this name is only the number of steps, plus a constant: its least value, where that is a constant.
    /// Otherwise, what else it does.
    pub fn first_term(&self, name: &str) -> Result<Option<i64>, String> {
        on_deep_stack(|| first_term(&self.spec, name))
    }
}
