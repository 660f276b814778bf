package java.io;

import jkiln.vm.Alias;
import jkiln.vm.Descriptors;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Hands the runtime the descriptor, and does not ask before each write whether it appends: the kernel knows. */
@Patch
final class FileOutputStream_Natives {
    @Alias FileDescriptor fd;

    @Replace
    void open0(String path, boolean append) throws FileNotFoundException {
        int start = append ? Descriptors.APPEND : Descriptors.TRUNCATE;
        fd.set(Descriptors.open(path, Descriptors.WRITE_ONLY | Descriptors.CREATE | start));
        ((FileDescriptor_Run) (Object) fd).append = append;
    }

    @Replace
    public void write(int value) throws IOException {
        Descriptors.writeByte(fd, value);
    }

    @Replace
    public void write(byte[] from) throws IOException {
        Descriptors.write(fd, from, 0, from.length);
    }

    @Replace
    public void write(byte[] from, int offset, int count) throws IOException {
        Descriptors.write(fd, from, offset, count);
    }
}
