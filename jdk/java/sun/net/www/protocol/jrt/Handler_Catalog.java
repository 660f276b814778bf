package sun.net.www.protocol.jrt;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.ResourceHandler;

/** The JDK's modules are not there at run time, but the resources that the executable has taken from them are. */
@Patch
final class Handler_Catalog {
    @Replace
    URLConnection openConnection(URL url) throws IOException {
        String path = sun.net.www.ParseUtil.decode(url.getPath());
        int moduleEnd = path.indexOf('/', 1);
        if (moduleEnd < 0) {
            throw new IOException("cannot connect to " + url);
        }
        return ResourceHandler.locate(path.substring(1, moduleEnd), path.substring(moduleEnd + 1), 0).openConnection();
    }
}
