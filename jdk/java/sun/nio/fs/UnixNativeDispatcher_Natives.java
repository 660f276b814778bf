package sun.nio.fs;

import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.UnixFailures;

/** Takes structures from the runtime as arrays, so that it need not know their classes. */
@Patch
final class UnixNativeDispatcher_Natives {
    /** The class's bits for {@code openat}, extended attributes and birth times. */
    private static final int LINUX_CAPABILITIES = 1 << 1 | 1 << 3 | 1 << 16;

    @Replace
    static int init() {
        Build.requireRunTime();
        UnixFailures.install(new UnixExceptions());
        return LINUX_CAPABILITIES;
    }

    @Replace
    static boolean fchmodatNoFollowSupported0() {
        return false;
    }

    @Replace
    static int stat0(long path, UnixFileAttributes attributes) {
        return fill(UnixConstants.AT_FDCWD, path, 0, attributes);
    }

    @Replace
    static void lstat0(long path, UnixFileAttributes attributes) throws UnixException {
        fstatat0(UnixConstants.AT_FDCWD, path, UnixConstants.AT_SYMLINK_NOFOLLOW, attributes);
    }

    @Replace
    static void fstat0(int fd, UnixFileAttributes attributes) throws UnixException {
        fstatat0(fd, 0, 0, attributes);
    }

    @Replace
    static void fstatat0(int fd, long path, int flags, UnixFileAttributes attributes) throws UnixException {
        int errno = fill(fd, path, flags, attributes);
        if (errno != 0) {
            throw new UnixException(errno);
        }
    }

    @Replace
    static void statvfs0(long path, UnixFileStoreAttributes attributes) throws UnixException {
        ((UnixFileStoreAttributes_Fill) (Object) attributes).fill(readSpace(path));
    }

    private static int fill(int fd, long path, int flags, UnixFileAttributes attributes) {
        long[] words = new long[UnixFileAttributes_Fill.WORDS];
        int errno = readAttributes(fd, path, flags, words);
        if (errno == 0) {
            ((UnixFileAttributes_Fill) (Object) attributes).fill(words);
        }
        return errno;
    }

    private static native int readAttributes(int fd, long path, int flags, long[] into);

    private static native long[] readSpace(long path) throws UnixException;
}
