package java.time;

import java.time.format.DateTimeFormatter;
import jkiln.vm.Alias;
import jkiln.vm.Mutable;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Date arithmetic initializes this class, and should not need the default locale that its parser is made with. */
@Patch
final class Year_Parser {
    @Alias @Mutable static DateTimeFormatter PARSER;

    @Replace("<clinit>")
    static void postpone() {}

    @Original("<clinit>")
    static native void makeParser();

    @Reads("PARSER")
    static DateTimeFormatter parser() {
        if (PARSER == null) {
            makeParser();
        }
        return PARSER;
    }
}
