use std::path::PathBuf;

use analysis::{Budget, Limits};

use crate::options::spec::{Topic, flag, refused, switch, value};
use crate::options::{Error, Options, Value};

#[derive(Default)]
pub struct Analysis {
    pub limits: Limits,
    pub verify: bool,
    pub return_after_analysis: bool,
    /// The HTML report, and its file if that was named.
    pub page: Option<Option<PathBuf>>,
    pub trace: Option<PathBuf>,
    pub build_output: Option<PathBuf>,
    has_call_tree: Option<bool>,
    call_tree_format: Option<CallTreeFormat>,
}

#[derive(Clone, Copy, Debug)]
pub enum CallTreeFormat {
    Text,
    Csv,
}

impl Analysis {
    /// Naming a format asks for the tree.
    pub fn call_tree(&self) -> Option<CallTreeFormat> {
        let is_wanted = self.has_call_tree.unwrap_or(self.call_tree_format.is_some());
        is_wanted.then(|| self.call_tree_format.unwrap_or(CallTreeFormat::Text))
    }
}

pub const TOPIC: Topic = Topic {
    title: "Analysis and reports",
    is_for_jars: false,
    specs: &[
        value(
            "--emit build-report[=FILE]",
            "Write an HTML report on the executable, by default to `OUTPUT-build-report.html`",
            emit,
        ),
        value("-H:BuildOutputJSONFile=FILE", "Write the build's statistics", |options, value| {
            value.path().map(|file| options.analysis.build_output = Some(file))
        }),
        value(
            "--trace FILE",
            "Write a timeline of the build, for Perfetto or `chrome://tracing`",
            |options, value| value.path().map(|file| options.analysis.trace = Some(file)),
        ),
        switch("-H:±PrintAnalysisCallTree", "Write the call tree into `reports/`", |options, is_on| {
            options.analysis.has_call_tree = Some(is_on)
        }),
        value("-H:PrintAnalysisCallTreeType=TXT|CSV", "Write it as text or as tables", |options, value| {
            let format = value.choice(&[("TXT", CallTreeFormat::Text), ("CSV", CallTreeFormat::Csv)]);
            format.map(|format| options.analysis.call_tree_format = Some(format))
        }),
        switch("-H:±ReturnAfterAnalysis", "Write no executable", |options, is_on| {
            options.analysis.return_after_analysis = is_on
        }),
        value(
            "-H:TypeFlowSaturationCutoff=COUNT",
            "The most classes that a flow lists. The default is 20",
            |options, value| value.number().map(|count| options.analysis.limits.saturation = count),
        ),
        switch(
            "-H:±InlineBeforeAnalysis",
            "Analyze small methods where they are called. This is the default",
            |options, is_on| {
                options.analysis.limits.tiny = if is_on { Limits::default().tiny } else { Budget::NONE }
            },
        ),
        switch("-H:±RapidTypeAnalysis", "A coarser analysis, for comparison", |options, is_on| {
            options.analysis.limits.rapid = is_on
        }),
        flag(
            "--verify-analysis",
            "Make the executable test, as it runs, what the analysis has concluded",
            |options| options.analysis.verify = true,
        ),
        refused(
            "-H:±PrintImageObjectTree",
            "`--emit build-report` shows what keeps each object in the image",
        ),
    ],
};

fn emit(options: &mut Options, value: &Value) -> Result<(), Error> {
    let text = value.text()?;
    options.analysis.page = Some(match text.split_once('=') {
        None if text == "build-report" => None,
        Some(("build-report", file)) if !file.is_empty() => Some(file.into()),
        _ => return Err(value.invalid("the choices are build-report and build-report=FILE")),
    });
    Ok(())
}
