//! The files of `--set NAME=@FILE`.

use crate::failure::{Doing, Failure, Result, Status};
use crate::spec::Spec;
use bitdp_dsl::outline::{Field, Kind};
use bitdp_files::{Format, Source, fill};
use bitdp_runtime::solutions::NAMES_MARK;
use std::io::Read;
use std::path::Path;

/// Parsed, a file takes some tens of times its size.
const MOST_BYTES: u64 = 64 << 20;

pub struct DataFile {
    /// With none, it holds inputs by name.
    input: Option<String>,
    path: String,
    format: Format,
    text: String,
}

/// Whether a value is `@FILE`. A row of cells may start with `@` too, but has no extension.
pub fn path_in(value: &str) -> Option<&str> {
    let path = value.strip_prefix('@')?;
    let has_extension = Path::new(path).extension()?.to_str()?.starts_with(|first: char| first.is_ascii_alphabetic());
    (has_extension && !path.contains('\n')).then_some(path)
}

impl DataFile {
    pub fn read(input: Option<&str>, path: &str) -> Result<DataFile> {
        let format = Format::of(Path::new(path)).ok_or_else(|| {
            let known = Format::EXTENSIONS.map(|known| format!(".{}", known.0)).join(", ");
            Status::Usage.because(format!("{path}: a file is read by its extension, which is one of {known}"))
        })?;
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .doing(format_args!("read {path}"))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Status::Input.because(format!("{path} is larger than the limit of {} MiB", MOST_BYTES >> 20)));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            return Err(
                Status::Input.because(format!("{path} line {line}: this is not UTF-8; save the file in that encoding"))
            );
        }
        Ok(DataFile { input: input.map(String::from), path: path.into(), format, text: text.into() })
    }

    fn source(&self) -> Source<'_> {
        Source::File { input: self.input.as_deref(), path: &self.path, format: self.format, text: &self.text }
    }
}

/// The settings that some texts and files come to, with those that tell a kernel the files' names.
pub fn settings(fields: &[Field], texts: &[(String, String)], files: &[DataFile]) -> Result<Vec<(String, String)>> {
    let sources: Vec<Source> =
        texts.iter().map(|(name, text)| Source::Text(name, text)).chain(files.iter().map(DataFile::source)).collect();
    let filled = fill(fields, &sources).map_err(|problem| Status::Input.because(problem.to_string()))?;
    let names = filled.names.into_iter().map(|(holder, names)| {
        let lines: Vec<String> = names.iter().map(|name| name.replace('\n', " ")).collect();
        (format!("{NAMES_MARK}{}", holder.name), format!("{}\n{}", holder.first, lines.join("\n")))
    });
    Ok(filled.settings.into_iter().chain(names).collect())
}

/// The flags that read a file, if it is of a kind that some can.
fn flags(spec: &Spec, path: &Path) -> Option<String> {
    let (format, path) = (Format::of(path)?, path.to_str()?);
    let fields = bitdp_dsl::check(&spec.source).ok()?.outline();
    let lists = || {
        fields
            .iter()
            .filter(|field| matches!(field.kind, Kind::List(..) | Kind::Until(..)))
            .map(|field| Some(&*field.name))
    };
    let file = DataFile::read(None, path).ok();
    let fits = |&input: &Option<&str>| {
        file.as_ref()
            .is_some_and(|file| fill(&fields, &[Source::File { input, path, format, text: &file.text }]).is_ok())
    };
    let mut inputs: Vec<_> = if fits(&None) { vec![None] } else { lists().filter(fits).collect() };
    match format {
        // Plain text is more likely an input with a mistake, unless it has names.
        Format::Plain if !file.as_ref()?.text.contains(|letter: char| letter.is_ascii_alphabetic()) => return None,
        Format::Plain | Format::Numbered => {}
        _ => inputs.truncate(1),
    }
    inputs.extend(lists().next().filter(|_| inputs.is_empty() && format != Format::Plain));
    let flags =
        inputs.iter().map(|input| format!("--set {}@{path}", input.map(|name| format!("{name}=")).unwrap_or_default()));
    flags.reduce(|all, one| all + " " + &one)
}

/// Tells one who has given such a file as the input text how it is read.
pub fn advised<T>(spec: &Spec, input: Option<&Path>, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|Failure { status, message }| {
        let advice = match input.filter(|path| *path != Path::new("-")) {
            _ if status != Status::Input || !message.starts_with("input line") => None,
            Some(path) => {
                flags(spec, path).map(|flags| format!("This file is not in the spec's own form. Read it with {flags}"))
            }
            None => message
                .starts_with("input line 1, column 1:")
                .then_some(())
                .filter(|()| message.contains("which is not"))
                .map(|()| "If this is a spreadsheet, JSON, TSPLIB or a graph, read it with --set NAME=@FILE".into()),
        };
        status.because(advice.into_iter().fold(message, |message, advice| format!("{message}\n{advice}")))
    })
}
