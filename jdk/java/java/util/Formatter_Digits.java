package java.util;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets {@link jkiln.vm.ConstantFormat} write the digits that a formatter would. */
@Patch
public final class Formatter_Digits {
    private Formatter_Digits() {}

    @Alias
    public static native char getZero(Locale locale);
}
