package java.lang;

import java.io.IOException;
import java.io.InputStream;
import jdk.internal.loader.BootLoader;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;

/** The builder calls these for a constant class whose resources the caller may read, to spare it the module system. */
@Patch
final class Class_OwnResources {
    @Alias
    native String resolveName(String name);

    @Internal
    InputStream applicationResource(String name) {
        return ClassLoader.getSystemResourceAsStream(resolveName(name));
    }

    @Internal
    InputStream baseResource(String name) throws IOException {
        return BootLoader.findResourceAsStream("java.base", resolveName(name));
    }
}
