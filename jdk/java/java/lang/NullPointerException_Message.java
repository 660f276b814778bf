package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The executable has no bytecode from which to describe what was null. */
@Patch
final class NullPointerException_Message {
    @Replace
    private String getExtendedNPEMessage() {
        return null;
    }
}
