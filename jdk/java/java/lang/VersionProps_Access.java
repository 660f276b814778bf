package java.lang;

import java.util.Map;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the glue read the JDK's version. */
@Patch
public final class VersionProps_Access {
    @Alias static String VERSION_NUMBER;

    private VersionProps_Access() {}

    @Alias
    public static native void init(Map<String, String> properties);
}
