package sun.util.locale.provider;

import java.util.Map;
import jkiln.data.Features;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.util.cldr.CLDRLocaleProviderAdapter;

/** Makes the adapters without reflection. */
@Patch
abstract class LocaleProviderAdapter_Direct {
    @Alias static Map<LocaleProviderAdapter.Type, LocaleProviderAdapter> adapterInstances;

    /** Null for a type that has no providers here, which every caller allows for. */
    @Replace
    static LocaleProviderAdapter forType(LocaleProviderAdapter.Type type) {
        LocaleProviderAdapter adapter = adapterInstances.get(type);
        if (adapter != null) {
            return adapter;
        }
        if (type == LocaleProviderAdapter.Type.CLDR) {
            adapter = new CLDRLocaleProviderAdapter();
        } else if (type == LocaleProviderAdapter.Type.FALLBACK) {
            adapter = new FallbackLocaleProviderAdapter();
        } else if (type == LocaleProviderAdapter.Type.JRE) {
            adapter = new JRELocaleProviderAdapter();
        } else if (type == LocaleProviderAdapter.Type.SPI && Features.localeProviders) {
            adapter = new SPILocaleProviderAdapter();
        } else {
            return null;
        }
        adapterInstances.putIfAbsent(type, adapter);
        return adapterInstances.get(type);
    }
}
