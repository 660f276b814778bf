import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.*;

/** Checksums and compression. */
public class Main {
    static final byte[] TEXT = "the kiln fires the clay; ".repeat(4000).getBytes(StandardCharsets.US_ASCII);

    public static void main(String[] arguments) throws Exception {
        checksums();
        roundTrips();
        compressedBytes();
        dictionary();
        corruption();
        archive();
    }

    static void checksums() {
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(200);
            sum.update(TEXT, 3, 5000);
            sum.update(ByteBuffer.allocateDirect(100).put(TEXT, 0, 100).position(7));
            System.out.println(Long.toHexString(sum.getValue()));
        }
    }

    /** They are zlib's, which the JDK bundles. */
    static void compressedBytes() throws Exception {
        Random random = new Random(1);
        for (int level = 0; level <= 9; level++) {
            CheckedOutputStream packed = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
            Deflater deflater = new Deflater(level);
            deflater.setStrategy(level % 3);
            try (DeflaterOutputStream output = new DeflaterOutputStream(packed, deflater)) {
                for (int count = 0; count < 3000; count++) {
                    output.write(TEXT, random.nextInt(25), random.nextInt(60));
                    output.write(random.nextInt(256));
                }
            }
            System.out.println(deflater.getBytesWritten() + " " + packed.getChecksum().getValue());
        }
    }

    static void roundTrips() throws Exception {
        for (int level = 0; level <= 9; level += 3) {
            Deflater deflater = new Deflater(level, level == 3);
            ByteBuffer packed = level < 5 ? ByteBuffer.allocate(200_000) : ByteBuffer.allocateDirect(200_000);
            deflater.setInput(TEXT, 0, 50_000);
            deflater.deflate(packed, Deflater.SYNC_FLUSH);
            deflater.setLevel(9 - level);
            deflater.setInput(TEXT, 50_000, TEXT.length - 50_000);
            deflater.finish();
            while (!deflater.finished()) {
                deflater.deflate(packed);
            }
            deflater.end();
            Inflater inflater = new Inflater(level == 3);
            inflater.setInput(packed.flip());
            byte[] unpacked = new byte[TEXT.length + 10];
            int length = 0;
            while (!inflater.finished()) {
                length += inflater.inflate(unpacked, length, Math.min(999, unpacked.length - length));
            }
            System.out.println(level + " " + length + " " + Arrays.mismatch(TEXT, unpacked) + " " + packed.remaining());
            inflater.end();
        }
    }

    static void dictionary() throws Exception {
        Deflater deflater = new Deflater();
        deflater.setDictionary(TEXT, 0, 25);
        deflater.setInput(TEXT, 0, 40);
        deflater.finish();
        byte[] packed = new byte[200];
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, deflater.deflate(packed));
        byte[] unpacked = new byte[40];
        System.out.println(inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        inflater.setDictionary(TEXT, 0, 25);
        System.out.println(inflater.inflate(unpacked) + " " + new String(unpacked, StandardCharsets.US_ASCII));
    }

    static void corruption() {
        Inflater inflater = new Inflater();
        inflater.setInput(TEXT);
        try {
            System.out.println(inflater.inflate(new byte[10]));
        } catch (DataFormatException failure) {
            System.out.println(failure + " after " + inflater.getBytesRead());
        }
    }

    static void archive() throws IOException {
        File file = File.createTempFile("archive", ".zip");
        try {
            try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file))) {
                for (int size : new int[] {0, 1, 70_000}) {
                    ZipEntry entry = new ZipEntry("folder/" + size + ".gz");
                    // Any other way to give a time, or none, asks for the time zone.
                    entry.setTimeLocal(java.time.LocalDateTime.of(2000, 1, 2, 3, 4));
                    out.putNextEntry(entry);
                    GZIPOutputStream inner = new GZIPOutputStream(out);
                    inner.write(TEXT, 0, size);
                    inner.finish();
                }
            }
            try (ZipFile zip = new ZipFile(file)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    byte[] bytes = new GZIPInputStream(zip.getInputStream(entry)).readAllBytes();
                    System.out.println(entry.getName() + " " + bytes.length + " " + Arrays.hashCode(bytes));
                }
            }
        } finally {
            file.delete();
        }
    }
}
