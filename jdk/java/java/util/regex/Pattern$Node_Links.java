package java.util.regex;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** All patterns end in shared nodes whose links never change, so an initializer may compile one at build time. */
@Patch
final class Pattern$Node_Links {
    @Alias @Benign Pattern.Node next;
}
