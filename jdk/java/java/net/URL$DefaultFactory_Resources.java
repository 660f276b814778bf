package java.net;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.ResourceHandler;

/** Libraries pass a resource's URL around as text, and parse it again. */
@Patch
final class URL$DefaultFactory_Resources {
    @Original("createURLStreamHandler")
    private native URLStreamHandler createStandardHandler(String protocol);

    @Replace
    URLStreamHandler createURLStreamHandler(String protocol) {
        return protocol.equals(ResourceHandler.PROTOCOL) ? ResourceHandler.INSTANCE : createStandardHandler(protocol);
    }
}
