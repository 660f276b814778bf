package jdk.internal.jrtfs;

import java.io.IOException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.jimage.ImageReader;
import jkiln.vm.RunProperties;

/** The modules of a JDK on the machine that runs the executable. */
final class InstalledImage extends SystemImage {
    private final ImageReader reader;

    InstalledImage(String home) throws IOException {
        if (home.equals(RunProperties.JAVA_HOME)) {
            throw new FileSystemNotFoundException("an executable has no JDK of its own to read as jrt:/;"
                    + " name one with -Djava.home=FOLDER in JAVA_TOOL_OPTIONS");
        }
        Path modules = Path.of(home, "lib", "modules");
        if (Files.notExists(modules)) {
            throw new IOException(modules + " not exist");
        }
        reader = ImageReader.open(modules);
        reader.getRootDirectory();
    }

    @Override
    ImageReader.Node findNode(String path) throws IOException {
        return reader.findNode(path);
    }

    @Override
    byte[] getResource(ImageReader.Node node) throws IOException {
        return reader.getResource(node);
    }

    @Override
    void close() throws IOException {
        reader.close();
    }
}
