package java.lang;

import jkiln.vm.InternedStrings;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Interning at run time. At build time, the evaluator answers this method itself. */
@Patch
final class String_Intern {
    @Replace
    public String intern() {
        return InternedStrings.intern((String) (Object) this);
    }
}
