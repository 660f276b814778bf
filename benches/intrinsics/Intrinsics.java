import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Times the operations for which HotSpot has code of its own, on short, middling and long inputs. It takes parts of
 * names, or else runs all, and prints each one's name, length, best time in nanoseconds and result.
 */
public class Intrinsics {
    private static final int[] LENGTHS = {7, 48, 4096};
    /** Enough for HotSpot's last tier, with {@code -Xbatch}. */
    private static final int WARMING_CALLS = 25_000;
    /** So short that most samples are not interrupted, even on a busy machine. */
    private static final long SAMPLE_NANOS = 100_000;
    private static final int SAMPLES = 60;

    private interface Operation {
        long run() throws Exception;
    }

    private static final Map<String, Operation> OPERATIONS = new LinkedHashMap<>();
    /** Keeps results from being optimized away. */
    private static Object sink;

    private static int keep(byte[] bytes) {
        sink = bytes;
        return bytes[bytes.length - 1];
    }

    private static int keep(String text) {
        sink = text;
        return text.length();
    }

    private static int keep(BigInteger number) {
        sink = number;
        return number.intValue();
    }

    private static String letters(Random random, int length, char first) {
        char[] letters = new char[length];
        for (int index = 0; index < length; index++) {
            letters[index] = (char) (first + random.nextInt(20));
        }
        return new String(letters);
    }

    private static void strings(Random random, int length) {
        for (char first : new char[] {'a', 'α'}) {
            String coder = first == 'a' ? "latin-1-" : "utf-16-";
            String text = letters(random, length - 1, first) + "!";
            char[] chars = text.toCharArray();
            String same = new String(chars);
            String later = text.replace('!', '?');
            String end = text.substring(length - 4);
            StringBuilder builder = new StringBuilder(text);
            OPERATIONS.put(coder + "equals", () -> text.equals(same) ? 1 : 0);
            OPERATIONS.put(coder + "compare", () -> text.compareTo(later));
            OPERATIONS.put(coder + "starts-with", () -> text.startsWith(same) ? 1 : 0);
            OPERATIONS.put(coder + "find-char", () -> text.indexOf('!'));
            OPERATIONS.put(coder + "find-string", () -> text.indexOf(end));
            OPERATIONS.put(coder + "find-ascii", () -> text.indexOf("<br>"));
            OPERATIONS.put(coder + "hash", () -> builder.toString().hashCode());
            OPERATIONS.put(coder + "from-chars", () -> keep(new String(chars)));
            OPERATIONS.put(coder + "to-chars", () -> {
                text.getChars(0, length, chars, 0);
                return chars[0];
            });
        }
        String ascii = letters(random, length, 'a');
        String wide = ascii.substring(0, length - 1) + "α";
        byte[] encoded = ascii.getBytes(UTF_8);
        OPERATIONS.put("mixed-compare", () -> ascii.compareTo(wide));
        OPERATIONS.put("encode-utf-8", () -> keep(ascii.getBytes(UTF_8)));
        OPERATIONS.put("encode-latin-1", () -> keep(wide.getBytes(ISO_8859_1)));
        OPERATIONS.put("decode-utf-8", () -> keep(new String(encoded, UTF_8)));
    }

    private static void arrays(Random random, int length) {
        byte[] bytes = letters(random, length, 'a').getBytes(UTF_8);
        byte[] sameBytes = bytes.clone();
        byte[] otherBytes = bytes.clone();
        int[] ints = random.ints(length).toArray();
        int[] sameInts = ints.clone();
        int[] otherInts = ints.clone();
        long[] longs = random.longs(length).toArray();
        double[] doubles = random.doubles(length).toArray();
        short[] shorts = new short[length];
        Object[] objects = Arrays.stream(ints).boxed().toArray();
        Object[] otherObjects = objects.clone();
        OPERATIONS.put("equal-bytes", () -> Arrays.equals(bytes, sameBytes) ? 1 : 0);
        OPERATIONS.put("mismatch-ints", () -> Arrays.mismatch(ints, sameInts));
        OPERATIONS.put("hash-bytes", () -> Arrays.hashCode(bytes));
        OPERATIONS.put("hash-shorts", () -> Arrays.hashCode(shorts));
        OPERATIONS.put("hash-ints", () -> Arrays.hashCode(ints));
        OPERATIONS.put("fill-bytes", () -> {
            Arrays.fill(otherBytes, (byte) 7);
            return otherBytes[0];
        });
        OPERATIONS.put("fill-ints", () -> {
            Arrays.fill(otherInts, 7);
            return otherInts[0];
        });
        OPERATIONS.put("copy-bytes", () -> {
            System.arraycopy(bytes, 0, otherBytes, 0, bytes.length);
            return otherBytes[0];
        });
        OPERATIONS.put("copy-ints", () -> {
            System.arraycopy(ints, 0, otherInts, 0, ints.length);
            return otherInts[0];
        });
        OPERATIONS.put("copy-objects", () -> {
            System.arraycopy(objects, 0, otherObjects, 0, objects.length);
            return otherObjects.length;
        });
        OPERATIONS.put("clone-bytes", () -> keep(bytes.clone()));
        OPERATIONS.put("grow-bytes", () -> keep(Arrays.copyOf(bytes, bytes.length + 1)));
        // The input changes every time, or the processor would learn its branches.
        OPERATIONS.put("sort-ints", () -> {
            Arrays.setAll(ints, index -> ints[index] * 0x9e3779b1 + 1);
            Arrays.sort(ints);
            return ints[0] <= ints[1] ? 1 : 0;
        });
        OPERATIONS.put("sort-longs", () -> {
            Arrays.setAll(longs, index -> longs[index] * 0x9e3779b97f4a7c15L + 1);
            Arrays.sort(longs);
            return longs[0] <= longs[1] ? 1 : 0;
        });
        OPERATIONS.put("sort-doubles", () -> {
            Arrays.setAll(doubles, index -> Double.hashCode(doubles[index]) * 0x9e3779b1 + 0.3);
            Arrays.sort(doubles);
            return doubles[0] <= doubles[1] ? 1 : 0;
        });
    }

    private static void codes(Random random, int length) throws Exception {
        byte[] data = new byte[length];
        random.nextBytes(data);
        byte[] encoded = Base64.getEncoder().encode(data);
        OPERATIONS.put("base64-encode", () -> keep(Base64.getEncoder().encode(data)));
        OPERATIONS.put("base64-decode", () -> keep(Base64.getDecoder().decode(encoded)));
        checksum("crc32", new CRC32(), data);
        checksum("crc32c", new CRC32C(), data);
        checksum("adler32", new Adler32(), data);
        for (var digest : new MessageDigest[] {
            MessageDigest.getInstance("MD5"), MessageDigest.getInstance("SHA-1"), MessageDigest.getInstance("SHA-256"),
            MessageDigest.getInstance("SHA-512"), MessageDigest.getInstance("SHA3-256")
        }) {
            OPERATIONS.put(digest.getAlgorithm(), () -> keep(digest.digest(data)));
        }
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        SecretKeySpec key = new SecretKeySpec(new byte[16], "AES");
        byte[] nonce = new byte[12];
        OPERATIONS.put("aes-gcm", () -> {
            nonce[0]++;
            cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
            return cipher.doFinal(data).length;
        });
    }

    private static void checksum(String name, Checksum checksum, byte[] data) {
        OPERATIONS.put(name, () -> {
            checksum.reset();
            checksum.update(data, 0, data.length);
            return checksum.getValue();
        });
    }

    private static void numbers(Random random, int length) {
        int bits = Math.min(length, 512) * Integer.SIZE;
        BigInteger left = new BigInteger(bits, random);
        BigInteger right = new BigInteger(bits, random);
        OPERATIONS.put("big-multiply", () -> keep(left.multiply(right)));
        OPERATIONS.put("big-square", () -> keep(left.multiply(left)));
        OPERATIONS.put("big-shift-left", () -> keep(left.shiftLeft(13)));
        OPERATIONS.put("big-shift-right", () -> keep(left.shiftRight(13)));
    }

    private static void functions(Random random) {
        double[] arguments = random.doubles(16, 0.1, 20).toArray();
        Map<String, DoubleUnaryOperator> functions = new LinkedHashMap<>();
        functions.put("sin", Math::sin);
        functions.put("tan", Math::tan);
        functions.put("exp", Math::exp);
        functions.put("log", Math::log);
        functions.put("log10", Math::log10);
        functions.put("cbrt", Math::cbrt);
        functions.put("tanh", Math::tanh);
        functions.put("pow", x -> Math.pow(x, 1.7));
        functions.put("round", x -> Math.round(x));
        functions.put("fma", x -> Math.fma(x, x, x));
        functions.put("remainder", x -> x % 0.7);
        functions.forEach((name, function) -> OPERATIONS.put("math-" + name, () -> {
            double sum = 0;
            for (double argument : arguments) {
                sum += function.applyAsDouble(argument);
            }
            return (long) (sum * 1000);
        }));
    }

    private static final class Signal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Signal(boolean hasTrace) {
            super(null, null, false, hasTrace);
        }
    }

    private static int descend(int depth, Supplier<Signal> signal) {
        if (depth == 0) {
            throw signal.get();
        }
        return descend(depth - 1, signal) + 1;
    }

    private static void control(int length) throws InterruptedException {
        // Locks cost more once there has been a second thread.
        Thread other = new Thread(() -> {});
        other.start();
        other.join();
        long[] counter = new long[1];
        OPERATIONS.put("synchronized", () -> {
            synchronized (counter) {
                return counter[0]++ >> 60;
            }
        });
        for (boolean hasTrace : new boolean[] {false, true}) {
            OPERATIONS.put(hasTrace ? "throw-traced" : "throw-bare", () -> {
                try {
                    return descend(length, () -> new Signal(hasTrace));
                } catch (Signal signal) {
                    sink = signal;
                    return 1;
                }
            });
        }
    }

    private static long nanosOf(Operation operation, long calls) throws Exception {
        long start = System.nanoTime();
        for (long call = 0; call < calls; call++) {
            operation.run();
        }
        return System.nanoTime() - start;
    }

    private static double bestNanos(Operation operation, boolean isSlow) throws Exception {
        nanosOf(operation, isSlow ? WARMING_CALLS / 10 : WARMING_CALLS);
        long calls = 1 + SAMPLE_NANOS * 20 / Math.min(nanosOf(operation, 20), nanosOf(operation, 20));
        long best = Long.MAX_VALUE;
        for (int sample = 0; sample < SAMPLES; sample++) {
            best = Math.min(best, nanosOf(operation, calls));
        }
        return (double) best / calls;
    }

    public static void main(String[] args) throws Exception {
        for (int length : LENGTHS) {
            Random random = new Random(length);
            OPERATIONS.clear();
            strings(random, length);
            arrays(random, length);
            codes(random, length);
            numbers(random, length);
            if (length == LENGTHS[0]) {
                functions(random);
                control(length);
            }
            for (var entry : OPERATIONS.entrySet()) {
                if (args.length == 0 || Arrays.stream(args).anyMatch(entry.getKey()::contains)) {
                    Operation operation = entry.getValue();
                    // These loop long enough to warm up in fewer calls.
                    boolean isSlow = length == LENGTHS[2] && nanosOf(operation, 4) / 4 > 5000;
                    System.out.println(entry.getKey() + " " + length + " " + bestNanos(operation, isSlow) + " " + operation.run());
                }
            }
        }
    }
}
