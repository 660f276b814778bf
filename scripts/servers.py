"""Fetches the servers that tests/libraries and tests/soak run on loopback."""

from libraries import Library, cached, commons_lang, maven_jar, unpacked
from tools import find_jdk, run_step

JETTY = "12.1.4"
# Of a key that only ever serves these tests.
PASSWORD = "loopback"


def make_keys(jdk, folder):
    """Writes a self-signed key for 127.0.0.1 into `folder`, as keys.p12 and certificate.pem."""
    keytool = [jdk / "bin" / "keytool", "-keystore", folder / "keys.p12", "-storepass", PASSWORD]
    run_step([*keytool, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1", "-validity", "9000"])
    run_step([*keytool, "-exportcert", "-rfc", "-file", folder / "certificate.pem"])
    return folder


def keys():
    def make(scratch):
        (scratch / "keys").mkdir()
        return make_keys(find_jdk(), scratch / "keys")

    return cached("loopback-keys", make)


def jetty_arguments(threads):
    return [threads, keys() / "keys.p12", PASSWORD, unpacked(commons_lang("javadoc"))]


def jetty():
    jars = [maven_jar("org.eclipse.jetty", f"jetty-{part}", JETTY) for part in ["server", "http", "io", "util", "slf4j-impl"]]
    jars.append(maven_jar("org.slf4j", "slf4j-api", "2.0.17"))
    # The refused path comes first: Jetty closes its connection, and a client retries a GET but not an echo.
    paths = ["/%2e%2e/outside", "/absent", "/index-all.html", "/stylesheet.css", "/", "/org/apache/"]
    documents = {f"{threads} threads": [*jetty_arguments(threads), *paths] for threads in ["platform", "virtual"]}
    return Library("jetty", "Serve", jars, documents, small="platform threads", large="virtual threads")


SERVERS = {"jetty": jetty}
