import java.nio.charset.Charset;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.Locale;

/** Each three arguments are a language, a charset and a time zone. */
public class Data {
    public static void main(String[] arguments) {
        for (int index = 0; index < arguments.length; index += 3) {
            String month = Month.MARCH.getDisplayName(TextStyle.FULL, Locale.of(arguments[index]));
            String zone = arguments[index + 2];
            Object rules = ZoneId.getAvailableZoneIds().contains(zone) ? ZoneId.of(zone).getRules() : null;
            System.out.println(month + " " + Charset.isSupported(arguments[index + 1]) + " " + rules);
        }
    }
}
