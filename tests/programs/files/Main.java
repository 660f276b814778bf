import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Files through java.io and NIO, and the messages of their failures. */
public class Main {
    static Path root;

    public static void main(String[] arguments) throws Exception {
        root = Files.createTempDirectory("files").toRealPath();
        try {
            streams();
            randomAccess();
            names();
            paths();
            attributes();
            channels();
            buffers();
        } finally {
            try (Stream<Path> all = Files.walk(root)) {
                all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
            }
        }
        show("gone", () -> Files.notExists(root));
    }

    static void show(String label, Callable<?> action) {
        Object result;
        try {
            result = action.call();
        } catch (Exception failure) {
            result = failure;
        }
        System.out.println(label + ": " + String.valueOf(result).replace(root.toString(), "ROOT"));
    }

    static File file(String name) {
        return new File(root.toFile(), name);
    }

    static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static void streams() throws IOException {
        try (OutputStream out = new FileOutputStream(file("data"))) {
            out.write(0x1ff);
            out.write(noise(3_000_000));
        }
        try (FileOutputStream out = new FileOutputStream(file("data"), true)) {
            out.write(new byte[] {1, 2, 3, 4}, 1, 2);
            out.getFD().sync();
            show("appending at", () -> out.getChannel().position());
            show("bad range", () -> {
                out.write(new byte[2], 1, 2);
                return "written";
            });
        }
        FileInputStream in = new FileInputStream(file("data"));
        show("first", in::read);
        show("available", in::available);
        show("skipped", () -> in.skip(1000));
        show("nothing", () -> in.read(new byte[0]));
        show("rest", () -> Arrays.hashCode(in.readAllBytes()));
        show("end", () -> in.read() + " " + in.read(new byte[4]) + " " + in.available());
        show("before the start", () -> in.skip(-4_000_000));
        in.close();
        show("closed", in::read);
        show("missing", () -> new FileInputStream(file("missing")));
        show("folder", () -> new FileInputStream(root.toFile()));
        show("under a file", () -> new FileOutputStream(file("data/inner")));
        try (PrintWriter writer = new PrintWriter(file("text"))) {
            writer.println("caf\u00e9");
            writer.print("\u65e5\u672c");
        }
        try (BufferedReader reader = new BufferedReader(new FileReader(file("text")))) {
            show("lines", () -> reader.lines().map(line -> line.chars().boxed().toList()).toList());
        }
    }

    static void randomAccess() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(file("random"), "rwd")) {
            file.writeLong(Long.MIN_VALUE + 7);
            file.seek(100);
            file.writeUTF("kiln");
            show("length", file::length);
            file.setLength(8);
            show("pointer", file::getFilePointer);
            file.seek(0);
            show("long", file::readLong);
            show("past the end", file::readInt);
        }
        try (RandomAccessFile file = new RandomAccessFile(file("random"), "r")) {
            show("read only", () -> {
                file.write(1);
                return "written";
            });
        }
    }

    static void names() {
        File leaf = file("a/b/leaf");
        show("no parent", leaf::createNewFile);
        show("made", () -> List.of(leaf.getParentFile().mkdirs(), leaf.createNewFile(), leaf.createNewFile()));
        show("kinds", () -> List.of(leaf.isFile(), leaf.isDirectory(), file("a").isDirectory(), file("z").exists()));
        show("time", () -> leaf.setLastModified(1_234_567_890_123L) + " " + leaf.lastModified());
        show("executable", () -> List.of(leaf.canExecute(), leaf.setExecutable(true), leaf.canExecute()));
        show("renamed", () -> leaf.renameTo(file("a/moved")) + " " + new TreeSet<>(List.of(file("a").list())));
        show("list of a file", () -> file("data").list());
        show("deleted", () -> List.of(file("a").delete(), file("a/b").delete(), file("a/b").delete()));
        show("canonical", () -> file("a/./new/../../x").getCanonicalPath());
        show("space", () -> file("a").getTotalSpace() >= file("a").getUsableSpace());
    }

    static void paths() throws IOException {
        Path text = root.resolve("text");
        Path link = Files.createSymbolicLink(root.resolve("link"), Path.of("text"));
        show("link", () -> Files.readSymbolicLink(link) + " " + link.toRealPath() + " " + Files.isSameFile(link, text));
        show("string", () -> Files.readString(link).length());
        show("not ASCII", () -> Files.readString(text, StandardCharsets.US_ASCII));
        show("copy", () -> Files.mismatch(Files.copy(root.resolve("data"), root.resolve("copy")), root.resolve("data")));
        show("exists", () -> Files.copy(text, root.resolve("copy")));
        show("move", () -> Files.size(Files.move(root.resolve("copy"), root.resolve("a/copy"))));
        show("missing", () -> Files.readAllBytes(root.resolve("missing")));
        show("not empty", () -> Files.deleteIfExists(root.resolve("a")));
        show("not a folder", () -> Files.list(text));
        show("not a link", () -> Files.readSymbolicLink(text));
        show("under a file", () -> Files.createFile(text.resolve("inner")));
        try (Stream<Path> all = Files.walk(root)) {
            show("walk", () -> all.map(root::relativize).sorted().toList());
        }
    }

    static void attributes() throws IOException {
        Path path = Files.write(root.resolve("attributes"), List.of("one", "two"));
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(path, FileTime.fromMillis(86_400_500));
        Files.createLink(root.resolve("hard"), path);
        PosixFileAttributes read = Files.readAttributes(path, PosixFileAttributes.class);
        show("posix", () -> read.size() + " " + PosixFilePermissions.toString(read.permissions()));
        show("modified", () -> read.lastModifiedTime().toMillis());
        show("links", () -> Files.getAttribute(path, "unix:nlink"));
        show("owner", () -> read.owner().getName());
        show("is a link", () -> Files.isSymbolicLink(root.resolve("link")) + " " + Files.isSymbolicLink(path));
        show("store", () -> Files.getFileStore(path).type());
    }

    static void channels() throws IOException {
        Path path = root.resolve("channel");
        var options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try (FileChannel channel = FileChannel.open(path, options);
                FileChannel source = FileChannel.open(root.resolve("data"))) {
            ByteBuffer[] parts = {ByteBuffer.wrap(noise(10)), ByteBuffer.allocateDirect(20)};
            show("gathered", () -> channel.write(parts));
            show("to", () -> source.transferTo(5, 100_000, channel));
            show("from", () -> channel.transferFrom(source, channel.size(), 50_000));
            show("truncated", () -> channel.truncate(120_000).size() + " " + channel.position());
            show("past the end", () -> channel.read(ByteBuffer.allocate(1), 200_000));
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 100);
            mapped.putLong(0, 42);
            mapped.force();
            try (FileLock lock = channel.lock()) {
                show("locked", () -> lock.isValid() + " " + lock.isShared());
                show("locked twice", channel::tryLock);
            }
        }
        show("contents", () -> Arrays.hashCode(Files.readAllBytes(path)));
    }

    static void buffers() {
        ByteBuffer direct = ByteBuffer.allocateDirect(64);
        direct.asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
        short[] shorts = new short[16];
        direct.order(ByteOrder.LITTLE_ENDIAN).asShortBuffer().get(shorts);
        show("swapped", () -> Arrays.toString(shorts));
    }
}
