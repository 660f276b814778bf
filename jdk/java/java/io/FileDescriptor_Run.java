package java.io;

import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Descriptors;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** The standard descriptors are made at build time, when nobody knows how the run will have opened them. */
@Patch
final class FileDescriptor_Run {
    private static final int LAST_STANDARD = 2;

    @Alias int fd;
    @Alias boolean append;

    @Replace
    static long getHandle(int number) {
        return -1;
    }

    @Replace
    static boolean getAppend(int number) {
        return !Build.isBooting() && Descriptors.isAppending(number);
    }

    @Reads("append")
    boolean isAppending() {
        return fd <= LAST_STANDARD ? getAppend(fd) : append;
    }

    @Replace
    void sync0() throws SyncFailedException {
        if (!Descriptors.trySync(fd)) {
            throw new SyncFailedException("sync failed");
        }
    }
}
