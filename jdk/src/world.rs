use crate::Tables;
use crate::code::Recipe;
use crate::heap::Knowledge;
use classpath::{Body, ClassPath};
use dashmap::DashMap;
use frontend::Frontend;
use ir::{Constant, Constants, Graph, Helper, Program, Value};
use model::{ClassId, Classes, Flags, MethodId};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// How the executable starts its program.
pub struct Launch {
    pub initialization: crate::InitializationRules,
    pub main_class: ClassId,
    /// A library that is only analyzed has none.
    pub main_method: Option<MethodId>,
    /// The value of `java.class.path`.
    pub class_path: String,
    pub metadata: metadata::Metadata,
    pub settings: crate::Settings,
}

/// A program together with the JDK: the source of every method's graph.
pub struct World<'a> {
    pub(crate) classes: &'a ClassPath,
    pub(crate) tables: &'a Tables,
    pub(crate) launch: Launch,
    pub(crate) runtime_symbols: FxHashSet<String>,
    pub(crate) main_thread: OnceLock<Constant>,
    pub(crate) generated: DashMap<Recipe, MethodId, FxBuildHasher>,
    pub(crate) recipes: DashMap<MethodId, Recipe, FxBuildHasher>,
    pub(crate) frontend: Frontend<'a>,
    pub(crate) graphs: crate::graphs::Graphs,
    helpers: DashMap<Helper, MethodId, FxBuildHasher>,
    knowledge: Mutex<Knowledge>,
}

impl<'a> World<'a> {
    /// `runtime_symbols` are the functions that the runtime defines.
    pub fn new(
        classes: &'a ClassPath,
        tables: &'a Tables,
        launch: Launch,
        runtime_symbols: FxHashSet<String>,
    ) -> World<'a> {
        let mut frontend = Frontend::new(classes);
        frontend.assertions = launch.settings.assertions.clone();
        World {
            classes,
            tables,
            launch,
            runtime_symbols,
            main_thread: OnceLock::new(),
            generated: DashMap::default(),
            recipes: DashMap::default(),
            frontend,
            graphs: DashMap::default(),
            helpers: DashMap::default(),
            knowledge: Mutex::default(),
        }
    }

    /// For its settings, before anything is parsed.
    pub fn frontend_mut(&mut self) -> &mut Frontend<'a> {
        &mut self.frontend
    }

    /// Frees the parsed graphs, once the analysis has made its own.
    pub fn release_graphs(&self) {
        self.graphs.clear();
    }

    /// Only the evaluating thread takes this, and never while it runs Java code.
    pub(crate) fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().expect("a panic ends the build")
    }

    pub(crate) fn make_graph(&self, method: MethodId) -> Graph {
        if let Some(recipe) = self.recipe_of(method) {
            return self.generate(method, recipe);
        }
        self.intrinsic(method).or_else(|| self.unsupported(method)).unwrap_or_else(|| {
            match self.classes.body(method) {
                Body::Native | Body::Polymorphic => self.native(method),
                _ => self.frontend.parse(method),
            }
        })
    }
}

impl Program for World<'_> {
    fn classes(&self) -> &dyn Classes {
        self.classes
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        Arc::new(self.parsed_graph(method))
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        let declared = self.classes.method(method);
        let is_native =
            declared.flags.contains(Flags::NATIVE) && self.classes.is_subtype(receiver, declared.class);
        is_native
            .then(|| self.generated_target(receiver, method))
            .flatten()
            .or_else(|| self.classes.select(receiver, method))
    }

    fn helper(&self, helper: Helper) -> MethodId {
        let (class, name) = match helper {
            Helper::NullPointer => ("jkiln/vm/Faults", "nullPointer"),
            Helper::IndexOutOfBounds => ("jkiln/vm/Faults", "indexOutOfBounds"),
            Helper::DivisionByZero => ("jkiln/vm/Faults", "divisionByZero"),
            Helper::NegativeArraySize => ("jkiln/vm/Faults", "negativeArraySize"),
            Helper::ClassCast => ("jkiln/vm/Faults", "classCast"),
            Helper::ArrayStore => ("jkiln/vm/Faults", "arrayStore"),
            Helper::ThrowPending => ("jkiln/vm/Faults", "throwPending"),
            Helper::MonitorEnter => ("jkiln/vm/Monitors", "enter"),
            Helper::MonitorExit => ("jkiln/vm/Monitors", "exit"),
        };
        let known = self.helpers.get(&helper).map(|entry| *entry);
        known.unwrap_or_else(|| *self.helpers.entry(helper).or_insert_with(|| self.method(class, name)))
    }

    fn null_message(&self, method: MethodId, bci: u16) -> Option<ir::NullMessage> {
        self.frontend.null_message(method, bci)
    }

    fn specialize(&self, graph: &Graph, call: Value, constants: &dyn Constants) -> Option<Graph> {
        self.lowered(graph, call, constants)
            .or_else(|| self.constant_member(graph, call, constants))
            .or_else(|| self.specialized(graph, call))
    }
}
