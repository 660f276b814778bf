package jdk.internal.jrtfs;

import java.io.IOException;
import java.util.Map;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads the JDK that its environment names, or else that of {@code java.home}. */
@Patch
final class JrtFileSystem_Installed {
    @Alias JrtFileSystemProvider provider;
    @Alias JrtPath rootPath;
    @Alias volatile boolean isOpen;
    @Alias volatile boolean isClosable;
    @Alias SystemImage image;

    @Replace("<init>")
    private void construct(JrtFileSystemProvider provider, Map<String, ?> environment) throws IOException {
        Object home = environment == null ? null : environment.get("java.home");
        this.provider = provider;
        rootPath = new JrtPath((JrtFileSystem) (Object) this, "/");
        image = new InstalledImage(home == null ? System.getProperty("java.home") : (String) home);
        isOpen = true;
        isClosable = environment != null;
    }
}
