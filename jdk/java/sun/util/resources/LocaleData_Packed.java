package sun.util.resources;

import java.util.Locale;
import java.util.ResourceBundle;
import jkiln.data.Features;
import jkiln.data.Tables;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.util.locale.provider.LocaleProviderAdapter;

/** Each kind of locale data comes from its own table, so a program has only the kinds that it reads. */
@Patch
final class LocaleData_Packed {
    @Alias LocaleProviderAdapter.Type type;

    @Replace
    ResourceBundle getCalendarData(Locale locale) {
        return PackedBundles.find(Tables.calendarData, type, "CalendarData", locale);
    }

    @Replace
    OpenListResourceBundle getCurrencyNames(Locale locale) {
        byte[] table = Features.currencyNames ? Tables.currencyNames : Tables.currencySymbols;
        return PackedBundles.find(table, type, "CurrencyNames", locale);
    }

    @Replace
    OpenListResourceBundle getLocaleNames(Locale locale) {
        return PackedBundles.find(Tables.localeNames, type, "LocaleNames", locale);
    }

    @Replace
    TimeZoneNamesBundle getTimeZoneNames(Locale locale) {
        return (TimeZoneNamesBundle) PackedBundles.find(Tables.timeZoneNames, type, "TimeZoneNames", locale);
    }

    @Replace
    ResourceBundle getBreakIteratorInfo(Locale locale) {
        return PackedBundles.find(Tables.breakIterators, type, "BreakIteratorInfo", locale);
    }

    @Replace
    ResourceBundle getBreakIteratorResources(Locale locale) {
        return PackedBundles.find(Tables.breakIterators, type, "BreakIteratorResources", locale);
    }

    @Replace
    ResourceBundle getCollationData(Locale locale) {
        return PackedBundles.find(Tables.collationData, type, "CollationData", locale);
    }

    @Replace
    ResourceBundle getDateFormatData(Locale locale) {
        return PackedBundles.find(Tables.dateFormats, type, "FormatData", locale);
    }

    @Replace
    ResourceBundle getNumberFormatData(Locale locale) {
        return PackedBundles.find(Tables.numberFormats, type, "FormatData", locale);
    }
}
