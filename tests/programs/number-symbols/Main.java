import java.util.Locale;

/** Formats numbers in the run's locale and in many others, in a program that has no locale providers. */
public class Main {
    public static void main(String[] arguments) {
        System.out.printf("%,d %,.2f %08.1f %e%n", -1234567, 9876543.215, -2.5, 12345.678);
        for (String language : Locale.getISOLanguages()) {
            StringBuilder line = new StringBuilder(language);
            String previous = "";
            for (String country : ("," + String.join(",", Locale.getISOCountries())).split(",")) {
                String text = String.format(Locale.of(language, country), "%,d %,012.1f %e", -1234567, 1234.5, 0.25);
                if (!text.equals(previous)) {
                    line.append(' ').append(country).append('=').append(Integer.toHexString(text.hashCode()));
                }
                previous = text;
            }
            System.out.println(line);
        }
        System.out.println(String.format(Locale.of("th", "TH", "TH"), "%,d", 1234).codePointAt(0));
    }
}
