// Seeded random sizes, offsets and splits through each algorithm that the runtime speeds up.
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.*;
import java.security.spec.AlgorithmParameterSpec;
import java.util.*;
import java.util.zip.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Main {
    static final Random RANDOM = new Random(25);
    static final int ROUNDS = 150;

    static byte[] bytes(int count) { byte[] bytes = new byte[count]; RANDOM.nextBytes(bytes); return bytes; }

    static int size() { return RANDOM.nextInt(1 << RANDOM.nextInt(16)); }

    /** Often about to carry out of its low 32 or 64 bits, or out of all. */
    static byte[] counter() {
        byte[] counter = bytes(16);
        Arrays.fill(counter, new int[] {15, 12, 8, 0}[RANDOM.nextInt(4)], 15, (byte) -1);
        return counter;
    }

    static ByteBuffer buffer(int size) {
        int start = RANDOM.nextInt(9);
        return (RANDOM.nextBoolean() ? ByteBuffer.allocate(start + size) : ByteBuffer.allocateDirect(start + size)).position(start).slice();
    }

    static byte[] run(Cipher cipher, byte[] input) throws Exception {
        int room = cipher.getOutputSize(input.length) + 32, split = RANDOM.nextInt(input.length + 1);
        if (RANDOM.nextInt(3) == 0) {
            byte[] shared = Arrays.copyOf(input, room + input.length);
            return Arrays.copyOf(shared, cipher.doFinal(shared, 0, input.length, shared, 0));
        }
        ByteBuffer in = buffer(input.length).put(input).flip(), out = buffer(room);
        cipher.update(in.limit(split), out);
        cipher.doFinal(in.limit(input.length), out);
        byte[] output = new byte[out.flip().remaining()];
        out.get(output);
        return output;
    }

    interface Maker { Cipher make() throws Exception; }

    static void cipher(Maker maker) throws Exception {
        String name = maker.make().getAlgorithm();
        int hash = 0, restored = 0;
        for (int round = 0; round < ROUNDS; round++) {
            boolean isAes = name.startsWith("AES"), hasTag = name.contains("GCM") || name.contains("Poly");
            Key key = isAes ? new SecretKeySpec(bytes(16 + 8 * RANDOM.nextInt(3)), "AES") : new SecretKeySpec(bytes(32), "ChaCha20");
            byte[] plain = bytes(size()), associated = bytes(size()), text = plain;
            AlgorithmParameterSpec parameters = name.contains("ECB") ? null
                    : name.contains("GCM") ? new GCMParameterSpec(128, bytes(RANDOM.nextBoolean() ? 12 : 1 + size()))
                    : name.equals("ChaCha20") ? new ChaCha20ParameterSpec(bytes(12), RANDOM.nextBoolean() ? RANDOM.nextInt(99) : -1 - plain.length / 64 - RANDOM.nextInt(20))
                    : new IvParameterSpec(isAes ? counter() : bytes(12));
            for (int mode : new int[] {Cipher.ENCRYPT_MODE, Cipher.DECRYPT_MODE}) {
                Cipher cipher = maker.make();
                cipher.init(mode, key, parameters);
                if (hasTag) cipher.updateAAD(associated);
                text = run(cipher, text);
                hash = hash * 31 + Arrays.hashCode(text);
            }
            if (Arrays.equals(plain, text)) restored++;
        }
        System.out.println(name + " " + hash + " " + restored);
    }

    public static void main(String[] args) throws Exception {
        cipher(() -> Cipher.getInstance("AES/GCM/NoPadding"));
        cipher(() -> Cipher.getInstance("AES/CTR/NoPadding"));
        cipher(() -> Cipher.getInstance("AES/CBC/PKCS5Padding"));
        cipher(() -> Cipher.getInstance("AES/ECB/PKCS5Padding"));
        cipher(() -> Cipher.getInstance("ChaCha20"));
        cipher(() -> Cipher.getInstance("ChaCha20-Poly1305"));
        for (MessageDigest digest : List.of(MessageDigest.getInstance("SHA-1"), MessageDigest.getInstance("SHA-224"), MessageDigest.getInstance("SHA-256"),
                MessageDigest.getInstance("SHA-384"), MessageDigest.getInstance("SHA-512"), MessageDigest.getInstance("MD5"))) {
            for (int round = 0; round < ROUNDS; round++) {
                int start = RANDOM.nextInt(9), size = size();
                digest.update(bytes(start + size + RANDOM.nextInt(200)), start, size);
                if (RANDOM.nextInt(4) == 0) digest.update(digest.digest());
            }
            System.out.println(digest.getAlgorithm() + " " + HexFormat.of().formatHex(digest.digest()));
        }
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            for (int round = 0; round < ROUNDS; round++) {
                byte[] data = bytes(size());
                checksum.update(buffer(data.length).put(data).flip());
            }
            System.out.println(checksum.getClass().getSimpleName() + " " + checksum.getValue());
        }
        int hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int bits = 2 + RANDOM.nextInt(round % 50 == 0 ? 20_000 : 2100);
            BigInteger modulus = RANDOM.nextInt(4) == 0 ? BigInteger.ONE.shiftLeft(bits + 63 & -64).subtract(BigInteger.ONE) : new BigInteger(bits, RANDOM).setBit(1);
            hash = hash * 31 + new BigInteger(bits + 9, RANDOM).modPow(new BigInteger(70, RANDOM), modulus).hashCode();
        }
        System.out.println("modPow " + hash);
    }
}
