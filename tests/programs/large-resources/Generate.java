import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Writes resources on each side of each limit for deflating them. */
public class Generate {
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createDirectories(Path.of(arguments[0], "data"));
        Random random = new Random(1);
        for (int length : new int[] {0, 199, 200, 5_000, 200_000, 200_001, (4 << 20) - 1, 4 << 20}) {
            byte[] bytes = new byte[length];
            for (int index = 0; index < length; index++) {
                bytes[index] = (byte) (length == 200_001 ? random.nextInt() : 'a' + index % 7 * random.nextInt(2));
            }
            Files.write(folder.resolve(length + ".bin"), bytes);
        }
    }
}
