package jkiln.data;

import java.io.ByteArrayOutputStream;
import jdk.internal.icu.lang.UCharacter;

/** Unicode's combining classes, as runs: three bytes for the first code point, and one for the class. */
public final class CombiningClasses {
    private static final int RUN_SIZE = 4;

    private CombiningClasses() {}

    public static int of(int codePoint) {
        byte[] runs = Tables.combiningClasses;
        int low = 0;
        int high = runs.length / RUN_SIZE;
        while (high - low > 1) {
            int middle = (low + high) / 2;
            int at = middle * RUN_SIZE;
            if (((runs[at] & 0xff) << 16 | (runs[at + 1] & 0xff) << 8 | runs[at + 2] & 0xff) <= codePoint) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return runs[low * RUN_SIZE + 3] & 0xff;
    }

    public static byte[] extract() {
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        int previous = -1;
        for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
            int current = UCharacter.getCombiningClass(codePoint);
            if (current != previous) {
                runs.writeBytes(
                        new byte[] {(byte) (codePoint >> 16), (byte) (codePoint >> 8), (byte) codePoint, (byte) current});
            }
            previous = current;
        }
        return runs.toByteArray();
    }
}
