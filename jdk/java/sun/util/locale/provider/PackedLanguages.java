package sun.util.locale.provider;

import java.util.StringTokenizer;
import jkiln.data.BundleArchive;
import jkiln.data.Settings;
import jkiln.data.Tables;

/** The languages for which a type of provider has data outside java.base. */
public final class PackedLanguages implements LocaleDataMetaInfo {
    private final LocaleProviderAdapter.Type type;
    private final Object[][] categories;

    public PackedLanguages(LocaleProviderAdapter.Type type) {
        this.type = type;
        categories = new BundleArchive(Tables.languageTags).read(type.name());
    }

    @Override
    public LocaleProviderAdapter.Type getType() {
        return type;
    }

    @Override
    public String availableLanguageTags(String category) {
        for (int index = 0; categories != null && index < categories.length; index++) {
            if (categories[index][0].equals(category)) {
                String tags = (String) categories[index][1];
                return Settings.languages == null ? tags : keptOf(tags);
            }
        }
        return "";
    }

    private static String keptOf(String tags) {
        StringBuilder kept = new StringBuilder();
        for (StringTokenizer all = new StringTokenizer(tags); all.hasMoreTokens(); ) {
            String tag = all.nextToken();
            if (BundleArchive.isKept(tag)) {
                kept.append(' ').append(tag);
            }
        }
        return kept.toString();
    }
}
