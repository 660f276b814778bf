package java.lang;

import java.util.Locale;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * Decides whether a Greek sigma ends a word without a {@code BreakIterator}, through which {@code toLowerCase} would
 * reach every locale provider.
 */
@Patch
final class ConditionalSpecialCasing_Sigma {
    @Alias
    static native boolean isCased(int codePoint);

    @Replace
    static boolean isFinalCased(String text, int index, Locale locale) {
        return hasCasedBefore(text, index) && !hasCasedAfter(text, index + 1);
    }

    private static boolean hasCasedBefore(String text, int position) {
        while (Words.continuesAt(text, position)) {
            int codePoint = text.codePointBefore(position);
            if (isCased(codePoint)) {
                return true;
            }
            position -= Character.charCount(codePoint);
        }
        return false;
    }

    private static boolean hasCasedAfter(String text, int position) {
        while (Words.continuesAt(text, position)) {
            int codePoint = text.codePointAt(position);
            if (isCased(codePoint)) {
                return true;
            }
            position += Character.charCount(codePoint);
        }
        return false;
    }
}
