package java.nio.file;

import java.net.URI;
import jkiln.resources.ResourceProvider;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A resource's URI has a path. Its provider is not among the installed ones, which stay those of the JVM. */
@Patch
interface Path_Resources {
    @Replace
    static Path of(URI uri) {
        return ResourceProvider.serves(uri) ? ResourceProvider.INSTANCE.getPath(uri) : ofInstalled(uri);
    }

    /** An interface has no native methods, so this has a body for the original to replace. */
    @Original("of")
    private static Path ofInstalled(URI uri) {
        return null;
    }
}
