"""Libraries that live on reflection. Their drivers in examples/libraries come with no metadata, and take no input."""

from libraries import Library, maven_jar
from tools import ROOT

JACKSON = [f"com.fasterxml.jackson.core:jackson-{part}:2.19.2" for part in ["databind", "core", "annotations"]]
LOGBACK = ["org.slf4j:slf4j-api:2.0.17", *(f"ch.qos.logback:logback-{part}:1.5.18" for part in ["classic", "core"])]
MOSHI = ["com.squareup.moshi:moshi:1.15.2", "com.squareup.okio:okio-jvm:3.7.0", "org.jetbrains.kotlin:kotlin-stdlib:1.9.21"]
JAXB = [
    "jakarta.xml.bind:jakarta.xml.bind-api:4.0.2",
    "jakarta.activation:jakarta.activation-api:2.1.3",
    "com.sun.istack:istack-commons-runtime:4.1.2",
    *(f"org.glassfish.jaxb:{part}:4.0.5" for part in ["jaxb-runtime", "jaxb-core", "txw2"]),
]
BEANUTILS = [
    "commons-beanutils:commons-beanutils:1.11.0",
    "commons-collections:commons-collections:3.2.2",
    "commons-logging:commons-logging:1.3.5",
]

# Each has its driver, its jars, and the folder of its resources if it has any.
PROGRAMS = {
    "jackson": ("BindJson", JACKSON),
    "gson": ("BindGson", ["com.google.code.gson:gson:2.13.1"]),
    "snakeyaml": ("LoadYaml", ["org.yaml:snakeyaml:2.4"]),
    "moshi": ("BindMoshi", MOSHI),
    "jaxb": ("BindXml", JAXB),
    "logback": ("LogEvents", LOGBACK, "log-events"),
    "log4j": ("LogWithPlugins", [f"org.apache.logging.log4j:log4j-{part}:2.24.3" for part in ["api", "core"]], "log-with-plugins"),
    "caffeine": ("CacheValues", ["com.github.ben-manes.caffeine:caffeine:3.2.2"]),
    "picocli": ("ParseCommand", ["info.picocli:picocli:4.7.7"]),
    "guava": ("PostEvents", ["com.google.guava:guava:33.4.8-jre", "com.google.guava:failureaccess:1.0.3"]),
    "beanutils": ("CopyBeans", BEANUTILS),
    "freemarker": ("FillTemplates", ["org.freemarker:freemarker:2.3.34"], "fill-templates"),
}


def fetcher(name, driver, artifacts, *folders):
    def fetch():
        jars = [maven_jar(*artifact.split(":")) for artifact in artifacts]
        resources = [ROOT / "examples" / "libraries" / folder for folder in folders]
        return Library(name, driver, jars + resources, {"its driver": []}, small="its driver", large="its driver")

    return fetch


LIBRARIES = {name: fetcher(name, *program) for name, program in PROGRAMS.items()}
