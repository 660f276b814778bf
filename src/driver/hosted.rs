//! The `-H:` options, which keep the names that `native-image` gives them.

use std::path::PathBuf;

use analysis::{Budget, Limits};

pub const HELP: &str = "One of these; a + may be a -, and the last setting wins:
-H:BuildOutputJSONFile=FILE        write the build's statistics
-H:+PrintAnalysisCallTree          write the call tree into reports/
-H:PrintAnalysisCallTreeType=CSV   as tables, instead of TXT
-H:+ReturnAfterAnalysis            write no executable
-H:TypeFlowSaturationCutoff=COUNT  the most classes that a flow lists [default: 20]
-H:-InlineBeforeAnalysis           analyze small methods where they are declared
-H:+RapidTypeAnalysis              a coarser analysis, for comparison";

#[derive(Clone, Debug)]
pub enum Hosted {
    BuildOutput(PathBuf),
    CallTree(bool),
    CallTreeFormat(CallTreeFormat),
    ReturnAfterAnalysis(bool),
    Saturation(usize),
    InlineBeforeAnalysis(bool),
    RapidTypeAnalysis(bool),
    /// Nothing here is locked, so the option changes nothing.
    Unlock,
}

#[derive(Clone, Copy, Debug)]
pub enum CallTreeFormat {
    Text,
    Csv,
}

/// What the options add up to.
#[derive(Default)]
pub struct Settings {
    pub build_output: Option<PathBuf>,
    pub call_tree: Option<CallTreeFormat>,
    pub return_after_analysis: bool,
    pub limits: Limits,
}

/// `text` is what follows `-H`.
pub fn parse(text: &str) -> Result<Hosted, &'static str> {
    const UNKNOWN: &str = "there is no such option; --help lists those that there are";
    let text = text.strip_prefix(':').ok_or(UNKNOWN)?;
    if let Some(name) = text.strip_prefix(['+', '-']) {
        let is_on = text.starts_with('+');
        return match name {
            "PrintAnalysisCallTree" => Ok(Hosted::CallTree(is_on)),
            "ReturnAfterAnalysis" => Ok(Hosted::ReturnAfterAnalysis(is_on)),
            "InlineBeforeAnalysis" => Ok(Hosted::InlineBeforeAnalysis(is_on)),
            "RapidTypeAnalysis" => Ok(Hosted::RapidTypeAnalysis(is_on)),
            "UnlockExperimentalVMOptions" => Ok(Hosted::Unlock),
            _ => Err(UNKNOWN),
        };
    }
    match text.split_once('=').unwrap_or((text, "")) {
        ("BuildOutputJSONFile", "") => Err("name the file to write, after a ="),
        ("BuildOutputJSONFile", file) => Ok(Hosted::BuildOutput(file.into())),
        ("PrintAnalysisCallTreeType", format) => match format.to_ascii_uppercase().as_str() {
            "TXT" => Ok(Hosted::CallTreeFormat(CallTreeFormat::Text)),
            "CSV" => Ok(Hosted::CallTreeFormat(CallTreeFormat::Csv)),
            _ => Err("the types are TXT and CSV"),
        },
        ("TypeFlowSaturationCutoff", count) => {
            count.parse().map(Hosted::Saturation).map_err(|_| "give a whole number, 0 or more")
        }
        _ => Err(UNKNOWN),
    }
}

impl Settings {
    pub fn of(options: &[Hosted]) -> Settings {
        let mut settings = Settings::default();
        let (mut has_call_tree, mut format) = (None, None);
        for option in options {
            match *option {
                Hosted::BuildOutput(ref file) => settings.build_output = Some(file.clone()),
                Hosted::CallTree(is_on) => has_call_tree = Some(is_on),
                Hosted::CallTreeFormat(chosen) => format = Some(chosen),
                Hosted::ReturnAfterAnalysis(is_on) => settings.return_after_analysis = is_on,
                Hosted::Saturation(count) => settings.limits.saturation = count,
                Hosted::InlineBeforeAnalysis(true) => settings.limits.tiny = Limits::default().tiny,
                Hosted::InlineBeforeAnalysis(false) => settings.limits.tiny = Budget::NONE,
                Hosted::RapidTypeAnalysis(is_on) => settings.limits.rapid = is_on,
                Hosted::Unlock => {}
            }
        }
        // Naming a format asks for the tree.
        let has_call_tree = has_call_tree.unwrap_or(format.is_some());
        settings.call_tree = has_call_tree.then(|| format.unwrap_or(CallTreeFormat::Text));
        settings
    }
}
