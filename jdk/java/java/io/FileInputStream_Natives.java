package java.io;

import jkiln.data.HomeFiles;
import jkiln.vm.Alias;
import jkiln.vm.Descriptors;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Hands the runtime the descriptor, so that it need not know this class's fields. */
@Patch
final class FileInputStream_Natives {
    @Alias FileDescriptor fd;

    @Replace
    void open0(String path) throws FileNotFoundException {
        byte[] embedded = HomeFiles.find(path);
        fd.set(embedded != null ? HomeFiles.open(embedded) : Descriptors.open(path, Descriptors.READ_ONLY));
    }

    @Replace
    int read0() throws IOException {
        return Descriptors.readByte(fd);
    }

    @Replace
    int readBytes(byte[] into, int offset, int count) throws IOException {
        return Descriptors.read(fd, into, offset, count);
    }

    @Replace
    long length0() throws IOException {
        return Descriptors.length(fd);
    }

    @Replace
    long position0() throws IOException {
        return Descriptors.advance(fd, 0);
    }

    @Replace
    long skip0(long distance) throws IOException {
        return Descriptors.skip(fd, distance);
    }

    @Replace
    int available0() throws IOException {
        return Descriptors.available(fd);
    }
}
