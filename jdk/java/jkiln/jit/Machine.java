package jkiln.jit;

import jkiln.vm.Internal;

/** The way to the run-time compiler and to its code. A {@code unit} is the address of the runtime's record of one code. */
@Internal
@SuppressWarnings({"removal", "deprecation"})
final class Machine {
    /** An instance of each class of boxes that the program never sees, followed by the class's cached ones, if it has any. */
    static final Object[][] BOXES = {
        boxes(new Byte((byte) 0), 'B'),
        boxes(new Character('0'), 'C'),
        boxes(new Short((short) 0), 'S'),
        boxes(new Integer(0), 'I'),
        boxes(new Long(0), 'J'),
        {new Float(0)},
        {new Double(0)},
    };

    private Machine() {}

    /** They stand for the values from -128 to 127. */
    private static Object[] boxes(Object placeholder, char kind) {
        Object[] boxes = new Object[257];
        boxes[0] = placeholder;
        for (int value = kind == 'C' ? 0 : -128; value < 128; value++) {
            boxes[value + 129] = switch (kind) {
                case 'B' -> Byte.valueOf((byte) value);
                case 'C' -> Character.valueOf((char) value);
                case 'S' -> Short.valueOf((short) value);
                case 'I' -> Integer.valueOf(value);
                default -> Long.valueOf(value);
            };
        }
        return boxes;
    }

    /** This shows the analysis what compiled code does. The executable calls the code at the address instead. */
    static Object run(CallTarget target, long address, Object[] constants, Object[] args) {
        Code.giveUp((Code) constants[0]);
        return target.execute(args);
    }

    /** The signature of that code. */
    static native Object compiled(Object[] constants, Object[] args);

    /** The partial evaluator answers this. */
    static native boolean inlines(CallTarget target);

    /**
     * Returns the code's constants, and leaves its unit in the array. Returns null if there is no room for it.
     *
     * @throws IllegalArgumentException with the reason why the target cannot be compiled
     */
    static native Object[] compile(CallTarget target, Object[][] boxes, boolean isStressed, long[] unit);

    /** Null after the last. */
    static native Assumption assumption(long unit, Object[] constants, int index);

    static native long address(long unit);

    static native int size(long unit);

    static native void invalidate(long unit);

    static native void release(long unit);
}
