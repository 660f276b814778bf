//! Java serialization looks up the same few members of whatever class it meets.

use super::BootedHeap;
use super::inference::Sort;
use model::{ClassId, Classes, Flags, Hints, Shape};

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

impl BootedHeap<'_> {
    pub(super) fn include_if_serializable(&mut self, id: ClassId) {
        let (world, classes) = (self.world, self.world.classes);
        let class = classes.class(id);
        let is_serializable = |class| classes.is_subtype(class, world.class("java/io/Serializable"));
        if class.shape != Shape::Instance || class.is_interface() || !is_serializable(id) {
            return;
        }
        let inference = &mut world.knowledge().inference;
        inference.look_up_declared(id, Sort::Field, None);
        HOOKS.iter().for_each(|hook| inference.look_up(world, Some(id), Sort::Method, Some(hook)));
        inference.allow_allocation(id);

        let is_record = class.superclass == Some(world.class("java/lang/Record"));
        if is_record || classes.is_subtype(id, world.class("java/io/Externalizable")) {
            inference.look_up_declared(id, Sort::Constructor, None);
        } else {
            inference.list(id, Sort::Constructor);
        }
        if let Some(base) = class.superclass.filter(|&superclass| !is_serializable(superclass)) {
            inference.look_up_declared(base, Sort::Constructor, None);
        }
        if class.flags.contains(Flags::SYNTHETIC) && class.hints.contains(Hints::HIDDEN) {
            let host = class.name.rsplit_once("$$Lambda").and_then(|(host, _)| classes.find_class(host));
            host.into_iter()
                .for_each(|host| inference.look_up_declared(host, Sort::Method, Some("$deserializeLambda$")));
        }
    }
}
