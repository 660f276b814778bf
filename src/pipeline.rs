//! The way from a class path to an executable.

use crate::code_cache::CodeCache;
use crate::compilation::{self, Compilation};
use crate::explain::{Answer, NameError, Question, Subject};
use crate::host::Host;
use crate::lookahead::Lookahead;
use crate::options::Options;
use crate::progress::{Progress, Verbosity};
use crate::reports::Reports;
use crate::{companions, debugging, demands, profiles};
use abi::known::{EntryPoint, KnownClass, KnownField};
use analysis::{FieldUse, Limits, Mode, Results, Roots};
use classpath::ClassPath;
use codegen::Goal;
use jdk::{BootedHeap, Launch, Tables, World};
use model::{ClassId, Classes, MethodId};
use optimize::{Context, Facts, Guidance, Level, Optimizer};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use tracing::info_span;

pub struct Job<'a> {
    pub classes: &'a ClassPath,
    pub tables: &'a Tables,
    pub main_class: ClassId,
    /// An audit of a library has `entries` instead.
    pub main_method: Option<MethodId>,
    pub entries: &'a [audit::Entry],
    /// The value of `java.class.path`.
    pub class_path: &'a str,
    pub metadata: &'a metadata::Metadata,
    pub settings: &'a jdk::Settings,
    pub level: Level,
    pub profiles: &'a profiles::Recorded,
    /// For machine code.
    pub cache: Option<&'a cache::Cache>,
    pub platform: abi::platform::Platform,
    pub runtime: crate::runtimes::Runtime,
    pub mode: Mode,
    pub limits: Limits,
    pub max_runtime_compiled: Option<usize>,
    pub reports: Reports<'a>,
    pub companions: companions::Drafts<'a>,
    pub options: &'a Options,
    pub progress: &'a Progress,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Boot(#[from] jdk::BootError),
    #[error(transparent)]
    Table(#[from] jdk::TableError),
    #[error(transparent)]
    Image(#[from] image::Error),
    #[error(transparent)]
    Compilation(#[from] compilation::Error),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Profile(#[from] profiles::Error),
    #[error(transparent)]
    Unmet(#[from] demands::Unmet),
    #[error("cannot include {0}\n  cause: the JDK has none of that name\n  fix: check its spelling")]
    UnknownData(String),
    #[error("cannot write a report\n  cause: {0}\n  fix: check that its disk has room")]
    Report(std::io::Error),
}

/// Without an output, it writes only the reports on the analysis.
pub fn build(job: &Job, output: Option<&Path>) -> Result<(), Error> {
    analyze(job, |host, roots, results| {
        demands::check(job, host, results)?;
        job.companions.write(job.classes, host, results).map_err(Error::Report)?;
        let image = output.map(|output| generate(job, host, roots, results, output)).transpose()?;
        job.reports
            .write(job, host, results, &roots.methods, image.as_ref().zip(output))
            .map_err(Error::Report)
    })
}

/// Stops after the analysis.
pub fn answer(job: &Job, question: &Question) -> Result<Answer, Error> {
    analyze(job, |host, roots, results| {
        let answer = question.answer(job, Subject { classes: job.classes, host, results })?;
        job.reports.write(job, host, results, &roots.methods, None).map_err(Error::Report)?;
        Ok(answer)
    })
}

fn analyze<T>(job: &Job, then: impl FnOnce(&Host, &Roots, &Results) -> Result<T, Error>) -> Result<T, Error> {
    let progress = job.progress;
    progress.begin("boot");
    let span = info_span!("boot").entered();
    let launch = Launch {
        initialization: job.options.initialization.rules.clone(),
        main_class: job.main_class,
        main_method: job.main_method,
        metadata: job.metadata.clone(),
        class_path: without_folders(job.class_path),
        settings: job.settings.clone(),
    };
    let mut world =
        World::new(job.classes, job.tables, launch, image::runtime_symbols(job.runtime.widest())?);
    let keeps_locals = job.level == Level::None && !job.mode.wants_all_positions();
    let frontend = world.frontend_mut();
    frontend.keeps_all_positions = job.mode.wants_all_positions() || job.options.debugging.is_enabled;
    frontend.keeps_locals = keeps_locals;
    frontend.entry_with_extra_names =
        (job.options.debugging.is_enabled && job.reports.has_sources).then_some(0);
    let lookahead = &Lookahead::new();
    let mut host = Host { world: &world, heap: BootedHeap::new(&world)?, progress, lookahead };
    if let Some(name) = host.heap.unknown_names().pop() {
        job.tables.check()?;
        return Err(Error::UnknownData(name));
    }
    progress.end("");
    host.heap.warnings().iter().for_each(|warning| progress.warn(warning));

    drop(span);
    progress.begin("analyze");
    let span = info_span!("analyze").entered();
    let mut roots = roots(&world);
    crate::explain::add_roots(job.classes, job.entries, &mut roots);
    let limits = Limits {
        keep_frame_states: keeps_locals,
        keep_statistics: progress.verbosity == Verbosity::Verbose,
        ..job.limits.clone()
    };
    let results = lookahead.during(&world, || analysis::analyze_in(job.mode, &mut host, &roots, &limits));
    job.tables.check()?;
    if job.mode != Mode::Audit {
        world.release_graphs();
    }
    host.heap.finish(results.classes());
    drop(span);
    progress.analyzed(&results);
    if progress.verbosity == Verbosity::Verbose {
        host.heap
            .describe_needs()
            .chain(host.heap.describe_exposures())
            .for_each(|need| progress.say(&format!("  {need}")));
    }
    let product = then(&host, &roots, &results);
    // The process is about to end, and freeing all this would only delay that.
    std::mem::forget((host, results));
    std::mem::forget(world);
    product
}

fn generate(
    job: &Job,
    host: &Host,
    roots: &Roots,
    results: &Results,
    output: &Path,
) -> Result<image::Image, Error> {
    let progress = job.progress;
    progress.begin("compile");
    let span = info_span!("compile").entered();
    let optimized = AtomicUsize::new(1);
    let context = Context { program: host.world, constants: &host.heap };
    let goal = match job.level {
        Level::None => Goal::Plainness,
        Level::Quick => Goal::BuildTime,
        Level::Size => Goal::Size,
        Level::Full => Goal::Speed,
    };
    let compilation = Compilation::plan(job, host, results)?;
    compilation.iter().for_each(|it| progress.say(&it.describe()));
    let facts = compilation.as_ref().map_or(results as &dyn Facts, |it| it);
    job.profiles.check(results.methods(), job.classes)?;
    let code = &job.options.code;
    let typical = (job.level == Level::Full && !code.instruments).then(profiles::typical);
    let guidance = Guidance {
        recorded: job.profiles.profile.as_ref(),
        typical: typical.as_ref(),
        instruments: code.instruments,
        is_lavish: code.is_lavish,
        declarer: Some(host),
    };
    let (optimizer, code_cache) = rayon::join(
        || info_span!("survey").in_scope(|| Optimizer::guided(context, facts, job.level, guidance)),
        || {
            CodeCache::open(
                job.cache,
                &job.classes.class(job.main_class).name,
                job.platform.level,
                goal,
                job.options.debugging.is_enabled,
            )
        },
    );
    let mut image = image::build(&image::Input {
        program: host.world,
        constants: &host.heap,
        heap: host.heap.heap(),
        classes: results.classes(),
        instantiated: results.instantiated(),
        is_read: &|field| results.is_read(field),
        keeps_field: &|field| results.field_use(field) != FieldUse::None,
        keeps_offset: &|field| results.field_use(field) == FieldUse::AtItsOffset,
        entry_points: &roots.methods,
        graph: &|method| {
            progress.count("methods optimized", optimized.fetch_add(1, Ordering::Relaxed), None);
            optimizer.optimize(method).or_else(|| compilation.as_ref()?.graph(method, job.level))
        },
        original: &|method| optimizer.original(method),
        rank: &|method| optimizer.activity(method) as u8,
        profile_headings: &match code.instruments {
            true => optimize::profile_headings(results.methods(), job.classes),
            false => String::new(),
        },
        locked_ranges: &|method| jdk::locked_ranges(job.classes, method),
        describes_frames: results.first_cause(host.world.method("jkiln/vm/WalkedFrame", "details")).is_some(),
        platform: job.platform,
        goal,
        memo: &code_cache,
        embedding: compilation.as_ref().map(|it| it as &dyn image::Embedding),
        sources: job.options.debugging.is_enabled.then_some(&debugging::Sources(job.classes)),
        run_options: &job.options.run_time.defaults.join(" "),
        take_inventory: job.reports.need_image(),
        progress: &|done, total| progress.count("methods compiled", done, Some(total)),
    })?;
    std::mem::forget(optimizer);
    drop(span);
    progress.compiled(&image.statistics, code_cache.misses());

    progress.begin("link");
    let archive = if compilation.is_some() { job.runtime.with_compiler } else { job.runtime.plain };
    let link = || {
        info_span!("link").in_scope(|| image::link(&image, archive, output))?;
        info_span!("seal").in_scope(|| image.seal(output, debugging::separate_file(&job.companions)))
    };
    rayon::join(link, || code_cache.save()).0?;
    progress.end("");
    Ok(image)
}

/// An absolute path would make the executable depend on where it was built, so only its last part is kept.
fn without_folders(class_path: &str) -> String {
    let name = |entry| Path::new(entry).file_name().filter(|_| Path::new(entry).is_absolute())?.to_str();
    Vec::from_iter(class_path.split(':').map(|entry| name(entry).unwrap_or(entry))).join(":")
}

/// What the runtime uses by name.
fn roots(world: &World) -> Roots {
    let field = |field: &KnownField| world.field(field.name().0, field.name().1);
    Roots {
        methods: EntryPoint::ALL
            .iter()
            .map(|entry| entry.name())
            .map(|(class, name)| world.method(class, name))
            .collect(),
        instantiated: KnownClass::ALL.iter().map(|class| world.class(class.name())).collect(),
        open_fields: KnownField::ALL.iter().filter(|&&it| it != KnownField::Referent).map(field).collect(),
        cleared_fields: vec![field(&KnownField::Referent)],
    }
}
