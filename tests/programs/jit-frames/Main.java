import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import jkiln.jit.Assumption;
import jkiln.jit.Boundary;
import jkiln.jit.CallTarget;
import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;
import jkiln.jit.ExplodeLoop;

/** Each target is compiled and then run many times, so that under stress it deoptimizes at every frame state. */
public class Main {
    /** Only an executable compiles, and there the API is part of the base module. */
    static final boolean COMPILES = CallTarget.class.getModule().isNamed();

    public static void main(String[] args) throws Exception {
        check("kinds", new Kinds(), 3, -7, 100);
        check("checks", new Checks(), 0, 1, 2, 3, 4, 5, 6);
        check("virtual objects", new Virtuals(), 0, 1, 5, 300);
        check("locks", new Locks(), 0, 1, 2, 3);
        check("exceptions", new Exceptions(), 0, 1, 2, 3, 4);
        check("boxes", new Boxes(), 0, 1, 9, 200);
        check("traces", new Traces(), 0, 1, 2);
        check("unrolled", new Unrolled(), 0, 2, 11);
        check("search", new Search(), 3, 8, 9);
        check("bytecode", new Bytecode(), 0, 1, 12);
        check("recursion", new Fibonacci(), 0, 1, 9);
        Invalidation.run();
    }

    static void check(String name, CallTarget target, int... inputs) {
        require(target.compile() == COMPILES, name + " compiles");
        for (int input : inputs) {
            String first = outcome(target, input);
            for (int round = 0; round < 300; round++) {
                String again = outcome(target, input);
                require(again.equals(first), name + " gave " + again + " after " + first);
            }
            System.out.println(name + "(" + input + ") = " + first);
        }
        require(target.isCompiled() == COMPILES, name + " stays compiled");
    }

    static String outcome(CallTarget target, int input) {
        try {
            return String.valueOf(target.call(input));
        } catch (RuntimeException failure) {
            return failure + " at " + failure.getStackTrace()[0];
        }
    }

    static void require(boolean holds, String fact) {
        if (!holds) {
            System.out.println("wrong: " + fact);
            System.exit(1);
        }
    }

    @Boundary
    static int opaque(int value) {
        return value;
    }

    @Boundary
    static String show(Object... values) {
        return java.util.Arrays.deepToString(values);
    }

    static final class Kinds extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            int n = (Integer) args[0];
            byte small = (byte) (n * 77);
            char letter = (char) -n;
            long wide = (long) n << 40;
            float single = n / 3f;
            double precise = -n / 7d;
            for (int i = 0; i < 3; i++) {
                wide += twice(opaque(i), single);
                precise *= scale(precise, opaque(n));
            }
            return show(small, (int) letter, wide, single, precise, n > 0);
        }

        static long twice(int i, float f) {
            return 2L * opaque(i) + (long) half(f);
        }

        static float half(float f) {
            return f / opaque(2);
        }

        static double scale(double d, int n) {
            return d / opaque(n) + 1;
        }
    }

    static final class Checks extends CallTarget {
        private final Object[] strings = new String[1];
        private int[] numbers = {1, 2};

        @Override
        protected Object execute(Object[] args) {
            int n = (Integer) args[0];
            int[] absent = n == 0 ? null : numbers;
            int sum = absent.length + 10 / (n - 1) + numbers[n == 2 ? 2 : 1] + new int[n == 3 ? -1 : 0].length;
            strings[0] = n == 4 ? args[0] : "text";
            try {
                return sum + ((String) (n == 5 ? args[0] : strings[0])).length();
            } catch (ClassCastException failure) {
                return -sum;
            }
        }
    }

    static final class Link {
        Link next;
        long[] data;
        int count;
    }

    static final class Virtuals extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            int n = (Integer) args[0];
            Link first = new Link();
            Link second = new Link();
            first.next = second;
            second.next = first;
            second.data = new long[40];
            for (int i = 0; i < n; i++) {
                first.count += opaque(i);
                second.data[33] += first.count;
            }
            if (n != 1) {
                Directives.deoptimize();
                return show(first.next.next == first, first.next == second, first.count, second.data[33]);
            }
            return first.count;
        }
    }

    static final class Counter {
        int value;

        synchronized int add(int amount) {
            value += opaque(amount);
            if (amount == 2) {
                Directives.deoptimize();
                require(Thread.holdsLock(this), "a removed lock is held again");
            }
            return 6 / (3 - amount);
        }
    }

    static final class Locks extends CallTarget {
        private final Object shared = new Object();

        @Override
        protected Object execute(Object[] args) {
            Counter counter = new Counter();
            int result;
            try {
                synchronized (shared) {
                    synchronized (counter) {
                        result = counter.add((Integer) args[0]);
                    }
                }
            } catch (ArithmeticException failure) {
                Directives.deoptimize();
                return Thread.holdsLock(counter) + " " + Thread.holdsLock(shared);
            }
            return result + counter.value;
        }
    }

    @SuppressWarnings("serial")
    static final class Leave extends RuntimeException {
        final long value;

        Leave(long value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    static final class Exceptions extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            long log = 1;
            try {
                try {
                    log = log * 10 + body((Integer) args[0]);
                } finally {
                    log = log * 10 + opaque(2);
                }
            } catch (Leave leave) {
                return log * 100 + leave.value;
            } catch (IllegalStateException failure) {
                return show(log, failure.getMessage());
            }
            return log;
        }

        static int body(int n) {
            if (n == 1) {
                throw new Leave(opaque(41));
            } else if (n == 2) {
                throw new Leave(42);
            }
            return fail(n);
        }

        @Boundary
        static int fail(int n) {
            if (n > 2) {
                throw n == 3 ? new IllegalStateException("three") : new UnsupportedOperationException("four");
            }
            return n;
        }
    }

    static final class Boxes extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            int n = (Integer) args[0];
            Object[] slots = {args[0], null, "none", 0.5};
            for (int i = 0; i < n; i++) {
                slots[0] = slots[0] instanceof Integer whole ? (Object) (whole + 1) : null;
                if (opaque(i) % 4 == 1) {
                    slots[1] = (long) i;
                    slots[2] = i % 8 == 1 ? (Object) (char) ('a' + i % 26) : (Object) (i / 2d);
                }
                slots[3] = (Double) slots[3] + 1;
            }
            Directives.deoptimize();
            return show(slots, n > 9 || slots[0] == Integer.valueOf(2 * n));
        }
    }

    static final class Traces extends CallTarget {
        private final CallTarget inner = new CallTarget() {
            @Override
            protected Object execute(Object[] args) {
                return deeper((Integer) args[0]);
            }
        };

        @Override
        protected Object execute(Object[] args) {
            return inner.call(args[0]);
        }

        static Object deeper(int n) {
            if (n == 1) {
                Directives.deoptimize();
            }
            return n == 2 ? describe(new Throwable()) : trace();
        }

        @Boundary
        static String trace() {
            return describe(new Throwable());
        }

        @Boundary
        static String describe(Throwable where) {
            List<String> frames = new ArrayList<>();
            for (StackTraceElement frame : where.getStackTrace()) {
                if (frame.getMethodName().equals("outcome")) {
                    break;
                }
                frames.add(frame.getMethodName() + ":" + frame.getLineNumber());
            }
            return frames.toString();
        }
    }

    static final class Unrolled extends CallTarget {
        @CompilationFinal(dimensions = 2)
        private final LongUnaryOperator[][] steps = {{x -> x + 3, x -> x * x}, {}, {adding(5), x -> x % 1000}};

        static LongUnaryOperator adding(long amount) {
            return x -> x + amount;
        }

        @Override
        @ExplodeLoop
        protected Object execute(Object[] args) {
            long value = (Integer) args[0];
            rows:
            for (LongUnaryOperator[] row : steps) {
                for (LongUnaryOperator step : row) {
                    value = step.applyAsLong(value);
                    if (value == 25) {
                        break rows;
                    }
                }
            }
            return value;
        }
    }

    static final class Search extends CallTarget {
        record Entry(int key, int repeats) {}

        @CompilationFinal(dimensions = 1)
        private final Entry[] entries = {new Entry(3, 2), new Entry(8, 5)};

        /** The entry must still be constant behind the loop, or its own loop cannot be unrolled. */
        @Override
        @ExplodeLoop
        protected Object execute(Object[] args) {
            for (Entry entry : entries) {
                if (entry.key == (Integer) args[0]) {
                    return repeat(entry.repeats);
                }
            }
            return -1;
        }

        @ExplodeLoop
        static int repeat(int times) {
            int sum = 0;
            for (int i = 0; i < times; i++) {
                sum += opaque(i);
            }
            return sum;
        }
    }

    static final class Bytecode extends CallTarget {
        static final byte PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, JUMP = 4, UNLESS_LESS = 5, RETURN = 6;

        /** Sums the numbers below its argument. */
        @CompilationFinal(dimensions = 1)
        private static final byte[] CODE = {
            LOAD, 1, LOAD, 0, UNLESS_LESS, 24, LOAD, 2, LOAD, 1, ADD, 0, STORE, 2,
            LOAD, 1, PUSH, 1, ADD, 0, STORE, 1, JUMP, 0, LOAD, 2, RETURN, 0,
        };

        @Override
        @ExplodeLoop(merge = true)
        protected Object execute(Object[] args) {
            long[] slots = new long[8];
            slots[0] = (Integer) args[0];
            for (int pc = 0, top = 3; ; pc += 2) {
                int operand = CODE[pc + 1];
                switch (CODE[pc]) {
                    case PUSH -> slots[top++] = operand;
                    case LOAD -> slots[top++] = slots[operand];
                    case STORE -> slots[operand] = slots[--top];
                    case ADD -> slots[--top - 1] += slots[top];
                    case JUMP -> pc = operand - 2;
                    case UNLESS_LESS -> {
                        top -= 2;
                        if (slots[top] >= slots[top + 1]) {
                            pc = operand - 2;
                        }
                    }
                    case RETURN -> {
                        return slots[top - 1];
                    }
                    default -> throw new IllegalStateException(String.format("no opcode %d", CODE[pc]));
                }
            }
        }
    }

    static final class Fibonacci extends CallTarget {
        @Override
        protected Object execute(Object[] args) {
            int n = (Integer) args[0];
            return n < 2 ? n : (Integer) call(n - 1) + (Integer) call(n - 2);
        }
    }

    static final class Invalidation {
        static void run() throws InterruptedException {
            bySpecialization();
            duringCall();
            byAnotherThread();
            backingOff();
        }

        static void bySpecialization() {
            var target = new CallTarget() {
                @CompilationFinal int largest;

                @Override
                protected Object execute(Object[] args) {
                    if ((Integer) args[0] > largest) {
                        Directives.deoptimizeAndInvalidate();
                        largest = (Integer) args[0];
                    }
                    return largest;
                }
            };
            for (int input : new int[] {0, 4, 2, 9, 9}) {
                target.compile();
                System.out.println("largest " + target.call(input));
            }
        }

        @Boundary
        static void invalidate(Assumption assumption, boolean fails) {
            assumption.invalidate();
            if (fails) {
                throw new IllegalStateException();
            }
        }

        static void duringCall() {
            for (int round = 0; round < 120; round++) {
                Assumption assumption = new Assumption("round");
                boolean fails = round % 2 == 0;
                CallTarget target = new CallTarget() {
                    @Override
                    protected Object execute(Object[] args) {
                        boolean before = assumption.isValid();
                        try {
                            invalidate(assumption, fails);
                        } catch (IllegalStateException failure) {
                            return before && !assumption.isValid();
                        }
                        return before && !assumption.isValid();
                    }
                };
                require(target.compile() == COMPILES, "an assuming target compiles");
                require((Boolean) target.call() && !target.isCompiled(), "a call's invalidation is seen after it");
            }
        }

        static void byAnotherThread() throws InterruptedException {
            Assumption running = new Assumption("running");
            CallTarget spin = new CallTarget() {
                @Override
                protected Object execute(Object[] args) {
                    Link counter = new Link();
                    while (running.isValid()) {
                        counter.count |= 1;
                    }
                    return counter.count >= 0;
                }
            };
            require(spin.compile() == COMPILES, "a loop compiles");
            Thread thread = Thread.ofPlatform().start(() -> System.out.println("stopped " + spin.call()));
            Thread.sleep(20);
            System.gc();
            running.invalidate();
            thread.join();
        }

        static void backingOff() {
            CallTarget endless = new CallTarget() {
                @Override
                @ExplodeLoop
                protected Object execute(Object[] args) {
                    int sum = 0;
                    for (int i = 0; i < (Integer) args[0]; i++) {
                        sum += i;
                    }
                    return sum;
                }
            };
            System.out.println("over budget " + endless.compile() + " " + endless.call(10));
            CallTarget restless = new CallTarget() {
                @Override
                protected Object execute(Object[] args) {
                    Directives.deoptimizeAndInvalidate();
                    return null;
                }
            };
            int compilations = 0;
            for (; compilations < 1000 && restless.compile(); compilations++) {
                restless.call();
            }
            require(compilations == (COMPILES ? 100 : 0), "a target that keeps invalidating itself backs off");
        }
    }
}
