import java.lang.reflect.Field;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;

/** A little of all that depends on the processor or on the size of a page. Standard error gets those two. */
public class Tour {
    public static void main(String[] args) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        @SuppressWarnings("removal")
        int page = ((sun.misc.Unsafe) field.get(null)).pageSize();
        System.err.println(System.getProperty("os.arch") + " with pages of " + page);
        arithmetic(args.length + 1000);
        threads();
        files();
    }

    static void arithmetic(int count) {
        int[] numbers = new int[count];
        byte[] bytes = new byte[count];
        double rounded = 0;
        long bits = 0;
        for (int index = 0; index < count; index++) {
            numbers[index] = index * 0x9e3779b9;
        }
        for (int index = 0; index < count; index++) {
            bytes[index] = (byte) Math.min(numbers[index] >> 9, index);
        }
        for (int number : numbers) {
            rounded += Math.floor(number / 7.0) - Math.ceil(number / 11.0) + Math.rint(number / 2.0);
            bits += Integer.bitCount(number) + Long.numberOfLeadingZeros(number) + Integer.numberOfTrailingZeros(number);
        }
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        System.out.println(rounded + " " + bits + " " + checksum.getValue() + " " + "ab".repeat(count).indexOf("ba", 99));
    }

    /** The lists survive young collections, and are then compacted. */
    static void threads() throws InterruptedException {
        AtomicLong total = new AtomicLong();
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < 4; number++) {
            threads.add((number % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform()).start(() -> {
                List<long[]> kept = new ArrayList<>();
                for (int index = 0; index < 20_000; index++) {
                    kept.add(new long[] {index, 0, 0, 0, 0, 0, 0, 0});
                    if (index % 5000 == 0) {
                        Thread.yield();
                    }
                }
                System.gc();
                for (long[] array : kept) {
                    total.addAndGet(array[0]);
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(total);
    }

    static void files() throws IOException {
        Path file = Files.write(Path.of("file"), "0123456789".repeat(20_000).getBytes());
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_ONLY, 70_003, 100_000);
            System.out.println((char) mapped.load().get(99_999));
        }
        Path link = Files.createSymbolicLink(Path.of("link"), file);
        try {
            FileChannel.open(link, LinkOption.NOFOLLOW_LINKS).close();
        } catch (IOException e) {
            System.out.println(e.getMessage());
        } finally {
            Files.delete(link);
        }
    }
}
