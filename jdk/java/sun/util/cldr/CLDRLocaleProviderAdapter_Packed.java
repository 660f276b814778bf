package sun.util.cldr;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.util.locale.provider.JRELocaleProviderAdapter_Packed;
import sun.util.locale.provider.LocaleDataMetaInfo;
import sun.util.locale.provider.LocaleProviderAdapter;
import sun.util.locale.provider.PackedLanguages;

/** Finds its languages without a service loader. */
@Patch
final class CLDRLocaleProviderAdapter_Packed {
    @Alias LocaleDataMetaInfo nonBaseMetaInfo;

    @Replace("<init>")
    private void construct() {
        ((JRELocaleProviderAdapter_Packed) (Object) this).constructAdapter();
        nonBaseMetaInfo = new PackedLanguages(LocaleProviderAdapter.Type.CLDR);
    }
}
