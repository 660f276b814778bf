package jdk.internal.misc;

import jkiln.data.Settings;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The build decides. */
@Patch
final class PreviewFeatures_Image {
    @Replace
    static boolean isPreviewEnabled() {
        return Settings.previews;
    }
}
