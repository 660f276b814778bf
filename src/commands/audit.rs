//! `audit`: its options, its baseline and its outputs.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, iter};

use audit::{Baseline, BaselineError, Checklist, Rule, Scope, formats};

use super::{Command, Request, print};
use crate::driver::{self, Error, Output};
use crate::explain::{self, Audit, Question};
use crate::options::spec::own;
use crate::options::{self, Options, Value};
use crate::progress::tell;

pub const COMMAND: Command = Command {
    name: "audit",
    operands: &[],
    help: "Find shared mutable state, leaked resources and objects that are collected too early. The exit code is 1 \
           if there are findings that the baseline lacks",
    options: &[
        own(
            "--entry CLASS#METHOD",
            "Start here instead of at `main`. `CLASS#*` is all its public methods. Repeatable",
        ),
        own("--identity-of CLASS", "Find what depends on the identity of its instances. Repeatable"),
        own("--package NAMES", "Report only on these packages and classes"),
        own("--exclude-package NAMES", "Do not report on these"),
        own("--rule NAMES", "Apply only these rules"),
        own("--format text|json|sarif", "The default is `text`"),
        own("--baseline FILE", "The findings that have been accepted, with their justifications"),
        own("--update-baseline", "Add the new findings to that file, and remove its stale entries"),
    ],
    takes_build_options: true,
    run,
};

fn run(Request { mut options, .. }: Request) -> Result<ExitCode, Error> {
    let text: fn(&Checklist) -> String = |checklist| explain::join_lines(&formats::lines(checklist));
    let choices = [("text", text), ("json", formats::json), ("sarif", formats::sarif)];
    let format = options.own("--format").map_or(Ok(text), |it| it.choice(&choices))?;
    let mut file = BaselineFile::of(&options)?;
    // No code is generated, and `-O0` would move the positions of operations to their statements.
    options.code.level = optimize::Level::Full;
    let page = options.analysis.page.take();
    let named_page = page.clone().flatten().map(prepare).transpose()?;
    let audit = Audit { entries: entries(&options)?, scope: scope(&options)?, outcome: Default::default() };
    if let Some((class, _)) = audit.entries.first().and_then(|entry| entry.split_once('#')) {
        // A library needs no main class.
        options.input.main_class = Some(class.into());
    }

    let question = Question::Audit(Box::new(audit));
    driver::run(options, Some(&question))?;
    let Question::Audit(audit) = question else { unreachable!("it was made above") };
    let outcome = audit.outcome.into_inner().expect("the driver has succeeded");
    let checklist = Checklist::new(outcome.findings, &mut file.baseline, &outcome.scope);
    if page.is_some() {
        let name = outcome.program.file_name().unwrap_or_default().to_string_lossy();
        let beside = || prepare(outcome.program.with_file_name(format!("{name}-build-report.html")));
        write(named_page.map_or_else(beside, Ok)?, &report::findings_page(&name, &checklist))?;
    }
    let is_accepted = checklist.new.is_empty() || file.update.is_some();
    if let Some(update) = file.update {
        write(update, &file.baseline.to_string())?;
    }
    print(&format(&checklist))?;
    Ok(if is_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn entries(options: &Options) -> Result<Vec<String>, options::Error> {
    let entry = |value: &Value| match value.text()? {
        text if text
            .split_once('#')
            .is_some_and(|(class, method)| !class.is_empty() && !method.is_empty()) =>
        {
            Ok(text.into())
        }
        _ => Err(value.refusal("it names no method of a class", "write --entry 'com.example.Library#run'")),
    };
    options.all_own("--entry").map(entry).collect()
}

fn scope(options: &Options) -> Result<Scope, options::Error> {
    let names = |option| {
        let lists = options.all_own(option).map(Value::list).collect::<Result<Vec<_>, _>>()?;
        Ok(Vec::from_iter(
            lists.concat().iter().map(|name| name.trim_end_matches(['.', '*']).replace('/', ".")),
        ))
    };
    let mut rules = Vec::new();
    for value in options.all_own("--rule") {
        for name in value.list()? {
            let mut word = value.clone();
            word.words = vec![name.into()];
            rules.push(word.choice(&Rule::ALL.map(|rule| (rule.name(), rule)))?);
        }
    }
    Ok(Scope {
        rules,
        packages: names("--package")?,
        excluded_packages: names("--exclude-package")?,
        identity_of: names("--identity-of")?,
    })
}

#[derive(Default)]
struct BaselineFile {
    baseline: Baseline,
    update: Option<Output>,
}

impl BaselineFile {
    fn of(options: &Options) -> Result<BaselineFile, Error> {
        let (value, update) = match (options.own("--baseline"), options.own("--update-baseline")) {
            (Some(value), update) => (value, update),
            (None, Some(update)) => {
                return Err(update.refusal("no baseline is named", "add --baseline FILE").into());
            }
            (None, None) => return Ok(BaselineFile::default()),
        };
        let path = value.path()?;
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound && update.is_some() => Vec::new(),
            read => read.map_err(|cause| {
                value.refusal(cause.to_string(), "check its name, or create it with --update-baseline")
            })?,
        };
        let faulty = |fault: BaselineError| value.refusal(fault.to_string(), fault.fix());
        let baseline = Baseline::parse(&bytes).map_err(faulty)?;
        let update = update.map(|_| {
            baseline.check_rewritable().map_err(faulty)?;
            // Through a link, to the file itself.
            prepare(fs::canonicalize(&path).unwrap_or(path))
        });
        Ok(BaselineFile { update: update.transpose()?, baseline })
    }
}

fn prepare(path: PathBuf) -> Result<Output, Error> {
    Output::prepare(path, iter::empty()).map_err(|error| match error {
        Error::Output { path, cause } => Error::Report { path, cause },
        other => other,
    })
}

fn write(output: Output, text: &str) -> Result<(), Error> {
    let keep_mode = |draft: &Path| {
        fs::metadata(output.path()).map_or(Ok(()), |old| fs::set_permissions(draft, old.permissions()))
    };
    let written = fs::write(output.draft(), text).and_then(|()| keep_mode(output.draft()));
    written.map_err(|cause| Error::Write { path: output.path().into(), cause })?;
    tell(&format!("Wrote {}", output.install()?.0.display()));
    Ok(())
}
