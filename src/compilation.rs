//! What run-time compilation adds to a build: the checks of the analysis's variants, the code of the deoptimization
//! targets, and the catalog.

use crate::host::Host;
use crate::pipeline::Job;
use analysis::{Key, PositionView, Results, Variant};
use codegen::{Code, Need, Placement};
use deopt::{Annotations, Declarations, Role};
use ir::{Graph, Op, Program, Type};
use jit::catalog::{Contents, Known};
use model::{ClassId, Classes, MethodId, OrderedMap};
use optimize::{Context, Facts, Level, Optimizer};
use std::sync::Arc;

const RESULTS: [Option<Type>; 6] =
    [Some(Type::Ref), Some(Type::I32), Some(Type::I64), Some(Type::F32), Some(Type::F64), None];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{callee} is unfit for run-time compilation, and compiled code would call it\n{chain}  \
         fix: put @Boundary on {caller}, or move the call into a method that has it"
    )]
    Blocked { callee: String, caller: String, chain: String },
    #[error(
        "{count} methods can be compiled at run time, and --max-runtime-compile-methods allows {limit}\n  \
         the first one too many is {method}\n{chain}  \
         fix: put @Boundary on a method of this chain that need not be compiled, or raise the limit"
    )]
    TooMany { count: usize, limit: usize, method: String, chain: String },
    #[error(
        "the program has a CallTarget, and this jkiln was built without its compiler\n  fix: build jkiln without JKILN_WITHOUT_JIT"
    )]
    NoCompiler,
    #[error("{0}\n  fix: report this fault in jkiln")]
    Mismatch(#[from] deopt::Mismatch),
}

pub struct Compilation<'a, 'w> {
    host: &'a Host<'w>,
    results: &'a Results,
    contents: Contents<'a>,
    /// By the methods that are declared for them.
    targets: OrderedMap<MethodId, Graph>,
    resumers: [MethodId; RESULTS.len()],
}

impl<'a, 'w> Compilation<'a, 'w> {
    /// `None` if the program compiles nothing.
    pub fn plan(job: &Job, host: &'a Host<'w>, results: &'a Results) -> Result<Option<Self>, Error> {
        let (world, classes) = (host.world, host.world.classes());
        let graphs: OrderedMap<_, _> =
            results.graphs_of(Key::RuntimeCompiled).map(|it| (it.method, it)).collect();
        let method = |name| world.method(jdk::MACHINE, name);
        if graphs.is_empty()
            && !results.methods().iter().any(|&it| world.names(it) == (jdk::MACHINE, "compile"))
        {
            return Ok(None);
        }
        if job.runtime.with_compiler.is_empty() {
            return Err(Error::NoCompiler);
        }
        check_methods(&graphs, host, results, job.max_runtime_compiled)?;
        let targets: Vec<_> = results.graphs_of(Key::DeoptTarget).collect();
        deopt::check_states(graphs.values(), &targets, classes)?;

        let resumers = RESULTS.map(|result| world.declare_resumption(method("run"), "resume".into(), result));
        let known = Known {
            execute: world.method(jdk::CALL_TARGET, "execute"),
            compiled: method("compiled"),
            resume: resumers[0],
            invalidate: world.method("jkiln/jit/Code", "giveUp"),
            is_valid: world.field("jkiln/jit/Assumption", "isValid"),
        };
        let contents = Contents {
            cpu: job.platform.cpu(),
            program: world,
            annotations: world,
            graphs,
            targets: targets.iter().map(|it| it.method).collect(),
            known,
        };
        let declare = |graph: Graph| {
            let name = format!("{}$target", classes.method(graph.method).name);
            (world.declare_resumption(graph.method, name, result_of(graph.method, classes)), graph)
        };
        Ok(Some(Compilation {
            host,
            results,
            contents,
            targets: targets.into_iter().map(declare).collect(),
            resumers,
        }))
    }

    /// The final graph of a target or of a resumer.
    pub fn graph(&self, method: MethodId, level: Level) -> Option<Graph> {
        let (world, classes) = (self.host.world, self.host.world.classes());
        let resumer =
            |result| self.resumers[RESULTS.iter().position(|&it| it == result).expect("all are listed")];
        let declarations = Declarations { classes, resumer: &resumer };
        if let Some(index) = self.resumers.iter().position(|&it| it == method) {
            let targets = (0..).zip(self.targets.keys().copied());
            let fitting = targets.filter(|&(_, target)| result_of(target, classes) == RESULTS[index]);
            return Some(declarations.resumer(RESULTS[index], &Vec::from_iter(fitting)));
        }
        let (mut graph, context) = (
            declarations.lower(self.targets.get(&method)?.clone()),
            Context { program: world, constants: &self.host.heap },
        );
        optimize::compact(&mut graph);
        // It has its own method's safepoints, and only then the declared one's signature.
        Some(Graph {
            method,
            ..Optimizer::without_inlining(context, Some(self.results), level).finish(graph)
        })
    }

    pub fn describe(&self) -> String {
        format!(
            "{} methods can be compiled at run time, with {} deoptimization targets",
            self.contents.graphs.len(),
            self.targets.len()
        )
    }
}

fn result_of(method: MethodId, classes: &dyn Classes) -> Option<Type> {
    classes.method(method).signature.result.map(Type::from)
}

fn check_methods(
    graphs: &OrderedMap<MethodId, Graph>,
    host: &Host,
    results: &Results,
    limit: Option<usize>,
) -> Result<(), Error> {
    let classes = host.world.classes();
    let chain = |inner: Vec<analysis::Position>, method| {
        let positions =
            inner.into_iter().chain(results.calls_to(Variant { method, key: Key::RuntimeCompiled }));
        positions
            .map(|position| format!("    at {}\n", PositionView::new(classes, position)))
            .collect::<String>()
    };
    for graph in graphs.values() {
        // Paths that end in a throw are rare, and may word their messages in any way.
        for node in
            graph.blocks.values().filter(|it| !it.cold).flat_map(|it| &it.body).map(|&it| &graph.nodes[it])
        {
            if let Op::Call(callee) | Op::CallVirtual { method: callee, .. } = node.op
                && host.world.role(callee) == Role::Blocked
            {
                let states = std::iter::successors(node.state, |&state| graph.states[state].caller);
                let frames: Vec<_> =
                    states.map(|state| analysis::Position::of(&graph.states[state])).collect();
                let caller = frames.first().map_or(graph.method, |frame| frame.method);
                let [callee, caller] = [callee, caller].map(|method| classes.describe_method(method));
                return Err(Error::Blocked { callee, caller, chain: chain(frames, graph.method) });
            }
        }
    }
    match limit.and_then(|limit| Some((limit, *graphs.get_index(limit)?.0))) {
        Some((limit, method)) => Err(Error::TooMany {
            count: graphs.len(),
            limit,
            method: classes.describe_method(method),
            chain: chain(Vec::new(), method),
        }),
        None => Ok(()),
    }
}

/// The analysis's results, with the gateway's real graph.
impl Facts for Compilation<'_, '_> {
    fn methods(&self) -> &[MethodId] {
        self.results.methods()
    }

    fn graph(&self, method: MethodId) -> Option<Arc<Graph>> {
        let world = self.host.world;
        let analyzed = self.results.graph(method)?;
        Some(if world.is_entrance(method) && world.role(method) == Role::Gateway {
            world.gateway().into()
        } else {
            analyzed
        })
    }

    fn instantiated_subtypes(&self, class: ClassId) -> &[ClassId] {
        self.results.instantiated_subtypes(class)
    }
}

impl image::Embedding for Compilation<'_, '_> {
    fn needs(&self) -> Vec<(Need, MethodId)> {
        self.contents.needs()
    }

    fn code(&self) -> (MethodId, Code) {
        (self.contents.known.compiled, self.contents.anchors().code())
    }

    fn write(&self, placement: &Placement) -> Vec<u8> {
        self.contents.write(placement)
    }
}
