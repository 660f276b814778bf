package java.lang.ref;

import jdk.internal.ref.CleanerImpl;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Lets the common cleaner be made at build time, without a thread. */
@Patch
public final class Cleaner_Lazy {
    @SuppressWarnings("exports")
    @Alias
    public CleanerImpl impl;

    @Alias
    public Cleaner_Lazy() {}

    /** The original only tells {@code CleanerImpl} how to read the field above. */
    @Replace("<clinit>")
    private static void initialize() {}
}
