//! `bitdp combine`: an exact count from its residue files.

use crate::failure::{Doing, Result, Status};
use crate::input::Input;
use crate::residues::{self, Residues};
use crate::settings::Settings;
use crate::spec::Spec;
use crate::terminal;
use bitdp_runtime::{Basis, Count, big_residue};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from `bitdp run --modulus P --output FILE` for each modulus that `bitdp moduli` lists, or a folder of
    /// such files, named *.residue
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take only the files of this spec and input, with the --set and --by that they were made with
    #[arg(long, num_args = 1..=2, value_names = ["SPEC", "INPUT"], action = clap::ArgAction::Set)]
    of: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// The part that the count of --of is split by
    #[arg(long, value_name = "PART")]
    by: Option<String>,
}

/// The residue files of a folder, or else the path itself.
fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.doing(format_args!("read {}", path.display()))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "residue"));
    files.sort();
    if files.is_empty() {
        return Err(Status::Input.because(format!("{} has no file named *.residue", path.display())));
    }
    Ok(files)
}

/// The files of one count, in the order of its moduli, or else everything that is wrong.
fn gather(paths: &[PathBuf], wanted: Option<&str>) -> std::result::Result<Vec<Residues>, Vec<String>> {
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for path in paths {
        match Residues::read(path) {
            Ok(residues) if wanted.is_some_and(|wanted| wanted != residues.problem) => {}
            Ok(residues) => files.push((path.as_path(), residues)),
            Err(fault) => faults.push(format!("{} {fault}", path.display())),
        }
    }
    // The problem is that of most files, so that the odd one out is the one that is named.
    let company = |own: &Residues| files.iter().filter(|(_, other)| other.problem == own.problem).count();
    let Some((usual, residues)) = files.iter().min_by_key(|(_, own)| Reverse(company(own))) else {
        faults
            .extend(wanted.map(|_| "no file is from this problem: the spec, the input, --set or --by differs".into()));
        return Err(faults);
    };
    let (usual, problem, moduli) = (usual.display().to_string(), residues.problem.clone(), residues.moduli.clone());
    let mut found = BTreeMap::<i64, (&Path, Residues)>::new();
    for (path, own) in files {
        let fault = match found.get(&own.modulus) {
            _ if own.problem != problem => {
                format!("is from another problem than {usual}: the spec, the input, --set or --by differs")
            }
            _ if own.moduli != moduli => {
                format!("lists other moduli than {usual}; delete them, and make all with one version of bitdp")
            }
            Some((twin, other)) if other.rows != own.rows => {
                format!("has the modulus of {}, but other residues", twin.display())
            }
            _ => {
                found.insert(own.modulus, (path, own));
                continue;
            }
        };
        faults.push(format!("{} {fault}", path.display()));
    }
    let missing = (1..).zip(&moduli).filter(|(_, p)| !found.contains_key(p));
    faults.extend(
        missing.map(|(number, p)| format!("the file for modulus {p}, number {number} of {}, is missing", moduli.len())),
    );
    if faults.is_empty() { Ok(moduli.iter().filter_map(|p| Some(found.remove(p)?.1)).collect()) } else { Err(faults) }
}

impl Arguments {
    /// The hash of the problem that `--of` names.
    fn problem(&self) -> Result<Option<String>> {
        let Some(spec) = self.of.first() else {
            let is_idle = !self.settings.is_empty() || self.by.is_some();
            return if is_idle { Err(Status::Usage.because("--set and --by need --of here")) } else { Ok(None) };
        };
        let (spec, row) = (Spec::read(spec)?, self.settings.only_row("residues belong to one count")?);
        let settings = self.settings.resolve(&spec, spec.check()?.input_names())?;
        let (input, row) =
            (Input::open(self.of.get(1).map(PathBuf::as_path), &settings.unset()?)?, settings.filled(&row)?);
        residues::problem(&spec, &row, &input, self.by.as_deref()).map(Some)
    }

    pub fn run(&self) -> Result {
        let paths = self.files.iter().map(|path| files_at(path)).collect::<Result<Vec<_>>>()?.concat();
        let files = gather(&paths, self.problem()?.as_deref())
            .map_err(|faults| Status::Input.because(faults.join("\nerror: ")))?;
        let tables: Vec<BTreeMap<&str, i64>> = files
            .iter()
            .map(|file| file.rows.iter().map(|(value, residue)| (value.as_str(), *residue)).collect())
            .collect();
        // A file leaves out the values whose residue is 0, so the fullest gives the order.
        let mut fullest: Vec<&Residues> = files.iter().collect();
        fullest.sort_by_key(|file| Reverse(file.rows.len()));
        let mut seen = BTreeSet::new();
        let values =
            fullest.iter().flat_map(|file| &file.rows).map(|row| row.0.as_str()).filter(|&value| seen.insert(value));
        let (spare, moduli) = (files.len() - 1, &files[0].moduli);
        let (basis, mut text) = (Basis::new(&moduli[..spare]), String::new());
        for value in values {
            let residue = |table: &BTreeMap<&str, i64>| table.get(value).copied().unwrap_or(0);
            let count: Count = basis.combine(tables.iter().map(residue));
            if big_residue(&count, moduli[spare]) != residue(&tables[spare]) {
                let cause = "the residues disagree with the spare one, so one of the runs went wrong: delete the files, and run again";
                return Err(Status::Differ.because(cause));
            }
            text += format!("{value} {count}\n").trim_start();
        }
        terminal::print(text)
    }
}
