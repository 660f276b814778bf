import jkiln.jit.CallTarget;
import jkiln.jit.Directives;

/** {@code Deoptimizing CALLS} times that many calls, each of which deoptimizes four frames and two replaced objects. */
public class Deoptimizing extends CallTarget {
    public static void main(String[] args) {
        int calls = Integer.parseInt(args[0]);
        Deoptimizing target = new Deoptimizing();
        if (!target.compile()) {
            throw new IllegalStateException("the target was not compiled");
        }
        Timing.report(() -> {
            long deoptimizations = 0;
            for (int call = 0; call < calls; call++) {
                deoptimizations += (Long) target.call((long) call) - call;
            }
            return deoptimizations;
        });
    }

    @Override
    protected Object execute(Object[] args) {
        return outer(new Object[] {args[0], null, null, null});
    }

    private static long outer(Object[] frame) {
        frame[1] = (Long) frame[0] + 1000;
        return middle(frame) + (Long) frame[0];
    }

    private static long middle(Object[] frame) {
        return inner() * ((Long) frame[1] - (Long) frame[0]) / 1000;
    }

    /** Returns 1 if it has left compiled code. */
    private static long inner() {
        boolean wasCompiled = Directives.inCompiledCode();
        Directives.deoptimize();
        return wasCompiled && !Directives.inCompiledCode() ? 1 : 0;
    }
}
