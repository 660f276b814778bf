package sun.util.resources;

import java.util.List;
import java.util.Locale;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the packed bundles inherit from each other as the JDK's do. */
@Patch
final class LocaleData$LocaleDataStrategy_Access {
    @Alias static LocaleData$LocaleDataStrategy_Access INSTANCE;

    @Alias
    native List<Locale> getCandidateLocales(String baseName, Locale locale);
}
