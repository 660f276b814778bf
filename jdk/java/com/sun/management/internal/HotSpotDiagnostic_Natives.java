package com.sun.management.internal;

import jkiln.management.Probes;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A dump has only the live objects, even where all are asked for. */
@Patch
final class HotSpotDiagnostic_Natives {
    @Replace
    private void dumpHeap0(String path, boolean onlyLive) throws java.io.IOException {
        if (path.indexOf(0) >= 0) {
            throw new java.io.IOException("Invalid file path");
        }
        String failure = Probes.dumpHeap(path);
        if (failure != null) {
            throw new java.io.IOException(failure);
        }
    }
}
