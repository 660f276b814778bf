package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Mutable;
import jkiln.vm.Patch;

/** A package is made when it is first asked for, and learns its versions from the class that asks. */
@Patch
final class Package_Origin {
    @Alias @Mutable Package.VersionInfo versionInfo;

    void describe(String[] values) {
        if (versionInfo == Package.VersionInfo.NULL_VERSION_INFO) {
            versionInfo = Package.VersionInfo.getInstance(values[0], values[1], values[2], values[3], values[4], values[5], null);
        }
    }
}
