package jkiln.vm;

import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;

/** Open files, for the streams of {@code java.io} and for {@code RandomAccessFile}. */
@Internal
public final class Descriptors {
    // Linux's flags for opening a file.
    public static final int READ_ONLY = 0;
    public static final int WRITE_ONLY = 01;
    public static final int READ_WRITE = 02;
    public static final int CREATE = 0100;
    public static final int TRUNCATE = 01000;
    public static final int APPEND = 02000;
    public static final int SYNC_DATA = 010000;
    public static final int SYNC_ALL = 04010000;

    private Descriptors() {}

    /** Returns the descriptor's number. */
    public static int open(String path, int flags) throws FileNotFoundException {
        int result = tryOpen(path, flags);
        if (result < 0) {
            throw new FileNotFoundException(path + " (" + describe(-result) + ")");
        }
        return result;
    }

    /** Returns how far the position moved. */
    public static long skip(FileDescriptor file, long distance) throws IOException {
        long start = advance(file, 0);
        return advance(file, distance) - start;
    }

    private static native int tryOpen(String path, int flags);

    public static native String describe(int errno);

    public static native int readByte(FileDescriptor file) throws IOException;

    public static native int read(FileDescriptor file, byte[] into, int offset, int count) throws IOException;

    public static native void writeByte(FileDescriptor file, int value) throws IOException;

    public static native void write(FileDescriptor file, byte[] from, int offset, int count) throws IOException;

    public static native void seek(FileDescriptor file, long position) throws IOException;

    /** Returns the new position. */
    public static native long advance(FileDescriptor file, long distance) throws IOException;

    public static native long length(FileDescriptor file) throws IOException;

    public static native void setLength(FileDescriptor file, long length) throws IOException;

    public static native int available(FileDescriptor file) throws IOException;

    public static native boolean isAppending(int number);

    public static native boolean trySync(int number);
}
