package cases;

import java.io.*;
import java.net.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

class Resources {
    static class Owner { final InputStream in; Owner(InputStream in) { this.in = in; } }
    static class Filter extends FilterInputStream { Filter(InputStream in) { super(in); } }
    static class Special extends FileInputStream { Special() throws IOException { super("a"); } }

    final File file = new File("a");
    final List<Closeable> all = new ArrayList<>();
    InputStream kept;

    int never() throws IOException { return new FileInputStream(file).read(); } // finds unclosed-resource #never
    void dropped() throws IOException { new FileOutputStream(file); } // finds unclosed-resource #dropped
    void early(boolean stop) throws IOException {
        Reader in = new FileReader(file); // finds unclosed-resource #early
        if (stop) return;
        in.close();
    }
    void onFailure() throws IOException {
        InputStream in = new FileInputStream(file); // finds unclosed-resource #onFailure
        in.read();
        in.close();
    }
    void onCheck(int size) throws IOException {
        InputStream in = new FileInputStream(file); // finds unclosed-resource #onCheck
        check(size);
        in.close();
    }
    void inCatch() {
        try {
            Writer out = new FileWriter(file); // finds unclosed-resource #inCatch
            out.write(1);
            out.close();
        } catch (IOException e) {
            return;
        }
    }
    String wrapped() throws IOException { return new BufferedReader(new FileReader(file)).readLine(); } // finds unclosed-resource #wrapped
    void lent() throws IOException { peek(new FileInputStream(file)); } // finds unclosed-resource #lent
    void loaded() throws IOException { new Properties().load(Files.newInputStream(file.toPath())); } // finds unclosed-resource #loaded
    void fromFactory() throws IOException { returnedWrapped().read(); } // finds unclosed-resource #fromFactory
    void subclass() throws IOException { new Special().read(); } // finds unclosed-resource #subclass
    long lines() throws IOException { return Files.lines(file.toPath()).filter(String::isEmpty).count(); } // finds unclosed-resource #lines
    void channel() throws IOException { FileChannel.open(file.toPath()).size(); } // finds unclosed-resource #channel
    void printer() throws IOException { new PrintWriter("a").println(); } // finds unclosed-resource #printer
    void archive() throws IOException { new ZipFile(file).getInputStream(new ZipEntry("a")).close(); } // finds unclosed-resource #archive
    void socket() throws IOException { new Socket().getPort(); } // finds unclosed-resource #socket; process-global #socket
    void pool() { Executors.newFixedThreadPool(1).submit(() -> {}); } // finds unclosed-resource #pool
    void poolOnOnePath(boolean stop) {
        ExecutorService pool = Executors.newCachedThreadPool(); // finds unclosed-resource #poolOnOnePath
        if (stop) pool.shutdown();
    }
    void lastOnly(int count) throws IOException {
        Scanner in = null;
        try {
            for (int i = 0; i < count; i++) in = new Scanner(file); // finds unclosed-resource #lastOnly
        } finally {
            if (in != null) in.close();
        }
    }
    Callable<Integer> inLambda() { return () -> new FileReader(file).read(); } // finds unclosed-resource #inLambda

    void managed() throws IOException {
        try (var in = new FileInputStream(file); var out = new FileOutputStream(file)) { in.transferTo(out); }
    }
    String managedWrapper() throws IOException {
        try (var in = new BufferedReader(new InputStreamReader(new GZIPInputStream(new FileInputStream(file)), "UTF-8"))) { return in.readLine(); }
    }
    void managedLater() throws IOException { var in = new FileReader(file); try (in) { in.read(); } }
    void managedFactory() throws IOException { try (Reader in = returnedWrapped(); var own = new Special()) { in.read(); } }
    void managedStream() throws IOException { try (var names = Files.list(file.toPath()).map(Path::toString)) { names.count(); } }
    void managedFilter() throws IOException { try (var in = new Filter(new FileInputStream(file))) { in.read(); } }
    void managedPool() { try (var pool = Executors.newSingleThreadExecutor()) { pool.submit(() -> {}); } }
    void inFinally() throws IOException {
        InputStream in = null;
        try { in = new FileInputStream(file); in.read(); } finally { if (in != null) in.close(); }
    }
    void caught() throws IOException {
        InputStream in = new FileInputStream(file);
        try { in.read(); } catch (IOException e) { kept = null; }
        in.close();
    }
    void quietly() throws IOException {
        InputStream in = new FileInputStream(file);
        try { in.read(); } finally { closeQuietly(in); }
    }
    InputStream unlessItFails() throws IOException {
        InputStream in = new FileInputStream(file);
        boolean done = false;
        try { in.read(); done = true; return in; } finally { if (!done) in.close(); }
    }
    void ifOwned(InputStream given) throws IOException {
        InputStream in = given == null ? new FileInputStream(file) : given;
        try { in.read(); } finally { if (given == null) in.close(); }
    }
    /** As Kotlin compiles `use`. */
    void use() throws Throwable {
        Closeable in = (Closeable) new FileReader(file);
        Throwable failure = null;
        try { ((Reader) in).read(); } catch (Throwable e) { failure = e; throw e; } finally { closeFinally(in, failure); }
    }
    void shutDown() { ExecutorService pool = Executors.newFixedThreadPool(1); pool.execute(() -> {}); pool.shutdown(); }
    InputStream returned() throws IOException { return new FileInputStream(file); }
    Reader returnedWrapped() throws IOException { return new InputStreamReader(returned()); }
    void stored() throws IOException { kept = new FileInputStream(file); }
    Object parsed() throws IOException { return new org.xml.sax.InputSource(new FileReader(file)); }
    void listed() throws IOException { all.add(new FileInputStream(file)); }
    Owner owned() throws IOException { return new Owner(new FileInputStream(file)); }
    void consumed() throws IOException { consume(new FileInputStream(file)); }
    Closeable captured() throws IOException { var in = new FileInputStream(file); return () -> in.close(); }
    InputStream cached() throws IOException { InputStream in = new FileInputStream(file); kept = in; return in; }
    void inMemory() throws IOException { new Scanner("a").next(); new BufferedReader(new StringReader("a")).read(); cached().read(); }
    void unreachable() throws IOException { new FileInputStream(file); }

    static void check(int size) { if (size > 1) throw new IllegalArgumentException(); }
    static int peek(InputStream in) throws IOException { return in.read(); }
    static void consume(InputStream in) throws IOException { try (in) { in.read(); } }
    static void closeQuietly(Closeable it) { try { if (it != null) it.close(); } catch (IOException ignored) {} }
    static void closeFinally(Closeable it, Throwable cause) throws IOException {
        if (it == null) return;
        if (cause == null) it.close(); else try { it.close(); } catch (Throwable e) { cause.addSuppressed(e); }
    }

    static void run(String[] args) throws Exception {
        Resources it = new Resources();
        boolean flag = args.length > 1;
        it.never(); it.dropped(); it.early(flag); it.onFailure(); it.onCheck(args.length); it.inCatch(); it.wrapped(); it.lent();
        it.loaded(); it.fromFactory(); it.subclass(); it.lines(); it.channel(); it.printer(); it.archive(); it.socket(); it.pool();
        it.poolOnOnePath(flag); it.lastOnly(args.length); it.inLambda().call();
        it.managed(); it.managedWrapper(); it.managedLater(); it.managedFactory(); it.managedStream(); it.managedFilter();
        it.managedPool(); it.inFinally(); it.quietly(); it.unlessItFails().close(); it.ifOwned(flag ? it.kept : null);
        it.shutDown(); it.stored(); it.parsed(); it.listed(); it.owned(); it.consumed(); it.captured().close(); it.inMemory(); it.caught();
        try { it.use(); } catch (Throwable ignored) {}
    }
}
