//! From the command line to a checked [`Job`], and from its result to an exit code.

mod api;
mod error;
mod hosted;
mod javac;
mod launch;
mod options;
mod output;
mod question;
mod reports;
mod support;

use std::ffi::OsString;
use std::process::ExitCode;

use classpath::{ClassPath, Jdk};
use jdk::Tables;

use crate::explain::Answer;
use crate::pipeline::{self, Job};
use crate::progress::{Progress, Verbosity};
use crate::reports::Reports;
use error::Error;
use hosted::Settings;
use options::{Options, Program};
use output::Output;

const RUNTIME_ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libruntime.a"));

/// The evaluator recurses as deeply as the Java code that it runs.
const STACK_SIZE: usize = 64 << 20;

pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.collect();
    let outcome = match api::Request::parse(&arguments) {
        Some(request) => request.map(|request| request.execute().map(|()| ExitCode::SUCCESS)),
        None => Options::from_arguments(arguments.into_iter()).map(|options| execute_in_pool(&options)),
    };
    match outcome {
        Ok(Ok(code)) => code,
        Ok(Err(error)) => {
            eprintln!("error: {error}");
            error.exit_code().into()
        }
        Err(usage) => {
            // If the stream is closed, there is nowhere left to say so.
            let _ = usage.print();
            if usage.use_stderr() { error::BAD_REQUEST.into() } else { ExitCode::SUCCESS }
        }
    }
}

fn execute_in_pool(options: &Options) -> Result<ExitCode, Error> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.parallelism.map_or(0, usize::from));
    threads.stack_size(STACK_SIZE).build()?.install(|| execute(options))
}

fn execute(options: &Options) -> Result<ExitCode, Error> {
    let verbosity = match (options.verbose, options.silent || options.question.is_some()) {
        (true, _) if !options.silent => Verbosity::Verbose,
        (_, true) => Verbosity::Silent,
        _ => Verbosity::Normal,
    };
    let progress = Progress::new(verbosity);
    progress.begin("load");
    let program = options.program()?;
    let jdk = Jdk::find(options.jdk.as_deref())?;
    if options.verbose {
        progress.say(&format!("Using the JDK in {}", jdk.home.display()));
    }
    let support = support::compiled(&jdk)?;
    let compile = || javac::compile_program(&jdk, &program, api::jar(&support));
    let compiled = (!program.sources.is_empty()).then(compile).transpose()?;
    let entries: Vec<_> =
        compiled.iter().map(|folder| folder.path().to_owned()).chain(program.entries()).collect();
    let classes = ClassPath::open(&jdk, &support, &entries)?;
    classes.check_patches()?;

    let tables = support::tables(jdk.clone(), support);
    let product = produce(options, &program, &classes, &tables, &jdk, &progress);
    progress.close();
    // A damaged file explains whatever else went wrong, and would make a finished executable fail later.
    let damaged = classes.damaged();
    if !damaged.is_empty() {
        return Err(Error::Damaged(damaged));
    }
    let code = match product? {
        Product::Answer(answer) => question::print(&answer)?,
        Product::Files { executable, reports } => {
            for (_, report) in reports {
                progress.say(&format!("Wrote {}", report.install()?.0.display()));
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
    Files { executable: Option<Output>, reports: Vec<(report::Kind, Output)> },
    Answer(Answer),
}

fn produce(
    options: &Options,
    program: &Program,
    classes: &ClassPath,
    tables: &Tables,
    jdk: &Jdk,
    progress: &Progress,
) -> Result<Product, Error> {
    let main_class = launch::main_class(classes, program)?;
    for entry in classes.absent_entries() {
        progress.warn(&format!("{} on the class path does not exist, and is skipped", entry.display()));
    }
    let main_method = launch::main_method(classes, main_class)?;
    let settings = Settings::of(&options.hosted);
    let path = program.output(classes, main_class);
    let inputs: Vec<_> = classes.entries().iter().chain(&program.sources).collect();
    let prepare = || Output::prepare(path.clone(), inputs.iter().copied());
    let has_executable = options.question.is_none() && !settings.return_after_analysis;
    let executable = has_executable.then(prepare).transpose()?;
    let reports = reports::prepare(options, &settings, &path, &inputs)?;
    let needs_insight = reports.iter().any(|(kind, _)| kind.needs_insight());
    progress.end("");
    let job = Job {
        classes,
        tables,
        main_class,
        main_method,
        class_path: &program.class_path.to_string_lossy(),
        level: options.level,
        runtime_archive: RUNTIME_ARCHIVE,
        mode: if needs_insight { analysis::Mode::Report } else { options.mode() },
        keep_symbols: options.keep_symbols,
        limits: settings.limits,
        reports: Reports {
            drafts: reports.iter().map(|(kind, report)| (*kind, report.draft())).collect(),
            name: &path.file_name().unwrap_or_default().to_string_lossy(),
            java_version: &jdk.version,
            has_sources: !program.sources.is_empty(),
        },
        progress,
    };
    if let Some(question) = &options.question {
        return Ok(Product::Answer(pipeline::answer(&job, question)?));
    }
    pipeline::build(&job, executable.as_ref().map(Output::draft))?;
    Ok(Product::Files { executable, reports })
}
