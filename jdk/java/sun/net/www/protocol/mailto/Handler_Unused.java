package sun.net.www.protocol.mailto;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import jkiln.data.Features;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** See {@link Features#urlConnections}. */
@Patch
final class Handler_Unused {
    @Replace
    URLConnection openConnection(URL url) throws IOException {
        if (!Features.urlConnections) {
            throw Unsupported.connection(url);
        }
        return connect(url);
    }

    @Original("openConnection")
    private native URLConnection connect(URL url) throws IOException;
}
