package sun.util.locale.provider;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Finds its languages without a service loader. */
@Patch
public class JRELocaleProviderAdapter_Packed {
    @Alias
    public JRELocaleProviderAdapter_Packed() {}

    @Replace
    static String createSupportedLocaleString(String category) {
        return BaseLocaleDataMetaInfo.getSupportedLocaleString(category) + " "
                + new PackedLanguages(LocaleProviderAdapter.Type.JRE).availableLanguageTags(category);
    }

    @Original("<init>")
    public native void constructAdapter();
}
