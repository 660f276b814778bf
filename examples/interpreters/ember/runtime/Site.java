package ember.runtime;

import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;

/**
 * One operation in the source, which specializes itself. It remembers which cases it has seen, and compiled code
 * handles only those. That set only grows, so the code is replaced only a few times.
 */
abstract class Site {
    final int line;

    @CompilationFinal
    private int seenCases;

    Site(int line) {
        this.line = line;
    }

    final boolean hasSeen(int kind) {
        return (seenCases & kind) != 0;
    }

    /** If the case is new, nothing that follows this call has been compiled. */
    final void see(int kind) {
        if (!hasSeen(kind)) {
            Directives.deoptimizeAndInvalidate();
            seenCases |= kind;
        }
    }
}
