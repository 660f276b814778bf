import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

/** The exception and the message for each way in which a system call fails. */
public class Main {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static Path folder;

    interface Step {
        void run() throws Exception;
    }

    static void show(String name, Callable<?> action) {
        Object outcome;
        try {
            outcome = action.call();
        } catch (Exception | InternalError failure) {
            outcome = failure.getCause() == null ? failure : failure + " / " + failure.getCause();
        }
        System.out.println(name + ": " + String.valueOf(outcome).replace(folder.toString(), "DIR"));
    }

    static void take(String name, Step step) {
        show(name, () -> {
            step.run();
            return "done";
        });
    }

    public static void main(String[] arguments) throws Exception {
        folder = Files.createTempDirectory("failures").toRealPath();
        Path file = Files.writeString(folder.resolve("file"), "0123456789");
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        streams(file.toFile(), loop.toFile());
        paths(file, loop);
        channels(file);
        sockets();
        datagrams();
        processes(file.toFile());
        limits(file);
        try (var files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
    }

    static void streams(File file, File loop) throws Exception {
        File tooLong = new File(folder.toFile(), "n".repeat(300));
        take("read a folder", () -> new FileInputStream(folder.toFile()));
        take("write under a file", () -> new FileOutputStream(new File(file, "inner")));
        take("open a loop", () -> new FileInputStream(loop));
        show("canonical loop", loop::getCanonicalPath);
        show("canonical under a loop", new File(loop, "x")::getCanonicalPath);
        show("canonical long name", () -> tooLong.getCanonicalPath().length() > 0);
        show("create long name", tooLong::createNewFile);
        show("create in no folder", new File(file, "x")::createNewFile);
        take("full device", () -> new FileOutputStream("/dev/full").write(1));
        show("endless device", () -> new FileInputStream("/dev/zero").available());
        take("sync a device", () -> new FileOutputStream("/dev/null").getFD().sync());
        try (FileInputStream input = new FileInputStream(file)) {
            show("skip before the start", () -> input.skip(-1));
            show("skip past the end", () -> input.skip(99) + " " + input.available() + " " + input.read());
            show("bad range", () -> input.read(new byte[1], 1, 1));
            take("write to an input", () -> new FileOutputStream(input.getFD()).write(1));
        }
        RandomAccessFile random = new RandomAccessFile(file, "r");
        take("truncate for reading", () -> random.setLength(1));
        take("write for reading", () -> random.write(new byte[1]));
        random.close();
        show("closed length", random::length);
        show("closed pointer", random::getFilePointer);
        take("closed empty write", () -> random.write(new byte[0]));
    }

    static void paths(Path file, Path loop) {
        show("real loop", loop::toRealPath);
        show("no link", () -> Files.readSymbolicLink(file));
        take("delete full folder", () -> Files.delete(folder));
        show("list a file", () -> Files.list(file));
        show("read a folder", () -> Files.readAllBytes(folder));
        show("link a folder", () -> Files.createLink(folder.resolve("hard"), folder));
        show("move into itself", () -> Files.move(folder, folder.resolve("inner")));
        show("copy to no folder", () -> Files.copy(file, file.resolve("x")));
        show("copy from proc", () -> Files.size(Files.copy(Path.of("/proc/version"), folder.resolve("version"))) > 0);
        show("no follow", () -> Files.newByteChannel(loop, LinkOption.NOFOLLOW_LINKS));
        show("no user", () -> file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("no such user"));
        show("watch a file", () -> file.register(file.getFileSystem().newWatchService(), StandardWatchEventKinds.ENTRY_CREATE));
        show("store of nothing", () -> Files.getFileStore(folder.resolve("nothing")));
    }

    static void channels(Path file) throws Exception {
        try (FileChannel full = FileChannel.open(Path.of("/dev/full"), READ, WRITE); FileChannel source = FileChannel.open(file)) {
            show("full channel", () -> full.write(ByteBuffer.allocate(1)));
            show("full transfer", () -> source.transferTo(0, 5, full));
            take("force a device", () -> full.force(true));
        }
        try (FileChannel directory = FileChannel.open(folder)) {
            show("map a folder", () -> directory.map(FileChannel.MapMode.READ_ONLY, 0, 1));
        }
        Pipe pipe = Pipe.open();
        pipe.source().close();
        show("broken pipe", () -> pipe.sink().write(ByteBuffer.allocate(1)));
    }

    static void sockets() throws Exception {
        SocketAddress gone;
        try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK); Socket client = new Socket(LOOPBACK, server.getLocalPort())) {
            gone = server.getLocalSocketAddress();
            show("port in use", () -> new ServerSocket(server.getLocalPort(), 1, LOOPBACK));
            try (Socket accepted = server.accept()) {
                accepted.setSoLinger(true, 0);
            }
            show("reset", () -> client.getInputStream().read());
            take("write after reset", () -> client.getOutputStream().write(1));
            take("urgent after reset", () -> client.sendUrgentData(1));
            take("bad option", () -> client.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPCOUNT, 0));
        }
        take("refused", () -> new Socket().connect(gone));
        take("refused in time", () -> new Socket().connect(gone, 5000));
        show("refused channel", () -> SocketChannel.open(gone));
        show("refused later", () -> AsynchronousSocketChannel.open().connect(gone).get());
        show("no socket file", () -> SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("none"))));
        show("no socket", () -> SocketChannel.open(UnixDomainSocketAddress.of(folder)));
        for (String name : List.of("file", "s".repeat(200))) {
            show("bind a path", () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(folder.resolve(name))));
        }
    }

    static void datagrams() throws Exception {
        SocketAddress gone;
        try (DatagramSocket closed = new DatagramSocket(0, LOOPBACK)) {
            gone = closed.getLocalSocketAddress();
        }
        try (DatagramChannel channel = DatagramChannel.open()) {
            show("large datagram", () -> channel.send(ByteBuffer.allocate(70_000), gone));
            channel.connect(gone).write(ByteBuffer.allocate(1));
            show("unreachable port", () -> channel.read(ByteBuffer.allocate(1)));
            show("large write", () -> channel.write(ByteBuffer.allocate(70_000)));
        }
    }

    static void processes(File file) throws Exception {
        show("no program", () -> new ProcessBuilder(file.getPath()).start());
        show("no folder", () -> new ProcessBuilder("true").directory(new File(file, "x")).start());
        show("long argument", () -> new ProcessBuilder("true", "a".repeat(1 << 20)).start());
    }

    static void limit(String option) throws Exception {
        new ProcessBuilder("prlimit", "--pid", "" + ProcessHandle.current().pid(), option).inheritIO().start().waitFor();
    }

    static void limits(Path file) throws Exception {
        limit("--fsize=1000000:");
        try (RandomAccessFile random = new RandomAccessFile(file.toFile(), "rw")) {
            take("file too large", () -> random.setLength(2_000_000));
        }

        ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        FutureTask<Socket> accepting = new FutureTask<>(server::accept);
        new Thread(accepting).start();
        limit("--nofile=200:");
        List<Closeable> open = new ArrayList<>();
        take("too many files", () -> {
            while (true) {
                open.add(new FileInputStream(file.toFile()));
            }
        });
        show("too many sockets", SocketChannel::open);
        take("close without descriptors", server::close);
        for (Closeable each : open) {
            each.close();
        }
        show("accepting", accepting::get);
    }
}
