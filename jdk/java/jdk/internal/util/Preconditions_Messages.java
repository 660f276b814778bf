package jdk.internal.util;

import java.util.List;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Words the failures of range checks without {@code String.format}, which every program would otherwise contain. */
@Patch
final class Preconditions_Messages {
    @Replace
    static String outOfBoundsMessage(String check, List<? extends Number> numbers) {
        // Only the checks of this class call it, each with its own name and count of numbers.
        long first = numbers.get(0).longValue();
        long second = numbers.get(1).longValue();
        if (check.equals("checkIndex")) {
            return "Index " + first + " out of bounds for length " + second;
        }
        String end = check.equals("checkFromToIndex") ? "" : first + " + ";
        return "Range [" + first + ", " + end + second + ") out of bounds for length " + numbers.get(2).longValue();
    }
}
