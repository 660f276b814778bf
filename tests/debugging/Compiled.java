import java.lang.ref.WeakReference;
import jkiln.jit.Boundary;
import jkiln.jit.CallTarget;
import jkiln.jit.Directives;

/** Runs code that is compiled at run time. */
public class Compiled {
    static WeakReference<Object> watched;

    static final class Spinner extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            long seed = 1;
            for (int round = 0; round < (Integer) args[0]; round++) {
                seed = (seed ^ seed >>> 31) * 0x7fb5d329728ea185L + round;
            }
            return isCollected() || seed == 0;
        }

        @Override
        public String toString() {
            return "the spinner";
        }
    }

    /** The dead local is not collected before the deoptimization, so its frame could bring it back. */
    static final class Leaver extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            Object dead = watch();
            boolean wasCompiled = Directives.inCompiledCode();
            Object live = args[0];
            Directives.deoptimize();
            return report(wasCompiled, Directives.inCompiledCode(), isCollected(), live);
        }
    }

    @Boundary
    static Object watch() {
        Object object = new int[4];
        watched = new WeakReference<>(object);
        return object;
    }

    @Boundary
    static boolean isCollected() {
        System.gc(); // collects
        return watched == null || watched.refersTo(null);
    }

    @Boundary
    static String report(boolean before, boolean after, boolean isCollected, Object live) {
        return "compiled " + before + " " + after + ", collected " + isCollected + ", " + live;
    }

    public static void main(String[] args) {
        CallTarget target = args[0].equals("spin") ? new Spinner() : new Leaver();
        target.compile();
        System.out.println(target.call(100_000_000)); // calls target
    }
}
