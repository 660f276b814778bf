use crate::options::spec::{Topic, refused};

#[derive(Default)]
pub struct Content {}

const NO_METADATA: &str = "Reflection is inferred, and metadata files are not read";
const INFERRED: &str = "Resources and bundles are included when the program names them";

pub const TOPIC: Topic = Topic {
    title: "Metadata and content",
    is_for_jars: true,
    specs: &[
        refused("-H:ConfigurationFileDirectories=FOLDERS", NO_METADATA),
        refused("-H:ConfigurationResourceRoots=ROOTS", NO_METADATA),
        refused("-H:ReflectionConfigurationFiles=FILES", NO_METADATA),
        refused("-H:ReflectionConfigurationResources=NAMES", NO_METADATA),
        refused("-H:ResourceConfigurationFiles=FILES", NO_METADATA),
        refused("-H:ResourceConfigurationResources=NAMES", NO_METADATA),
        refused("-H:JNIConfigurationFiles=FILES", NO_METADATA),
        refused("-H:JNIConfigurationResources=NAMES", NO_METADATA),
        refused("-H:DynamicProxyConfigurationFiles=FILES", NO_METADATA),
        refused("-H:DynamicProxyConfigurationResources=NAMES", NO_METADATA),
        refused("-H:SerializationConfigurationFiles=FILES", NO_METADATA),
        refused("-H:SerializationConfigurationResources=NAMES", NO_METADATA),
        refused("--exact-reachability-metadata[=PACKAGES]", NO_METADATA),
        refused("-H:Preserve=WHAT", NO_METADATA),
        refused("-H:IncludeResources=REGEX", INFERRED),
        refused("-H:ExcludeResources=REGEX", INFERRED),
        refused("-H:IncludeResourceBundles=NAMES", INFERRED),
    ],
};
