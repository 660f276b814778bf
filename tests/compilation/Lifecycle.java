import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jkiln.jit.Assumption;
import jkiln.jit.CallTarget;
import jkiln.jit.Directives;

/** Prints what only an executable does: when targets are compiled, and what becomes of their code. */
public class Lifecycle {
    static final Assumption LASTING = new Assumption("lasting");

    static final class Adder extends CallTarget {
        final Assumption assumption;

        Adder(Assumption assumption) {
            this.assumption = assumption;
        }

        @Override
        protected Object execute(Object[] args) {
            if (args.length > 1) {
                Directives.deoptimize();
                return interpreted(args);
            }
            return assumption.isValid() && sum(args) >= 0 ? Directives.inCompiledCode() : null;
        }

        @Override
        public String toString() {
            return "adder";
        }
    }

    static int sum(Object[] args) {
        int sum = 0;
        for (Object arg : args) {
            sum += (Integer) arg;
        }
        return sum;
    }

    static Object interpreted(Object[] args) {
        return sum(args) > 0 && Directives.inCompiledCode();
    }

    public static void main(String[] args) throws Exception {
        Assumption passing = new Assumption("passing");
        Adder called = new Adder(passing);
        for (int call = 0; call < 999; call++) {
            called.call(1);
        }
        System.out.println("cold " + called.call());
        System.out.println("hot " + awaitCode(called) + " " + called.call(1) + " " + called.call(1, 2));
        passing.invalidate();
        System.out.println("invalidated " + called.isCompiled() + " " + called.call(1) + " " + called.isCompiled());

        Adder looping = new Adder(LASTING);
        looping.reportLoop(10_000);
        System.out.println("hot from a loop " + awaitCode(looping));

        long before = executablePages();
        List<Adder> many = new ArrayList<>();
        while (many.size() < 200) {
            many.add(new Adder(LASTING));
            many.getLast().compile();
        }
        System.out.println("installed " + (executablePages() >= before + 190));
        many.clear();
        for (int wait = 0; wait < 1000 && executablePages() > before; wait++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println("freed " + (executablePages() <= before) + " " + looping.call(1));
    }

    static boolean awaitCode(CallTarget target) throws InterruptedException {
        for (int wait = 0; wait < 10_000 && !target.isCompiled(); wait++) {
            Thread.sleep(2);
        }
        return target.isCompiled();
    }

    static long executablePages() throws Exception {
        long bytes = 0;
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            String[] parts = line.replace('-', ' ').split(" ");
            if (line.contains(" rwx")) {
                throw new AssertionError("writable code: " + line);
            } else if (line.contains(" r-xp ")) {
                bytes += Long.parseUnsignedLong(parts[1], 16) - Long.parseUnsignedLong(parts[0], 16);
            }
        }
        return bytes / 4096;
    }
}
