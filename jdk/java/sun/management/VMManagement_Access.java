package sun.management;

import jkiln.vm.Patch;

/** Lets the support name this type, which lies outside {@code java.base}. */
@Patch
public final class VMManagement_Access {
    private VMManagement_Access() {}
}
