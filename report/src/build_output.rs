//! The build's statistics, in version 0.9.4 of the layout of `native-image`'s `-H:BuildOutputJSONFile`.

use crate::{Analyzed, Linked, machine};
use classpath::Owner;
use model::Classes;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

/// What the layout has for a figure that is not known, or that counts a feature that is not there.
const UNSET: i64 = -1;

pub fn statistics(analyzed: &Analyzed, linked: &Linked) -> Value {
    let (results, image) = (analyzed.results, &linked.statistics);
    let loaded = || analyzed.classes.loaded_classes().map(|class| analyzed.classes.class(class));
    let fields = results.classes().iter().flat_map(|&class| &analyzed.classes.class(class).fields);
    let (reflected_fields, reflected_methods): (Vec<&Owner>, Vec<_>) =
        linked.reflected.iter().partition(|member| matches!(member, Owner::Field(_)));
    let class_of = |member: &Owner| match *member {
        Owner::Class(class) => class,
        Owner::Field(field) => analyzed.classes.field(field).class,
        Owner::Method(method) => analyzed.classes.method(method).class,
    };
    let reflected_types: FxHashSet<_> = linked.reflected.iter().map(class_of).collect();
    let resources = linked.resources.iter().filter(|&array| linked.inventory.objects.contains_key(array));
    let resources: Vec<_> = resources.map(|&array| linked.heap.length(array) as u64).collect();
    let seconds = linked.start.elapsed().as_secs_f64();
    json!({
        "general_info": {
            "name": analyzed.name,
            "graalvm_version": crate::BUILDER,
            "vendor_version": crate::BUILDER,
            "java_version": linked.java_version,
            "graal_compiler": {
                "optimization_level": if linked.is_optimized { "2" } else { "0" },
                "march": linked.march,
            },
            "c_compiler": null,
            "garbage_collector": "Serial GC",
        },
        "analysis_results": {
            "types": {
                "total": loaded().count(),
                "reachable": results.classes().len(),
                "reflection": reflected_types.len(),
                "jni": UNSET,
            },
            "fields": {
                "total": loaded().map(|class| class.fields.len()).sum::<usize>(),
                "reachable": fields.filter(|&&field| results.is_read(field)).count(),
                "reflection": reflected_fields.len(),
                "jni": UNSET,
            },
            "methods": {
                "total": loaded().map(|class| class.methods.len()).sum::<usize>(),
                "reachable": results.methods().len(),
                "reflection": reflected_methods.len(),
                "jni": UNSET,
                "foreign_downcalls": UNSET,
                "foreign_upcalls": UNSET,
            },
        },
        "image_details": {
            "total_bytes": linked.file_bytes,
            "code_area": { "bytes": image.code_bytes, "compilation_units": image.methods },
            "image_heap": {
                "bytes": image.object_bytes + image.metadata_bytes,
                "objects": { "count": image.objects },
                "resources": { "count": resources.len(), "bytes": resources.iter().sum::<u64>() },
            },
        },
        "resource_usage": {
            "cpu": {
                "load": machine::cpu_seconds().map_or(UNSET as f64, |busy| busy / seconds),
                "parallelism": rayon::current_num_threads(),
                "total_cores": std::thread::available_parallelism().map_or(0, usize::from),
            },
            // The builder has no collector.
            "garbage_collection": { "count": 0, "max_heap": 0, "total_secs": 0.0 },
            "memory": {
                "system_total": machine::system_memory().unwrap_or_default(),
                "peak_rss_bytes": machine::peak_memory().map_or(UNSET, |bytes| bytes as i64),
            },
            "total_secs": seconds,
        },
    })
}
