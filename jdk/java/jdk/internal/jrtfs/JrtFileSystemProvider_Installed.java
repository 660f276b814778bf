package jdk.internal.jrtfs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.util.Map;
import java.util.Objects;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** For another JDK, it would load that JDK's own copy of this code. Every release since 9 has the same format. */
@Patch
final class JrtFileSystemProvider_Installed {
    @Replace
    FileSystem newFileSystem(String home, URI uri, Map<String, ?> environment) throws IOException {
        Objects.requireNonNull(home);
        return new JrtFileSystem((JrtFileSystemProvider) (Object) this, environment);
    }
}
