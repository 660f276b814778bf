//! What the evaluator needs to know about the JVM and its class library.

use super::{Evaluator, build_natives, catalog, member_tables, members, mirrors, needs};
use crate::World;
use crate::code::Recipe;
use crate::names::{CATALOG, CLASS};
use classpath::Entry;
use ir::Constant;
use model::{ClassId, Classes, FieldId, MethodId};
use snapshot::{BuildNative, Machine, Outcome};

const CHARSET_STEPS: u64 = 30_000;

impl<'a> Machine for World<'a> {
    fn build_native(&self, method: MethodId) -> Option<BuildNative<Self>> {
        build_natives::find(self.names(method))
    }

    fn compute(
        evaluator: &mut Evaluator<'_, 'a>,
        object: Constant,
        field: FieldId,
    ) -> Outcome<Option<Constant>> {
        let field = evaluator.classes.field(field);
        match (&*evaluator.classes.class(field.class).name, object) {
            (CLASS, Constant::Class(class)) => mirrors::compute(evaluator, class, &field.name),
            ("jkiln/data/Tables", _) => needs::table(evaluator, &field.name).map(Some),
            ("jkiln/data/Settings", _) => Ok(Some(needs::setting(evaluator, &field.name))),
            (CATALOG, _) => catalog::known_paths(evaluator).map(Some),
            (super::folders::FOLDERS, _) => super::folders::known(evaluator).map(Some),
            (member_tables::TABLE, _) => member_tables::compute(evaluator, object, &field.name),
            _ => members::compute(evaluator, object, &field.name),
        }
    }

    fn initial_value(&self, field: FieldId) -> Option<Constant> {
        Some(match self.classes.constant_value(field)? {
            Entry::Int(value) => Constant::Int(value),
            Entry::Long(value) => Constant::Long(value),
            Entry::Float(bits) => Constant::Float(bits),
            Entry::Double(bits) => Constant::Double(bits),
            Entry::String(text) => Constant::String(self.classes.intern(&text)),
            _ => return None,
        })
    }

    fn class_initializer(&self, class: ClassId) -> Option<MethodId> {
        self.classes.class_initializer(class)
    }

    /// The large charsets unpack their tables from strings, and a program uses few of those that it may name.
    fn step_budget(&self, class: ClassId) -> u64 {
        let name = &self.classes.class(class).name;
        if name.starts_with("sun/nio/cs/") && name.contains('$') {
            CHARSET_STEPS
        } else {
            snapshot::STEP_BUDGET
        }
    }

    fn timing(&self, class: ClassId) -> snapshot::Timing {
        self.launch.initialization.timing(self.classes.class(class))
    }

    fn initialized_first(&self, class: ClassId) -> Vec<ClassId> {
        self.supertypes_to_initialize(class)
    }

    fn run_time_initializer(&self, class: ClassId) -> MethodId {
        self.method_for(Recipe::Initializer(class))
    }

    /// A reference in the image would never be cleared, a thread takes on its parent's traits, and a service
    /// loader's providers are included only if the analysis sees it being made.
    fn depends_on_run(&self, class: ClassId) -> bool {
        std::iter::successors(Some(class), |&class| self.classes.class(class).superclass).any(|class| {
            matches!(
                &*self.classes.class(class).name,
                "java/lang/ref/Reference" | "java/lang/Thread" | "java/util/ServiceLoader"
            )
        })
    }
}
