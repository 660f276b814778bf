//! The application's named modules in the build-time heap.

use super::{Evaluator, invoke, string};
use classpath::Resource;
use ir::Constant;
use snapshot::Outcome;

/// Tells the JDK what a JVM would, before it makes the boot layer.
pub(super) fn prepare(evaluator: &mut Evaluator) -> Outcome<()> {
    let world = evaluator.machine;
    let modules = &world.launch.settings.modules;
    for (key, value) in modules.properties() {
        let args = [string(evaluator, &key), string(evaluator, value)];
        invoke(evaluator, "java/lang/System", "setProperty", &args)?;
    }
    for module in &modules.resolved {
        let descriptor =
            own_resource(evaluator, &module.name, "module-info.class").and_then(|mut found| found.pop());
        let bytes =
            descriptor.map_or(Constant::Null, |file| Constant::Object(evaluator.heap.new_bytes(&file.bytes)));
        let args = [string(evaluator, &module.description), bytes];
        invoke(evaluator, "jdk/internal/module/ApplicationModules", "add", &args)?;
    }
    Ok(())
}

/// The versions of a resource in a module of the module path; `None` if there is no such module.
pub(super) fn own_resource(evaluator: &Evaluator, module: &str, name: &str) -> Option<Vec<Resource>> {
    let world = evaluator.machine;
    let module = world.launch.settings.modules.resolved.iter().find(|resolved| resolved.name == module)?;
    Some(
        world
            .classes
            .resource(name)
            .into_iter()
            .filter(|resource| module.holds(world.classes, resource))
            .collect(),
    )
}

/// The versions of a resource that the application's class loader gives to anyone. A module hides those in the
/// packages that it does not open.
pub(super) fn visible_resource(evaluator: &mut Evaluator, name: &str) -> Outcome<Vec<Resource>> {
    let world = evaluator.machine;
    let mut visible = Vec::new();
    for resource in world.classes.resource(name) {
        let module = world
            .launch
            .settings
            .modules
            .resolved
            .iter()
            .find(|module| module.holds(world.classes, &resource));
        let is_hidden = match module.filter(|module| module.has_package_of(name) && !name.ends_with(".class"))
        {
            Some(module) => {
                let args = [string(evaluator, &module.name), string(evaluator, name)];
                invoke(evaluator, "jdk/internal/module/ApplicationModules", "hides", &args)? != false.into()
            }
            None => false,
        };
        visible.extend((!is_hidden).then_some(resource));
    }
    Ok(visible)
}
