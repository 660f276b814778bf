package sun.util.resources;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import jkiln.data.BundleArchive;
import sun.util.locale.provider.LocaleProviderAdapter;

/** One kind of locale data, unpacked a locale at a time. */
final class PackedBundles {
    private static final ConcurrentHashMap<byte[], PackedBundles> OPEN = new ConcurrentHashMap<>();

    private final BundleArchive archive;
    /** By the names of the bundle and of its ancestors. */
    private final HashMap<String, OpenListResourceBundle> chains = new HashMap<>();

    private PackedBundles(byte[] table) {
        archive = new BundleArchive(table);
    }

    /** The most specific bundle for the locale, with the more general ones as its ancestors. */
    static OpenListResourceBundle find(byte[] table, LocaleProviderAdapter.Type type, String kind, Locale locale) {
        String prefix = type == LocaleProviderAdapter.Type.CLDR ? "cldr/" + kind : kind;
        // The JDK takes the type of provider and the kind of data from the name, but not the package.
        String baseName = type.getUtilResourcesPackage() + "." + kind;
        List<Locale> candidates = LocaleData$LocaleDataStrategy_Access.INSTANCE.getCandidateLocales(baseName, locale);
        PackedBundles bundles = OPEN.get(table);
        if (bundles == null) {
            OPEN.put(table, bundles = new PackedBundles(table));
        }
        OpenListResourceBundle bundle = bundles.chain(prefix, candidates);
        if (bundle == null) {
            throw new MissingResourceException(
                    "Can't find bundle for base name " + baseName + ", locale " + locale, baseName + "_" + locale, "");
        }
        return bundle;
    }

    private synchronized OpenListResourceBundle chain(String prefix, List<Locale> candidates) {
        OpenListResourceBundle bundle = null;
        String path = "";
        for (int index = candidates.size() - 1; index >= 0; index--) {
            String name = nameFor(prefix, candidates.get(index));
            path += name;
            if (!chains.containsKey(path)) {
                Object[][] contents = archive.read(name);
                if (contents != null) {
                    boolean isZones = prefix.endsWith("TimeZoneNames");
                    bundle = isZones ? new Zones(contents, bundle) : new Plain(contents, bundle);
                }
                chains.put(path, bundle);
            }
            bundle = chains.get(path);
        }
        return bundle;
    }

    private static String nameFor(String prefix, Locale locale) {
        return ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT).toBundleName(prefix, locale);
    }

    private static final class Plain extends OpenListResourceBundle {
        private final Object[][] contents;

        Plain(Object[][] contents, ResourceBundle parent) {
            this.contents = contents;
            this.parent = parent;
        }

        @Override
        protected Object[][] getContents() {
            return contents;
        }
    }

    private static final class Zones extends TimeZoneNamesBundle {
        private final Object[][] contents;

        Zones(Object[][] contents, ResourceBundle parent) {
            this.contents = contents;
            this.parent = parent;
        }

        @Override
        protected Object[][] getContents() {
            return contents;
        }
    }
}
