import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** What the trees end in. Every call leaves a mark, so a wrong order or argument shows. */
final class Leaves {
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        @Override
        public String toString() {
            return "Failure";
        }
    }

    static final MethodHandle MIX, MODULO;
    static int trace;

    static {
        try {
            MIX = MethodHandles.lookup().findStatic(Leaves.class, "mix", methodType(Object.class, int.class, Class.class, Object[].class));
            MODULO = MethodHandles.lookup().findStatic(Math.class, "floorMod", methodType(int.class, int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static Object mix(int salt, Class<?> type, Object[] arguments) throws Failure {
        int n = salt;
        for (Object argument : arguments) {
            n = n * 31 + (argument instanceof Throwable ? argument.getClass().getName() : String.valueOf(argument)).hashCode();
        }
        trace = trace * 33 + n;
        if (n % 23 == 0) {
            throw new Failure();
        }
        return type == String.class ? "t" + n % 100 : !type.isPrimitive() ? (n % 7 == 0 ? null : n) : narrow(type, n);
    }

    static Object narrow(Class<?> type, int n) {
        return switch (type.getName()) {
            case "long" -> (Object) (n * 5_000_000_011L);
            case "double" -> (Object) (n / 3.0);
            case "float" -> (Object) (n / 7f);
            case "byte" -> (Object) (byte) n;
            case "short" -> (Object) (short) n;
            case "char" -> (Object) (char) ('a' + (n & 15));
            case "boolean" -> (Object) ((n & 4) == 0);
            default -> (Object) n;
        };
    }
}
