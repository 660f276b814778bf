package jkiln.extract;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jkiln.data.NumberSymbols;
import sun.util.cldr.CLDRBaseLocaleDataMetaInfo;
import sun.util.locale.provider.LocaleDataMetaInfo;

/** The tables of locale data. */
final class LocaleTables {
    private static final String[] CATEGORIES = {
        "AvailableLocales", "BreakIteratorInfo", "BreakIteratorRules", "CalendarData", "CollationData",
        "CurrencyNames", "FormatData", "LocaleNames", "TimeZoneNames",
    };

    private LocaleTables() {}

    /** An archive of the bundles of these kinds, under names such as {@code cldr/FormatData_de_CH}. */
    static byte[] bundles(Predicate<String> keeps, String... kinds) throws Exception {
        Map<String, Map<String, Object>> bundles = new TreeMap<>();
        // Where both modules have a bundle, the JDK uses that of java.base.
        for (String module : List.of("java.base", "jdk.localedata")) {
            for (String className : bundleClasses(module)) {
                String simpleName = className.substring(className.lastIndexOf('.') + 1);
                String name = (className.contains(".cldr.") ? "cldr/" : "") + simpleName;
                if (List.of(kinds).contains(simpleName.split("_")[0]) && !bundles.containsKey(name)) {
                    Map<String, Object> contents = contents(className);
                    if (name.equals("FormatData")) {
                        contents("sun.text.resources.JavaTimeSupplementary").forEach(contents::putIfAbsent);
                    }
                    contents.keySet().removeIf(keeps.negate());
                    bundles.put(name, contents);
                }
            }
        }
        bundles.values().removeIf(Map::isEmpty);
        return new ArchiveWriter(bundles).toBytes();
    }

    /** An archive with a bundle for each type of provider, which lists its languages outside java.base. */
    static byte[] languageTags() throws IOException {
        Map<String, Map<String, Object>> bundles = new TreeMap<>();
        for (LocaleDataMetaInfo provider : ServiceLoader.loadInstalled(LocaleDataMetaInfo.class)) {
            Map<String, Object> tags = bundles.computeIfAbsent(provider.getType().name(), type -> new TreeMap<>());
            for (String category : CATEGORIES) {
                tags.computeIfAbsent(category, provider::availableLanguageTags);
            }
        }
        return new ArchiveWriter(bundles).toBytes();
    }

    static byte[] numberSymbols() {
        CLDRBaseLocaleDataMetaInfo relations = new CLDRBaseLocaleDataMetaInfo();
        List<Locale> locales = new ArrayList<>(List.of(Locale.getAvailableLocales()));
        for (String alias : relations.getLanguageAliasMap().keySet()) {
            locales.add(Locale.forLanguageTag(alias));
            locales.add(Locale.of(locales.getLast().getLanguage(), NumberSymbols.OTHER_COUNTRY));
        }
        for (String[] children : relations.parentLocales().values()) {
            Arrays.stream(children).map(Locale::forLanguageTag).forEach(locales::add);
        }
        Comparator<Locale> generalFirst = Comparator.comparingInt((Locale locale) -> locale.getVariant().length())
                .thenComparing(locale -> !locale.getScript().isEmpty())
                .thenComparing(locale -> !locale.getCountry().isEmpty())
                .thenComparing(locale -> !locale.getCountry().equals(NumberSymbols.OTHER_COUNTRY))
                .thenComparing(NumberSymbols::key);
        String table = "";
        for (Locale locale : locales.stream().sorted(generalFirst).toList()) {
            String symbols = NumberSymbols.fromProviders(locale);
            if (!symbols.equals(NumberSymbols.fromTable(table, locale))) {
                table += NumberSymbols.key(locale) + symbols;
            }
        }
        return table.getBytes(StandardCharsets.UTF_8);
    }

    private static List<String> bundleClasses(String module) throws IOException {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module);
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(root.resolve("sun"))) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.matches("sun/(text|util)/resources/.*\\.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                    .toList();
        }
    }

    private static Map<String, Object> contents(String className) throws ReflectiveOperationException {
        Constructor<?> constructor =
                Class.forName(className, true, ClassLoader.getSystemClassLoader()).getConstructor();
        constructor.setAccessible(true);
        ResourceBundle bundle = (ResourceBundle) constructor.newInstance();
        Map<String, Object> contents = new LinkedHashMap<>();
        if (bundle instanceof sun.util.resources.BreakIteratorResourceBundle) {
            new TreeSet<>(bundle.keySet()).forEach(key -> contents.put(key, bundle.getObject(key)));
            return contents;
        }
        Method list = bundle.getClass().getDeclaredMethod("getContents");
        list.setAccessible(true);
        for (Object[] pair : (Object[][]) list.invoke(bundle)) {
            contents.put((String) pair[0], pair[1]);
        }
        return contents;
    }
}
