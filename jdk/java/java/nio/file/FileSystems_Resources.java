package java.nio.file;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import jkiln.resources.ResourceProvider;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A resource's URI has a file system. */
@Patch
final class FileSystems_Resources {
    @Replace
    static FileSystem getFileSystem(URI uri) {
        return ResourceProvider.serves(uri) ? ResourceProvider.INSTANCE.getFileSystem(uri) : getInstalled(uri);
    }

    @Replace
    static FileSystem newFileSystem(URI uri, Map<String, ?> environment, ClassLoader loader) throws IOException {
        return ResourceProvider.serves(uri) ? ResourceProvider.INSTANCE.getFileSystem(uri) : newInstalled(uri, environment, loader);
    }

    @Original("getFileSystem")
    private static native FileSystem getInstalled(URI uri);

    @Original("newFileSystem")
    private static native FileSystem newInstalled(URI uri, Map<String, ?> environment, ClassLoader loader) throws IOException;
}
