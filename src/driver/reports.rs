//! Which reports the options ask for, and where they go.

use std::fs;
use std::path::{Path, PathBuf};

use analysis::Mode;
use report::{Kind, Table};

use super::Error;
use super::output::Output;
use crate::companions;
use crate::options::Options;
use crate::options::analysis::{Analysis, CallTreeFormat};

/// The build's files other than the executable.
#[derive(Default)]
pub struct Files {
    pub reports: Vec<(Kind, Output)>,
    pub companions: Vec<(companions::Kind, Output)>,
}

impl Files {
    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.companions.iter().map(|(_, file)| file).chain(self.reports.iter().map(|(_, file)| file))
    }

    pub fn into_outputs(self) -> impl Iterator<Item = Output> {
        self.companions
            .into_iter()
            .map(|(_, file)| file)
            .chain(self.reports.into_iter().map(|(_, file)| file))
    }
}

/// Checks every destination, so that no build is wasted on a report that cannot be written.
pub fn prepare(
    options: &Options,
    mode: Mode,
    executable: &Path,
    inputs: &[&PathBuf],
) -> Result<Files, Error> {
    let settings = &options.analysis;
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    let folder = executable.with_file_name("reports");
    let mut wanted = match settings.call_tree() {
        None => Vec::new(),
        Some(CallTreeFormat::Text) => vec![(Kind::CallTree, folder.join(format!("call_tree_{name}.txt")))],
        Some(CallTreeFormat::Csv) => {
            Table::ALL.map(|table| (Kind::CallTable(table), folder.join(table.file_name()))).into()
        }
    };
    if let Some(file) = &settings.page {
        let beside = || executable.with_file_name(format!("{name}-build-report.html"));
        wanted.push((Kind::Page, file.clone().unwrap_or_else(beside)));
    }
    // These come last, so that their time and memory include the others'.
    wanted.extend(settings.build_output.clone().map(|file| (Kind::BuildOutput, file)));
    wanted.extend(settings.trace.clone().map(|file| (Kind::Trace, file)));

    wanted.iter().find_map(|&(kind, _)| conflict(kind, mode, settings)).map_or(Ok(()), Err)?;
    if settings.call_tree().is_some() {
        fs::create_dir_all(&folder).map_err(|cause| refusal(folder, cause.to_string()))?;
    }
    let mut taken = vec![place(executable)];
    let mut prepare = |path: PathBuf| {
        if taken.contains(&place(&path)) {
            return Err(refusal(path, "the build writes another of its files there".into()));
        }
        taken.push(place(&path));
        match Output::prepare(path, inputs.iter().copied()) {
            Err(Error::Output { path, cause }) => Err(refusal(path, cause)),
            output => output,
        }
    };
    let mut files = Files::default();
    for (kind, path) in wanted {
        files.reports.push((kind, prepare(path)?));
    }
    // They go with an executable.
    if !matches!(mode, Mode::Explain | Mode::Audit) && !settings.return_after_analysis {
        for (kind, path) in companions::wanted(options, executable) {
            files.companions.push((kind, prepare(path)?));
        }
    }
    Ok(files)
}

fn conflict(kind: Kind, mode: Mode, settings: &Analysis) -> Option<Error> {
    Some(Error::ReportConflict(match mode {
        Mode::Explain => "why and flows write no files",
        Mode::Audit if kind != Kind::Trace => "an audit has only its own report, and a trace",
        Mode::Verify if kind.needs_insight() => "--verify-analysis keeps no call graph",
        _ if kind.needs_image() && settings.return_after_analysis => {
            "they describe an executable, and -H:+ReturnAfterAnalysis makes none"
        }
        _ => return None,
    }))
}

/// The same for all the spellings of a file that may not exist yet.
fn place(file: &Path) -> PathBuf {
    let folder = file.with_file_name(".");
    fs::canonicalize(&folder).unwrap_or(folder).join(file.file_name().unwrap_or_default())
}

fn refusal(path: PathBuf, cause: String) -> Error {
    Error::Report { path, cause }
}
