package jkiln.data;

import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import jdk.internal.access.SharedSecrets;
import jkiln.vm.Descriptors;
import jkiln.vm.RunProperties;

/** The files that the JDK expects under {@code java.home}. */
public final class HomeFiles {
    /** By absolute path. Null while there are none, so that the analysis drops the lookup. */
    private static HashMap<String, byte[]> files;

    private HomeFiles() {}

    /** Null for any other file. */
    public static byte[] find(String path) {
        return files == null ? null : files.get(path);
    }

    /** A descriptor from which the content can be read, for the JDK's code that insists on a file. */
    public static int open(byte[] content) throws FileNotFoundException {
        try {
            int number = newFileInMemory();
            FileDescriptor file = new FileDescriptor();
            SharedSecrets.getJavaIOFileDescriptorAccess().set(file, number);
            Descriptors.write(file, content, 0, content.length);
            Descriptors.seek(file, 0);
            return number;
        } catch (IOException failure) {
            throw new FileNotFoundException(failure.getMessage());
        }
    }

    private static native int newFileInMemory() throws IOException;

    /** The builder calls this. */
    private static void add(String name, byte[] content) {
        if (files == null) {
            files = new HashMap<>();
        }
        files.put(RunProperties.JAVA_HOME.concat("/").concat(name), content);
    }
}
