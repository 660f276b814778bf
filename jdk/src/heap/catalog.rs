//! The builder's side of `jkiln.vm.Catalog`: resources, and the names of all that could have been included.

use super::{Evaluator, modules, text};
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

/// `Catalog.read(module, name)`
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
    let versions: Vec<_> =
        versions.iter().map(|bytes| Constant::Object(evaluator.heap.new_bytes(bytes))).collect();
    versions.iter().for_each(|&version| evaluator.settle(version));
    let contents = versions.iter().filter_map(|&version| evaluator.heap.object(version));
    evaluator.machine.knowledge().resources.extend(contents);
    evaluator.array_of(evaluator.machine.class("[B"), &versions)
}

/// `String.hashCode`
fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}
