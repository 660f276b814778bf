package sun.net.www.protocol.ftp;

import java.io.IOException;
import java.net.Proxy;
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
    URLConnection openConnection(URL url, Proxy proxy) throws IOException {
        if (!Features.urlConnections) {
            throw Unsupported.connection(url);
        }
        return connect(url, proxy);
    }

    @Original("openConnection")
    private native URLConnection connect(URL url, Proxy proxy) throws IOException;
}
