package java.util;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.PlainLocales;
import jkiln.vm.Replace;

/** Groups digits in the plain locales without asking a locale provider for the size of a group. */
@Patch
final class Formatter$FormatSpecifier_PlainLocales {
    @Replace
    StringBuilder localizedMagnitude(
            Formatter formatter, StringBuilder out, CharSequence digits, int offset, int flags, int width,
            Locale locale) {
        return localize(formatter, out, digits, offset, flags, width, PlainLocales.nullIfPlain(locale));
    }

    @Original("localizedMagnitude")
    native StringBuilder localize(
            Formatter formatter, StringBuilder out, CharSequence digits, int offset, int flags, int width,
            Locale locale);
}
