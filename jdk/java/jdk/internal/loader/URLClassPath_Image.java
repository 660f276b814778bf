package jdk.internal.loader;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Only the application loader is given its class path as a string, and it never searches it. */
@Patch
final class URLClassPath_Image {
    @Replace("<init>")
    private void construct(String classPath, boolean skipCanonicalization) {}
}
