//! From the options to a checked [`Job`], and from its result to an exit code.

pub mod api;
mod error;
mod features;
mod javac;
mod launch;
mod output;
mod platform;
mod program;
mod reports;
pub mod scratch;
pub mod support;

use std::process::ExitCode;

use analysis::Mode;
use classpath::{ClassPath, Jdk};
use jdk::Tables;

use crate::explain::{Answer, Question};
use crate::options::Options;
use crate::pipeline::{self, Job};
use crate::progress::{Progress, Verbosity};
use crate::reports::Reports;
use crate::runtimes::Runtime;
use crate::{commands, companions};
pub use error::Error;
pub use output::Output;
pub use program::Program;

/// The evaluator recurses as deeply as the Java code that it runs.
const STACK_SIZE: usize = 64 << 20;

/// Builds the program, or only answers a question about it.
pub fn run(options: Options, question: Option<&Question>) -> Result<ExitCode, Error> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(options.builder.parallelism.map_or(0, usize::from));
    threads.stack_size(STACK_SIZE).build()?.install(|| execute(&options, question))
}

fn execute(options: &Options, question: Option<&Question>) -> Result<ExitCode, Error> {
    let verbosity = match options.builder.verbosity {
        Verbosity::Normal if question.is_some() => Verbosity::Silent,
        chosen => chosen,
    };
    let progress = Progress::new(verbosity);
    progress.begin("load");
    options.warnings.iter().for_each(|warning| progress.warn(warning));
    features::check(options)?;
    if options.analysis.trace.is_some() {
        report::Trace::start();
    }
    let span = tracing::info_span!("load").entered();
    let mut program = Program::of(options)?;
    let jdk = Jdk::find(options.builder.jdk.as_deref())?;
    if verbosity == Verbosity::Verbose {
        progress.say(&format!("Using the JDK in {}", jdk.home.display()));
    }
    let support = support::compiled(&jdk)?;
    let tables = support::tables(jdk.clone(), support.to_owned())?;
    program.resolve_modules(&tables)?;
    let compile = || javac::compile_program(&jdk, &program, api::jar(&support), options.debugging.is_enabled);
    let compiled = (!program.sources.is_empty()).then(compile).transpose()?;
    let entries: Vec<_> = compiled
        .iter()
        .map(|folder| folder.path().to_owned())
        .chain(program.settings.modules.entries())
        .chain(program.entries())
        .collect();
    let mut classes = ClassPath::open(&jdk, &support, &entries)?;
    classes.accepts_previews = program.settings.previews;
    if !options.graalvm.ignores_substitutions {
        classes.find_substitutions();
    }
    classes.check_patches()?;
    drop(span);

    let product = produce(options, question, &program, &classes, &tables, &jdk, &progress);
    classes.substitution_warnings().iter().for_each(|warning| progress.warn(warning));
    progress.close();
    // A damaged file explains whatever else went wrong, and would make a finished executable fail later.
    let damaged = classes.damaged();
    if !damaged.is_empty() {
        return Err(Error::Damaged(damaged));
    }
    let code = match product? {
        Product::Answer(answer) => {
            answer.note.iter().for_each(|note| eprintln!("{note}"));
            commands::print(&answer.text)?;
            if answer.is_reachable { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Product::Files { .. } if options.builder.fails_on_warnings && progress.warnings() > 0 => {
            return Err(Error::Warnings);
        }
        Product::Files { executable, others } => {
            let _no_signal = scratch::hold();
            for file in others.into_outputs() {
                progress.say(&format!("Wrote {}", file.install()?.0.display()));
            }
            if let Some((path, size)) = executable.map(Output::install).transpose()? {
                let (megabytes, seconds) = (size as f64 / 1e6, progress.start.elapsed().as_secs_f64());
                progress.say(&format!("Built {} ({megabytes:.1} MB) in {seconds:.1} s", path.display()));
            }
            ExitCode::SUCCESS
        }
    };
    // The process is about to end, and freeing every class would only delay that.
    std::mem::forget(classes);
    Ok(code)
}

enum Product {
    Files { executable: Option<Output>, others: reports::Files },
    Answer(Answer),
}

fn produce(
    options: &Options,
    question: Option<&Question>,
    program: &Program,
    classes: &ClassPath,
    tables: &Tables,
    jdk: &Jdk,
    progress: &Progress,
) -> Result<Product, Error> {
    let platform = options.target.platform()?;
    let runtime = Runtime::of(platform.cpu())?;
    options.target.remark().iter().for_each(|remark| progress.say(remark));
    let entries = question.map_or(Ok(Vec::new()), |it| it.entries(classes)).map_err(pipeline::Error::Name)?;
    let main_class =
        entries.first().map_or_else(|| launch::main_class(classes, program), |it| Ok(it.class))?;
    for entry in classes.absent_entries() {
        let fault = if entry.exists() { "is neither a jar nor a folder" } else { "does not exist" };
        progress.warn(&format!("{} on the class path {fault}, and is skipped", entry.display()));
    }
    let main_method = entries.is_empty().then(|| launch::main_method(classes, main_class)).transpose()?;
    let mode = match (question, options.analysis.verify) {
        (Some(question), _) => question.mode(),
        (None, true) => Mode::Verify,
        (None, false) => Mode::Build,
    };
    let path = options.output.folder.clone().unwrap_or_default().join(program.output(classes, main_class));
    let inputs: Vec<_> =
        classes.entries().iter().chain(&program.sources).chain(&options.code.profiles).collect();
    let prepare = || Output::prepare(path.clone(), inputs.iter().copied());
    let has_executable = question.is_none() && !options.analysis.return_after_analysis;
    let executable = has_executable.then(prepare).transpose()?;
    let others = reports::prepare(options, mode, &path, &inputs)?;
    let needs_insight = others.reports.iter().any(|(kind, _)| kind.needs_insight());
    let profiles = crate::profiles::Recorded::read(options).map_err(pipeline::Error::from)?;
    let mut metadata = options.content.metadata.read(classes)?;
    features::register(options, classes, &mut metadata)?;
    metadata.warnings.iter().for_each(|warning| progress.warn(warning));
    progress.end("");
    let cache = support::cache()?;
    let job = Job {
        classes,
        tables,
        main_class,
        main_method,
        entries: &entries,
        class_path: &program.class_path.to_string_lossy(),
        metadata: &metadata,
        settings: &program.settings,
        level: options.code.level,
        profiles: &profiles,
        cache: (!options.builder.skips_code_cache).then_some(&cache),
        platform,
        runtime,
        max_runtime_compiled: options.code.max_runtime_compiled,
        mode: if needs_insight { Mode::Report } else { mode },
        limits: options.analysis.limits.clone(),
        reports: Reports {
            drafts: others.reports.iter().map(|(kind, report)| (*kind, report.draft())).collect(),
            name: &path.file_name().unwrap_or_default().to_string_lossy(),
            java_version: &jdk.version,
            has_sources: !program.sources.is_empty(),
        },
        companions: companions::Drafts {
            files: others.companions.iter().map(|(kind, file)| (*kind, file.draft())).collect(),
            executable: &path,
            others: others.outputs().map(Output::path).collect(),
            jdk,
            has_glibc: platform.linkage == abi::platform::Linkage::Static,
        },
        options,
        progress,
    };
    if let Some(question) = question {
        let answer = pipeline::answer(&job, question)?;
        others.into_outputs().try_for_each(|file| file.install().map(drop))?;
        return Ok(Product::Answer(answer));
    }
    match pipeline::build(&job, executable.as_ref().map(Output::draft)) {
        // The draft's name would mean nothing to the user.
        Err(pipeline::Error::Image(image::Error::Write { path: failed, source })) => {
            let is_draft = executable.as_ref().is_some_and(|output| output.draft() == failed);
            return Err(Error::Write { path: if is_draft { path.clone() } else { failed }, cause: source });
        }
        outcome => outcome?,
    }
    Ok(Product::Files { executable, others })
}
