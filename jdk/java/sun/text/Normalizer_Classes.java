package sun.text;

import jkiln.data.CombiningClasses;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Case mapping asks for combining classes, which should not bring in the normalizer. */
@Patch
final class Normalizer_Classes {
    @Replace
    static int getCombiningClass(int codePoint) {
        return CombiningClasses.of(codePoint);
    }
}
