//! Gathers the settings of one run: reads each source, numbers the vertices, and learns the sizes that the types name.

use crate::data::{Data, Value};
use crate::formats::{Contents, Format};
use crate::graph::vertices;
use crate::select::{Selected, are_edges, ends, item, select};
use crate::writer::Writer;
use crate::{Problem, Result, problem, quoted};
use bitdp_dsl::outline::{Field, Holder, Kind, Size};

/// Where a setting comes from.
pub enum Source<'a> {
    /// An input's name and its text.
    Text(&'a str, &'a str),
    /// With no input's name, it is an object of inputs.
    File { input: Option<&'a str>, path: &'a str, format: Format, text: &'a str },
}

#[derive(Debug, Default, PartialEq)]
pub struct Filled {
    /// Each input that has a value, and its text.
    pub settings: Vec<(String, String)>,
    /// The variables whose values have names, and those names in order.
    pub names: Vec<(Holder, Vec<String>)>,
}

fn placed<T>(place: &str, result: Result<T>) -> Result<T> {
    result.map_err(|problem| Problem { place: place.into(), ..problem })
}

fn find<'a>(fields: &'a [Field], name: &str, line: usize) -> Result<&'a Field> {
    fields.iter().find(|field| field.name == name).map_or_else(
        || {
            let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
            problem(line, format!("the spec has no input {}; it has {}", quoted(name), names.join(", ")))
        },
        Ok,
    )
}

fn read<'a>(fields: &'a [Field], input: Option<&str>, contents: Contents) -> Result<Vec<(&'a Field, Selected)>> {
    match (input, contents) {
        (Some(name), contents) => find(fields, name, 0).and_then(|field| Ok(vec![(field, select(contents, field)?)])),
        (None, Contents::Data(Data { value: Value::Object(members), .. })) => {
            members.into_iter().map(|(name, data)| Ok((find(fields, &name, data.line)?, data.into()))).collect()
        }
        (None, _) => {
            problem(0, "only a JSON object holds inputs by name; name the one to read, as in --set NAME=@FILE")
        }
    }
}

/// The fields whose values are vertices, and their type.
fn vertex_fields(field: &Field) -> (Vec<&Field>, Option<&[Size; 2]>) {
    match item(&field.kind) {
        Some(edge @ Kind::Record(fields)) => (fields.iter().take(2).collect(), ends(edge)),
        Some(Kind::Integer(range)) => (vec![field], Some(range)),
        item => (vec![field], item.and_then(ends)),
    }
}

/// Gives the vertices their numbers. Where the file does not list them, they are the ends of its edges, unless those
/// are numbers and the type has room for another count of them.
fn number_vertices(writer: &mut Writer, field: &Field, selected: &Selected) -> Result<()> {
    let (holders, range) = vertex_fields(field);
    let own_ends = || {
        let ends = |edge: &'_ Data| match &edge.value {
            Value::Object(_) => {
                holders.iter().filter_map(|end| edge.get(&end.name)).map(|end| end.as_str().to_string()).collect()
            }
            _ => Vec::from_iter(edge.items().iter().take(2).map(|end| end.as_str().to_string())),
        };
        let ends: Vec<String> = selected.data.items().iter().flat_map(ends).filter(|end| !end.is_empty()).collect();
        vertices(ends.iter().map(String::as_str))
    };
    let Some(names) = selected.vertices.clone().or_else(|| are_edges(&field.kind).then(own_ends)) else {
        return Ok(());
    };
    if holders.iter().any(|holder| writer.has_names(holder)) && selected.vertices.is_none() {
        return Ok(());
    }
    let first = if let Some([Size::Constant(first), _]) = range { (*first).clamp(0, 1) } else { 0 };
    if let Some([_, last]) = range {
        let own = first + names.len() as i64 - 1;
        let numbers = names.iter().map(|name| name.parse().ok()).collect::<Option<Vec<i64>>>();
        match (numbers.as_deref().filter(|_| !selected.lists_vertices), writer.size(last), last) {
            (Some(numbers), Some(known), _) if known != own || numbers.iter().copied().eq(first..=own) => return Ok(()),
            // Records such as intervals have the type of edges too.
            (Some(&[least, .., most]), None, Size::Named(name, more))
                if selected.vertices.is_none() && most.abs_diff(least) >= names.len() as u64 =>
            {
                let anew = own.saturating_sub(*more);
                return problem(
                    selected.data.line,
                    format!(
                        "these numbers have gaps; --set {name}={anew} numbers them anew, as vertices, and a larger `{name}` keeps them"
                    ),
                );
            }
            _ => {}
        }
        // A list of edges does not show its lone vertices.
        if selected.lists_vertices && matches!(last, Size::Named(..)) || writer.size(last).is_none_or(|last| last < own)
        {
            writer.learn(last, own, 0, &format!("this graph has {} vertices", names.len()))?;
        }
    }
    holders.iter().for_each(|holder| writer.name_values(holder, first, &names));
    Ok(())
}

pub fn fill(fields: &[Field], sources: &[Source]) -> Result<Filled> {
    let (mut writer, mut files, mut texts) = (Writer::new(fields), Vec::new(), Vec::new());
    for source in sources {
        match *source {
            Source::Text(name, text) => texts.push((placed("--set", find(fields, name, 0))?, text)),
            Source::File { input, path, format, text } => {
                let selected = placed(path, format.parse(text).and_then(|contents| read(fields, input, contents)))?;
                files.extend(selected.into_iter().map(|(field, selected)| (path, field, selected)));
            }
        }
    }
    // What the flags give overrides an object of inputs.
    files.retain(|file| texts.iter().all(|text| text.0.name != file.1.name));
    let scalars = files.iter().map(|file| (file.1, file.2.data.as_str())).chain(texts.iter().copied());
    scalars.for_each(|(field, text)| writer.know(&field.name, text));
    // Lengths and labels come first, then the vertices, and last the values that may name those.
    for (path, field, selected) in &files {
        placed(path, writer.label(field, &selected.data, &selected.labels))?;
        if let (Some(count), Some(Kind::Integer([_, last @ Size::Named(..)]))) =
            (selected.variables, item(&field.kind).and_then(item))
        {
            placed(path, writer.learn(last, count as i64, 0, &format!("this formula has {count} variables")))?;
        }
    }
    files.sort_by_key(|file| !file.2.lists_vertices);
    files.iter().try_for_each(|(path, field, selected)| placed(path, number_vertices(&mut writer, field, selected)))?;
    for (path, field, selected) in &files {
        placed(path, writer.set(field, &selected.data))?;
    }
    // The input text is not translated, and nor are the records of a flag.
    for field in fields.iter().filter(|field| files.iter().all(|file| file.1.name != field.name)) {
        let is_record = matches!(item(&field.kind).unwrap_or(&field.kind), Kind::Record(_));
        if writer.is_renumbered(field) && (is_record || texts.iter().all(|text| text.0.name != field.name)) {
            let (name, value) = (&field.name, if is_record { "@FILE" } else { "VALUE" });
            let cause = format!(
                "its vertices get new numbers, and `{name}` holds vertices; give it as --set {name}={value}, with the file's own"
            );
            return placed(files.first().map_or("", |file| file.0), problem(0, cause));
        }
    }
    for (field, text) in texts {
        placed(&format!("--set {}", field.name), writer.set_text(field, text))?;
    }
    Ok(writer.finish())
}
