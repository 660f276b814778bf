//! The way from a class path to an executable.

use crate::host::Host;
use crate::progress::Progress;
use abi::known::{EntryPoint, KnownClass, KnownField};
use analysis::{Limits, Roots};
use classpath::ClassPath;
use jdk::{BootedHeap, Launch, Tables, World};
use model::{ClassId, MethodId};
use optimize::{Context, Level, Optimizer};
use std::path::Path;

pub struct Job<'a> {
    pub classes: &'a ClassPath,
    pub tables: &'a Tables,
    pub main_class: ClassId,
    pub main_method: MethodId,
    /// The value of `java.class.path`.
    pub class_path: &'a str,
    pub level: Level,
    pub runtime_archive: &'a [u8],
    pub output: &'a Path,
    pub keep_symbols: bool,
    pub verbose: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Boot(#[from] jdk::BootError),
    #[error(transparent)]
    Table(#[from] jdk::TableError),
    #[error(transparent)]
    Image(#[from] image::Error),
}

pub fn build(job: &Job) -> Result<(), Error> {
    let mut progress = Progress::new(job.verbose);
    let launch = Launch {
        main_class: job.main_class,
        main_method: job.main_method,
        class_path: job.class_path.into(),
    };
    let world = World::new(job.classes, job.tables, launch, image::runtime_symbols(job.runtime_archive)?);
    let mut host = Host { world: &world, heap: BootedHeap::new(&world)? };
    progress.finished("boot", "");

    let roots = roots(&world);
    let limits = Limits { keep_frame_states: job.level == Level::None, ..Limits::default() };
    let results = analysis::analyze(&mut host, &roots, &limits);
    job.tables.check()?;
    world.release_graphs();
    host.heap.finish(results.classes());
    progress.analyzed(&host, &results);

    let optimizer = Optimizer::new(Context { program: &world, constants: &host.heap }, &results, job.level);
    let image = image::build(&image::Input {
        program: &world,
        constants: &host.heap,
        heap: host.heap.heap(),
        classes: results.classes(),
        instantiated: results.instantiated(),
        is_read: &|field| results.is_read(field),
        entry_points: &roots.methods,
        graph: &|method| optimizer.optimize(method),
        optimize: job.level == Level::Full,
        keep_symbols: job.keep_symbols,
    })?;
    progress.compiled(&image.statistics);

    image::link(&image, job.runtime_archive, job.output)?;
    progress.finished("link", "");
    Ok(())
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
