use crate::options::spec::{Topic, unneeded, value};
use crate::options::{Error, Options, Value};
use metadata::{Exclusion, Format, Source, Sources};

#[derive(Default)]
pub struct Content {
    pub metadata: Sources,
}

const NO_JNI: &str = "An executable loads no native libraries";

pub const TOPIC: Topic = Topic {
    title: "Metadata and content",
    is_for_jars: false,
    specs: &[
        value(
            "--exact-reachability-metadata[=PACKAGES]",
            "Infer nothing: include what metadata and constants name, and no more. It applies to every package",
            |options, _| {
                options.content.metadata.is_exact = true;
                Ok(())
            },
        ),
        value(
            "--exclude-config JARS FILES",
            "Ignore the files under `META-INF/native-image` whose jar and path match these regular expressions",
            |options, value| {
                // The Maven plugin adds quotes, which only an argument file would remove.
                let exclusion = Exclusion::new(value.word(0)?, value.word(1)?.trim_matches('"'));
                options.content.metadata.exclusions.push(exclusion.map_err(|cause| value.invalid(cause))?);
                Ok(())
            },
        )
        .also_for_jars(),
        value(
            "-H:ConfigurationFileDirectories=FOLDERS",
            "Read `reachability-metadata.json`, and the legacy files, from these folders",
            |options, value| add(options, value, Source::Folders),
        ),
        value("-H:ConfigurationResourceRoots=ROOTS", "Likewise, from folders of the class path", |options, value| {
            add(options, value, Source::ResourceFolders)
        })
        .also_for_jars(),
        value("-H:ReflectionConfigurationFiles=FILES", "Read these as `reflect-config.json`", |options, value| {
            add(options, value, |list| Source::Files(Format::Reflection, list))
        }),
        value("-H:ResourceConfigurationFiles=FILES", "Read these as `resource-config.json`", |options, value| {
            add(options, value, |list| Source::Files(Format::Resources, list))
        }),
        value("-H:DynamicProxyConfigurationFiles=FILES", "Read these as `proxy-config.json`", |options, value| {
            add(options, value, |list| Source::Files(Format::Proxies, list))
        }),
        value(
            "-H:SerializationConfigurationFiles=FILES",
            "Read these as `serialization-config.json`",
            |options, value| add(options, value, |list| Source::Files(Format::Serialization, list)),
        ),
        value("-H:ReflectionConfigurationResources=NAMES", FROM_CLASS_PATH, |options, value| {
            add(options, value, |list| Source::Resources(Format::Reflection, list))
        })
        .also_for_jars(),
        value("-H:ResourceConfigurationResources=NAMES", FROM_CLASS_PATH, |options, value| {
            add(options, value, |list| Source::Resources(Format::Resources, list))
        })
        .also_for_jars(),
        value("-H:DynamicProxyConfigurationResources=NAMES", FROM_CLASS_PATH, |options, value| {
            add(options, value, |list| Source::Resources(Format::Proxies, list))
        })
        .also_for_jars(),
        value("-H:SerializationConfigurationResources=NAMES", FROM_CLASS_PATH, |options, value| {
            add(options, value, |list| Source::Resources(Format::Serialization, list))
        })
        .also_for_jars(),
        unneeded("-H:JNIConfigurationFiles=FILES", NO_JNI).also_for_jars(),
        unneeded("-H:JNIConfigurationResources=NAMES", NO_JNI).also_for_jars(),
        value(
            "-H:Preserve=WHAT",
            "Include every member and resource of `all`, `package=NAME`, `package=NAME.*` or `path=JAR`",
            |options, value| add(options, value, Source::Preserve),
        ),
        value("-H:IncludeResources=REGEX", "Include the resources whose whole paths match", |options, value| {
            add(options, value, Source::IncludeResources)
        })
        .also_for_jars(),
        value("-H:ExcludeResources=REGEX", "Make an exception to the patterns that include resources", |options, value| {
            add(options, value, Source::ExcludeResources)
        })
        .also_for_jars(),
        value("-H:IncludeResourceBundles=NAMES", "Include these bundles, in every locale", |options, value| {
            add(options, value, Source::Bundles)
        })
        .also_for_jars(),
    ],
};

const FROM_CLASS_PATH: &str = "Like the option for files, but from the class path";

fn add(options: &mut Options, value: &Value, source: impl Fn(String) -> Source) -> Result<(), Error> {
    options.content.metadata.given.push(source(value.text()?.into()));
    Ok(())
}
