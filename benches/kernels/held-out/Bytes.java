import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.LongSupplier;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

final class Bytes {
    /** Turns a picture grey, sharpens it, and takes its histogram and its difference from the grey one. */
    static LongSupplier image(Input input) {
        int width = input.size(640);
        int height = input.size(480);
        int[] pixels = input.ints(width * height, 0, 1 << 24).toArray();
        return () -> {
            short[] grey = new short[pixels.length];
            for (int i = 0; i < pixels.length; i++) {
                int pixel = pixels[i];
                grey[i] = (short) (77 * (pixel >> 16) + 150 * (pixel >> 8 & 255) + 29 * (pixel & 255) >> 8);
            }
            byte[] sharp = new byte[pixels.length];
            for (int y = 1; y < height - 1; y++) {
                for (int x = 1; x < width - 1; x++) {
                    int at = y * width + x;
                    int value = 5 * grey[at] - grey[at - 1] - grey[at + 1] - grey[at - width] - grey[at + width];
                    sharp[at] = (byte) Math.min(255, Math.max(0, value));
                }
            }
            int[] histogram = new int[256];
            for (byte value : sharp) {
                histogram[value & 255]++;
            }
            long difference = 0;
            for (int i = 0; i < sharp.length; i++) {
                difference += Math.abs((sharp[i] & 255) - grey[i]);
            }
            return difference + Arrays.hashCode(histogram);
        };
    }

    /** Packs words into frames with lengths of variable size, then seals, checksums and digests each frame. */
    static LongSupplier codecs(Input input) {
        String[] words = Text.words(input, input.size(40_000));
        var key = new SecretKeySpec(input.bytes(16), "AES");
        MessageDigest sha = Digests.digest("SHA-512");
        return () -> {
            try {
                Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
                ByteBuffer frame = ByteBuffer.allocate(8192);
                long sum = 0;
                for (int i = 0; i < words.length; i++) {
                    byte[] text = words[i].getBytes(StandardCharsets.UTF_16LE);
                    putVariable(frame, i);
                    frame.putShort((short) text.length).put(text).putLong(sum);
                    if (frame.remaining() < 64) {
                        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, ByteBuffer.allocate(12).putInt(i).array()));
                        byte[] sealed = cipher.doFinal(frame.array(), 0, frame.position());
                        var crc = new CRC32C();
                        crc.update(sealed);
                        sum += crc.getValue() + HexFormat.of().formatHex(sha.digest(sealed)).hashCode();
                        frame.clear();
                    }
                }
                return sum;
            } catch (GeneralSecurityException e) {
                throw new AssertionError(e);
            }
        };
    }

    private static void putVariable(ByteBuffer frame, int number) {
        for (; number > 127; number >>>= 7) {
            frame.put((byte) (number | 128));
        }
        frame.put((byte) number);
    }
}
