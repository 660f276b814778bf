package jdk.internal.logger;

import jkiln.data.Features;
import jkiln.data.PlainLogger;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK has a few warnings to log, which should not bring a logging framework into every program. */
@Patch
final class LazyLoggers_Plain {
    @Replace
    static System.Logger getLogger(String name, Module module) {
        return Features.logging ? find(name, module) : new PlainLogger(name);
    }

    @Replace
    static System.Logger getLazyLogger(String name, Module module) {
        return Features.logging ? findLater(name, module) : new PlainLogger(name);
    }

    @Original("getLogger")
    static native System.Logger find(String name, Module module);

    @Original("getLazyLogger")
    static native System.Logger findLater(String name, Module module);
}
