package java.nio.file;

import java.net.URI;
import jkiln.resources.ResourceProvider;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A resource's URI has a path. Its provider is not among the installed ones, which stay those of the JVM. */
@Patch
final class Path_Resources {
    @Replace
    static Path of(URI uri) {
        return ResourceProvider.serves(uri) ? ResourceProvider.INSTANCE.getPath(uri) : ofInstalled(uri);
    }

    @Original("of")
    private static native Path ofInstalled(URI uri);
}
