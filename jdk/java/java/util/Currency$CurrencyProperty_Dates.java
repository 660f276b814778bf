package java.util;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads the dates in {@code java.util.currency.data} without the parsers of {@code java.time.format}. */
@Patch
final class Currency$CurrencyProperty_Dates {
    /** A pattern has checked that the text is {@code yyyy-MM-ddTHH:mm:ss}. */
    @Replace
    static boolean isPastCutoverDate(String text) {
        try {
            LocalDateTime cutover = LocalDateTime.of(
                    Integer.parseInt(text, 0, 4, 10), pair(text, 5), pair(text, 8),
                    pair(text, 11), pair(text, 14), pair(text, 17));
            return System.currentTimeMillis() > cutover.toEpochSecond(ZoneOffset.UTC) * 1000;
        } catch (DateTimeException impossible) {
            throw new DateTimeParseException(impossible.getMessage(), text, 0);
        }
    }

    private static int pair(String text, int start) {
        return Integer.parseInt(text, start, start + 2, 10);
    }
}
