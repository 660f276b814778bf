"""Libraries that live on reflection. Their drivers in examples/libraries come with no metadata, and take no input."""

from libraries import Library, maven_jar
from tools import ROOT

JACKSON = [f"com.fasterxml.jackson.core:jackson-{part}:2.19.2" for part in ["databind", "core", "annotations"]]
LOGBACK = ["org.slf4j:slf4j-api:2.0.17", *(f"ch.qos.logback:logback-{part}:1.5.18" for part in ["classic", "core"])]

# Each has its driver, its jars, and the folder of its resources if it has any.
PROGRAMS = {
    "jackson": ("BindJson", JACKSON),
    "gson": ("BindGson", ["com.google.code.gson:gson:2.13.1"]),
    "snakeyaml": ("LoadYaml", ["org.yaml:snakeyaml:2.4"]),
    "logback": ("LogEvents", LOGBACK, "log-events"),
}


def fetcher(name, driver, artifacts, *folders):
    def fetch():
        jars = [maven_jar(*artifact.split(":")) for artifact in artifacts]
        resources = [ROOT / "examples" / "libraries" / folder for folder in folders]
        return Library(name, driver, jars + resources, {"its driver": []}, small="its driver", large="its driver")

    return fetch


LIBRARIES = {name: fetcher(name, *program) for name, program in PROGRAMS.items()}
