package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets {@link jkiln.vm.Concat} copy a string's bytes directly. */
@Patch
public final class String_Parts {
    @Alias public byte[] value;
    @Alias public byte coder;

    private String_Parts() {}
}
