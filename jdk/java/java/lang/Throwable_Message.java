package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** The JVM quotes an exception's message without calling code that may override it. */
@Patch
public final class Throwable_Message {
    @Alias public String detailMessage;

    private Throwable_Message() {}
}
