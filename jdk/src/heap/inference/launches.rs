//! Finds the main classes that a program starts in a child process, through `bin/java` under `java.home`.

use super::clues::literals;
use super::open::Step;
use super::roles::references;
use super::{Open, Sort};
use crate::World;
use crate::heap::{BootedHeap, invoke};
use ir::Constant;
use model::{ClassId, Classes, OrderedSet};

const MAIN_FORMS: [&str; 2] = ["([Ljava/lang/String;)V", "()V"];

#[derive(Default)]
pub(super) struct Launches {
    /// The classes that put together a `java` command.
    launchers: OrderedSet<ClassId>,
    included: OrderedSet<ClassId>,
}

impl BootedHeap<'_> {
    /// Those are named by a class that puts the command together, or by one that uses such a class.
    pub(super) fn include_launched_classes(&mut self) {
        let world = self.world;
        for class in self.newly_used_by_application(Step::For(Open::Processes)) {
            if names_java_command(world, class) {
                self.search.launches.launchers.insert(class);
                self.restart(Step::Launches);
            }
        }
        if self.search.launches.launchers.is_empty() {
            return;
        }
        let mut named = OrderedSet::from_iter([world.launch.main_class]);
        for class in self.newly_used_by_application(Step::Launches) {
            let others = || references(world, class).filter_map(|name| world.classes.find_class(name));
            if others().any(|other| self.search.launches.launchers.contains(&other)) {
                named.extend(others());
                for text in literals(world, class) {
                    named.extend(text.split([' ', '\u{1}']).filter_map(|word| world.class_named(word)));
                }
            }
        }
        named.retain(|&class| has_main(world, class) && self.search.launches.included.insert(class));
        named.into_iter().for_each(|class| self.include_main(class));
    }

    fn include_main(&mut self, class: ClassId) {
        let world = self.world;
        world.knowledge().inference.name(class);
        world.knowledge().inference.look_up(world, class, Sort::Method, Some("main"));
        let main = |descriptor| world.classes.find_method(class, "main", descriptor);
        if MAIN_FORMS.into_iter().filter_map(main).any(|method| !world.classes.method(method).is_static()) {
            world.knowledge().inference.look_up(world, class, Sort::Constructor, None);
        }
        let args = [Constant::Class(class)];
        self.evaluator.evaluate(|evaluator| invoke(evaluator, "jkiln/vm/JavaCommand", "add", &args));
    }
}

fn names_java_command(world: &World, class: ClassId) -> bool {
    literals(world, class).any(|text| text == "java.home")
        && literals(world, class).any(|text| text.split(|c: char| !c.is_alphanumeric()).any(|it| it == "bin"))
}

fn has_main(world: &World, class: ClassId) -> bool {
    !world.classes.class(class).is_jdk()
        && MAIN_FORMS.iter().any(|descriptor| world.classes.find_method(class, "main", descriptor).is_some())
}
