import java.text.DateFormat;
import java.text.ListFormat;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.HijrahDate;
import java.time.chrono.JapaneseDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.time.temporal.WeekFields;
import java.util.Calendar;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads every kind of locale data in every locale, and the time zones. */
public class Main {
    static final ZonedDateTime MOMENT = ZonedDateTime.of(2021, 7, 4, 15, 6, 7, 0, ZoneId.of("America/Chicago"));
    static final Date DATE = Date.from(MOMENT.toInstant());

    public static void main(String[] arguments) throws Exception {
        System.out.println(DATE + " " + ZoneId.systemDefault() + " " + TimeZone.getDefault().getRawOffset());
        System.out.println(escape(describe(Locale.getDefault())));
        System.out.println(new SimpleDateFormat("d MMMM yyyy HH:mm z", Locale.UK).parse("1 March 2020 10:00 PST"));
        System.out.println(JapaneseDate.from(MOMENT) + " " + HijrahDate.from(LocalDate.of(2000, 1, 1)));
        System.out.println(escape(MessageFormat.format("{0,number,percent} on {1,date,long}", 0.25, DATE)));
        System.out.println(new GregorianCalendar(1500, Calendar.FEBRUARY, 29).getTime());
        System.out.println(new Scanner("1.234,5").nextDouble());
        for (String tag : List.of("ja-JP-u-ca-japanese", "ar-u-nu-latn", "en-u-rg-dezzzz", "de-Cyrl", "iw", "xx-YY")) {
            System.out.println(tag + " " + escape(describe(Locale.forLanguageTag(tag))));
        }
        Locale.availableLocales().sorted(Comparator.comparing(Locale::toString))
                .forEach(locale -> System.out.println(locale + " " + describe(locale).hashCode()));
        int zones = 0;
        for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            zones = 31 * zones + MOMENT.withZoneSameInstant(ZoneId.of(id)).toString().hashCode();
        }
        System.out.println(zones);
    }

    static String describe(Locale locale) {
        DateFormat legacy = DateFormat.getDateTimeInstance(DateFormat.FULL, DateFormat.LONG, locale);
        return String.join(" | ",
                NumberFormat.getInstance(locale).format(-1234567.891),
                NumberFormat.getCurrencyInstance(locale).format(12.5),
                NumberFormat.getCompactNumberInstance(locale, NumberFormat.Style.LONG).format(2_000_000),
                Currency.getInstance("CHF").getDisplayName(locale),
                String.format(locale, "%,.1f %tB %<tA %<tp", 1e6, MOMENT),
                legacy.format(DATE),
                DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).withLocale(locale).format(MOMENT),
                DateTimeFormatter.ofLocalizedPattern("yMMMEd").withLocale(locale).format(MOMENT),
                DateTimeFormatter.ofPattern("G QQQQ B", locale).format(MOMENT),
                WeekFields.of(locale).toString(),
                ListFormat.getInstance(locale, ListFormat.Type.OR, ListFormat.Style.FULL).format(List.of("a", "b", "c")),
                Locale.CANADA_FRENCH.getDisplayName(locale));
    }

    static String escape(String text) {
        return text.chars().mapToObj(c -> c < 127 ? Character.toString(c) : "<" + Integer.toHexString(c) + ">")
                .collect(Collectors.joining());
    }
}
