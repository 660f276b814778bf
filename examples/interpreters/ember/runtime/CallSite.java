package ember.runtime;

import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;

/** Caches the routines that it calls. A cached one is a constant, so its call is direct and may be inlined. */
public final class CallSite {
    private static final int MOST_ROUTINES = 3;

    private record Entry(Routine routine, Entry next) {}

    private final int line;

    @CompilationFinal
    private Entry cache;

    @CompilationFinal
    private int cachedRoutines;

    public CallSite(int line) {
        this.line = line;
    }

    /** The first of the {@code args} is the callee again. */
    public Object call(Object callee, Object[] args) {
        if (callee instanceof Closure closure) {
            return dispatch(cache, closure.routine(), args);
        }
        Directives.deoptimize();
        throw GuestError.expected("a function", callee, line);
    }

    private Object dispatch(Entry entry, Routine routine, Object[] args) {
        if (entry != null) {
            return routine == entry.routine ? invoke(entry.routine, args) : dispatch(entry.next, routine, args);
        }
        if (cachedRoutines < MOST_ROUTINES) {
            Directives.deoptimizeAndInvalidate();
            cache = new Entry(routine, cache);
            cachedRoutines++;
        }
        return invoke(routine, args);
    }

    private Object invoke(Routine routine, Object[] args) {
        if (routine.arity == args.length - 1) {
            return routine.call(args);
        }
        Directives.deoptimize();
        String expected = routine.arity + (routine.arity == 1 ? " argument" : " arguments");
        throw new GuestError("expected " + expected + " for " + routine + ", and found " + (args.length - 1), line);
    }
}
