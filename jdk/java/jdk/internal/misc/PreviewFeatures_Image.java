package jdk.internal.misc;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** As under {@code java} without options. */
@Patch
final class PreviewFeatures_Image {
    @Replace
    static boolean isPreviewEnabled() {
        return false;
    }
}
