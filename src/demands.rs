//! Holds what the analysis has found against what the options demand of initialization and linking.

use analysis::Results;
use ir::{Constant, Op};
use model::{ClassId, Classes, MethodId};
use optimize::Facts;
use rayon::prelude::*;

use crate::host::Host;
use crate::options::Origin;
use crate::options::initialization::Linked;
use crate::pipeline::Job;

/// The frontend turns what cannot be linked into a call of one of its `throw` methods.
const LINKAGE: &str = "jkiln/vm/Linkage";
const ILL_TYPED: &str = "throwVerifyError";

/// One message for each fault.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\nerror: "))]
pub struct Unmet(Vec<String>);

pub fn check(job: &Job, host: &Host, results: &Results) -> Result<(), Unmet> {
    let mut faults = initialization_faults(job, host, results);
    faults.extend(linking_faults(job, results));
    if faults.is_empty() { Ok(()) } else { Err(Unmet(faults)) }
}

fn initialization_faults(job: &Job, host: &Host, results: &Results) -> Vec<String> {
    let (settings, progress) = (&job.options.initialization, job.progress);
    let name = |class| job.classes.class(class).java_name();
    let mut faults = Vec::new();
    for jdk::Unforced { name, captures, path } in host.heap.unforced() {
        match captures {
            Some(captured) => faults.push(format!(
                "cannot initialize {name} at build time\n  cause: it would capture {}, which belongs to one run\n{path}{}  \
                 fix: add --initialize-at-run-time={name}, or drop --initialize-at-build-time, which jkiln does not need",
captured.what, holders(job, host, results, audit::Capture { initialized: captured.initialized, call: captured.call, class: captured.class })
            )),
            None => progress.warn(&format!(
                "{name} is initialized at run time, in spite of --initialize-at-build-time\n{}",
                path.trim_end()
            )),
        }
    }
    let is_traced =
        |class: &&ClassId| settings.traced.iter().any(|scope| scope.has(job.classes.class(**class)));
    for &class in results.classes().iter().filter(is_traced) {
        let verdict =
            host.heap.reason(class).map_or("needs no initialization at run time".into(), |reason| {
                format!("is initialized at run time: its initializer {}", reason.trim_end())
            });
        progress.say(&format!("{} {verdict}", name(class)));
    }
    // Build tools pass all the properties of a test run, both to the builder and to the executable.
    let unread = settings.user_properties.iter().filter(|name| !host.heap.has_read_property(name));
    let unread: Vec<_> = unread.map(|name| format!("-D{name}")).collect();
    if !unread.is_empty() && job.options.graalvm.features.is_empty() {
        progress.warn(&format!(
            "no initializer that --initialize-at-build-time names has read {}, and the executable will not have it; \
             there, set it in JAVA_TOOL_OPTIONS",
            unread.join(" or ")
        ));
    }
    faults
}

/// Lines that lead from a static field to what an initializer would capture.
fn holders(job: &Job, host: &Host, results: &Results, capture: audit::Capture) -> String {
    let steps = audit::path_to_capture(job.classes, host.world, results, &capture);
    let lines = steps.iter().map(|step| format!("    {:<10} {}", step.kind, step.describe()));
    let heading = steps.first().map(|_| "  the path to it:".to_owned());
    crate::explain::join_lines(&Vec::from_iter(heading.into_iter().chain(lines)))
}

/// Code that throws a `LinkageError` if it runs.
struct Unlinked {
    user: MethodId,
    thrower: MethodId,
    message: String,
}

fn linking_faults(job: &Job, results: &Results) -> Vec<String> {
    let (classes, settings) = (job.classes, &job.options.initialization);
    let is_wanted = |thrower: MethodId| {
        let (method, class) = (classes.method(thrower), classes.class(classes.method(thrower).class));
        &*class.name == LINKAGE
            && method.name.ends_with("Error")
            && (!settings.linked.is_empty() || (&*method.name == ILL_TYPED && !settings.allows_ill_typed))
    };
    let throwers: Vec<_> = results.methods().iter().copied().filter(|&method| is_wanted(method)).collect();
    let callers = results.methods().par_iter().filter(|_| !throwers.is_empty());
    let found: Vec<_> =
        callers.flat_map_iter(|&caller| unlinked_in(job, results, caller, &throwers)).collect();

    let mut faults = Vec::new();
    for Unlinked { user, thrower, message } in found {
        let (class, error) = (classes.method(user).class, &classes.method(thrower).name);
        // The frontend ends a message like this when it rejects a method's code, which may have been inlined since.
        if let Some((reason, method)) =
            message.rsplit_once(" in ").filter(|_| &**error == ILL_TYPED && !settings.allows_ill_typed)
        {
            faults.push(format!(
                "{method} is ill-typed\n  cause: {reason}\n  \
                 fix: compile or download its class again; with --allow-ill-typed-classes it throws VerifyError instead"
            ));
        } else if let Some(linked) = settings.linked.iter().rfind(|linked| covers(job, linked, class)) {
            let (user, error) = (classes.describe_method(user), error.trim_start_matches("throw"));
            match &linked.origin {
                Origin::Jar { .. } => job.progress.warn(&format!("{user} would throw {error}: {message}")),
                _ => faults.push(format!(
                    "cannot link {user} at build time\n  cause: it would throw {error}: {message}\n  \
                     fix: add the missing jar, or the right version of it, or narrow --link-at-build-time"
                )),
            }
        }
    }
    faults.sort();
    faults.dedup();
    faults
}

/// In a jar, the option without names means that jar's classes.
fn covers(job: &Job, linked: &Linked, class: ClassId) -> bool {
    match &linked.origin {
        Origin::Jar { entry, .. } if linked.scope.is_everything() => {
            job.classes.entry_of(class).is_some_and(|index| job.classes.entries()[index] == *entry)
        }
        _ => !job.classes.class(class).is_jdk() && linked.scope.has(job.classes.class(class)),
    }
}

fn unlinked_in(job: &Job, results: &Results, caller: MethodId, throwers: &[MethodId]) -> Vec<Unlinked> {
    let Some(graph) = results.graph(caller) else { return Vec::new() };
    let nodes = graph.blocks.values().flat_map(|block| &block.body).map(|&value| &graph.nodes[value]);
    let unlinked = nodes.filter_map(|node| match (&node.op, &node.args[..]) {
        (&Op::Call(thrower), &[message]) if throwers.contains(&thrower) => match graph.nodes[message].op {
            Op::Const(Constant::String(text)) => {
                let user = node.state.map_or(caller, |state| graph.states[state].method);
                Some(Unlinked { user, thrower, message: String::from_utf16_lossy(job.classes.text(text)) })
            }
            _ => None,
        },
        _ => None,
    });
    unlinked.collect()
}
