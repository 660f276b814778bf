import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Valid bytecode that javac does not write. Generate.java supplies the methods that are native here. */
public class Main {
    static class Old {
        static native int subroutine(int divisor);

        static native int nestedSubroutines(int way);

        static native int subroutineInLoop(int rounds);

        static native int wideSubroutine(int x);

        static native int irreducible(int x);

        static native int handlerInLoop(int rounds);

        static native int stackAcrossLoop(int rounds);

        static native int shuffle(int x);

        static native long shuffleWide(long x);

        static native int compareLongs(long x, long y);

        static native int compareFloats(float x, float y);

        static native int compareDoubles(double x, double y);

        static native int branchOnDoubles(double x, double y);

        static native long wideLocals(int x);

        static native int farJump(int x);

        static native boolean returnBoolean(int x);

        static native byte returnByte(int x);

        static native char returnChar(int x);

        static native short returnShort(int x);

        static native int storeFields(int x);

        static native int storeElements(int x);

        static native int storeEither(int x);

        static native int crossedLocks(Object first, Object second);

        static native Object cloneAsObject(int[] array);
    }

    static class Modern {
        static native Object constants();

        static native Object computedOnce();

        static native Object failingConstant();

        static native String withoutRecipe(int x, Object y);

        static native long customSite(int which, String text);

        static native VarHandle fieldHandle();
    }

    static int computations;

    static Object compute(String name, long... numbers) {
        return name + Arrays.toString(numbers) + ++computations;
    }

    static Object fail() {
        throw new IllegalStateException("no constant");
    }

    static void print(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    public static void main(String[] args) {
        int zero = args.length;
        for (int x = zero; x < 6; x++) {
            try {
                print(Old.subroutine(x));
            } catch (ArithmeticException e) {
                print(e);
            }
            print(Old.nestedSubroutines(x), Old.subroutineInLoop(x), Old.wideSubroutine(x), Old.irreducible(x),
                    Old.handlerInLoop(x), Old.stackAcrossLoop(x), Old.shuffle(x), Old.shuffleWide(x), Old.wideLocals(x),
                    Old.farJump(x));
        }
        print(Old.subroutine(2), Old.irreducible(7), Old.shuffle(1), Old.compareDoubles(Double.NaN, 0), Old.returnByte(200));

        double[] numbers = {zero - 1, -0.0, zero, 1e30, Double.NaN};
        for (double x : numbers) {
            for (double y : numbers) {
                print(Old.compareLongs((long) x, (long) y), Old.compareFloats((float) x, (float) y),
                        Old.compareDoubles(x, y), Old.branchOnDoubles(x, y));
            }
        }
        for (int constant : new int[] {0, 1, 2, 3, 128, 256, 0x18000, -1, -2}) {
            int x = constant + zero;
            print(Old.returnBoolean(x), Old.returnByte(x) + 0, Old.returnChar(x) + 0, Old.returnShort(x) + 0,
                    Old.storeFields(x), Old.storeElements(x), Old.storeEither(x));
        }
        Object first = new Object(), second = new Object();
        print(Old.crossedLocks(first, second), Thread.holdsLock(first), Thread.holdsLock(second));
        print(Old.cloneAsObject(new int[] {zero, 1}));

        print(Modern.constants(), computations, Modern.computedOnce(), Modern.computedOnce(), computations);
        print(Modern.withoutRecipe(zero, null));
        print((int) Modern.fieldHandle().get());
        for (int round = 0; round < 2; round++) {
            try {
                Modern.failingConstant();
            } catch (BootstrapMethodError e) {
                print(e, e.getCause());
            }
            for (int site = zero; site < 8; site++) {
                try {
                    print(site, Modern.customSite(site, "text"));
                } catch (LinkageError e) {
                    print(site, e, round == 0 ? e.getCause() : "again");
                }
            }
        }
    }
}
