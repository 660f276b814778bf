import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.LongSupplier;
import java.util.zip.CRC32;

final class Digests {
    /** Takes messages of some kilobytes through UTF-8 and Base64 and back, with a checksum and a digest of each. */
    static LongSupplier encodeAndDigest(Input input) {
        String[] messages = new String[input.size(60)];
        Arrays.setAll(messages, i -> String.join(i % 4 == 0 ? " \u00e9 " : " ", Text.words(input, input.nextInt(200, 2000))));
        MessageDigest sha = digest("SHA-256");
        return () -> {
            long sum = 0;
            for (String message : messages) {
                String encoded = Base64.getEncoder().encodeToString(message.getBytes(StandardCharsets.UTF_8));
                byte[] decoded = Base64.getDecoder().decode(encoded);
                var crc = new CRC32();
                crc.update(decoded);
                sum += crc.getValue() + Arrays.hashCode(sha.digest(decoded));
                sum += new String(decoded, StandardCharsets.UTF_8).equals(message) ? 1 : 0;
            }
            return sum;
        };
    }

    static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
