package com.sun.security.auth.module;

import jdk.internal.misc.VM;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The user that the process runs as. */
@Patch
final class UnixSystem_Natives {
    @Alias String username;
    @Alias long uid;
    @Alias long gid;
    @Alias long[] groups;

    @Replace
    void getUnixInfo() {
        uid = VM.getuid();
        gid = VM.getgid();
        username = userName();
        groups = new long[readGroups(new long[0])];
        readGroups(groups);
    }

    /** Null if the user has no entry. */
    private static native String userName();

    /** Returns how many there are. */
    private static native int readGroups(long[] into);
}
