//! The builder's side of `jkiln.vm.Catalog`: resources, and the names of all that could have been included.

use super::storage::{self, Stored};
use super::{Evaluator, modules, text};
use crate::names::OBJECT;
use ir::Constant;
use snapshot::Outcome;

pub(super) fn known_paths(evaluator: &mut Evaluator) -> Outcome<Constant> {
    let classes = evaluator.machine.classes;
    let application = classes
        .application_class_names()
        .into_iter()
        .map(|name| name + ".class")
        .chain(classes.resource_names());
    sorted_hashes(
        evaluator,
        application.chain(classes.jdk_paths().filter(|path| !path.starts_with("META-INF/"))),
    )
}

pub(super) fn sorted_hashes(
    evaluator: &mut Evaluator,
    paths: impl Iterator<Item = String>,
) -> Outcome<Constant> {
    let mut hashes: Vec<i32> = paths.map(|path| hash_code(&path)).collect();
    hashes.sort_unstable();
    hashes.dedup();
    let int = evaluator.classes.find_type("I").expect("primitive types always exist");
    evaluator.array_of(int, &hashes.into_iter().map(Constant::Int).collect::<Vec<_>>())
}

/// `Catalog.read(module, name, isForImage)`
pub(super) fn read(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let classes = evaluator.machine.classes;
    let name = text(evaluator, args[1]).unwrap_or_default();
    let versions: Vec<Vec<u8>> = match text(evaluator, args[0]) {
        Some(module) => match modules::own_resource(evaluator, &module, &name) {
            Some(versions) => versions.into_iter().map(|resource| resource.bytes).collect(),
            None => classes.jdk_resource(&module, &name).into_iter().collect(),
        },
        None => {
            modules::visible_resource(evaluator, &name)?.into_iter().map(|resource| resource.bytes).collect()
        }
    };
    if versions.is_empty() {
        return Ok(Constant::Null);
    }
    let mut objects = Vec::new();
    for bytes in versions {
        let Stored { object, array } = if args[2].is_zero() {
            let array = evaluator.heap.new_bytes(&bytes);
            Stored { object: Constant::Object(array), array }
        } else {
            storage::bytes(evaluator, &bytes)?
        };
        evaluator.settle(object);
        evaluator.machine.knowledge().resources.push(array);
        objects.push(object);
    }
    evaluator.array_of(evaluator.machine.class(OBJECT), &objects)
}

/// `String.hashCode`
fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}
