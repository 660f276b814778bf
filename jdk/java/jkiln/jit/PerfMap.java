package jkiln.jit;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import jkiln.vm.Internal;

/** Names compiled code in the file where perf looks for the names of code that no executable holds. */
@Internal
final class PerfMap {
    private static OutputStream file;
    private static boolean hasFailed;

    static synchronized void add(long address, int size, String name) {
        String line = Long.toHexString(address) + " " + Integer.toHexString(size) + " " + name.replace('\n', ' ') + " [compiled]\n";
        try {
            if (!hasFailed) {
                file = file == null ? create() : file;
                file.write(line.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException failure) {
            hasFailed = true;
            System.err.println("[jit] cannot write the map for perf: " + failure.getMessage());
        }
    }

    /** Anybody can write in that folder, so only a file that this process has made will do. */
    private static OutputStream create() throws IOException {
        File map = new File("/tmp/perf-" + new File("/proc/self").getCanonicalFile().getName() + ".map");
        map.delete();
        if (!map.createNewFile()) {
            throw new IOException(map + " belongs to another user");
        }
        return new FileOutputStream(map);
    }
}
