package java.lang;

import java.security.ProtectionDomain;
import jdk.internal.module.ApplicationModules;
import jkiln.vm.ApplicationDomain;
import jkiln.vm.Computed;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** What a class loader would have recorded about where an application's class came from. */
@Patch
final class Class_Origin {
    /** From its jar's manifest, in the order that {@code definePackage} takes them; or null. */
    @Computed String[] packageAttributes;

    @Original("getPackage")
    private native Package getBarePackage();

    @Original("getProtectionDomain")
    private native ProtectionDomain getSystemDomain();

    @Replace
    Package getPackage() {
        Package bare = getBarePackage();
        String[] values = packageAttributes;
        if (values != null && bare != null) {
            ((Package_Origin) (Object) bare).describe(values);
        }
        return bare;
    }

    @Replace
    ProtectionDomain getProtectionDomain() {
        return ApplicationModules.isOfJdk(((Class<?>) (Object) this).getModule()) ? getSystemDomain() : ApplicationDomain.get();
    }
}
