import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The library's loops that the runtime replaces, at every length around their vectors' sizes. */
public class Main {
    static final Random RANDOM = new Random(1);
    static final Map<String, Long> RESULTS = new TreeMap<>();
    static final VarHandle VIEW = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).withInvokeExactBehavior();

    static void note(String name, long result) {
        RESULTS.merge(name, result, (earlier, later) -> earlier * 1_000_003 + later);
    }

    static void note(String name, byte[] bytes) {
        long sum = bytes.length;
        for (byte part : bytes) {
            sum = sum * 131 + part;
        }
        note(name, sum);
    }

    /** Of few different letters, so that searches meet false starts, and now and then one with a high bit. */
    static String text(int length, boolean isWide) {
        char[] letters = new char[length];
        for (int index = 0; index < length; index++) {
            letters[index] = RANDOM.nextInt(90) == 0 ? '\u00e9' : (char) ('a' + RANDOM.nextInt(3));
        }
        if (isWide && length > 0) {
            letters[RANDOM.nextInt(length)] = RANDOM.nextBoolean() ? '\u6161' : '\uff62';
        }
        return new String(letters);
    }

    static void strings(int length, boolean isWide) {
        String text = text(length, isWide);
        int cut = RANDOM.nextInt(length + 1);
        note("hash", text.hashCode());
        note("chars", Arrays.hashCode(text.toCharArray()));
        note("find char", text.indexOf('\u00e9', cut / 2) + 1000 * text.indexOf('\u6161'));
        note("encode", text.getBytes(UTF_8));
        note("encode", text.getBytes(ISO_8859_1));
        note("decode", new String(text.getBytes(UTF_8), US_ASCII).hashCode());
        for (boolean isOtherWide : new boolean[] {false, true}) {
            String other = text.substring(0, cut) + text(RANDOM.nextBoolean() ? length - cut : 3, isOtherWide);
            note("compare", text.compareTo(other) + 100_000L * other.compareTo(text));
            note("equals", (text.equals(other) ? 1 : 0) + (other.regionMatches(cut / 3, text, cut / 3, cut) ? 2 : 0));
            note("find run", text.indexOf(text(1 + RANDOM.nextInt(6), isOtherWide), cut / 2));
            note("find run", text.indexOf(other.substring(cut / 2, cut)) + 1000 * text.indexOf(text.substring(cut)));
        }
    }

    static void arrays(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        byte[] changed = bytes.clone();
        int[] ints = RANDOM.ints(length).toArray();
        int[] changedInts = ints.clone();
        short[] shorts = new short[length];
        for (int index = 0; index < length; index++) {
            shorts[index] = (short) ints[index];
        }
        note("array hash", Arrays.hashCode(bytes) + 3L * Arrays.hashCode(shorts) + 5L * Arrays.hashCode(ints));
        note("mismatch", Arrays.mismatch(bytes, changed) + Arrays.mismatch(ints, changedInts));
        for (int index = length - 1; index >= 0; index -= 1 + length / 40) {
            changed[index] ^= (byte) (1 << RANDOM.nextInt(8));
            changedInts[index] ^= 1 << RANDOM.nextInt(32);
            int from = RANDOM.nextInt(length);
            note("mismatch", Arrays.compare(bytes, changed) + 1000 * Arrays.mismatch(ints, changedInts));
            note("mismatch", Arrays.mismatch(bytes, from, length, changed, from, length));
        }
        for (Checksum checksum : new Checksum[] {new CRC32(), new CRC32C()}) {
            checksum.update(bytes);
            checksum.update(changed, length / 3, length / 2);
            note("checksum", checksum.getValue());
        }
        base64(Base64.getEncoder(), Base64.getDecoder(), bytes);
        base64(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder(), bytes);
        base64(Base64.getMimeEncoder(), Base64.getMimeDecoder(), bytes);
    }

    static void base64(Base64.Encoder encoder, Base64.Decoder decoder, byte[] bytes) {
        byte[] encoded = encoder.encode(bytes);
        note("base64", encoded);
        note("base64", decoder.decode(encoded));
        if (encoded.length > 0) {
            encoded[RANDOM.nextInt(encoded.length)] = (byte) "=-+_/ \u00c1".charAt(RANDOM.nextInt(7));
        }
        byte[] target = new byte[bytes.length + RANDOM.nextInt(9)];
        try {
            note("damaged base64", decoder.decode(encoded, target));
            note("damaged base64", target);
        } catch (IllegalArgumentException refusal) {
            note("damaged base64", refusal.getMessage().hashCode());
        }
    }

    static void sorts(int length) {
        double[] special = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -Double.MIN_VALUE};
        int[] ints = RANDOM.ints(length).map(it -> it >> length % 32).toArray();
        long[] longs = RANDOM.longs(length).toArray();
        double[] doubles = RANDOM.doubles(length, -1, 1).map(it -> it > 0.8 ? special[RANDOM.nextInt(6)] : it).toArray();
        float[] floats = new float[length];
        for (int index = 0; index < length; index++) {
            floats[index] = (float) doubles[index];
        }
        int from = length / 7;
        Arrays.sort(ints, from, length - from / 2);
        Arrays.sort(longs, from, length);
        Arrays.sort(doubles);
        Arrays.sort(floats, 0, length - from);
        note("sort", Arrays.hashCode(ints) + 3L * Arrays.hashCode(longs) + 5L * Arrays.hashCode(doubles) + 7L * Arrays.hashCode(floats));
    }

    static BigInteger number(int digits) {
        return RANDOM.nextInt(4) == 0
                ? BigInteger.ONE.shiftLeft(32 * digits).subtract(BigInteger.ONE)
                : new BigInteger(32 * digits, RANDOM).shiftRight(RANDOM.nextInt(32));
    }

    static void numbers(int length) {
        BigInteger left = number(length);
        BigInteger right = number(RANDOM.nextInt(length + 1)).negate();
        note("multiply", left.multiply(right).toByteArray());
        note("multiply", left.multiply(left).add(right.pow(3)).toByteArray());
        note("shift", left.shiftLeft(RANDOM.nextInt(70)).add(right.shiftRight(RANDOM.nextInt(70))).toByteArray());
        note("power", right.modPow(BigInteger.valueOf(1021), left.setBit(0)).toByteArray());
        double x = RANDOM.nextGaussian();
        double y = RANDOM.nextGaussian();
        note("fma", Double.doubleToLongBits(Math.fma(x, y, -x * y)) + Float.floatToIntBits(Math.fma((float) x, (float) y, 1e-3f)));
    }

    public static void main(String[] args) {
        for (int length = 0; length < 1500; length += length < 150 ? 1 : 67) {
            for (int round = 0; round < 8; round++) {
                strings(length, round % 2 == 0);
            }
            arrays(length);
            sorts(length);
            numbers(length);
        }
        sorts(1_200_000);
        RESULTS.forEach((name, result) -> System.out.println(name + " " + result));
        System.out.println(Math.fma(Double.MAX_VALUE, 2, Double.NEGATIVE_INFINITY) + " " + Math.fma(-0.0, args.length + 1, -0.0));
        byte[] word = {1, 2, 3, 4};
        System.out.println((int) VIEW.get(word, 0));
        try {
            System.out.println((long) VIEW.get(word, 0));
        } catch (WrongMethodTypeException refusal) {
            System.out.println(refusal.getMessage());
        }
    }
}
