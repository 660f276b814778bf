package sun.net.www.protocol.jar;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import jkiln.data.Features;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** The JDK opens the URLs of service files and bundles, which should not bring in the verification of jars. */
@Patch
final class Handler_Unused {
    @Replace
    URLConnection openConnection(URL url) throws IOException {
        if (Features.urlConnections) {
            return new JarURLConnection(url, (Handler) (Object) this);
        }
        throw Unsupported.connection(url);
    }
}
