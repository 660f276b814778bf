package jkiln.jit;

/** What an interpreter tells the compiler. Outside compiled code these do nothing. */
public final class Directives {
    private Directives() {}

    /**
     * Leaves the compiled code, and discards it. Call this before changing a {@link CompilationFinal} field. The code
     * after the call is never compiled.
     */
    public static void deoptimizeAndInvalidate() {}

    /** Leaves the compiled code for the rest of this call, and keeps it. The code after the call is never compiled. */
    public static void deoptimize() {}

    public static boolean inCompiledCode() {
        return false;
    }
}
