/** Spends its time at the end of a chain of calls. Calls with many targets keep its methods from being inlined. */
final class Spin {
    interface Step {
        long take(String text, int depth);
    }

    static Step[] steps = {new Inner(), new Outer(), (text, depth) -> 1, (text, depth) -> 2, (text, depth) -> 3, (text, depth) -> 4};

    static void run(int one) {
        System.out.println(steps[one].take("text".repeat(one), one) != 0);
    }

    static final class Outer implements Step {
        @Override
        public long take(String text, int depth) {
            return steps[depth - 1].take(text, depth - 1) + text.hashCode(); // calls inner
        }
    }

    static final class Inner implements Step {
        @Override
        public long take(String text, int depth) {
            long seed = System.identityHashCode(text);
            for (int round = depth; round < 100_000_000; round++) {
                seed = mix(seed) + round; // calls mix
            }
            return seed + Long.toString(seed).length();
        }
    }

    static long mix(long value) {
        return (value ^ value >>> 31) * 0x7fb5d329728ea185L; // mix
    }
}
