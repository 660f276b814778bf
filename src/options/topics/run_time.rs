use crate::options::spec::{Topic, switch, value};
use crate::options::{Error, Options, Value};

#[derive(Default)]
pub struct RunTime {
    /// As the executable would take them from `JAVA_TOOL_OPTIONS`.
    pub defaults: Vec<String>,
}

impl RunTime {
    /// Where GraalVM's executables differ from `java`.
    pub fn follow_graalvm(&mut self) {
        self.defaults.extend(["-XX:+ParseRuntimeOptions", "-XX:MaxRAMPercentage=80"].map(Into::into));
    }
}

pub const TOPIC: Topic = Topic {
    title: "Run-time defaults",
    is_for_jars: true,
    specs: &[
        switch(
            "-H:±ParseRuntimeOptions",
            "The executable takes `-D`, `-Xm`, `-Xss` and `-XX:` options out of its arguments. This is the default when \
             jkiln is called as `native-image`",
            |options, is_on| add_switch(options, "ParseRuntimeOptions", is_on),
        ),
        value("-R:MaxHeapSize=SIZE", "The default for `-Xmx`, such as `512m` or `2g`", |options, value| {
            add_size(options, "-Xmx", value)
        }),
        value("-R:MinHeapSize=SIZE", "The default for `-Xms`", |options, value| {
            add_size(options, "-Xms", value)
        }),
        value("-R:MaxNewSize=SIZE", "The default for `-Xmn`", |options, value| {
            add_size(options, "-Xmn", value)
        }),
        value("-R:StackSize=SIZE", "The default for `-Xss`", |options, value| {
            add_size(options, "-Xss", value)
        }),
        value("-R:MaxDirectMemorySize=SIZE", "The default limit for direct buffers", |options, value| {
            add_size(options, "-XX:MaxDirectMemorySize=", value)
        }),
        value(
            "-R:MaximumHeapSizePercent, -R:MaxRAMPercentage=PERCENT",
            "The heap's share of memory without `-Xmx`: 25, or 80 when jkiln is called as `native-image`",
            |options, value| match value.number()? {
                percent @ 1..=100 => add(options, format!("-XX:MaxRAMPercentage={percent}")),
                _ => Err(value.invalid("it must be from 1 to 100")),
            },
        ),
        value(
            "-R:ActiveProcessorCount=COUNT",
            "The number of processors that the program sees",
            |options, value| {
                add(options, format!("-XX:ActiveProcessorCount={}", value.number::<std::num::NonZeroU16>()?))
            },
        ),
        switch("-R:±PrintGC, -R:±VerboseGC", "Print a line for each collection", |options, is_on| {
            add_switch(options, "PrintGC", is_on)
        }),
        switch("-R:±DisableExplicitGC", "`System.gc()` does nothing", |options, is_on| {
            add_switch(options, "DisableExplicitGC", is_on)
        }),
        switch(
            "-R:±ExitOnOutOfMemoryError",
            "End the process when the heap is exhausted",
            |options, is_on| add_switch(options, "ExitOnOutOfMemoryError", is_on),
        ),
        switch("-R:±HeapDumpOnOutOfMemoryError", "Dump the heap then", |options, is_on| {
            add_switch(options, "HeapDumpOnOutOfMemoryError", is_on)
        }),
        value("--gc=serial", "The collector. There is one, which is generational and serial", |_, value| {
            match value.choice(&[("serial", true), ("epsilon", false), ("G1", false), ("parallel", false)])? {
                true => Ok(()),
                false => Err(value.refusal("executables have only the serial collector", "build without it")),
            }
        }),
    ],
};

fn add(options: &mut Options, default: String) -> Result<(), Error> {
    options.run_time.defaults.push(default);
    Ok(())
}

fn add_switch(options: &mut Options, name: &str, is_on: bool) {
    options.run_time.defaults.push(format!("-XX:{}{name}", if is_on { '+' } else { '-' }));
}

fn add_size(options: &mut Options, prefix: &str, value: &Value) -> Result<(), Error> {
    let size = abi::options::parse_size(value.text()?);
    add(
        options,
        format!("{prefix}{}", size.ok_or_else(|| value.invalid("it is not a size like 512m or 2g"))?),
    )
}
