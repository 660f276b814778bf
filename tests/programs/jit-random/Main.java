import ember.Program;
import ember.Program.Backend;
import java.util.ArrayList;
import java.util.List;
import jkiln.jit.CallTarget;

/**
 * Runs random programs on both of the example's interpreters. {@code FIRST END} runs that range of seeds, and a single
 * {@code SEED} prints its program.
 */
public class Main {
    /** Only an executable compiles, and there the API is part of the base module. */
    static final boolean COMPILES = CallTarget.class.getModule().isNamed();

    public static void main(String[] args) {
        if (args.length == 1) {
            System.out.print(Generator.program(Long.parseLong(args[0])));
            return;
        }
        Language.check();
        long first = args.length == 0 ? 0 : Long.parseLong(args[0]);
        long end = args.length == 0 ? Generator.QUICK_SEEDS : Long.parseLong(args[1]);
        for (long seed = first; seed < end; seed++) {
            String source = Generator.program(seed);
            List<String> lines = new Run(source, Backend.TREE).output(seed);
            List<String> others = new Run(source, Backend.BYTECODE).output(seed);
            for (int index = 0; index < lines.size() && index < others.size(); index++) {
                if (!lines.get(index).equals(others.get(index))) {
                    fail("seed " + seed, "line " + (index + 1) + " is " + lines.get(index) + ", and from bytecode " + others.get(index));
                }
            }
            if (lines.size() != others.size()) {
                fail("seed " + seed, "there are " + lines.size() + " lines, and from bytecode " + others.size());
            }
            System.out.println("seed " + seed + ": " + lines.size() + " lines, hash " + lines.hashCode() + ", " + lines.getLast());
        }
    }

    static final class Run {
        private final List<String> lines = new ArrayList<>();
        private final Program program;
        private boolean hasCompiled;

        Run(String source, Backend backend) {
            program = new Program(source, backend, this::print);
        }

        /** The code may have been discarded again by the end. */
        private void print(String line) {
            lines.add(line);
            for (int index = 0; index < program.routines().size(); index++) {
                hasCompiled |= program.routines().get(index).isCompiled();
            }
        }

        List<String> output(long seed) {
            program.run();
            if (hasCompiled != COMPILES) {
                fail("seed " + seed, "nothing was compiled");
            }
            return lines;
        }
    }

    static void fail(String what, String fault) {
        System.out.println(what + " is wrong: " + fault);
        System.exit(1);
    }
}
