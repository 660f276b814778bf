//! From the command line to a checked [`Job`], and from its result to an exit code.

mod error;
mod javac;
mod launch;
mod options;
mod output;
mod question;
mod support;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Instant;

use classpath::{ClassPath, Jdk};
use jdk::Tables;

use crate::explain::Answer;
use crate::pipeline::{self, Job};
use error::Error;
use options::{Options, Program};
use output::Output;

const RUNTIME_ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libruntime.a"));

/// The evaluator recurses as deeply as the Java code that it runs.
const STACK_SIZE: usize = 64 << 20;

pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let options = match Options::from_arguments(arguments) {
        Ok(options) => options,
        Err(usage) => {
            // If the stream is closed, there is nowhere left to say so.
            let _ = usage.print();
            return if usage.use_stderr() { error::BAD_REQUEST.into() } else { ExitCode::SUCCESS };
        }
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.parallelism.map_or(0, usize::from));
    let pool = threads.stack_size(STACK_SIZE).build().map_err(Error::from);
    match pool.and_then(|pool| pool.install(|| execute(&options))) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error}");
            error.exit_code().into()
        }
    }
}

fn execute(options: &Options) -> Result<ExitCode, Error> {
    let start = Instant::now();
    let program = options.program()?;
    let jdk = Jdk::find(options.jdk.as_deref())?;
    if options.verbose {
        eprintln!("Using the JDK in {}", jdk.home.display());
    }
    let compile =
        || (!program.sources.is_empty()).then(|| javac::compile_program(&jdk, &program)).transpose();
    let (compiled, support) = rayon::join(compile, || support::compiled(&jdk));
    let compiled = compiled?;
    let entries: Vec<_> =
        compiled.iter().map(|folder| folder.path().to_owned()).chain(program.entries()).collect();
    let support = support?;
    let classes = ClassPath::open(&jdk, &support, &entries)?;
    classes.check_patches()?;

    let product = produce(options, &program, &classes, &support::tables(jdk, support));
    // A damaged file explains whatever else went wrong, and would make a finished executable fail later.
    let damaged = classes.damaged();
    if !damaged.is_empty() {
        return Err(Error::Damaged(damaged));
    }
    let code = match product? {
        Product::Answer(answer) => question::print(&answer)?,
        Product::Executable(output) => {
            let (path, size) = output.install()?;
            if !options.silent {
                let (megabytes, seconds) = (size as f64 / 1e6, start.elapsed().as_secs_f64());
                eprintln!("Built {} ({megabytes:.1} MB) in {seconds:.1} s", path.display());
            }
            ExitCode::SUCCESS
        }
    };
    // The process is about to end, and freeing every class would only delay that.
    std::mem::forget(classes);
    Ok(code)
}

enum Product {
    Executable(Output),
    Answer(Answer),
}

fn produce(
    options: &Options,
    program: &Program,
    classes: &ClassPath,
    tables: &Tables,
) -> Result<Product, Error> {
    let main_class = launch::main_class(classes, program)?;
    for entry in classes.absent_entries() {
        eprintln!("warning: {} on the class path does not exist, and is skipped", entry.display());
    }
    let main_method = launch::main_method(classes, main_class)?;
    let job = Job {
        classes,
        tables,
        main_class,
        main_method,
        class_path: &program.class_path.to_string_lossy(),
        level: options.level,
        runtime_archive: RUNTIME_ARCHIVE,
        mode: options.mode(),
        keep_symbols: options.keep_symbols,
        verbose: options.verbose,
    };
    if let Some(question) = &options.question {
        return Ok(Product::Answer(pipeline::answer(&job, question)?));
    }
    let output = Output::prepare(
        program.output(classes, main_class),
        classes.entries().iter().chain(&program.sources),
    )?;
    pipeline::build(&job, output.draft())?;
    Ok(Product::Executable(output))
}
