package sun.nio.fs;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Unpacks a file's attributes as the runtime lists them. */
@Patch
final class UnixFileAttributes_Fill {
    static final int WORDS = 17;

    @Alias int st_mode, st_nlink, st_uid, st_gid;
    @Alias long st_ino, st_dev, st_rdev, st_size;
    @Alias long st_atime_sec, st_mtime_sec, st_ctime_sec, st_birthtime_sec;
    @Alias long st_atime_nsec, st_mtime_nsec, st_ctime_nsec, st_birthtime_nsec;
    @Alias boolean birthtime_available;

    void fill(long[] words) {
        int next = 0;
        st_mode = (int) words[next++];
        st_ino = words[next++];
        st_dev = words[next++];
        st_rdev = words[next++];
        st_nlink = (int) words[next++];
        st_uid = (int) words[next++];
        st_gid = (int) words[next++];
        st_size = words[next++];
        st_atime_sec = words[next++];
        st_atime_nsec = words[next++];
        st_mtime_sec = words[next++];
        st_mtime_nsec = words[next++];
        st_ctime_sec = words[next++];
        st_ctime_nsec = words[next++];
        st_birthtime_sec = words[next++];
        st_birthtime_nsec = words[next++];
        birthtime_available = words[next] != 0;
    }
}
