package jdk.internal.ref;

import java.lang.ref.Cleaner_Lazy;
import java.lang.ref.ReferenceQueue_Consumer;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Otherwise opening any file would start a thread. */
@Patch
final class CleanerFactory_Lazy {
    @Alias private static java.lang.ref.Cleaner commonCleaner;

    @Replace("<clinit>")
    private static void initialize() {
        Cleaner_Lazy cleaner = new Cleaner_Lazy();
        ((ReferenceQueue_Consumer) (Object) cleaner.impl.queue).startConsumer = new CommonCleanerStart(cleaner.impl);
        commonCleaner = (java.lang.ref.Cleaner) (Object) cleaner;
    }
}
