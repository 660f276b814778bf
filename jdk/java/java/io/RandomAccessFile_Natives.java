package java.io;

import jkiln.vm.Alias;
import jkiln.vm.Descriptors;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Hands the runtime the descriptor, so that it need not know this class's fields. */
@Patch
final class RandomAccessFile_Natives {
    // The bits of the class's own modes.
    private static final int MODE_WRITABLE = 2;
    private static final int MODE_SYNC_ALL = 4;
    private static final int MODE_SYNC_DATA = 8;

    @Alias FileDescriptor fd;

    @Replace
    void open0(String path, int mode) throws FileNotFoundException {
        int flags = (mode & MODE_WRITABLE) != 0 ? Descriptors.READ_WRITE | Descriptors.CREATE : Descriptors.READ_ONLY;
        flags |= (mode & MODE_SYNC_ALL) != 0 ? Descriptors.SYNC_ALL : 0;
        flags |= (mode & MODE_SYNC_DATA) != 0 ? Descriptors.SYNC_DATA : 0;
        fd.set(Descriptors.open(path, flags));
    }

    @Replace
    int read0() throws IOException {
        return Descriptors.readByte(fd);
    }

    @Replace
    int readBytes0(byte[] into, int offset, int count) throws IOException {
        return Descriptors.read(fd, into, offset, count);
    }

    @Replace
    void write0(int value) throws IOException {
        Descriptors.writeByte(fd, value);
    }

    @Replace
    void writeBytes0(byte[] from, int offset, int count) throws IOException {
        Descriptors.write(fd, from, offset, count);
    }

    @Replace
    public long getFilePointer() throws IOException {
        return Descriptors.advance(fd, 0);
    }

    @Replace
    void seek0(long position) throws IOException {
        Descriptors.seek(fd, position);
    }

    @Replace
    long length0() throws IOException {
        return Descriptors.length(fd);
    }

    @Replace
    void setLength0(long length) throws IOException {
        Descriptors.setLength(fd, length);
    }
}
