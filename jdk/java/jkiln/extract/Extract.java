package jkiln.extract;

import java.nio.file.Files;
import java.nio.file.Path;
import jkiln.data.CombiningClasses;

/**
 * Runs on the JDK itself, once for each table that a build needs. The JDK keeps this data as code, which would be
 * many times larger in an executable, and slow to compile.
 */
public final class Extract {
    private Extract() {}

    /** Takes a table's name, and the file to write it to. */
    public static void main(String[] arguments) throws Exception {
        Files.write(Path.of(arguments[1]), table(arguments[0]));
    }

    private static byte[] table(String name) throws Exception {
        return switch (name) {
            case "algorithms" -> NameTables.algorithms();
            case "charsets" -> NameTables.charsets();
            case "modules" -> ModuleTable.lines();
            case "combiningClasses" -> CombiningClasses.extract();
            case "numberSymbols" -> LocaleTables.numberSymbols();
            case "languageTags" -> LocaleTables.languageTags();
            case "breakIterators" -> LocaleTables.bundles(key -> true, "BreakIteratorInfo", "BreakIteratorResources");
            case "calendarData" -> LocaleTables.bundles(key -> true, "CalendarData");
            case "collationData" -> LocaleTables.bundles(key -> true, "CollationData");
            case "currencyNames" -> LocaleTables.bundles(key -> true, "CurrencyNames");
            case "currencySymbols" -> LocaleTables.bundles(key -> key.matches("[A-Z]+"), "CurrencyNames");
            case "dateFormats" -> LocaleTables.bundles(key -> !isAboutNumbers(key), "FormatData");
            case "numberFormats" -> LocaleTables.bundles(Extract::isAboutNumbers, "FormatData");
            case "localeNames" -> LocaleTables.bundles(key -> true, "LocaleNames");
            case "timeZoneNames" -> LocaleTables.bundles(key -> true, "TimeZoneNames");
            default -> throw new IllegalArgumentException("There is no table called " + name);
        };
    }

    private static boolean isAboutNumbers(String key) {
        return key.contains("Number");
    }
}
