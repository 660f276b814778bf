use jdk::Charsets;

use crate::options::spec::{Topic, flag, switch, value};
use crate::options::{Error, Options, Value};

#[derive(Default)]
pub struct JdkData {
    pub languages: Option<Vec<String>>,
    pub all_locales: bool,
    pub charsets: Charsets,
    pub opens_urls: bool,
    pub time_zones: Option<Vec<String>>,
}

pub const TOPIC: Topic = Topic {
    title: "The JDK's data and services",
    is_for_jars: true,
    specs: &[
        value(
            "-H:IncludeLocales=TAGS",
            "Keep the locale data of these languages only, and of English. By default there is all of it",
            languages,
        ),
        switch("-H:±IncludeAllLocales", "Keep every locale's, whatever is listed", |options, is_on| {
            options.jdk_data.all_locales = is_on
        }),
        switch(
            "-H:±AddAllCharsets",
            "Keep every charset; or only the standard ones, and those that the program names with constants",
            |options, is_on| {
                options.jdk_data.charsets = if is_on { Charsets::All } else { Charsets::Only(Vec::new()) }
            },
        ),
        flag(
            "--enable-http, --enable-https",
            "Keep the handlers of network URLs, even if only the JDK's code opens them",
            |options| options.jdk_data.opens_urls = true,
        ),
        value("--enable-url-protocols, -H:EnableURLProtocols=NAMES", "The same", |options, value| {
            let is_remote = |name: &String| ["http", "https", "ftp", "mailto"].contains(&name.as_str());
            value.list().map(|names| options.jdk_data.opens_urls |= names.iter().any(is_remote))
        }),
        value(
            "-H:IncludeCharsets=NAMES",
            "Like `-H:-AddAllCharsets`, but keep these too",
            |options, value| value.list().map(|names| options.jdk_data.charsets = Charsets::Only(names)),
        ),
        value(
            "-H:IncludeTimeZones=ZONES",
            "Keep the rules of these zones only, and of UTC. `Europe/` stands for all that start so",
            |options, value| {
                value.list().map(|zones| options.jdk_data.time_zones.get_or_insert_default().extend(zones))
            },
        ),
        value(
            "--enable-monitoring=FEATURES",
            "Accepts `heapdump` and `threaddump`, which every executable has",
            |_, value| match value
                .list()?
                .iter()
                .all(|feature| ["heapdump", "threaddump"].contains(&feature.as_str()))
            {
                true => Ok(()),
                false => Err(value.invalid("executables have no JFR, jvmstat or remote JMX")),
            },
        ),
    ],
};

fn languages(options: &mut Options, value: &Value) -> Result<(), Error> {
    for tag in value.list()? {
        let language = tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
        if !(2..=3).contains(&language.len()) || !language.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return Err(value.invalid(format!("{tag} is not a language tag such as de or pt-BR")));
        }
        options.jdk_data.languages.get_or_insert_default().push(language);
    }
    Ok(())
}
